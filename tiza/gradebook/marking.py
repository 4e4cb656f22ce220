"""Marks answers again by the book's sources. Only the author's Python runs, never a student's."""

import functools
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tiza.activities.drill import Drill
from tiza.activities.quiz import Quiz
from tiza.activities.widgets import TaskUse
from tiza.diagnostics import Place, Report
from tiza.execute.session import Session
from tiza.gradebook.marks import Column, Gradebook, Lesson, Mark
from tiza.gradebook.students import Student
from tiza.gradebook.submissions import Record, Solved, Work
from tiza.gradebook.wording import right_answer, spelled_answer
from tiza.model.book import Page
from tiza.model.catalogue import Catalogue
from tiza.model.compiled import Compiled
from tiza.model.draft import Activity


@dataclass(frozen=True, slots=True)
class _Asked:
    """An item of one edition, with what the build worked out for its activity."""

    activity: Activity
    item: str
    outcome: Any


def mark_class(compiled: Compiled, students: list[Student], report: Report) -> Gradebook:
    book = compiled.book
    catalogue = Catalogue(book)
    lessons = {
        page.id: Lesson(page, [Column(item) for item in catalogue.items(page)])
        for page in book.editions[0].pages
        if catalogue.items(page) and _was_set(page, students, catalogue)
    }
    with closing(Session(book, compiled.typesetter)) as session:
        for page in (page for page in book.pages if page.id in lessons):
            session.begin(page)
            items = _items_of(page, compiled)
            for column in (column for column in lessons[page.id].columns if column.item.name in items):
                asked = items[column.item.name]
                column.key = column.key or right_answer(
                    asked.activity, asked.item, asked.outcome, page, compiled
                )
                for student in students:
                    record = student.records.get((page.id, asked.item))
                    if record and student.lessons[page.id].language == page.language:
                        answer = spelled_answer(asked.activity, record, page, compiled)
                        column.marks[student] = _mark(asked, record, answer, session)
    for student in students:
        _warn_of_differences(student, list(lessons.values()), report)
    messages = [f"{Path(item.place.path).name}: {item.message}" for item in sorted(set(report.items))]
    return Gradebook(book, students, list(lessons.values()), messages)


def _was_set(page: Page, students: list[Student], catalogue: Catalogue) -> bool:
    """Whether the lesson was handed in. A stray whole book among single lessons does not widen the report."""
    limited = [student for student in students if all(file.lessons for file in student.files)]
    if 2 * len(limited) <= len(students):
        return True
    names = {page.id, *catalogue.former_ids(page)}
    named = (name for student in limited for file in student.files for name in file.lessons or ())
    return not names.isdisjoint(named) or any(page.id in student.lessons for student in limited)


def _items_of(page: Page, compiled: Compiled) -> dict[str, _Asked]:
    outcomes = compiled.outcomes[page].values
    return {
        item.name: _Asked(activity, item.name, outcomes[index])
        for index, (activity, _) in page.activities().items()
        for item in activity.saved()
    }


def _mark(asked: _Asked, record: Record, answer: str, session: Session) -> Mark:
    work = record.work
    claimed = work.result and work.result == "right"
    if record.standing == "changed":
        return Mark(work, None, answer, "changed")
    if claimed is None:
        return Mark(work, None, answer)
    right = _is_right(asked.activity, asked, work, session) if record.standing == "same" else None
    if right is None:
        return Mark(work, bool(claimed), answer, "trusted")
    return Mark(work, right, answer, "" if right == claimed else "differs")


@functools.singledispatch
def _is_right(activity: Activity, asked: _Asked, work: Work, session: Session) -> bool | None:
    """None where only the student's browser can tell, as of their code."""
    return None


@_is_right.register
def _question_is_right(quiz: Quiz, asked: _Asked, work: Work, session: Session) -> bool:
    key = asked.outcome[asked.item.removeprefix("question-")]
    response = {"chosen": work.chosen, "typed": work.typed}
    return session.marker.mark(key, response, session.language).result == "right"


@_is_right.register
def _drill_is_right(drill: Drill, asked: _Asked, work: Work, session: Session) -> bool | None:
    # An answer that was typed with the solution open is no pass, however right.
    unaided = work.checked and not work.revealed
    draw = work.solved or (Solved(work.seed, work.numbers, work.typed) if unaided else None)
    variant = draw and (drill.variant(draw.seed, session) if draw.seed else asked.outcome)
    if not draw or not variant or draw.numbers not in (None, variant.numbers):
        return _without_evidence(work)
    answers = [(field.key, draw.typed.get(field.name, "")) for field in variant.fields]
    return all(each.result == "right" for each in session.marker.mark_texts(answers, session.language))


@_is_right.register
def _task_is_right(task: TaskUse, asked: _Asked, work: Work, session: Session) -> bool | None:
    # With no pass, the state on screen may have been moved since it was checked.
    link = (work.solved or work).typed.get("state") if work.result == "right" else None
    request = task.request(asked.item) | {"link": link, "events": [{"type": "check"}]}
    reply = session.ask(request, task.place) if link else None
    if not reply:
        return _without_evidence(work)
    return not reply.get("bad_link") and bool(reply["verdicts"][0]["right"])


def _without_evidence(work: Work) -> bool | None:
    return None if work.result == "right" else False


def _warn_of_differences(student: Student, lessons: list[Lesson], report: Report) -> None:
    for lesson in lessons:
        marks = {column.item.name: column.marks.get(student) for column in lesson.scored}
        for note, what in (
            ("differs", "the book marks otherwise than the file says, and its mark stands"),
            ("changed", "the question has changed since it was answered, so there is no mark"),
        ):
            if names := [name for name, mark in marks.items() if mark and mark.note == note]:
                place = Place(student.lessons[lesson.page.id].path)
                report.warning(place, f"in {lesson.page.id}, {what}: {', '.join(names)}")
