"""What a link or an image points at: a file of the book, bytes in a notebook, or another site."""

import base64
import re
from html import escape
from urllib.parse import unquote

from tiza.diagnostics import Place
from tiza.markdown.page import PageState
from tiza.markdown.videos import video_player
from tiza.model.draft import Address, Attachment, Fragment

IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif", ".bmp")

_IMAGE_TYPES = {
    "image/svg+xml": ".svg",
    "image/png": ".png",
    "image/jpeg": ".jpg",
    "image/gif": ".gif",
    "image/webp": ".webp",
}
_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.-]+:|//")
_REMOTE = re.compile(r"(?:(?:https?|ftp):)?//", re.I)


def is_local(url: str) -> bool:
    return url not in ("", "#") and not _SCHEME.match(url)


def is_remote(url: str) -> bool:
    return bool(_REMOTE.match(url))


def address(page: PageState, url: str, place: Place, *, by_name: bool = False) -> Fragment:
    """The value for an attribute."""
    if url.startswith("attachment:"):
        name = url.removeprefix("attachment:")
        bundle = page.attachments.get(unquote(name)) or page.attachments.get(name)
        if isinstance(bundle, dict) and (marker := attachment(page, bundle, place)):
            return marker
        page.warn(place, f"this cell has no attached image '{unquote(name)}'; paste it into the cell again")
        return ""
    if is_local(url):
        return page.draft.mark(Address(place=place, target=url, by_name=by_name))
    return escape(url)


def attachment(page: PageState, bundle: dict[str, object], place: Place) -> Fragment:
    """The address of the best image in one of a notebook's MIME bundles, or ""."""
    for kind, suffix in _IMAGE_TYPES.items():
        if value := bundle.get(kind):
            text = "".join(map(str, value)) if isinstance(value, list) else str(value)
            try:
                data = text.encode() if text.lstrip().startswith("<") else base64.b64decode(text)
            except ValueError:
                page.warn(place, "an image stored in this cell is damaged; run or paste it again")
            else:
                return page.draft.mark(Attachment(place=place, data=data, suffix=suffix))
    return ""


def remote_link(page: PageState, url: str, text: str, place: Place, *, warn: bool = True) -> Fragment:
    """A link in place of something that would be loaded from another host, or a player that waits."""
    if not page.enclosing.links and (player := video_player(page, url, text.strip())):
        return player
    if warn:
        fix = "save a copy in the book's folder to show it"
        page.warn(place, f"{url} is shown as a link, because a book loads nothing from other sites; {fix}")
    text = text.strip() or url
    page.search.words.append(text)
    return (
        escape(text) if page.enclosing.links else f'<a class="remote" href="{escape(url)}">{escape(text)}</a>'
    )
