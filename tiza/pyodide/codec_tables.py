"""Takes the tables of the East Asian encodings, a tenth of the interpreter's weight, out of its WebAssembly.

Zeros take their place. The browser writes them back into memory before Python imports one of those codecs,
or loads a package that uses the C library's `iconv`.
"""

from tiza.diagnostics import TizaError
from tiza.pyodide import bytecode, changes, interpreter
from tiza.pyodide.archive import Files

MODULES = "_codecs_cn _codecs_hk _codecs_iso2022 _codecs_jp _codecs_kr _codecs_tw"
_EXPECTED_BYTES = 500_000
_SHORTEST = 1000
"""A shorter run might be found elsewhere by chance."""


def separated(wasm: bytes) -> tuple[bytes, Files]:
    """The interpreter without the tables, and the tables as files named `@ADDRESS`."""
    if not changes.uses("codec-tables"):
        return wasm, {}
    tables = {}
    runs = _joined(bytecode.run(interpreter.stdlib(), "codec_rows"))
    for address, table in runs:
        if wasm.count(table) == 1:
            wasm = wasm.replace(table, bytes(len(table)))
            tables[f"@{address}"] = table
        elif (half := len(table) // 2) > _SHORTEST:
            # The file leaves out long stretches of zeros, so this run is not there in one piece.
            runs += [(address, table[:half]), (address + half, table[half:])]
    if (found := sum(map(len, tables.values()))) < _EXPECTED_BYTES:
        raise TizaError(
            f"the runtime's change 'codec-tables' expects over {_EXPECTED_BYTES} bytes of tables in Pyodide, "
            f"and found {found}; bring tiza/pyodide/codec_tables.py up to date with this version"
        )
    return wasm, tables


def _joined(rows: list[tuple[int, bytes]]) -> list[tuple[int, bytes]]:
    """Rows that follow each other in memory, as one run."""
    runs: list[tuple[int, bytes]] = []
    for address, row in rows:
        if runs and address == runs[-1][0] + len(runs[-1][1]):
            runs[-1] = runs[-1][0], runs[-1][1] + row
        else:
            runs.append((address, row))
    return [run for run in runs if len(run[1]) > _SHORTEST]
