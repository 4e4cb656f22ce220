"""Computes each activity's outcome with the book's Python, and proves that it can be done."""

import itertools

import msgspec

from tiza.activities.model import Cell, Code, Coding, Drill, NumberTarget, Output, Quiz, Variant
from tiza.diagnostics import Place
from tiza.execute.session import Session
from tiza.handlers.dispatch import Json
from tiza.handlers.target import target
from tiza.model.draft import Activity

TRIALS = 25

_CAUSES = {
    "flood": "it prints too much; keep to 5,000 lines and 100,000 characters",
    "input": "it calls input(), which a page cannot answer; put the value in a variable",
    "exit": "it calls exit(); remove the call",
}


def run(activity: Activity, session: Session) -> object:
    match activity:
        case Quiz():
            return _quiz(activity, session)
        case Drill():
            return variant(activity, 0, session, trials=TRIALS)
        case Cell():
            return _cell(activity, session)
        case Coding():
            return _coding(activity, session)
    raise TypeError(f"{activity.kind} is not a kind of practice")


def variant(drill: Drill, seed: int, session: Session, *, trials: int = 0) -> Variant | None:
    """The drill's draw for a seed; None once a failure has been reported."""
    reply = session.ask({"op": "drill", "name": drill.name, "seed": seed, "trials": trials}, drill.place)
    return msgspec.convert(reply, Variant) if reply else None


def _quiz(quiz: Quiz, session: Session) -> dict[str, NumberTarget]:
    targets = {}
    for question in quiz.questions:
        request = {"op": "value", "source": f"float({question.expression}):.17g"}
        if question.type != "numeric" or not (reply := session.ask(request, question.place)):
            continue
        value, tolerance = float(reply["text"]), question.tolerance
        if tolerance and question.relative:
            tolerance *= abs(value)
        try:
            targets[question.name] = NumberTarget(**target(value, tolerance))
        except ValueError as error:
            session.report.error(question.place, str(error))
    return targets


def _cell(cell: Cell, session: Session) -> list[Output] | None:
    for module, line in cell.imports:
        if not session.importable(module):
            fix = "to make it run, add its package to 'packages' in book.toml"
            message = f"this cell imports '{module}', so it and the cells that use it stay as listings; {fix}"
            session.report.warning(_line(cell.code, line), message)
            break
    if not all(map(session.importable, cell.modules)):
        return None
    if "skip-execution" in cell.tags:
        return []
    reply = session.ask({"op": "cell", "code": cell.code.text, "number": cell.number}, cell.place)
    if reply is None:
        return None
    outputs = _joined(reply["emitted"])
    if failure := reply.get("failure"):
        if "raises-exception" in cell.tags and failure["traceback"]:
            return [*outputs, Output("traceback", failure["traceback"])]
        reason = session.advised(_reason(failure))
        if failure["traceback"] and reason == failure["message"]:
            reason += "; if that is intended, add ':tags: [raises-exception]'"
        session.report.error(_line(cell.code, failure["line"]), f"this cell fails: {reason}")
    return outputs


def _joined(emitted: list[Json]) -> list[Output]:
    outputs: list[Output] = []
    for kind, parts in itertools.groupby(emitted, lambda part: part["kind"]):
        if kind == "figure":
            outputs += (Output(kind, html=part["html"]) for part in parts)
        else:
            outputs.append(Output(kind, "".join(part["text"] for part in parts)))
    return outputs


def _coding(exercise: Coding, session: Session) -> int | None:
    def attempt(code: Code) -> Json | None:
        return session.ask({"op": "coding", "code": code.text, "checks": exercise.checks.text}, code.place)

    report = session.report
    if (solved := attempt(exercise.solution)) is None:
        return None
    if failure := solved.get("failure"):
        reason = session.advised(_reason(failure))
        report.error(_line(exercise.solution, failure["line"]), f"the solution fails: {reason}")
    for case in solved["cases"]:
        if "problem" in case:
            message = f"the solution does not pass {case['expression']}{_mismatch(case)}"
            report.error(_line(exercise.checks, case["line"]), message)
    if (started := attempt(exercise.starter)) and started["passed"]:
        message = "the starter passes every check; leave something to do, or add a check that it fails"
        report.error(exercise.starter.place, message)
    return len(solved["cases"])


def _mismatch(case: Json) -> str:
    if "failure" in case:
        return f": {_reason(case['failure'])}"
    return (
        " ".join(f": expected {case['expected']}, got {case['actual']}".split()) if "actual" in case else ""
    )


def _reason(failure: Json) -> str:
    return _CAUSES.get(failure["cause"]) or str(failure["message"])


def _line(code: Code, line: int) -> Place:
    return Place(code.place.path, code.place.line + line - 1)
