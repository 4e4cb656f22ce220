"""What holds for any input."""

import io
import json
import keyword
import re
import tokenize
from html import unescape
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.markdown.drafts import draft_of, formulas, messages, shown
from tiza.markdown import highlight, source
from tiza.markdown.directives import HANDLERS
from tiza.model.draft import MARKER

PIECES = [
    *(
        "\n",
        "\n",
        "\n\n",
        " ",
        "    ",
        "\t",
        "a",
        "1",
        "é",
        "\0",
        "|",
        "|-|",
        "- ",
        "1. ",
        "> ",
        "# ",
        "=",
        "---",
        ": ",
    ),
    *(
        "$",
        "$$",
        "\\",
        "\\\\",
        "\\(",
        "\\)",
        "\\[",
        "\\]",
        "{",
        "}",
        "&",
        "%",
        "_",
        "^",
        "*",
        "`",
        "```",
        ":::",
    ),
    *("\\begin{align}", "\\end{align}", "\\label{a}", "\\tag{b}", "\\eqref{a}", "\\def\\a{b}", "\\eval{x}"),
    *("[", "]", "(", ")", "![", "](a)", "[[", "]]", "[^a]", "[^a]: ", "^[", "@", "{#a}", "(a)=", "==", "%%"),
    *(
        "<",
        ">",
        "<div>",
        "</div>",
        "<img src=a>",
        "<!--",
        "<pre>",
        "!!! note",
        "[!tip]",
        '=== "a"',
        "{term}`a`",
    ),
    *(":label: a", ":label:`a`", "http://a", "title: a"),
]
soup = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


def check_sound(draft, line_count):
    used = [int(index) for index in MARKER.findall(draft.body)]
    assert all(index < len(draft.slots) for index in used)
    assert "\0" not in MARKER.sub("", draft.body)
    assert not any("\0" in passage.text for passage in draft.passages)
    for item in (*draft.slots, *draft.labels, *draft.report.items):
        assert 1 <= item.place.line <= line_count
    anchors = [heading.anchor for heading in draft.headings]
    assert len(anchors) == len(set(anchors))


@settings(max_examples=400)
@given(soup, st.sampled_from(["a.md", "a.qmd"]))
def test_any_text_gives_a_sound_draft(text, path):
    check_sound(draft_of(text, path), text.count("\n") + 1)


@settings(max_examples=400)
@given(st.sampled_from(sorted(HANDLERS)), st.sampled_from(["", "a", "$x$"]), soup)
def test_any_directive_takes_any_body(name, argument, body):
    check_sound(draft_of(f"::::{{{name}}} {argument}\n{body}\n::::"), body.count("\n") + 3)


KEYS = [
    "cell_type",
    "source",
    "outputs",
    "output_type",
    "data",
    "text",
    "metadata",
    "tags",
    "image/png",
    "text/html",
]
values = st.recursive(
    st.none()
    | st.integers()
    | st.sampled_from(["code", "markdown", "stream", "error", "\ud800", "\0", "<b>$x$"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=5),
    max_leaves=12,
)


@given(st.lists(values, max_size=3), values)
def test_any_json_gives_a_sound_draft(cells, outputs):
    cells.append({"cell_type": "code", "source": "x", "outputs": [outputs]})
    draft = draft_of(json.dumps({"cells": cells}), "a.ipynb")
    check_sound(draft, 1)
    assert ">x\n</code>" in draft.body.encode().decode()


TEX = ["x", "|", "\\|", "*", "_i", "<b>", "[a](b)", " + ", "\\{", "{a}", "\\\\", "@fig-a", "==", "~"]
tex = st.lists(st.sampled_from(TEX), min_size=1, max_size=8).map(lambda parts: f"y={''.join(parts)}z")
HOLDERS = [
    "{}",
    "- {}",
    "> {}",
    "## {}",
    "**{}**",
    "[{}](a.md)",
    "| a | {} |\n|-|-|",
    "!!! tip\n    {}",
    "a[^1]\n\n[^1]: {}",
]


@given(tex, st.sampled_from(HOLDERS), st.sampled_from(["${}$", "$${}$$", "\\({}\\)", "\\[{}\\]"]))
def test_a_formula_reaches_katex_whole(formula, holder, delimiters):
    draft = draft_of(holder.format(delimiters.format(formula)))
    assert formulas(draft) == [formula]
    assert messages(draft) == []


@given(
    st.lists(
        st.sampled_from(["- a", "+ b", "=", "---", "1. c", "> d", "|x|", "|-|", "* e", "<f>"]),
        min_size=1,
        max_size=6,
    )
)
def test_no_line_takes_a_display_formula_apart(lines):
    formula = "\n".join(lines)
    assert formulas(draft_of(f"Text\n$$\n{formula}\n$$\n")) == [formula]


@given(
    st.lists(
        st.tuples(st.sampled_from(["${}", "{}$", "{} $", "US${}", "$ {}"]), st.integers(1, 10**4)),
        min_size=2,
        max_size=4,
    ),
    st.sampled_from([" y ", ", ", " frente a ", " (o "]),
)
def test_prices_are_text(prices, joint):
    style = prices[0][0]
    text = f"Cuesta {joint.join(style.format(amount) for _, amount in prices)} hoy."
    assert shown(draft_of(text)) == f"<p>{text}</p>\n"


@given(st.lists(st.sampled_from(["", "> ", "- ", "note", "alert", "mkdocs"]), max_size=4), st.integers(0, 3))
def test_a_formula_knows_its_line_at_any_depth(holders, gap):
    lines = ["One", "two $here$"]
    for holder in holders:
        lines = {
            "": ["Before.", "", *lines],
            "> ": [f"> {line}" for line in lines],
            "- ": [f"- {lines[0]}", *(f"  {line}" for line in lines[1:])],
            "note": [":::{note}", ":class: a", *[""] * gap, *lines, ":::"],
            "alert": ["> [!NOTE]", *(f"> {line}" for line in lines)],
            "mkdocs": ["!!! note", *[""] * gap, *(f"    {line}" for line in lines)],
        }[holder]
    lines = ["---", "title: T", "---", *lines]
    (slot,) = draft_of("\n".join(lines)).slots
    assert "$here$" in lines[slot.place.line - 1]


@given(
    st.text("ab1 \n\t\"'#\\<&/*@.", max_size=40), st.sampled_from(["python", "c", "console", "toml", "none"])
)
def test_highlighting_keeps_the_code(code, language):
    assert unescape(re.sub(r"</?span[^>]*>", "", highlight(code, language))) == code


def test_python_is_highlighted_as_python_reads_it():
    code = "x = 0xFF + 1_0.5e-3j if r'\\'#' else .5  # it's\n" + Path(source.__file__).read_text(
        encoding="utf-8"
    )
    # From Python 3.12, an f-string is several tokens.
    code = re.sub(r"\br?f(?=[\"'])", "", code)
    expected = {"k": "", "s": "", "m": "", "c": ""}
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        kind = {tokenize.STRING: "s", tokenize.NUMBER: "m", tokenize.COMMENT: "c"}.get(token.type)
        if kind := "k" if keyword.iskeyword(token.string) else kind:
            expected[kind] += token.string.replace("\n", "")
    html = highlight(code, "python")
    assert {
        k: unescape("".join(re.findall(f'<span class="{k}">(.*?)</span>', html))) for k in expected
    } == expected
