"""The names under which a reader's work is saved."""

from collections import defaultdict
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from tiza.markdown import Directive
from tiza.model.names import Names, slug


@dataclass(slots=True)
class Seen:
    """The practice that a page has had so far."""

    names: defaultdict[str, Names] = field(default_factory=lambda: defaultdict(Names))
    """By kind."""
    cells: int = 0


_pages: WeakKeyDictionary[object, Seen] = WeakKeyDictionary()


def seen(directive: Directive) -> Seen:
    return _pages.setdefault(directive.page, Seen())


def claim(directive: Directive, kind: str, given: str, fallback: str) -> str:
    """A name unique among its kind on the page. A repeated `fallback` is numbered without complaint."""
    name = slug(given) or fallback
    claimed = seen(directive).names[kind].claim(name)
    if given and claimed != name:
        message = f"this page already has a {kind} named '{name}'; saved work needs a name for each"
        directive.draft.report.error(directive.place, message)
    return claimed


def required(directive: Directive, kind: str, fallback: str) -> str:
    """As `claim` with the directive's argument, for what is graded."""
    if not slug(directive.argument):
        fix = f"name it, as in {{{directive.name}}} my-name, or rewording it will lose readers' results"
        directive.draft.report.warning(directive.place, f"this {kind} has no name; {fix}")
    return claim(directive, kind, directive.argument, fallback)
