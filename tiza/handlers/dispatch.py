"""The one door into the book's Python: a JSON request in, a JSON reply out."""

import contextlib
import importlib
import json
import os
import sys
from collections.abc import Callable
from typing import Any

Json = dict[str, Any]


def handle(request: str, emit: Callable[[str], None]) -> str:
    """Answer `{"op": NAME, ...}` with `tiza.handlers.NAME.answer`.

    `emit` takes JSON messages that cannot wait for the reply, such as a cell's prints. An exception becomes
    `{"error": {"message": ..., "frames": [[file, line], ...], "module": ...}}`, innermost frame last, with
    any module that was not found. A request's `folder` is its working folder, from `content/`.
    """
    message = json.loads(request)
    try:
        handler = importlib.import_module(f"tiza.handlers.{message['op']}")
        if folder := message.get("folder"):
            os.makedirs(folder, exist_ok=True)  # noqa: PTH103 (pathlib would slow the browser's start)
        with contextlib.chdir(folder) if folder else contextlib.nullcontext():
            return json.dumps(handler.answer(message, lambda part: emit(json.dumps(part))), allow_nan=False)
    except (Exception, SystemExit) as error:
        # Importing `traceback` for this would add 60 ms to every start in the browser.
        frames: list[list[str | int]] = []
        step = error.__traceback__
        while step:
            frames.append([step.tb_frame.f_code.co_filename, step.tb_lineno])
            step = step.tb_next
        text = str(error)
        if isinstance(error, SyntaxError):
            frames.append([error.filename or "", error.lineno or 1])
            text = error.msg
        module = (error.name or "").partition(".")[0] if isinstance(error, ModuleNotFoundError) else ""
        described = {"message": f"{type(error).__name__}: {text}", "frames": frames, "module": module}
        return json.dumps({"error": described})


def forget(code: str) -> None:
    """Before another page, drop the modules in the folder `code`, and what requests have left in Tiza's."""
    # Last first: a namespace package asks its parent for its path.
    for name, module in sorted(sys.modules.items(), reverse=True):
        spec = getattr(module, "__spec__", None)
        origin = (spec.origin or next(iter(spec.submodule_search_locations or ()), "")) if spec else ""
        if origin.startswith(code + os.sep):
            del sys.modules[name]
    # importlib.invalidate_caches() would do, but it imports much of the library, which widgets start without.
    sys.path_importer_cache.clear()
    package = vars(sys.modules["tiza.handlers"])
    for name, module in list(package.items()):
        # `stage` has hooks in the interpreter, which cannot be taken out.
        if hasattr(module, "answer") and name != "stage":
            del package[name], sys.modules[module.__name__]
