"""What a wheel holds, and where its files go."""

import email
import functools
import posixpath
import re
import zipfile
from dataclasses import dataclass, field
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement
from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.tags import Tag
from packaging.utils import InvalidWheelFilename, canonicalize_name, parse_wheel_filename

from tiza.diagnostics import TizaError
from tiza.pyodide.archive import Files
from tiza.pyodide.versions import PLATFORMS, PYTHON_TAG, SITE
from tiza.system import cache
from tiza.system.files import stamp

MAX_UNPACKED_BYTES = 500_000_000
_SCHEMES = {"purelib": SITE, "platlib": SITE, "data": ""}


@dataclass(frozen=True, slots=True)
class Wheel:
    """A wheel, or the zip of one of Pyodide's shared libraries."""

    name: str
    version: str
    path: Path
    requires: tuple[Requirement, ...]
    local: bool = False
    pythons: SpecifierSet = field(default_factory=SpecifierSet)

    @property
    def is_library(self) -> bool:
        return self.path.suffix != ".whl"

    @property
    def key(self) -> str:
        """Changes with the content."""
        return _digest(self.path, stamp(self.path))

    @property
    def modules(self) -> list[str]:
        """The top-level modules that it installs."""
        return [] if self.is_library else _top_modules(self.path, stamp(self.path))

    @property
    def tags(self) -> frozenset[Tag]:
        return parse_wheel_filename(self.path.name)[3]

    @property
    def is_pure(self) -> bool:
        return self.path.name.endswith("-any.whl")


def read_wheel(path: Path, *, local: bool = False) -> Wheel:
    try:
        name, version, _, _ = parse_wheel_filename(path.name)
        with zipfile.ZipFile(path) as wheel:
            found = [n for n in wheel.namelist() if n.count("/") == 1 and n.endswith(".dist-info/METADATA")]
            metadata = email.message_from_bytes(wheel.read(found[0]))
        requires = tuple(Requirement(line) for line in metadata.get_all("Requires-Dist", []))
        pythons = SpecifierSet(metadata.get("Requires-Python", ""))
    except (
        InvalidWheelFilename,
        InvalidRequirement,
        InvalidSpecifier,
        zipfile.BadZipFile,
        IndexError,
    ) as error:
        raise TizaError(f"{path.name} is not a valid wheel ({error}); build or download it again") from error
    return Wheel(canonicalize_name(name), str(version), path, requires, local, pythons)


def runs_in_browser(wheel: Wheel) -> bool:
    return any(
        tag.platform in ("any", *PLATFORMS)
        and (tag.interpreter.startswith(("py3", f"cp{PYTHON_TAG}")) or tag.abi == "abi3")
        for tag in wheel.tags
    )


def installed(wheel: Wheel) -> Files:
    """Its files, where `pip install` would put them in Pyodide."""
    files: Files = {}
    with zipfile.ZipFile(wheel.path) as zipped:
        items = [item for item in zipped.infolist() if not item.is_dir()]
        if sum(item.file_size for item in items) > MAX_UNPACKED_BYTES:
            raise TizaError(
                f"{wheel.path.name} is over the limit of {MAX_UNPACKED_BYTES // 10**6} MB unpacked"
            )
        for item in items:
            name, folder = posixpath.normpath(item.filename), "/usr/lib" if wheel.is_library else SITE
            if name.startswith(("/", "../")):
                raise TizaError(f"{wheel.path.name} holds a file outside itself ({name}); build it again")
            top, _, inner = name.partition("/")
            if top.endswith(".data") and inner:
                scheme, _, name = inner.partition("/")
                if scheme not in _SCHEMES:
                    continue
                folder = _SCHEMES[scheme]
            files[f"{folder}/{name}"] = zipped.read(item)
    return files


@functools.cache
def _digest(path: Path, _stamp: object) -> str:
    return cache.digest(path.name, path.read_bytes())


@functools.cache
def _top_modules(path: Path, _stamp: object) -> list[str]:
    with zipfile.ZipFile(path) as zipped:
        inner = [re.sub(r"^[^/]*\.data/(pure|plat)lib/", "", name) for name in zipped.namelist()]
    code = (name for name in inner if name.endswith((".py", ".pyc", ".so")) and ".libs/" not in name)
    names = {name.partition("/")[0].partition(".")[0] for name in code if ".data/" not in name}
    return sorted(name for name in names if name.isidentifier() and name != "__pycache__")
