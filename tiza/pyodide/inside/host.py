"""What `theme/js/python/interpreter.js` calls. Each function takes a string and returns one."""

import contextlib
import importlib
import json
import os
import sys

from tiza.pyodide.inside import CATALOGUES, CODE, WORKING, integers
from tiza.pyodide.inside.absent import Absent, Finder, NotYetLoaded

_absent = Absent()
_ahead, _elsewhere = Finder(_absent), Finder(_absent)
"""Asked before Python's own finders, for modules that it would find, and after them."""
_catalogues: set[str] = set()
_watching = False


def start(handler: str) -> str:
    """Import NumPy and a handler. Nothing here may depend on the book, since browsers keep the result."""
    sys.path[:] = filter(None, sys.path)
    sys.meta_path[:] = [_ahead, *sys.meta_path, _elsewhere]
    _read_catalogues("library.json", "tiza.json")
    integers.import_numpy()
    with contextlib.suppress(NotYetLoaded):
        importlib.import_module(f"tiza.handlers.{handler}")
    return ""


def open_book(_: str) -> str:
    """Follows `start`, or the restoring of the memory that it left on an earlier visit."""
    os.makedirs(WORKING, exist_ok=True)
    os.chdir(WORKING)
    sys.path.insert(0, CODE)
    for name in ("random", "numpy.random"):
        if name in sys.modules:
            sys.modules[name].seed()
    return ""


def arrive(_: str) -> str:
    """Take note of the `parts` whose files are now in place, and of whether any file is a `standIn`."""
    global _watching
    with open("/lib/mounted.json", encoding="utf-8") as file:
        mounted = json.load(file)
    _absent.arrived.update(mounted["parts"])
    sys.path_importer_cache.clear()
    _read_catalogues(*os.listdir(CATALOGUES))
    # An audit hook slows all of Python a little, and cannot be removed.
    if mounted["standIn"] and not _watching:
        _watching = True
        sys.addaudithook(_absent.audit)
    return ""


def _read_catalogues(*names: str) -> None:
    for name in sorted({*names} - _catalogues):
        _catalogues.add(name)
        with open(f"{CATALOGUES}/{name}", encoding="utf-8") as file:
            catalogue = json.load(file)
        for finder, key in ((_ahead, "ahead"), (_elsewhere, "modules")):
            for parts, modules in catalogue.get(key, ()):
                finder.modules.update(dict.fromkeys(modules.split(), parts))
        integers.keep_narrow_for(catalogue.get("narrow", ()))


def handle(request: str) -> str:
    """The reply; or the list of what to load, after which the request is to be made again."""
    from tiza.handlers import dispatch

    _absent.wanted.clear()
    try:
        reply = dispatch.handle(request, _send)
    except NotYetLoaded:
        reply = ""
    except BaseException as error:
        reply = json.dumps({"error": {"message": f"{type(error).__name__}: {error}", "frames": []}})
    return json.dumps(_absent.wanted) if _absent.wanted else reply


def handle_waiting(request: str) -> str:
    """As `handle`, in a call that the browser can suspend: the request waits for what it lacks."""
    _absent.wait = _wait_for
    try:
        return handle(request)
    finally:
        _absent.wait = None


def _wait_for(lacking: list[str]) -> None:
    _write("/dev/want", json.dumps(lacking))
    # `engine.js` suspends Python in this system call, until the files are in place.
    os.posix_fadvise(0, 0, 0, 0)
    arrive("")


def forget(_: str) -> str:
    from tiza.handlers import dispatch

    dispatch.forget(CODE)
    return ""


def _send(message: str) -> None:
    if not _absent.wanted:
        _write("/dev/emit", message)


def _write(device: str, text: str) -> None:
    """Opened each time: an open file would not survive in a snapshot of the memory."""
    descriptor = os.open(device, os.O_WRONLY)
    os.write(descriptor, text.encode())
    os.close(descriptor)
