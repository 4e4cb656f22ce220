"""What an exported notebook calls. This copy of `tiza/` lies beside the book's code and data."""

import contextlib
import json
import os
import re
import sys
from pathlib import Path
from typing import Any

from tiza.handlers import coding
from tiza.kit import notebook
from tiza.kit.text import set_language, to_plain
from tiza.tex.macros import expanded, from_table

_FORMULA = re.compile(r"(\$\$?)([^$]+)\1")
_HOME = Path(__file__).resolve().parents[2]


def begin(language: str, folder: str = "") -> None:
    """`folder` is where the lesson's cells work."""
    set_language(language, json.loads((_HOME / "tiza/phrases.json").read_bytes()))
    if folder:
        sys.path.insert(0, str(_HOME))
        (_HOME / folder).mkdir(parents=True, exist_ok=True)
        os.chdir(_HOME / folder)


def show(name: str, start: dict[str, Any] | None = None, source: str = "", /, **state: Any) -> None:
    """Draw a widget. Keywords are the states of its controls; `start` has those that the lesson gave it."""
    macros = from_table(json.loads((_HOME / "tiza/macros.json").read_bytes()))
    with contextlib.chdir(_HOME):
        bundles = notebook.bundles(name, state, source, start)
    for bundle in bundles:
        if "text/markdown" in bundle:
            # Jupyter does not know the book's macros.
            text = _FORMULA.sub(
                lambda tex: tex[1] + expanded(tex[2], macros) + tex[1], bundle["text/markdown"]
            )
            bundle.update(dict.fromkeys(bundle, text))
    notebook.publish(bundles)


def run_checks(checks: str, names: dict[str, Any], passed: str) -> None:
    """Print each check that fails, with its hint; or else `passed`."""
    failed = [case for case in coding.run_checks(checks, names) if "problem" in case]
    for case in failed:
        if "failure" in case:
            print(case["expression"], "→", case["failure"]["message"])
        else:
            print(case["expression"], "→", case.get("actual", False), "≠", case.get("expected", True))
        if case.get("hint"):
            print("   ", to_plain(case["hint"]))
    if not failed:
        print(passed)
