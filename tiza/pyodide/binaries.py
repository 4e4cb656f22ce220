"""The compiled code that every interpreter starts with: Pyodide itself and the core of NumPy."""

from tiza.pyodide import bytecode, changes, codec_tables, interpreter, library
from tiza.pyodide.archive import Parts, archive, cached_parts
from tiza.system import spinner


def binary_parts() -> Parts:
    def make() -> dict[str, bytes]:
        files = library.sources()
        wasm, tables = codec_tables.separated(interpreter.file("pyodide.asm.wasm").read_bytes())
        return {
            "script": interpreter.script(),
            "wasm": wasm,
            "tables": archive(tables),
            "numpy": archive({path: files[path] for path in filter(library.is_start_binary, files)}),
        }

    key = changes.cache_key(__file__, codec_tables.__file__, library.__file__, *bytecode.SOURCES)
    with spinner.step("Packing Pyodide (first run only)"):
        return cached_parts("binaries", key, make, tight=("script", "wasm", "numpy"))
