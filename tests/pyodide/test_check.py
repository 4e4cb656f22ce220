from tests.support import run_tiza, write_files

WIDGET = """\
import sys
from tiza.kit import Readout, Widget

class Probe(Widget):
    def view(self):
        {}
        return [Readout("n", 1)]
"""


def cells(*sources):
    return "# Title\n\n" + "".join(f"```{{code-cell}} python\n{source}\n```\n\n" for source in sources)


def test_check_reports_what_fails_or_disagrees_by_file_and_line(tmp_path):
    in_browser = "import sys; browser = sys.platform == 'emscripten'"
    agreeing = (
        "import numpy as np, state; print((np.arange(2000, 2600)**2).sum(), state.visit())",
        "np.linalg.lstsq(np.random.default_rng().normal(size=(9, 3)), np.random.rand(9))[0]",
    )
    files = {
        "content/book.toml": 'title = "Book"\nlanguage = "en"\ntime_limit = 1.5\n',
        "content/a.md": cells(*agreeing),
        "content/b.md": cells(in_browser, "print('total', 40 + browser)", "1 / (not browser)"),
        "content/c.md": cells(in_browser, "while browser: pass"),
        "content/d.md": cells(in_browser, "import os\nif browser: os.abort()"),
        "content/e.md": "# Title\n\n```{widget} probe\n```\n",
        "content/f.md": cells(*agreeing),
        "py/state.py": "seen = []\ndef visit():\n    seen.append(1)\n    return len(seen)\n",
        "py/widgets/probe.py": WIDGET.format("assert sys.platform != 'emscripten', 'not here'"),
    }
    result = run_tiza("check", ".", cwd=write_files(tmp_path, files))
    assert result.returncode == 1
    cell, fixed = "in the browser's Python this cell", "so it and the cells that use it are not editable"
    assert [line.partition(";")[0] for line in result.stderr.splitlines()] == [
        "content/b.md:7: error: the build gives 'total 40' but the browser's Python gives 'total 41'",
        f"content/b.md:12: error: {cell} fails (ZeroDivisionError: division by zero), {fixed}",
        f"content/c.md:7: error: {cell} did not finish in 6 seconds, {fixed}",
        f"content/d.md:7: error: {cell} crashed the interpreter, {fixed}",
        "py/widgets/probe.py:6: error: this fails in the browser's Python: AssertionError: not here "
        "(used at content/e.md:3)",
    ]
