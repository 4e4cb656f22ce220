"""Equations that share a number, and are told apart by a letter."""

from tiza.diagnostics import Place, Report
from tiza.model.names import letter


class Subequations:
    def __init__(self, report: Report) -> None:
        self._report = report
        self._shared = ""
        self._count = 0
        self._opened_at: Place | None = None

    def open(self, number: str, place: Place) -> None:
        self.check_closed()
        self._shared, self._count, self._opened_at = number, 0, place

    def close(self) -> None:
        self._opened_at = None

    def next_number(self) -> str:
        """Such as "1b"; "" outside a group."""
        if not self._opened_at:
            return ""
        self._count += 1
        return self._shared + letter(self._count)

    def check_closed(self) -> None:
        if self._opened_at:
            self._report.warning(self._opened_at, r"this group is never closed; add \end{subequations}")
