"""Turns what a cell emitted into the outputs that its page shows."""

from tiza.activities.model import Cell
from tiza.execute.session import Session
from tiza.handlers.bundles import FOREIGN
from tiza.handlers.console import settled
from tiza.handlers.dispatch import Json
from tiza.handlers.html_tags import Tag, edit_tags
from tiza.markdown.sanitize import sanitized
from tiza.model.cells import GluedValue, Output
from tiza.model.outcomes import Notice


def outputs_of(cell: Cell, reply: Json, session: Session) -> list[Output]:
    outputs = []
    for part in settled(reply["emitted"]):
        if part["kind"] == "glue":
            html = _output(part["part"], cell, session).html
            session.trace.glued[part["name"]] = GluedValue(part["text"], html)
        else:
            outputs.append(_output(part, cell, session))
    if "failure" in reply and "figure" not in cell.muted:
        outputs.append(Output("traceback", _clean(reply["failure"]["traceback"])))
    return outputs


def _output(part: Json, cell: Cell, session: Session) -> Output:
    if "text" in part:
        return Output(part["kind"], _clean(part["text"]))

    def notice(message: str) -> None:
        session.trace.notices.append(Notice(message, cell.place, key=message))

    def drop_if_loaded(tag: Tag) -> None:
        source = tag.attributes.get("src") or (tag.name in ("image", "use") and tag.attributes.get("href"))
        if tag.name == "iframe" or (source and not source.startswith(("data:", "#"))):
            tag.keep_tags = False
            notice("this cell's output names a file that it does not carry; show it with Image(filename=...)")

    if part.get("lost"):
        notice("an output of this cell needs Jupyter to be shown; draw it as an image")
    # Every second piece is a value's own HTML.
    pieces = ["", part["html"]] if part["kind"] == "html" else part["html"].split(FOREIGN)
    pieces[1::2] = (edit_tags(sanitized(piece), drop_if_loaded) for piece in pieces[1::2])
    html = "".join(pieces)
    if cell.description:
        html = edit_tags(html, lambda tag: tag.name == "img" and tag.attributes.update(alt=cell.description))
    return Output(part["kind"], html=session.typeset(_clean(html), cell.place))


def _clean(text: str) -> str:
    """NUL would pass for a slot's marker."""
    return text.encode(errors="replace").decode().replace("\0", "")
