"""Diagrams, videos, sub-figures, the index and glued values, in one built book."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support import axe_violations, read_page, run_tiza, write_files

REMOTE = re.compile("^https://")
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="900" height="300"/>'
LESSON = r"""(same)=
# Tides

```{index} pair: tide; $\beta$ wave
```

:::{figure}
:label: pair
![Ebb](a.svg)
![Flood](a.*)

Two tides.
:::

```mermaid
flowchart LR
  A[Moon & sun] --> B{Aligned?}
```

```{graphviz}
:caption: Steps
digraph { ebb -> flood }
```

```{graphviz}
digraph { ebb -> }
```

```{youtube} aircAruvnKk
:title: Why
:start: 1m5s
```

<iframe src="https://player.vimeo.com/video/76979871?h=82a"></iframe>

$$ h = 1 $$ (same)

:::{glossary}
anchor
: Written `<a id="x">`.
:::

Values: {glue:text}`mean:.1f`, {glue}`mean`, {glue}`none`; {eq}`same`, {ref}`same`, {doc}`next:waves`.
An {term}`anchor`\index{Árbol!root}.
"""
GLUED = {
    "output_type": "display_data",
    "metadata": {"scrapbook": {"name": "mean"}},
    "data": {"text/plain": "2.46"},
}
NOTEBOOK = {"cells": [{"cell_type": "code", "source": "glue('mean', m)", "outputs": [GLUED]}]}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    settings = 'other_books = {next = "https://example.org/b/"}'
    files = {"book.toml": settings, "a.md": LESSON, "a.svg": PICTURE, "n.ipynb": json.dumps(NOTEBOOK)}
    book = write_files(tmp_path_factory.mktemp("book"), files)
    return book / "site", run_tiza("build", ".", cwd=book).stderr


def test_only_the_faults_are_reported(built):
    assert [line.partition(";")[0] for line in built[1].splitlines()] == [
        "a.md:26: warning: this diagram is shown as its source (syntax error in line 1 near '}')",
        "a.md:43: warning: no cell has glued 'none'",
    ]


def test_values_references_and_previews(built):
    page = read_page(built[0] / "a.html")
    paragraph = page.select_one(".glossary + p")
    assert paragraph.text.startswith("Values: 2.5, 2.46, none; (1), Tides, waves.")
    assert paragraph.select("a")[2]["href"] == "https://example.org/b/waves.html"
    assert page.find(id=paragraph.select_one(".term")["data-preview"]).code.string == '<a id="x">'


def test_the_page_is_whole_with_no_other_site(built, page):
    page.goto((built[0] / "a.html").as_uri())
    left, right = (panel.bounding_box() for panel in page.locator(".panel").all())
    assert left["y"] == right["y"] and left["x"] + left["width"] < right["x"]
    drawn = page.locator(".diagram img").evaluate_all("all => all.map((x) => [x.alt, x.naturalWidth > 50])")
    assert drawn == [["Diagram: Moon & sun, Aligned?", True], ["Diagram: ebb, flood", True]]
    expect(page.locator("pre")).to_have_text("digraph { ebb -> }")
    assert axe_violations(page, "main") == []


def test_a_video_loads_on_a_click(built, page):
    page.context.set_offline(True)
    page.route(REMOTE, lambda route: route.fulfill(body="A stand-in for the player"))
    page.goto((built[0] / "a.html").as_uri())
    assert page.problems == []
    for _ in range(2):
        with page.expect_request(REMOTE):
            page.locator(".video-start").first.click()
    assert page.problems == [
        "https://www.youtube-nocookie.com/embed/aircAruvnKk?autoplay=1&start=65",
        "https://player.vimeo.com/video/76979871?autoplay=1&dnt=1&h=82a",
    ]
    page.problems.clear()


def test_the_index_leads_to_each_place(built, page):
    page.goto((built[0] / "a.html").as_uri())
    page.get_by_role("link", name="Index").click()
    expect(page.locator(".index-letter")).to_have_text(["A", "B", "T"])
    assert axe_violations(page, "main") == []
    page.locator("li li", has_text="root").get_by_role("link").click()
    expect(page.locator(".term")).to_be_in_viewport()
