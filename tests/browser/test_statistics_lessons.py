"""Lessons 6 and 7 in the browser: a task, a typed formula, and the final project on its data file."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.practice.steps import answer, run
from tests.browser.widgets import live
from tests.support import ROOT, watched_page


@pytest.fixture(scope="module")
def reader(browser):
    with watched_page(browser) as page:
        yield page


def test_doses_are_moved_apart_until_the_task_is_done(reader, book_site):
    reader.goto((book_site / "incertidumbre.html").as_uri())
    task = live(reader, "design-experiment")
    task.click("check")
    expect(task.root).to_contain_text("Aún baila demasiado")
    for pot, dose in (("x1", 0), ("x2", 0), ("x5", 10), ("x6", 10)):
        task.slide(pot, dose)
    task.click("check")
    expect(task.root).to_contain_text("Los extremos miden la pendiente")
    expect(answer(reader, "scaled-error", typed="s sqrt(1/k)")).to_have_attribute("data-result", "right")


def test_the_final_project_is_graded_on_the_real_file(reader, book_site):
    source = (ROOT / "content/en/diagnostics.md").read_text(encoding="utf-8")
    solution = re.search(r"penguin-project.*?\{solution-code\}\n(.*?)```", source, re.DOTALL)[1]
    reader.goto((book_site / "en/diagnostics.html").as_uri())
    project = reader.locator("#coding-penguin-project")
    run(project, solution.replace("lstsq(X[~test], y[~test])", "lstsq(X, y)"))
    expect(project).to_contain_text("Fit without the test rows")
    expect(project.get_by_text("Passed", exact=True)).to_be_hidden()
    run(project, solution)
    expect(project.get_by_text("Passed", exact=True)).to_be_visible()
