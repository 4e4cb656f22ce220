"""The kit's gallery: it holds every part, and its widgets answer a pointer, a finger and the keys."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.widgets import live
from tests.support import ROOT, axe_violations, run_tiza, watched_page
from tiza import kit

GALLERY = ROOT / "docs" / "gallery"
PAGES = ["1-subjects", "2-colour", "3-marks", "4-controls"]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    output = tmp_path_factory.mktemp("gallery") / "site"
    result = run_tiza("build", GALLERY, "-o", output, "--strict")
    assert result.returncode == 0, result.stderr
    return output


@pytest.fixture(scope="module")
def visit(browser, site, serve):
    """Follows the book's own links, so that one Python serves every page."""
    with watched_page(browser, viewport={"width": 360, "height": 760}, has_touch=True) as page:
        page.goto(serve(site))

        def go(name):
            if not page.url.endswith(f"{name}.html"):
                page.locator(f'a[href="{name}.html"]').first.evaluate("(link) => link.click()")
                page.wait_for_url(f"**/{name}.html")
            return page

        yield go


def surface(widget, index=0):
    found = widget.root.locator(".plot-surface").nth(index)
    found.evaluate("(node) => node.scrollIntoView({ block: 'center', behavior: 'instant' })")
    return found


def at(target, right, down):
    box = target.bounding_box()
    return {"x": box["width"] * right, "y": box["height"] * down}


def stroke(widget, *places):
    target = surface(widget)
    for index, place in enumerate(places):
        target.hover(position=at(target, *place))
        if index == 0:
            widget.page.mouse.down()
    widget.page.mouse.up()
    widget.settle()


def expect_reading(widget, *values):
    expect(widget.root.locator("[data-reading] dd")).to_have_text(list(values))


def test_it_holds_every_mark_and_control_and_five_short_widgets():
    files = sorted((GALLERY / "py/widgets").glob("*.py"))
    assert [len(file.read_text(encoding="utf-8").splitlines()) <= 40 for file in files] == [True] * 5
    text = "".join(file.read_text(encoding="utf-8") for file in (*files, *GALLERY.glob("content/*.md")))
    drawn = [
        name
        for name in kit.__all__
        if isinstance(member := getattr(kit, name), type)
        and issubclass(member, kit.Mark | kit.Part | kit.control.Control)
    ]
    assert [name for name in drawn if not re.search(rf"\b{name}[()]", text)] == ["Part", "Picture"]


def test_heat_is_painted_and_spreads_without_being_lost(visit):
    heat = live(visit("1-subjects"), "heat")
    before = heat.readout("mean")
    stroke(heat, (0.05, 0.05), (0.95, 0.05))
    painted = heat.readout("mean")
    assert painted > before + 8
    surface(heat).hover(position=at(surface(heat), 0.51, 0.06))
    expect_reading(heat, "0.8125", "0.9375", "100")
    heat.click("play")
    heat.page.wait_for_function("document.querySelector('[data-step]').dataset.step > 40")
    heat.click("play")
    assert heat.readout("mean") == pytest.approx(painted) and heat.readout("hottest") < 99
    heat.click("rewind")
    assert heat.readout("hottest") == 100


def test_a_typed_field_is_read_kept_when_wrong_and_put_in_the_link(visit):
    page = visit("1-subjects")
    portrait = live(page, "phase-portrait")
    portrait.type("dy", "x(1-x²)")
    drawing = portrait.root.locator(".plot-drawing").inner_html()
    portrait.type("dy", "__import__('os')")
    expect(portrait.root.locator(".control-problem").nth(1)).to_contain_text("still in use")
    assert portrait.root.locator(".plot-drawing").inner_html() == drawing
    portrait.type("dy", "x(1-x²)")
    surface(portrait).tap(position=at(surface(portrait), 0.6, 0.25))
    portrait.settle()
    portrait.root.locator("[data-share]").click()
    link = page.locator("dialog[open] textarea").input_value()
    page.keyboard.press("Escape")
    other = page.context.new_page()
    other.goto(link)
    opened = live(other, "phase-portrait")
    expect(opened.field("dy")).to_have_value("x(1-x²)")
    surface(opened).hover(position=at(surface(opened), 0.6, 0.25))
    expect(opened.root.locator("[data-reading] dd")).to_have_text(
        [re.compile(r"^(1|0\.9)"), re.compile(r"^1\.[45]")]
    )
    other.close()


