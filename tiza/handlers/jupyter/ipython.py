"""The usual names of `IPython.display`, for a Python that has no IPython."""

import base64
import io
import json
import mimetypes
import wave
from html import escape
from pathlib import Path
from typing import Any

import numpy as np

from tiza.handlers.dispatch import Json
from tiza.handlers.display import clear_output, display, publish_display_data, update_display

__all__ = [
    "HTML",
    "JSON",
    "SVG",
    "Audio",
    "Code",
    "IFrame",
    "Image",
    "Javascript",
    "Latex",
    "Markdown",
    "Math",
    "Pretty",
    "Video",
    "VimeoVideo",
    "YouTubeVideo",
    "clear_output",
    "display",
    "get_ipython",
    "publish_display_data",
    "update_display",
    "version_info",
]

version_info = (9, 0, 0, "")
"""matplotlib asks for it."""


def get_ipython() -> None:
    """There is no shell, as in a script."""


class _Displayed:
    """Data of one type, given as it is, as a file or as an address."""

    mime = "text/plain"

    def __init__(
        self, data: Any = None, url: str | None = None, filename: Any = None, **options: Any
    ) -> None:
        if isinstance(data, Path) or (isinstance(data, str) and _names_a_file(data)):
            data, filename = None, data
        elif isinstance(data, str) and data.startswith(("http://", "https://")):
            data, url = None, data
        self.data: Any = Path(filename).read_bytes() if filename else data
        self.url, self.filename, self.options = url, filename, options

    def _repr_mimebundle_(self, **_: object) -> tuple[Json, Json]:
        if self.data is None:
            return {"text/html": _link(self.url or "")}, {}
        return self._bundle(), self.options

    def _bundle(self) -> Json:
        return {self.mime: self.data.decode() if isinstance(self.data, bytes) else self.data}

    def _mime_of_file(self) -> str:
        return mimetypes.guess_type(str(self.filename))[0] or self.mime


class Pretty(_Displayed):
    pass


class Code(_Displayed):
    pass


class HTML(_Displayed):
    mime = "text/html"


class Markdown(_Displayed):
    mime = "text/markdown"


class Latex(_Displayed):
    mime = "text/latex"


class SVG(_Displayed):
    mime = "image/svg+xml"


class Javascript(_Displayed):
    mime = "application/javascript"


class Math(_Displayed):
    def _bundle(self) -> Json:
        return {"text/latex": f"$\\displaystyle {self.data.strip('$')}$"}


class JSON(_Displayed):
    def _bundle(self) -> Json:
        value = json.loads(self.data) if isinstance(self.data, str | bytes) else self.data
        return {"text/plain": json.dumps(value, indent=2, ensure_ascii=False)}


class Image(_Displayed):
    mime = "image/png"

    def __init__(
        self, data: Any = None, url: str | None = None, filename: Any = None, **options: Any
    ) -> None:
        super().__init__(data, url, filename, **options)
        if isinstance(self.data, str):
            raise FileNotFoundError(2, "No such file or directory", self.data)

    def _bundle(self) -> Json:
        return {self._mime_of_file(): self.data}


class Video(_Displayed):
    mime = "video/mp4"

    def _bundle(self) -> Json:
        tag = self.mime.partition("/")[0]
        source = f"data:{self._mime_of_file()};base64,{base64.b64encode(self.data).decode()}"
        return {"text/html": f'<{tag} controls src="{source}"></{tag}>'}


class Audio(Video):
    mime = "audio/wav"

    def __init__(
        self,
        data: Any = None,
        filename: Any = None,
        url: str | None = None,
        embed: object = None,
        rate: float | None = None,
        autoplay: bool = False,
        normalize: bool = True,
    ) -> None:
        if data is not None and not isinstance(data, str | bytes | Path):
            if rate is None:
                raise ValueError("rate must be specified when data is an array or a list of samples")
            data = _wav(np.atleast_2d(np.asarray(data, dtype=float)), rate, normalize=normalize)
        super().__init__(data, url, filename)


class IFrame(_Displayed):
    address = "{}"

    def __init__(self, src: str, *size: object, **options: object) -> None:
        super().__init__(url=self.address.format(src))


class YouTubeVideo(IFrame):
    address = "https://www.youtube.com/watch?v={}"


class VimeoVideo(IFrame):
    address = "https://vimeo.com/{}"


def _wav(channels: Any, rate: float, *, normalize: bool) -> bytes:
    peak = float(np.abs(channels).max(initial=0))
    if peak > 1 and not normalize:
        raise ValueError("audio data must be between -1 and 1 when normalize=False")
    samples = channels.T / (peak if normalize and peak else 1) * 32767
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((len(channels), 2, round(rate), 0, "NONE", ""))
        writer.writeframes(samples.astype("<i2").tobytes())
    return file.getvalue()


def _names_a_file(text: str) -> bool:
    try:
        return Path(text).is_file()
    except (OSError, ValueError):
        return False


def _link(url: str) -> str:
    return f'<a href="{escape(url)}">{escape(url)}</a>'
