"""What a row of `changes.py` is made of, and how it is found in a file and applied."""

import fnmatch
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from tiza.diagnostics import TizaError
from tiza.pyodide.wasm import NUMBER, decoded, encoded


@dataclass(frozen=True, slots=True)
class Edit:
    files: str
    """A pattern for the ends of their paths."""
    expects: bytes
    """A regular expression. Its first group is what gets replaced."""
    becomes: bytes | Callable[[bytes, bytes], bytes] | None = None
    """The new bytes, or a function of the old ones and of the file. With None, it only has to be there."""
    times: int | None = 1
    """How often it must occur in all; None for once or more."""


@dataclass(frozen=True, slots=True)
class Change:
    name: str
    reason: str
    edits: tuple[Edit, ...] = ()
    for_speed: bool = False
    """Everything works without it, so that it can be turned off and measured."""

    def places(self, files: Mapping[str, bytes]) -> Iterator[tuple[Edit, str, re.Match[bytes]]]:
        """Where the edits of these files fall. It is an error if the files are not as expected."""
        for edit in self.edits:
            paths = fnmatch.filter(files, f"*{edit.files}")
            found = [(path, match) for path in paths for match in re.finditer(edit.expects, files[path])]
            if not found or edit.times not in (None, len(found)):
                raise TizaError(
                    f"the runtime's change '{self.name}' expects {edit.expects!r} {edit.times or 'some'} "
                    f"time(s) in {edit.files}, and found it {len(found)}; bring its row in "
                    "tiza/pyodide/changes.py up to date with this version of Pyodide or NumPy"
                )
            yield from ((edit, path, match) for path, match in found)

    def applied(self, files: Mapping[str, bytes]) -> dict[str, bytes]:
        changed = dict(files)
        # From the end of each file, so that one edit does not move the next.
        for edit, path, match in sorted(self.places(files), key=lambda place: -place[2].start(1)):
            if edit.becomes is not None:
                new = edit.becomes(match[1], files[path]) if callable(edit.becomes) else edit.becomes
                changed[path] = changed[path][: match.start(1)] + new + changed[path][match.end(1) :]
        return changed


def text(expected: str) -> bytes:
    """The pattern for exactly this text."""
    return b"(%s)" % re.escape(expected.encode())


def code(instructions: str) -> bytes:
    """The pattern for WebAssembly written in hexadecimal, with `..` for any index, address or constant."""
    pieces = re.findall(r"[0-9a-f]{2}|\.\.|[()]", instructions)
    special = {"..": NUMBER, "(": b"(", ")": b")"}
    return b"".join(special.get(piece) or re.escape(bytes.fromhex(piece)) for piece in pieces)


def sized_class_address(address: bytes, _binary: bytes) -> bytes:
    """From the address of `PyArray_IntpDType` to that of `PyArray_Int64DType`, and likewise for the unsigned.

    NumPy defines Int64, UInt64, Intp and UIntp in a row, so each lies two pointers before its counterpart.
    The new number takes as many bytes as the old, since the length of each function is recorded.
    """
    return encoded(decoded(address) - 8, len(address))


def sized_class_global(index: bytes, binary: bytes) -> bytes:
    """The same, between the globals that hold those addresses. The binary sets each as it is loaded."""
    assignments = re.findall(code("23 00 41 (..) 6a 24 (..)"), binary)
    addresses = {target: address for address, target in assignments}
    targets = dict(assignments)
    found = targets.get(sized_class_address(addresses[index], binary)) if index in addresses else None
    if found is None:
        raise TizaError("NumPy's binary has no global for PyArray_Int64DType; see tiza/pyodide/edits.py")
    return encoded(decoded(found), len(index))
