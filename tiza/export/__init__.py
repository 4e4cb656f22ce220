"""Packages a compiled book for delivery."""

import functools
import importlib
from pathlib import Path

from tiza.registry import Registry


def setup(registry: Registry) -> None:
    for name in ("zip", "html", "scorm", "pdf", "ipynb", "moodle-xml"):
        # Only the zip keeps folders: some LMSs find a file by its name alone, and the others have none.
        registry.add_export(name, functools.partial(_write, name), flat=name != "zip")


def _write(name: str, job: object) -> Path:
    """A format's module is imported only when it is used, as some are slow to load."""
    return Path(importlib.import_module(f"tiza.export.{name.replace('-', '_')}").export(job))
