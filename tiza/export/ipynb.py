"""A notebook for each lesson, in a folder with the Python and the data that they use."""

import json
import re
from pathlib import Path
from typing import Any

from markupsafe import Markup, escape

import tiza
from tiza.activities.model import Cell
from tiza.activities.practice import Practice
from tiza.export.job import ExportJob
from tiza.export.notebook_cells import Cells, code_cell
from tiza.export.notebook_code import cell_code, named_files, working_folder
from tiza.export.plain import PlainFiller, book_macros
from tiza.model.book import Page
from tiza.model.cells import CellResult, ListedCell
from tiza.model.draft import Activity, WidgetUse
from tiza.render.notices import theme_notices
from tiza.render.python import python_files
from tiza.render.site import used_files
from tiza.strings import translator
from tiza.system.files import public_files
from tiza.system.site_files import Content
from tiza.system.write import check_output, write_site

_PACKAGE = Path(tiza.__file__).parent
_CARRIED = ("tex", "kit", "handlers")
_HELPER = re.compile(r"^(?:show|run_checks)\(", re.MULTILINE)


def export(job: ExportJob) -> Path:
    book, pages = job.compiled.book, [page for page in job.edition_pages if page.path]
    check_output(job.output, book.root, book.content, teacher=book.teacher)
    files: dict[str, Content] = dict(used_files(job.compiled, pages))
    code, data = python_files(
        job.compiled, pages, [text for page in pages for text in cell_code(page).values()]
    )
    data |= {name: file for page in pages for name, file in named_files(job.compiled, page)}
    for name in [name for name in data if name.startswith("../")]:
        message = f"the notebooks cannot carry '{name}'; move it into {book.content.name}/"
        job.report.warning(book.config_places["data"], message)
        del data[name]
    ours = [_PACKAGE / "__init__.py", *(file for name in _CARRIED for file in public_files(_PACKAGE / name))]
    files |= {**data, **code, **{file.relative_to(_PACKAGE.parent).as_posix(): file for file in ours}}
    phrases = translator(job.edition.language, book.root).sent_to("python")
    files["tiza/phrases.json"] = json.dumps(phrases).encode()
    files["tiza/macros.json"] = json.dumps(book_macros(book)).encode()
    (notice,) = theme_notices([])
    credit = " · ".join(filter(None, (job.edition.title, *book.config.authors, book.config.license)))
    files["NOTICES.txt"] = (
        f"{credit}\n\nThe folder tiza/ is part of Tiza {notice.version}:\n\n{notice.text}".encode()
    )
    for page in pages:
        files[_notebook_name(page.url)] = _NotebookFiller(job.compiled, page, set(pages)).notebook(page)
    write_site(files, job.output, editable=True, teacher=book.teacher)
    return job.output


def _notebook_name(url: str) -> str:
    return re.sub(r"^([^/]+)\.html$", r"\1.ipynb", url)


class _NotebookFiller(PlainFiller):
    def notebook(self, page: Page) -> bytes:
        self._cells, self._code = Cells(), cell_code(page)
        title = f"<h1>{page.number} {self.fill(page.title, page, 'title')}</h1>"
        if self.compiled.book.teacher:
            title += f"<blockquote><b>{escape(self.t('callout.teacher-copy'))}</b></blockquote>"
        soup, slots = self.document(title + self.body(page)), page.draft.slots
        listed = [
            (self._code[n], slot.hidden) for n, slot in enumerate(slots) if isinstance(slot, ListedCell)
        ]
        self._cells.mark_listings(soup, listed)
        cells = self._cells.cut(soup)
        folder = working_folder(self.compiled, page)
        if folder or any(_HELPER.search(cell["source"]) for cell in cells if cell["cell_type"] == "code"):
            arguments = ", ".join(repr(text) for text in (page.language, folder) if text)
            opening = f"from tiza.handlers.notebook import begin, run_checks, show\n\nbegin({arguments})"
            cells.insert(1, code_cell(opening))
        kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
        notebook = {
            "cells": [cell | {"id": f"cell-{number}"} for number, cell in enumerate(cells)],
            "metadata": {
                "kernelspec": kernel,
                "language_info": {"name": "python"},
                "title": page.plain_title,
            },
            "nbformat": 4,
            "nbformat_minor": 5,
        }
        return json.dumps(notebook, indent=1, ensure_ascii=False).encode()

    def address(self, url: str, anchor: str = "") -> str:
        """Jupyter makes anchors of its own, so a link leads to the whole notebook."""
        return "#" if url == self.url else super().address(_notebook_name(url))

    def activity(self, page: Page, index: int) -> str:
        activity, outcome = page.activities()[index][0], self.compiled.outcomes[page].values[index]
        cells = Markup(self._cells.mark(self._code_cells(activity, index, outcome)))
        if isinstance(activity, Cell) and activity.hidden and isinstance(outcome, CellResult):
            cells += _outputs(activity, outcome)
        html = self.templates.render(
            "exports/notebook.html", activity=activity, outcome=outcome, cells=cells, t=self.t
        )
        return self.fill(html, page)

    def _code_cells(self, activity: Activity, index: int, outcome: Any) -> list[dict[str, Any]]:
        match activity:
            case Cell(hidden=True):
                return [code_cell(code, "hide-cell")] if (code := self._code[index]) else []
            case Cell():
                return [code_cell(activity.code.text, *activity.tags)]
            case WidgetUse():
                return [code_cell(f"# {self.t('export.live')}\n{_call_of(activity, outcome['state'])}")]
            case Practice():
                return [code_cell(*cell) for cell in activity.notebook_cells(self.t)]
        return []


def _call_of(widget: WidgetUse, state: dict[str, Any]) -> str:
    """It draws the book's own figure, and lists the simple controls for the reader to change."""
    given = {name.replace("-", "_") for name, _ in widget.options}
    start = {name: value for name, value in state.items() if name in given}
    arguments = [repr(widget.name)]
    if start or widget.code:
        arguments.append(repr(start))
    if widget.code:
        arguments.append(repr(widget.code) if '"""' in widget.code else f'r"""\n{widget.code}\n"""')
    arguments += (
        f"{name}={value!r}" for name, value in state.items() if isinstance(value, str | float | int)
    )
    return f"show({', '.join(arguments)})"


def _outputs(cell: Cell, result: CellResult) -> Markup:
    """Of a cell whose code is hidden, so that the notebook cannot make them again."""
    if result.outputs is None:
        return Markup(cell.stored)
    return Markup().join(
        Markup(output.html) if output.html else Markup("<pre>{}</pre>").format(output.text)
        for output in result.outputs
        if output.kind != "widget"
    )
