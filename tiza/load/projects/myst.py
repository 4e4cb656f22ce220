"""MyST and Jupyter Book 2: `myst.yml`, and the files that it `extends`."""

from typing import Any

from tiza.load.projects.project import Folder, Listed, Numbering, Project, files_in, matcher
from tiza.system.yaml_data import as_list, as_table, as_text, as_texts, at, is_false, is_true, merged


def read(folder: Folder) -> Project:
    config = folder.yaml("myst.yml")
    for name in as_texts(config.get("extends") or config.get("extend")):
        config = merged(folder.yaml(name), config)
    project = folder.project("myst")
    excluded = matcher(as_texts(at(config, "project.exclude")))
    toc = as_list(at(config, "project.toc"))
    named = {folder.find(name) for name in _named(toc)}
    project.excludes = lambda path: excluded(path) and folder.lessons[path] not in named
    if toc:
        numbering: Numbering = "numbers" if _numbers_titles(at(config, "project.numbering")) else "none"
        project.contents = _entries(folder, toc, numbering, named)
        project.home = next(iter(files_in(project.contents)), None)
        project.unlisted = "dropped"
        # The first file is the landing page, which has no number.
        for entry in project.contents[:1]:
            entry.numbering = "none"
    return project


def _named(items: list[Any]) -> list[str]:
    tables = map(as_table, items)
    return [name for item in tables for name in (as_text(item.get("file")), *_named(_children(item)))]


def _children(item: dict[str, Any]) -> list[Any]:
    return as_list(item.get("children"))


def _entries(folder: Folder, items: list[Any], numbering: Numbering, named: set[Any]) -> list[Listed]:
    listed = []
    for item in map(as_table, items):
        hidden, title = is_true(item.get("hidden")), as_text(item.get("title"))
        if pattern := as_text(item.get("pattern")):
            files = [file for file in folder.matching(pattern) if file not in named]
            if item.get("sort") == "descending":
                files.reverse()
            files.sort(key=lambda file: file.stem.lower() not in ("index", "readme"))
            listed += [Listed(file, numbering=numbering, hidden=hidden) for file in files]
            continue
        file = folder.require(name) if (name := as_text(item.get("file"))) else None
        children = _entries(folder, _children(item), numbering, named)
        listed.append(Listed(file, title, as_text(item.get("url")), numbering, hidden, children))
    return listed


def _numbers_titles(numbering: object) -> bool:
    value = at(numbering, "title") or at(numbering, "titles") or at(numbering, "all") or numbering
    if isinstance(value, dict) and value is not numbering:
        return not is_false(value.get("enabled"))
    return is_true(value)
