"""Divides packages into parts, so that a reader waits only for the files that code is likely to use.

| Part | Holds |
|---|---|
| `package-NAME` | All of a small package. Of a large one, its metadata and a stand-in for every other file |
| `more-NAME-N` | Those other files, each group loaded when one of them is opened |
| `first-NAME` | What a typical first use needs, from any package and from the library, as bytecode |
"""

import json
import posixpath
import re
from dataclasses import asdict, dataclass
from pathlib import Path

from tiza.diagnostics import TizaError
from tiza.pyodide import bytecode, changes, library, sqlite_code
from tiza.pyodide.archive import Files, Parts, archive, cached_parts, read_parts, write_parts
from tiza.pyodide.inside import CATALOGUES
from tiza.pyodide.notices import Notice, wheel_notice
from tiza.pyodide.packages import wheel as wheels
from tiza.pyodide.packages.supply import Choice
from tiza.pyodide.versions import PYTHON_TAG, SITE
from tiza.system import cache, spinner

GROUP_BYTES = 1_000_000
"""Before compression. A package up to this size is not divided."""

_FIRST_USE = {
    "charset-normalizer": "import charset_normalizer; charset_normalizer.from_bytes(bytes(range(32, 256)))",
    "matplotlib": """
import io, matplotlib
matplotlib.use("agg")
import matplotlib.pyplot as plt
figure, axes = plt.subplots()
axes.plot([1, 2], label="a"), axes.scatter([1], [2]), axes.hist([1, 2]), axes.bar(["a"], [1])
axes.legend()
figure.savefig(io.BytesIO(), format="png", bbox_inches="tight")
""",
    "pandas": """
import io, pandas
table = pandas.read_csv(io.StringIO("a,b\\nx,1"))
repr(table.groupby("a").mean()), table.describe()._repr_html_()
""",
}
"""For other packages, a first use is importing them."""

_TRIED = {"contourpy", "kiwisolver", "markupsafe", "matplotlib", "pandas", "pillow"}
"""Compiled packages whose C code is known to open none of their files. No other compiled one is divided."""

_ASKS_FOR_LAYER = re.compile(rb"""["']pyodide["'] in sys\.modules""")
"""How threadpoolctl and others find out where they are."""

_LATE = re.compile(rb"iconv_open|%s" % sqlite_code.PREFIX)
"""The interpreter's functions that work only once their part has arrived."""

_CYTHON_TYPE_CHECK = b"Buffer dtype mismatch"
"""Cython code that takes arrays has this message, for integers of another width than it was compiled for."""


@dataclass(frozen=True, slots=True)
class Layout:
    parts: Parts
    start: list[str]
    """The parts to load before any code runs. The others may wait until one of their files is opened."""
    gradual: bool
    """Whether they may: if not, the page takes everything, and Pyodide's layer, at the start."""
    notices: list[Notice]


def layout(choice: Choice, imported: list[str]) -> Layout:
    """For a page that imports these packages."""
    names = choice.closure(imported)
    parts: Parts = {}
    notices, gradual = [], True
    for name in names:
        folder = _package(choice.wheels[name])
        parts |= read_parts(folder)
        described = json.loads((folder / "package.json").read_bytes())
        notices.append(Notice(**described["notice"]))
        gradual &= described["gradual"]
    start = [f"package-{name}" for name in names]
    on_import = []
    for name in imported if gradual else ():
        first: Parts = {}
        for folder in _first_uses(choice, name):
            first |= read_parts(folder)
            gradual &= json.loads((folder / "first.json").read_bytes())["gradual"]
        parts |= first
        # A page may import a small package only now and then. For a large one, the wait matters more.
        if any(f"more-{other}-1" in parts for other in choice.closure([name])):
            start += [part for part in first if part not in start]
        else:
            on_import.append((list(first), " ".join(choice.wheels[name].modules)))
    if on_import:
        catalogue = _catalogue(on_import)
        parts |= catalogue
        start += catalogue
    return Layout(parts, start, gradual, notices)


def _catalogue(modules: list[tuple[list[str], str]]) -> Parts:
    """A part that has Python fetch those parts before it imports those modules."""
    content = json.dumps({"ahead": modules}).encode()
    name = f"package-list-{cache.digest(content)[:8]}"
    return cached_parts("book-data", name, lambda: {name: archive({f"{CATALOGUES}/{name}.json": content})})


