"""Works cited, in an author and year style."""

import re
from collections.abc import Callable, Sequence
from html import escape

from tiza.model.targets import Work
from tiza.strings import Translator


def short_name(work: Work, t: Translator) -> str:
    if len(work.surnames) > 2 or work.more_authors:
        return t("cite.others", first=work.surnames[0] if work.surnames else work.title)
    return _listed(work.surnames, t) or work.title or work.key


def year(work: Work, t: Translator) -> str:
    return work.year or t("cite.undated")


def full_entry(work: Work, t: Translator, math: Callable[[str], str]) -> str:
    """The bibliography's line for a work, as HTML."""

    def html(text: str) -> str:
        pieces = re.split(r"\$([^$]+)\$", text)
        return "".join(math(piece) if odd % 2 else escape(piece) for odd, piece in enumerate(pieces))

    authors = (
        t("cite.others", first=", ".join(work.authors)) if work.more_authors else _listed(work.authors, t)
    )
    title = html(work.title or work.key) if work.venue else f"<cite>{html(work.title or work.key)}</cite>"
    if work.url:
        title = f'<a href="{escape(work.url)}">{title}</a>'
    venue = work.venue and f"<cite>{html(work.venue)}</cite>"
    source = ", ".join(filter(None, (venue, escape(_edition(work.edition, t)), html(work.details))))
    stop = "" if work.title.endswith((".", "?", "!")) else "."
    ending = f" {source.removesuffix('.')}." if source else ""
    return f"{escape(authors)} ({escape(year(work, t))}). {title}{stop}{ending}".lstrip()


def _edition(edition: str, t: Translator) -> str:
    """BibTeX's field may be `2`, `Second`, or a whole phrase such as `2nd ed.`."""
    if not edition or re.search(r"\bed(?:\b|i[tc])", edition, re.IGNORECASE):
        return edition
    return t("cite.edition-number" if edition.isdecimal() else "cite.edition", edition=edition)


def _listed(names: Sequence[str], t: Translator) -> str:
    return t("cite.and", first=", ".join(names[:-1]), last=names[-1]) if len(names) > 1 else "".join(names)
