"""Names found by a quick look over the whole text, for rules that need to know of them before they come."""

import re

_FOOTNOTE = re.compile(r"\[\^([^\s\[\]]+)\]:")
_FOOTNOTE_CALL = re.compile(r"\[\^([^\s\[\]]+)\](?!:)")
_BRACKETS = re.compile(r"\[[^\[\]]*+\](?![(\[])")
_REFERENCE = re.compile(r"[`<#{](\w++)[`>)}]")
_CITED = re.compile(r"(?<!\w)@(\w+(?:[:./+-]\w+)*)")


class Mentions:
    def __init__(self) -> None:
        self.footnotes: set[str] = set()
        """Those that are defined."""
        self.footnote_calls: set[str] = set()
        """Those that are referred to, even from a comment or a hidden block."""
        self.labels: set[str] = set()
        """Plain words that something may refer to: `(word)` after a formula is then its label."""
        self.citations: set[str] = set()
        """Keys that are cited in brackets: `@key` alone is then a citation too."""

    def scan(self, text: str) -> None:
        if "[^" in text:
            self.footnotes.update(_FOOTNOTE.findall(text))
            self.footnote_calls.update(_FOOTNOTE_CALL.findall(text))
        if "$$ (" in text or "$$(" in text:
            self.labels.update(_REFERENCE.findall(text))
        if "@" in text:
            self.citations.update(_CITED.findall("".join(_BRACKETS.findall(text))))
