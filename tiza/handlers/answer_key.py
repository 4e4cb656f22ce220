"""Computes the key of a question's `:answer:`, with the names that `{eval}` sees. Only the build asks."""

import ast
import numbers
import re
from dataclasses import replace
from typing import Any

from tiza.handlers.dispatch import Json
from tiza.handlers.keys import Rules, mistake_key, value_key
from tiza.handlers.rounding import is_rounding_error
from tiza.handlers.target import DEFAULT_SHARE, NOISE

_SMALLEST_LIKELY_ERROR = 1e-17
_SCIENTIFIC = re.compile(r"[\d.][eE]\+?\d")
_LARGE = 1e4


def compute(request: Json, scope: dict[str, Any]) -> Json:
    """`key` and the keys of its `mistakes`, perhaps with a `doubt`; or the `problem` with them."""
    rules, source = Rules(**request["rules"]), request["answer"]
    value, noise = _evaluated(source, rules, scope)
    wrong = [_evaluated(each, rules, scope)[0] for each in request["mistakes"]]
    # Whoever writes 1.01325e5 gives a measurement, although it is a whole number.
    measured = isinstance(value, float) and abs(value) >= _LARGE and _SCIENTIFIC.search(source)
    if measured and rules.tolerance is None and not rules.figures:
        rules = replace(rules, tolerance=f"{100 * DEFAULT_SHARE}%")
    try:
        key = value_key(value, rules, surely_not_zero=noise is False)
        mistakes = [mistake_key(key, each, rules, "a mistake") for each in wrong]
    except (ValueError, TypeError, OverflowError) as error:
        return {"problem": str(error)}
    reply: Json = {"text": key["shown"], "key": key, "mistakes": mistakes}
    if noise is None and abs(value) > _SMALLEST_LIKELY_ERROR:
        reply["doubt"] = (
            f"the answer is {value:.2g}, which may be a rounding error of 0, and 0 is marked wrong; "
            "give it an absolute tolerance"
        )
    return reply


def _evaluated(source: str, rules: Rules, scope: dict[str, Any]) -> tuple[Any, bool | None]:
    """The value, or 0 for a rounding error; and whether it was one, which is None if nothing shows."""
    value = eval(source, scope)
    value = value.item() if getattr(value, "shape", None) == () else value
    absolute = rules.tolerance is not None and rules.share is None
    if absolute or not isinstance(value, numbers.Real) or not 0 < abs(float(value)) < NOISE:
        return value, False
    noise = is_rounding_error(ast.parse(source, mode="eval").body, scope)
    return 0 if noise else value, noise
