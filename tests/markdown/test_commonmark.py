"""The examples of the CommonMark specification, compared as documents once our additions are taken away."""

import json
import re
from html import escape

from bs4 import BeautifulSoup, Comment

from tests.markdown.drafts import draft_of
from tests.support import shared_data
from tiza.model.draft import MARKER, Link

DIFFERENT = {
    "an empty heading is left out, as it would be announced with no name": [79],
    "[[name]] is a wiki link": [590],
    "a bare address is a link": [602, 608, 611],
}


def as_plain_html(draft):
    def fill(marker):
        slot = draft.slots[int(marker[1])]
        target = escape(getattr(slot, "target", "?"))
        if not isinstance(slot, Link):
            return target
        title = slot.title and f' title="{escape(slot.title)}"'
        return f'<a href="{target}"{title}>{MARKER.sub(fill, slot.text)}</a>'

    return MARKER.sub(fill, draft.body)


def document(html):
    soup = BeautifulSoup(html, "lxml")
    for added in soup.select("div.code, div.table, code span"):
        added.unwrap()
    for comment in soup.find_all(string=lambda text: isinstance(text, Comment)):
        comment.extract()
    for tag in soup.select("h1, h2, h3, h4, h5, h6, pre"):
        tag.attrs = {
            key: value for key, value in tag.attrs.items() if key not in ("id", "aria-level", "tabindex")
        }
    for image in soup.select("img:not([alt])"):
        image["alt"] = ""
    code = [block.get_text() for block in soup.select("pre")]
    text = re.sub(r"</?(html|head|body)>", "", str(soup))
    return re.sub(
        r"\s*(</?(?:p|li|[uo]l|blockquote|h\d|hr|pre|div|table)\b[^>]*>)\s*", r"\1", text
    ).strip(), code


def test_examples_pass_except_where_our_own_syntax_applies():
    examples = json.loads((shared_data("commonmark") / "spec.json").read_text(encoding="utf-8"))
    assert len(examples) == 652
    failing = {
        example["example"]
        for example in examples
        # With a title of its own, the page keeps an opening heading in its body.
        if document(as_plain_html(draft_of(f"---\ntitle: The title\n---\n{example['markdown']}")))
        != document(example["html"])
    }
    assert sorted(failing) == sorted(number for numbers in DIFFERENT.values() for number in numbers)
