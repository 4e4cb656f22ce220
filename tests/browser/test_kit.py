"""The page's side of the kit, on a small book: input of every kind, patching, links and failures."""

import itertools

import pytest
from playwright.sync_api import expect

from tests.browser.widgets import WidgetOnPage, live, swipe
from tests.support import QuietHandler, axe_violations, watched_page

BOARD = """
import itertools
from tiza.kit import *

frames = itertools.count()

class Board(Widget):
    title = "Board"
    points = Points([(2, 2), (8, 8)])
    level = Slider(0, 10, value=5, label="level $a$")
    size = Number(1)
    kind = Choice(["one", "two"])
    menu = Choice(["red", "green"], menu=True)
    step = Player(6, rate=30)
    table = EditableTable([(1, 2), (3, 4)], columns=["$u$", "v"])
    camera = Camera(0, 10)

    @action("Fail")
    def fail(self):
        raise RuntimeError("<b>on purpose</b>")

    def view(self):
        said = f"Level {self.level}"
        long = Axis(-1000, 1000, label="first axis")
        return [
            self.level > 5 and Note("High", "warn"),
            Plot(Dots(self.points), Rule(y=self.level), x=(0, 10), y=(0, 10), description=said),
            Controls(),
            [Readout(name, getattr(self, name)) for name in ("level", "size", "kind", "menu", "step")],
            Readout("azimuth", self.camera[0]),
            Readout("elevation", self.camera[1]),
            Readout("frames", next(frames)),
            Row(
                Plot3D(Surface(lambda x, y: x * y), camera=self.camera, x=long, y="second", z="z"),
                Plot(Bars(["alpha", "beta"], [1, 2e5], horizontal=True), Label(0, 0, "text"), x=(0, 25e4)),
            ),
            Formula("A =", Matrix([[self.level, 1], [2, 3]])),
            Table([["a", 1]], header=["name", "$t$"]),
        ]
"""
INTAKE = """
from tiza.kit import *

class Intake(Widget):
    file = File(limit=1000)
    text = TextArea()

    @action("Clear")
    def clear(self):
        self.restore()

    def view(self):
        total = sum(self.file.data) if self.file else 0
        return [Readout("bytes", total), Readout("lines", len(self.text.splitlines()))]
"""
USES = ("board\nA caption.", "board\n:kind: two", "intake")
PAGE = "# Kit\n" + "".join(f"\n```{{widget}} {use}\n```\n" for use in USES)

RECORD_WORKERS = """
  window.workers = [];
  window.Worker = class extends Worker {
    constructor(...args) { super(...args); workers.push(this); this.sizes = []; }
    postMessage(message, ...rest) {
      if (message.type === "request") this.sizes.push(message.text.length);
      super.postMessage(message, ...rest);
    }
  };
"""


@pytest.fixture(scope="module")
def site(make_site):
    return make_site({"content/index.md": PAGE, "py/widgets/board.py": BOARD, "py/widgets/intake.py": INTAKE})


@pytest.fixture(scope="module")
def phone(browser, site):
    with watched_page(browser, viewport={"width": 320, "height": 640}, has_touch=True) as page:
        page.add_init_script(RECORD_WORKERS)
        page.goto((site / "index.html").as_uri())
        yield page


@pytest.fixture
def board(phone):
    widget = live(phone, "board")
    widget.slide("level", 5)
    return widget


def shown(widget, name):
    return widget.root.locator(f"[data-readout={name}]")


def test_a_point_moves_by_keys_and_keeps_the_focus(board):
    x, y = board.points()[0]
    for key in ("ArrowRight", "ArrowRight", "Shift+ArrowUp"):
        board.handle(0).press(key)
    board.settle()
    assert board.points()[0] == pytest.approx((x + 0.2, y + 0.5))
    board.slide("level", 9)
    expect(board.root.locator(".widget-note")).to_have_text("High")
    expect(board.handle(0)).to_be_focused()


def test_a_point_moves_by_two_taps(board):
    area = board.root.locator(".plot-area").first
    box = area.bounding_box()
    board.handle(1).tap()
    area.tap(position={"x": box["width"] * 0.6, "y": box["height"] * 0.3})
    board.settle()
    assert board.points()[1] == pytest.approx((6, 7), abs=0.1)


