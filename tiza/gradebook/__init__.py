"""`tiza report`: from the files that students hand in to a spreadsheet and a page about the class."""

from collections.abc import Sequence
from pathlib import Path

from tiza.build import Builder
from tiza.diagnostics import Report, TizaError
from tiza.export.output import write_file
from tiza.gradebook.class_page import SIGNATURE, class_page
from tiza.gradebook.marking import mark_class
from tiza.gradebook.spreadsheet import spreadsheet
from tiza.gradebook.students import gather_students
from tiza.gradebook.submissions import read_submissions
from tiza.system import spinner
from tiza.system.write import keep_from_students


def write_report(root: Path, files: Sequence[Path], sheet: Path, report: Report) -> int:
    """Write `sheet`, and the class's page beside it, unless the report fails. Returns how many students."""
    page = sheet.with_suffix(".html")
    if sheet.suffix.lower() != ".csv":
        raise TizaError("the spreadsheet is a .csv file; name one with -o, such as grades.csv")
    if page.exists() and SIGNATURE.encode() not in page.read_bytes():
        raise TizaError(f"the class's page would replace {page}, which is something else; choose another -o")
    keep_from_students(sheet, root)
    with Builder(root) as builder:
        # What the build would only warn of is no concern of this command.
        built = Report()
        compiled = builder.compile(built)
        report.items += [item for item in built.items if item.severity == "error"]
        if report.failed:
            return 0
        students = gather_students(read_submissions(files, compiled.book, report), report)
        if not students:
            raise TizaError(
                f"no file holds work on the book in {root}; if it is elsewhere, name it with --book"
            )
        with spinner.step("Marking"):
            gradebook = mark_class(compiled, students, report)
    write_file(sheet, spreadsheet(gradebook))
    write_file(page, class_page(gradebook))
    return len(students)
