"""The files that a lesson's own CSS loads, in a `style` attribute or a `<style>` element."""

import re

from tiza.diagnostics import Place
from tiza.markdown.addresses import address, is_local, is_remote
from tiza.markdown.page import PageState
from tiza.model.draft import Fragment

CSS_URL = re.compile(r"""\burl\(\s*+(?:"([^"]*+)"|'([^']*+)'|([^()"']*+))\s*+\)""", re.IGNORECASE)


def with_files(page: PageState, css: str, place: Place) -> Fragment:
    """`css` with each of its files published."""
    parts: list[str] = []
    done = 0
    for found in CSS_URL.finditer(css):
        url = (found[1] or found[2] or found[3] or "").strip()
        if is_remote(url):
            page.warn(
                place, f"{url} is left out, as a book loads nothing from other sites; save a copy in it"
            )
            value = "none"
        elif url.startswith("attachment:") or (is_local(url) and url[0] != "#"):
            value = f"url('{address(page, url, place)}')"
        else:
            continue
        parts += (css[done : found.start()], value)
        done = found.end()
    return "".join(parts) + css[done:]
