"""Finds the widget that a lesson names."""

import functools
import importlib
import sys
from collections.abc import Mapping
from importlib.util import find_spec
from types import ModuleType
from typing import Any

from tiza.kit.part import one_of
from tiza.kit.widget import Widget


def widget_module(name: str) -> ModuleType:
    """`square-wave` is the book's `py/widgets/square_wave.py`, or its `square-wave.py`."""
    stem = name.replace("-", "_")
    package = find_spec("widgets")
    if not (package and stem.isidentifier() and find_spec(f"widgets.{stem}")):
        from pkgutil import iter_modules
        from unicodedata import normalize

        modules = iter_modules(package.submodule_search_locations or ()) if package else ()
        stems = {normalize("NFC", module.name).replace("_", "-"): module.name for module in modules}
        stem = stems[one_of(name.replace("_", "-"), stems, f"a widget: there is no py/widgets/{stem}.py")]
    return importlib.import_module(f"widgets.{stem}")


@functools.lru_cache(maxsize=64)
def _lesson_module(name: str, code: str, path: str, line: int) -> ModuleType:
    """Code that is written in a lesson. Its tracebacks name the lesson's own lines."""
    module = sys.modules[f"<{name}>"] = ModuleType(f"<{name}>")
    exec(compile("\n" * (line - 1) + code, path, "exec"), vars(module))
    return module


def widget_class(name: str, source: Mapping[str, Any] | None = None) -> type[Widget]:
    """`source` has the `code`, `path` and `line` of a widget that is written in a lesson."""
    module = _lesson_module(name, **source) if source else widget_module(name)
    found = {
        member
        for member in vars(module).values()
        if isinstance(member, type) and issubclass(member, Widget) and member.__module__ == module.__name__
    }
    leaves = [one for one in found if not any(one in other.__mro__[1:] for other in found)]
    if len(leaves) != 1:
        file = "the code in this block" if source else f"py/{module.__name__.replace('.', '/')}.py"
        fix = "; it has a draw(), so show it with {drill}" if hasattr(module, "draw") else ""
        raise LookupError(f"{file} must define one subclass of Widget, not {len(leaves)}{fix}")
    return leaves[0]
