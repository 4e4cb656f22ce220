"""Jupyter's display protocol: turns a value into a part of a cell's output.

A part has a `kind`: `value` with `text`; `figure` with `html` that Tiza wrote; or `html` with `html` that the
value wrote, which whoever shows it must clean.
"""

import base64
import contextlib
import importlib
import itertools
import os
import re
import sys
from collections.abc import Callable, Iterator
from html import escape
from typing import Any

from tiza.handlers import bundles, console
from tiza.handlers.dispatch import Json
from tiza.kit.layout import output_html
from tiza.kit.text import Phrase, math_html, to_html

_BACKEND = os.environ["MPLBACKEND"] = "module://tiza.handlers.pyplot"
_METHODS = {
    "text/html": "_repr_html_",
    "text/markdown": "_repr_markdown_",
    "text/latex": "_repr_latex_",
    "image/svg+xml": "_repr_svg_",
    "image/png": "_repr_png_",
    "image/jpeg": "_repr_jpeg_",
    "image/gif": "",
    "image/webp": "",
    "application/javascript": "_repr_javascript_",
}
"""The richest first, as in Jupyter."""

_WHOLE_FORMULA = re.compile(r"\$\$?([^$]+)\$?\$|\\\[(.+)\\\]|(\\begin\{.+)", re.DOTALL)
_FORMULA = re.compile(
    r"(?P<code>(?P<ticks>`+).+?(?P=ticks))|\$\$[^$]+\$\$|\$(?!\s)[^$\n]+(?<!\s)\$(?!\d)", re.DOTALL
)
_BLOCK_SYNTAX = re.compile(r"^\s*(?:#+ |[-+*>] |\d+[.)] |```|\||---)|\]\(|<\w+[ >]|\b_\w", re.MULTILINE)
_numbers = itertools.count(1)


class DisplayHandle:
    """An output that the same cell can draw again in its place."""

    def __init__(self, display_id: str) -> None:
        self.display_id = display_id

    def update(self, value: object, **options: Any) -> None:
        update_display(value, display_id=self.display_id, **options)


def display(
    *values: Any,
    raw: bool = False,
    clear: bool = False,
    display_id: str | bool | None = None,
    update: bool = False,
    **_: object,
) -> DisplayHandle | None:
    """Show values as a cell shows its last one. A `raw` value maps MIME types to data."""
    name = f"display-{next(_numbers)}" if display_id is True else display_id
    if clear:
        clear_output(wait=True)
    for value in values:
        if not raw and (own := _method(value, "_ipython_display_")):
            own()
            continue
        part = _best_part(value.get, {}, lambda: "") if raw else part_for(value)
        console.current().send(part | ({"id": name, "replaces": update} if name else {}))
    return DisplayHandle(name) if name and not update else None


def update_display(value: object, *, display_id: str, **options: Any) -> None:
    display(value, display_id=display_id, update=True, **options)


def publish_display_data(data: Json, *_: object, **__: object) -> None:
    display(data, raw=True)


def clear_output(wait: bool = False) -> None:
    """With `wait`, the old output stays until there is a new one."""
    console.current().clear(wait=wait)


def show_result(value: object) -> None:
    # `plt.plot(...)` returns its lines, and nobody wants to read those.
    sample = value[0] if isinstance(value, list) and value else value
    module = type(sample).__module__
    drawn = module in ("matplotlib.figure", "matplotlib.animation") or hasattr(value, "_repr_png_")
    if value is not None and (drawn or not module.startswith(("matplotlib.", "mpl_toolkits."))):
        display(value)


@contextlib.contextmanager
def showing_figures() -> Iterator[None]:
    """Show the figures that the code leaves open. If it fails they are dropped, or the next cell would."""
    # Some packages choose a backend as they are imported, which `%matplotlib inline` undoes in Jupyter.
    if (pyplot := sys.modules.get("matplotlib.pyplot")) and pyplot.get_backend() != _BACKEND:
        pyplot.switch_backend(_BACKEND)
    try:
        yield
        if "matplotlib.pyplot" in sys.modules:
            importlib.import_module("tiza.handlers.pyplot").show()
    finally:
        close_figures()


def close_figures() -> None:
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")


