"""The settings at the top of a lesson: YAML between `---` lines, or TOML between `+++`."""

import re
import tomllib
from collections.abc import Mapping

from tiza.diagnostics import Place
from tiza.markdown.page import PageState, clean
from tiza.markdown.source import Source
from tiza.tex.macros import definition

MAX_CHARACTERS = 20_000

_OPENING = re.compile(
    r"""\s*+(---|\+\+\+)[ \t]*\n(?=(?>(?:[ \t]*+(?:#.*)?\n)*)[ \t]*+["']?[\w-]+(?: [\w-]+)?["']? ?[:=])"""
)
_CLOSING = {
    "---": re.compile(r"^(?:---|\.\.\.)[ \t]*$\n?", re.M),
    "+++": re.compile(r"^\+\+\+[ \t]*$\n?", re.M),
}


def front_matter_of(text: str) -> tuple[str, str]:
    """Its fence and its text; both empty if there is none that can be read."""
    opening = _OPENING.match(text)
    closing = opening and _CLOSING[opening[1]].search(text, opening.end(), opening.end() + MAX_CHARACTERS + 4)
    return (opening[1], text[opening.end() : closing.start()]) if opening and closing else ("", "")


def read_front_matter(page: PageState, text: str, place: Place, *, apply: bool = True) -> Source:
    """Apply the front matter to the page, and return the text that follows it."""
    whole = Source(text, place, page)
    if not (opening := _OPENING.match(text)):
        return whole
    first = Place(place.path, place.line + opening[0].count("\n"))
    if not (closing := _CLOSING[opening[1]].search(text, opening.end())):
        message = f"the front matter is never closed; end it with a line of {opening[1]}"
        page.draft.report.error(Place(place.path, first.line - 1), message)
        return whole
    source = text[opening.end() : closing.start()]
    if len(source) > MAX_CHARACTERS:
        page.draft.report.error(first, f"the front matter is over the limit of {MAX_CHARACTERS} characters")
    elif apply:
        try:
            settings = (_yaml if opening[1] == "---" else _toml)(page, source, first)
        except RecursionError:
            page.draft.report.error(first, "the front matter is nested too deeply")
        else:
            apply_settings(page, settings, first, source)
    return Source(
        text[closing.end() :], Place(place.path, place.line + text.count("\n", 0, closing.end())), page
    )


def apply_settings(page: PageState, settings: Mapping[str, object], place: Place, source: str = "") -> None:
    def find(key: str) -> tuple[str, Place]:
        found = re.search(rf"^{key}\b", source, re.M | re.I)
        at = Place(place.path, place.line + (source.count("\n", 0, found.start()) if found else 0))
        value = settings.get(key, "")
        if isinstance(value, list | dict):
            page.warn(at, f"'{key}' should be a line of text; put it in quotes")
            return "", at
        return _text(value), at

    for key in ("macros", "math"):
        if isinstance(macros := settings.get(key), dict):
            definitions = [
                definition(_text(k), _text(tex)) for k, tex in macros.items() if isinstance(tex, str)
            ]
            page.macros.define(page.macros.standard("".join(definitions)))
    title, at = find("title")
    if title:
        page.draft.title, page.draft.plain_title = page.inline_with_text(title, at)
        page.search.words.clear()
    page.draft.identifier = find("id")[0]
    page.draft.description = page.spelled(
        page.spans(find("description")[0] or find("subtitle")[0]), symbols=True
    )
    page.dialect.jupytext = "jupytext" in settings or "kernelspec" in settings


def _text(value: object) -> str:
    return " ".join(clean(str(value)).encode(errors="replace").decode().split())


def _toml(page: PageState, source: str, place: Place) -> dict[str, object]:
    try:
        return tomllib.loads(source)
    except ValueError as error:
        page.draft.report.error(place, f"the front matter is not valid TOML: {error}")
        return {}


def _yaml(page: PageState, source: str, place: Place) -> dict[str, object]:
    """Two levels of keys, with values as typed. Nodes are never constructed, so aliases cannot multiply."""
    import yaml

    def read(node: yaml.Node, depth: int) -> object:
        if isinstance(node, yaml.ScalarNode):
            return "" if node.tag.endswith(":null") else node.value
        if isinstance(node, yaml.MappingNode) and depth:
            return {
                key.value: read(value, 0) for key, value in node.value if isinstance(key, yaml.ScalarNode)
            }
        return []

    try:
        root = yaml.compose(source, yaml.SafeLoader)
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        problem, line = "it holds a character that YAML forbids", 0
        if isinstance(error, yaml.MarkedYAMLError):
            mark = error.context_mark if error.context_mark and "block" not in str(error.context) else None
            mark = mark or error.problem_mark
            problem, line = str(error.problem), mark.line if mark else 0
        fix = "put text that has a colon or a backslash in 'single quotes', and indent with spaces"
        message = f"the front matter is not valid YAML: {problem}; {fix}"
        page.draft.report.error(Place(place.path, place.line + line), message)
        return {}
    if not isinstance(root, yaml.MappingNode):
        page.draft.report.error(place, "the front matter must be lines like 'title: Text', with the space")
        return {}
    return {
        key.value.lower(): read(value, 1) for key, value in root.value if isinstance(key, yaml.ScalarNode)
    }
