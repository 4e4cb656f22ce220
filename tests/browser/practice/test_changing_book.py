"""Saved work stays true while the author changes the book."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.practice.steps import answer, export_file, import_file


def question(name, text, *lines):
    options = [line for line in lines if line.startswith(":")]
    items = [line for line in lines if line not in options]
    return "\n".join([f":::{{question}} {name}", *options, text, "", *items, ":::\n\n"])


SOUND = "# Sound\n\n" + question("first", "Is sound a wave?", ":answer: true")
HEAT = "# Heat\n\n" + question("first", "Is heat energy?", ":answer: true")
WAVES = "# Waves\n\n" + question("period", "The period at 4 Hz?", ":answer: 0.25")
LENSES = "# Lenses\n\n" + question("focus", "Does a lens focus?", ":answer: true")

BEFORE = {
    "index.md": "# Notes",
    "1-waves.md": WAVES,
    "a.md": SOUND,
    "b.md": HEAT,
    "lenses.md": LENSES,
    "Óptica Básica.md": "# Mirrors\n\n" + question("flat", "Is it flat?", ":answer: true"),
    "quiz.md": "# Quiz\n\n"
    + question("capital", "The capital of Australia?", "- [x] Sidney", "- [ ] Canberra")
    + question("colour", "The colour of snow?", "- [x] Whyte", "- [ ] Black")
    + question("kind", "Two and two?", ":answer: 4")
    + question("key", "Three and three?", ":answer: 7")
    + question("words", "Four and four?", ":answer: 8")
    + question("other", "Five and five?", ":answer: 10"),
}
AFTER = {
    "index.md": "# Physics",
    "2-waves.md": WAVES,
    "a.md": HEAT,
    "b.md": SOUND,
    "optics/refraction.md": LENSES,
    "mirrors.md": "---\nid: Óptica Básica.md\n---\n# Glass\n\n" + question("flat", "Flat?", ":answer: true"),
    "quiz.md": "# Quiz\n\n"
    + question("capital", "The capital of Australia?", "- [ ] Sydney", "- [x] Canberra")
    + question("colour", "The colour of snow?", "- [x] White", "- [ ] Black")
    + question("kind", "Two and two?", "- [x] Four", "- [ ] Five")
    + question("key", "Three and three?", ":answer: 6")
    + question("words", "What is four plus four?", ":answer: 8")
    + question("other", "Six and six?", ":answer: 12"),
}


@pytest.fixture(scope="module")
def sites(make_site):
    return [make_site(files | {"book.toml": "language = 'en'"}) for files in (BEFORE, AFTER)]


class Host:
    """Publishes sites in folders of one origin."""

    def __init__(self, folder, address):
        self.folder, self.address = folder, address

    def publish(self, site, name="book"):
        shutil.rmtree(self.folder / name, ignore_errors=True)
        shutil.copytree(site, self.folder / name, copy_function=shutil.copyfile)
        return f"{self.address}{name}/"


@pytest.fixture
def host(tmp_path, serve, page):
    # With a route, the browser keeps no page in its cache.
    page.context.route("**/*.html", lambda route: route.continue_())
    return Host(tmp_path, serve(tmp_path))


def visit(page, url):
    page.goto(url)
    expect(page.locator("[data-mounted]").first).to_be_attached()


def expect_result(page, name, result):
    expect(page.locator(f"#question-{name}")).to_have_attribute("data-result", result)


def test_no_answer_is_shown_that_was_not_given(page, host, sites):
    book = host.publish(sites[0])
    visit(page, book + "quiz.html")
    for name, option in (("capital", "Sidney"), ("colour", "Whyte")):
        page.get_by_text(option).click()
        answer(page, name)
    for name, typed in {"kind": "4", "key": "7", "words": "8", "other": "10"}.items():
        expect(answer(page, name, typed=typed)).to_have_attribute("data-result", "right")

    host.publish(sites[1])
    for _ in range(2):
        visit(page, book + "quiz.html")
        results = {
            "key": "wrong",
            "words": "right",
            "colour": "right",
            "capital": "",
            "kind": "",
            "other": "",
        }
        for name, result in results.items():
            expect_result(page, name, result)
        expect(page.locator("main :checked")).to_have_count(0)
        expect(page.locator("#question-other input")).to_have_value("")
        expect(page.locator("[data-earlier]:visible")).to_have_text(
            [
                "This question has changed since you answered it. Your answer was: Sidney",
                "You answered this when its options read differently. Your answer was: Whyte",
                "This question has changed since you answered it. Your answer was: 4",
                "This question has changed since you answered it. Your answer was: 10",
            ]
        )
    page.get_by_text("Canberra").click()
    expect_result(page, "capital", "")
    expect(answer(page, "capital")).to_have_attribute("data-result", "right")
    page.goto(book + "progress.html")
    expect(page.locator("[data-total]")).to_have_text("3 of 11 correct")


@pytest.mark.parametrize("first", ["a.html", "progress.html"])
def test_work_follows_a_new_title_and_new_file_names(page, host, sites, first):
    book = host.publish(sites[0])
    for lesson, name in (("a", "first"), ("lenses", "focus"), ("optica-basica", "flat")):
        visit(page, f"{book}{lesson}.html")
        expect(answer(page, name, "true")).to_have_attribute("data-result", "right")
    visit(page, book + "1-waves.html")
    expect(answer(page, "period", typed="1/4")).to_have_attribute("data-result", "right")

    host.publish(sites[1])
    visit(page, book + first)
    moved = [("b", "first"), ("optics/refraction", "focus"), ("mirrors", "flat"), ("2-waves", "period")]
    for lesson, name in moved:
        visit(page, f"{book}{lesson}.html")
        expect_result(page, name, "right")
    page.goto(book + "progress.html")
    expect(page.locator("[data-total]")).to_have_text("4 of 11 correct")
    expect(page.locator("[data-lesson=a] [data-count]")).to_have_text("0 of 1 correct")


def test_swapped_lessons_swap_their_answers(page, host, sites):
    book = host.publish(sites[0])
    for lesson, choice, result in (("a", "true", "right"), ("b", "false", "wrong")):
        visit(page, f"{book}{lesson}.html")
        expect(answer(page, "first", choice)).to_have_attribute("data-result", result)
    host.publish(sites[1])
    for lesson, choice in (("a", "false"), ("b", "true")):
        visit(page, f"{book}{lesson}.html")
        expect(page.locator(f"input[value={choice}]")).to_be_checked()


def test_books_with_one_title_are_kept_apart(page, host, sites):
    one, two = host.publish(sites[0], "one"), host.publish(sites[0], "two")
    visit(page, one + "a.html")
    expect(answer(page, "first", "true")).to_have_attribute("data-result", "right")
    visit(page, two + "progress.html")
    expect(page.locator("[data-total]")).to_have_text("0 of 11 correct")
    # It may be the same book, moved: the reader can say so.
    page.get_by_role("button", name="Bring it here").click()
    expect(page.locator("[data-total]")).to_have_text("1 of 11 correct")
    page.get_by_role("button", name="Erase everything").click()
    page.get_by_role("button", name="Yes, erase").click()
    expect(page.locator("[data-total]")).to_have_text("0 of 11 correct")

    visit(page, one + "progress.html")
    expect(page.locator("[data-total]")).to_have_text("1 of 11 correct")
    exported = export_file(page)
    visit(page, host.publish(sites[1], "retitled") + "progress.html")
    expect(import_file(page, exported)).to_contain_text("Records imported")
    expect(page.locator("[data-lesson=b] [data-count]")).to_have_text("1 of 1 correct")


def test_the_cover_offers_the_last_lesson(page, host, sites):
    book = host.publish(sites[0])
    page.goto(book + "index.html?embed=1")
    expect(page.locator(".masthead")).to_be_visible()
    for lesson in ("b", "a"):
        visit(page, f"{book}{lesson}.html")
    for name in ("index", "progress"):
        page.goto(f"{book}{name}.html")
        expect(page.locator("[data-resume]")).to_have_text("Continue: Sound")
    page.goto(book + "index.html")
    page.get_by_role("link", name="Continue: Sound").click()
    expect(page.locator("h1")).to_have_text("Sound")
