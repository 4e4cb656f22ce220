"""No grade is lost or invented, in an LMS that has Moodle's habits."""

import pytest
from playwright.sync_api import expect

from tests.browser.lms.stand_in import StandIn, Window
from tests.browser.practice.steps import answer
from tests.export.sample import export, extracted

SAVED = "Your work is saved. You can close this window."


def lesson(title):
    name = title[0].lower()
    questions = (f":::{{question}} {name}{n}\n:answer: true\nIs {title} {n} true?\n:::\n" for n in range(4))
    return f"# {title}\n\n" + "\n".join(questions)


def namesakes(title, text):
    """Its items have the names of every other such lesson's, and the last has their words too."""
    texts = {"one": f"Is {text} one?", "two": f"Is {text} two?", "twin": "Is that so?"}
    questions = (f":::{{question}} {name}\n:answer: true\n{words}\n:::\n" for name, words in texts.items())
    return f"# {title}\n\n" + "\n".join(questions)


BOOK = {"book.toml": "language = 'en'", "index.md": "# Eight\n\nWelcome."}
PACKAGES = {
    "eight": BOOK | {"1-waves.md": lesson("Waves"), "2-light.md": lesson("Light")},
    "renumbered": BOOK
    | {"index.md": "# Retitled", "2-waves.md": lesson("Waves"), "1-light.md": lesson("Light")},
    "namesakes": BOOK | {"1.md": namesakes("1. Sound", "sound"), "2.md": namesakes("2. Heat", "heat")},
    "swapped": BOOK
    | {
        "1.md": namesakes("1. Heat", "heat"),
        "2.md": namesakes("2. Sound", "sound").replace("sound two", "sound really two"),
    },
    "quizzes": BOOK | {"1.md": namesakes("Quiz 1", "sound"), "2.md": namesakes("Quiz 2", "heat")},
    "first-removed": BOOK | {"1.md": namesakes("Quiz 1", "heat")},
}


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages")
    for name, files in PACKAGES.items():
        extracted(export(folder / f"{name}-source", "scorm", "package.zip", files=files), folder / name)
    return folder


@pytest.fixture
def lms(request, serve, packages):
    return StandIn(serve, packages, is_moodle=getattr(request, "param", "Moodle") == "Moodle")


either = pytest.mark.parametrize("lms", ["Moodle", "another"], indirect=True)


def begin(lms, page, activity, title="Waves", **options):
    window = lms.open(page, activity, **options)
    window.go(title)
    return window


def until(page, condition):
    """Saves travel in the background."""
    for _ in range(240):
        if condition():
            return
        page.wait_for_timeout(250)
    pytest.fail("the LMS never got it")


def test_completed_work_can_be_improved(lms, page):
    page.set_viewport_size({"width": 1366, "height": 768})
    activity = lms.add("eight")
    window = begin(lms, page, activity)
    expect(window.launcher.locator("[data-action=exit]")).to_be_in_viewport(ratio=1)
    window.answer("w0 w1")
    window.answer("w2 w3", "false")
    window.go("Light")
    window.answer("l0 l1 l2 l3", "false")
    assert (window.exit(), lms.grade(activity)) == (SAVED, 25)
    assert lms.record(activity)["cmi.core.lesson_status"] == "completed"

    window = begin(lms, page, activity, "Light")
    expect(window.notice).to_contain_text("still raise your grade")
    for number in range(4):
        window.book.locator("[data-action=restart]").nth(number).click()
        window.answer(f"l{number}")
    assert (window.exit(), lms.grade(activity)) == (SAVED, 75)


@either
def test_answers_given_with_the_network_down_arrive(lms, page):
    activity = lms.add("eight")
    window = begin(lms, page, activity)
    window.answer("w0")
    until(page, lambda: lms.grade(activity) == 12.5)
    page.context.set_offline(True)
    window.answer("w1 w2")
    expect(window.notice).to_contain_text("has not saved")
    page.context.set_offline(False)
    assert (window.exit(), lms.grade(activity)) == (SAVED, 37.5)
    assert lms.record(activity)["cmi.interactions.2.id"] == "1-waves.question-w2"
    page.problems.clear()


@either
def test_a_save_that_was_taken_as_sent_is_sent_again(lms, page):
    activity = lms.add("eight")
    window = begin(lms, page, activity)
    window.answer("w0")
    until(page, lambda: lms.grade(activity) == 12.5)
    lms.loses_saves = True
    window.answer("w1 w2")
    if lms.is_moodle:
        expect(window.notice).to_contain_text("has not saved")
    lms.loses_saves = False
    assert (window.exit(), lms.grade(activity)) == (SAVED, 37.5)


def test_what_was_never_sent_is_sent_at_the_next_launch(lms, page):
    activity = lms.add("eight")
    window = begin(lms, page, activity)
    page.context.set_offline(True)
    window.answer("w0 w1")
    page.goto("about:blank")
    page.context.set_offline(False)
    assert lms.grade(activity) is None
    assert (lms.open(page, activity).exit(), lms.grade(activity)) == (SAVED, 25)
    page.problems.clear()


