"""The files that pages load, each named by its content, so that a new edition never meets an old file."""

import functools
import hashlib
import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

from tiza.diagnostics import Place, TizaError
from tiza.model.names import slug
from tiza.system import cache, node, spinner
from tiza.system.files import stamp

_MAKERS = Path(__file__), Path(__file__).parent.parent / "kit/palette.py"
"""The code that a bundle depends on, besides the theme."""
_WORKER_SIDE = ("worker", "katex")
"""Entries that run in the worker, which can only be handed their text."""


def hashed(name: str, digest: str) -> str:
    stem, suffix = slug(Path(name).stem)[:60] or "file", slug(Path(name).suffix)
    return f"assets/{stem}-{digest[:10]}.{suffix}".removesuffix(".")


def address_of(file: Path) -> str:
    return _address_of(file, stamp(file))


@functools.lru_cache(maxsize=1 << 16)
def _address_of(file: Path, _stamp: object) -> str:
    with file.open("rb") as stream:
        return hashed(file.name, hashlib.file_digest(stream, "sha256").hexdigest())


@dataclass(frozen=True, slots=True)
class Bundle:
    """The theme's scripts, styles and fonts, ready to publish."""

    entries: dict[str, str]
    """Addresses, by the entry's name."""
    files: dict[str, Path]
    packages: list[str]
    """The npm packages that went into it."""


def bundle(root: Path) -> Bundle:
    workspace = node.workspace(root)
    key = cache.digest(str(workspace.relative_to(cache.home())), *map(Path.read_bytes, _MAKERS))
    folder = cache.folder("bundle", key, lambda target: _make(workspace, target))
    described = json.loads((folder / "bundle.json").read_bytes())
    return Bundle(
        files={f"assets/{file.name}": file for file in sorted((folder / "assets").iterdir())}, **described
    )


def _make(workspace: Path, folder: Path) -> None:
    assets = folder / "assets"
    with spinner.step("Bundling the theme"):
        command = [node.executable(), str(workspace / "tools/bundle.js"), str(assets)]
        result = subprocess.run(command, capture_output=True, check=False)
    if result.returncode:
        said = (
            json.loads(result.stdout)
            if result.stdout
            else {"text": result.stderr.decode(errors="replace")[-300:]}
        )
        place = Place(f"theme/{said['file']}", int(said["line"])) if "file" in said else None
        raise TizaError(f"the theme cannot be bundled: {said['text']}", place)
    described = json.loads((assets / "bundle.json").read_bytes())
    (assets / "bundle.json").unlink()
    entries: dict[str, str] = {}
    for file in sorted([*assets.glob("*.js"), *assets.glob("*.css")]):
        text = file.read_bytes().decode()
        if file.stem in _WORKER_SIDE:
            text = f"tizaDeliver({json.dumps(text)})"
        elif file.stem == "style":
            # Only here, since the kit brings NumPy, which a build need not otherwise load.
            from tiza.kit.palette import theme_tokens

            text += theme_tokens()
        file.unlink()
        entries[file.stem] = hashed(file.name, cache.digest(text))
        (folder / entries[file.stem]).write_bytes(text.encode())
    described["entries"] = entries
    (folder / "bundle.json").write_bytes(json.dumps(described).encode())
