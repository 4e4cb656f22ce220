"""Stands in for the modules that a notebook imports in order to talk to Jupyter."""

import importlib
import sys
from collections.abc import Sequence
from importlib.abc import Loader
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

_OWN = {
    "IPython": "ipython",
    "IPython.core": "ipython",
    "IPython.core.display": "ipython",
    "IPython.display": "ipython",
    "ipywidgets": "widgets",
    "ipywidgets.widgets": "widgets",
    "myst_nb": "glue",
}
STAND_INS = frozenset(name.partition(".")[0] for name in _OWN)
_REAL_DISPLAY = "IPython.core.display_functions"


class StandIns(Loader):
    """An import finder. An installed IPython is kept, as packages reach deep into it, but shows here."""

    def find_spec(self, name: str, path: Sequence[str] | None = None, _: object = None) -> ModuleSpec | None:
        if name in _OWN and not (name.startswith("IPython") and PathFinder.find_spec("IPython")):
            return ModuleSpec(name, self, is_package=True)
        if name == _REAL_DISPLAY and (real := PathFinder.find_spec(name, path)):
            return ModuleSpec(name, self, origin=real.origin, loader_state=real.loader)
        return None

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__
        if name == _REAL_DISPLAY:
            assert module.__spec__
            module.__spec__.loader_state.exec_module(module)
            source = importlib.import_module("tiza.handlers.display")
            shared = ["display", "update_display", "clear_output", "publish_display_data"]
        else:
            source = importlib.import_module(f"{__name__}.{_OWN[name]}")
            shared = vars(module)["__all__"] = source.__all__
        vars(module).update((each, getattr(source, each)) for each in shared)
        if name in ("IPython", "ipywidgets"):
            inner = "display" if name == "IPython" else "widgets"
            vars(module)[inner] = importlib.import_module(f"{name}.{inner}")


def install() -> None:
    if not any(isinstance(finder, StandIns) for finder in sys.meta_path):
        sys.meta_path.insert(0, StandIns())
