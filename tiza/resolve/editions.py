"""Checks that the editions hold the same pages, activities and questions."""

from itertools import permutations

from tiza.diagnostics import Place, Report
from tiza.model.book import Book, Page
from tiza.model.draft import WidgetUse


def compare_editions(book: Book, report: Report) -> None:
    by_id: dict[str, dict[str, Page]] = {}
    for edition in book.editions:
        pages = by_id[edition.language] = {}
        for page in edition.pages:
            if (first := pages.setdefault(page.id, page)) is not page:
                report.error(Place(page.path), f"{first.path} already has the id '{page.id}'; change one")
    for (_, pages), (language, others) in permutations(by_id.items(), 2):
        for identifier, page in pages.items():
            if identifier in others:
                _compare_pages(page, others[identifier], report)
            else:
                fix = f"give its translation the same file name, or 'id: {identifier}' in the front matter"
                report.warning(Place(page.path), f"the '{language}' edition lacks this page; {fix}")


def _compare_pages(page: Page, other: Page, report: Report) -> None:
    theirs = _shared_parts(other)
    for name, place in _shared_parts(page).items():
        if name not in theirs:
            what = name.replace("-", " '", 1) + "'"
            report.warning(place, f"{other.path} lacks the {what}; add it there under the same name")


def _shared_parts(page: Page) -> dict[str, Place]:
    """Widgets and graded items. A cell is left out, since translating its comments may rename it."""
    return {
        name: activity.place
        for activity, anchor in page.activities().values()
        for name in ([anchor] if isinstance(activity, WidgetUse) else activity.items())
    }
