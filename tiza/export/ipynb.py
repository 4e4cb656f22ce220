"""A notebook for each lesson, in a folder with the Python and the data that they use."""

import json
import re
from pathlib import Path
from typing import Any

from markupsafe import Markup, escape

import tiza
from tiza.activities.coding import Coding
from tiza.activities.model import Cell
from tiza.activities.practice import Practice
from tiza.export.job import ExportJob
from tiza.export.markdown import to_markdown
from tiza.export.plain import PlainFiller
from tiza.model.book import Page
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
_CODE = "\ue000"
"""Stands where code cells go, while the text around them becomes Markdown."""


def export(job: ExportJob) -> Path:
    book, pages = job.compiled.book, [page for page in job.edition_pages if page.path]
    check_output(job.output, book.root, book.content, teacher=book.teacher)
    files: dict[str, Content] = dict(used_files(job.compiled, pages))
    code, data = python_files(job.compiled, pages)
    for name in [name for name in data if name.startswith("../")]:
        message = f"the notebooks cannot carry '{name}'; move it into {book.content.name}/"
        job.report.warning(book.config_places["data"], message)
        del data[name]
    ours = [_PACKAGE / "__init__.py", *(file for name in _CARRIED for file in public_files(_PACKAGE / name))]
    files |= {**data, **code, **{file.relative_to(_PACKAGE.parent).as_posix(): file for file in ours}}
    phrases = translator(job.edition.language, book.root).sent_to("python")
    files["tiza/phrases.json"] = json.dumps(phrases).encode()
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


def _cell(kind: str, source: str, *tags: str) -> dict[str, Any]:
    empty: dict[str, Any] = {"execution_count": None, "outputs": []} if kind == "code" else {}
    return {"cell_type": kind, "metadata": {"tags": sorted(tags)}, "source": source.strip("\n"), **empty}


class _NotebookFiller(PlainFiller):
    def notebook(self, page: Page) -> bytes:
        self._code: list[list[dict[str, Any]]] = []
        title = f"<h1>{page.number} {self.fill(page.title, page, 'title')}</h1>"
        if self.compiled.book.teacher:
            title += f"<blockquote><b>{escape(self.t('callout.teacher-copy'))}</b></blockquote>"
        pieces = re.split(f"{_CODE}([0-9]+){_CODE}", to_markdown(self.document(title + self.body(page))))
        cells = []
        for index, piece in enumerate(pieces):
            if index % 2:
                cells += self._code[int(piece)]
            else:
                sections = re.split(r"\n\n(?=## (?![^`]*\n```(?:\n\n|$)))", piece)
                cells += [_cell("markdown", text) for text in sections if text.strip()]
        folder = self.compiled.outcomes[page].trace.folder
        if folder or any(isinstance(slot, WidgetUse | Coding) for slot in page.draft.slots):
            arguments = ", ".join(repr(text) for text in (page.language, folder) if text)
            opening = f"from tiza.handlers.notebook import begin, run_checks, show\n\nbegin({arguments})"
            cells.insert(1, _cell("code", opening))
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
        self._code.append(self._code_cells(activity, outcome))
        cells = Markup(f"<p>{_CODE}{len(self._code) - 1}{_CODE}</p>")
        html = self.templates.render(
            "exports/notebook.html", activity=activity, outcome=outcome, cells=cells, t=self.t
        )
        return self.fill(html, page)

    def _code_cells(self, activity: Activity, outcome: Any) -> list[dict[str, Any]]:
        match activity:
            case Cell():
                return [_cell("code", activity.code.text, *activity.tags)]
            case WidgetUse():
                state = outcome["state"].items()
                values = "".join(
                    f", {name}={value!r}" for name, value in state if isinstance(value, str | float | int)
                )
                return [_cell("code", f"# {self.t('export.live')}\nshow({activity.name!r}{values})")]
            case Practice():
                return [_cell("code", *cell) for cell in activity.notebook_cells(self.t)]
        return []
