"""The frames that several kinds of syntax share: titled boxes and captioned figures."""

from tiza.markdown.page import PageState
from tiza.markdown.state.labels import LabelNames
from tiza.model.draft import Fragment
from tiza.model.names import letter


def box(
    family: str, kind: str, title: Fragment, body: Fragment, identity: str = "", state: str = ""
) -> Fragment:
    """`state` is "" for a box that does not fold, or else "open" or "closed"."""
    start = f'class="{family} {kind}"{identity}'
    if state:
        summary = f'<summary class="{family}-title">{title}</summary>'
        return f"<details {start}{' open' * (state == 'open')}>{summary}\n{body}</details>\n"
    role = ' role="note"' if family == "callout" else ""
    title = title and f'<p class="{family}-title">{title}</p>'
    return f"<div {start}{role}>{title}\n{body}</div>\n"


def fold(title: Fragment, body: Fragment) -> Fragment:
    return box("callout", "dropdown", title, body, state="closed")


def figure(
    page: PageState,
    kind: str,
    content: Fragment,
    caption: Fragment,
    labels: LabelNames,
    *,
    numbered: bool = True,
    number: str = "",
) -> Fragment:
    """A figure, table or listing. It is numbered if it has a caption or a label, unless `number` is given."""
    if not caption and not labels and kind != "figure":
        return content
    whole, name = page.enclosing.panels, ""
    if whole and whole.kind == kind and (caption or labels):
        whole.count += 1
        name = f"({letter(whole.count)})"
        number = f"{whole.number} {name}".lstrip()
    elif numbered and (caption or labels):
        number = number or page.labels.next_number(kind)
        name = f"{page.t(f'label.{kind}')} {number}."
    name = name and f'<span class="caption-number">{name}</span> '
    # The number belongs on the caption's first line.
    text = f"<p>{name}{caption[3:]}" if caption.startswith("<p>") else name + caption
    text = text and f"<figcaption>{text}</figcaption>"
    inside = content + text if kind == "figure" else text + content
    start = '<figure class="figure"' if kind == "figure" else f'<figure class="figure {kind}-figure"'
    # Of several paragraphs, the first is the title and the rest a legend.
    title = caption.partition("<p>")[2].partition("</p>")[0] if "<p>" in caption else caption
    identity = page.labels.add(labels, kind, number, title, f"{start}>{inside}</figure>")
    return f"{start}{identity}>{inside}</figure>\n"
