"""Moves SQLite's functions out of the interpreter, to a module that is linked before `_sqlite3` is imported.

Each function keeps its number in both modules, so no instruction and no pointer changes. Where its body is
in the other module, it calls that through a new table, at its own number. `engine.js` links the two.
"""

import re
from collections.abc import Iterable

from tiza.diagnostics import TizaError
from tiza.pyodide import changes, wasm
from tiza.pyodide.archive import Files
from tiza.pyodide.wasm import CODE, ELEMENT, EXPORT, FUNCTION, IMPORT, TABLE, TYPE, Reader, encoded, sized

MODULE = "_sqlite3"
PREFIX = b"sqlite3"
"""Of the names that it exports."""

_SHORTEST = 60
"""Bytes. The optimiser merges equal functions, so a shorter one may serve another library as well."""
_EXPECTED_BYTES = range(500_000, 900_000)
_CALL = re.compile(rb"(?=[\x10\x12](%s))" % wasm.NUMBER)
"""Finds every direct call, and harmlessly some bytes that only look like one."""
_A_FUNCTION, _A_TABLE, _A_MEMORY, _A_GLOBAL = b"\0", b"\1", b"\2", b"\3"
"""The kinds of import and export."""
_TRAP = b"\0\0\x0b"
"""A body with no locals and the one instruction `unreachable`."""


def separated(interpreter: bytes) -> tuple[bytes, Files]:
    """The interpreter without those functions, and their module as the file `@code`."""
    if not changes.uses("sqlite-code"):
        return interpreter, {}
    parts = wasm.sections(interpreter)
    functions = _Functions(parts)
    moved = functions.of_sqlite()
    called = {wasm.decoded(number) for index in moved for number in _CALL.findall(functions.bodies[index])}
    shared = {index for index in called - moved if index < len(functions.types)}
    table, table_type = Reader(parts[TABLE]).number(), b"\x70\0" + encoded(len(functions.types))
    staying = (functions.forward(i, table) if i in moved else body for i, body in functions.bodies.items())
    first = parts | {
        TABLE: wasm.extended(parts[TABLE], table_type),
        EXPORT: wasm.extended(parts[EXPORT], sized(b"tiza_shared") + _A_TABLE + encoded(table)),
        ELEMENT: wasm.extended(parts[ELEMENT], *_entries(table, shared)),
        CODE: wasm.vector(map(sized, staying)),
    }
    # Only the stack's pointer is shared. The globals before it get a type that no use of them would fit.
    imports = [
        *[(b"unused", _A_GLOBAL + b"\x7c\0")] * functions.exports[b"__stack_pointer", _A_GLOBAL],
        (b"__stack_pointer", _A_GLOBAL + b"\x7f\1"),
        (b"memory", _A_MEMORY + b"\0\0"),
        (b"__indirect_function_table", _A_TABLE + b"\x70\0\0"),
        (b"tiza_shared", _A_TABLE + table_type),
    ]
    bodies = dict.fromkeys(range(len(functions.types)), _TRAP)
    bodies |= {i: functions.forward(i, 1) for i in shared} | {i: functions.bodies[i] for i in moved}
    second = {
        TYPE: parts[TYPE],
        IMPORT: wasm.vector(sized(b"main") + sized(name) + kind for name, kind in imports),
        FUNCTION: wasm.vector(map(encoded, functions.types)),
        ELEMENT: wasm.vector(_entries(1, moved)),
        CODE: wasm.vector(map(sized, bodies.values())),
    }
    return wasm.module(first), {"@code": wasm.module(second)}


class _Functions:
    """A module's functions by number. The imported ones come first, and have no body."""

    def __init__(self, parts: dict[int, bytes]) -> None:
        imported = [kind for kind in Reader(parts[IMPORT]).vector(_imported_type) if kind is not None]
        self.types = imported + Reader(parts[FUNCTION]).vector(Reader.number)
        self.bodies = dict(enumerate(Reader(parts[CODE]).vector(Reader.sized), len(imported)))
        self.exports = dict(Reader(parts[EXPORT]).vector(lambda r: ((r.sized(), r.take(1)), r.number())))
        self._parameters = Reader(parts[TYPE]).vector(_parameter_count)

    def of_sqlite(self) -> set[int]:
        """The linker leaves a library's functions together: from its first export to another's."""
        large = {index for index, body in self.bodies.items() if len(body) > _SHORTEST}
        named = [(i, name) for (name, kind), i in self.exports.items() if kind == _A_FUNCTION and i in large]
        start = min((index for index, name in named if name.startswith(PREFIX)), default=0)
        end = min(
            (index for index, name in named if index > start and not name.startswith(PREFIX)), default=0
        )
        found = large.intersection(range(start, end))
        size = sum(len(self.bodies[index]) for index in found)
        _expect(size in _EXPECTED_BYTES, f"SQLite's functions in one run, which has {size} bytes")
        return found

    def forward(self, index: int, table: int) -> bytes:
        """A body that passes its arguments to the function at that place in the table."""
        kind = self.types[index]
        arguments = b"".join(b"\x20" + encoded(place) for place in range(self._parameters[kind]))
        # No locals; local.get each argument; i32.const; call_indirect; end.
        return b"\0%s\x41%s\x11%s%s\x0b" % (arguments, encoded(index), encoded(kind), encoded(table))


def _imported_type(reader: Reader) -> int | None:
    """None for a global."""
    _module, _name, kind = reader.sized(), reader.sized(), reader.take(1)
    _expect(kind in (_A_FUNCTION, _A_GLOBAL), "only functions and globals to be imported")
    if kind == _A_FUNCTION:
        return reader.number()
    reader.take(2)
    return None


def _parameter_count(reader: Reader) -> int:
    form, parameters, _results = reader.take(1), reader.sized(), reader.sized()
    _expect(form == b"\x60", "only the types of plain functions")
    return len(parameters)


def _entries(table: int, functions: Iterable[int]) -> list[bytes]:
    """For the element section: they put each function in the table, at its own number."""
    return [b"\2%s\x41%s\x0b\0\1%s" % (encoded(table), encoded(i), encoded(i)) for i in sorted(functions)]


def _expect(holds: bool, what: str) -> None:
    if not holds:
        raise TizaError(
            f"the runtime's change 'sqlite-code' expects {what}; "
            "bring tiza/pyodide/sqlite_code.py up to date with this version of Pyodide"
        )
