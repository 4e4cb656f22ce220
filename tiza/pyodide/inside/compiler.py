"""Makes bytecode for the build. It runs in Pyodide because only Python 3.14 writes Python 3.14's bytecode.

It imports nothing beyond what Python starts with, so that it can tell what other modules import.
"""

import marshal
import sys

OUTPUT = "/output"


def main(job_path: str) -> str:
    """Do the job, whose first line is `trace` or an optimisation level, and name the file with the answer."""
    with open(job_path, encoding="utf-8") as job:
        mode, *lines = job.read().split("\n")
    with open(OUTPUT, "wb") as output:
        for line in lines:
            record = _trace(line.split()) if mode == "trace" else _compile(line, int(mode))
            output.write(len(record).to_bytes(4) + record)
    return OUTPUT


def _trace(names: list[str]) -> bytes:
    """Every file that has been imported once these modules have. Pyodide lacks some of the library."""
    for name in names:
        try:
            __import__(name)
        except ImportError:
            continue
    specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
    return "\n".join(spec.origin for spec in specs if spec and spec.has_location).encode()


def _compile(path: str, optimize: int) -> bytes:
    """Empty if the source is at fault: it is then shipped as it is, and fails at its line when imported."""
    with open(path, "rb") as source:
        try:
            code = compile(source.read(), path, "exec", dont_inherit=True, optimize=optimize)
        except (SyntaxError, ValueError):
            return b""
    magic: bytes = sys.modules["_frozen_importlib_external"].MAGIC_NUMBER
    return magic + bytes(12) + marshal.dumps(code)
