"""Cuts a lesson's plain HTML into a notebook's cells, at the places that are marked for code."""

import re
from collections import deque
from typing import Any

from bs4 import BeautifulSoup, Tag

from tiza.activities.hidden_code import for_browser
from tiza.export.markdown import to_markdown

Cell = dict[str, Any]

_SIGN = "\ue000"
_MARK = re.compile(f"{_SIGN}([0-9]+){_SIGN}")
_SECTION = re.compile(r"\n\n(?=## (?![^`]*\n```(?:\n\n|$)))")


def code_cell(source: str, *tags: str) -> Cell:
    """Jupyter Book's tags that fold a part become Jupyter's own way to collapse it."""
    folded = {
        f"{part}_hidden": True
        for part, tag in (("source", "hide-input"), ("outputs", "hide-output"))
        if tag in tags or "hide-cell" in tags
    }
    metadata = {"tags": sorted(tags), **({"jupyter": folded} if folded else {})}
    return {
        "cell_type": "code",
        "metadata": metadata,
        "source": source.strip("\n"),
        "execution_count": None,
        "outputs": [],
    }


class Cells:
    def __init__(self) -> None:
        self._groups: list[list[Cell]] = []

    def mark(self, cells: list[Cell]) -> str:
        """The HTML that stands where these cells go."""
        self._groups.append(cells)
        return f"<p>{_SIGN}{len(self._groups) - 1}{_SIGN}</p>"

    def mark_listings(self, soup: BeautifulSoup, listed: list[tuple[str, bool]]) -> None:
        """Make cells again of those that the book only lists. Each is its code, and whether it is hidden."""
        pending = deque(listed)
        for listing in soup.select(".code:has(code.language-python)"):
            visible = next((code for code, hidden in pending if not hidden), None)
            if visible is None or _words(listing.select("code")[-1].text) != _words(visible):
                continue
            cells = []
            while pending[0][1]:
                code, _ = pending.popleft()
                cells += [code_cell(code, "hide-input")] if code else []
            pending.popleft()
            fold = listing.parent
            is_folded = (
                fold is not None and fold.name == "details" and len(fold.find_all(recursive=False)) == 2
            )
            whole = fold if fold and is_folded and "dropdown" in fold.get_attribute_list("class") else listing
            cell = code_cell(visible, *["hide-input"] * (whole is fold))
            _take_stored_output(whole, cell)
            whole.replace_with(_parsed(self.mark([*cells, cell])))

    def cut(self, soup: BeautifulSoup) -> list[Cell]:
        self._keep_folds_whole(soup)
        cells: list[Cell] = []
        for index, piece in enumerate(_MARK.split(to_markdown(soup))):
            if index % 2:
                cells += self._groups[int(piece)]
            else:
                texts = (text.strip("\n") for text in _SECTION.split(piece) if text.strip())
                cells += ({"cell_type": "markdown", "metadata": {}, "source": text} for text in texts)
        return cells

    def _keep_folds_whole(self, soup: BeautifulSoup) -> None:
        """A fold, such as a solution, ends with its Markdown cell, so code within one becomes a listing.

        What later cells need of that code follows the fold, in a collapsed cell.
        """
        for heading in soup.select("details h2"):
            heading.name = "h3"
        marks = [(p, found) for p in soup.find_all("p") if (found := _MARK.fullmatch(p.text))]
        codes = ["\n".join(cell["source"] for cell in self._groups[int(found[1])]) for _, found in marks]
        folds = [place.find_parents("details") for place, _ in marks]
        needed = for_browser(codes, list(map(bool, folds)))
        for (place, _), code, holders, kept in reversed(list(zip(marks, codes, folds, needed, strict=True))):
            if holders:
                listing = soup.new_tag("pre")
                listing.append(soup.new_tag("code", attrs={"class": "language-python"}, string=code))
                place.replace_with(listing if code else "")
                if kept:
                    holders[-1].insert_after(_parsed(self.mark([code_cell(kept, "hide-cell")])))


def _take_stored_output(listing: Tag, cell: Cell) -> None:
    """It becomes the cell's own, which running the cell replaces."""
    after = listing.find_next_sibling()
    if not after or listing.find_parent("details"):
        return
    is_folded = after.name == "details"
    output = after.select_one(":scope > .output") if is_folded else after
    if output and "output" in output.get_attribute_list("class"):
        after.extract()
        soup = _parsed("")
        soup.append(output)
        data = {"text/markdown": to_markdown(soup).strip()}
        cell["outputs"] = [{"output_type": "display_data", "data": data, "metadata": {}}]
        if is_folded:
            cell["metadata"].setdefault("jupyter", {})["outputs_hidden"] = True


def _parsed(html: str) -> BeautifulSoup:
    return BeautifulSoup(html, "html.parser")


def _words(code: str) -> list[str]:
    return code.split()
