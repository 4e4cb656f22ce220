"""A formula's labels, numbers, macros and computed values. KaTeX typesets what is left."""

import re
from dataclasses import dataclass
from html import escape

from tiza.diagnostics import Place, TizaError
from tiza.markdown.page import PageState
from tiza.markdown.state.labels import LabelNames
from tiza.model.draft import Eval, Formula, Fragment, Reference
from tiza.tex import GROUP
from tiza.tex.decimal_comma import with_tight_commas
from tiza.tex.macros import DEFINER, without_definitions
from tiza.tex.rows import rows

MAX_LENGTH = 20_000
MAX_DEFINITIONS = 500

_SPECIAL = re.compile(
    r"%|\\(?:eval|(?:eq)?ref|label|tag|no(?:tag|number)|begin|def|gdef|let|[a-z]+command|[a-z]+environment|Decl)"
)
_COMPUTED = re.compile(rf"\\(eval|eqref|ref)\s*{GROUP}")
_COMMENT = re.compile(r"\\.|(?<=[\d\0]) ?%|(%.*)")
_NUMBERING = re.compile(rf"\\(label|tag\*?)\s*{GROUP}|\\(?:notag|nonumber)(?![A-Za-z])")
_OUTER = re.compile(
    r"\\begin\{(equation|displaymath|multline|(?:fl)?align|alignat|gather|eqnarray)(\*?)\}(.*?)\\end\{\1\2\}",
    re.S,
)
SUBEQUATIONS = re.compile(
    r"\\end\{subequations\}|(?P<begins>\\begin\{subequations\})(?:\s*\\label\{(?P<label>[^{}]*)\})?"
)
_ONLY_PACKAGES = re.compile(r"(?:\s*\\(?:require|usepackage)\{[^{}]*\})+\s*")
_ALIGNED = re.compile(r"\s*\\begin\{aligned\}(.*)\\end\{aligned\}\s*", re.S)
_INNER = {"align": "aligned", "alignat": "alignedat", "gather": "gathered", "multline": "gathered"}


@dataclass(slots=True)
class _Row:
    """A formula, or a line of one, apart from the commands that number it."""

    tex: str
    labels: list[tuple[str, Place]]
    tag: str | None = None
    bare_tag: bool = False
    unnumbered: bool = False


def formula(
    page: PageState, tex: str, place: Place, *, display: bool = False, labels: LabelNames = (), stop: str = ""
) -> Fragment:
    """`stop` is the punctuation that follows a display formula."""
    if len(tex) > MAX_LENGTH:
        page.draft.report.error(place, f"this formula is over the limit of {MAX_LENGTH} characters; split it")
        return ""
    if display and page.labels.waiting:
        labels = [*page.labels.take_waiting(), *labels]
    tex = with_tight_commas(page.macros.standard(tex), page.language)
    if _ONLY_PACKAGES.fullmatch(tex):
        return ""
    if "{subequations}" in tex:
        return _with_subequations(page, tex, place, labels, stop)
    if not _SPECIAL.search(tex):
        if not display:
            return _mark(page, tex, place, display=False)
        return _single(page, _Row(tex, list(labels)), place, numbered=False, stop=stop)
    if (only := _COMPUTED.fullmatch(tex.strip())) and only[1] != "eval":
        return _computed(page, only, place) + stop
    tex = _COMPUTED.sub(lambda found: _computed(page, found, _line_of(found, place)), tex)
    # A percent sign is meant to be seen after a number or within a sentence; any other starts a comment.
    if not display and "\n" not in tex and not DEFINER.search(tex):
        tex = re.sub(r"(?<!\\)%", r"\\%", tex)
    tex = _COMMENT.sub(lambda m: "" if m[1] else m[0] if m[0][0] == "\\" else m[0][:-1] + r"\%", tex)
    if defines := bool(DEFINER.search(tex)):
        if len(page.macros.definitions) >= MAX_DEFINITIONS:
            raise TizaError(f"over {MAX_DEFINITIONS} formulas define macros; move them to book.toml", place)
        rest, definitions = without_definitions(tex)
        if not rest.strip():
            html = f"<span hidden>{_mark(page, tex, place, display=False)}</span>"
            page.macros.define(definitions)
            return html
    if display or _OUTER.search(tex) or _NUMBERING.search(tex):
        html = _display(page, tex, place, labels, stop)
    else:
        html = _mark(page, tex, place, display=False)
    if defines:
        page.macros.define(definitions)
    return html


