"""What an author is told, through the real command."""

import subprocess
import sys

from bs4 import BeautifulSoup

from tests.support import ROOT, write_files

DRILL = "from tiza.kit.exercise import Answer, Problem\nimport os\n\ndef draw(seed):\n    return {}\n"

FAULTS = {
    "no-right": (":::{question} q\nText\n\n- [ ] a\n- [ ] b\n:::", 1, "question 'q' has no right answer"),
    "no-options": (":::{quiz}\n:::{question} q\nText\n:::\n:::", 2, "has no right answer; list options"),
    "no-box": (":::{question} q\nText\n\n- [x] a\n- b\n:::", 5, "an option must start with [ ]"),
    "same-option": (":::{question} q\nText\n\n- [x] a\n- [ ] a\n:::", 1, "have the same text or name"),
    "same-name": (":::{question} q\n:answer: 1\nA\n:::\n" * 2, 5, "already has a question named 'q'"),
    "empty-quiz": (":::{quiz}\nText\n:::", 1, "this quiz has no questions"),
    "comma": (":::{question} q\n:answer: 1,5\nText\n:::", 2, "its decimals follow a point"),
    "undefined": (":::{question} q\n:answer: slope\nText\n:::", 2, "NameError: name 'slope' is not defined"),
    "tolerance": (":::{question} q\n:answer: 1\n:tolerance: -1\nText\n:::", 3, "'-1' is not a tolerance"),
    "cell": ("```{code-cell} python\n:name: c\nx = 1\nx / 0\n```", 4, "this cell fails: ZeroDivisionError"),
    "input": ("```{code-cell} python\ninput()\n```", 2, "it calls input()"),
    "no-drill": (":::{drill} nan-anwser\n:::", 1, "did you mean 'nan-answer'?"),
    "nan": (":::{drill} nan-answer\n:::", 1, "the answer 'a' of draw(7) is nan"),
    "unseeded": (":::{drill} unseeded\n:::", 1, "draw(0) gave two different problems"),
    "incomplete": (":::{coding} c\n```{starter}\n```\n:::", 1, "lacks {checks} and {solution-code}"),
    "bad-solution": (
        ":::{coding} c\n```{starter}\n```\n```{checks}\ncheck('x', 2)\n```\n"
        "```{solution-code}\nx = 3\n```\n:::",
        5,
        "the solution does not pass x: expected 2, got 3",
    ),
    "easy-starter": (
        ":::{coding} c\n```{starter}\nx = 2\n```\n```{checks}\ncheck('x', 2)\n```\n"
        "```{solution-code}\nx = 2\n```\n:::",
        3,
        "the starter passes every check",
    ),
}

NOTES = """\
# Notes

```{code-cell} ipython3
---
tags: [remove-cell]
id: 8f2c
---
%matplotlib inline
secret = 6
```

```{code-cell} ipython3
import numpy as np
import pandas as pd
frame = pd.DataFrame()
```

```{code-cell} ipython3
rows = len(frame)
```

```{code-cell} ipython3
print(rows)
```

```{code-cell} ipython3
:tags: [hide-input]
import numpy as np
np.mean([], where=False)
int(np.prod([secret, 7]))
```

```{code-cell} ipython3
:tags: [raises-exception]
{}["key"]
```

```{code-cell} ipython3
:tags: [skip-execution]
while True: pass
```

```{code-cell} r
x <- 1
```

:::{question} Why?
A call-out, with a list:

- one
:::

:::{question} list
Given:

- a fact
- another

which holds?

- [x] This one
- [ ] That one
:::
"""


def test_every_fault_is_reported_at_its_line_in_one_run(tiza, tmp_path):
    files = {f"content/{name}.md": text for name, (text, _, _) in FAULTS.items()}
    files["py/widgets/nan_answer.py"] = DRILL.format(
        "Problem('', [Answer('a', 'a', float('nan') if seed == 7 else 1)], '')"
    )
    files["py/widgets/unseeded.py"] = DRILL.format("Problem(os.urandom(9).hex(), [Answer('a', 'a', 1)], '')")
    result = tiza("build", cwd=write_files(tmp_path, files))
    assert result.returncode == 1
    for name, (_, line, message) in FAULTS.items():
        [said] = [said for said in result.stderr.splitlines() if said.startswith(f"content/{name}.md:")]
        assert said.startswith(f"content/{name}.md:{line}: error: ")
        assert message in said


def test_cells_written_for_jupyter(tiza, tmp_path):
    result = tiza("build", cwd=write_files(tmp_path, {"content/notes.md": NOTES}))
    assert result.returncode == 0, result.stderr
    [warning] = [line for line in result.stderr.splitlines() if "warning: " in line]
    assert warning.startswith("content/notes.md:14: warning: this cell imports 'pandas'")
    main = BeautifulSoup((tmp_path / "site/notes.html").read_bytes(), "html.parser").main
    folded, raising, skipped = main.select("[data-cell]")
    assert "secret = 6" in folded["data-before"]
    assert "secret = 6" not in main.text
    assert folded.select_one("details [data-source]")
    assert folded.select_one("[data-output]").text.startswith("RuntimeWarning: Mean of empty slice")
    assert folded.select_one(".value").text == "42\n"
    assert raising.select_one(".traceback").text.endswith("KeyError: 'key'")
    assert skipped.select_one("[data-output]").text == ""
    listings = [listing.text.strip().splitlines()[-1] for listing in main.select(".code")]
    assert listings == ["frame = pd.DataFrame()", "rows = len(frame)", "print(rows)", "x <- 1"]
    assert "A call-out" in main.select_one(".callout.question").text
    assert [item.text.strip() for item in main.select(".quiz-stem li")] == ["a fact", "another"]
    assert len(main.select(".quiz-option")) == 2


def test_reading_practice_does_not_load_numpy():
    code = "import sys, tiza.execute.pages; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=False).returncode == 0
