"""The marks as CSV: a row for each student, with totals first, then each item's mark, then each answer."""

import csv
import io
import re

from tiza.gradebook.marks import Gradebook, Mark
from tiza.strings import translator

_MONTH = "jan|ene|feb|mar|apr|abr|may|jun|jul|aug|ago|sep|oct|nov|dec|dic"
_LEFT_AS_TEXT = re.compile(
    rf"(?!(?:true|false|verdadero|falso)$|(?:{_MONTH})\w*\W*\d)[^\W\d_]", re.IGNORECASE
)
"""A spreadsheet takes other text for a formula, a number, a truth value or a date."""
_MAX_CELL = 32_000
"""Excel spills what is longer than 32,767 characters into other cells."""


def spreadsheet(gradebook: Gradebook) -> bytes:
    book, lessons = gradebook.book, gradebook.lessons
    t = translator(book.editions[0].language, book.root)
    named = {f"{lesson.page.id}/{each.item.name}": each for lesson in lessons for each in lesson.columns}
    scored = {name: column for name, column in named.items() if column.item.scored}
    answered = {name: each for name, each in named.items() if any(m.answer for m in each.marks.values())}
    parts = [lesson for lesson in lessons if lesson.scored]

    heading = [t(f"report.{key}") for key in ("student", "score", "total", "percent")]
    heading += [f"{lesson.page.plain_title} ({len(lesson.scored)})" for lesson in parts]
    heading += [*scored, *(t("report.answer-to", item=name) for name in answered)]
    rows: list[list[object]] = [[_as_text(title) for title in heading]]
    for student in gradebook.students:
        score, total = gradebook.score(student), gradebook.total
        row: list[object] = [_as_text(student.name), score, total, round(100 * score / (total or 1))]
        row += [lesson.score(student) for lesson in parts]
        row += [_points(column.marks.get(student)) for column in scored.values()]
        row += [_as_text(m.answer) if (m := each.marks.get(student)) else "" for each in answered.values()]
        rows.append(row)

    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    # Without the mark at the start, Excel does not read it as UTF-8.
    return text.getvalue().encode("utf-8-sig")


def _points(mark: Mark | None) -> int | str:
    return "" if mark is None or mark.right is None else int(mark.right)


def _as_text(text: str) -> str:
    """Where `;` parts the columns, Excel ignores the quotes, so what follows one is guarded too."""
    line = re.sub(r"[\s\x00-\x1f]+", " ", text[:_MAX_CELL]).strip()
    line = re.sub(r';(?=[ "]*[-+=@])', ";'", line)
    return line if not line or _LEFT_AS_TEXT.match(line) else f"'{line}"
