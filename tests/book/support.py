"""Reading the book's pages, listings and drills as a reader sees them."""

import json
import re
import runpy
from fractions import Fraction

from bs4 import BeautifulSoup

from tests.support import ROOT
from tiza.handlers.dispatch import handle


def prose(site, name):
    """A lesson without its activities and without white space, each formula as its TeX."""
    main = BeautifulSoup((site / name).read_text(encoding="utf-8"), "html.parser").main
    for activity in main.select("[data-activity]"):
        activity.extract()
    for formula in main.select(".math"):
        formula.replace_with(formula.select_one("annotation").text)
    return "".join(main.text.split())


def matrix(rows):
    return r"\begin{bmatrix}" + rows + r"\end{bmatrix}"


def listing_output(name, capsys):
    runpy.run_path(str(ROOT / "content" / "listings" / name))
    return dict(line.split(" = ") for line in capsys.readouterr().out.splitlines())


def points_in(problem):
    return [
        (Fraction(x), Fraction(y)) for x, y in re.findall(r"\((-?\d+), (-?\d+)\)", str(problem.statement))
    ]


def answers_of(problem):
    return {answer.name: answer.value for answer in problem.answers}


def hints_for(problem, name, typed):
    answer = next(answer for answer in problem.answers if answer.name == name)
    return " ".join(
        m.hint.versions["en"] for m in answer.mistakes if abs(m.value - typed) <= answer.tolerance
    )


def draw(name, state, *events, language="en"):
    request = {"op": "widget", "name": name, "id": "w", "language": language}
    reply = json.loads(handle(json.dumps(request | {"state": state, "events": events}), print))
    assert "error" not in reply, (state, events, reply["error"])
    return reply


def readout(reply, name):
    return re.search(f'data-readout="{name}" data-value="(.*?)"', reply["html"])[1]
