"""Comments, conditions and gated boxes, within one lesson."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.markdown.drafts import draft_of, messages, shown

COMMENTS = [
    "%% SECRET\n- SECRET\n%%",
    "%%\nSECRET\n\n# SECRET\n\n```\nSECRET\n```\n%%",
    "Text:%%SECRET%%",
    "Text %% SECRET\n\nSECRET %% more",
    "Text <!-- SECRET\n\n:::{note}\nSECRET\n:::\n\nSECRET --> more",
    "<!--\n[^n]: SECRET\n\n- SECRET\n-->",
    "`a` <!-- `SECRET` --> `b`",
    "It costs $5 %% SECRET %% or $6",
    "A lone ` tick\n\nthen <!-- SECRET\n\n--> and ` another",
    "% SECRET\n% SECRET",
    "{% comment %}\nSECRET\n\n{% endcomment %}",
    '<aside class="notes">\n\nSECRET\n\n</aside>',
    "<pre>a <!-- SECRET --> b</pre>",
]
CONTAINERS = {
    "quotation": lambda lines: [f"> {line}" for line in lines],
    "list": lambda lines: ["- item", "", *(f"  {line}" for line in lines)],
    "admonition": lambda lines: ["!!! note", "", *(f"    {line}" for line in lines)],
    "directive": lambda lines: [":::::{note}", *lines, ":::::"],
}


@given(st.lists(st.sampled_from(COMMENTS), min_size=1, max_size=3), st.sampled_from([None, *CONTAINERS]))
def test_comments_go_and_the_text_around_them_stays(comments, container):
    lines = "\n\n".join(f"Before{n}\n\n{text}\n\nAfter{n}" for n, text in enumerate(comments)).split("\n")
    lines = CONTAINERS[container](lines) if container else lines
    draft = draft_of("\n".join([*lines, "", "{unknown}`role`"]))
    assert "SECRET" not in repr(draft)
    assert all(f"Before{n}" in draft.body and f"After{n}" in draft.body for n in range(len(comments)))
    assert f"lesson.md:{len(lines) + 2}: warning: there is no role" in "".join(messages(draft))


@pytest.mark.parametrize(
    "text",
    [
        "```\n%% KEPT %%\n<!-- KEPT -->\n% KEPT\n```",
        "- a\n\n  ~~~\n  <!-- KEPT -->\n  ~~~",
        "`%% KEPT %%` and ``<!-- ` KEPT -->``",
        "text\n\n    %% KEPT %%",
        "````{note}\n```{code-block} matlab\n%% KEPT\n%% KEPT\n```\n````",
        "Use %%time for KEPT.\n\nKEPT, or %%capture.",
        "In R, 7 %% 2 is KEPT.\n\nKEPT is 9 %% 4.",
        "About 50\n% KEPT",
        "\\% KEPT",
        "$$\na\n% b\n%% c\n$$\n\nKEPT %% d",
    ],
)
def test_what_only_looks_like_a_comment_stays(text):
    assert draft_of(text).body.count("KEPT") == text.count("KEPT")


def test_a_percent_line_is_not_dropped_in_silence_unless_the_lesson_is_myst():
    assert "left out" in messages(draft_of("% of students"))[0]
    assert messages(draft_of("% a comment\n\n:::{note}\nText\n:::")) == []
    assert "of students" in draft_of("% of students", path="lesson.qmd").body


@pytest.mark.parametrize(
    ("attributes", "is_shown"),
    [
        (".content-hidden", False),
        (".content-visible", True),
        ('.content-visible when-format="html"', True),
        ('.content-visible when-format="pdf"', False),
        ('.content-visible when-format="html" when-profile="teacher"', False),
        ('.content-hidden when-format="html" when-format="pdf"', False),
        ('.content-hidden unless-format="html:js"', True),
        ('.content-hidden unless-profile="teacher"', False),
        ('.content-visible when-meta="params.hints"', True),
        ('.content-visible when-meta="params.key"', False),
        (".teacher", False),
    ],
)
def test_quartos_conditions(attributes, is_shown):
    text = (
        "---\nparams: {hints: true, key: false}\n---\n"
        f"::: {{.callout-note {attributes}}}\nWORD\n:::\n\n[WORD [a](https://example.org)]{{{attributes}}}\n\n"
        f"```{{.python {attributes}}}\nWORD\n```"
    )
    draft = draft_of(text, path="lesson.qmd")
    assert draft.body.count("WORD") == 3 * is_shown
    assert ("WORD" in repr(draft)) == is_shown


@pytest.mark.parametrize(
    ("condition", "is_shown"),
    [("html", True), ("latex", False), ("not latex and (html or x)", True), ("html and instructor", False)],
)
def test_only(condition, is_shown):
    assert ("WORD" in draft_of(f":::{{only}} {condition}\nWORD\n:::").body) == is_shown


@pytest.mark.parametrize(
    "text",
    [
        "> [!success]- Answer\n> WORD",
        '??? note "Show the solution"\n    WORD',
        "::: {#sol-a}\nWORD\n:::",
        "::: {.panel-tabset}\n## Question\nText\n\n## Solution\nWORD\n:::",
        "<details>\n<summary><b>Solución</b></summary>\n\n<details>a</details> WORD\n\n</details>",
        "```{r}\n#| tags: [solution]\nWORD\n```",
    ],
)
def test_solutions_in_other_dialects_are_held_back(text):
    assert "WORD" in draft_of(text).body
    held = draft_of(f"---\nsolutions: hidden\n---\n{text}\n\nAfter")
    assert "WORD" not in repr(held)
    assert "After" in held.body


GATED = """```{exercise-start}
:label: ex
```
Double four.
```{exercise-end}
```

