"""Shows a widget in Jupyter, as a still: plots as SVG images, and the rest as Markdown."""

import base64
import itertools
from typing import Any

from tiza.kit.control import Store
from tiza.kit.displays import Formula, Heading, Matrix, Note, Readout, Table
from tiza.kit.figure import Figure
from tiza.kit.layout import parts_of
from tiza.kit.loading import widget_class
from tiza.kit.media import Picture, Sound
from tiza.kit.numbers import tex
from tiza.kit.part import Part, one_of, walk
from tiza.kit.text import to_plain


def show(name: str, /, **state: Any) -> None:
    """Display the widget `name`. Keywords are the states of its controls, as a link would hold them."""
    publish(bundles(name, state))


def publish(outputs: list[dict[str, str]]) -> None:
    from IPython.display import publish_display_data

    for bundle in outputs:
        publish_display_data(bundle)  # type: ignore[no-untyped-call]


def bundles(
    name: str, state: dict[str, Any], source: str = "", start: dict[str, Any] | None = None
) -> list[dict[str, str]]:
    """Jupyter's outputs for a widget, each by MIME type.

    `start` is what the lesson's options set, and `state` what the reader asks for. `source` is the code of a
    widget that is written in a lesson.
    """
    widget = widget_class(name, {"code": source, "path": name, "line": 1} if source else None)()
    widget._store = Store(widget._controls, widget._store.start | (start or {}))
    for key, value in state.items():
        control = widget._controls[one_of(key, widget._controls, "a control of this widget")]
        if value != widget._store.start[key]:
            widget._store.put(key, control.check(value))
            widget.changed(key)
    found: list[dict[str, str]] = []
    parts = walk(parts_of(widget.view()))
    for are_files, group in itertools.groupby(parts, lambda part: isinstance(part, Figure | Picture | Sound)):
        members = list(group)
        if are_files:
            found += map(_file, members)
        elif text := "\n\n".join(filter(None, map(_markdown, members))):
            found.append({"text/markdown": text, "text/plain": text})
    return found


def _file(part: Any) -> dict[str, str]:
    match part:
        case Sound():
            return {"text/html": part._repr_html_(), "text/plain": to_plain(part.label)}
        case Picture():
            return {
                "image/png": base64.b64encode(part.png).decode(),
                "text/plain": to_plain(part.description),
            }
    return {"image/svg+xml": part.svg(), "text/plain": repr(part)}


def _markdown(part: Part) -> str:
    match part:
        case Readout():
            return f"{part.label}: **{part.shown}** {part.unit}".rstrip()
        case Note():
            return str(part.text)
        case Heading():
            return f"**{part.text}**"
        case Matrix():
            return _markdown(Formula(part))
        case Formula():
            pieces = (tex(p.values, p.digits) if isinstance(p, Matrix) else str(p) for p in part.pieces)
            return f"{part.label}\n\n$${' '.join(pieces)}$$".lstrip()
        case Table() if part.rows:
            width = len(part.rows[0])
            rows = (part.header or [""] * width, ["---"] * width, *part.rows)
            lines = (" | ".join(str(cell).replace("|", r"\|") for cell in row) for row in rows)
            return "\n".join([f"{part.caption}\n", *(f"| {line} |" for line in lines)]).lstrip()
    return ""
