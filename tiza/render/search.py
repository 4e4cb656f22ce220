"""The search index: the book's plain text, which `theme/js/search` folds and scans in the browser."""

from collections.abc import Sequence

import msgspec

from tiza.model.draft import Passage


def index_script(pages: Sequence[tuple[str, str, Sequence[Passage]]]) -> bytes:
    """A script that delivers each page's address (from the site's root), title and passages."""
    rows = [(url, title, [(p.anchor, p.heading, p.text) for p in passages]) for url, title, passages in pages]
    # A single-file export puts the script inside HTML, where `</script>` and `<!--` would end or derail it.
    return b"tizaDeliver(%b)" % msgspec.json.encode(rows).replace(b"<", b"\\u003c")
