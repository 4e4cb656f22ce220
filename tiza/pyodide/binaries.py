"""The compiled code that every interpreter starts with: Pyodide itself and the core of NumPy."""

from tiza.pyodide import bytecode, changes, codec_tables, interpreter, library, sqlite_code
from tiza.pyodide.archive import Parts, archive, cached_parts
from tiza.system import spinner


def binary_parts() -> Parts:
    def make() -> dict[str, bytes]:
        files = library.sources()
        wasm, tables = codec_tables.separated(interpreter.file("pyodide.asm.wasm").read_bytes())
        wasm, sqlite = sqlite_code.separated(wasm)
        return {
            "script": interpreter.script(),
            "wasm": wasm,
            "tables": archive(tables),
            "sqlite": archive(sqlite),
            "numpy": archive({path: files[path] for path in filter(library.is_start_binary, files)}),
        }

    makers = codec_tables.__file__, sqlite_code.__file__, library.__file__
    key = changes.cache_key(__file__, *makers, *bytecode.SOURCES)
    with spinner.step("Packing Pyodide (first run only)"):
        return cached_parts("binaries", key, make, tight=("script", "wasm", "numpy"))
