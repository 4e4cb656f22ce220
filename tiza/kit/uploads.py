"""Controls for the reader's own data.

The page hands it over once, as a file; the state only names that file.
"""

from __future__ import annotations

from typing import Any

from tiza.kit.control import Control, Event, Stateful, Value, When, icon
from tiza.kit.fields import problem_html
from tiza.kit.numbers import number
from tiza.kit.text import Phrase, Text, escape, to_plain

_LIMIT = 20_000_000

_latest: dict[str, tuple[str, Any]] = {}
"""By path: the stamp of what the page last wrote there, and the value made of it."""


class Upload:
    """A file that the reader opened: its `name`, and its `data` as bytes. It can be a key of a cache.

    >>> Upload("marks.csv", b"7,8,9").data.decode()
    """

    __slots__ = ("data", "name")

    def __init__(self, name: str, data: bytes) -> None:
        self.name, self.data = name, data


class _ReaderData(Control[Value]):
    linkable = False

    def __init__(self, limit: int, label: Text, when: When) -> None:
        super().__init__(label, when)
        self.limit = limit

    def made_of(self, name: str, data: bytes) -> Value:
        raise NotImplementedError

    def refused(self, state: Any) -> bool:
        return isinstance(state, dict) and state["size"] > self.limit

    def received(self, state: dict[str, Any]) -> Value:
        path = state["path"]
        if path not in _latest or _latest[path][0] != state["stamp"]:
            with open(path, "rb") as file:  # noqa: PTH123 - importing pathlib would delay the first frame
                _latest[path] = state["stamp"], self.made_of(state["name"], file.read())
        value: Value = _latest[path][1]
        return value

    def accept(self, widget: Stateful, state: Any, event: Event) -> Any:
        return event["value"]

    def attributes(self, element_id: str) -> str:
        own = f'data-limit="{self.limit}" aria-describedby="{element_id}-problem"'
        return f"{self.input_attributes(element_id)} {own}"

    def problem(self, state: Any, element_id: str) -> str:
        if not self.refused(state):
            return problem_html("", element_id)
        size, limit = number(state["size"] / 1e6), number(self.limit / 1e6)
        said = Phrase("kit.too-large", size=size, limit=limit)
        return problem_html(said, element_id)


class TextArea(_ReaderData[str]):
    """Lines that the reader types or pastes, up to `limit` bytes.

    >>> class Example(Widget):
    ...     text = TextArea(placeholder="Paste a poem")
    ...
    ...     def view(self):
    ...         return Readout("words", len(self.text.split()))
    """

    css = "control-text"

    def __init__(
        self,
        value: str = "",
        *,
        rows: int = 6,
        placeholder: Text = "",
        limit: int = _LIMIT,
        label: Text = "",
        when: When = None,
    ) -> None:
        super().__init__(limit, label, when)
        self.rows, self.placeholder = rows, placeholder
        self.initial = self.check(value)
        """A text that code assigned. Once the reader writes, the state names a file with their text."""

    def made_of(self, name: str, data: bytes) -> str:
        return data.decode()

    def read(self, widget: Stateful, state: Any) -> str:
        return state if isinstance(state, str) else "" if self.refused(state) else self.received(state)

    def check(self, state: Any) -> str:
        if not isinstance(state, str):
            raise TypeError(f"a TextArea holds a str, not {type(state).__name__}")
        return state

    def parse(self, text: str) -> str:
        return text

    def html(self, widget: Stateful, state: Any, element_id: str) -> str:
        held, text = ("", escape(state)) if isinstance(state, str) else (" data-held", "")
        return (
            f'{self.label_html(element_id)}<textarea {self.attributes(element_id)} rows="{self.rows}" '
            f'wrap="off" '
            f'spellcheck="false" placeholder="{escape(str(self.placeholder))}"{held}>\n{text}</textarea>'
            + self.problem(state, element_id)
        )


class File(_ReaderData[Upload | None]):
    """A file that the reader opens, as an `Upload`, or `None`. Assign `None` to clear it.

    >>> class Example(Widget):
    ...     file = File(accept=".csv")
    ...
    ...     def view(self):
    ...         return Note(literal(self.file.name) if self.file else "Open a file.")
    """

    css = "control-file"
    initial = None

    def __init__(
        self, *, accept: str = ".csv,.txt", limit: int = _LIMIT, label: Text = "", when: When = None
    ) -> None:
        super().__init__(limit, label, when)
        self.kinds = accept

    def made_of(self, name: str, data: bytes) -> Upload:
        return Upload(name, data)

    def read(self, widget: Stateful, state: Any) -> Upload | None:
        return None if state is None or self.refused(state) else self.received(state)

    def check(self, state: Any) -> None:
        if state is not None:
            raise TypeError("only the reader can open a file; code may assign None to clear it")

    def html(self, widget: Stateful, state: Any, element_id: str) -> str:
        invitation = Phrase("kit.choose-file")
        shown = escape(state["name"] if state else to_plain(invitation))
        return (
            f'{self.label_html(element_id)}<div class="drop">{icon("M8 11V3M4.5 6.5L8 3l3.5 3.5M3 13.5h10")}'
            f'<span>{shown}</span><input type="file" {self.attributes(element_id)} '
            f'accept="{escape(self.kinds)}"></div>{self.problem(state, element_id)}'
        )
