"""Removes comments from Markdown before it is parsed, since one may hold blank lines, fences or lists.

They are HTML's `<!-- -->`, Obsidian's `%% %%`, MyST's lines that start with `%`, and Jekyll's
`{% comment %}`; reveal.js's `<aside class="notes">` goes the same way.
Code keeps its own. The lines that go are made up for at the next blank line, so
messages still give the right line.
"""

import functools
import re

from tiza.diagnostics import MAX_DIAGNOSTICS, Place
from tiza.markdown.hidden.conditions import is_solution_title
from tiza.markdown.source import Source

EMPTY = "<!---->"
"""Stands where an HTML comment was, because one may end a paragraph or keep two lists apart."""

_CONTAINERS = r"(?:[ \t>]|[-+*][ \t]|\d{1,9}[.)][ \t])*+"
_PREFIX = re.compile(_CONTAINERS)
_FENCE = re.compile(rf"({_CONTAINERS})(`{{3,}}+(?=[^`\n]*$)|~{{3,}}+|:{{3,}}+)[ \t]*+(.*)", re.MULTILINE)
_DIRECTIVE = re.compile(r"\{ *([^\W\d][\w:.-]*)|(ad)-\w|(?=\w)([\w-]+)")
_CODE_DIRECTIVES = re.compile(
    r"code.*|sourcecode|(?:literal)?include|math|starter|checks|solution-code|setup|mermaid|graphviz|dot|tikz"
    r"|eval-rst|csv-table|raw|graph|digraph|python|r|julia|ojs|bash|sql|pyodide.*|webr.*"
)
_HOLDS_INDENTED_TEXT = re.compile(r"[ \t>]*(?:[-+*:~]\s|\d+[.)]\s|!!!|\?\?\?|===|\[\^|<(?!!--)|:::|```|~~~)")
_INLINE = re.compile(
    r"\\[^\n\[]|`+|<!--|<details\b|%%|\$\$|\\\[|\{%-? *comment *-?%\}|<(?:script|style|textarea|pre)\b|\n|\Z"
    r"""|<aside\s+class=["']?notes\b""",
    re.IGNORECASE,
)
_DISPLAY_ENDS = {"$$": "$$", "\\[": "\\]"}
_BLANK_LINE = re.compile(r"\n[ \t>]*\n")
_PARAGRAPH_END = re.compile(r"\n(?:[ \t>]*(?:\n|\Z|<!--|%%|```|~~~|#+ )|[ \t>]*(?:[-+*]|\d+[.)]) )")
_MYST_SIGNS = re.compile(r"^[ \t]*(?:(?:```|:::)+\{[a-z]|\(\S+\)=$)|\{[a-z:]+\}`", re.MULTILINE)
_MAGIC = re.compile(r"%%(?:time|timeit|capture|bash|sh|writefile|file|html|latex|javascript|sql|prun|R)\b")
_END_OF_JEKYLL = re.compile(r"\{%-? *endcomment *-?%\}")
_SUMMARY = re.compile(r"[^<>]{0,200}>\s*<summary[^<>]*>(.{0,300}?)</summary>", re.DOTALL | re.IGNORECASE)
_DETAILS = re.compile(r"<(/?)details\b[^<>]*>", re.IGNORECASE)
_BACKTICKS = re.compile("`+")


def without_comments(source: Source) -> Source:
    if not any(sign in source.text for sign in ("%", "<!--", "<aside", "<details")):
        return source
    return source.replace(_Scanner(source).run())


