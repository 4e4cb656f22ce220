"""Jupyter Book 1: `_toc.yml` and `_config.yml`. Jekyll's `_config.yml` is read for its `exclude`."""

from typing import Any

from tiza.diagnostics import TizaError
from tiza.load.projects.project import Folder, Listed, Numbering, Project, matcher
from tiza.system.yaml_data import as_list, as_table, as_text, as_texts, at, is_false, is_true


def read(folder: Folder) -> Project:
    config, toc = folder.yaml("_config.yml"), folder.yaml("_toc.yml")
    if folder.config.name == "_toc.yml" and not toc:
        raise TizaError("this lists no lessons; give it a 'root' and 'chapters', or delete it", folder.place)
    project = folder.project("jupyter-book" if toc else "")
    sphinx = as_table(at(config, "sphinx.config"))
    patterns = [config.get("exclude_patterns"), sphinx.get("exclude_patterns"), config.get("exclude")]
    project.excludes = matcher(pattern for group in patterns for pattern in as_texts(group))
    project.withholds = matcher(as_texts(config.get("exclude")))
    myst_nb = {key.removeprefix("nb_"): value for key, value in sphinx.items() if key.startswith("nb_")}
    project.metadata = lambda path: {"mystnb": myst_nb, "todos": sphinx.get("todo_include_todos")}
    project.hides_solutions = is_true(sphinx.get("hide_solutions"))
    if toc:
        project.home = folder.require(root) if (root := as_text(toc.get("root"))) else None
        project.contents = _branches(folder, toc, _numbering(toc.get("defaults"), "none"))
        project.unlisted = "dropped" if is_true(config.get("only_build_toc_files")) else "if-linked"
    return project


def _branches(folder: Folder, parent: dict[str, Any], inherited: Numbering) -> list[Listed]:
    """What lies under a page: several parts, or one list whose settings are under `options`."""
    alone = as_table(parent.get("options")) | {"entries": _entries(parent)}
    listed = []
    for part in map(as_table, as_list(parent.get("parts") or parent.get("subtrees")) or [alone]):
        numbering = _numbering(part, inherited)
        entries = [each for item in _entries(part) for each in _entry(folder, as_table(item), numbering)]
        if is_true(part.get("reversed")):
            entries.reverse()
        caption = as_text(part.get("caption"))
        listed += [Listed(title=caption, children=entries)] if caption else entries
    return listed


def _entries(table: dict[str, Any]) -> list[Any]:
    return as_list(table.get("chapters") or table.get("sections") or table.get("entries"))


def _entry(folder: Folder, item: dict[str, Any], numbering: Numbering) -> list[Listed]:
    if pattern := as_text(item.get("glob")):
        return [Listed(file, numbering=numbering) for file in folder.matching(pattern)]
    title = as_text(item.get("title"))
    if url := as_text(item.get("url")):
        return [Listed(title=title or url, url=url)]
    file = folder.require(as_text(item.get("file")))
    children = _branches(folder, item, numbering)
    return [Listed(file, title, numbering=numbering, children=children)] if file else children


def _numbering(options: object, inherited: Numbering) -> Numbering:
    """`numbered` is true, false or a depth."""
    value = as_text(at(options, "numbered"))
    if not value:
        return inherited
    return "none" if is_false(value) or value == "0" else "numbers"
