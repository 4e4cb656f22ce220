"""Packs and wheels made for the runtime's tests."""

import io
import zipfile

from tiza.pyodide import pack
from tiza.pyodide.versions import PLATFORMS, PYTHON_TAG

WASM = f"cp{PYTHON_TAG}-cp{PYTHON_TAG}-{PLATFORMS[0]}"


def packed(folder, *, packages=(), pyodide_url=None, imports=None):
    """The pack of a book whose `py/` and `content/` are in `folder`."""

    def files(name):
        return {p.relative_to(folder / name).as_posix(): p for p in (folder / name).rglob("*") if p.is_file()}

    return pack(
        code=files("py"),
        data=files("content"),
        packages=packages,
        book=folder,
        pyodide_url=pyodide_url,
        imports=imports or {"page": set()},
    )


def printed(replay, code):
    """What a cell prints, or the last line of its traceback."""
    reply = replay.ask({"op": "cell", "code": code, "number": 1, "language": "en"}, 120)
    if "failure" in reply:
        return reply["failure"]["message"]
    return "".join(message["text"] for message in reply["emitted"] if message["kind"] == "stdout").strip()


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data)
    return content.getvalue()


def wheel(name, version="1.0", *, requires=(), python=">=3", tag="py3-none-any", files=None):
    """A wheel's file name and bytes, as a dictionary of one. By default its module only knows its version."""
    info = f"{name}-{version}.dist-info"
    lines = ["Metadata-Version: 2.4", f"Name: {name}", f"Version: {version}", f"Requires-Python: {python}"]
    content = {
        **(files or {f"{name}.py": f"VERSION = {version!r}\n"}),
        f"{info}/METADATA": "\n".join([*lines, *(f"Requires-Dist: {line}" for line in requires), ""]),
        f"{info}/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: {tag}\n",
        f"{info}/licenses/LICENSE": f"The terms of {name}.",
        f"{info}/RECORD": "",
    }
    return {f"{name}-{version}-{tag}.whl": zipped(content)}
