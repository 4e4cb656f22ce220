"""Which modules of a book's `py/` some code can reach by its imports. The rest is not published."""

import ast
import unicodedata
import warnings
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from tiza.system.files import public_files


class Modules:
    """The modules under a folder, by their dotted names."""

    def __init__(self, folder: Path) -> None:
        self.files = {
            _name(file.relative_to(folder)): file for file in public_files(folder) if file.suffix == ".py"
        }
        self._trees: dict[str, ast.Module] = {}

    def of_widget(self, name: str) -> str:
        """The module of a widget or drill, whose file may be spelt with hyphens or underscores."""
        wanted = f"widgets.{name}".replace("-", "_")
        return next((module for module in self.files if module.replace("-", "_") == wanted), wanted)

    def tree(self, name: str) -> ast.Module:
        """Empty if the file does not parse: running it reports the fault."""
        if name not in self._trees:
            try:
                with warnings.catch_warnings(action="ignore"):
                    self._trees[name] = ast.parse(self.files[name].read_bytes())
            except (SyntaxError, ValueError, RecursionError, MemoryError):
                self._trees[name] = ast.Module([], [])
        return self._trees[name]

    def reached(self, names: Iterable[str], rewritten: Mapping[str, ast.Module] | None = None) -> set[str]:
        """Those of `names` that exist, the packages that hold them, and all that they import in turn."""
        found: set[str] = set()
        pending = list(names)
        while pending:
            name = pending.pop()
            if "." in name:
                pending.append(name.rpartition(".")[0])
            if name in self.files and name not in found:
                found.add(name)
                is_package = self.files[name].name == "__init__.py"
                tree = (rewritten or {}).get(name) or self.tree(name)
                pending += self.imported_by(tree, name if is_package else name.rpartition(".")[0])
        return found

    def imported_by(self, tree: ast.AST, package: str = "") -> Iterator[str]:
        """Imports inside functions count too. So do names that may be attributes rather than modules."""
        for node in ast.walk(tree):
            match node:
                case ast.Import():
                    yield from (alias.name for alias in node.names)
                case ast.ImportFrom():
                    base = _absolute(node.module or "", node.level, package)
                    yield from (f"{base}.{alias.name}" for alias in node.names)
                case ast.Assign(targets=[ast.Name(id="__all__")]):
                    listed = (item for item in ast.walk(node.value) if isinstance(item, ast.Constant))
                    yield from (f"{package}.{item.value!s}" for item in listed)
                case ast.Call(
                    func=ast.Name(id="import_module" | "__import__") | ast.Attribute(attr="import_module"),
                    args=[name, *_],
                ):
                    yield from self._composed(name, package)

    def _composed(self, name: ast.expr, package: str) -> list[str]:
        """What `import_module` may be given: a whole name, or any that starts like `f"models.{kind}"`."""
        match name:
            case ast.Constant(value=str(text)):
                return [_absolute(text.lstrip("."), len(text) - len(text.lstrip(".")), package)]
            case (
                ast.JoinedStr(values=[ast.Constant(value=str(text)), *_])
                | ast.BinOp(left=ast.Constant(value=str(text)))
            ):
                start = package + text if text.startswith(".") else text
                return [module for module in self.files if start and module.startswith(start)]
        return []


def _name(path: Path) -> str:
    return unicodedata.normalize("NFC", ".".join(path.with_suffix("").parts)).removesuffix(".__init__")


def _absolute(module: str, level: int, package: str) -> str:
    parts = package.split(".")
    base = parts[: len(parts) - level + 1] if level else []
    return ".".join(filter(None, [*base, module]))
