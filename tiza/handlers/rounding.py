"""Tells a tiny answer, such as Planck's constant, from what rounding left of a zero."""

import ast
from typing import Any

from tiza.handlers.target import NOISE

_CANCELLING = {"sin", "cos", "tan", "log", "sum", "fsum", "mean", "dot", "vdot", "inner", "det", "trace"}
"""Functions whose result is as uncertain as their arguments are large."""
_LOST = 1e-13
"""A result below this share of its operands has lost every digit."""


def is_rounding_error(node: ast.expr, scope: dict[str, Any]) -> bool | None:
    """Whether the expression's tiny value stands for 0; None where the expression does not show."""
    match node:
        case ast.Constant():
            return False
        case ast.UnaryOp():
            return is_rounding_error(node.operand, scope)
        case ast.BinOp():
            operands, cancels = [node.left, node.right], isinstance(node.op, ast.Add | ast.Sub | ast.MatMult)
        case ast.Call(func=ast.Attribute(value=owner, attr=name)):
            operands, cancels = [owner, *node.args], name in _CANCELLING
        case ast.Call(func=ast.Name(id=name)):
            operands, cancels = node.args, name in _CANCELLING
        case _:
            return None
    sizes = [_size(operand, scope) for operand in operands]
    if cancels and _size(node, scope) < _LOST * max(sizes, default=0):
        return True
    tiny = [
        is_rounding_error(each, scope) for each, size in zip(operands, sizes, strict=True) if 0 < size < NOISE
    ]
    if True in tiny:
        return True
    return None if None in tiny or (isinstance(node, ast.Call) and not tiny) else False


def _size(node: ast.expr, scope: dict[str, Any]) -> float:
    """The largest magnitude in a value; 0 for what holds no numbers, such as a module."""
    import numpy as np

    value = eval(compile(ast.Expression(node), "<answer>", "eval"), scope)
    try:
        return float(np.abs(np.asarray(value, dtype=complex)).max())
    except (TypeError, ValueError):
        return 0
