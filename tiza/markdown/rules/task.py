"""GitHub's task lists: an item that starts with `[ ]` or `[x]`."""

from markdown_it.token import Token

from tiza.markdown.page import PageState


def write(page: PageState, tokens: list[Token], index: int) -> str:
    if tokens[index + 1].type != "paragraph_open" or not tokens[index + 2].content.startswith(
        ("[ ] ", "[x] ", "[X] ")
    ):
        return "<li>"
    text = tokens[index + 2]
    done, text.content, text.children = text.content[1] != " ", text.content[4:], None
    label = page.t("markdown.done" if done else "markdown.to-do")
    return f'<li class="task"><input type="checkbox" disabled{" checked" * done} aria-label="{label}"> '
