"""Conditions on a block or span: Quarto's `.content-visible` and `.content-hidden`, and Sphinx's `{only}`."""

import ast
import re
from collections.abc import Mapping

from tiza.model.visibility import Visibility
from tiza.system.yaml_data import at, is_true

TEACHER_NAMES = frozenset({"teacher", "teachers", "instructor", "instructors"})
"""As a directive, class, tag or profile, each marks what only the teacher's copy has."""

_QUARTO_FORMATS = {"html", "html4", "html5", "html:js"}
_SPHINX_TAGS = {"html", "format_html", "builder_html"}
_SOLUTION_TITLE = re.compile(
    r"[\W_]*(?:(?:click|show|see|reveal|view|ver|mostrar|model|worked|sample|to|for|here|the|la) +)*"
    r"(?:solutions?|answers?|soluci[oó]n(?:es)?|respuestas?)\b",
    re.IGNORECASE,
)


def is_solution_title(title: str, *, folds: bool) -> bool:
    """Unless the box folds, its title must say no more than "Solution 2"."""
    found = _SOLUTION_TITLE.match(title)
    return bool(found and (folds or not title[found.end() :].strip(" .:*_0123456789")))


def is_shown(attributes: Mapping[str, str], visibility: Visibility) -> bool:
    """Tiza's pages, and every export made from them, count as Quarto's HTML."""
    classes = set(attributes.get("class", "").split())
    if not visibility.teacher and classes & TEACHER_NAMES:
        return False
    if "content-visible" in classes:
        return _conditions_hold(attributes, visibility)
    return "content-hidden" not in classes or not _conditions_hold(attributes, visibility)


def _conditions_hold(attributes: Mapping[str, str], visibility: Visibility) -> bool:
    profiles = visibility.profiles | (TEACHER_NAMES if visibility.teacher else set())
    tests = {
        "format": _QUARTO_FORMATS.__contains__,
        "profile": profiles.__contains__,
        "meta": lambda path: is_true(at(visibility.metadata, path)),
    }
    return all(
        any(map(test, attributes[key].split())) == wanted
        for subject, test in tests.items()
        for key, wanted in ((f"when-{subject}", True), (f"unless-{subject}", False))
        if key in attributes
    )


def sphinx_tags_match(expression: str, visibility: Visibility) -> bool:
    """Raises `ValueError` unless it is made of tags, `and`, `or`, `not` and brackets."""
    tags = _SPHINX_TAGS | (TEACHER_NAMES if visibility.teacher else set())

    def holds(node: ast.expr) -> bool:
        match node:
            case ast.Name():
                return node.id in tags
            case ast.UnaryOp(op=ast.Not()):
                return not holds(node.operand)
            case ast.BoolOp():
                return (all if isinstance(node.op, ast.And) else any)(map(holds, node.values))
        raise ValueError(expression)

    try:
        return holds(ast.parse(expression.strip(), mode="eval").body)
    except (SyntaxError, RecursionError, MemoryError) as error:
        raise ValueError(expression) from error
