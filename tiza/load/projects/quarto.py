"""Quarto: `_quarto.yml`, its default profiles and `metadata-files`, and each folder's `_metadata.yml`."""

import functools
import re
from collections.abc import Callable
from pathlib import PurePosixPath
from typing import Any

from tiza.diagnostics import Place, TizaError
from tiza.load.projects.project import Folder, Listed, Numbering, Project, matcher
from tiza.system.files import read_text
from tiza.system.yaml_data import as_list, as_table, as_text, as_texts, at, is_false, merged

_NEVER_RENDERED = ("**/readme.*", "**/claude.md", "**/agents.md")
_FIRST_HEADING = re.compile(r"""^(?:# |(?:\s*")# )(.*)""", re.MULTILINE)
_UNNUMBERED = re.compile(r"\{[^{}]*(?:\.unnumbered|(?<![^{ ])-(?![^} ]))")


def read(folder: Folder) -> Project:
    project = folder.project("quarto")
    config = _with_includes(folder, folder.config.name)
    project.profiles = _default_profiles(config)
    for profile in sorted(project.profiles):
        config = merged(config, _with_includes(folder, f"_quarto-{profile}.yml"))

    @functools.cache
    def inherited(parent: PurePosixPath) -> dict[str, Any]:
        outer = inherited(parent.parent) if parent.name else config
        own = folder.yaml(f"{parent}/_metadata.yml") or folder.yaml(f"{parent}/_metadata.yaml")
        return merged(outer, own)

    project.metadata = lambda path: inherited(PurePosixPath(path).parent)
    drafts = matcher(as_texts(at(config, "website.drafts")) + as_texts(at(config, "book.drafts")))
    if chapters := as_list(at(config, "book.chapters")):
        plain = any(is_false(at(config, f"{place}number-sections")) for place in ("", "format.html."))
        project.contents = _chapters(folder, chapters, "none" if plain else "numbers")
        references = as_list(at(config, "book.references"))
        project.contents += _chapters(folder, references, "none")
        appendices = as_list(at(config, "book.appendices"))
        project.contents += _chapters(folder, appendices, "none" if plain else "letters")
        project.unlisted, project.excludes = "dropped", drafts
    else:
        rendered = _render_targets(config)
        project.excludes = lambda path: drafts(path) or not rendered(path)
        bars = [at(config, f"website.navbar.{side}") for side in ("left", "right")]
        sidebars = [as_table(bar).get("contents") for bar in as_list(at(config, "website.sidebar"))]
        project.contents = _links(folder, [item for bar in (*sidebars, *bars) for item in as_list(bar)])
    project.home = folder.find("index")
    return project


def _with_includes(folder: Folder, name: str) -> dict[str, Any]:
    config = folder.yaml(name)
    for other in as_texts(config.get("metadata-files")) + as_texts(config.get("metadata-file")):
        config = merged(config, folder.yaml(other))
    return config


def _default_profiles(config: dict[str, Any]) -> frozenset[str]:
    """Those under `default`, and the first of each group that has none active."""
    active = set(as_texts(at(config, "profile.default")))
    groups = as_list(at(config, "profile.group"))
    for group in map(as_texts, groups if groups and isinstance(groups[0], list) else [groups]):
        if active.isdisjoint(group):
            active.update(group[:1])
    return frozenset(active)


def _render_targets(config: dict[str, Any]) -> Callable[[str], bool]:
    """A pattern with a wildcard, or one that excludes, applies in every folder unless it starts with `/`."""
    patterns = as_texts(at(config, "project.render"))
    wanted = [p if p[0] == "/" or "*" not in p else f"**/{p}" for p in patterns if p[0] != "!"]
    unwanted = [p[1:] if p.startswith("!/") else f"**/{p[1:]}" for p in patterns if p[0] == "!"]
    output = as_texts(at(config, "project.output-dir")) if at(config, "project.output-dir") != "." else []
    included, excluded = matcher(wanted or ["**"]), matcher([*unwanted, *output])
    named, never = matcher(p for p in wanted if "*" not in p), matcher(_NEVER_RENDERED)
    return lambda path: included(path) and not excluded(path) and (named(path) or not never(path))


def _chapters(folder: Folder, items: list[Any], numbering: Numbering) -> list[Listed]:
    listed: list[Listed] = []
    for item in items:
        table = as_table(item)
        if part := as_text(table.get("part")):
            page = folder.find(part) if "." in part else None
            children = _chapters(folder, as_list(table.get("chapters")), numbering)
            listed.append(Listed(page, "" if page else part, children=children))
        elif (name := as_text(table.get("file") or table.get("href") or item)).strip("-"):
            file = folder.require(name)
            own = "none" if not file or _is_unnumbered(folder, name) else numbering
            listed.append(Listed(file, as_text(table.get("text")), numbering=own))
    return listed


def _is_unnumbered(folder: Folder, name: str) -> bool:
    """As in `# Preface {.unnumbered}` or `{-}`."""
    try:
        text = read_text(folder.path / name.lstrip("/"), Place(name))
    except TizaError:
        # It is reported when the lesson is read.
        return False
    heading = _FIRST_HEADING.search(text)
    return bool(heading and _UNNUMBERED.search(heading[1]))


def _links(folder: Folder, items: list[Any]) -> list[Listed]:
    """A website's sidebar or navigation bar, less the links that are not to lessons."""
    listed: list[Listed] = []
    for item in items:
        table = as_table(item)
        name = as_text(table.get("href") or table.get("file") or table.get("auto") or item)
        section = as_text(table.get("section"))
        file = folder.find(name) or ("." in section and folder.find(section)) or None
        if name and not file:
            listed += map(Listed, folder.matching(name))
        children = _links(folder, as_list(table.get("contents") or table.get("menu")))
        title = as_text(table.get("text")) or ("" if "." in section and file else section)
        listed.append(Listed(file, title, children=children))
    return listed
