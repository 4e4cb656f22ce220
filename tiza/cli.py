"""The `tiza` command. Each subcommand imports what it needs, so that the others start quickly."""

import contextlib
import gc
import io
import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import click

from tiza import __version__
from tiza.diagnostics import Report, TizaError, did_you_mean, explain

book_argument = click.argument("book", type=click.Path(path_type=Path), default=".")
teacher_option = click.option(
    "--teacher", is_flag=True, help="The teacher's copy, with {teacher} blocks and every solution."
)


class Commands(click.Group):
    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in self.commands and not args[0].startswith("-"):
            ctx.fail(f"there is no command '{args[0]}'{did_you_mean(args[0], self.commands)}")
        return super().resolve_command(ctx, args)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="tiza")
def tiza() -> None:
    """Turn Markdown lessons with LaTeX into an interactive textbook.

    BOOK is a folder with content/, or just a folder of Markdown. By default, the current folder.
    """


@contextlib.contextmanager
def reporting(book: Path, *, strict: bool = False) -> Iterator[tuple[Path, Report]]:
    """Gives the book's folder and a report. Afterwards prints the report, and exits if it holds an error."""
    from tiza.load import book_root

    root, report = book_root(book), Report(strict=strict)
    try:
        yield root, report
    except TizaError as error:
        if not error.place:
            raise
        report.error(error.place, error.message)
    finally:
        for line in report.lines(root):
            click.echo(line, err=True)
    if report.failed:
        sys.exit(1)


@tiza.command()
@book_argument
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Instead of BOOK/site or BOOK/site-teacher.",
)
@click.option("--strict", is_flag=True, help="Treat warnings as errors.")
@click.option("--url", metavar="ADDRESS", help="Its web address, instead of book.toml's 'url'.")
@teacher_option
@click.option("--rerun", is_flag=True, help="Run all the Python again, though nothing has changed.")
def build(book: Path, output: Path | None, strict: bool, url: str | None, teacher: bool, rerun: bool) -> None:
    """Write the book's site."""
    started = time.perf_counter()
    from tiza.build import build as build_site
    from tiza.execute.transcript import forget_results

    with reporting(book, strict=strict) as (root, report):
        output = output or root / ("site-teacher" if teacher else "site")
        if rerun:
            forget_results(root)
        pages = build_site(root, output, report, url, teacher=teacher)
    seconds = time.perf_counter() - started
    click.echo(f"Built {_count(pages, 'page')} in {seconds:.1f} s. Open {output / 'index.html'}")


@tiza.command()
@book_argument
@click.option("--port", type=click.IntRange(0, 65535), help="Instead of 8000, or a free one.")
@click.option("--open", "show", is_flag=True, help="Open the book in a browser.")
@teacher_option
def serve(book: Path, port: int | None, show: bool, teacher: bool) -> None:
    """Preview the book on this computer, rebuilt as you save."""
    from tiza.load import book_root
    from tiza.serve import serve as serve_book

    with contextlib.suppress(KeyboardInterrupt):
        serve_book(book_root(book), port, show, teacher=teacher)


@tiza.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--lang", type=click.Choice(["es", "en"]), help="Its language; otherwise English, or that of the notes."
)
def new(folder: Path, lang: str | None) -> None:
    """Start a small working book in DIR. If DIR holds notes already, they become the book."""
    from tiza.new import new_book

    notes = new_book(folder, lang)
    done = (
        f"Made a book of the {_count(notes, 'lesson')} in {folder}"
        if notes
        else f"Started a book in {folder}"
    )
    click.echo(f'{done}. To see it: tiza serve "{folder}" --open')


@tiza.command()
@book_argument
def check(book: Path) -> None:
    """Build strictly, then run all the book's Python as a browser would. Writes nothing."""
    from tiza.check import check as check_book

    with reporting(book, strict=True) as (root, report):
        pages, runs = check_book(root, report)
    click.echo(f"Checked {_count(pages, 'page')} and {_count(runs, 'run')} of Python: no problems.")


@tiza.command()
@click.argument("kind", metavar="FORMAT")
@book_argument
@click.option(
    "-o", "--output", required=True, type=click.Path(path_type=Path), help="The file or folder to write."
)
@click.option(
    "--page", "pages", multiple=True, metavar="NAME", help="Only this lesson, or FIRST..LAST. Repeatable."
)
@click.option("--lang", metavar="CODE", help="Only this edition.")
@click.option("--variants", type=click.IntRange(1, 1000), default=5, show_default=True, help="Of each drill.")
@click.option("--strict", is_flag=True, help="Treat warnings as errors.")
@teacher_option
def export(
    kind: str,
    book: Path,
    output: Path,
    pages: tuple[str, ...],
    lang: str | None,
    variants: int,
    strict: bool,
    teacher: bool,
) -> None:
    """Package the book for delivery.

    \b
    zip         the site, to read offline
    html        one lesson (--page) as a single file
    scorm       a SCORM 1.2 package, with grades
    pdf         the book on paper, with an answer key
    ipynb       a folder with a notebook for each lesson
    moodle-xml  a Moodle question bank (--variants)

    A book's extensions may add other formats.
    """
    from tiza.build import Builder
    from tiza.export.job import ExportJob, chosen_pages
    from tiza.system import spinner
    from tiza.system.write import keep_from_students

    with reporting(book, strict=strict) as (root, report), Builder(root, teacher=teacher) as builder:
        if teacher:
            keep_from_students(output, root)
        chosen = builder.registry().export_named(kind)
        compiled = builder.compile(report, flat=chosen.flat)
        if not report.failed:
            job = ExportJob(compiled, output, report, chosen_pages(compiled.book, pages, lang), variants)
            with spinner.step(f"Exporting {kind}"), builder.extensions.blaming():
                output = chosen.write(job)
    size = sum(file.stat().st_size for file in (output, *output.rglob("*")) if file.is_file())
    click.echo(f"Wrote {output} ({f'{size / 1e6:.1f} MB' if size > 1e5 else f'{size / 1e3:.0f} kB'})")


@tiza.command(name="report")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(path_type=Path),
    help="The spreadsheet, such as grades.csv. A page about the class is written beside it.",
)
@click.option("--book", type=click.Path(path_type=Path), default=".", help="Instead of the current folder.")
def class_report(files: tuple[Path, ...], output: Path, book: Path) -> None:
    """Mark the files that students handed in. A FILE may be a folder of them."""
    from tiza.gradebook import write_report

    with reporting(book) as (root, report):
        students = write_report(root, files, output, report)
    click.echo(f"Marked {_count(students, 'student')}. Wrote {output} and {output.with_suffix('.html')}")


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def main() -> None:
    if sys.getfilesystemencoding() != "utf-8":
        # Python can only be told at its start to read file names as UTF-8 whatever the locale.
        sys.exit(subprocess.call([sys.executable, "-X", "utf8", "-P", "-m", "tiza", *sys.argv[1:]]))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    # Ended by another program, it tidies up as it does after Ctrl+C.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # A build makes millions of small objects and few cycles, so Python need not look for those so often.
    gc.set_threshold(100_000)
    try:
        tiza(prog_name="tiza")
    except Exception as error:
        if os.environ.get("TIZA_DEBUG"):
            raise
        sys.exit(f"tiza: error: {explain(error)}")
    finally:
        # Nor need it go through them all once more, just to end.
        gc.freeze()
