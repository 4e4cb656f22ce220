"""Typesets the formulas in what the book's Python draws."""

import json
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
_NUL = re.compile(r"(\\\\)|\\u0000")
"""In JSON. The group is an escaped backslash, which begins no other escape."""


def typeset_reply(reply: Json, typesetter: Typesetter, place: Place, report: Report) -> Json:
    """A copy, with each string under a key named `html` typeset."""
    # No file can hold half of a surrogate pair, and NUL would pass for a slot's marker.
    text = json.dumps(reply, ensure_ascii=False).encode(errors="replace").decode()
    holders: list[Json] = []

    def note(found: Json) -> Json:
        if "html" in found:
            holders.append(found)
        return found

    copy: Json = json.loads(_NUL.sub(r"\1", text), object_hook=note)
    texts: list[str] = []
    for holder in holders:
        _each(holder["html"], texts.append)
    typesetter.expect(("html", html, ()) for html in texts if "<tiza-math" in html)
    for holder in holders:
        holder["html"] = _each(holder["html"], lambda html: typeset_html(html, typesetter, place, report))
    return copy


def typeset_html(html: str, typesetter: Typesetter, place: Place, report: Report) -> str:
    if _LOST_BACKSLASH.search(html):
        fix = r'put an r before its string, as in r"$\theta$"'
        report.warning(place, f"a formula that this draws has lost a backslash; {fix}")
    if "<tiza-math" not in html:
        return html
    if problem := typesetter.problem(("html", html, ())):
        report.warning(place, f"a formula that this draws cannot be typeset: {problem}")
    return typesetter.html(("html", html, ()))


def _each(value: Any, change: Callable[[str], object]) -> Any:
    if isinstance(value, list):
        return [_each(item, change) for item in value]
    return change(value) if isinstance(value, str) else value
