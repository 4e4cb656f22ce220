"""The files with which a browser keeps a whole site, and installs it. `theme/js/offline/` reads them."""

import functools
import json
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from tiza.model.book import Page
from tiza.model.compiled import Compiled
from tiza.model.draft import Formula
from tiza.render.assets import Bundle, address_of
from tiza.system import cache
from tiza.system.site_files import Content, media_type, read
from tiza.system.theme_files import theme_files

_FORMULA_BYTES = 3000
_FRAME_BYTES = 20_000
"""What a typeset formula, and a page's navigation and strings, take on average."""


def estimated_bytes(
    compiled: Compiled, pages: Iterable[Page], theme: Bundle, assets: Mapping[str, Content]
) -> int:
    """Each page says the book's size, so this must be known before any of them is drawn."""
    total = sum(_size(assets[name]) for name in _needed(assets, theme))
    for page in pages:
        formulas = sum(isinstance(slot, Formula) for slot in page.draft.slots)
        computed = compiled.outcomes[page].size
        total += _FRAME_BYTES + 2 * len(page.draft.body) + formulas * _FORMULA_BYTES + computed
    return total


def with_offline_files(files: Mapping[str, Content], compiled: Compiled, theme: Bundle) -> dict[str, Content]:
    icon = theme_files(compiled.book.root, "icons")["icons/book.png"]
    site = {**files, address_of(icon): icon, "book.webmanifest": _manifest(compiled, address_of(icon))}
    listing = _Listing({name: site[name] for name in _needed(site, theme)})
    # A service worker answers for its own folder and those below, so it cannot stay in assets/.
    worker = theme.files[theme.entries["offline-worker"]]
    return {**site, **listing.watched(), "offline-worker.js": worker, "offline.json": listing.json}


def _needed(files: Iterable[str], theme: Bundle) -> list[str]:
    unused = {theme.entries[name] for name in ("style-inline", "launcher", "offline-worker")}
    unused |= {".nojekyll", "sitemap.xml", "404.html"}
    return [name for name in files if name not in unused]


def _size(content: Content) -> int:
    return content.stat().st_size if isinstance(content, Path) else len(read(content))


def _manifest(compiled: Compiled, icon: str) -> bytes:
    edition = compiled.book.editions[0]
    manifest = {
        "name": edition.title,
        "description": edition.description,
        "lang": edition.language,
        "start_url": "index.html",
        "scope": "./",
        "display": "minimal-ui",
        "background_color": "#142a2a",
        "theme_color": "#142a2a",
        "icons": [{"src": icon, "sizes": "512x512", "type": "image/png", "purpose": "any maskable"}],
    }
    return json.dumps(manifest).encode()


class _Listing:
    """Each file's version, size and type. A page's are noted as it is written, so that it is drawn once."""

    def __init__(self, files: Mapping[str, Content]) -> None:
        self._files = files
        self._seen: dict[str, tuple[str, int]] = {}

    def watched(self) -> dict[str, Callable[[], bytes]]:
        return {
            name: functools.partial(self._read, name) for name, file in self._files.items() if callable(file)
        }

    def json(self) -> bytes:
        files = {name: (*self._describe(name), media_type(name)) for name in self._files}
        return json.dumps({"version": 1, "files": files}, separators=(",", ":")).encode()

    def _read(self, name: str) -> bytes:
        data = read(self._files[name])
        self._seen[name] = cache.digest(data), len(data)
        return data

    def _describe(self, name: str) -> tuple[str, int]:
        if name.startswith("assets/"):
            return "", _size(self._files[name])  # Its name already changes with its content.
        if name not in self._seen:
            self._read(name)
        return self._seen[name]
