"""What `theme/js/python/interpreter.js` calls. Each function takes a string and returns one."""

import gc
import importlib
import json
import os
import sys

from tiza.pyodide.inside import CATALOGUES, CODE, STOCK_INTEGERS, WORKING, integers
from tiza.pyodide.inside.absent import Absent, NotYetLoaded

_absent = Absent()
_emit = os.open("/dev/emit", os.O_WRONLY)


def arrive(parts: str) -> str:
    """Take note of the parts whose files are now in place."""
    _absent.arrived.update(parts.split("\n"))
    sys.path_importer_cache.clear()
    return ""


def start(_: str) -> str:
    for name in os.listdir(CATALOGUES):
        with open(f"{CATALOGUES}/{name}", encoding="utf-8") as file:
            catalogue = json.load(file)
        for parts, names in catalogue.get("modules", ()):
            _absent.modules.update(dict.fromkeys(names.split(), parts))
        _absent.files.update(catalogue.get("files", {}))
    sys.meta_path.append(_absent)
    if _absent.files:
        sys.addaudithook(_absent.audit)
    os.makedirs(WORKING, exist_ok=True)
    os.chdir(WORKING)

    if os.environ.get(STOCK_INTEGERS):
        importlib.import_module("numpy")
    else:
        integers.import_numpy()
    sys.path[:] = [CODE, *filter(None, sys.path)]
    gc.freeze()
    gc.enable()
    return ""


def handle(request: str) -> str:
    """The reply; or the list of the parts to load, after which the request is to be made again."""
    from tiza.handlers import dispatch

    _absent.wanted.clear()
    try:
        reply = dispatch.handle(request, _send)
    except NotYetLoaded:
        reply = ""
    except BaseException as error:
        reply = json.dumps({"error": {"message": f"{type(error).__name__}: {error}", "frames": []}})
    return json.dumps(_absent.wanted) if _absent.wanted else reply


def forget(_: str) -> str:
    # Last first: a namespace package asks its parent for its path.
    for name, module in sorted(sys.modules.items(), reverse=True):
        spec = getattr(module, "__spec__", None)
        origin = (spec.origin or next(iter(spec.submodule_search_locations or ()), "")) if spec else ""
        if name.startswith("tiza.handlers") or origin.startswith(f"{CODE}/"):
            del sys.modules[name]
    return ""


def _send(message: str) -> None:
    if not _absent.wanted:
        os.write(_emit, message.encode())