def test_a_sketch_and_a_seed_change_the_sample(visit):
    limit = live(visit("1-subjects"), "central-limit")
    bars = limit.root.locator(".plot-drawing .bins")
    stroke(limit, (0.01, 0.5), (0.99, 0.5))
    surface(limit).hover(position=at(surface(limit), 0.4, 0.5))
    expect(limit.root.locator("[data-reading] dd")).to_have_text(["4", re.compile(r"^0\.(5|49)")])
    first = bars.get_attribute("d")
    limit.click("draw-again")
    assert bars.get_attribute("d") != first


def test_a_grid_is_painted_and_read_by_the_keys(visit):
    widget = live(visit("1-subjects"), "convolution")
    surface(widget).focus()
    for key in [*["ArrowRight"] * 10, *["ArrowUp"] * 10, "Enter", "Shift+ArrowUp", "ArrowRight"]:
        widget.page.keyboard.press(key)
    expect_reading(widget, "27", "5", "1")
    expect(widget.root.locator("[data-spoken]")).to_have_text("x: 27, y: 5, value: 1")
    surface(widget, 1).focus()
    for key in [
        "ArrowRight",
        "Shift+ArrowRight",
        "Shift+ArrowRight",
        *["ArrowRight"] * 4,
        *["ArrowDown"] * 5,
    ]:
        widget.page.keyboard.press(key)
    expect_reading(widget, "24", "5", "0.75")


def test_a_simulation_with_chance_repeats_and_survives_leaving_the_page(visit):
    page = visit("1-subjects")

    def shares():
        return page.locator("[data-widget=markov-chain] .plot-drawing").nth(1).inner_html()

    chain, runs = live(page, "markov-chain"), []
    for _ in range(2):
        chain.click("rewind")
        for _ in range(6):
            chain.click("step")
        runs.append(shares())
    visit("2-colour").go_back()
    expect(page.locator("[data-widget=markov-chain] [data-step]")).to_have_text("6")
    assert runs == [shares()] * 2


def test_a_tap_reads_a_value_and_the_dark_page_has_its_own_image(visit):
    page = visit("2-colour")
    matrices = live(page, "matrices")
    surface(matrices).tap(position=at(surface(matrices), 0.5, 0.9))
    expect_reading(matrices, "dog", "fox", "12")
    for scheme, hidden in (("dark", "light"), ("light", "dark")):
        page.emulate_media(color_scheme=scheme)
        expect(matrices.root.locator(f".on-{scheme}")).to_be_visible()
        expect(matrices.root.locator(f".on-{hidden}")).to_be_hidden()


def test_a_range_clicks_and_a_sound(visit):
    page = visit("4-controls")
    integral = live(page, "numbers")
    integral.field("limits").nth(1).press("ArrowRight")
    integral.settle()
    assert integral.readout("area") == pytest.approx((1.55**3 - 0.5**3) / 3 + 0.5 * 1.05)
    integral.pull(integral.field("limits").nth(0), 400, 0, share=0.26)
    integral.settle()
    expect(integral.root.locator(".control-range .control-value")).to_have_text("2.00 – 2.00")
    clicks = live(page, "clicks")
    surface(clicks).click()
    surface(clicks).press("Enter")
    expect(clicks.root.locator("[data-readout=points]")).to_have_text("4")
    sound = live(page, "sound")
    sound.slide("terms", 5)
    page.wait_for_function("document.querySelector('audio').duration === 1")


@pytest.mark.parametrize("name", PAGES)
def test_every_widget_comes_alive_fits_a_phone_and_passes_axe(visit, name):
    page = visit(name)
    expect(page.locator("[data-widget]:not([data-state=live])")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert axe_violations(page, ".widget-card") == []
