"""Work for the build that only the browser's own Python can do: making bytecode, and seeing what code loads.

It imports nothing beyond what Python starts with, so that it can tell what other modules import.
"""

import marshal
import os
import sys

OUTPUT = "/output"
_UNCHECKED = b"\x01\0\0\0"
"""The flags of bytecode that Python trusts without reading its source (PEP 552)."""
_ICONV_ROWS = {
    "gb18030": [*range(0x40, 0x7F), *range(0x80, 0xFF)],
    "big5": [*range(0x40, 0x7F), *range(0xA1, 0xFF)],
    "euc_jp": [*range(0xA1, 0xFF)],
    "euc_kr": [*range(0xA1, 0xFF)],
}
"""The second bytes of an encoding's characters. In musl's tables, a row has one 16-bit letter for each."""
_DATA_AFTER = 2_000_000
"""The C library's data follows Python's, within so many bytes."""


def main(job_path: str) -> str:
    """Call the function of this module that the job names, and name the file with its answer."""
    with open(job_path, "rb") as job:
        name, arguments = marshal.load(job)
    answer = globals()[name](*arguments)
    with open(OUTPUT, "wb") as output:
        marshal.dump(answer, output, 2)
    return OUTPUT


def trace(groups: list[list[str]]) -> tuple[list[list[str]], dict[str, str], dict[str, bytes]]:
    """Run each group of statements in turn.

    Gives the files needed up to each group, the statements that failed, and what was left in the home folder.
    """
    opened = set()

    def audit(event: str, arguments: tuple[object, ...]) -> None:
        if event == "open" and isinstance(arguments[0], str | os.PathLike):
            opened.add(os.path.abspath(arguments[0]))

    sys.addaudithook(audit)
    needed, failures = [], {}
    for statements in groups:
        for statement in statements:
            try:
                exec(statement, {})
            except (Exception, SystemExit) as error:
                failures[statement] = repr(error)
        specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
        needed.append([*opened, *(spec.origin for spec in specs if spec and spec.has_location)])
    left = (f"{folder}/{name}" for folder, _, names in os.walk(os.environ["HOME"]) for name in names)
    return needed, failures, {path: _read(path) for path in left}


def compile_files(paths: list[str], optimize: int) -> dict[str, bytes]:
    """A source that is at fault is left out: it is shipped as it is, and fails at its line when imported."""
    header = sys.modules["_frozen_importlib_external"].MAGIC_NUMBER + _UNCHECKED + bytes(8)
    compiled = {}
    for path in paths:
        try:
            code = compile(_read(path), path, "exec", dont_inherit=True, optimize=optimize)
        except (SyntaxError, ValueError):
            continue
        compiled[path] = header + marshal.dumps(code)
    return compiled


def codec_rows() -> list[tuple[int, bytes]]:
    """The address and bytes of each row of the East Asian encodings' tables: see CPython's `cjkcodecs.h`.

    The C library's `iconv` has tables too. Their rows are found by what they must hold.
    """
    ctypes, struct = __import__("ctypes"), __import__("struct")
    pointer_in = ctypes.pythonapi.PyCapsule_GetPointer
    pointer_in.argtypes, pointer_in.restype = [ctypes.py_object, ctypes.c_char_p], ctypes.c_void_p
    modules = [__import__(name) for name in sys.builtin_module_names if name.startswith("_codecs_")]
    rows = set()
    for name, capsule in (item for module in modules for item in vars(module).items()):
        # The one table of pairs has another layout, and is small.
        if name.startswith("__map_") and not name.endswith("_pair"):
            _, *indexes = struct.unpack(
                "3I", ctypes.string_at(pointer_in(capsule, b"multibytecodec.map"), 12)
            )
            for index in filter(None, indexes):
                for row, first, last in struct.iter_unpack("IBB2x", ctypes.string_at(index, 256 * 8)):
                    if row:
                        rows.add((row, ctypes.string_at(row, 2 * (last - first + 1))))
    memory = bytearray(ctypes.string_at(1, max(rows)[0] + _DATA_AFTER))
    for address, row in rows:
        memory[address - 1 : address - 1 + len(row)] = bytes(len(row))
    for encoding, trails in _ICONV_ROWS.items():
        for lead in range(0x81, 0xFF):
            letters = (bytes([lead, trail]).decode(encoding, "replace") for trail in trails)
            row = "".join(one if len(one) == 1 else "\0" for one in letters).encode("utf-16-le")
            if len(set(row)) > len(trails) // 2 and memory.count(row) == 1:
                rows.add((memory.find(row) + 1, row))
    return sorted(rows)


def _read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()
