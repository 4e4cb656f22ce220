"""A class's marks as plain data, from which the spreadsheet and the page are drawn."""

from collections import Counter
from dataclasses import dataclass, field

from tiza.gradebook.students import Student
from tiza.gradebook.submissions import Work
from tiza.model.book import Book, Page
from tiza.model.items import Item

_COMMONEST = 5


@dataclass(frozen=True, slots=True)
class Mark:
    work: Work
    right: bool | None
    """None where there is no checked answer to the item as it now is."""
    answer: str = ""
    """As plain text."""
    note: str = ""
    """The end of the key of a `report.note-` string, where the mark needs explaining."""


@dataclass(eq=False, slots=True)
class Column:
    """One item, and each student's mark for it."""

    item: Item
    key: str = ""
    """Its right answer as plain text, where it has just one."""
    marks: dict[Student, Mark] = field(default_factory=dict)

    def count(self, right: bool) -> int:
        return sum(mark.right is right for mark in self.marks.values())

    @property
    def missed(self) -> int:
        """How many students were wrong, if only at first."""
        return sum(mark.right is False or bool(self._misses(mark)) for mark in self.marks.values())

    def wrong_answers(self) -> list[tuple[str, int]]:
        """The commonest, each with the number of students who ever gave it. Drills have none in common."""
        if self.item.lasting:
            return []
        accepted = {_folded(mark.answer) for mark in self.marks.values() if mark.right}
        spellings: dict[str, str] = {}
        counts: Counter[str] = Counter()
        for mark in self.marks.values():
            given = [mark.answer] * (mark.right is False) + self._misses(mark)
            folded = {_folded(text): text for text in given if text}
            spellings = folded | spellings
            counts.update(text for text in folded if text not in accepted)
        return [(spellings[text], count) for text, count in counts.most_common(_COMMONEST)]

    @staticmethod
    def _misses(mark: Mark) -> list[str]:
        """An answer that the page once refused may be right by a key that was mended since."""
        if mark.note == "changed":
            return []
        return [text for text in mark.work.misses if not (mark.right and text == mark.answer)]


def _folded(answer: str) -> str:
    return "".join(answer.split())


@dataclass(frozen=True, slots=True)
class Lesson:
    page: Page
    columns: list[Column]

    @property
    def title(self) -> str:
        return f"{self.page.number} {self.page.plain_title}".strip()

    @property
    def scored(self) -> list[Column]:
        return [column for column in self.columns if column.item.scored]

    def score(self, student: Student) -> int:
        return sum(student in each.marks and bool(each.marks[student].right) for each in self.scored)


@dataclass(frozen=True, slots=True)
class Gradebook:
    book: Book
    students: list[Student]
    lessons: list[Lesson]
    messages: list[str]
    """What the command said of the files."""

    @property
    def total(self) -> int:
        return sum(len(lesson.scored) for lesson in self.lessons)

    def score(self, student: Student) -> int:
        return sum(lesson.score(student) for lesson in self.lessons)
