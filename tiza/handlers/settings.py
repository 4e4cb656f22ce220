"""Undoes the settings that one page's cells gave to Python and its libraries, before the next page's run."""

import contextlib
import os
import sys
import warnings
from collections.abc import Iterator

import numpy as np

_PRINTING, _ERRORS, _RECURSION = np.get_printoptions(), np.geterr(), sys.getrecursionlimit()
_filters: list[object] = []
_folders: list[str] = []


@contextlib.contextmanager
def noting(code: str) -> Iterator[None]:
    """Note the warning filters and import folders that the code adds. Those that libraries add must stay."""
    filters, folders = list(warnings.filters), list(sys.path)
    try:
        yield
    finally:
        if "warnings" in code:
            _filters.extend(each for each in warnings.filters if each not in filters)
        if "path" in code:
            _folders.extend(each for each in sys.path if each not in folders)


def import_from(folder: str) -> None:
    """Let cells import the files beside them, as in Jupyter."""
    if folder not in sys.path:
        sys.path.append(folder)
        _folders.append(folder)


def restore() -> None:
    np.set_printoptions(**_PRINTING)
    np.seterr(**_ERRORS)
    sys.setrecursionlimit(_RECURSION)
    vars(warnings)["filters"][:] = [each for each in warnings.filters if each not in _filters]
    folders = {os.path.abspath(folder) for folder in _folders}  # noqa: PTH100 (pathlib would keep "..")
    for name, module in list(sys.modules.items()):
        file = getattr(getattr(module, "__spec__", None), "origin", None) or ""
        if any(file.startswith(f"{folder}{os.sep}{name.partition('.')[0]}") for folder in folders):
            del sys.modules[name]
    sys.path[:] = [folder for folder in sys.path if folder not in _folders]
    _filters.clear()
    _folders.clear()
    with warnings.catch_warnings(action="ignore"):
        if decimal := sys.modules.get("decimal"):
            decimal.setcontext(decimal.DefaultContext.copy())
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close("all")
        if matplotlib := sys.modules.get("matplotlib"):
            matplotlib.rc_file_defaults()
        if pandas := sys.modules.get("pandas"):
            pandas.reset_option("^(display|styler|mode|plotting.backend)")
