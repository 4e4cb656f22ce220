"""Parts that hold a file: a sound made from an array, and a figure drawn by matplotlib."""

from __future__ import annotations

import io
import sys
from typing import TYPE_CHECKING, Any

import numpy as np

from tiza.kit.arrays import as_floats
from tiza.kit.numbers import number
from tiza.kit.part import Frame, Part, keyed
from tiza.kit.png import data_address
from tiza.kit.text import Phrase, Text, escape, to_html, to_plain

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

MAX_SAMPLES = 2_000_000
_FADE = 0.005
"""Seconds over which a sound comes in and goes out, since an abrupt edge is heard as a click."""
_DOTS_PER_PIXEL = 2


class Sound(Part):
    """A player for samples from −1 to 1, at `rate` a second. Two columns, or two rows, are stereo.

    A louder sound is turned down to fit, rather than distorted. NaN is silence.

    >>> Sound(0.5 * np.sin(2 * np.pi * 440 * np.arange(8000) / 8000), 8000, label="A, 440 Hz")
    """

    kind = "s"

    def __init__(self, samples: ArrayLike, rate: int, *, label: Text = "") -> None:
        array = as_floats(samples, "a Sound")
        if array.ndim not in (1, 2) or not array.size or (array.ndim == 2 and min(array.shape) > 2):
            raise ValueError(f"a Sound needs a 1-D array, or two channels, not shape {array.shape}")
        if array.size > MAX_SAMPLES:
            raise ValueError(f"a Sound has up to {MAX_SAMPLES:,} samples, not {array.size:,}; lower its rate")
        if not 3000 <= rate <= 192_000:
            raise ValueError(
                f"browsers play rates from 3000 to 192000 samples a second, not {rate:g}; try 8000"
            )
        channels = np.atleast_2d(array)
        self.samples = channels.T if channels.shape[0] < channels.shape[1] else channels
        self.rate, self.label = int(rate), label

    def wav(self) -> bytes:
        """As a WAV file of 16-bit samples."""
        samples = np.nan_to_num(self.samples, posinf=0, neginf=0)
        count, channels = samples.shape
        from_edge = np.minimum(np.arange(count), np.arange(count)[::-1])
        gain = np.minimum(1, from_edge / (_FADE * self.rate)) * (32767 / max(1, np.abs(samples).max()))
        # The standard `wave` module is not among those that a widget's Python starts with.
        data = np.rint(samples * gain[:, None]).astype("<i2").tobytes()
        layout = [
            (1, 2),
            (channels, 2),
            (self.rate, 4),
            (2 * channels * self.rate, 4),
            (2 * channels, 2),
            (16, 2),
        ]
        header = b"".join(value.to_bytes(size, "little") for value, size in layout)
        return _chunk(b"RIFF", b"WAVE" + _chunk(b"fmt ", header) + _chunk(b"data", data))

    def _repr_html_(self) -> str:
        return f"<audio controls {self._attributes()}></audio>"

    def _attributes(self) -> str:
        name = escape(to_plain(self.label or Phrase("kit.sound")))
        return f'aria-label="{name}" src="{data_address("audio/wav", self.wav())}"'

    def html(self, frame: Frame, key: str) -> str:
        seconds = number(len(self.samples) / self.rate)
        caption = f"{to_html(self.label or Phrase('kit.sound'))} <span>({seconds} s)</span>"
        return keyed(
            key,
            "div",
            'class="widget-sound"',
            frame.piece(f"{key}l", "p", 'class="widget-label"', caption)
            + frame.piece(f"{key}a", "audio", f"controls {self._attributes()}", ""),
        )


def _chunk(kind: bytes, data: bytes) -> bytes:
    return kind + len(data).to_bytes(4, "little") + data


class Picture(Part):
    """A matplotlib figure. A view may return the figure itself; wrap it to give it a `description`.

    >>> import matplotlib.pyplot as plt
    >>> figure, axes = plt.subplots()
    >>> Picture(figure, description="Empty axes")
    """

    kind = "i"
    is_figure = True

    def __init__(self, figure: Any, *, description: Text = "") -> None:
        figure = getattr(figure, "figure", figure)
        if not hasattr(figure, "savefig"):
            raise TypeError(
                f"a Picture takes a matplotlib figure, not {type(figure).__name__}; for an array use Image"
            )
        file = io.BytesIO()
        # Not cropped to its content, which would make it change size from frame to frame.
        if not figure.get_layout_engine():
            figure.set_layout_engine("tight")
        figure.savefig(file, format="png", dpi=100 * _DOTS_PER_PIXEL, metadata={"Software": None})
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close(figure)
        self.png = file.getvalue()
        words = (
            text for axes in figure.axes for text in (axes.get_title(), axes.get_ylabel(), axes.get_xlabel())
        )
        self.description = description or "; ".join(filter(None, words)) or Phrase("kit.plot")

    def _repr_png_(self) -> bytes:
        return self.png

    def html(self, frame: Frame, key: str) -> str:
        width, height = (int.from_bytes(self.png[start : start + 4]) // _DOTS_PER_PIXEL for start in (16, 20))
        image = (
            f'<img alt="{escape(to_plain(self.description))}" width="{width}" height="{height}" '
            f'src="{data_address("image/png", self.png)}">'
        )
        return frame.piece(key, "div", 'class="widget-picture"', image)


class Output(Part):
    """HTML that Tiza's own code has made and vouches for, such as the output of a cell."""

    kind = "u"
    is_figure = True

    def __init__(self, html: str) -> None:
        self.inner = html

    def html(self, frame: Frame, key: str) -> str:
        return frame.piece(key, "div", 'class="widget-output"', self.inner)
