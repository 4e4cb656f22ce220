"""MkDocs: `mkdocs.yml`, and the file that it inherits from."""

import posixpath
from typing import Any

from pathspec import GitIgnoreSpec

from tiza.load.projects.project import Folder, Listed, Project, matcher
from tiza.system.yaml_data import as_list, as_table, as_text, as_texts, at


def read(folder: Folder) -> Project:
    config = folder.yaml(folder.config.name)
    config = folder.yaml(as_text(config.get("INHERIT"))) | config
    docs = posixpath.normpath(as_text(config.get("docs_dir")) or "docs")
    lines = ["/templates/"]
    for key in ("exclude_docs", "draft_docs"):
        lines += "\n".join(as_texts(config.get(key))).splitlines()
    # The comments of MkDocs's own examples follow their patterns.
    ignored = GitIgnoreSpec.from_lines(line.partition(" #")[0].strip() for line in lines)
    plugins = [at(plugin, "exclude.glob") for plugin in as_list(config.get("plugins"))]
    by_plugin = matcher(glob.replace("*", "**") for globs in plugins for glob in as_texts(globs))

    def is_excluded(path: str) -> bool:
        inside = posixpath.relpath(path, docs)
        return not inside.startswith("../") and (ignored.match_file(inside) or by_plugin(inside))

    project = folder.project("mkdocs")
    project.withholds = is_excluded
    project.excludes = lambda path: posixpath.relpath(path, docs).startswith("../") or is_excluded(path)
    project.home = folder.find(f"{docs}/index") or folder.find(f"{docs}/readme")
    project.contents = _entries(folder, docs, as_list(config.get("nav")))
    if project.contents:
        project.unlisted = "hidden"
    return project


def _entries(folder: Folder, docs: str, items: list[Any]) -> list[Listed]:
    listed = []
    for item in items:
        for title, target in (as_table(item) or {"": item}).items():
            name = as_text(target)
            if not name:
                listed.append(Listed(title=title, children=_entries(folder, docs, as_list(target))))
            elif "://" in name:
                listed.append(Listed(title=title or name, url=name))
            elif name.endswith("/") or "*" in name:
                files = folder.matching(f"{docs}/{name}")
                listed.append(Listed(title=title, children=list(map(Listed, files))))
            else:
                listed.append(Listed(folder.require(f"{docs}/{name}"), title))
    return listed
