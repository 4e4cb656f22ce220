"""A lesson as slides, from the disk, as a teacher would open it in a classroom."""

import pytest
from playwright.sync_api import expect

from tests.browser.sample_book import FILES

SCREEN = {"viewport": {"width": 1280, "height": 720}}
ITEMS = "\n".join(f"{n}. Item {n}, {'with some words ' * 6}" for n in range(1, 31))
ROWS = "\n".join(f"| row {n} | {n * n} |" for n in range(40))
LISTING = "\n".join(f"print({n})" for n in range(120))
LESSON = f"""# Talk

## First

Opening words. See [the end](#last).

:::{{slide}}
:::

After the break.

:::{{not-on-slides}}
Only for readers.
:::

:::{{slide}}
Kept together.

### Inner heading

Still together.
:::

:::{{derivation}} Two steps
1. Step one: $a = b$.
2. Step two: $b = c$.
:::

```{{widget}} double
```

```{{code-cell}} python
print(6 * 7)
```

::::{{quiz}} sums
:::{{question}} two
Two and two?

- [x] Four
- [ ] Five
:::
:::{{question}} three
Three and three?

- [x] Six
- [ ] Seven
:::
::::

## Long things

{ITEMS}

| Name | Square |
|---|---|
{ROWS}

```python
{LISTING}
```

## Last

Closing words.
"""
# Whatever shows, but for what a box of its own scrolls, lies between the window's edges and the bar.
OUTSIDE = """() => {
  const bottom = document.querySelector(".slides-bar").getBoundingClientRect().top;
  const main = document.querySelector("main");
  const parts = main.querySelectorAll("[data-on-slide], .widget-view > *");
  const shown = main.matches("[data-scrolls]") ? [main] : parts;
  return [...shown].map((each) => [each.className, each.getBoundingClientRect()])
    .filter(([, box]) => box.height)
    .filter(([, box]) => box.top < 0 || box.left < 0 || box.right > innerWidth || box.bottom > bottom)
    .map(([name]) => location.hash + " " + name);
}"""


@pytest.fixture(scope="module")
def talk(make_site):
    site = make_site({"content/talk.md": LESSON, "py/widgets/double.py": FILES["py/widgets/double.py"]})
    return (site / "talk.html").as_uri()


def present(page, address):
    page.goto(address)
    page.click("[data-action=present]")
    return int(page.inner_text(".slides-bar [aria-hidden]").split("/")[1])


def turn_to(page, text):
    for _ in range(20):
        if text in page.inner_text("main"):
            return
        page.keyboard.press("PageDown")
    pytest.fail(f"no slide has {text}")


def test_every_part_is_on_a_slide_that_fits(talk, new_page):
    page, texts = new_page(**SCREEN), []
    for _ in range(present(page, talk)):
        assert page.evaluate(OUTSIDE) == []
        texts.append(page.inner_text("main"))
        page.keyboard.press("ArrowRight")

    def slides_with(words):
        return [number for number, text in enumerate(texts) if words in text]

    assert texts[0].strip() == "Talk"
    assert slides_with("Only for readers") == []
    assert [slides_with(words) for words in ("Opening", "After the", "Kept", "Still")] == [[1], [2], [3], [3]]
    assert (slides_with("Step one"), slides_with("Step two")) == ([4, 5], [5])
    assert slides_with("Two and two")[0] + 1 == slides_with("Three and three")[0]
    assert all(len(slides_with(f"Item {n},")) == 1 for n in range(1, 31))
    assert slides_with("Item 1,") < slides_with("Item 30,")
    assert page.locator("main li", has_text="Item 30,").evaluate("item => item.value") == 30
    assert slides_with("row 0\t") < slides_with("row 39\t")
    assert "Square" in texts[slides_with("row 39\t")[0]]
    assert page.locator("main p:visible").evaluate("p => p.getBoundingClientRect().height") > 36


def test_widgets_cells_and_questions_work_on_their_slides(talk, new_page):
    page = new_page(**SCREEN)
    present(page, talk)
    turn_to(page, "2x")
    expect(page.locator("[data-widget]")).to_have_attribute("data-state", "live")
    page.locator("input[name=x]").press("ArrowRight")
    expect(page.locator("[data-readout=double]")).to_have_attribute("data-value", "6")
    page.keyboard.press("PageDown")
    page.click("[data-action=run]")
    expect(page.locator("[data-cell]")).to_have_attribute("data-state", "done")
    expect(page.locator("[data-readout=double]")).to_have_attribute("data-value", "6")
    turn_to(page, "Two and two")
    page.get_by_label("Four").check()
    page.click("#question-two [data-action=check]")
    expect(page.locator("#question-two")).to_have_attribute("data-result", "right")


def test_a_slide_has_an_address_and_leaving_keeps_the_place(talk, new_page):
    page = new_page(**SCREEN)
    page.goto(f"{talk}#slide=3")
    expect(page.locator("main")).to_have_text("After the break.", use_inner_text=True)
    page.keyboard.press("PageUp")
    page.reload()
    page.get_by_role("link", name="the end").click()
    expect(page.get_by_text("Closing words")).to_be_visible()
    expect(page.get_by_text("Opening words")).to_be_hidden()
    page.keyboard.press("Escape")
    expect(page.get_by_text("Only for readers")).to_be_visible()
    expect(page.get_by_text("Closing words")).to_be_in_viewport()
    assert page.url == talk
    page.click("[data-action=present]")
    expect(page.locator(".slides-bar")).to_be_visible()
    page.go_back()
    expect(page.locator(".slides-bar")).to_have_count(0)


def test_a_swipe_turns_the_slide_on_a_phone(talk, new_page):
    page = new_page(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)
    present(page, talk)
    touch = page.context.new_cdp_session(page)
    for start, end, slide in ((300, 80, 2), (300, 80, 3), (80, 300, 2)):
        for kind, points in (("Start", [start]), ("Move", [end]), ("End", [])):
            points = [{"x": x, "y": 100} for x in points]
            touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        expect(page).to_have_url(f"{talk}#slide={slide}")
        assert page.evaluate(OUTSIDE) == []


def test_nothing_of_the_first_lesson_overflows(book_site, new_page):
    page = new_page(**SCREEN)
    count = present(page, (book_site / "minimos-cuadrados.html").as_uri())
    assert count > 30
    for _ in range(count):
        assert page.evaluate(OUTSIDE) == []
        assert page.locator("main[data-scrolls]").count() == 0
        page.keyboard.press("PageDown")
