"""The whole build: load, parse, resolve, run Python, render, write."""

from pathlib import Path
from typing import Self

from tiza.diagnostics import Report
from tiza.execute.pages import Runner
from tiza.load import content_folder, load
from tiza.load.extensions import Extensions
from tiza.load.lessons import Lessons
from tiza.load.settings import Settings
from tiza.model.book import Page
from tiza.model.compiled import Compiled, job_for
from tiza.model.draft import Draft, Formula
from tiza.registry import Registry
from tiza.render.glue import check_glue
from tiza.render.site import render_site
from tiza.resolve import resolve
from tiza.system import spinner
from tiza.system.typesetter import Typesetter
from tiza.system.write import check_output, recover, write_site


class Builder:
    """Compiles one book. Asked again, it redoes only what changed."""

    def __init__(self, root: Path, *, teacher: bool = False) -> None:
        self._root, self._teacher = root, teacher
        self._lessons, self._runner = Lessons(root), Runner()
        self._typesetter: Typesetter | None = None
        self.extensions = Extensions(root)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._runner.close()
        if self._typesetter:
            self._typesetter.close()

    def compile(
        self, report: Report, *, flat: bool = False, url: str | None = None, first: str = ""
    ) -> Compiled:
        """The result may be used until the builder is closed.

        Given the address of a page to run `first`, others may be left `behind` for the next call.
        """
        with self.extensions.blaming():
            settings = Settings(self._root, content_folder(self._root), report, url)
            return self._compile(settings, report, flat, first)

    def registry(self) -> Registry:
        """Faults in the settings are left for `compile` to report."""
        return self.extensions.registry(Settings(self._root, content_folder(self._root), Report(), None))

    def _compile(self, settings: Settings, report: Report, flat: bool, first: str) -> Compiled:
        registry = self.extensions.registry(settings)
        typesetter = self._typesetter_for(settings.config.tex_macros)
        self._lessons.begin(settings.config.tex_macros, registry)

        def draft(page: Page) -> Draft:
            parsed = self._lessons.draft(page)
            formulas = (slot for slot in parsed.slots if isinstance(slot, Formula))
            typesetter.expect(
                job_for(formula, formula.tex) for formula in formulas if "\0" not in formula.tex
            )
            return parsed

        with spinner.step("Reading the lessons"):
            book = load(self._root, settings, draft, report, flat, self._teacher)
        typesetter.flush()
        targets = resolve(book, report)
        outcomes = self._runner.run(book, typesetter, report, first)
        compiled = Compiled(book, targets, outcomes, typesetter, frozenset(self._runner.behind))
        with spinner.step("Typesetting"):
            _check_formulas(compiled, report)
        check_glue(compiled, report)
        return compiled

    def _typesetter_for(self, macros: dict[str, str]) -> Typesetter:
        if self._typesetter and self._typesetter.macros == macros:
            return self._typesetter
        self._runner.close()
        if self._typesetter:
            self._typesetter.close()
        self._typesetter = Typesetter(macros)
        return self._typesetter


def build(root: Path, output: Path, report: Report, url: str | None, *, teacher: bool = False) -> int:
    """Write the site unless the report fails, and return the number of its pages."""
    recover(output)
    check_output(output, root, content_folder(root), teacher=teacher)
    with Builder(root, teacher=teacher) as builder:
        compiled = builder.compile(report, url=url)
        if not report.failed:
            site = render_site(compiled, keepable=True)
            with spinner.step("Writing the site"):
                write_site(site.files, output, teacher=teacher)
    return len(compiled.book.pages)


def _check_formulas(compiled: Compiled, report: Report) -> None:
    pages = compiled.book.pages
    jobs = [
        (compiled.job(p, slot), slot.place)
        for p in pages
        for slot in p.draft.slots
        if isinstance(slot, Formula)
    ]
    faulty = compiled.typesetter.faulty({job for job, _ in jobs})
    for job, place in jobs:
        if job in faulty:
            problem = compiled.typesetter.problem(job)
            fix = "check its braces and commands"
            if problem.startswith("Undefined control sequence"):
                fix = "check its spelling, or define it under [macros] in book.toml"
            report.warning(place, f"this formula cannot be typeset ({problem}); {fix}")
