"""A widget that sets the reader a task, and judges whether they have done it."""

from __future__ import annotations

from tiza.kit.text import T, Text
from tiza.kit.widget import Widget


class Verdict:
    """Whether a task is done, and what to tell the reader about it.

    >>> Verdict(False, "The line is still too steep.")
    """

    def __init__(self, right: object, feedback: Text = "") -> None:
        if isinstance(right, str | T) or getattr(right, "size", 1) != 1:
            raise TypeError('a Verdict starts with True or False, as in Verdict(sse < 1.2, "Closer!")')
        self.right, self.feedback = bool(right), feedback


class Task(Widget):
    """A widget for the `{task}` directive, which adds a Check button and counts the result as progress.

    >>> class Tune(Task):
    ...     pitch = Slider(400, 480, value=410, step=1)
    ...
    ...     def view(self):
    ...         return Readout("beats", abs(self.pitch - 440))
    ...
    ...     def judge(self):
    ...         return Verdict(self.pitch == 440, "Listen for the beats.")
    ...
    ...     def solution(self):
    ...         self.pitch = 440
    """

    def judge(self) -> Verdict:
        """Called when the reader presses Check."""
        raise NotImplementedError(f"{type(self).__name__} needs a method judge(self) that returns a Verdict")

    def solution(self) -> Text | None:
        """Assign values that solve the task to the controls. It may return words for the printed key."""
        raise NotImplementedError(
            f"{type(self).__name__} needs a method solution(self) that assigns solving values to its controls"
        )
