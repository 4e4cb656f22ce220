"""One page, with no scripts, on how a class did."""

from tiza.gradebook.marks import Gradebook
from tiza.render.templates import Templates
from tiza.strings import translator
from tiza.system.theme_files import theme_files

SIGNATURE = "tiza report"
"""Tells an earlier report, which may be replaced, from any other page."""


def class_page(gradebook: Gradebook) -> bytes:
    book, edition = gradebook.book, gradebook.book.editions[0]
    styles = theme_files(book.root, "css")
    questions = [(lesson, column) for lesson in gradebook.lessons for column in lesson.scored]
    html = Templates(book.root).render(
        "exports/class.html",
        t=translator(edition.language, book.root),
        edition=edition,
        signature=SIGNATURE,
        style="".join(styles[f"css/{name}.css"].read_text(encoding="utf-8") for name in ("tokens", "class")),
        gradebook=gradebook,
        questions=sorted(questions, key=lambda pair: (-pair[1].count(False), -pair[1].missed)),
    )
    return html.encode()
