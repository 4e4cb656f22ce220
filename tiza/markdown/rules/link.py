"""Links. One that stays within the book is a slot, checked once every page is known."""

from html import escape

from markdown_it.token import Token

from tiza.markdown.addresses import address, is_local
from tiza.markdown.page import PageState
from tiza.model.draft import Link


def write(page: PageState, tokens: list[Token], index: int) -> str:
    opening = tokens[index]
    end, depth = index, 1
    while depth:
        end += 1
        depth += (tokens[end].type == "link_open") - (tokens[end].type == "link_close")
    inside = tokens[index + 1 : end]
    page.enclosing.links += 1
    text = page.with_spoken_name(page.write(inside))
    page.enclosing.links -= 1
    for token in (*inside, tokens[end]):
        token.hidden = True
    url, title, place = str(opening.attrs["href"]), str(opening.attrs.get("title", "")), page.at(opening)
    # MyST's explicit forms.
    url = url.removeprefix("project:").removeprefix("path:")
    if is_local(url):
        text = "" if opening.markup == "autolink" else text
        return page.draft.mark(Link(place=place, target=url, text=text, title=title))
    title = title and f' title="{escape(title)}"'
    return f'<a href="{address(page, url, place)}"{title}>{text or escape(url)}</a>'
