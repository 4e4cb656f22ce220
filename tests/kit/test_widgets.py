"""Widgets as the page sees them: requests in, frames out."""

import base64
import json
import sys

import pytest
from bs4 import BeautifulSoup
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support import run_tiza, write_files
from tiza.handlers.dispatch import handle
from tiza.kit.notebook import bundles

SAMPLE = """
from tiza.kit import *

class Sample(Widget):
    rate = Slider(0.001, 10, value=1, log=True)
    size = Number(2, low=0)
    on = Toggle()
    family = Choice(["a", "b"])
    member = Choice(lambda self: [self.family + "1", self.family + "2"], menu=True)
    extras = Choices(["x", "y", "z"], value=["y"], when=lambda self: self.on)
    count = IntSlider(1, 9, value=4)
    step = Player(lambda self: self.count)
    points = Points([(1, 1), (10, 2)], step=0.5)
    table = EditableTable([(1, 2)], columns=["u", "v"], max_rows=2)
    camera = Camera()
    log = State([])

    def changed(self, name):
        self.log.append(name)

    @action("Lift")
    def lift_all(self):
        self.points[:, 1] += 1

    @action("Reset")
    def reset(self):
        self.restore()

    def view(self):
        shown = ["rate", "size", "member", "step"]
        return [
            Plot(Dots(self.points), Rule(y=3), x=Axis(1, 100, log=True), y=(0, 10)),
            [Readout(name, getattr(self, name)) for name in shown],
            Readout("extras", "".join(self.extras)),
            Readout("sum", self.table.sum()),
            Formula("A =", Matrix([[1, 0.5]])),
        ]
"""


@pytest.fixture
def book(tmp_path, monkeypatch):
    """Puts a folder's `widgets` in place of this repository's own."""
    write_files(tmp_path, {"widgets/__init__.py": "", "widgets/sample.py": SAMPLE})
    monkeypatch.syspath_prepend(tmp_path)

    def loaded():
        return [name for name in sys.modules if name.partition(".")[0] == "widgets"]

    ours = {name: sys.modules.pop(name) for name in loaded()}
    yield tmp_path
    for name in loaded():
        del sys.modules[name]
    sys.modules.update(ours)


class Frame:
    def __init__(self, *events, name="sample", **request):
        request = {"op": "widget", "name": name, "id": "w", "language": "en", "events": events, **request}
        self.reply = json.loads(handle(json.dumps(request), print))
        self.state = self.reply.get("state")
        self.page = BeautifulSoup(self.reply.get("html", ""), "html.parser")

    def __getitem__(self, readout):
        return self.page.select_one(f"[data-readout={readout}]")["data-value"]


def put(name, value, **more):
    return {"type": "set", "name": name, "value": value, **more}


def press(name):
    return {"type": "action", "name": name}


def link(changes, version=1):
    return base64.urlsafe_b64encode(json.dumps([version, changes]).encode()).decode()


def test_a_log_slider_moves_in_powers_of_ten(book):
    assert [Frame(put("rate", at))["rate"] for at in ("-3", "-0.5", "1")] == ["0.001", "0.316", "10"]


def test_a_bad_number_is_explained_and_the_last_good_one_stands(book):
    for text, problem in [("", "is empty"), ("2x", "is not a number"), ("-1", "cannot be below 0")]:
        frame = Frame(put("size", "1,5"), put("size", text))
        assert frame["size"] == "1.5"
        assert frame.page.select_one("[name=size]")["value"] == text
        assert frame.page.select_one("#w-size-input-problem").text == f"The field {problem}; using 1.5."


def test_options_and_controls_follow_the_state(book):
    assert Frame(put("member", "a2"))["member"] == "a2"
    assert Frame(put("member", "a2"), put("family", "b"))["member"] == "b1"
    assert not Frame().page.select("[name=extras]")
    frame = Frame(put("on", "on", checked=True), put("extras", "x", checked=True))
    assert [box["value"] for box in frame.page.select("[name=extras][checked]")] == ["x", "y"]
    assert Frame(put("extras", "y", checked=False), state=frame.state)["extras"] == "x"


def test_a_player_stops_at_its_end_and_stays_there(book):
    def step(by):
        return {"type": "step", "name": "step", "by": [by]}

    assert Frame(step(3), put("count", "8"))["step"] == "3"
    assert Frame(step(7))["step"] == "4"
    assert Frame(step(7), put("count", "8"))["step"] == "8"
    assert Frame(step(7), put("step", 0))["step"] == "0"


def test_points_move_in_data_units_and_stay_in_the_plot(book):
    point = {
        "name": "points",
        "index": 1,
        "projection": Frame().page.select_one("[data-projection]")["data-projection"],
    }

    def after(**event):
        return Frame(point | event).state["points"]

    assert after(type="move", at=[0.25, 0.31]) == [[1, 1], [3, 7]]
    assert after(type="move", at=[7, 7]) == [[1, 1], [100, 0]]
    assert after(type="nudge", by=[0, -0.01]) == [[1, 1], [10, 2.5]]


def test_a_table_leaves_out_an_incomplete_row_and_says_so(book):
    add = {"type": "add-row", "name": "table"}
    frame = Frame(add, add, put("table", "1/2", index=2))
    assert frame["sum"] == "3"
    assert frame.page.select_one("#w-table-input-problem").text == "Row 2 is left out: v is empty."
    assert Frame(put("table", "4", index=3), state=frame.state)["sum"] == "7.5"
    assert Frame({"type": "remove-row", "name": "table", "index": 0}, state=frame.state)["sum"] == "0"


