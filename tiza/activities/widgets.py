"""The directives that show a widget: as a figure to explore, or as a task that is graded."""

from dataclasses import dataclass
from typing import Any, ClassVar

from tiza.activities.names import claim
from tiza.activities.summary import summarise
from tiza.markdown import Directive
from tiza.markdown.highlighting import highlight
from tiza.model.draft import Fragment, WidgetUse


@dataclass(frozen=True, slots=True, kw_only=True)
class TaskUse(WidgetUse):
    """Its caption is the statement, and its outcome has the `key`."""

    kind: ClassVar[str] = "task"
    item: str
    summary: str = ""
    """The start of the statement, with no markup."""

    def items(self) -> list[str]:
        return [self.item]

    def request(self, anchor: str) -> dict[str, object]:
        return WidgetUse.request(self, anchor) | {"prove": True}


def widget(directive: Directive) -> Fragment:
    read = _read(directive)
    return directive.draft.mark(WidgetUse(**read)) if read else ""


def task(directive: Directive) -> Fragment:
    if not (read := _read(directive)):
        return ""
    if not read["caption"]:
        message = "this task does not say what to do; write that in its body"
        directive.draft.report.error(directive.place, message)
    name = claim(directive, "task", directive.argument, "task")
    return directive.draft.mark(TaskUse(**read, item=f"task-{name}", summary=summarise(directive.body)))


def _read(directive: Directive) -> dict[str, Any] | None:
    """The fields of a `WidgetUse`."""
    report = directive.draft.report
    if not directive.argument:
        block = f"{{{directive.name}}}"
        report.error(directive.place, f"{block} needs a name, as in '{block} square-wave'")
        return None
    fields: dict[str, Any] = {"place": directive.place, "name": directive.argument, "caption": ""}
    fields["options"] = tuple(directive.options.items())
    directive.option("label", "name", *directive.options)
    for part in directive.body.split("widget-code"):
        if not isinstance(part, Directive):
            fields["caption"] += f" {part.compact()}" if fields["caption"] else part.compact()
        elif "code" in fields:
            report.error(part.place, "this widget already has its {widget-code}; join the two blocks")
        else:
            listing = highlight(part.body.text, "python") if part.flag("show") else ""
            fields |= {"code": part.body.text, "code_line": part.body.place.line, "listing": listing}
    return fields
