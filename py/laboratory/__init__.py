"""Reads a table as spreadsheets and people save it, and fits a regression to it."""

from laboratory.analysis import Analysis, analyse
from laboratory.columns import Column, Kind
from laboratory.problems import MOST_BYTES, Reason, TableError
from laboratory.table import Edits, Table

__all__ = ["MOST_BYTES", "Analysis", "Column", "Edits", "Kind", "Reason", "Table", "TableError", "analyse"]