def test_a_view_turns_by_mouse_keys_and_buttons(board):
    def angles():
        board.settle()
        return board.readout("azimuth"), board.readout("elevation")

    start = angles()
    board.turn(30, 10)
    azimuth, elevation = angles()
    assert azimuth < start[0] - 10
    assert elevation > start[1] + 5
    board.root.locator("[data-camera]").press("ArrowLeft")
    board.root.get_by_role("button", name="Tilt up").click()
    assert angles() == pytest.approx((azimuth + 5, elevation - 10))


def test_a_burst_of_input_collapses_into_the_newest(board):
    before = board.readout("frames")
    board.field("level").evaluate(
        """(slider) => { for (let i = 1; i <= 300; i++) {
          slider.value = i / 100;
          slider.dispatchEvent(new Event("input", { bubbles: true }));
        }}"""
    )
    board.settle()
    assert (board.readout("level"), board.readout("frames")) == (3, before + 2)
    assert board.matrices()[0][0, 0] == 3
    expect(board.root.get_by_role("img", name="Level 3.0")).to_be_visible()
    expect(board.root.get_by_role("status")).to_contain_text("level: 3.")


def test_typing_is_not_disturbed_by_frames(board):
    board.type("size", "")
    board.field("size").press_sequentially("1275")
    for key in ("ArrowLeft", "ArrowLeft", ",", "0", "Enter"):
        board.field("size").press(key)
    board.settle()
    assert (board.field("size").input_value(), board.readout("size")) == ("12,075", 12.075)


def test_removing_the_last_row_leaves_the_focus_in_the_table(board):
    board.root.get_by_role("button", name="Remove row 2").press("Enter")
    expect(board.root.get_by_role("button", name="Remove row 1")).to_be_focused()


def test_two_uses_of_a_widget_are_independent(phone, board):
    other = live(phone, "board", 1)
    board.choose("menu", "green")
    board.choose("kind", "two")
    board.choose("kind", "one")
    expect(other.root.locator("[name=kind][value=two]")).to_be_checked()
    assert [shown(w, name).text_content() for w in (board, other) for name in ("kind", "menu")] == [
        "one",
        "green",
        "two",
        "red",
    ]


def test_a_player_steps_plays_to_its_end_and_rewinds(board):
    board.click("step")
    assert board.readout("step") == 1
    board.root.get_by_role("button", name="Play").click()
    expect(shown(board, "step")).to_have_text("6")
    expect(board.root.get_by_role("button", name="Play")).to_be_visible()
    board.click("rewind")
    assert board.readout("step") == 0
    board.root.locator("[data-action=play]").evaluate("(button) => { button.click(); button.click(); }")
    board.slide("level", 4)
    board.page.wait_for_timeout(200)
    assert board.readout("step") == 0


def test_data_travels_once_and_too_much_is_refused(phone):
    intake = live(phone, "intake")
    intake.upload("file", {"name": "<a>.csv", "mimeType": "text/csv", "buffer": bytes([1, 2, 255])})
    assert intake.readout("bytes") == 258
    expect(intake.root).to_contain_text("<a>.csv")
    intake.type("text", "1;2\r\n" * 50_000)
    assert intake.readout("lines") == 50_000
    assert len(intake.field("text").input_value()) < 1000
    intake.upload("file", {"name": "big.csv", "mimeType": "text/csv", "buffer": b"1" * 2000})
    expect(intake.root).to_contain_text("Not read: it is 0.002 MB, and the limit is 0.001 MB.")
    assert (intake.readout("bytes"), intake.readout("lines")) == (0, 50_000)
    # A worker's first request also carries the interface's phrases.
    assert max(phone.evaluate("workers.flatMap((worker) => worker.sizes.slice(1))")) < 2000
    intake.click("clear")
    assert (intake.field("text").input_value(), intake.readout("lines")) == ("", 0)
    intake.type("text", "a\nb")
    assert (intake.field("text").input_value(), intake.readout("lines")) == ("a\nb", 2)
    assert intake.root.locator("[data-share]").count() == 0


