"""Fills a draft's slots, giving finished HTML."""

import functools
import posixpath
import re
from collections.abc import Container
from html import escape
from typing import Literal, cast
from urllib.parse import quote

from markupsafe import Markup

from tiza.handlers.html_tags import without_ids, without_links
from tiza.model import draft as slots
from tiza.model.book import Page
from tiza.model.cells import CellResult
from tiza.model.compiled import Compiled
from tiza.model.diagrams import Diagram, Drawing
from tiza.model.draft import MARKER, Fragment
from tiza.model.glue import Glued
from tiza.model.names import slug
from tiza.model.subject_index import IndexList
from tiza.model.targets import Cited, Destination, Elsewhere, File, GlossaryEntry, Sources, Work
from tiza.render.assets import address_of, hashed
from tiza.render.cell_files import with_addresses
from tiza.render.glue import glued
from tiza.render.subject_index import IndexWriter
from tiza.render.templates import Templates
from tiza.strings import Translator
from tiza.system import cache
from tiza.system.typesetter import TexJob

Mode = Literal["page", "preview", "title"]
"""A preview has no previews of its own and holds no activity; a title stands inside a link, so has none."""

_MAX_TITLE_DEPTH = 3
"""A heading may hold a reference that shows that same heading."""


@functools.lru_cache(maxsize=8192)
def attachment_address(attachment: slots.Attachment) -> str:
    return hashed(f"figure.{attachment.suffix.lstrip('.')}", cache.digest(attachment.data))


