"""Runs a reader's code, then the author's checks of it."""

import ast
import builtins
import copy
import sys
from collections.abc import Callable
from types import CodeType
from typing import Any

import numpy as np

from tiza.handlers import console, failure, slips
from tiza.handlers.cell import execute, new_namespace
from tiza.handlers.compare import difference
from tiza.handlers.dispatch import Json
from tiza.kit.text import set_language, to_html

CODE = "<code>"
CHECKS = "<checks>"
MAX_SHOWN = 600


def answer(request: Json, emit: Callable[[Json], None]) -> Json:
    """`failure` if the code does not run to its end; otherwise a case for each check."""
    set_language(request["language"], request.get("phrases"))
    names = new_namespace()
    with console.capture(emit):
        try:
            execute(request["code"], CODE, names)
        except BaseException as error:
            return {"failure": failure.describe(error, CODE), "cases": [], "passed": False}
        cases = run_checks(request["checks"], names)
    for case in cases:
        # A failure inside the reader's own code came first, and says more.
        raised_within = CODE in case.get("failure", {}).get("traceback", "")
        unexplained = "problem" in case and "missing" not in case and not raised_within
        if unexplained and _lacks_return(request, case):
            case["problem"] = "none"
        if case.get("problem") in ("none", "undefined"):
            case.pop("hint", None)
        if "hint" in case:
            case["html"] = to_html(case.pop("hint"))
    return {"cases": cases, "passed": not any("problem" in case for case in cases)}


def _lacks_return(request: Json, case: Json) -> bool:
    """The case's own line may only use a value that an earlier line of the checks asked for."""
    own = case["expression"] if case["expression"].startswith("assert") else f"_ = {case['expression']}"
    return slips.lacks_return(request["code"], own, request["checks"])


def _smallest_written(checks: str) -> float:
    """The least positive number in the checks, but for tolerances and the bounds of comparisons."""
    try:
        nodes = list(ast.walk(ast.parse(checks)))
    except SyntaxError:
        return 1
    bounds = {node.value for node in nodes if isinstance(node, ast.keyword) and "tol" in (node.arg or "")}
    bounds.update(side for node in nodes if isinstance(node, ast.Compare) for side in node.comparators)
    written = (node.value for node in nodes if isinstance(node, ast.Constant) and node not in bounds)
    return min((value for value in written if isinstance(value, float) and value > 0), default=1)


def run_checks(checks: str, names: dict[str, Any]) -> list[Json]:
    """A case for each check. One that did not pass has a `problem`, and perhaps the author's `hint`."""
    cases: list[Json] = []
    smallest = _smallest_written(checks)

    def check(expression: str, expected: object, *, tolerance: float = 1e-6, hint: str = "") -> None:
        if not isinstance(expression, str):
            raise TypeError('check() takes its expression as a string, as in check("mean([1, 3])", 2)')
        caller = sys._getframe(1)
        code = compile(expression.strip(), "<check>", "eval")
        scope = names | caller.f_globals | dict(caller.f_locals)
        data = {name: scope[name] for name in _names(code) if _is_data(scope.get(name))}
        case = {"expression": expression.strip(), "line": caller.f_lineno}
        try:
            # With copies, code that alters its arguments cannot spoil the checks that follow.
            actual = eval(code, scope | copy.deepcopy(data))
        except Exception as error:
            case |= {"problem": "raised", "failure": failure.describe(error, CODE)}
            case |= slips.missing_name(error, names)
        else:
            if how := difference(actual, expected, tolerance, smallest):
                case |= {"problem": how, "actual": _shown(actual, how)}
        if "problem" in case:
            case["given"] = "\n".join(map(_assignment, data.items()))
            case |= {"expected": _shown(expected, str(case["problem"])), "hint": hint}
        cases.append(case)

    # A reader's `sum = 0` must not take `sum` from the checks.
    visible = {name: value for name, value in names.items() if not hasattr(builtins, name)}
    try:
        exec(compile(checks, CHECKS, "exec"), visible | {"check": check})
    except BaseException as error:
        described = failure.describe(error, CHECKS)
        line = described["line"]
        case = {"expression": checks.split("\n")[line - 1].strip(), "line": line}
        if isinstance(error, AssertionError):
            cases.append(case | {"problem": "assertion", "hint": str(error)})
        else:
            cases.append(
                case | {"problem": "raised", "failure": described} | slips.missing_name(error, names)
            )
    return cases


def _names(code: CodeType) -> list[str]:
    nested = (name for part in code.co_consts if isinstance(part, CodeType) for name in _names(part))
    return [*code.co_names, *nested]


def _is_data(value: object) -> bool:
    return isinstance(value, np.ndarray | np.generic | list | tuple | dict | set | int | float | str)


def _assignment(variable: tuple[str, object]) -> str:
    start = f"{variable[0]} = "
    return start + _shown(variable[1]).replace("\n", "\n" + " " * len(start))


def _shown(value: object, how: str = "") -> str:
    with np.printoptions(threshold=60, linewidth=60, legacy="1.25"):
        text = repr(value)
    text = text if len(text) <= MAX_SHOWN else text[:MAX_SHOWN] + "…"
    return f"{text}  # shape {value.shape}" if how == "shape" and isinstance(value, np.ndarray) else text
