"""Quizzes, exercises with fresh numbers, code cells and graded coding exercises."""

from tiza.activities.cells import cell
from tiza.activities.exercises import coding, drill
from tiza.activities.quizzes import lone_question, quiz
from tiza.registry import Registry


def setup(registry: Registry) -> None:
    registry.add_directive("quiz", quiz)
    registry.add_directive("question", lone_question)
    registry.add_directive("drill", drill)
    registry.add_directive("coding", coding)
    registry.add_directive("code-cell", cell)