class SlotFiller:
    """Writes any page's fragments as they must read at `url`. Links lead only to `present` pages."""

    def __init__(
        self, compiled: Compiled, url: str, t: Translator, templates: Templates, present: Container[Page]
    ) -> None:
        self.compiled, self.url, self.t, self.templates, self.present = compiled, url, t, templates, present
        self._previews: dict[str, str] = {}
        self._depth = 0

    def body(self, page: Page) -> str:
        html = self.fill(page.draft.body, page)
        cited = self._cited(page)
        if cited and not any(isinstance(slot, slots.Bibliography) for slot in page.draft.slots):
            heading = f'<h2 id="tiza-sources">{escape(self.t("book.sources"))}</h2>'
            html += f'{heading}<div class="sources">{self._bibliography(Sources(cited))}</div>'
        return html + "".join(
            f'<template id="{name}">{text}</template>' for text, name in self._previews.items()
        )

    def fill(self, fragment: Fragment, page: Page, mode: Mode = "page") -> str:
        if mode == "title":
            fragment = without_links(fragment)
        return MARKER.sub(lambda marker: self._slot(page, int(marker[1]), mode), fragment)

    def title(self, fragment: Fragment, page: Page) -> Markup:
        """A heading or a page's title, for a template."""
        return Markup(self.fill(fragment, page, "title"))

    def formula(self, job: TexJob) -> str:
        mode, tex, _ = job
        if problem := self.compiled.typesetter.problem(job):
            return f'<code class="math-error" title="{escape(problem)}">{escape(tex)}</code>'
        kind = "math display" if mode == "display" else "math"
        return f'<span class="{kind}">{self.compiled.typesetter.html(job)}</span>'

    def activity(self, page: Page, index: int) -> str:
        activity, anchor = page.activities()[index]
        outcome = self.compiled.outcomes[page].values[index]
        context = {"activity": activity, "outcome": outcome, "anchor": anchor, "t": self.t}
        html = self.templates.render(f"activities/{activity.kind}.html", **context)
        if isinstance(outcome, CellResult):
            html = with_addresses(html, lambda attachment: self.address(attachment_address(attachment)))
        return self.fill(html, page)

    def address(self, url: str, anchor: str = "") -> str:
        """The way from this page to an address that is given from the site's root."""
        fragment = f"#{quote(anchor, safe='=&:,')}" if anchor else ""
        if url == self.url and anchor:
            return fragment
        return quote(posixpath.relpath(f"/{url}", posixpath.dirname(f"/{self.url}"))) + fragment

    def href(self, target: object) -> str | None:
        if isinstance(target, Elsewhere):
            return target.url
        if isinstance(target, File):
            return self.address(address_of(target.path), target.fragment)
        if isinstance(target, Destination) and target.page in self.present:
            return self.address(target.page.url, target.anchor)
        return None

    def _slot(self, page: Page, index: int, mode: Mode) -> str:
        slot = page.draft.slots[index]
        if isinstance(slot, slots.Formula):
            return self.formula(self.compiled.job(page, slot))
        target = self.compiled.targets[page].get(index)
        match slot:
            case slots.Reference():
                return self._reference(slot, page, cast(Destination | None, target), mode)
            case slots.Link():
                return self._link(slot, page, target, mode)
            case slots.Address() | slots.Attachment() if page not in self.present:
                return ""
            case slots.Address():
                return escape(self.href(target) or slot.target)
            case slots.Attachment():
                return self.address(attachment_address(slot))
            case slots.Term():
                return self._term(
                    self.fill(slot.text, page, "title"), cast(tuple[GlossaryEntry], target)[0], mode
                )
            case slots.TermTable():
                return self._terms(cast(tuple[GlossaryEntry | str, ...], target))
            case slots.Citation():
                return self._citation(cast(Cited, target), page, mode)
            case slots.Bibliography():
                return self._bibliography(cast(Sources, target))
            case Diagram():
                return self._diagram(slot, cast(Drawing | None, target), page)
            case Glued():
                return self._glued(slot, page, mode)
            case IndexList():
                return self.subject_index(page.language)
            case slots.Eval():
                value = self.compiled.outcomes[page].values[index]
                if value is None:
                    return _unresolved(escape(slot.source))
                return escape(re.sub(r"^-(?=[0-9])", "−", str(value)))
            case slots.Activity() if mode == "page":
                return self.activity(page, index)
        return ""

    def _anchor(
        self, text: str, target: object, mode: Mode, kind: str = "", preview: str = "", title: str = ""
    ) -> str:
        href = self.href(target)
        if mode == "title" or not href:
            return text if target else _unresolved(text)
        attributes = {"class": kind, "href": href, "title": title}
        if preview:
            attributes["data-preview"] = self._preview_id(preview)
        written = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items() if value)
        return f"<a{written}>{text}</a>"

    def _preview_id(self, html: str) -> str:
        """Names the one `<template>` that `body` writes for this preview."""
        return self._previews.setdefault(html, f"tiza-preview-{len(self._previews)}")

    def _preview(self, fragment: Fragment, page: Page, mode: Mode) -> str:
        return self.fill(without_ids(fragment), page, "preview") if mode == "page" else ""

    def _name(self, destination: Destination) -> str:
        """What a link shows when its author gave it no text."""
        label = destination.label
        if label and label.number and label.kind != "section":
            number = escape(label.number)
            return (
                f"({number})"
                if label.kind == "equation"
                else f"{escape(self.t(f'label.{label.kind}'))} {number}"
            )
        return self._title_of(destination)

    def _title_of(self, destination: Destination) -> str:
        if self._depth >= _MAX_TITLE_DEPTH:
            return "…"
        self._depth += 1
        name = self.fill(
            (destination.label and destination.label.title) or destination.page.title,
            destination.page,
            "title",
        )
        self._depth -= 1
        return name

    def _reference(
        self, slot: slots.Reference, page: Page, destination: Destination | None, mode: Mode
    ) -> str:
        text = self.fill(slot.text, page, "title")
        if not destination:
            return _unresolved(text or escape(slot.label))
        number = escape(
            (destination.label and destination.label.number)
            or ("" if destination.anchor else destination.page.number)
        )
        if text:
            text = text.replace("%s", number).replace("{number}", number)
            if "{name}" in text:
                text = text.replace("{name}", self._title_of(destination))
        elif number and slot.style != "auto":
            text = f"({number})" if slot.style == "equation" else number
        preview = (
            self._preview(destination.label.preview, destination.page, mode) if destination.label else ""
        )
        return self._anchor(text or self._name(destination), destination, mode, "reference", preview)

    def _link(self, slot: slots.Link, page: Page, target: object, mode: Mode) -> str:
        text = self.fill(slot.text, page, "title")
        if not isinstance(target, Destination):
            name = target.name if isinstance(target, Elsewhere) else slot.target
            return self._anchor(text or escape(name), target, mode, title=slot.title)
        preview = self._preview(target.label.preview, target.page, mode) if target.label else ""
        return self._anchor(
            text or self._name(target), target, mode, preview and "reference", preview, slot.title
        )

    def _term(self, text: str, meaning: GlossaryEntry | str, mode: Mode) -> str:
        if isinstance(meaning, str):
            return _unresolved(text)
        entry = meaning.definition
        preview = self._preview(f"<p><strong>{entry.term}</strong></p>{entry.meaning}", meaning.page, mode)
        # Without the glossary's page, the word still explains itself.
        destination = Destination(meaning.page, entry.anchor)
        if preview and meaning.page not in self.present:
            name = self._preview_id(preview)
            return f'<a class="term" href="#{name}" data-preview="{name}">{text}</a>'
        return self._anchor(text, destination, mode, "term", preview)

    def _terms(self, meanings: tuple[GlossaryEntry | str, ...]) -> str:
        rows = []
        for meaning in meanings:
            if isinstance(meaning, str):
                term, text = _unresolved(escape(meaning)), ""
            else:
                term = self.fill(meaning.definition.term, meaning.page, "title")
                text = self._preview(meaning.definition.meaning, meaning.page, "page")
            rows.append(f'<tr><th scope="row">{term}</th><td>{text}</td></tr>')
        head = "".join(
            f'<th scope="col">{escape(self.t(key))}</th>' for key in ("terms.term", "terms.meaning")
        )
        table = f'<table class="terms"><thead><tr>{head}</tr></thead><tbody>{"".join(rows)}</tbody></table>'
        return f'<div class="table" tabindex="0">{table}</div>'

    def _diagram(self, diagram: Diagram, drawing: Drawing | None, page: Page) -> str:
        if not drawing or page not in self.present:
            return diagram.listing
        address = self.address(attachment_address(drawing.picture))
        alt = escape(diagram.alt or self.t("markdown.diagram", words=drawing.words))
        size = f'width="{drawing.width}" height="{drawing.height}" style="--width:{drawing.width}"'
        return f'<div class="diagram" tabindex="0"><img src="{address}" alt="{alt}" {size}></div>'

    def _glued(self, slot: Glued, page: Page, mode: Mode) -> str:
        try:
            return self.fill(*glued(self.compiled, page, slot), mode)
        except LookupError:
            return _unresolved(escape(slot.name))

    def subject_index(self, language: str) -> str:
        pages = (
            page for page in self.compiled.book.pages if page in self.present and page.language == language
        )
        return IndexWriter(self.title, self.address, escape(self.t("book.see"))).html(pages)

    def _entry(self, work: Work) -> str:
        return (
            self.compiled.typesetter.html(("html", work.html, ())) if "<tiza-math" in work.html else work.html
        )

    def _citation(self, cited: Cited, page: Page, mode: Mode) -> str:
        html = ""
        for text, work in cited.parts:
            if work:
                preview = self._entry(work) if mode == "page" else ""
                entry = Destination(page, f"cite-{slug(work.key)}")
                html += self._anchor(self.fill(text, page, "title"), entry, mode, "citation", preview)
            else:
                html += self.fill(text, page, mode)
        return html

    def _cited(self, page: Page) -> tuple[Work, ...]:
        found = (target for target in self.compiled.targets[page].values() if isinstance(target, Cited))
        return tuple(work for cited in found for work in cited.works)

    def _bibliography(self, sources: Sources) -> str:
        works = sorted(set(sources.works), key=lambda work: work.position)
        items = [f'<li id="cite-{slug(work.key)}">{self._entry(work)}</li>' for work in works]
        items += [f"<li>{_unresolved(escape(key))}</li>" for key in sources.missing]
        return f'<ol class="bibliography">{"".join(items)}</ol>' if items else ""


def _unresolved(html: str) -> str:
    return f'<span class="unresolved">{html}</span>'
