"""A reader loses nothing in a widget: not to Back or a reload, a swipe, a narrow screen or a double click."""

import pytest
from playwright.sync_api import expect

from tests.browser.widgets import WidgetOnPage, live, swipe
from tests.support import watched_page

WIDGET = """
from tiza.kit import *

class Sums(Widget):
    table = EditableTable([(1, 2), (3, 4), (5, 6)], columns=["x", "y"])
    level = Slider(0, 10, value=1, step=1)
    step = Player(5, at_end=True)

    def view(self):
        long = [Readout(f"long-{n}", -1234567.891 * self.table.sum() / 21, digits=4) for n in range(4)]
        sums = Readout("sum", self.table.sum()), Readout("level", self.level), Readout("step", self.step)
        return [long, Controls(), sums, Readout("longer", -1234567.891, digits=3)]
"""
FILLER = "A paragraph.\n\n" * 30
LESSON = f"# Sums\n\n{FILLER}```{{widget}} sums\n```\n\n[Away](other.md) [Down](#end)\n\n{FILLER}## End\n"


@pytest.fixture(scope="module")
def site(make_site):
    return make_site(
        {"content/index.md": LESSON, "content/other.md": "# Other", "py/widgets/sums.py": WIDGET}
    )


@pytest.fixture(scope="module")
def phone(browser, site):
    with watched_page(
        browser, viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True
    ) as page:
        page.goto((site / "index.html").as_uri())
        yield page


def away_and_back(page):
    page.get_by_role("link", name="Away").click()
    expect(page.locator("main h1")).to_contain_text("Other")
    page.go_back()
    expect(page.locator("main h1")).to_contain_text("Sums")
    return live(page, "sums")


@pytest.mark.parametrize("served", [False, True], ids=["file", "http"])
def test_typed_points_and_a_shared_link_survive_back_and_a_reload(site, serve, page, served):
    page.goto(f"{serve(site)}index.html" if served else (site / "index.html").as_uri())
    # Typed, and left, without waiting for Python.
    page.wait_for_selector("[data-widget][data-busy], [data-state=live]")
    WidgetOnPage(page.locator("[data-widget]")).field("table").first.fill("101")
    sums = away_and_back(page)
    assert sums.readout("sum") == 121
    expect(sums.field("table").first).to_have_value("101")

    sums.root.locator("[data-share]").click()
    page.goto(page.locator("dialog[open] textarea").input_value())
    live(page, "sums")
    sums = away_and_back(page)
    assert sums.readout("sum") == 121

    sums.slide("level", 7)
    page.get_by_role("link", name="Down").click()
    page.reload()
    sums = live(page, "sums")
    assert (sums.readout("sum"), sums.readout("level")) == (121, 7)


def test_a_swipe_from_a_slider_only_scrolls_but_a_tap_or_a_drag_moves_it(phone):
    sums = live(phone, "sums")
    slider = sums.field("level")
    assert swipe(slider, 4, -120) > 60
    sums.settle()
    assert (sums.readout("level"), slider.input_value()) == (1, "1")
    # A touch while the page still glides would only stop it.
    still = "new Promise((done) => { const y = scrollY; setTimeout(() => done(y === scrollY), 200) })"
    while not phone.evaluate(still):
        pass
    slider.tap()
    expect(sums.root.locator("[data-readout=level]")).to_have_text("5")
    assert swipe(slider, 93, 0) == 0
    expect(sums.root.locator("[data-readout=level]")).to_have_text("8")


def test_a_long_readout_stays_whole(phone):
    lines = """(values) => values.map((value) => {
      const text = document.createRange();
      text.selectNodeContents(value);
      return [text.getClientRects().length, value.scrollWidth <= value.clientWidth];
    })"""
    assert live(phone, "sums").root.locator("[data-readout]").evaluate_all(lines) == [[1, True]] * 8


def test_step_takes_a_step_on_first_load(phone):
    sums = live(phone, "sums")
    assert sums.readout("step") == 5
    sums.click("step")
    assert sums.readout("step") == 1


def test_a_double_click_removes_one_row(phone):
    sums = live(phone, "sums")
    sums.root.locator("[data-action=remove-row]").first.dblclick(delay=60)
    sums.settle()
    assert sums.readout("sum") == 18
