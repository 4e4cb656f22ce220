"""Numbers in prose: runs a page's `{setup}` code and evaluates its `{eval}` roles. Only the build asks."""

import ast
import numbers
import re
from collections.abc import Callable
from typing import Any

from tiza.handlers import answer_key, cell
from tiza.handlers.dispatch import Json

_names: dict[str, Any] = {}
"""What `{setup}` defined. It hides the cells' names, and the cells never see it."""


def answer(request: Json, emit: Callable[[Json], None]) -> Json:
    cells = cell.namespace()
    scope = {**cells, **_names}
    if "code" in request:
        exec(compile("\n" * (request["line"] - 1) + request["code"], request["path"], "exec"), scope)
        _names.update(
            (name, value) for name, value in scope.items() if name not in cells or cells[name] is not value
        )
        return {}
    if "answer" in request:
        return answer_key.compute(request, scope)
    expression, style = _split(request["source"].strip())
    return {"text": _show(eval(expression, scope), style)}


def _split(source: str) -> tuple[str, str]:
    """`x[1:].sum():.2f` as the expression and its format."""
    try:
        ast.parse(source, mode="eval")
    except SyntaxError:
        if ":" in source:
            expression, _, style = source.rpartition(":")
            return expression, style.strip()
    return source, ""


def _show(value: Any, style: str) -> str:
    if getattr(value, "shape", None) == ():
        value = value.item()
    if not isinstance(value, numbers.Real) or isinstance(value, bool):
        return format(value, style)
    if style and isinstance(value, numbers.Rational) and not isinstance(value, int):
        value = float(value)
    if not style and isinstance(value, float):
        style = ".0f" if 1e6 <= abs(value) < 1e15 else ".6g"
    # Rounding must not leave a sign on zero.
    return re.sub(r"^-(?=[0.]*%?$)", "", format(value, style))
