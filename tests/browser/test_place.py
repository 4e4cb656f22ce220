"""The reader's place outlasts Back, a reload, a change of language and a search."""

import pytest
from playwright.sync_api import expect

from tests.browser.sample_book import FILES


def lesson(section, filler, ending=""):
    text = f"{filler} " * 60
    parts = "".join(f"## {section} {n}\n\n" + f"{text}\n\n" * 4 for n in range(1, 7))
    return f"---\nid: one\n---\n# {section}\n\n{parts}{ending}"


ENDING = (
    """
:::{derivation} Steps
1. First step.
2. Second step.
3. Third step, and [onward](two.md).
:::

:::{solution}
The folded pseudoinverse needs regularisation. [Leave](two.md)
:::

```{widget} double
```
"""
    + "\n\nMore text." * 30
)


@pytest.fixture(scope="module", params=["http", "file"])
def site(request, built, serve):
    return serve(built) if request.param == "http" else built.as_uri() + "/"


@pytest.fixture(scope="module")
def built(make_site):
    return make_site(
        {
            "content/book.toml": 'language = "en"\n[translations.es]\n',
            "content/one.md": lesson("Section", "short words", ENDING),
            "content/two.md": "# Two\n",
            "content/es/uno.md": lesson("Apartado", "palabras bastante más largas"),
            "py/widgets/double.py": FILES["py/widgets/double.py"].replace(
                "    x =", '    title = "Twice over"\n    x ='
            ),
        }
    )


def top_of(locator):
    return locator.evaluate("each => each.getBoundingClientRect().top")


def test_back_and_reload_find_steps_and_folds_as_they_were(site, page):
    page.goto(f"{site}one.html")
    page.click("[data-step=all]")
    page.click("details.solution > summary")
    link = page.get_by_role("link", name="Leave")
    link.scroll_into_view_if_needed()
    before = top_of(link)
    link.click()
    expect(page.locator("h1")).to_have_text("Two")
    for again in (page.go_back, page.reload):
        again()
        expect(page.get_by_text("Third step")).to_be_visible()
        expect(link).to_be_in_viewport()
        assert abs(top_of(link) - before) < 30


def test_the_other_edition_opens_at_the_same_section(site, page):
    page.goto(f"{site}one.html#section-4")
    page.evaluate("scrollBy(0, 300)")
    for here, following in (("apartado-4", "apartado-5"), ("section-4", "section-5")):
        page.focus(".edition")
        page.click(".edition")
        page.wait_for_url(f"**#{here}")
        assert top_of(page.locator(f"#{here}")) < -100
        assert top_of(page.locator(f"#{following}")) > 240


@pytest.mark.parametrize(
    ("query", "marked"),
    [("pseudoinverse", "pseudoinverse"), ("regularization", "regularisation"), ("twice", "Twice")],
)
def test_a_search_leads_to_the_match_opened_and_marked(site, page, query, marked):
    page.goto(f"{site}two.html")
    page.keyboard.press("/")
    page.keyboard.type(query)
    page.keyboard.press("Enter")
    expect(page.locator("main mark")).to_have_text(marked)
    expect(page.locator("main mark")).to_be_in_viewport()
    page.wait_for_url(lambda url: "find" not in url)
