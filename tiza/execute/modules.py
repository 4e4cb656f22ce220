"""Checks the names of the files in `py/` before Python meets them."""

import sys
import unicodedata
from pathlib import Path

from tiza.diagnostics import Place, TizaError, did_you_mean
from tiza.model.book import Book
from tiza.system.files import folded, public_files


def own_modules(book: Book) -> set[str]:
    """One that is named like a module of Python's would hide it in the build, but not in the browser."""
    code = book.root / "py"
    files = [file.relative_to(code) for file in public_files(code) if file.suffix == ".py"]
    owners = {Path(file.parts[0]).stem: file for file in files}
    for name in sorted(owners.keys() & {*sys.stdlib_module_names, "numpy", "tiza"}):
        message = f"Python already has a module called '{name}'; rename yours, as in my_{name}"
        raise TizaError(message, Place(f"py/{owners[name].as_posix()}"))
    return set(owners)


def missing_module(book: Book, kind: str, name: str) -> str:
    """What to say of a widget or drill that has no file, or "" if it has one."""
    files = (book.root / "py/widgets").glob("*.py")
    known = [unicodedata.normalize("NFC", file.stem).replace("_", "-") for file in files]
    if name.replace("_", "-") in known:
        return ""
    wanted = f"{name.replace('-', '_')}.py"
    fix = did_you_mean(name, known) or f"; write the {kind} there"
    if name.endswith(".py"):
        return f"a {kind}'s name has no '.py'{fix}"
    for file in public_files(book.root):
        if folded(file.name).replace("-", "_").removesuffix(".txt") == folded(wanted):
            verb = "rename" if file.parent == book.root / "py/widgets" else "move"
            fix = f"; {verb} {file.relative_to(book.root).as_posix()} to that"
    return f"there is no py/widgets/{wanted}{fix}"
