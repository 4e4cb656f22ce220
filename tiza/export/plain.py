"""A page's text for another program to show: plain HTML, with formulas as TeX and links that stand alone."""

import json
from collections.abc import Container
from html import escape

from bs4 import BeautifulSoup

from tiza.model.book import Book, Page
from tiza.model.compiled import Compiled
from tiza.render.slots import SlotFiller
from tiza.render.templates import Templates
from tiza.strings import translator
from tiza.system.theme_files import THEME
from tiza.system.typesetter import TexJob
from tiza.tex.macros import defined_in, expanded, from_table


def book_macros(book: Book) -> dict[str, str]:
    """The book's own, and those that Tiza defines for every book."""
    predefined: dict[str, str] = json.loads((THEME / "js/macros.json").read_bytes())
    return predefined | book.config.tex_macros


class PlainFiller(SlotFiller):
    """Formulas come out as `<span class="math" data-tex>`, as those that Python draws do."""

    def __init__(self, compiled: Compiled, page: Page, present: Container[Page]) -> None:
        root = compiled.book.root
        super().__init__(compiled, page.url, translator(page.language, root), Templates(root), present)
        self._macros = from_table(book_macros(compiled.book))

    def formula(self, job: TexJob) -> str:
        mode, tex, definitions = job
        whole = expanded(tex, self._macros | defined_in(" ".join(definitions))).strip()
        return f'<span class="math {mode}" data-tex="{escape(whole)}"></span>'

    def document(self, html: str) -> BeautifulSoup:
        """Each formula is an empty `<tiza-tex>` with `source`, and `display` if it is one."""
        soup = BeautifulSoup(html, "html.parser")
        for element in soup.select(
            "template, script, style, .derivation-controls, .footnote-back, .visually-hidden"
        ):
            element.extract()
        for math in soup.select("[data-tex]"):
            source = expanded(str(math["data-tex"]), self._macros).strip()
            tag = soup.new_tag("tiza-tex", source=" ".join(source.split()))
            if "display" in math.get_attribute_list("class"):
                tag["display"] = ""
                equation = math.find_parent(class_="equation")
                if number := equation and equation.select_one(".equation-number"):
                    tag["source"] = rf"{tag['source']} \tag*{{{number.extract().text}}}"
                if stop := equation and equation.select_one(".equation-stop"):
                    stop.extract()
            math.replace_with(tag if source else "")
        return soup
