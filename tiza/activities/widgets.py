"""The directives that show a widget: as a figure to explore, or as a task that is graded."""

import ast
import copy
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from tiza.activities.names import claim
from tiza.activities.summary import summarise
from tiza.activities.syntax_tree import syntax_tree
from tiza.markdown import Directive
from tiza.markdown.highlighting import highlight
from tiza.model.draft import Fragment, WidgetUse


@dataclass(frozen=True, slots=True, kw_only=True)
class TaskUse(WidgetUse):
    """Its caption is the statement, and its outcome has a `key` beside its first frame."""

    kind: ClassVar[str] = "task"
    item: str
    summary: str = ""
    """The start of the statement, with no markup."""
    reveals: bool = True
    """Whether its solution may be published."""
    whole_code: str = ""
    """`code` with its solution, even if that is held back."""

    def items(self) -> list[str]:
        return [self.item]

    def proof_request(self, anchor: str) -> dict[str, object]:
        """Asks that it be proved solvable, and for its key."""
        return replace(self, code=self.whole_code).request(anchor) | {"prove": True}


def without_task_solution(module: ast.Module) -> ast.Module | None:
    """A copy whose `solution` methods are empty; None if it has none, or calls one for the reader."""
    if any(isinstance(node, ast.Attribute) and node.attr == "solution" for node in ast.walk(module)):
        return None
    module = copy.deepcopy(module)
    members = [member for node in ast.walk(module) if isinstance(node, ast.ClassDef) for member in node.body]
    methods = [each for each in members if isinstance(each, ast.FunctionDef) and each.name == "solution"]
    for method in methods:
        method.body = [ast.Pass()]
    return module if methods else None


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
    reveals, code = directive.page.visibility.shows_solutions, read.get("code", "")
    if not reveals and (held_back := without_task_solution(syntax_tree(code))):
        read["code"] = ast.unparse(held_back)
        read["listing"] = read["listing"] and highlight(read["code"], "python")
    return directive.draft.mark(
        TaskUse(
            **read, reveals=reveals, whole_code=code, item=f"task-{name}", summary=summarise(directive.body)
        )
    )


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
