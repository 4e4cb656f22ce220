"""A drill draws the same problems once its worked solution has been cut out of its Python."""

import ast
import dataclasses

import pytest

from tests.support import ROOT
from tiza.render.reachable import Modules
from tiza.render.worked_solutions import without_solutions

MODULES = Modules(ROOT / "py")
DRILLS = [name for name, file in MODULES.files.items() if "\ndef draw(" in file.read_text(encoding="utf-8")]


def draw_of(tree):
    names = {"__name__": __name__}
    exec(ast.unparse(tree), names)
    return names["draw"]


def without_solution(tree):
    return without_solutions({"drill": tree}, {"drill"}, [])["drill"]


@pytest.mark.parametrize("name", DRILLS)
def test_the_books_drills(name):
    whole, cut = MODULES.tree(name), without_solution(MODULES.tree(name))
    for seed in range(5):
        expected = dataclasses.replace(draw_of(whole)(seed), solution=[])
        assert repr(draw_of(cut)(seed)) == repr(expected)


def test_helpers_go_but_a_random_draw_stays():
    source = """
import random
from tiza.kit.exercise import Problem

class Working:
    def total(self, n): return 2 * n
    def told(self, n): return words(n)

def words(n):
    return f"SECRET {n}"

def draw(seed):
    dice = random.Random(seed)
    example = dice.random()
    n = dice.randint(1, 1000)
    if n % 2:
        why = "SECRET"  # SECRET
        return Problem(str(n), [], [why, example])
    return Problem(str(Working().total(n)), [], Working().told(n))
"""
    cut = without_solution(ast.parse(source))
    assert "SECRET" not in ast.unparse(cut)
    statements = [[draw_of(tree)(seed).statement for seed in range(9)] for tree in (cut, ast.parse(source))]
    assert statements[0] == statements[1]
