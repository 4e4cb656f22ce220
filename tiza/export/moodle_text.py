"""A lesson's HTML as Moodle shows it: formulas for its MathJax filter, and pictures carried within."""

import base64
from pathlib import PurePosixPath
from urllib.parse import quote, unquote
from xml.etree.ElementTree import Element

from tiza.export.plain import PlainFiller
from tiza.export.xml import add
from tiza.model.book import Page
from tiza.model.compiled import Compiled
from tiza.model.draft import MARKER, Fragment
from tiza.model.targets import Destination
from tiza.render.site import used_files
from tiza.system.site_files import read
from tiza.tex.for_mathjax import for_mathjax


class MoodleText:
    def __init__(self, compiled: Compiled, page: Page) -> None:
        self._compiled, self._page = compiled, page
        self._filler = PlainFiller(compiled, page, {page})
        self._files = dict(used_files(compiled, [page]))
        self.t = self._filler.t

    def add(self, parent: Element, tag: str, html: Fragment, **attributes: str) -> Element:
        """An element of Moodle's that holds HTML, and the files that it shows."""
        element = add(parent, tag, format="html", **attributes)
        soup = self._filler.document(self._filler.fill(html, self._page))
        for math in soup.select("tiza-tex"):
            tex = for_mathjax(str(math["source"]))
            math.replace_with(rf"\[{tex}\]" if math.has_attr("display") else rf"\({tex}\)")
        shown = {}
        for node in soup.select("[src], [href]"):
            name = "src" if node.has_attr("src") else "href"
            address = unquote(str(node[name]))
            if address in self._files:
                shown[PurePosixPath(address).name] = read(self._files[address])
                node[name] = f"@@PLUGINFILE@@/{quote(PurePosixPath(address).name)}"
            elif node.name == "a" and "://" not in address:
                node.unwrap()
        add(element, "text", soup.decode().strip())
        for name, data in shown.items():
            add(element, "file", base64.b64encode(data).decode(), name=name, path="/", encoding="base64")
        return element

    def standalone(self, text: Fragment) -> Fragment:
        """In a bank, "use (1.1)" would point at nothing, so what a question cites follows it."""
        targets = self._compiled.targets[self._page]
        spots = (targets.get(int(index)) for index in MARKER.findall(text))
        cited = (
            self._filler.fill(spot.label.preview, spot.page, "preview")
            for spot in spots
            if isinstance(spot, Destination) and spot.label and spot.label.kind != "section"
        )
        return text + "".join(f"<blockquote>{html}</blockquote>" for html in dict.fromkeys(cited) if html)
