import hashlib
import json
import platform
import subprocess
import sys
import uuid

import pytest

from tests.pyodide.support import WASM, packed, printed, wheel, zipped
from tests.support import QuietHandler, write_files
from tiza.diagnostics import TizaError
from tiza.pyodide import library, supply
from tiza.pyodide.replay import replaying
from tiza.pyodide.versions import ABI, NUMPY
from tiza.system import node


@pytest.fixture(autouse=True)
def npm_packages():
    """Found, and remembered, before a test moves the cache."""
    node.modules()


def section(kind, content):
    return bytes([kind, len(content)]) + content


def side_module(export, code, *, needs=None):
    """An Emscripten shared library with one function to an int. With `needs`, function 0 is its `base`."""

    def name(text):
        return bytes([len(text)]) + text.encode()

    dylink = name("dylink.0") + section(1, bytes(4)) + (section(2, b"\x01" + name(needs)) if needs else b"")
    imports = section(2, b"\x01" + name("env") + name("base") + b"\x00\x00") if needs else b""
    body = b"\x00" + code + b"\x0b"
    return b"".join(
        [
            b"\0asm\x01\0\0\0",
            section(0, dylink),
            section(1, b"\x01\x60\x00\x01\x7f"),
            imports,
            section(3, b"\x01\x00"),
            section(7, b"\x01" + name(export) + b"\x00" + bytes([bool(needs)])),
            section(10, b"\x01" + bytes([len(body)]) + body),
        ]
    )


def lock_entry(files, name, depends=()):
    [(file, content)] = files.items()
    sha256 = hashlib.sha256(content).hexdigest()
    return {
        name: {
            "name": name,
            "version": "1.0",
            "file_name": file,
            "sha256": sha256,
            "depends": list(depends),
            "imports": [name],
        }
    }


def mirror(folder, files, packages, abi=ABI):
    lock = json.dumps({"info": {"abi_version": abi}, "packages": packages})
    return write_files(folder / "mirror", {**files, "pyodide-lock.json": lock})


def versions(listed, book):
    return {name: chosen.version for name, chosen in supply((), listed, book, None).choice.wheels.items()}


def test_all_three_sources_run_in_the_browser_on_the_pages_that_use_them(tmp_path, serve, request):
    packed(tmp_path)  # While pip can still fetch NumPy.
    index = request.getfixturevalue("index")
    extension = next(item for item in library.sources().items() if "_operand_flag_tests" in item[0])
    compiled = {"fast/__init__.py": "", f"fast/{extension[0].rpartition('/')[2]}": extension[1]}
    write_files(
        index, wheel("fast", tag=WASM, files=compiled) | wheel("fast") | wheel("heavy") | wheel("helper")
    )
    write_files(tmp_path / "wheels", wheel("mine", requires=["helper"]))
    base = {"libbase-1.0.zip": zipped({"libbase.so": side_module("base", b"\x41\x28")})}
    plus_two = side_module("answer", b"\x10\x00\x41\x02\x6a", needs="libbase.so")
    inside = {
        "heavy/__init__.py": "import numpy\ndef positions(): return numpy.argsort([2, 1])",
        "heavy/core.so": plus_two + section(0, b"\x15Buffer dtype mismatch"),
    }
    heavy = wheel("heavy", tag=WASM, files=inside)
    listed = lock_entry(base, "libbase") | lock_entry(heavy, "heavy", ["libbase", "numpy"])
    # An address of its own, or an earlier run's packages could come from the cache.
    folder = uuid.uuid4().hex
    mirror(tmp_path / folder, base | heavy, listed)
    url = f"{serve(tmp_path)}{folder}/mirror"
    packages = ["fast", "Heavy", "wheels/mine-1.0-py3-none-any.whl"]
    imports = {"plain": {"numpy"}, "light": {"fast", "mine"}, "heavy": {"heavy"}}

    pack = packed(tmp_path, packages=packages, pyodide_url=url, imports=imports)

    loaded = {
        page: [part for part in data["parts"] if part.startswith("package-") and "list" not in part]
        for page, data in pack.pages.items()
    }
    assert loaded == {
        "plain": [],
        "light": ["package-fast", "package-helper", "package-mine"],
        "heavy": ["package-heavy", "package-libbase"],
    }
    assert "The terms of helper." in next(notice.text for notice in pack.notices if notice.name == "helper")
    squares = "import numpy as np; print((np.arange(2000, 2600)**2).sum())"
    with replaying(pack, "light", complete=False) as replay:
        code = "import mine, helper; from fast._operand_flag_tests import inplace_add as f; print(f.nin)"
        assert printed(replay, code) == "2"
        assert printed(replay, squares) == "3190620100"
        assert printed(replay, "import heavy") == "ModuleNotFoundError: No module named 'heavy'"
    with replaying(pack, "heavy", complete=True) as replay:
        code = "import ctypes, heavy; print(ctypes.CDLL(heavy.__path__[0] + '/core.so').answer())"
        assert printed(replay, code) == "42"
        assert printed(replay, squares) == "3190620100"
        positions = "print(heavy.positions().dtype, np.argsort([2, 1]).dtype)"
        assert printed(replay, positions) == "int32 int64"

    assert supply((), packages, tmp_path, url).provided == {"fast", "heavy", "helper", "mine"}
    [folder] = supply((), packages, tmp_path, url).desktop
    subprocess.run([sys.executable, "-B", "-c", "import fast, heavy, helper, mine"], cwd=folder, check=True)