def _with_subequations(page: PageState, tex: str, place: Place, labels: LabelNames, stop: str) -> Fragment:
    r"""The formulas between `\begin{subequations}` and its end share a number: 1a, 1b. Each end may come
    alone, since prose may stand between them.
    """
    html, done, line = "", 0, place.line
    for edge in SUBEQUATIONS.finditer(tex):
        if tex[done : edge.start()].strip():
            html += formula(page, tex[done : edge.start()], place, display=True)
        line += tex.count("\n", done, edge.end())
        done, place = edge.end(), Place(place.path, line)
        if edge["begins"]:
            page.subequations.open(number := page.labels.next_number("equation"), place)
            names = [*labels, *([(edge["label"].strip(), place)] if edge["label"] else [])]
            html += f"<span{page.labels.add(names, 'equation', number)}></span>" if names else ""
            labels = ()
        else:
            page.subequations.close()
    if not done:
        page.warn(place, r"write \begin{subequations} and \end{subequations} around the equations")
        return escape(tex)
    return html + (formula(page, tex[done:], place, display=True, stop=stop) if tex[done:].strip() else stop)


def _line_of(found: re.Match[str], place: Place) -> Place:
    return Place(place.path, place.line + found.string.count("\n", 0, found.start()))


def _computed(page: PageState, found: re.Match[str], place: Place) -> Fragment:
    if found[1] == "eval":
        return page.draft.mark(Eval(place=place, source=found[2]))
    label = found[2].strip()
    return page.draft.mark(
        Reference(place=place, label=label, style="equation" if found[1] == "eqref" else "number")
    )


def _mark(page: PageState, tex: str, place: Place, *, display: bool) -> Fragment:
    # A final backslash and space is a space command, which stripping would leave broken.
    tex = tex.strip()
    if tex.endswith("\\") and (len(tex) - len(tex.rstrip("\\"))) % 2:
        tex += " "
    words = page.macros.readable(tex)
    page.search.words.append(f" {words} " if display else words)
    return page.draft.mark(
        Formula(place=place, tex=tex, display=display, definitions=page.macros.definitions)
    )


def _row(tex: str, place: Place) -> _Row:
    row = _Row(_NUMBERING.sub("", tex), [])
    for found in _NUMBERING.finditer(tex):
        if found[1] == "label":
            row.labels.append((found[2].strip(), _line_of(found, place)))
        elif found[1]:
            row.tag, row.bare_tag = found[2].strip(), found[1] == "tag*"
        else:
            row.unnumbered = True
    return row


