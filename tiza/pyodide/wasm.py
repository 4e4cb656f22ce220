"""The little of WebAssembly's binary format that packing reads and writes."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

Item = TypeVar("Item")

TYPE, IMPORT, FUNCTION, TABLE, EXPORT, ELEMENT, CODE = 1, 2, 3, 4, 7, 9, 10
"""The numbers of a module's sections."""
NUMBER = rb"[\x80-\xff]{0,4}[\x00-\x7f]"
"""The pattern of an integer, which is written in LEB128."""

_HEADER = b"\0asm\1\0\0\0"


def decoded(number: bytes) -> int:
    return sum((byte & 0x7F) << 7 * place for place, byte in enumerate(number))


def encoded(number: int, length: int = 0) -> bytes:
    """In `length` bytes, or else in the fewest that read the same with a sign and without."""
    length = length or number.bit_length() // 7 + 1
    return bytes(number >> 7 * place & 0x7F | (0x80 if place < length - 1 else 0) for place in range(length))


def sized(data: bytes) -> bytes:
    return encoded(len(data)) + data


def vector(items: Iterable[bytes]) -> bytes:
    listed = list(items)
    return encoded(len(listed)) + b"".join(listed)


class Reader:
    def __init__(self, data: bytes) -> None:
        self._data, self._at = data, 0

    def take(self, count: int) -> bytes:
        self._at += count
        return self._data[self._at - count : self._at]

    def number(self) -> int:
        end = self._at
        while self._data[end] & 0x80:
            end += 1
        return decoded(self.take(end + 1 - self._at))

    def sized(self) -> bytes:
        return self.take(self.number())

    def vector(self, item: "Callable[[Reader], Item]") -> list[Item]:
        return [item(self) for _ in range(self.number())]

    def rest(self) -> bytes:
        return self._data[self._at :]

    @property
    def ended(self) -> bool:
        return self._at >= len(self._data)


def extended(items: bytes, *more: bytes) -> bytes:
    """A vector with more items."""
    reader = Reader(items)
    return encoded(reader.number() + len(more)) + reader.rest() + b"".join(more)


def sections(module: bytes) -> dict[int, bytes]:
    """By number, in their order. Of several custom sections, which are all number 0, the last is kept."""
    reader, found = Reader(module.removeprefix(_HEADER)), {}
    while not reader.ended:
        number = reader.number()
        found[number] = reader.sized()
    return found


def module(parts: Mapping[int, bytes]) -> bytes:
    return _HEADER + b"".join(bytes([number]) + sized(content) for number, content in parts.items())
