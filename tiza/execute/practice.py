"""Computes each activity's outcome with the book's Python, and proves that it can be done."""

import msgspec

from tiza.activities.model import Code, Coding, Drill, NumberTarget, Quiz, Variant
from tiza.execute.cells import line_of, reason_of
from tiza.execute.session import Session
from tiza.handlers.dispatch import Json
from tiza.handlers.target import target
from tiza.model.draft import Activity

TRIALS = 25


def run(activity: Activity, session: Session) -> object:
    match activity:
        case Quiz():
            return _quiz(activity, session)
        case Drill():
            return variant(activity, 0, session, trials=TRIALS)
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


def _coding(exercise: Coding, session: Session) -> int | None:
    def attempt(code: Code) -> Json | None:
        return session.ask({"op": "coding", "code": code.text, "checks": exercise.checks.text}, code.place)

    report = session.report
    if (solved := attempt(exercise.solution)) is None:
        return None
    if failure := solved.get("failure"):
        reason = session.advised(reason_of(failure))
        report.error(line_of(exercise.solution, failure["line"]), f"the solution fails: {reason}")
    for case in solved["cases"]:
        if "problem" in case:
            message = f"the solution does not pass {case['expression']}{_mismatch(case)}"
            report.error(line_of(exercise.checks, case["line"]), message)
    if (started := attempt(exercise.starter)) and started["passed"]:
        message = "the starter passes every check; leave something to do, or add a check that it fails"
        report.error(exercise.starter.place, message)
    return len(solved["cases"])


def _mismatch(case: Json) -> str:
    if "failure" in case:
        return f": {reason_of(case['failure'])}"
    return (
        " ".join(f": expected {case['expected']}, got {case['actual']}".split()) if "actual" in case else ""
    )