def part_for(value: Any) -> Json:
    if _is_instance(value, "matplotlib.figure", "Figure"):
        return {"kind": "figure", "html": importlib.import_module("tiza.handlers.pyplot").figure_html(value)}
    if _is_instance(value, "matplotlib.animation", "Animation"):
        sys.modules["matplotlib.pyplot"].close(value._fig)
        return _html_part(value.to_jshtml())
    if html := output_html(value):
        return {"kind": "figure", "html": html}
    given = method(include=None, exclude=None) if (method := _method(value, "_repr_mimebundle_")) else None
    bundle, metadata = given if isinstance(given, tuple) else (given or {}, {})

    def data(mime: str) -> Any:
        method = _method(value, _METHODS.get(mime, ""))
        return bundle[mime] if mime in bundle else method and method()

    return _best_part(data, metadata, lambda: repr(value))


def _best_part(data_of: Callable[[str], Any], metadata: Json, plain: Callable[[], str]) -> Json:
    scripted = False
    for mime in _METHODS:
        data = data_of(mime)
        data, details = data if isinstance(data, tuple) else (data, metadata.get(mime, metadata))
        if not data:
            continue
        if mime.startswith("image/"):
            return {"kind": "figure", "html": _image_html(mime, data, details)}
        if mime == "application/javascript":
            scripted = True
        elif mime == "text/html" and bundles.needs_jupyter(data) and data_of("image/png"):
            continue
        else:
            return _TEXT_PARTS[mime](data)
    text = data_of("text/plain") or plain()
    if scripted or not text:
        return {
            "kind": "figure",
            "html": f'<p class="outcome">{to_html(Phrase("kit.needs-jupyter"))}</p>',
            "lost": True,
        }
    return {"kind": "value", "text": f"{text}\n"}


def _html_part(html: str) -> Json:
    frames, interval = bundles.animation_frames(html)
    if frames:
        html = bundles.animation_html([escape(frame) for frame in frames], interval, "matplotlib")
        return {"kind": "figure", "html": html}
    html = bundles.for_page(html)
    if bundles.needs_jupyter(html):
        return {"kind": "figure", "html": bundles.program_html(html, to_html(Phrase("kit.show-program")))}
    return {"kind": "html", "html": html}


def _latex_part(latex: str) -> Json:
    whole = _WHOLE_FORMULA.fullmatch(latex.strip())
    html = math_html(whole[whole.lastindex or 0], display=True) if whole else f"<p>{to_html(latex)}</p>"
    return {"kind": "figure", "html": html}


def _markdown_part(text: str) -> Json:
    """Only headings, lists, tables and links need a Markdown parser, which the browser may not have."""
    if not _BLOCK_SYNTAX.search(text):
        return {"kind": "html", "html": f"<p>{to_html(text)}</p>"}
    formulas: list[str] = []

    def set_aside(formula: re.Match[str]) -> str:
        formulas.append(to_html(formula[0]))
        return f"\ue000{len(formulas) - 1}\ue001"

    parser = importlib.import_module("markdown_it").MarkdownIt().enable(["table", "strikethrough"])
    html = parser.render(_FORMULA.sub(lambda found: found["code"] or set_aside(found), text))
    return {"kind": "html", "html": re.sub("\ue000([0-9]+)\ue001", lambda mark: formulas[int(mark[1])], html)}


_TEXT_PARTS = {"text/html": _html_part, "text/markdown": _markdown_part, "text/latex": _latex_part}


def _image_html(mime: str, data: str | bytes, details: Json) -> str:
    """An SVG is an image too, so that its scripts and styles stay inside it."""
    if isinstance(data, str) and mime == "image/svg+xml":
        data = (
            data if "xmlns=" in data else data.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
        ).encode()
    encoded = base64.b64encode(data).decode() if isinstance(data, bytes) else escape("".join(data.split()))
    sizes = "".join(
        f' {side}="{escape(str(details[side]))}"' for side in ("width", "height") if details.get(side)
    )
    description = escape(str(details.get("alt") or Phrase("kit.output-image")))
    return f'<img alt="{description}"{sizes} src="data:{mime};base64,{encoded}">'


def _method(value: object, name: str) -> Callable[..., Any] | None:
    """Looked up on its class: a class has no instance to show, and some objects claim every attribute."""
    return getattr(value, name) if name and callable(getattr(type(value), name, None)) else None


def _is_instance(value: object, module: str, name: str) -> bool:
    """Without importing the module."""
    return module in sys.modules and isinstance(value, getattr(sys.modules[module], name))