def _display(page: PageState, tex: str, place: Place, labels: LabelNames, stop: str) -> Fragment:
    outers = list(_OUTER.finditer(tex))
    if len(outers) > 1:
        # KaTeX numbers one environment a formula, so each becomes a formula of its own.
        cuts = [0, *(outer.start() for outer in outers[1:]), len(tex)]
        return "".join(
            _display(
                page, tex[a:b], _line_of(outer, place), () if a else labels, stop if b == len(tex) else ""
            )
            for outer, a, b in zip(outers, cuts, cuts[1:], strict=False)
        )
    before = after = ""
    outer: re.Match[str] | None
    if outers:
        outer = outers[0]
        name, numbered, body = outer[1], not outer[2] and outer[1] != "displaymath", outer[3]
        before, after = tex[: outer.start()], tex[outer.end() :]
    elif (outer := _ALIGNED.fullmatch(tex)) and tex.count(r"\label") + tex.count(r"\tag") > 1:
        name, numbered, body = "align", False, outer[1]
    else:
        name, numbered, body = "equation", False, tex
    if outers:
        body = _OUTER.sub(lambda found: _nested(found[1], found[3]), body)
    if name == "eqnarray":
        body = re.sub(r"&([^&\n]{0,20})&", r"&\1 ", body)
    name = "align" if name in ("eqnarray", "flalign") else name
    if name in ("align", "alignat", "gather") and outer:
        line = _line_of(outer, place).line
        lines = []
        for text, ending in rows(body):
            lines.append((_row(text, Place(place.path, line)), ending))
            line += text.count("\n")
        if not lines[-1][0].tex.strip() and len(lines) > 1:
            lines[-2][0].labels += lines.pop()[0].labels
        if len(lines) > 1 and (numbered or any(row.labels or row.tag for row, _ in lines)):
            outside = _row(before, place), _row(after, place)
            first = next((row for row, _ in lines if not row.unnumbered), lines[0][0])
            first.labels += [*labels, *outside[0].labels, *outside[1].labels]
            lines[-1][0].tag = lines[-1][0].tag or outside[1].tag
            frame = (rf"{outside[0].tex}\begin{{{name}*}}", rf"\end{{{name}*}}{outside[1].tex}")
            return _lines(page, lines, frame, place, numbered=numbered, stop=stop)
    row = _row(before + _nested(name, body) + after, place)
    row.labels[:0] = labels
    return _single(page, row, place, numbered=numbered, stop=stop)


def _nested(name: str, body: str) -> str:
    """An environment in the form that may stand inside another, and numbers nothing."""
    inner = _INNER.get(name)
    return rf"\begin{{{inner}}}{body}\end{{{inner}}}" if inner else body


def _number(page: PageState, row: _Row, *, numbered: bool) -> str:
    if row.tag is not None:
        return page.macros.readable(row.tag)
    if row.labels or (numbered and not row.unnumbered and row.tex.strip()):
        return page.subequations.next_number() or page.labels.next_number("equation")
    return ""


def _box(marker: Fragment, stop: str) -> Fragment:
    stop = stop and f'<span class="equation-stop">{stop}</span>'
    return f'<span class="equation-body" tabindex="0">{marker}{stop}</span>'


def _single(page: PageState, row: _Row, place: Place, *, numbered: bool, stop: str) -> Fragment:
    number = _number(page, row, numbered=numbered)
    marker = _mark(page, row.tex, place, display=True)
    identity = page.labels.add(row.labels, "equation", number, preview=marker)
    shown = escape(number if row.bare_tag else f"({number})")
    shown = number and f'<span class="equation-number">{shown}</span>'
    return f'<span class="equation"{identity}>{_box(marker, stop)}{shown}</span>'


def _lines(
    page: PageState,
    lines: list[tuple[_Row, str]],
    frame: tuple[str, str],
    place: Place,
    *,
    numbered: bool,
    stop: str,
) -> Fragment:
    """Only KaTeX knows the height of each line, so it sets their numbers, as tags."""
    numbers = [_number(page, row, numbered=numbered) for row, _ in lines]
    tex = ""
    for (row, ending), number in zip(lines, numbers, strict=True):
        tag = rf" \tag{'*' * row.bare_tag}{{{row.tag or number}}}" if number else ""
        last = row is lines[-1][0]
        tex += row.tex.rstrip() + stop + tag if last else f"{row.tex.rstrip()}{tag} {ending}"
    marker = _mark(page, tex.join(frame), place, display=True)
    anchors = "".join(
        f"<span{page.labels.add(row.labels, 'equation', number, preview=marker)}></span>"
        for (row, _), number in zip(lines, numbers, strict=True)
        if row.labels
    )
    return f'<span class="equation lines">{anchors}{_box(marker, "")}</span>'
