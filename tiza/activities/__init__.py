"""Quizzes, exercises with fresh numbers, code cells and graded coding exercises."""

from tiza.activities.cells import cell
from tiza.activities.coding import Coding
from tiza.activities.drill import Drill
from tiza.activities.kinds import blanks, choice, formula, match, open, order, value
from tiza.activities.quiz import Quiz, lone_question
from tiza.activities.widgets import task, widget
from tiza.registry import Registry


def setup(registry: Registry) -> None:
    registry.add_directive("widget", widget)
    registry.add_directive("task", task)
    for activity in (Quiz, Drill, Coding):
        registry.add_activity(activity)
    registry.add_directive("question", lambda directive: lone_question(directive, registry))
    registry.add_directive("code-cell", cell)
    registry.add_question(value.ValueQuestion)
    # `:answer: true` is a choice, and the options of an order or a match may look like one.
    registry.add_question(choice.SingleChoice)
    registry.add_question(formula.FormulaQuestion)
    registry.add_question(order.OrderQuestion)
    registry.add_question(match.MatchQuestion)
    registry.add_question(open.OpenQuestion)
    registry.add_question(blanks.BlanksQuestion)
    registry.add_role("blank", blanks.blank)
    registry.add_role("choose", blanks.choose)