def test_nothing_overlaps_or_is_cut_off_on_a_phone(phone, board):
    assert phone.evaluate("document.documentElement.scrollWidth") <= 320
    texts = ".plot-ticks-x > :visible, .plot-ticks-y > :visible, .plot-layer[aria-hidden] > span"
    boxes = board.root.locator(texts).evaluate_all(
        "(all) => all.map((node) => node.getBoundingClientRect().toJSON())"
    )
    assert len(boxes) > 20
    assert all(box["left"] >= 0 and box["right"] <= 320 for box in boxes)
    for a, b in itertools.combinations(boxes, 2):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
        assert min(across, down) <= 1, (a, b)


def test_an_error_keeps_the_figure_and_can_be_retried(phone, board):
    board.slide("level", 7)
    board.root.get_by_role("button", name="Fail").click()
    expect(board.root).to_have_attribute("data-state", "failed")
    expect(board.root.get_by_role("alert")).to_contain_text("RuntimeError: <b>on purpose</b>")
    phone.evaluate("scrollTo(0, 0)")  # Elsewhere the sticky bar may half cover a control.
    assert axe_violations(phone) == []
    board.root.get_by_role("button", name="Try again").click()
    board.settle()
    assert board.readout("level") == 7
    expect(board.root.get_by_role("alert")).to_be_empty()


def test_a_dead_worker_is_replaced_and_nothing_is_lost(phone, board):
    intake = live(phone, "intake")
    intake.type("text", "a\nb\nc")
    board.drag(0, 20, -10)
    points = board.points()
    phone.evaluate(
        "() => { workers.at(-1).terminate(); workers.at(-1).dispatchEvent(new ErrorEvent('error')); }"
    )
    board.slide("level", 2)
    assert board.readout("frames") == 0
    assert (board.points() == points).all()
    intake.upload("file", {"name": "a.csv", "mimeType": "text/csv", "buffer": b"\x07"})
    assert (intake.readout("lines"), intake.readout("bytes")) == (3, 7)


def test_a_touch_drags_points_and_views_but_scrolls_elsewhere(board):
    y = board.points()[0, 1]
    assert swipe(board.handle(0), 0, -40) == 0
    board.settle()
    assert board.points()[0, 1] > y + 2
    azimuth, view = board.readout("azimuth"), board.root.locator("[data-camera]")
    assert swipe(view, 80, 10) == 0
    board.settle()
    assert board.readout("azimuth") < azimuth - 40
    assert swipe(view, 0, -90) > 30


def test_a_link_holds_the_state_and_a_damaged_one_is_ignored(phone, board, page):
    board.slide("level", 8.3)
    board.root.locator("[data-share]").dispatch_event("click")
    address = phone.get_by_role("dialog").get_by_role("textbox").input_value()
    phone.keyboard.press("Escape")
    page.goto(address.replace("#", "&widget-board-2=broken#"))
    opened, damaged = live(page, "board"), live(page, "board", 1)
    assert (opened.readout("level"), opened.field("level").input_value()) == (8.3, "8.3")
    assert (opened.points() == board.points()).all()
    assert damaged.readout("level") == 5
    expect(damaged.root.get_by_role("alert")).to_contain_text("The link was damaged")


def test_input_is_kept_until_python_can_start(page, site, serve):
    class Unreliable(QuietHandler):
        refusing = True

        def do_GET(self):
            if Unreliable.refusing and "/worker-" in self.path:
                self.send_error(503)
            else:
                super().do_GET()

    page.goto(serve(site, Unreliable))
    board = WidgetOnPage(page.locator("[data-widget=board]").first)
    expect(board.root.get_by_role("alert")).to_contain_text("Python could not be loaded")
    expect(board.root).to_have_attribute("data-state", "failed")
    board.field("level").fill("9")
    board.field("size").fill("2,5")
    board.pull(board.handle(0), 0, -board.root.locator(".plot-area").first.bounding_box()["height"] / 2)
    assert board.readout("level") == 5

    Unreliable.refusing = False
    board.root.get_by_role("button", name="Try again").click()
    board.settle()
    assert (board.readout("level"), board.readout("size")) == (9, 2.5)
    assert board.points()[0] == pytest.approx((2, 7), abs=0.05)
    expect(page.locator("[data-widget][data-state=live]")).to_have_count(3)
    assert all("503" in problem for problem in page.problems)
    page.problems.clear()
