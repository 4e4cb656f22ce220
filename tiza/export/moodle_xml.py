"""The book's questions and drills as a Moodle question bank."""

from contextlib import closing
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from tiza.activities.practice import Practice
from tiza.diagnostics import Place, Report, TizaError
from tiza.execute.session import Session
from tiza.export.job import ExportJob
from tiza.export.moodle_question import MAX_NAME, MoodleQuestion
from tiza.export.moodle_text import MoodleText
from tiza.export.output import write_file
from tiza.export.xml import add, serialize
from tiza.model.book import Page
from tiza.model.draft import Fragment


def export(job: ExportJob) -> Path:
    path, bank = job.file(".xml"), Element("quiz")
    config = job.compiled.book.config
    credit = " | ".join(filter(None, (job.edition.title, *config.authors, config.license, config.url)))
    # Two hyphens in a row would end the comment.
    bank.append(
        ElementTree.Comment(f" {credit.replace('-', '‐')}. Made with Tiza; it holds no third-party code. ")
    )
    with closing(Session(job.compiled.book, job.compiled.typesetter)) as session:
        skipped = [what for page in job.edition_pages for what in _Lesson(job, page, bank, session).write()]
    if bank.find("question") is None:
        raise TizaError("there are no questions or drills that Moodle can take; see docs/practice.md")
    if not job.report.failed:
        write_file(path, serialize(bank))
    if skipped:
        print(f"Not in the bank, since they need Python: {', '.join(skipped)}")
    return path


class _Lesson:
    """What an activity knows as a `Shelf`."""

    def __init__(self, job: ExportJob, page: Page, bank: Element, session: Session) -> None:
        self._job, self._page, self._bank, self._session = job, page, bank, session
        self._writer = MoodleText(job.compiled, page)
        self.variants = job.variants
        self._reports: list[Report] = []
        self._skipped: list[str] = []
        self._left_out: set[tuple[Place, str]] = set()
        self._inner: tuple[str, ...] = ()

    def write(self) -> list[str]:
        """Returns the names of the activities that are no questions."""
        outcomes = self._job.compiled.outcomes[self._page].values
        for index, (activity, _) in self._page.activities().items():
            if isinstance(activity, Practice):
                activity.to_moodle(self, outcomes[index])
            elif activity.items():
                self.skip(f"{activity.kind} '{activity.name}'")
        self._drop_empty_category()
        self._job.report.items += [item for report in self._reports for item in report.items]
        return self._skipped

    def session(self) -> Session:
        self._reports.append(self._session.begin(self._page).report)
        return self._session

    def category(self, *inner: str) -> None:
        self._drop_empty_category()
        self._inner = inner
        names = (self._job.edition.title, f"{self._page.number} {self._page.plain_title}".strip(), *inner)
        path = "/".join(name[:MAX_NAME].strip("/").replace("/", "//") for name in names)
        add(add(add(self._bank, "question", type="category"), "category"), "text", f"$course$/top/{path}")

    def question(
        self, name: str, place: Place, text: Fragment, feedback: Fragment, before: Fragment
    ) -> MoodleQuestion:
        # All the variants of a drill's field are left out with one message.
        known_as = self._inner[0] if self._inner else name

        def leave_out(reason: str) -> None:
            if (place, known_as) not in self._left_out:
                self._left_out.add((place, known_as))
                self._job.report.warning(place, f"'{known_as}' is left out of the bank: {reason}")

        title = name if self._inner else f"{self._page.plain_title}: {name}"
        return MoodleQuestion(self._bank, self._writer, title, before, text, feedback, leave_out)

    def skip(self, what: str) -> None:
        self._skipped.append(what)

    def _drop_empty_category(self) -> None:
        if self._bank[-1].find("category") is not None:
            del self._bank[-1]
