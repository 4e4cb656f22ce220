"""The book's questions and drills as a Moodle question bank."""

import base64
from collections.abc import Iterator
from contextlib import closing
from html import escape
from pathlib import Path, PurePosixPath
from urllib.parse import quote, unquote
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from tiza.activities.model import Drill, NumberTarget, Question, Quiz, Variant
from tiza.diagnostics import TizaError
from tiza.execute.practice import variant
from tiza.execute.session import Session
from tiza.export.job import ExportJob
from tiza.export.output import write_file
from tiza.export.plain import PlainFiller
from tiza.export.xml import add, serialize
from tiza.model.book import Page
from tiza.model.draft import MARKER, Fragment
from tiza.model.targets import Spot
from tiza.render.site import used_files
from tiza.system.site_files import read

_SHARES = (*range(1, 11), 20)
"""Moodle accepts 100% divided by these, and refuses a whole file that has another fraction."""
_MAX_NAME = 255
_DRAWS_PER_VARIANT = 10


def export(job: ExportJob) -> Path:
    path, bank = job.file(".xml"), Element("quiz")
    config = job.compiled.book.config
    credit = " | ".join(filter(None, (job.edition.title, *config.authors, config.license, config.url)))
    # Two hyphens in a row would end the comment.
    bank.append(
        ElementTree.Comment(f" {credit.replace('-', '‐')}. Made with Tiza; it holds no third-party code. ")
    )
    with closing(Session(job.compiled.book, job.compiled.typesetter)) as session:
        for page in job.edition_pages:
            _Lesson(job, page, bank).write(session)
    if bank.find("question") is None:
        raise TizaError("there are no questions or drills to export; see docs/practice.md")
    if not job.report.failed:
        write_file(path, serialize(bank))
    return path


