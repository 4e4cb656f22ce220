"""Gives the browser's Python the book's files, and notes those that it opens. Only the build asks."""

import base64
import importlib
import os
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tiza.handlers import dispatch
from tiza.handlers.dispatch import Json

_opened: set[str] = set()


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if event in ("open", "sqlite3.connect") and not isinstance(arguments[0], int):
        _opened.add(os.path.abspath(os.fsdecode(arguments[0])))  # noqa: PTH100 (pathlib would keep "..")


def _stat(path: Any, *, stat: Callable[..., os.stat_result] = os.stat, **options: Any) -> os.stat_result:
    """Code that only asks whether a file exists needs it as much as code that reads it."""
    _audit("open", (path,))
    return stat(path, **options)


sys.addaudithook(_audit)
vars(os)["stat"] = _stat


def answer(request: Json, emit: Callable[[Json], None]) -> Json:
    """Empty the folder that holds `start` and work there, if it is given. Then `write` files, by path.

    `code` is the folder of the book's modules. The reply lists the files opened since the last such request.
    """
    opened = sorted(_opened)
    if start := request.get("start"):
        os.chdir("/")
        dispatch.forget(request["code"])
        shutil.rmtree(Path(start).parent)
        Path(start).mkdir(parents=True)
        os.chdir(start)
    for name, content in request.get("write", {}).items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        if not Path(name).exists():
            Path(name).write_bytes(base64.b64decode(content))
        importlib.invalidate_caches()
    _opened.clear()
    return {"opened": opened}
