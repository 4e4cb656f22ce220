"""The page as plain text, a section at a time, for the search index."""

from tiza.model.draft import Passage


class SearchText:
    def __init__(self, passages: list[Passage]) -> None:
        self._passages = passages
        self._anchor = ""
        self.heading = ""
        """Of the current section; "" before the first."""
        self.words: list[str] = []
        """The text of the current section so far, in pieces. Whatever writes visible text adds it here."""

    def since(self, start: int) -> str:
        """The text that was added after `words` had this length."""
        return " ".join("".join(self.words[start:]).split())

    def start_section(self, anchor: str, heading: str) -> None:
        text = self.since(0)
        if text or self._anchor:
            self._passages.append(Passage(self._anchor, self.heading, text))
        self.words, self._anchor, self.heading = [], anchor, heading
