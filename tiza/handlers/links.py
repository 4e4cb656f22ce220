"""A widget's state as text for an address, the browser's history or saved progress."""

import base64
import json
from typing import Any

from tiza.kit.widget import Widget

LINK_VERSION = 1
MAX_LINK = 600_000


def link_of(widget: Widget, state: dict[str, Any]) -> str | None:
    """Holds what differs from the starting state. None for a widget that takes the reader's own data."""
    controls, start = widget._controls, widget._store.start
    if not controls or not all(control.linkable for control in controls.values()):
        return None
    linked = {name: controls[name].linked(value) for name, value in state.items()}
    changes = {name: value for name, value in linked.items() if value != start[name]}
    text = json.dumps([LINK_VERSION, changes], separators=(",", ":"))
    return base64.urlsafe_b64encode(text.encode()).decode().rstrip("=")


def read_link(widget: Widget, link: str) -> dict[str, Any]:
    version, changes = json.loads(base64.urlsafe_b64decode(link[:MAX_LINK] + "=="))
    if version != LINK_VERSION or not all(widget._controls[name].linkable for name in changes):
        raise ValueError("this link is not for this widget")
    return {name: widget._controls[name].check(state) for name, state in changes.items()}
