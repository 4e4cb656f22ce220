"""Editing finished HTML touches its tags, and never its text."""

import pandas as pd
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from tiza.handlers.bundles import for_page
from tiza.handlers.html_tags import edit_tags, without_ids, without_links

PIECES = [
    "<a href='x'>",
    "</a>",
    "<br/>",
    "<p\nid=a>",
    "\n",
    "\r",
    "&amp",
    "<",
    ">",
    "\0",
    "<!-- <a> -->",
    "é",
]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_what_is_not_edited_stays_as_it_was(html):
    assert edit_tags(html, lambda tag: None) == html


def test_text_that_looks_like_a_tag_stays():
    html = '<p id="a" title="id=&quot;b&quot;">&lt;a id="c"&gt;<script>"<a id=d>"</script></p>'
    assert without_ids(html) == html.replace(' id="a"', "")


def test_a_title_loses_its_links_and_footnote_marks():
    html = '<a title="1 > 0">A <abbr>b</abbr></a><sup class="footnote-ref"><a>1</a></sup><sup>2</sup>'
    assert without_links(html) == "A <abbr>b</abbr><sup>2</sup>"


def test_a_stylers_rules_move_to_its_cells():
    styled = pd.DataFrame({"a": [1, 2]}).style.highlight_max(color="red")
    table = BeautifulSoup(for_page(styled.to_html()), "html.parser")
    assert [(cell.text, cell["style"]) for cell in table.select("[style]")] == [
        ("2", "background-color: red;")
    ]
    assert [cell.name for cell in table.thead.tr.find_all()] == ["td", "th"]
    assert not table.select("style, [id]")
