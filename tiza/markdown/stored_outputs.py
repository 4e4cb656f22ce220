"""The outputs that a notebook has stored for a cell."""

import itertools
import re
import unicodedata
from collections.abc import Collection, Iterator
from html import escape
from typing import Any

from tiza.diagnostics import Place
from tiza.handlers import bundles
from tiza.handlers.console import overwritten
from tiza.markdown.addresses import attachment
from tiza.markdown.data_text import data_html, data_markdown
from tiza.markdown.page import PageState, clean
from tiza.markdown.sanitize import sanitized_svg
from tiza.model.cells import GluedOutput, GluedValue
from tiza.model.draft import Fragment
from tiza.system.yaml_data import as_table, at

Json = dict[str, Any]

_TERMINAL_CODE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_MEDIA = re.compile(r"<(?:img|svg|audio|video|a)\b")
_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
_WIDGET_STATE = "application/vnd.jupyter.widget-state+json"
_UNSHOWN_GLUE = "application/papermill.record/"
_NEEDS_JUPYTER = "an output of this cell needs Jupyter to be shown; save it as an image"


class StoredOutputs:
    """`metadata` is the notebook's, and `tags` are the cell's."""

    def __init__(self, page: PageState, place: Place, metadata: Json, tags: Collection[str]) -> None:
        self._page, self._place, self._tags = page, place, tags
        states = as_table(as_table(metadata.get("widgets")).get(_WIDGET_STATE))
        self._widgets = as_table(states.get("state", states))
        self._shown_widgets: set[str] = set()

    def html(self, outputs: object) -> Fragment:
        """Values that the cell glued are kept, whatever its tags remove."""
        shown = []
        for output in _with_streams_joined(outputs):
            data = as_table(output.get("data"))
            if name := text_of(at(output, "metadata.scrapbook.name")):
                self._glue(name, {mime.removeprefix(_UNSHOWN_GLUE): value for mime, value in data.items()})
            removed = {"remove-output", "remove-cell", f"remove-{output.get('name')}"}
            if removed.isdisjoint(self._tags) and not any(mime.startswith(_UNSHOWN_GLUE) for mime in data):
                shown.append(self._output(output))
        return "".join(shown)

    def _glue(self, name: str, data: Json) -> None:
        html = self._output({"data": data}) if data.keys() - {"text/plain"} else ""
        text = re.sub(r"^np\.\w+\((.*)\)$", r"\1", text_of(data.get("text/plain")))
        self._page.draft.mark(GluedOutput(place=self._place, name=name, value=GluedValue(text, html)))

    def _output(self, output: Json) -> Fragment:
        page, place = self._page, self._place
        if output.get("output_type") == "stream":
            return self._console(text_of(overwritten(output["text"])), failed=output.get("name") == "stderr")
        if output.get("output_type") == "error":
            # A traceback quotes the cell's code.
            lines = [] if "remove-input" in self._tags else _list(output.get("traceback"))
            said = f"{text_of(output.get('ename'))}: {text_of(output.get('evalue'))}"
            return self._console("\n".join(map(text_of, lines)) or said, failed=True)
        data = as_table(output.get("data"))
        plain = text_of(data.get("text/plain"))
        if _WIDGET_VIEW in data:
            return self._widget_view(text_of(as_table(data[_WIDGET_VIEW]).get("model_id")), plain)
        if svg := text_of(data.get("image/svg+xml")):
            data = data | {"image/svg+xml": sanitized_svg(svg)}
        if address := attachment(page, data, place):
            return self._image(address, as_table(output.get("metadata")))
        for kind in ("text/markdown", "text/latex"):
            if text := text_of(data.get(kind)):
                return data_markdown(page, text, place)
        if html := text_of(data.get("text/html")):
            if (shown := self._html(html)) is not None:
                return shown
        elif plain:
            return self._console(plain)
        if data:
            page.warn(place, _NEEDS_JUPYTER)
        return self._console(plain)

    def _image(self, address: Fragment, metadata: Json) -> Fragment:
        alt = escape(text_of(metadata.get("alt"))) or self._page.t("markdown.stored-figure")
        # A figure that was saved for a dense screen says at what size to show it.
        widths = (as_table(details).get("width") for details in metadata.values())
        width = next((f' width="{width}"' for width in widths if isinstance(width, int)), "")
        return f'<img src="{address}" alt="{alt}"{width} loading="lazy">'

    def _html(self, html: str) -> Fragment | None:
        """None if only Jupyter could draw it."""
        page = self._page
        frames, interval = bundles.animation_frames(html)
        if frames:
            pairs = (frame.removeprefix("data:").split(";base64,") for frame in frames)
            addresses = [attachment(page, {mime: data}, self._place) for mime, data in pairs]
            return bundles.animation_html(addresses, interval, page.t("markdown.stored-figure"))
        # A map by folium is a whole document.
        if "<iframe srcdoc=" in html:
            return bundles.program_html(html, page.t("kit.show-program"))
        start = len(page.search.words)
        shown = data_html(page, html if "<iframe" in html else bundles.for_page(html), self._place)
        if "".join(page.search.words[start:]).strip() or _MEDIA.search(shown):
            return shown
        return None if bundles.needs_jupyter(html) else ""

    def _widget_view(self, model: str, plain: str) -> Fragment:
        if model in self._widgets:
            return self._widget(model)
        # A progress bar has nothing to say once the work is over.
        if "%|" not in plain:
            fix = "save the notebook with its widgets' state, or set 'live = true' in book.toml"
            self._page.warn(self._place, f"this cell shows a widget whose state is not stored; {fix}")
        return ""

    def _widget(self, model: str) -> Fragment:
        """An ipywidget as it was last seen: its outputs, and the value of each control."""
        if model in self._shown_widgets:
            return ""
        self._shown_widgets.add(model)
        page, state = self._page, as_table(as_table(self._widgets.get(model)).get("state"))
        kind, value = text_of(state.get("_model_name")), state.get("value")
        if "outputs" in state:
            return self.html(state["outputs"])
        if "children" in state:
            children = (text_of(child).removeprefix("IPY_MODEL_") for child in _list(state["children"]))
            return "".join(map(self._widget, children))
        if kind in ("HTMLModel", "HTMLMathModel"):
            return data_html(page, text_of(value), self._place)
        if at(state, "_model_module") != "@jupyter-widgets/controls" or kind in (
            "ImageModel",
            "AudioModel",
            "VideoModel",
        ):
            page.warn(self._place, _NEEDS_JUPYTER)
            return ""
        if labels := _list(state.get("_options_labels")):
            chosen = _list(state.get("index")) or [state.get("index")]
            value = ", ".join(text_of(label) for index, label in enumerate(labels) if index in chosen)
        said = " = ".join(filter(None, [text_of(state.get("description")), text_of(str(value))]))
        return "" if value is None else f'<p class="stored-control">{escape(said)}</p>'

    def _console(self, text: str, *, failed: bool = False) -> Fragment:
        text = _TERMINAL_CODE.sub("", text).rstrip()
        self._page.search.words += (text, " ")
        kind = ' class="stderr"' if failed else ""
        return text and f'<pre tabindex="0"{kind}>{escape(text, quote=False)}</pre>'


def text_of(value: object) -> str:
    """The format keeps text either whole or as a list of lines."""
    return unicodedata.normalize("NFC", clean(_raw_text(value)).encode(errors="replace").decode())


def _raw_text(value: object) -> str:
    return value if isinstance(value, str) else "".join(x for x in _list(value) if isinstance(x, str))


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def _with_streams_joined(outputs: object) -> Iterator[Json]:
    """Jupyter stores a stream in as many pieces as it arrived in."""
    tables = map(as_table, _list(outputs))
    for stream, run in itertools.groupby(
        tables, lambda each: each.get("output_type") == "stream" and str(each.get("name"))
    ):
        if stream:
            yield {
                "output_type": "stream",
                "name": stream,
                "text": "".join(_raw_text(each.get("text")) for each in run),
            }
        else:
            yield from run