```{solution-start} ex
:class: dropdown
```
## EIGHT
```{solution-end}
```

After."""


def test_gated_boxes_hold_what_lies_between_their_ends():
    draft = draft_of(GATED)
    exercise, _, rest = shown(draft).partition("<details")
    solution, _, after = rest.partition("</details>")
    assert "Exercise 3.1" in exercise
    assert exercise.replace("\n", "").endswith("<p>Double four.</p></div>")
    assert "EIGHT" in solution
    assert " open" not in solution
    assert after.strip() == "<p>After.</p>"
    assert "Double four." in draft.labels[0].preview
    assert (draft.headings, messages(draft)) == ([], [])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("```{solution-start}\n```\nSECRET", "never ended"),
        ("::{teacher}\nSECRET\n::", "shown to students"),
        ("Text\n\n    :::{teacher}\n    SECRET\n    :::", "shown to students"),
        ("::::{glossary}\nTerm\n\n:::{teacher}\nSECRET\n:::\n::::", "shown to students"),
        (":::{teachr}\nSECRET\n:::", "write {teacher}"),
        ("```{teacher}\n```python\nx\n```\nSECRET\n```", "longer fence"),
        ("---\nsolutions: hide\n---\n:::{solution}\nSECRET\n:::", "takes hidden or shown"),
        ("```{code-cell}\n### BEGIN SOLUTION\nSECRET\n```", "never ended"),
    ],
)
def test_a_slip_that_would_publish_a_secret_is_an_error(text, message):
    assert any("error" in line and message in line for line in messages(draft_of(text)))


@pytest.mark.parametrize(
    "hidden",
    [
        "```{raw} latex\nSECRET\n```",
        "```{=latex}\nSECRET\n```",
        "## SECRET {.teacher}\n\nSECRET\n\n### SECRET\n\n- SECRET",
        '## SECRET {visibility="hidden"}\n\nSECRET',
        "> ## SECRET {#x .content-hidden}\n> SECRET",
        "```{eval-rst}\n.. SECRET\n SECRET\n.. only:: latex\n\n   SECRET\n\n.. note::\n\n   .. SECRET\n```",
    ],
)
def test_what_is_meant_for_other_readers_is_left_out(hidden):
    draft = draft_of(f"# Title\n\nBefore\n\n{hidden}\n\n## Next\n\nAfter")
    assert "SECRET" not in repr(draft)
    assert all(word in draft.body for word in ("Before", "Next", "After"))
    assert ("note::" in draft.body) == ("note::" in hidden)