class _Lesson:
    def __init__(self, job: ExportJob, page: Page, bank: Element) -> None:
        self._job, self._page, self._bank = job, page, bank
        self._filler = PlainFiller(job.compiled, page, {page})
        self._files = dict(used_files(job.compiled, [page]))

    def write(self, session: Session) -> None:
        outcomes = self._job.compiled.outcomes[self._page].values
        for index, (activity, _) in self._page.activities().items():
            if isinstance(activity, Quiz):
                targets = outcomes[index]
                assert isinstance(targets, dict)
                self._category()
                for question in activity.questions:
                    self._question(activity, question, targets.get(question.name))
            elif isinstance(activity, Drill):
                trace = session.begin(self._page)
                self._drill(activity, list(self._variants(activity, session)))
                self._job.report.items += trace.report.items

    def _variants(self, drill: Drill, session: Session) -> Iterator[Variant]:
        seen: set[str] = set()
        for seed in range(_DRAWS_PER_VARIANT * self._job.variants):
            if len(seen) == self._job.variants or not (drawn := variant(drill, seed, session)):
                return
            if drawn.statement.html not in seen:
                seen.add(drawn.statement.html)
                yield drawn
        if len(seen) < self._job.variants:
            message = f"'{drill.name}' gave only {len(seen)} different problems; widen its ranges for more"
            self._job.report.warning(drill.place, message)

    def _category(self, *inner: str) -> None:
        names = (self._job.edition.title, f"{self._page.number} {self._page.plain_title}".strip(), *inner)
        path = "/".join(name[:_MAX_NAME].strip("/").replace("/", "//") for name in names)
        add(add(add(self._bank, "question", type="category"), "category"), "text", f"$course$/top/{path}")

    def _html(self, parent: Element, tag: str, html: str, **attributes: str) -> Element:
        """An element of Moodle's that holds HTML, and the files that it shows."""
        element = add(parent, tag, format="html", **attributes)
        soup = self._filler.document(self._filler.fill(html, self._page))
        for math in soup.select("tiza-tex"):
            math.replace_with(
                rf"\[{math['source']}\]" if math.has_attr("display") else rf"\({math['source']}\)"
            )
        shown = {}
        for node in soup.select("[src], [href]"):
            name = "src" if node.has_attr("src") else "href"
            address = unquote(str(node[name]))
            if address in self._files:
                shown[PurePosixPath(address).name] = read(self._files[address])
                node[name] = f"@@PLUGINFILE@@/{quote(PurePosixPath(address).name)}"
            elif node.name == "a" and "://" not in address:
                node.unwrap()
        add(element, "text", soup.decode().strip())
        for name, data in shown.items():
            add(element, "file", base64.b64encode(data).decode(), name=name, path="/", encoding="base64")
        return element

    def _standalone(self, text: Fragment) -> Fragment:
        """In a bank, "use (1.1)" would point at nothing, so what a question cites follows it."""
        targets = self._job.compiled.targets[self._page]
        spots = (targets.get(int(index)) for index in MARKER.findall(text))
        cited = (
            self._filler.fill(spot.label.preview, spot.page, "preview")
            for spot in spots
            if isinstance(spot, Spot) and spot.label and spot.label.kind != "section"
        )
        return text + "".join(f"<blockquote>{html}</blockquote>" for html in dict.fromkeys(cited) if html)

    def _begin(self, kind: str, name: str, text: str, feedback: str) -> Element:
        question = add(self._bank, "question", type=kind)
        add(add(question, "name"), "text", name[:_MAX_NAME])
        self._html(question, "questiontext", text)
        self._html(question, "generalfeedback", feedback)
        add(question, "defaultgrade", "1")
        return question

    def _number(self, question: Element, target: NumberTarget, fraction: str, feedback: str) -> None:
        answer = add(question, "answer", fraction=fraction)
        add(answer, "text", repr(target.value))
        self._html(answer, "feedback", feedback)
        add(answer, "tolerance", f"{(target.high - target.low) / 2:.6g}")

    def _question(self, quiz: Quiz, question: Question, target: NumberTarget | None) -> None:
        kind = {"numeric": "numerical", "true-false": "truefalse"}.get(question.type, "multichoice")
        right = sum(option.right for option in question.options)
        if question.type == "multiple" and right not in _SHARES:
            message = (
                f"Moodle cannot share a mark among {right} right options, so this is left out; use up to 10"
            )
            self._job.report.warning(question.place, message)
            return
        name = f"{self._page.plain_title}: {question.name}"
        element = self._begin(
            kind, name, self._standalone(quiz.introduction + question.text), question.explanation
        )
        if target:
            self._number(element, target, "100", "")
        if kind == "multichoice":
            add(element, "single", str(question.type == "single").lower())
            add(element, "shuffleanswers", "false")
            add(element, "answernumbering", "abc")
        # Ticking every box earns nothing.
        penalty = max((n for n in _SHARES if n <= len(question.options) - right), default=1)
        for option in question.options:
            share = 100 / right if option.right else -100 / penalty if question.type == "multiple" else 0
            fraction = f"{share:.5f}".rstrip("0").removesuffix(".")
            if kind == "truefalse":
                answer = add(element, "answer", fraction=fraction)
                add(answer, "text", option.key)
            else:
                answer = self._html(element, "answer", option.text, fraction=fraction)
            self._html(answer, "feedback", option.explanation)

    def _drill(self, drill: Drill, variants: list[Variant]) -> None:
        """A numerical question has one answer, so each field gets a category to draw a variant from."""
        title = drill.summary or drill.name
        for name in dict.fromkeys(field.name for drawn in variants for field in drawn.fields):
            self._category(f"{title} ({name})")
            for count, drawn in enumerate(variants, 1):
                for field in (field for field in drawn.fields if field.name == name):
                    asked = f"<p><strong>{escape(self._filler.t('export.answer'))}: {field.html}</strong></p>"
                    text = self._standalone(drill.introduction) + drawn.statement.html + asked
                    element = self._begin("numerical", f"{title} ({name}) {count}", text, drawn.solution.html)
                    self._number(element, field.target, "100", "")
                    for mistake in field.mistakes:
                        self._number(element, mistake.target, "0", mistake.html)
