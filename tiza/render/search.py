"""The search index: the book's plain text, which `theme/js/search` folds and scans in the browser."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from tiza.handlers.html_tags import text_of
from tiza.model.book import Page
from tiza.model.compiled import Compiled
from tiza.model.draft import Passage, WidgetUse


def passages_of(compiled: Compiled, page: Page) -> list[Passage]:
    """The lesson's sections, and its widgets, whose titles are known only once their Python has run."""
    frames: Mapping[int, Any] = compiled.outcomes[page].values
    return page.draft.passages + [
        Passage(anchor, text_of(frames[index]["title"]["html"]), "")
        for index, (activity, anchor) in page.activities().items()
        if isinstance(activity, WidgetUse) and frames[index]
    ]


def index_script(pages: Sequence[tuple[str, str, Sequence[Passage]]]) -> bytes:
    """A script that delivers each page's address (from the site's root), title and passages."""
    rows = [(url, title, [(p.anchor, p.heading, p.text) for p in passages]) for url, title, passages in pages]
    # A single-file export puts the script inside HTML, where `</script>` and `<!--` would end or derail it.
    return b"tizaDeliver(%b)" % msgspec.json.encode(rows).replace(b"<", b"\\u003c")
