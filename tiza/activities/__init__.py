"""Quizzes, exercises with fresh numbers, code cells and graded coding exercises."""

from tiza.activities.directives import DIRECTIVES

__all__ = ["DIRECTIVES"]
