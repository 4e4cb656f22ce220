"""Adds the likely fix to the Python errors that authors of widgets and cells meet most."""

import inspect
import posixpath
import re
from collections.abc import Callable, Iterable
from pathlib import PurePosixPath

from tiza.diagnostics import did_you_mean
from tiza.model.book import Book
from tiza.system.files import folded, public_files

_NO_FILE = re.compile(r"FileNotFoundError: (?:.*: ['\"](.+)['\"]|(.+) not found\.)$")
_NO_MODULE = re.compile(r"ModuleNotFoundError: No module named '(\w+)'")
_NO_NAME = re.compile(r"ImportError: cannot import name '(\w+)' from '(tiza[\w.]*)'")
_NO_KEYWORD = re.compile(r"TypeError: (\w+)\.__init__\(\) got an unexpected keyword argument '(\w+)'")
_FIXES = {
    r"object has no attribute '_store'": "define controls in the class's body, and remove its __init__",
    r"arrays can be converted to Python scalars": "this was given an array, so use np.sin, not math.sin",
    r"^SyntaxError: .*(null bytes|can't decode|Non-UTF-8)": "save the Python file as UTF-8",
}


def advised(message: str, book: Book, folder: str) -> str:
    """`message` is an exception's type and text. It comes back as it is if nothing can be added."""
    if found := _NO_FILE.match(message):
        return _missing_file((found[1] or found[2]).replace("\\\\", "\\"), book, folder)
    if (found := _NO_MODULE.match(message)) and (book.root / f"py/widgets/{found[1]}.py").is_file():
        return f"{message}; to use your own file of that name, import 'widgets.{found[1]}'"
    if found := _NO_NAME.match(message):
        return found[0] + _import_fix(found[1])
    if (found := _NO_KEYWORD.match(message)) and (known := _keywords(found[1])):
        return f"TypeError: {found[1]} has no argument '{found[2]}'{_choices(found[2], known)}"
    return message + next((f"; {fix}" for sign, fix in _FIXES.items() if re.search(sign, message)), "")


def _missing_file(name: str, book: Book, folder: str) -> str:
    wanted = folded(PurePosixPath(name.replace("\\", "/")).name)
    same = [file for file in public_files(book.root) if folded(file.name) == wanted]
    paths = [posixpath.relpath(file.as_posix(), (book.content / folder).as_posix()) for file in same]
    fix = f", so write '{min(paths, key=len)}'" if paths else ""
    start = PurePosixPath(book.content.name, folder)
    return f"FileNotFoundError: there is no '{name}'; Python's paths start from {start}/{fix}"


def _kit() -> dict[str, Callable[..., object]]:
    """Imported here, since it brings NumPy, which a build without faults does not need."""
    from tiza import kit
    from tiza.kit import exercise

    names = {name: getattr(kit, name) for name in kit.__all__}
    return names | {one.__name__: one for one in (exercise.Problem, exercise.Answer, exercise.Mistake)}


def _import_fix(name: str) -> str:
    kit = _kit()
    if name not in kit:
        return _choices(name, kit)
    module = "tiza.kit.exercise" if kit[name].__module__.endswith(".exercise") else "tiza.kit"
    return f"; write 'from {module} import {name}'"


def _keywords(name: str) -> list[str]:
    if name not in (kit := _kit()):
        return []
    parameters = inspect.signature(kit[name]).parameters.values()
    kinds = (inspect.Parameter.KEYWORD_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)
    return [one.name for one in parameters if one.kind in kinds]


def _choices(word: str, known: Iterable[str]) -> str:
    """A loose match would mislead: `Scatter` is not a slip for `State`."""
    return did_you_mean(word, known, likeness=0.75) or f"; choose from {', '.join(known)}"
