"""Proves the key of a typed answer with the page's own marker, and writes that answer out."""

from collections.abc import Sequence
from html import escape

from tiza.activities.hosts import Session
from tiza.diagnostics import Place
from tiza.handlers.dispatch import Json


def refusal(key: Json, session: Session) -> str:
    """Why the author's own answer is not accepted, as the end of a message; "" if it is."""
    return refusals([key], session)[0]


def refusals(keys: Sequence[Json], session: Session) -> list[str]:
    verdicts = session.marker.mark_texts(((key, key["shown"]) for key in keys), session.language)
    return [
        ""
        if verdict.result == "right"
        else f"'{key['shown']}' is not accepted: {verdict.reason() or 'it is wrong'}"
        for key, verdict in zip(keys, verdicts, strict=True)
    ]


def accepts(pairs: Sequence[tuple[Json, Json]], session: Session) -> list[bool]:
    """For each key and the key of a mistake, whether that mistake would be marked right."""
    answers = ((key, mistake["shown"]) for key, mistake in pairs)
    return [verdict.result == "right" for verdict in session.marker.mark_texts(answers, session.language)]


def answer_html(key: Json, session: Session, place: Place) -> str:
    tex = session.marker.tex(key, key["shown"], session.language)
    return session.typeset(f"<tiza-math>{escape(tex)}</tiza-math>", place) if tex else escape(key["shown"])