class _Scanner:
    def __init__(self, source: Source) -> None:
        self._source, self._text = source, source.text
        self._at = 0
        self._kept: list[str] = []
        self._lost_lines = 0
        self._open_fences: list[str] = []
        """Those of the directives that hold the present line, whose bodies are Markdown."""
        self._formula_end = 0
        self._starts_block = True
        self._may_indent = False
        """The last line at the margin began a list or the like, so indented lines are not code."""
        self._searches: dict[re.Pattern[str], tuple[int, re.Match[str] | None]] = {}
        self._has_myst_comments = False
        self._paragraph: tuple[int, dict[str, int]] = (0, {})

    def run(self) -> str:
        while self._at < len(self._text):
            self._line()
        return "".join(self._kept)

    @functools.cached_property
    def _dialect(self) -> str:
        """Which of the comments that start with `%` it has: myst, obsidian, neither, or unknown."""
        page = self._source.page
        tool, notebook = page.visibility.tool, page.path.lower().endswith(".ipynb")
        if tool in ("myst", "jupyter-book") or (page.dialect.jupytext and not page.dialect.pandoc):
            return "myst"
        if tool == "obsidian":
            return tool
        if tool or page.dialect.pandoc or notebook:
            return "neither"
        return "myst" if _MYST_SIGNS.search(self._text) else "unknown"

    def _line(self) -> None:
        end = self._line_end(self._at)
        line = self._text[self._at : end]
        words = line.lstrip(" \t>").rstrip()
        indented = line.lstrip(">").expandtabs(4).startswith("    ")
        if not words:
            self._kept.append(f"{line.rstrip()}\n" * self._lost_lines)
            self._lost_lines, self._starts_block = 0, True
            self._keep(end)
        elif indented and self._starts_block and not self._may_indent:
            self._keep(end)
        else:
            if not line[0].isspace():
                lazy = self._may_indent and not self._starts_block
                self._may_indent = lazy or bool(_HOLDS_INDENTED_TEXT.match(line) or self._open_fences)
            elif _HOLDS_INDENTED_TEXT.match(line):
                self._may_indent = True
            if fence := _FENCE.match(line):
                self._fence(fence, end)
            elif self._is_myst_comment(words):
                self._kept.append(line[: line.index("%")] + EMPTY + "\n")
                self._at, self._starts_block = end, True
            else:
                if words.startswith("\\begin{"):
                    self._formula_end = max(self._formula_end, self._formula_close("\\end{", self._at))
                self._prose()
                self._starts_block = words.startswith(("#", "<!--")) or words.endswith(")=")

    def _fence(self, fence: re.Match[str], end: int) -> None:
        prefix, signs, info = fence.groups()
        found = _DIRECTIVE.match(info)
        name = found and (found[1] or found[2] or (signs[0] == ":" and found[3]))
        self._starts_block = True
        if not info.strip() and self._open_fences and signs.startswith(self._open_fences[-1]):
            self._open_fences.pop()
            self._keep(end)
        elif (name and not _CODE_DIRECTIVES.fullmatch(name.lower())) or (signs[0] == ":" and not name):
            self._open_fences += [signs] * bool(info.strip())
            self._prose()
        else:
            # Code ends at its fence, or with the quotation or directive that holds it.
            outer = [other for other in self._open_fences[-1:] if other[0] != signs[0]]
            closer = rf"^[ \t>]*{signs}{signs[0]}*[ \t]*$\n?"
            ends = [closer, *[r"^(?![ \t]*>)"] * (">" in prefix)]
            ends += [rf"^(?={other}+[ \t]*$)" for other in outer if other[0] != ":"]
            close = re.compile("|".join(ends), re.MULTILINE).search(self._text, end)
            self._keep(close.end() if close else len(self._text))

    def _is_myst_comment(self, words: str) -> bool:
        if words[0] != "%" or self._at < self._formula_end or self._dialect in ("neither", "obsidian"):
            return False
        if words.startswith("%%"):
            return self._dialect == "myst" and self._find("%%", self._text.index("%%", self._at) + 2) < 0
        if self._dialect == "unknown" and (self._starts_block or self._has_myst_comments):
            self._has_myst_comments = True
            self._warn(
                self._at, "this line is left out, as a comment of MyST's; start it with \\% to show it"
            )
            return True
        return self._dialect == "myst"

    def _prose(self) -> None:
        """To the end of the line, or of a later one if something that starts here ends there."""
        while found := _INLINE.search(self._text, self._at):
            sign, start, after = found[0], found.start(), found.end()
            if sign in ("\n", ""):
                return self._keep(after)
            if sign == "<!--":
                self._html_comment(start)
            elif sign == "%%":
                if self._percent_comment(start):
                    return None
            elif sign[0] == "{" and (end := self._next(_END_OF_JEKYLL, after)):
                self._drop(start, end.end(), EMPTY)
            elif sign.lower() == "<details":
                self._details(start, after)
            elif sign.lower().startswith("<aside"):
                close = self._find("</aside>", after)
                self._drop(start, len(self._text) if close < 0 else close + len("</aside>"), EMPTY)
            elif sign[0] == "`":
                self._keep(self._code_span_end(sign, after))
            elif sign[0] == "<":
                self._raw_element(sign[1:].lower(), after)
            else:
                if sign in _DISPLAY_ENDS and start >= self._formula_end:
                    self._formula_end = self._formula_close(_DISPLAY_ENDS[sign], after)
                self._keep(after)
        return None

    def _details(self, start: int, after: int) -> None:
        """A solution that is folded by hand, in HTML, is held back like any other."""
        summary = _SUMMARY.match(self._text, after)
        title = re.sub("<[^<>]*>", "", summary[1]) if summary else ""
        if self._source.page.visibility.shows_solutions or not is_solution_title(title, folds=True):
            return self._keep(after)
        depth = 0
        for tag in _DETAILS.finditer(self._text, start):
            depth += -1 if tag[1] else 1
            if not depth:
                return self._drop(start, tag.end(), EMPTY)
        place = self._source.place
        at = Place(place.path, place.line + self._text.count("\n", 0, start))
        self._source.page.draft.report.error(at, "this solution is never ended; add </details>")
        return self._drop(start, len(self._text), EMPTY)

    def _html_comment(self, start: int) -> None:
        close = self._find("-->", start + 2)
        if close >= 0:
            self._drop(start, close + 3, EMPTY)
        elif self._starts_line(start):
            self._warn(start, "this is never closed, and takes in all that follows; add -->")
            self._drop(start, len(self._text), EMPTY)
        else:
            self._keep(start + 4)

    def _percent_comment(self, start: int) -> bool:
        """Whether the comment took its whole line, which is then gone."""
        text, alone = self._text, self._starts_line(start)
        if start < self._formula_end or self._is_not_an_opener(start):
            self._keep(start + 2)
            return False
        close = self._find("%%", start + 2)
        if close >= 0 and self._dialect == "neither" and not alone and self._spans_paragraphs(start, close):
            close = -1
        if close < 0 and not (self._dialect == "obsidian" or (alone and self._dialect != "neither")):
            self._keep(start + 2)
            return False
        if close < 0:
            self._warn(start, "this is never closed, and takes in all that follows; add %%")
        stop = len(text) if close < 0 else close + 2
        line_start, line_end = text.rfind("\n", 0, start) + 1, self._line_end(stop)
        whole = (
            line_start >= self._at and not text[line_start:start].strip(" \t>") + text[stop:line_end].strip()
        )
        if whole:
            self._drop(line_start, line_end, "")
        else:
            self._drop(start, stop + (alone and text.startswith(" ", stop)), "")
        return whole

    def _is_not_an_opener(self, start: int) -> bool:
        """Prose may name one of Jupyter's magics, or write R's remainder."""
        if self._dialect == "obsidian":
            return False
        around = self._text[max(0, start - 2) : start + 4]
        if re.search(r"\d ?%% ?\d", around):
            return True
        if not _MAGIC.match(self._text, start):
            return False
        close = self._text.find("%%", start + 2, self._line_end(start))
        return close < 0 or bool(_MAGIC.match(self._text, close))

    def _code_span_end(self, ticks: str, after: int) -> int:
        """Just after the opening backticks, if none close them within the paragraph."""
        if after >= self._paragraph[0]:
            found = _PARAGRAPH_END.search(self._text, after)
            limit = found.start() if found else len(self._text)
            self._paragraph = (
                limit,
                {run[0]: run.start() for run in _BACKTICKS.finditer(self._text, after, limit)},
            )
        if self._paragraph[1].get(ticks, 0) < after:
            return after
        return next(run.end() for run in _BACKTICKS.finditer(self._text, after) if run[0] == ticks)

    def _raw_element(self, name: str, after: int) -> None:
        """`%%` is code there. A browser hides the HTML comments of a `<pre>`, but not those of a script."""
        close = self._find(f"</{name}", after)
        if close < 0 or not self._starts_line(after - len(name) - 1):
            self._keep(after)
        elif name == "pre":
            self._formula_end = close
            self._keep(after)
        else:
            self._keep(close)

    def _formula_close(self, closer: str, start: int) -> int:
        """Where the formula that `closer` ends does end; 0 if a blank line comes first."""
        close = self._find(closer, start)
        return 0 if close < 0 or self._spans_paragraphs(start, close) else close + len(closer)

    def _spans_paragraphs(self, start: int, stop: int) -> bool:
        blank = self._next(_BLANK_LINE, start)
        return blank is not None and blank.start() < stop

    def _find(self, closer: str, start: int) -> int:
        found = self._next(re.compile(re.escape(closer), re.IGNORECASE), start)
        return found.start() if found else -1

    def _next(self, pattern: re.Pattern[str], start: int) -> re.Match[str] | None:
        """Remembers its answer, so that many openers do not each search for one far closer."""
        since, found = self._searches.get(pattern, (len(self._text) + 1, None))
        if start < since or (found and found.start() < start):
            found = pattern.search(self._text, start)
            self._searches[pattern] = start, found
        return found

    def _starts_line(self, position: int) -> bool:
        window = max(0, position - 200)
        start = self._text.rfind("\n", window, position) + 1
        return (start > 0 or window == 0) and bool(_PREFIX.fullmatch(self._text, start, position))

    def _line_end(self, position: int) -> int:
        return self._text.find("\n", position) + 1 or len(self._text)

    def _keep(self, stop: int) -> None:
        self._kept.append(self._text[self._at : stop])
        self._at = stop

    def _drop(self, start: int, stop: int, stand_in: str) -> None:
        self._keep(start)
        self._lost_lines += self._text.count("\n", start, stop)
        self._kept.append(stand_in)
        self._at = stop

    def _warn(self, position: int, message: str) -> None:
        place, report = self._source.place, self._source.page.draft.report
        if len(report.items) < MAX_DIAGNOSTICS:
            report.warning(Place(place.path, place.line + self._text.count("\n", 0, position)), message)
