"""Points an error at the author's line when no line of theirs is running."""

from collections.abc import Callable
from typing import Any, NoReturn


def raise_at(method: Callable[..., Any], error: Exception) -> NoReturn:
    """Raise as if from the first line of a method, for what is wrong with the result that it has returned."""
    if code := getattr(method, "__code__", None):
        source = "\n" * (code.co_firstlineno - 1) + "raise error"
        exec(compile(source, code.co_filename, "exec"), {"error": error})
    raise error
