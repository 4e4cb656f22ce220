"""A BibTeX or BibLaTeX file, as the items that a CSL processor takes."""

import re
from collections.abc import Callable
from typing import Any

from tiza.diagnostics import Place, Report
from tiza.resolve.citations.fields import as_text

Item = dict[str, Any]
"""A work, in CSL-JSON."""

_TYPES = {
    "article": "article-journal",
    **dict.fromkeys(("book", "mvbook", "proceedings", "collection", "manual"), "book"),
    **dict.fromkeys(("inbook", "incollection"), "chapter"),
    **dict.fromkeys(("inproceedings", "conference"), "paper-conference"),
    **dict.fromkeys(("phdthesis", "mastersthesis", "thesis"), "thesis"),
    **dict.fromkeys(("techreport", "report"), "report"),
    **dict.fromkeys(("online", "electronic", "www"), "webpage"),
    **{name: name for name in ("software", "dataset", "patent")},
    "unpublished": "manuscript",
    "booklet": "pamphlet",
}
_FIELDS = {
    "title": ("title",),
    "container-title": ("journal", "journaltitle", "booktitle"),
    "collection-title": ("series",),
    "publisher": ("publisher", "school", "institution", "organization", "howpublished"),
    "publisher-place": ("address", "location"),
    "page": ("pages",),
    "chapter-number": ("chapter",),
    "genre": ("type",),
    "ISBN": ("isbn",),
    **{name: (name,) for name in ("volume", "edition", "note", "version")},
}
"""Each of CSL's variables, and the fields that may give it."""
_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_OUTSIDE = re.compile(r"^[ \t]*%.*|@(?!\s*\w+\s*[{(])|\\[{}]|[{}]", re.M)
_DOI_ADDRESS = re.compile(r"^(?:https?://(?:dx\.)?doi\.org/|doi:\s*)", re.I)
_UNNAMED, _MANY = "\ue005", 22
"""CSL has no "and others". It becomes so many nameless authors that a style writes "et al." by itself."""
_UNNAMED_SHOWN = re.compile(f"[,;]? ?{_UNNAMED}(?:.{{0,12}}?{_UNNAMED})*(?:,? et al)?\\.?")


def with_et_al(html: str) -> str:
    """Replace the nameless authors that a style has listed."""
    return _UNNAMED_SHOWN.sub(" et al.", html) if _UNNAMED in html else html


def read_bibtex(text: str, path: str, report: Report, keep_formula: Callable[[str], str]) -> list[Item]:
    import pybtex.errors
    from pybtex.database.input.bibtex import Parser

    months = {name: month for month in _MONTHS for name in (month, month[:3], month[:4])}
    with pybtex.errors.capture() as problems:
        entries = Parser(macros=months).parse_string(_without_comments(text)).entries
    for problem in problems:
        said = str(problem.args[0])
        report.warning(Place(path, _line_of(problem, said, text)), _advice(problem, said))
    return [_item(key, entry, entries, keep_formula) for key, entry in entries.items()]


def _without_comments(text: str) -> str:
    """BibTeX takes any `@` for the start of an entry, even in a comment. Lines keep their numbers."""
    depth = 0

    def piece(found: re.Match[str]) -> str:
        nonlocal depth
        sign = found[0]
        if sign in "{}":
            depth = max(0, depth + (1 if sign == "{" else -1))
        elif sign == "@":
            return sign if depth else " "
        elif sign[0] != "\\":
            if depth <= 1:
                return ""
            # Within a field's value it is text.
            depth += sign.count("{") - sign.count("}")
        return sign

    return _OUTSIDE.sub(piece, text)


def _line_of(problem: Exception, said: str, text: str) -> int:
    if line := getattr(problem, "lineno", None):
        return int(line)
    key = re.search(r"(?:entry:|with key) (\S+)", said)
    heads = list(re.finditer(rf"[{{(]\s*{re.escape(key[1])}\s*,", text, re.I)) if key else []
    return text.count("\n", 0, heads[-1].start()) + 1 if heads else 1


def _advice(problem: Exception, said: str) -> str:
    if type(problem).__name__ == "UndefinedMacro":
        return f"'{said}' has no @string, so it is left out; write it in braces, as {{{said}}}"
    if said.startswith("repeated"):
        return f"the key '{said.rpartition(' ')[2]}' is used twice, and the first is taken; rename one"
    return f"this BibTeX has a fault ({said}); check its commas, braces and keys"


def _item(key: str, entry: Any, entries: Any, keep_formula: Callable[[str], str]) -> Item:
    fields = {name.lower(): value for name, value in entry.fields.items()}
    persons = {role.lower(): people for role, people in entry.persons.items()}
    if parent := entries.get(fields.get("crossref", "")):
        inherited = {name.lower(): value for name, value in parent.fields.items() if name.lower() != "doi"}
        fields = {"booktitle": inherited.pop("title", ""), **inherited, **fields}
        persons = {role.lower(): people for role, people in parent.persons.items()} | persons
    if fields.get("subtitle"):
        fields["title"] = f"{fields.get('title', '')}: {fields['subtitle']}"
    kind = _TYPES.get(entry.type, "document")
    if kind == "book":
        fields.pop("booktitle", None)
    item: Item = {"id": key, "type": kind}
    number = {"issue" if kind == "article-journal" else "number": ("number", "issue")}
    for variable, names in (_FIELDS | number).items():
        if tex := next(filter(None, map(fields.get, names)), ""):
            item[variable] = as_text(tex, keep_formula, title=variable.endswith("title"))
    for role in ("author", "editor"):
        if people := persons.get(role):
            named = [_name(person, keep_formula) for person in people if person.last_names != ["others"]]
            item[role] = named + [{"literal": _UNNAMED}] * (_MANY if len(named) < len(people) else 0)
    for variable, value in (
        ("issued", _date(fields, keep_formula)),
        ("accessed", _iso(fields.get("urldate"))),
    ):
        if value:
            item[variable] = value
    in_other_field = re.search(
        r"\\(?:url|href)\{([^{}]*)\}", fields.get("howpublished", "") + fields.get("note", "")
    )
    addresses = {
        "DOI": _DOI_ADDRESS.sub("", fields.get("doi", "")),
        "URL": fields.get("url") or (in_other_field[1] if in_other_field else ""),
    }
    return item | {name: re.sub(r"[\\{}]", "", value) for name, value in addresses.items() if value}


def _name(person: Any, keep_formula: Callable[[str], str]) -> dict[str, str]:
    parts = {
        "given": person.first_names + person.middle_names,
        "non-dropping-particle": person.prelast_names,
        "family": person.last_names,
        "suffix": person.lineage_names,
    }
    name = {part: as_text(" ".join(words), keep_formula) for part, words in parts.items() if words}
    # An institution.
    return {"literal": name["family"]} if name.keys() == {"family"} else name


def _iso(date: str | None) -> Item | None:
    found = re.match(r"(\d{4})(?:-(\d\d)(?:-(\d\d))?)?", date or "")
    return found and {"date-parts": [[int(part) for part in found.groups() if part]]}


def _date(fields: dict[str, str], keep_formula: Callable[[str], str]) -> Item | None:
    year = as_text(fields.get("year", ""), keep_formula)
    if not year.isdecimal():
        return {"literal": year} if year else _iso(fields.get("date"))
    month = fields.get("month", "").lower()
    numbers = [n for n, name in enumerate(_MONTHS, 1) if month[:3] == name[:3] or month.lstrip("0") == str(n)]
    return {"date-parts": [[int(year), *numbers]]}
