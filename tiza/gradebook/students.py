"""Decides whose each file is, and which file counts for each lesson."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from tiza.diagnostics import Place, Report
from tiza.gradebook.submissions import Record, Submission
from tiza.model.names import natural


@dataclass(eq=False, slots=True)
class Student:
    name: str
    lessons: dict[str, Submission] = field(default_factory=dict)
    """The latest file that has work on each lesson."""
    files: list[Submission] = field(default_factory=list)
    records: dict[tuple[str, str], Record] = field(default_factory=dict)
    """By lesson and item."""


def gather_students(submissions: list[Submission], report: Report) -> list[Student]:
    """In the order of their names. A file with no name in it is known by its own."""
    students: dict[str, Student] = {}
    first_with: dict[bytes, Submission] = {}
    stems = Counter(Path(file.path).stem for file in submissions if not file.student)
    # Of two copies of a file, the original usually has the shorter name.
    for file in sorted(submissions, key=lambda file: (not file.student, -file.time, len(file.path))):
        path = Path(file.path)
        # An LMS unpacks each student's file into a folder with their name.
        own = path.stem if stems[path.stem] == 1 else f"{path.parent.name}/{path.stem}"
        name = " ".join(file.student.split()) or own
        known_as = _folded(file.student) or file.path
        twin = first_with.setdefault(msgspec.json.encode(file.records), file) if file.records else file
        if twin is not file and (not file.student or _folded(twin.student) == known_as):
            file.skip(f"it repeats {Path(twin.path).name}", report)
            continue
        if twin is not file:
            message = f"this is the very work of {Path(twin.path).name}, under another name; both are marked"
            report.warning(Place(file.path), message)
        _add(students.setdefault(known_as, Student(name)), file, report)
    return sorted(students.values(), key=lambda student: natural(student.name))


def _folded(name: str) -> str:
    """Without case, spacing or accents. The vowel signs of other scripts are no accents, and stay."""
    return " ".join(re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name)).casefold().split())


def _add(student: Student, file: Submission, report: Report) -> None:
    """Files come latest first."""
    taken = [record for record in file.records if student.lessons.setdefault(record.lesson, file) is file]
    left = [record for record in file.records if student.lessons[record.lesson] is not file]
    if taken or not student.files:
        student.files.append(file)
        student.records |= {(record.lesson, record.item): record for record in taken}
    elif not left:
        file.skip("it holds no work", report)
    if not left:
        return
    later = Path(student.lessons[left[0].lesson].path).name
    reason = f"{later} is a later file of {student.name!r}"
    if any((record.lesson, record.item) not in student.records for record in left):
        reason += ", though it lacks some of this work; if they are two students, ask for fuller names"
    if taken:
        lessons = ", ".join(dict.fromkeys(record.lesson for record in left))
        report.warning(Place(file.path), f"this file's work on {lessons} is skipped: {reason}")
    else:
        file.skip(reason, report)
