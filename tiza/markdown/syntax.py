"""The parser: markdown-it's rules and ours, in order, and what writes each kind of token."""

from collections.abc import Callable, Iterable, Mapping
from typing import cast

from markdown_it import MarkdownIt
from markdown_it.parser_inline import RuleFuncInlineType
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from mdit_py_plugins.deflist import deflist_plugin

from tiza.markdown.inline import InlineParser
from tiza.markdown.page import MAX_NESTING, PageState, Syntax, Writer
from tiza.markdown.rules import (
    admonition,
    alert,
    attributes,
    bare_url,
    citation,
    code,
    comment,
    d2l,
    directive,
    footnote,
    heading,
    image,
    latex,
    link,
    marks,
    math,
    nesting,
    paragraph,
    prose,
    raw_html,
    role,
    shortcode,
    spaced_path,
    table,
    target,
    task,
    wiki_link,
)
from tiza.markdown.source import Handler, Source
from tiza.model.draft import Fragment

# These are tried before fences, and may interrupt a paragraph.
_BLOCK_RULES = (
    directive.directive,
    alert.alert,
    admonition.admonition,
    target.target,
    footnote.definition,
    comment.comment_block,
    shortcode.shortcode,
    d2l.d2l_line,
)

_INLINE_RULES: tuple[tuple[RuleFuncInlineType, str], ...] = (
    (math.math, "$\\"),
    (latex.latex_command, "\\"),
    (role.role, "{"),
    (attributes.attributes, "{"),
    (d2l.d2l_role, ":"),
    (bare_url.bare_url, ":"),
    (footnote.reference, "[^"),
    (wiki_link.wiki_link, "[!"),
    (spaced_path.spaced_path, "[!"),
    (citation.citation, "[@"),
    (attributes.span, "["),
    (comment.comment, "%^"),
    (marks.marks, "=^~"),
)


def _line_break(page: PageState, tokens: list[Token], index: int) -> str:
    page.words.append(" ")
    return "\n" if tokens[index].type == "softbreak" else "<br>\n"


_WRITERS: dict[str, Writer] = {
    "softbreak": _line_break,
    "hardbreak": _line_break,
    "math": math.write,
    "open_math": math.write_open,
    "role": role.write,
    "directive": directive.write,
    "target": target.write,
    "heading_open": heading.write,
    "paragraph_open": paragraph.write,
    "list_item_open": task.write,
    "table": table.write,
    "fence": code.write_fence,
    "code_block": code.write_indented,
    "code_inline": code.write_inline,
    "link_open": link.write,
    "image": image.write,
    "wiki_link": wiki_link.write,
    "footnote": footnote.write,
    "footnote_definition": footnote.keep,
    "html_block": raw_html.write,
    "html_inline": raw_html.write,
}


def make_syntax(
    directives: Mapping[str, Handler],
    roles: Mapping[str, Callable[[Source], Fragment]],
    plugins: Iterable[Callable[[MarkdownIt], object]] = (),
) -> Syntax:
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING + 3, "xhtmlOut": False})
    parser.inline = InlineParser(_INLINE_RULES)
    parser.use(deflist_plugin)
    ruler = parser.block.ruler
    ruler.before("table", "nesting", nesting.nesting)
    ruler.after("nesting", "prose", prose.prose)
    for rule in _BLOCK_RULES:
        ruler.before("fence", rule.__name__, rule, {"alt": ["paragraph", "reference", "blockquote", "list"]})
    ruler.at("table", table.table, {"alt": ["paragraph", "reference"]})
    ruler.enable("table")
    ruler.at("paragraph", paragraph.paragraph)
    ruler.disable("lheading")
    for plugin in plugins:
        plugin(parser)
    return Syntax(parser, cast(RendererHTML, parser.renderer), _WRITERS, directives, roles)
