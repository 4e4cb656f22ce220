"""Says why a reader's code ended badly, in terms of the reader's own lines."""

import linecache
import re
import traceback

from tiza.handlers.console import Flood, NoInput
from tiza.handlers.dispatch import Json

MAX_LINES = 40
MAX_LINE = 2_000

# On 32-bit WebAssembly a huge size is refused before any memory is asked for.
_TOO_BIG = re.compile("array is too big|Maximum allowed (dimension|size) exceeded|index-sized integer")

_own: set[str] = set()


def remember(code: str, filename: str) -> None:
    """Make `code` the source of `filename`, whose lines tracebacks will show."""
    _own.add(filename)
    linecache.cache[filename] = (len(code), None, code.splitlines(keepends=True), filename)


def describe(error: BaseException, filename: str) -> Json:
    """`cause` picks the sentence that the page shows. `line` is the last one of `filename` to run.

    `statement` is the line from which that one was reached, and `module` one that could not be imported.
    """
    lines = [n for frame, n in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == filename]
    if isinstance(error, SyntaxError) and error.filename == filename:
        lines.append(error.lineno or 1)
    cause = _cause(error)
    report = traceback.TracebackException.from_exception(error)
    _keep_own_frames(report)
    shown = "".join(report.format()) if isinstance(error, Exception) or cause == "exception" else ""
    return {
        "cause": cause,
        "line": lines[-1] if lines else 1,
        "statement": lines[0] if lines else 0,
        "module": _absent_module(error),
        "message": _clip(_summary(report)),
        "traceback": _shorten(shown.splitlines()),
    }


def _summary(report: traceback.TracebackException) -> str:
    """The exception's type and the first line of its text. A syntax error's indented excerpt comes before."""
    lines = "".join(report.format_exception_only()).split("\n")
    return next((line for line in lines if line and not line.startswith(" ")), "")


def _cause(error: BaseException) -> str:
    if isinstance(error, ValueError | OverflowError) and _TOO_BIG.search(str(error)):
        return "memory"
    causes = {
        Flood: "flood",
        NoInput: "input",
        SystemExit: "exit",
        MemoryError: "memory",
        RecursionError: "recursion",
        ModuleNotFoundError: "module",
    }
    return next((cause for kind, cause in causes.items() if isinstance(error, kind)), "exception")


def _absent_module(error: BaseException) -> str:
    """A package that lacks an optional one tends to raise an error of its own while handling Python's."""
    for each in (error, error.__context__, error.__context__ and error.__context__.__context__):
        if isinstance(each, ModuleNotFoundError) and each.name:
            return each.name.partition(".")[0]
    return ""


def _keep_own_frames(report: traceback.TracebackException) -> None:
    pending = [report]
    while pending:
        each = pending.pop()
        each.stack[:] = [frame for frame in each.stack if frame.filename in _own]
        pending += filter(None, [each.__cause__, each.__context__, *(each.exceptions or [])])


def _shorten(lines: list[str]) -> str:
    if len(lines) > MAX_LINES:
        lines = [*lines[: MAX_LINES // 2], "  …", *lines[-MAX_LINES // 2 :]]
    return "\n".join(map(_clip, lines))


def _clip(line: str) -> str:
    return line if len(line) <= MAX_LINE else line[:MAX_LINE] + "…"
