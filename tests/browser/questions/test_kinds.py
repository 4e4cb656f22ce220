"""Each kind of question, answered in a browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.practice.steps import overflows, run
from tests.support import axe_violations

TYPED = {
    "perimeter": ("π", "That is its area", "2π"),
    "speed": ("25", "The unit is missing.", "90 km/h"),
    "planck": ("0", "The answer is 6.626", "6.63e-34"),
    "derivative": ("2x cos(x)^2", "Not correct.", "2x cos(x²)"),
    "root": ("1+2i", "Not correct.", "1-2i"),
    "eigenvector": ("(1, -1, 0)", "should have 2 entries", "(-3; 3)"),
    "curve": ("hyperbola", "The answer is parábola.", " Parabola"),
}
RECORD_INTERACTIONS = """window.tizaHost = {student: "s", result() {}, record() {}, position() {},
    interaction({item, type, response, correct}) { (window.told ??= {})[item] = [type, response, correct] }
}"""


def question(page, name):
    return page.locator(f"#question-{name}")


def enter(page, name, text):
    field = page.locator(f"input[name=question-{name}]")
    field.fill(text)
    field.press("Enter")
    return question(page, name)


def check(asked, result):
    asked.locator("[data-action=check]").click()
    expect(asked).to_have_attribute("data-result", result)


def steps(asked):
    return asked.locator("[data-step]").evaluate_all("(all) => all.map((step) => step.dataset.step)")


def opened(page, address):
    page.goto(address)
    expect(question(page, "sizes").locator("[data-indent]")).to_have_count(3)


def test_typed_kinds_are_marked_retried_and_kept_without_python(page, lesson):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url.rpartition("/")[2].partition("-")[0]))
    page.on("worker", lambda _: fetched.append("worker"))
    page.goto(lesson)
    for name, (wrong, said, right) in TYPED.items():
        asked = enter(page, name, wrong)
        expect(asked).to_have_attribute("data-result", "wrong")
        expect(asked.locator("[data-feedback]")).to_contain_text(said)
        asked.get_by_role("button", name="Try again").click()
        expect(asked.locator("input")).to_be_focused()
        expect(asked.locator("[data-feedback]")).to_be_hidden()
        expect(enter(page, name, right)).to_have_attribute("data-result", "right")
    page.reload()
    expect(page.locator("[data-score]").first).to_have_text("7 / 7")
    expect(page.locator("input[name=question-speed]")).to_have_value("90 km/h")
    scripts = {name for name in fetched if not name.startswith(("KaTeX", "source"))}
    assert scripts == {"index.html", "style", "main", "marker", "katex"}


def test_a_formula_is_shown_as_read_and_nonsense_costs_nothing(page, lesson):
    page.goto(lesson)
    asked = question(page, "derivative")
    asked.locator("input").press_sequentially("1/2x")
    expect(asked.locator("[data-reading] annotation")).to_have_text(r"\displaystyle \frac{1}{2}\,x")
    for text, said in [("2x cos(x", "A bracket has no partner"), ("alert(1)", "“alert” is not a variable")]:
        enter(page, "derivative", text)
        expect(asked.get_by_role("status")).to_contain_text(said)
        expect(asked.locator("[data-reading]")).to_be_empty()
    expect(enter(page, "perimeter", "9^9^9").get_by_role("status")).to_contain_text("too large")
    expect(page.locator("[data-score]").first).to_have_text("0 / 0")


def test_an_answer_outlasts_a_marker_that_did_not_load(page, kinds_site, serve):
    page.route("**/assets/marker-*", lambda route: route.fulfill(body="", content_type="text/javascript"))
    page.goto(serve(kinds_site) + "index.html")
    expect(enter(page, "speed", "25 m/s").get_by_role("status")).to_contain_text("cannot be checked")
    page.unroute("**/assets/marker-*")
    check(question(page, "speed"), "right")


def test_blanks_in_a_sentence_and_a_table(page, lesson):
    opened(page, lesson)
    asked = question(page, "table")
    asked.get_by_label("Blank 1").select_option("grows")
    asked.get_by_label("Blank 2").fill("Edge")
    check(asked, "")
    expect(asked.get_by_role("status")).to_have_text("Fill in every blank first.")
    asked.locator("td").get_by_label("Blank 3").fill("6")
    check(asked, "wrong")
    expect(asked.locator("[data-feedback]")).to_contain_text("You have 2 of 3. The answer is grows; side; 9.")
    page.reload()
    expect(asked.locator("[aria-invalid=true]")).to_have_value("6")
    asked.get_by_label("Blank 3").fill("3²")
    check(asked, "right")


def test_steps_by_keyboard_with_a_distractor(page, lesson):
    opened(page, lesson)
    asked = question(page, "proof")
    check(asked, "wrong")
    expect(asked.locator("[data-feedback]")).to_contain_text("does not belong")
    asked.locator("[data-step=odd]").get_by_role("button", name="Leave out").press("Space")
    check(asked, "wrong")
    for name in ("so", "square", "let"):
        asked.locator(f"[data-step={name}]").get_by_role("button", name="Move up").focus()
        for key in ("Enter", "ArrowUp", "ArrowUp"):
            page.keyboard.press(key)
    expect(asked.locator("[data-moved]")).to_have_text("Position 1 of 3")
    opened(page, lesson)
    assert steps(asked) == ["let", "square", "so", "odd"]
    check(asked, "right")


def test_lines_of_code_by_mouse(page, lesson):
    opened(page, lesson)
    asked = question(page, "program")
    lines = asked.locator("[data-step]")
    lines.filter(has_text="result = value").get_by_role("button", name="Leave out").click()

    def drag(text, across, target=None):
        line = lines.filter(has_text=text)
        line.locator(".order-grip").hover()
        start, end = line.locator(".order-grip").bounding_box(), (target or line).bounding_box()
        page.mouse.down()
        page.mouse.move(start["x"] + start["width"] / 2 + across, end["y"] + 3, steps=4)
        page.mouse.up()

    asked.scroll_into_view_if_needed()
    for text in ("return", "result +=", "for value", "result = 0", "def"):
        drag(text, 0, lines.first)
    check(asked, "wrong")
    expect(asked.locator("[data-feedback]")).to_contain_text("not the indentation")
    for text, level in {"result = 0": 1, "for value": 1, "result +=": 2, "return": 1}.items():
        drag(text, 30 * level)
    check(asked, "right")


def test_steps_by_touch(new_page, lesson):
    page = new_page(has_touch=True, is_mobile=True, viewport={"width": 360, "height": 700})
    opened(page, lesson)
    asked, touch = question(page, "sizes"), page.context.new_cdp_session(page)
    assert steps(asked) != ["atom", "cell", "whale"]
    asked.evaluate("(element) => element.scrollIntoView({block: 'center', behavior: 'instant'})")
    for name in ("cell", "atom"):
        grip, top = (
            asked.locator(f"[data-step={name}] .order-grip").bounding_box(),
            asked.locator(".order").bounding_box()["y"],
        )
        for kind, y in (("touchStart", grip["y"] + 10), ("touchMove", top + 8), ("touchMove", top)):
            touch.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": grip["x"] + 9, "y": y}]}
            )
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    check(asked, "right")


def test_matching_and_open_answers_and_what_the_lms_is_told(page, lesson):
    page.add_init_script(RECORD_INTERACTIONS)
    opened(page, lesson)
    menus = question(page, "slopes").locator("select")
    for index, partner in enumerate(("double", "cosine", "inverse")):
        menus.nth(index).select_option(f"is-{partner}")
    check(question(page, "slopes"), "wrong")
    expect(question(page, "slopes").locator("[aria-invalid=true]")).to_have_count(2)
    question(page, "symbols").get_by_label("Iron").select_option("Fe")
    question(page, "symbols").get_by_label("Lead").select_option("Pb")
    check(question(page, "symbols"), "right")
    check(question(page, "sizes"), "wrong")
    enter(page, "perimeter", "13/2")
    enter(page, "speed", "90 km/h")

    why, model = question(page, "why"), page.get_by_text("opposite signs")
    check(why, "")
    expect(model).to_be_hidden()
    why.get_by_label("Your answer").fill("So <b>they</b>\nstay positive")
    why.get_by_role("button", name="Compare with a model answer").click()
    expect(model).to_be_visible()
    expect(page.locator("[data-score]").first).to_have_text("1 / 3")

    told = {item.removeprefix("question-"): said for item, said in page.evaluate("told").items()}
    assert told["perimeter"] == ["numeric", "6.5", "6.283185307179586"]
    assert told["speed"] == ["fill-in", "90 km/h", "25 m/s"]
    assert told["why"][:2] == ["fill-in", "So <b>they</b>\nstay positive"]
    assert re.fullmatch(r"matching (1\.[a-c],2\.[a-c]) \1", " ".join(told["symbols"]))
    kind, given, right = told["sizes"]
    assert (kind, given, sorted(right.split(","))) == ("sequencing", "a,b,c", ["a", "b", "c"])

    page.get_by_role("button", name="Start again").first.click()
    page.reload()
    expect(why.get_by_label("Your answer")).to_have_value("So <b>they</b>\nstay positive")
    expect(model).to_be_visible()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_kind_is_accessible_on_a_phone(new_page, lesson, scheme):
    page = new_page(color_scheme=scheme, viewport={"width": 320, "height": 640})
    opened(page, lesson)
    enter(page, "eigenvector", "(1/√2; 1)")
    question(page, "program").get_by_role("button", name="Leave out").first.click()
    check(question(page, "program"), "wrong")
    assert axe_violations(page) + overflows(page) == []


def test_a_drill_with_a_plot_and_typed_kinds_and_a_coding_slip(page, kinds_site):
    page.goto((kinds_site / "drill.html").as_uri())
    drill = page.locator("#drill-motion")

    def attempt(**typed):
        for name, text in typed.items():
            drill.locator(f"input[name={name}]").fill(text)
        drill.locator("[data-action=check]").click()

    def acceleration():
        return int(drill.locator("[data-statement] annotation").first.text_content().removeprefix("a = "))

    a = acceleration()
    attempt(v=f"{3.6 * a} km/h", s=f"{a}t²", state="(1, 2, 3)", shape="Line")
    notes = [
        "That is after 1 s.",
        "A half is missing.",
        "The vector should have 2 entries.",
        "That is the speed's.",
    ]
    expect(drill.locator("[data-note]")).to_have_text(notes)
    drill.get_by_role("button", name="Another one").click()
    expect(drill.locator("[data-statement]")).to_be_focused()
    expect(drill.locator("[data-statement] svg").first).to_be_visible()
    a = acceleration()
    attempt(v=f"{18 * a} km/h", s=f"½·{a}t²", state=f"[{2 * a}; {2 * a}]", shape="parábola")
    expect(drill.get_by_role("status")).to_have_text("All correct.")
    assert axe_violations(page) == []

    exercise = page.locator("#coding-mean")
    run(exercise, "def maen(values):\n    return 1.5")
    expect(exercise.get_by_role("status")).to_have_text(
        "Your code defines maen, but the checks look for mean."
    )
    run(exercise, "def mean(values):\n    print(sum(values) / len(values))")
    expect(exercise.get_by_role("status")).to_contain_text("Is a return missing?")
    expect(exercise.get_by_text("Divide with one slash.")).to_have_count(0)
    assert "floored" not in page.content()


def test_answers_can_be_read_without_javascript(new_page, lesson):
    page = new_page(java_script_enabled=False)
    page.goto(lesson)
    expect(page.locator(".quiz button:visible")).to_have_count(0)
    for name, answer in {"table": "grows; side; 9", "why": "opposite signs", "symbols": "Iron → Fe"}.items():
        asked = question(page, name)
        expect(asked.get_by_text(answer)).to_be_hidden()
        for summary in asked.locator("summary").all():
            summary.click()
        expect(asked.get_by_text(answer)).to_be_visible()
