"""The book on paper: a cover, contents, the lessons, an answer key and the notices."""

import functools
import re
import secrets
import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote

from markupsafe import Markup

from tiza.activities.practice import Practice
from tiza.activities.widgets import TaskUse
from tiza.export.job import ExportJob
from tiza.export.output import write_file
from tiza.export.printer import Bookmark, Printer
from tiza.handlers.html_tags import Tag, edit_tags, without_ids
from tiza.model.book import Page
from tiza.render.assets import bundle
from tiza.render.navigation import Item, Navigation, pruned
from tiza.render.notices import theme_notices
from tiza.render.site import used_files
from tiza.render.slots import SlotFiller
from tiza.render.templates import Templates
from tiza.strings import translator
from tiza.system.site_files import read
from tiza.system.theme_files import THEME

_CONTENTS_DEPTH = 2
_PREFIXED = re.compile(r"page\d+-")


class _PaperFiller(SlotFiller):
    """The lessons are bound together, so each one's anchors take a prefix."""

    prefixes: Mapping[str, str]

    def address(self, url: str, anchor: str = "") -> str:
        return f"#{self.prefixes[url]}{quote(anchor)}" if url in self.prefixes else quote(url)

    def answer_key(self, page: Page) -> Markup:
        outcomes = self.compiled.outcomes[page].values
        graded = [
            (activity, outcomes[n])
            for n, (activity, _) in page.activities().items()
            if activity.items() and (not isinstance(activity, Practice | TaskUse) or activity.reveals)
        ]
        key = self.templates.render("exports/answers.html", graded=graded, t=self.t) if graded else ""
        return Markup(without_ids(self.on_paper(self.fill(key, page))))

    def on_paper(self, html: str) -> Markup:
        return Markup(edit_tags(html, self._for_paper))

    def _for_paper(self, tag: Tag) -> None:
        prefix, attributes = self.prefixes[self.url], tag.attributes
        for name, value in attributes.items():
            if not value:
                continue
            if name == "id" and not _PREFIXED.match(value):
                attributes[name] = prefix + value
            elif name in ("href", "xlink:href") and value[0] == "#" and not _PREFIXED.match(value, 1):
                attributes[name] = f"#{prefix}{value[1:]}"
            elif f"url(#{prefix}" not in value:
                attributes[name] = value.replace("url(#", f"url(#{prefix}")
        attributes.pop("loading", None)
        if tag.name == "a" and (attributes.get("href") or "").startswith("assets/"):
            # It would point at a temporary folder.
            del attributes["href"]
        elif tag.name == "details" and not tag.has_class("practice-help", "quiz-peek"):
            attributes["open"] = None


def export(job: ExportJob) -> Path:
    path, compiled, edition, book = job.file(".pdf"), job.compiled, job.edition, job.compiled.book
    pages = [page for page in job.edition_pages if page.path]
    t, templates, theme = translator(edition.language, book.root), Templates(book.root), bundle(book.root)
    prefixes = {page.url: f"page{number}-" for number, page in enumerate(pages)}
    present = set(pages)

    def draw(part: str, **context: object) -> str:
        return templates.render(
            "exports/paper.html", part=part, t=t, edition=edition, teacher=book.teacher, **context
        )

    parts, keys, items, outline = [], [], {}, {}
    marks: list[Bookmark] = []
    for page in pages:
        filler, anchor = _PaperFiller(compiled, page.url, t, templates, present), prefixes[page.url]
        filler.prefixes = prefixes
        items[page] = item = Item(filler.title(page.title, page), page.number, anchor, page.draft.description)
        headings = [heading for heading in page.draft.headings if heading.level <= _CONTENTS_DEPTH]
        outline[anchor] = [Item(filler.title(h.title, page), url=anchor + h.anchor) for h in headings]
        plain = {passage.anchor: passage.heading for passage in page.draft.passages}
        sections = [(plain.get(h.anchor, h.anchor), anchor + h.anchor, ()) for h in headings]
        marks.append((f"{page.number} {page.plain_title}".strip(), anchor, sections))
        parts.append(draw("lesson", lesson=item, body=filler.on_paper(filler.body(page))))
        if key := filler.answer_key(page):
            keys.append((item, key))
    if keys:
        parts.append(draw("answers", keys=keys))
        marks.append((t("export.answers"), "answers", ()))
    fonts = [name for name in theme.packages if name == "katex" or name.startswith("@fontsource")]
    parts.append(draw("notices", notices=theme_notices(fonts)))
    contents = Navigation(pruned(edition.contents, items)).whole(items.__getitem__)
    opening = {"config": book.config, "contents": contents, "outline": outline, "keys": keys}

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        (Path(name) / "assets").mkdir()
        for address, content in {**theme.files, **dict(used_files(compiled, pages))}.items():
            Path(name, address).write_bytes(read(content))
        style = theme.entries["style"]
        # The document is measured before it is printed, so the rules for print must hold from the start.
        Path(name, style).write_bytes(read(theme.files[style]).replace(b"@media print", b"@media all"))
        shutil.copyfile(THEME / "js/paper/fit.js", Path(name, "fit.js"))
        frame = functools.partial(draw, "frame", style=style, nonce=secrets.token_hex())
        printer = Printer(Path(name), lambda html, first: frame(html=html, first=first))
        pdf = printer.book(
            lambda folios: draw("front", folios=folios, **opening), parts, edition.title, marks
        )
    return write_file(path, pdf)
