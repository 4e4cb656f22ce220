"""Which modules of a book's `py/` some code can reach by its imports. The rest is not published."""

import ast
import functools
import unicodedata
import warnings
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from tiza.system.files import public_files, stamp


class Modules:
    """The modules under a folder, by their dotted names."""

    def __init__(self, folder: Path) -> None:
        self.files = {
            _name(file.relative_to(folder)): file for file in public_files(folder) if file.suffix == ".py"
        }

    def of_widget(self, name: str) -> str:
        """The module of a widget or drill, whose file may be spelt with hyphens or underscores."""
        wanted = f"widgets.{name}".replace("-", "_")
        return next((module for module in self.files if module.replace("-", "_") == wanted), wanted)

    def tree(self, name: str) -> ast.Module:
        return _tree(self.files[name])

    def reached(self, names: Iterable[str], rewritten: Mapping[str, ast.Module] | None = None) -> set[str]:
        """Those of `names` that exist, the packages that hold them, and all that they import in turn.

        A name that ends in `*` stands for all that start with the rest.
        """
        found: set[str] = set()
        pending = list(names)
        while pending:
            name = pending.pop()
            if name.endswith("*"):
                pending += (module for module in self.files if module.startswith(name[:-1]))
                continue
            if "." in name:
                pending.append(name.rpartition(".")[0])
            if name in self.files and name not in found:
                found.add(name)
                file, tree = self.files[name], (rewritten or {}).get(name)
                package = name if file.name == "__init__.py" else name.rpartition(".")[0]
                pending += imported_by(tree, package) if tree else _imports_of(file, stamp(file), package)
        return found


def imported_by(tree: ast.AST, package: str = "") -> Iterator[str]:
    """Imports inside functions count too. So do names that may be attributes rather than modules."""
    for node in ast.walk(tree):
        match node:
            case ast.Import():
                yield from (alias.name for alias in node.names)
            case ast.ImportFrom():
                base = _absolute(node.module or "", node.level, package)
                yield from (base if alias.name == "*" else f"{base}.{alias.name}" for alias in node.names)
            case ast.Assign(targets=[ast.Name(id="__all__")]):
                listed = (item for item in ast.walk(node.value) if isinstance(item, ast.Constant))
                yield from (f"{package}.{item.value!s}".rstrip("*") for item in listed)
            case ast.Call(
                func=ast.Name(id="import_module" | "__import__") | ast.Attribute(attr="import_module"),
                args=[name, *_],
            ):
                yield from _composed(name, package)


@functools.lru_cache(maxsize=4096)
def _imports_of(file: Path, _stamp: object, package: str) -> list[str]:
    return list(imported_by(_tree(file), package))


def _tree(file: Path) -> ast.Module:
    """Empty if the file does not parse: running it reports the fault."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(file.read_bytes())
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module([], [])


def _composed(name: ast.expr, package: str) -> list[str]:
    """What `import_module` may be given: a whole name, or any that starts like `f"models.{kind}"`."""
    match name:
        case ast.Constant(value=str(text)) if "*" not in text:
            return [_absolute(text.lstrip("."), len(text) - len(text.lstrip(".")), package)]
        case (
            ast.JoinedStr(values=[ast.Constant(value=str(text)), *_])
            | ast.BinOp(left=ast.Constant(value=str(text)))
        ):
            start = package + text if text.startswith(".") else text
            return [f"{start}*"] if start else []
    return []


def _name(path: Path) -> str:
    return unicodedata.normalize("NFC", ".".join(path.with_suffix("").parts)).removesuffix(".__init__")


def _absolute(module: str, level: int, package: str) -> str:
    parts = package.split(".")
    base = parts[: len(parts) - level + 1] if level else []
    return ".".join(filter(None, [*base, module]))