def test_imports_bring_only_what_the_lock_file_or_the_course_names(tmp_path, serve, index, empty_cache):
    known, gone = wheel("known", tag=WASM), wheel("gone", tag=WASM)
    url = serve(mirror(tmp_path, known, lock_entry(known, "known") | lock_entry(gone, "gone")))
    for name in ("known", "gone", "stranger", "pinned", "conda", "project", "included"):
        write_files(index, wheel(name) | wheel(name, "2.0"))
    write_files(index, wheel("python_slug", files={"slug.py": ""}) | wheel("native", tag="cp311-cp311-win32"))
    requirements = "# Año 1\r\npinned==1.0  # old\r\n-r more.txt\r\nnative\r\n-e .\r\nPython-Slug==0.1\r\n"
    files = {
        "requirements.txt": requirements.encode("utf-16"),
        "more.txt": "included \\\n  --hash=sha256:00\n-r requirements.txt",
        "environment.yml": "dependencies:\n  - conda-forge::conda=9.1\n  - pip:\n    - stranger @ https://example.org/s.zip",
        "pyproject.toml": '[project]\ndependencies = ["project<2"]',
        "py/own.py": "",
    }
    modules = [
        "known",
        "gone",
        "stranger",
        "pinned",
        "conda",
        "project",
        "included",
        "slug",
        "native",
        "own",
        "json",
        "numpy",
    ]

    found = supply(modules, [], write_files(tmp_path / "book", files), url)

    assert {name: chosen.version for name, chosen in found.choice.wheels.items()} == {
        **dict.fromkeys(("known", "pinned", "project", "python-slug"), "1.0"),
        **dict.fromkeys(("conda", "included"), "2.0"),
    }
    assert found.missing.keys() == {"gone", "native", "stranger"}
    assert "did not load" in found.missing["gone"]
    assert "the book names none" in found.missing["stranger"]
    on_desktop = {file.stem for folder in found.desktop for file in folder.glob("*.py")}
    assert on_desktop == {"known", "gone", "pinned", "conda", "project", "included", "slug"}