def test_changes_in_place_are_kept_and_reset_returns_to_the_options(book):
    options = {"rate": "0,5", "on": "yes", "extras": "x, z", "points": "[[2, 3]]"}
    frame = Frame(put("rate", "1"), press("lift_all"), options=options)
    assert (frame.state["points"], frame.state["log"], frame["extras"]) == ([[2, 4]], ["rate"], "xz")
    frame = Frame(press("reset"), options=options, state=frame.state)
    assert (frame.state["points"], frame.state["log"], frame["rate"]) == ([[2, 3]], [], "0.5")


def test_a_frame_holds_only_what_changed_since_the_one_shown(book):
    first = Frame(frame=1)
    second = Frame(put("size", "3"), state=first.state, frame=2, shown=1)
    assert [readout["data-readout"] for readout in second.page.select("[data-readout]")] == ["size"]
    assert not second.page.select("path, tiza-math, math")
    assert Frame(state=second.state, frame=4, shown=3).page.select("path")


def test_a_link_restores_the_state(book):
    frame = Frame(put("rate", "-2"), put("family", "b"), put("size", "7/2"), press("lift_all"))
    assert Frame(link=frame.reply["link"]).state == frame.state
    for damaged in (
        frame.reply["link"][:-5],
        "%%%",
        link({"rate": 2}, version=2),
        link({"gone": 1}),
        link({"on": "x"}),
    ):
        opened = Frame(link=damaged)
        assert opened.reply["bad_link"]
        assert opened.state == Frame().state


values = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.sampled_from(["a", "<b>", "1"]),
    st.lists,
    max_leaves=5,
)
names = st.sampled_from(
    ["rate", "size", "on", "family", "member", "extras", "count", "step", "points", "table", "camera", "log"]
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(changes=st.dictionaries(names, values, max_size=2))
def test_whatever_a_link_holds_the_widget_works(book, changes):
    frame = Frame(link=link(changes))
    assert 0.001 <= float(frame["rate"]) <= 10
    assert not frame.page.select("b")
    assert Frame(press("lift_all"), put("size", "5"), state=frame.state)["size"] == "5"


@pytest.mark.parametrize(
    ("control", "view", "line", "message"),
    [
        ("a = Slider(2, 1)", "[]", 3, "from low to high"),
        ("a = Slider(0, 1, value=5)", "[]", 3, "5 is off the slider"),
        ("a = Slider(0, 1, log=True)", "[]", 3, "must start above 0"),
        ("a = Slider(0, 1),", "[]", 2, "remove the comma"),
        ("title = Toggle()", "[]", 2, "another name"),
        ("a = Toggle('text')", "[]", 3, "goes in label="),
        ("a = Choice(['one'], value='onee')", "[]", 3, "did you mean 'one'?"),
        ("a = 1", "Plot(Line([1, 2], [1, 2, 3]))", 5, "not shapes (2,) and (3,)"),
        ("a = 1", "Plot(Dots(1, 1, color='red'))", 5, "use one of: blue, orange"),
        ("a = 1", "Plot(Curve(abs))", 5, "give the Plot x=(low, high)"),
        ("a = 1", "Plot([1, 2])", 5, "Plot takes marks"),
        ("a = 1", "Plot(Dots3D((1, 2, 3)))", 5, "is a 3-D mark"),
        ("a = 1", "Readout('a', [1, 2])", 5, "show an array with Matrix"),
        ("a = 1", "Formula('$x$')", 5, "leave out the dollar signs"),
        ("a = Point((0, 0))", "Plot(Dots(self.a))", 5, "draggable points needs x="),
        ("size = Toggle()", "Controls('sise')", 5, "did you mean 'size'?"),
        ("a = 1", "[Dots(1, 1)]", 4, "a view holds parts such as Plot(marks)"),
        ("a = 1", "None", 4, "view returned nothing"),
    ],
)
def test_a_mistake_is_named_at_the_authors_line(book, control, view, line, message):
    source = "from tiza.kit import *\nclass Wrong(Widget):\n"
    source += f"    {control}\n    def view(self):\n        return {view}\n"
    write_files(book, {"widgets/wrong.py": source})
    error = Frame(name="wrong").reply["error"]
    assert message in error["message"]
    assert [at for file, at in error["frames"] if file.endswith("wrong.py")][-1] == line


def test_the_build_reports_every_broken_widget(tmp_path):
    uses = ["broken", "sampel", "sample\n:rate: 99", "sample\n:rat: 1"]
    files = {
        "content/index.md": "# A\n" + "".join(f"\n```{{widget}} {use}\n```\n" for use in uses),
        "py/widgets/sample.py": SAMPLE,
        "py/widgets/broken.py": "from tiza.kit import *\nclass B(Widget):\n    def view(self):\n        "
        "return 1 / 0\n",
    }
    result = run_tiza("build", cwd=write_files(tmp_path, files))
    assert result.returncode == 1
    for expected in (
        "broken.py:4: error: ZeroDivisionError",
        "did you mean 'sample'?",
        "99 is off the slider",
        "did you mean 'rate'?",
    ):
        assert expected in result.stderr


def test_a_notebook_gets_an_image_and_markdown(book):
    image, text = bundles("sample", {"rate": 0.25})
    assert image["image/svg+xml"].count("h1") == 4
    assert "rate: **0.25**" in text["text/markdown"]
    assert r"$$A = \begin{bmatrix}1.0 & 0.5\end{bmatrix}$$" in text["text/markdown"]
