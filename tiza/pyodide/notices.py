"""The licence notices of what the runtime carries."""

import email
import json
import zipfile
from dataclasses import asdict, dataclass
from pathlib import Path

from tiza.pyodide import changes, fetch, interpreter
from tiza.pyodide.versions import NUMPY, PYODIDE
from tiza.system import cache

_PYTHON = Path(__file__).parent / "licenses" / "python.txt"
_LICENCE_NAMES = "license", "licence", "copying", "notice"
_CHANGED = "Changed here: compiled to bytecode in part, with and without docstrings, and divided into parts."


@dataclass(frozen=True, slots=True)
class Notice:
    name: str
    version: str
    license: str
    url: str
    text: str


def runtime_notices() -> list[Notice]:
    def fill(folder: Path) -> None:
        notices = [_pyodide(), _python(), _numpy()]
        (folder / "notices.json").write_text(json.dumps([asdict(n) for n in notices]), encoding="ascii")

    key = changes.cache_key(__file__, str(_PYTHON))
    stored = json.loads((cache.folder("notices", key, fill) / "notices.json").read_bytes())
    return [Notice(**notice) for notice in stored]


def wheel_notice(path: Path, name: str, version: str) -> Notice:
    """From a wheel's metadata and every licence file in it. A bare library's archive may have neither."""
    with zipfile.ZipFile(path) as wheel:
        names = sorted(item.filename for item in wheel.infolist() if not item.is_dir())
        own = [n for n in names if n.partition("/")[0].endswith(".dist-info")]
        metadata = email.message_from_bytes(b"".join(wheel.read(n) for n in own if n.endswith("/METADATA")))
        files = [
            n for n in own or names if "/licenses/" in n or Path(n).name.lower().startswith(_LICENCE_NAMES)
        ]
        texts = [f"{n}\n\n{wheel.read(n).decode(errors='replace').strip()}" for n in files]
    stated = str(metadata.get("License-Expression") or metadata.get("License", "")).strip()
    classes = [c.rpartition(" :: ")[2] for c in metadata.get_all("Classifier", []) if c.startswith("License")]
    labelled = (line.partition(",") for line in metadata.get_all("Project-URL", []))
    homes = (link for label, _, link in labelled if label.lower().startswith(("home", "source", "repo")))
    links = [metadata.get("Home-page", ""), *homes]
    url = next((link.strip() for link in links if link.strip().startswith(("https://", "http://"))), "")
    short = stated if stated and "\n" not in stated else ", ".join(classes)
    return Notice(name, version, short, url, "\n\n".join(texts) or stated)


def _pyodide() -> Notice:
    url = f"https://github.com/pyodide/pyodide/tree/{PYODIDE}"
    text = (
        "This Source Code Form is subject to the terms of the Mozilla Public License, v. 2.0. If a copy "
        "of the MPL was not distributed with this file, You can obtain one at "
        "https://mozilla.org/MPL/2.0/.\n\n"
        f"The source of this version is at {url}. It includes Emscripten's runtime and the libraries that "
        "CPython is linked with, each under its own terms.\n\n"
        f"{_CHANGED} Its two JavaScript modules are edited and joined in one script, and the tables of the "
        "East Asian encodings are moved out of its WebAssembly. All stay under the same licence."
    )
    return Notice("Pyodide", PYODIDE, "MPL-2.0", url, text)


def _python() -> Notice:
    version = interpreter.lock()["info"]["python"]
    text = _PYTHON.read_text(encoding="utf-8")
    return Notice("CPython", version, "PSF-2.0", "https://www.python.org/", f"{_CHANGED}\n\n{text}")


def _numpy() -> Notice:
    notice = wheel_notice(fetch.numpy_wheel(), "NumPy", NUMPY)
    text = (
        f"{_CHANGED} Its binary, _multiarray_umath, is altered so that the default integer has 64 bits. "
        "Two lines of numpy.ma are changed to accept functions without docstrings."
        f"\n\n{notice.text}"
    )
    return Notice(notice.name, notice.version, notice.license, notice.url, text)
