"""Writes one question of a Moodle bank."""

import math
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from xml.etree.ElementTree import Element

from tiza.export.moodle_text import MoodleText
from tiza.export.xml import add
from tiza.handlers.dispatch import Json
from tiza.model.draft import Fragment

MAX_NAME = 255
_SMALLEST = 1e-22
"""Moodle widens each tolerance by at least 1e-28, so an answer below this is asked for in smaller units."""
_BREAKS_GAP = re.compile(r"~|[\\&]$")
"""What a Cloze gap has no way to escape."""


@dataclass
class MoodleQuestion:
    """What a kind of question knows as a `Bank`."""

    bank: Element
    writer: MoodleText
    name: str
    before: Fragment
    text: Fragment
    feedback: Fragment
    leave_out: Callable[[str], None]

    def add(self, parent: Element, tag: str, text: str | None = None, /, **attributes: str) -> Element:
        return add(parent, tag, text, **attributes)

    def html(self, parent: Element, tag: str, html: Fragment, **attributes: str) -> Element:
        return self.writer.add(parent, tag, html, **attributes)

    def begin(self, kind: str, text: Fragment | None = None) -> Element:
        question = add(self.bank, "question", type=kind)
        add(add(question, "name"), "text", self.name[:MAX_NAME])
        self.html(question, "questiontext", self.writer.standalone(self.before + (text or self.text)))
        self.html(question, "generalfeedback", self.feedback)
        add(question, "defaultgrade", "1")
        return question

    def typed(self, key: Json) -> None:
        if "low" in key:
            self._numerical(key)
        elif "accepted" in key:
            self._short_answer(key)
        else:
            self.leave_out(f"Moodle cannot mark {key['marker']} answers")

    def cloze(self, key: Json) -> str:
        if any(_BREAKS_GAP.search(word) for word in key.get("options") or key.get("accepted", ())):
            return ""
        if "options" in key:
            choices = (("=" if each in key["accepted"] else "%0%") + _in_gap(each) for each in key["options"])
            return f"{{1:MULTICHOICE:{'~'.join(choices)}}}"
        if "accepted" in key:
            kind = "SHORTANSWER_C" if "case" in key["strict"] else "SHORTANSWER"
            return f"{{1:{kind}:{'~'.join(f'={_in_gap(word)}' for word in _spellings(key))}}}"
        if "low" in key and not _power_of(key):
            return "{{1:NUMERICAL:={}:{}}}".format(*_number(key, 0))
        return ""

    def _answers(self, key: Json) -> list[tuple[Json, str, str]]:
        """The right answer, then the mistakes: each one's key, its share of the mark and its feedback."""
        return [(key, "100", ""), *((each["key"], "0", each["html"]) for each in key.get("mistakes", ()))]

    def _numerical(self, key: Json) -> None:
        power, t = _power_of(key), self.writer.t
        unit = f"10<sup>{power}</sup> ".replace("-", "−") if power else ""
        unit = (unit + escape(key.get("unit", ""))).strip()
        notes = [escape(t("moodle.in-units")).replace("{unit}", unit)] if unit else []
        notes += [escape(t("moodle.figures", figures=key["figures"]))] if "figures" in key else []
        question = self.begin("numerical", self.text + "".join(f"<p>{note}</p>" for note in notes))
        for each, fraction, feedback in self._answers(key):
            value, tolerance = _number(each, power)
            answer = add(question, "answer", fraction=fraction)
            add(answer, "text", value)
            self.html(answer, "feedback", feedback)
            add(answer, "tolerance", tolerance)

    def _short_answer(self, key: Json) -> None:
        question = self.begin("shortanswer")
        add(question, "usecase", str(int("case" in key["strict"])))
        for each, fraction, feedback in self._answers(key):
            for word in _spellings(each):
                answer = add(question, "answer", fraction=fraction)
                add(answer, "text", word)
                self.html(answer, "feedback", feedback)


def _power_of(key: Json) -> int:
    """The power of ten in whose units a tiny answer is given; 0 for any other, and where 0 is right."""
    tiny = abs(key["value"]) < _SMALLEST and not key["low"] <= 0 <= key["high"]
    return math.floor(math.log10(abs(key["value"]))) if tiny else 0


def _number(key: Json, power: int) -> tuple[str, str]:
    """The value and its tolerance, in units of a power of ten."""
    value, tolerance = key["value"] / 10.0**power, (key["high"] - key["low"]) / 2 / 10.0**power
    return repr(value), f"{tolerance:.9g}"


def _spellings(key: Json) -> list[str]:
    """Moodle forgives only case, so what else is forgiven is spelled out. To Moodle a bare * is any text."""
    words = list(key["accepted"])
    if "accents" not in key["strict"]:
        words += [re.sub("(?<=[a-zA-Z])[\u0300-\u036f]+", "", unicodedata.normalize("NFD", w)) for w in words]
    if "spacing" not in key["strict"]:
        words += [
            re.sub(r"(?<=[^\W\d])[ -](?=[^\W\d])", gap, word) for word in words for gap in ("", " ", "-")
        ]
    return list(dict.fromkeys(unicodedata.normalize("NFC", word).replace("*", r"\*") for word in words))


def _in_gap(word: str) -> str:
    """As HTML, with the characters that divide a gap escaped."""
    return escape(re.sub(r"[}#]", r"\\\g<0>", word), quote=False)
