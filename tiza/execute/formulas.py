"""Typesets the formulas in what the book's Python draws."""

import re
from collections.abc import Callable
from typing import Any

from tiza.diagnostics import Place, Report
from tiza.handlers.dispatch import Json
from tiza.system.typesetter import Typesetter

_LOST_BACKSLASH = re.compile(
    r"(?:<tiza-math[ a-z]*>|\$)[^<$]{0,500}?"
    r"(?:[\a\b\f\v\r][a-z]|\t(?:heta|imes|ext|op|au|an|ilde|frac|o)|\n(?:abla|eq|u)\b)"
)
"""What Python makes of `\\frac`, `\\theta` or `\\beta` in a string that is not raw."""


def typeset_reply(reply: Json, typesetter: Typesetter, place: Place, report: Report) -> Json:
    """A copy, with each string under a key named `html` typeset."""

    def expect(key: str, text: str) -> str:
        if key == "html" and "<tiza-math" in text:
            typesetter.expect([("html", text, ())])
        return text

    _rewrite(reply, expect)
    done: Json = _rewrite(
        reply, lambda key, text: typeset_html(text, typesetter, place, report) if key == "html" else text
    )
    return done


def typeset_html(html: str, typesetter: Typesetter, place: Place, report: Report) -> str:
    if _LOST_BACKSLASH.search(html):
        fix = r'put an r before its string, as in r"$\theta$"'
        report.warning(place, f"a formula that this draws has lost a backslash; {fix}")
    if "<tiza-math" not in html:
        return html
    if problem := typesetter.problem(("html", html, ())):
        report.warning(place, f"a formula that this draws cannot be typeset: {problem}")
    return typesetter.html(("html", html, ()))


def _rewrite(value: Any, change: Callable[[str, str], str], key: str = "") -> Any:
    """A copy of JSON data with each string changed. NUL goes, since it would pass for a slot's marker."""
    if isinstance(value, dict):
        return {name: _rewrite(item, change, name) for name, item in value.items()}
    if isinstance(value, list):
        return [_rewrite(item, change, key) for item in value]
    if isinstance(value, str):
        return change(key, value.encode(errors="replace").decode().replace("\0", ""))
    return value
