"""Large npm packages that few books need: each set in `theme/toolsets/` is downloaded on first use."""

import shutil
from pathlib import Path

from tiza.system import cache, node
from tiza.system.theme_files import THEME


def version(name: str) -> str:
    """Changes whenever one of the set's packages does."""
    return cache.digest((THEME / "toolsets" / name / "package-lock.json").read_bytes())


def folder(name: str) -> Path:
    """The folder that holds the set's `node_modules`. Raises `TizaError` if it cannot be downloaded."""

    def install(target: Path) -> None:
        for manifest in node.MANIFESTS:
            shutil.copyfile(THEME / "toolsets" / name / manifest, target / manifest)
        node.npm_ci(target, "--no-bin-links", what=f"the npm packages for {name}")

    return cache.folder(f"toolset-{name}", version(name), install)
