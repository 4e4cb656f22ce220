"""The parser: markdown-it's rules and ours, in order, and what writes each kind of token."""

from collections.abc import Callable, Mapping, Sequence

from markdown_it import MarkdownIt
from markdown_it.parser_inline import RuleFuncInlineType
from markdown_it.token import Token
from mdit_py_plugins.deflist import deflist_plugin

from tiza.markdown import inline, plugin_tokens
from tiza.markdown.page import MAX_NESTING, PageState
from tiza.markdown.parser import Syntax
from tiza.markdown.rules import (
    admonition,
    alert,
    attributes,
    bare_url,
    citation,
    code,
    comment,
    d2l,
    dashed_table,
    directive,
    footnote,
    grid_table,
    heading,
    image,
    latex,
    link,
    marks,
    math,
    nesting,
    pandoc_blocks,
    paragraph,
    prose,
    raw_html,
    role,
    shortcode,
    spaced_path,
    table,
    target,
    task,
    variable,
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
    comment.mark_line,
    shortcode.shortcode,
    d2l.d2l_line,
    grid_table.grid_table,
)

_INLINE_RULES: tuple[tuple[RuleFuncInlineType, str], ...] = (
    (math.math, "$\\"),
    (latex.latex_command, "\\"),
    (role.role, "{"),
    (variable.variable, "{"),
    (attributes.attributes, "{"),
    (d2l.d2l_role, ":"),
    (bare_url.bare_url, ":"),
    (attributes.hidden_span, "["),
    (footnote.reference, "[^"),
    (wiki_link.wiki_link, "[!"),
    (spaced_path.spaced_path, "[!"),
    (citation.citation, "[@"),
    (attributes.span, "["),
    (comment.block_id, "^"),
    (marks.marks, "=^~"),
)


def _line_break(page: PageState, tokens: list[Token], index: int) -> str:
    page.search.words.append(" ")
    return "\n" if tokens[index].type == "softbreak" else "<br>\n"


_WRITERS: dict[str, Callable[[PageState, list[Token], int], Fragment]] = {
    "softbreak": _line_break,
    "hardbreak": _line_break,
    "math": math.write,
    "open_math": math.write_open,
    "role": role.write,
    "citation": citation.write,
    "variable": variable.write,
    "lettered_list": pandoc_blocks.write_list,
    "directive": directive.write,
    "target": target.write,
    "block_id": comment.write_block_id,
    "heading_open": heading.write,
    "paragraph_open": paragraph.write,
    "list_item_open": task.write,
    "table": table.write,
    "grid_table": grid_table.write,
    "dashed_table": dashed_table.write,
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
    plugins: Sequence[Callable[[MarkdownIt], object]] = (),
) -> Syntax:
    """`plugins` are applied last, so theirs may stand before, after or in place of any rule."""
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING + 3, "xhtmlOut": False})
    parser.use(deflist_plugin).enable("strikethrough")
    starts = inline.add_rules(parser, _INLINE_RULES)
    ruler = parser.block.ruler
    ruler.before("table", "nesting", nesting.nesting)
    for rule in _BLOCK_RULES:
        ruler.before("fence", rule.__name__, rule, {"alt": ["paragraph", "reference", "blockquote", "list"]})
    ruler.at("table", table.table, {"alt": ["paragraph", "reference"]})
    ruler.enable("table")
    ruler.after("table", "dashed_table", dashed_table.dashed_table)
    ruler.after("dashed_table", "line_block", pandoc_blocks.line_block)
    ruler.after("list", "lettered_list", pandoc_blocks.lettered_list, {"alt": ["paragraph"]})
    ruler.at("paragraph", paragraph.paragraph)
    ruler.disable("lheading")
    if not plugins:
        # These short cuts rely on knowing every rule.
        ruler.after("nesting", "prose", prose.prose)
        return Syntax(parser, _WRITERS, directives, roles, inline.skip_text_up_to(parser, starts))
    stock = dict(plugin_tokens.render_rules(parser))
    for plugin in plugins:
        plugin(parser)
    added = [kind for kind, rule in plugin_tokens.render_rules(parser).items() if rule != stock.get(kind)]
    return Syntax(parser, _WRITERS | dict.fromkeys(added, plugin_tokens.write), directives, roles, None)
