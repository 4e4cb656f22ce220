"""Stock markdown-it plugins work, whichever kind of rule they add."""

from pathlib import Path

import pytest
from mdit_py_plugins.container import container_plugin
from mdit_py_plugins.field_list import fieldlist_plugin
from mdit_py_plugins.subscript import sub_plugin

from tests.markdown.drafts import messages, shown
from tests.markdown.test_cases import CASES
from tiza.markdown import parse
from tiza.registry import Registry


def parsed(text, *plugins):
    registry = Registry()
    for plugin in plugins:
        registry.add_markdown_plugin(plugin)
    here = Path(__file__).parent
    return parse(text, path="lesson.md", root=here, number="3", language="en", syntax=registry.syntax)


def plus_plus(md):
    """An inline rule at a character that none of Tiza's starts with."""

    def rule(state, silent):
        if not state.src.startswith("++", state.pos):
            return False
        if not silent:
            state.push("plus", "", 0)
        state.pos += 2
        return True

    md.inline.ruler.push("plus", rule)
    md.add_render_rule("plus", lambda *_: "<b>⧺</b>")


def typographer(md):
    md.options["typographer"] = True
    md.enable(["replacements", "smartquotes"])


def new_tab(md):
    def link_open(renderer, tokens, index, options, env):
        tokens[index].attrSet("target", "_blank")
        return renderer.renderToken(tokens, index, options, env)

    md.add_render_rule("link_open", link_open)


@pytest.mark.parametrize(
    ("plugin", "text", "expected"),
    [
        (sub_plugin, "H~2~O and $x$", "<p>H<sub>2</sub>O and ⟦x⟧</p>"),
        (plus_plus, ":::{note} a ++ b\n:::", "a <b>⧺</b> b"),
        (typographer, 'Say "hi" -- $a--b$', "Say “hi” – ⟦a--b⟧"),
        (typographer, "| a |\n|---|\n| (c) |", "<td>©</td>"),
        (fieldlist_plugin, ":Mass: $m$", "<dt>Mass</dt>"),
        (lambda md: container_plugin(md, "spoiler", marker="+"), "+++ spoiler\n*a*\n+++", 'class="spoiler"'),
        (new_tab, "[a](b.md)", '<a href="⟨Address target=b.md⟩" target="_blank">a</a>'),
    ],
)
def test_a_plugin_takes_effect(plugin, text, expected):
    assert expected in shown(parsed(text, plugin))
    assert expected not in shown(parsed(text))


def test_a_plugin_that_matches_nothing_changes_nothing():
    """With a plugin the parser takes none of its short cuts, so this checks those too."""
    for case in CASES:
        plain, extended = parsed(case.values[0]), parsed(case.values[0], lambda md: None)
        assert (shown(extended), messages(extended)) == (shown(plain), messages(plain)), case.id
