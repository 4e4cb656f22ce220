"""Gathers every file of a site. Nothing here touches the output folder."""

import functools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from html import escape
from pathlib import Path

from tiza.diagnostics import TizaError
from tiza.model.book import Page
from tiza.model.catalogue import Catalogue
from tiza.model.compiled import Compiled
from tiza.model.diagrams import Drawing
from tiza.model.names import Names
from tiza.model.targets import File
from tiza.render.assets import address_of, bundle, hashed
from tiza.render.cell_files import attachments
from tiza.render.notices import theme_notices
from tiza.render.offline import estimated_bytes, with_offline_files
from tiza.render.output import Shared
from tiza.render.pages import EditionPages
from tiza.render.python import pack_python
from tiza.render.search import index_script, passages_of
from tiza.render.slots import attachment_address
from tiza.render.templates import Templates
from tiza.system import cache
from tiza.system.files import locate
from tiza.system.site_files import Content


@dataclass(frozen=True, slots=True)
class Site:
    files: dict[str, Content]
    shared: Shared

    def portable_files(self) -> dict[str, Content]:
        """Without what only a web host reads."""
        own = {page.url for page in self.shared.present}
        hosts = {".nojekyll", "404.html", "sitemap.xml"} - own
        return {name: content for name, content in self.files.items() if name not in hosts}


def render_site(
    compiled: Compiled,
    only: Iterable[Page] | None = None,
    *,
    single: bool = False,
    keepable: bool = False,
    preview: bool = False,
) -> Site:
    """The whole book, or `only` some pages of it. A `single` page will travel with no other file.

    A `keepable` site is for a web host: a reader can have their browser keep all of it.
    A `preview` has the book's Python as source, since compiling it would hold up each save.
    """
    book = compiled.book
    present = frozenset(book.pages if only is None else only)
    pages = [page for page in book.pages if page in present]
    theme, image = bundle(book.root), _image(compiled)
    pack = pack_python(compiled, pages, compiles=not preview)
    notices = theme_notices(theme.packages) + (pack.notices if pack else [])
    counterparts = {
        edition: own for edition in book.editions if (own := {p.id: p for p in edition.pages if p in present})
    }
    picture = address_of(image) if image else None
    files: dict[str, Content] = {
        **theme.files,
        **(pack.files if pack else {}),
        **dict(used_files(compiled, pages)),
    }
    if image:
        files[address_of(image)] = image
    shared = Shared(
        compiled,
        present,
        Templates(book.root),
        theme,
        pack,
        notices,
        picture,
        counterparts,
        single,
        Catalogue(book),
        estimated_bytes(compiled, pages, theme, files) if keepable else 0,
    )
    taken = Names(page.url.removesuffix(".html") for page in book.pages)
    for edition, own in counterparts.items():
        searched = [] if single else own.values()
        index = index_script([(page.url, page.plain_title, passages_of(compiled, page)) for page in searched])
        address = hashed("index.js", cache.digest(index))
        drawn = EditionPages(shared, edition, address, taken)
        files |= {address: index, **drawn.files()}
        files.setdefault("404.html", drawn.not_found)
    files[".nojekyll"] = b""
    if shared.base:
        files["sitemap.xml"] = functools.partial(_sitemap, shared, pages)
    return Site(with_offline_files(files, compiled, theme) if keepable else files, shared)


def used_files(compiled: Compiled, pages: list[Page]) -> Iterator[tuple[str, Content]]:
    for page in pages:
        for target in compiled.targets[page].values():
            if isinstance(target, File):
                yield address_of(target.path), target.path
            elif isinstance(target, Drawing):
                yield attachment_address(target.picture), target.picture.data
        for attachment in attachments(compiled, page):
            yield attachment_address(attachment), attachment.data


def _image(compiled: Compiled) -> Path | None:
    book = compiled.book
    try:
        return locate(book.root, book.content, book.config.image) if book.config.image else None
    except LookupError as reason:
        raise TizaError(f"the image '{book.config.image}' {reason}", book.config_places["image"]) from None


def _sitemap(shared: Shared, pages: list[Page]) -> bytes:
    entries = "".join(f"<url><loc>{escape(shared.absolute(page.url) or '')}</loc></url>\n" for page in pages)
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n{entries}</urlset>\n'
    ).encode()
