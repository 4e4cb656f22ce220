"""Reads `{drill}` and `{coding}`."""

from tiza.activities.cells import read_code
from tiza.activities.model import Code, Coding, Drill, fingerprint
from tiza.activities.names import claim, required
from tiza.activities.summary import summarise
from tiza.markdown import Directive
from tiza.model.draft import Fragment

CODE_PARTS = ("starter", "checks", "solution-code")


def drill(directive: Directive) -> Fragment:
    if not directive.argument:
        message = "a drill needs the name of its file in py/widgets, as in {drill} circle-area"
        directive.draft.report.error(directive.place, message)
        return directive.body.blocks()
    title = directive.body.replace(directive.option("title"))
    return directive.draft.mark(
        Drill(
            place=directive.place,
            name=claim(directive, "drill", directive.argument, "drill"),
            title=title.inline(),
            summary=summarise(title),
            introduction=directive.body.blocks(),
        )
    )


def coding(directive: Directive) -> Fragment:
    report = directive.draft.report
    title = directive.body.replace(directive.option("title"))
    introduction = ""
    hints: list[Fragment] = []
    code: dict[str, Code] = {}
    for part in directive.body.split(*CODE_PARTS, "hint"):
        if not isinstance(part, Directive):
            introduction += part.blocks()
        elif part.name == "hint":
            hints.append(part.body.replace(f"{part.argument}\n{part.body.text}".strip()).blocks())
        elif part.name in code:
            report.error(part.place, f"this exercise already has its {{{part.name}}}; join the two blocks")
        else:
            code[part.name] = read_code(part.body)
    if missing := [f"{{{name}}}" for name in CODE_PARTS if name not in code]:
        report.error(directive.place, f"this exercise lacks {' and '.join(missing)}; add a block for each")
        return introduction
    return directive.draft.mark(
        Coding(
            place=directive.place,
            name=required(directive, "coding", fingerprint(code["solution-code"].text)),
            title=title.inline(),
            summary=summarise(title if title.text else directive.body),
            introduction=introduction,
            starter=code["starter"],
            checks=code["checks"],
            solution=code["solution-code"],
            hints=tuple(hints),
        )
    )