def test_dependencies_follow_the_browsers_markers_extras_and_limits(tmp_path, index, empty_cache):
    requires = [
        "shared",
        "late",
        "numpy>=2",
        "absent; sys_platform != 'emscripten'",
        "absent; python_version < '3.14'",
        "absent; extra == 'other'",
        "optional; extra == 'more'",
    ]
    write_files(index, wheel("top", requires=requires) | wheel("late", requires=["shared<2", "top"]))
    write_files(index, wheel("shared") | wheel("shared", "2.0") | wheel("optional"))
    expected = {"top": "1.0", "late": "1.0", "shared": "1.0", "optional": "1.0"}
    assert versions(["top[more]"], tmp_path) == expected
    for file in index.iterdir():
        file.unlink()
    assert versions(["top[more]"], tmp_path) == expected


def test_the_build_gets_an_older_version_if_its_python_needs_one(tmp_path, index, empty_cache):
    write_files(index, wheel("new") | wheel("new", "2.0", python=f"!={platform.python_version()}"))
    assert versions(["new"], tmp_path) == {"new": "2.0"}
    assert (supply((), ["new"], tmp_path, None).desktop[0] / "new.py").read_text() == "VERSION = '1.0'\n"


@pytest.mark.parametrize(
    ("entry", "files", "message"),
    [
        ("not a name", {}, "is not a package; write a name"),
        ("x @ file:///x.zip", {}, "is an address"),
        ("typo", {}, "no wheel of 'typo' was found for the browser"),
        ("numpy<2", {}, f"asks for numpy<2, but the browser's NumPy is {NUMPY}"),
        ("a-1.0-py3-none-any.whl", {}, "does not exist"),
        ("../a-1.0-py3-none-any.whl", {}, "is outside the book's folder"),
        ("a-1.0-py3-none-any.whl", {"a-1.0-py3-none-any.whl": "<html>"}, "is not a valid wheel"),
        ("a-1.0-py3-none-any.whl", wheel("a", files={"../a.py": ""}), "holds a file outside itself"),
        ("a-1.0-py3-none-any.whl", wheel("a", requires=["gone"]), "'gone', which a needs,"),
        (
            "a-1.0-cp314-cp314-win_amd64.whl",
            wheel("a", tag="cp314-cp314-win_amd64"),
            "does not run in the browser",
        ),
        (f"a-1.0-{WASM}.whl", wheel("a", tag=WASM), "found no a for this computer"),
    ],
)
def test_a_bad_entry_is_explained(tmp_path, index, empty_cache, entry, files, message):
    write_files(index, wheel("a"))
    with pytest.raises(TizaError) as raised:
        _ = supply((), [entry], write_files(tmp_path / "book", {"book.toml": "", **files}), None).desktop
    assert message in raised.value.message


class CutShort(QuietHandler):
    def copyfile(self, source, outputfile):
        outputfile.write(source.read(50 if self.path.endswith(".whl") else -1))


def test_a_faulty_mirror_is_explained_and_leaves_no_cache(tmp_path, serve, index, empty_cache):
    heavy = wheel("heavy", tag=WASM)
    listed = lock_entry(heavy, "heavy")
    faults = {
        "did not load .*404.*pyodide_url": serve(mirror(tmp_path / "a", {}, listed)),
        "expected hash": serve(mirror(tmp_path / "b", heavy, listed), CutShort),
        r"another Pyodide \(ABI 2025_0\)": serve(mirror(tmp_path / "c", heavy, listed, "2025_0")),
        "not a Pyodide lock file": serve(write_files(tmp_path / "d", {"pyodide-lock.json": "<html>"})),
    }
    for message, url in faults.items():
        with pytest.raises(TizaError, match=message):
            supply((), ["heavy"], tmp_path, url)
    assert list(empty_cache.glob("p*/*")) == []


def test_a_mirror_without_a_lock_file_is_held_to_the_official_one(tmp_path, serve, empty_cache):
    url = serve(write_files(tmp_path / "mirror", wheel("scipy", "1.18.0", tag=WASM)))
    with pytest.raises(TizaError, match=r"scipy-1\.18\.0.* does not have the expected hash"):
        supply((), ["scipy"], tmp_path, url)