def _package(wheel: wheels.Wheel) -> Path:
    def fill(folder: Path) -> None:
        with spinner.step(f"Packing {wheel.name} for the browser (first run only)"):
            files = wheels.installed(wheel)
            if any(_CYTHON_TYPE_CHECK in data for path, data in files.items() if path.endswith(".so")):
                files[f"{CATALOGUES}/package-{wheel.name}.json"] = json.dumps(
                    {"narrow": wheel.modules}
                ).encode()
            libraries = wheel.is_library or any(map(_is_shared_library, files))
            compiled = (data for path, data in files.items() if path.endswith(".so"))
            needs_all = any(map(_ASKS_FOR_LAYER.search, files.values())) or any(map(_LATE.search, compiled))
            gradual = not libraries and not needs_all
            later = {f"more-{wheel.name}-{n}": group for n, group in enumerate(_groups(wheel, files), 1)}
            for group in later.values():
                for path in group:
                    del files[path]
            own = f"package-{wheel.name}"
            parts = {own: archive(files, later), **{part: archive(group) for part, group in later.items()}}
            write_parts(folder, parts, tight=[own])
        notice = wheel_notice(wheel.path, wheel.name, wheel.version)
        described = {"notice": asdict(notice), "gradual": gradual}
        (folder / "package.json").write_text(json.dumps(described), encoding="ascii")

    return cache.folder("packages", cache.digest(wheel.key, _recipe()), fill)


def _groups(wheel: wheels.Wheel, files: Files) -> list[Files]:
    if sum(map(len, files.values())) <= GROUP_BYTES or not (wheel.is_pure or wheel.name in _TRIED):
        return []
    groups: list[Files] = []
    room = 0
    for path in sorted(filter(_may_wait, files)):
        if len(files[path]) > room or not groups:
            groups.append({})
            room = GROUP_BYTES
        groups[-1][path] = files[path]
        room -= len(files[path])
    return groups


def _may_wait(path: str) -> bool:
    return (
        path.startswith(f"{SITE}/")
        and not path.endswith(".dist-info/METADATA")
        and not _is_shared_library(path)
    )


def _is_shared_library(path: str) -> bool:
    """Not a Python module: the dynamic linker opens it without telling Python."""
    return bool(re.search(r"\.so(\.\d+)*$", path)) and not re.search(r"\.(cpython-[\w-]+|abi3)\.so$", path)


def _first_uses(choice: Choice, name: str) -> list[Path]:
    """The cache's folders for its first use: those of the large packages that it builds on, then its own."""
    names = choice.closure([name])
    below = {other: _first_uses(choice, other) for other in names if other in _FIRST_USE.keys() - {name}}
    described = {
        other: json.loads((folders[-1] / "first.json").read_bytes()) for other, folders in below.items()
    }

    def fill(folder: Path) -> None:
        files = library.sources()
        for other in names:
            files |= wheels.installed(choice.wheels[other])
        wheel = choice.wheels[name]
        use = [_FIRST_USE[name]] if name in _FIRST_USE else bytecode.importing(wheel.modules)
        with spinner.step(f"Compiling {name} for the browser (first run only)"):
            try:
                traced = bytecode.trace(files, library.START, use)
            except TizaError:
                # The import ends the interpreter. The build reports that at the line that has it.
                traced = bytecode.Traced([set(), set()], {}, {})
            if kept := traced.left:
                # Such as matplotlib's list of fonts, for which it has just read them all.
                files |= kept
                traced = bytecode.trace(files, library.START, use)
            start, needed = traced.needed
            used = [other for other in below if f"{SITE}/{other}/__init__.py" in needed]
            layer = library.needing_the_layer(needed)
            paths = needed - start - layer - {path for other in used for path in described[other]["paths"]}
            part = {
                f"first-{name}": archive(
                    _first_files(files, library.with_parents(paths, files) - {f"{SITE}/numpy/__init__.py"})
                )
            }
            write_parts(folder, part, tight=part)
        description = {"paths": sorted(paths), "after": used, "gradual": not layer}
        (folder / "first.json").write_text(json.dumps(description), encoding="ascii")

    key = cache.digest(name, _recipe(), library.cache_key(), *(choice.wheels[other].key for other in names))
    own = cache.folder("first-use", key, fill)
    after = json.loads((own / "first.json").read_bytes())["after"]
    return [*(folder for other in after for folder in below[other]), own]


def _first_files(files: Files, paths: set[str]) -> Files:
    """A package's bytecode goes in `__pycache__`, beside the source or its stand-in; the library's, alone."""
    code = bytecode.code_of(files, paths, docstrings=True)
    first = {path: files[path] for path in paths - code.keys()}
    for path, compiled in code.items():
        folder, name = posixpath.split(path.removesuffix(".py"))
        in_package = path.startswith(f"{SITE}/") and not path.startswith(f"{SITE}/numpy/")
        first[f"{folder}/__pycache__/{name}.cpython-{PYTHON_TAG}.pyc" if in_package else f"{path}c"] = (
            compiled
        )
    return first


def _recipe() -> str:
    return changes.cache_key(__file__, wheels.__file__, archive.__code__.co_filename)