@either
def test_a_window_left_open_on_another_device(lms, new_page):
    activity = lms.add("eight")
    first, idle, second = new_page(), new_page(), new_page()
    old = begin(lms, first, activity)
    untouched = lms.open(idle, activity)
    new = begin(lms, second, activity, "Light")
    new.answer("l0 l1 l2 l3")
    assert (new.exit(), lms.grade(activity)) == (SAVED, 50)
    state = lms.record(activity)["cmi.suspend_data"]
    untouched.go("Waves")
    untouched.exit()
    assert (lms.grade(activity), lms.record(activity)["cmi.suspend_data"]) == (50, state)

    old.answer("w0")
    if lms.is_moodle:
        expect(old.notice).to_contain_text("has changed since this window opened")
        assert lms.grade(activity) == 50
        with first.expect_navigation():
            old.launcher.locator("[data-action=retry]").click()
        last = Window(first)
    else:
        # Nothing shows this window what the other earned, so that one mends the record at its next launch.
        old.exit()
        last = lms.open(second, activity)
    assert (last.exit(), lms.grade(activity)) == (SAVED, 62.5)


@either
def test_two_windows_of_one_browser_add_up(lms, page):
    activity = lms.add("eight")
    one = begin(lms, page, activity)
    two = begin(lms, page.context.new_page(), activity, "Light")
    two.answer("l0 l1 l2 l3")
    until(page, lambda: lms.grade(activity) == 50)
    expect(one.score).to_contain_text("50%")
    one.answer("w0")
    assert (one.exit(), two.exit(), lms.grade(activity)) == (SAVED, SAVED, 62.5)


def test_a_new_record_starts_empty(lms, page):
    activity, other = lms.add("eight"), lms.add("eight")
    window = begin(lms, page, activity)
    window.answer("w0 w1")
    assert (window.exit(), lms.grade(activity)) == (SAVED, 25)
    lms.delete(activity)
    for each in (activity, other):
        window = begin(lms, page, each)
        expect(window.book.locator("#question-w0")).to_have_attribute("data-result", "")
        expect(window.score).to_have_text("Score: 0% · 0 of 8 answered")
        window.exit()
        assert not lms.grade(each)


def test_a_lesson_in_a_new_tab_says_that_it_does_not_count(lms, page):
    activity = lms.add("eight")

    def new_tab(student):
        window = lms.open(page, activity, student)
        with page.context.expect_page() as opened:
            window.book.locator(".start a.primary").click(modifiers=["ControlOrMeta"])
        expect(opened.value.get_by_role("alert")).to_contain_text("does not count")
        return opened.value

    tab = new_tab("ana")
    expect(answer(tab, "w0", "true")).to_have_attribute("data-result", "right")
    tab.close()
    expect(new_tab("ben").locator("#question-w0")).to_have_attribute("data-result", "")
    assert not lms.grade(activity)


def test_a_preview_never_counts(lms, page):
    activity = lms.add("eight")
    window = begin(lms, page, activity, mode="browse")
    expect(window.notice).to_contain_text("does not change your grade")
    window.answer("w0 w1")
    assert "Nothing that you did in it counts" in window.exit()
    window = begin(lms, page, activity)
    expect(window.book.locator("#question-w0")).to_have_attribute("data-result", "")
    window.answer("w2")
    assert (window.exit(), lms.grade(activity)) == (SAVED, 12.5)
    assert lms.record(activity)["cmi.core.lesson_status"] == "incomplete"


def test_results_follow_renumbered_lessons_to_another_computer(lms, new_page):
    activity = lms.add("eight")
    window = begin(lms, new_page(), activity)
    window.answer("w0 w1")
    window.exit()
    lms.upload(activity, "renumbered")
    window = lms.open(new_page(), activity)
    expect(window.book.locator("main h1")).to_have_text("Waves")
    expect(window.book.locator("#question-w1")).to_have_attribute("data-result", "right")
    window.answer("w2")
    assert (window.exit(), lms.grade(activity)) == (SAVED, 37.5)


def expect_results(window, *results):
    for name, result in zip(("one", "two", "twin"), results, strict=True):
        expect(window.book.locator(f"#question-{name}")).to_have_attribute("data-result", result)


def test_results_follow_lessons_that_swap_file_names(lms, page, new_page):
    activity = lms.add("namesakes")
    window = begin(lms, page, activity, "1. Sound")
    window.answer("one two twin")
    window.go("2. Heat")
    window.answer("one", "false")
    window.exit()
    lms.upload(activity, "swapped")
    for computer in (new_page(), page):
        window = begin(lms, computer, activity, "1. Heat")
        expect_results(window, "wrong", "", "")
        window.go("2. Sound")
        expect_results(window, "right", "right", "right")
        expect(window.score).to_have_text("Score: 50% · 4 of 6 answered")
        assert (window.exit(), lms.grade(activity)) == (SAVED, 50)


def test_a_removed_lessons_results_do_not_pass_to_the_one_that_takes_its_number(lms, page):
    activity = lms.add("quizzes")
    window = begin(lms, page, activity, "Quiz 1")
    window.answer("one two")
    window.exit()
    lms.upload(activity, "first-removed")
    window = begin(lms, page, activity, "Quiz 1")
    expect_results(window, "", "", "")
    expect(window.score).to_have_text("Score: 33% · 0 of 3 answered")
    assert (window.exit(), lms.grade(activity)) == (SAVED, 33.33)
