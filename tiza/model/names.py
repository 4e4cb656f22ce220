"""Names for files and anchors."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable


def slug(text: str) -> str:
    """`Óptica básica` as `optica-basica`. Letters of other scripts are kept."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return re.sub(r"[\W_]+", "-", bare.casefold()).strip("-")


class Names(set[str]):
    """The names that are in use."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        super().__init__(taken)
        self._repeats: Counter[str] = Counter()

    def claim(self, name: str) -> str:
        """`name`, or else the first of `name-2`, `name-3`... that is free."""
        found = name
        while found in self:
            self._repeats[name] += 1
            found = f"{name}-{self._repeats[name] + 1}"
        self.add(found)
        return found


def natural(name: str) -> list[str | int]:
    """A sort key that puts `2-x` before `10-y`."""
    return [int(part) if odd % 2 else part for odd, part in enumerate(re.split(r"([0-9]+)", slug(name)))]


def letter(count: int) -> str:
    """1 as `a`, 26 as `z`, 27 as `aa`."""
    rest, last = divmod(count - 1, 26)
    return (letter(rest) if rest else "") + chr(ord("a") + last)
