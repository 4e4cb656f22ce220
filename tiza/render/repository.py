"""Where a lesson's source can be edited on the web."""

import re
from urllib.parse import quote

_ADDRESS = re.compile(
    r"(?P<project>https?://[^/]+/.+?/.+?)(?:\.git)?(?:/(?P<view>-/tree|tree|src/branch)/(?P<within>.+))?"
)
_EDITORS = {"tree": "edit", "-/tree": "-/edit", "src/branch": "_edit"}
"""How GitHub, GitLab and Forgejo each show a folder, and how each edits a file."""
_VIEWS = {"://gitlab.": "-/tree", "://codeberg.org/": "src/branch"}


def edit_address(repository: str | None, path: str) -> str | None:
    """`repository` is the web address of the book's folder. With no branch in it, `main` is meant."""
    found = path and repository and _ADDRESS.fullmatch(repository.partition("?")[0].rstrip("/"))
    if not found:
        return None
    view = found["view"] or next((view for host, view in _VIEWS.items() if host in found["project"]), "tree")
    return f"{found['project']}/{_EDITORS[view]}/{found['within'] or 'main'}/{quote(path)}"
