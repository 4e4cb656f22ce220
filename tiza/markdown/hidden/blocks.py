"""Which directives are left out of this copy of the book, and what little remains of them."""

import re
from collections.abc import Callable

from tiza.diagnostics import did_you_mean
from tiza.markdown.hidden import assignments
from tiza.markdown.hidden.conditions import TEACHER_NAMES, is_shown, is_solution_title, sphinx_tags_match
from tiza.markdown.source import Directive
from tiza.model.draft import Fragment
from tiza.system.yaml_data import is_true

_SOLUTION_NAMES = {"solution", "solutions", "answer", "answers", "prf:solution"}
_FOLDS = {"dropdown", "toggle", "details"}
_CELLS = ("engine", "code-cell")
_CODE_FENCE = re.compile(r"^ {0,3}(?:```+[^`\n]*|~~~.*)$", re.MULTILINE)
_CELL_TAGS = re.compile(r"^#\| *tags:(.*(?:\n#\| +- .*)*)", re.MULTILINE)
_OWN_INCLUDE = re.compile(r"^#\| *include:.*", re.MULTILINE)


def _names(directive: Directive) -> set[str]:
    """All that it is called, by whichever dialect."""
    options = directive.options
    words = f"{options.get('class', '')} {options.get('kind', '')} {options.get('tags', '')}"
    if directive.name == "engine" and (tags := _CELL_TAGS.search(directive.body.text)):
        words += f" {tags[1]}"
    return {directive.name, *re.findall(r"[\w-]+", words.lower())}


def is_for_teachers(directive: Directive) -> bool:
    return directive.name == "speaker-notes" or bool(_names(directive) & TEACHER_NAMES)


def is_solution(directive: Directive) -> bool:
    """By its kind, its tags or its title."""
    names = _names(directive)
    if names & _SOLUTION_NAMES:
        return True
    if directive.name in ("question", "quiz", "coding", "drill", "widget", "hint", "exercise", *_CELLS):
        return False
    first_line = directive.body.text.partition("\n")[0]
    heading = first_line if first_line.startswith(("#", "**")) else ""
    folds = bool(names & _FOLDS) or not {"collapse", "collapsible"}.isdisjoint(directive.options)
    return is_solution_title(directive.argument or directive.options.get("title") or heading, folds=folds)


def is_private(directive: Directive) -> bool:
    """Whether only the teacher's copy has it."""
    return is_for_teachers(directive) or (
        directive.page.visibility.solutions_hidden and is_solution(directive)
    )


def is_left_out(directive: Directive) -> bool:
    page = directive.page
    visibility = page.visibility
    if not is_shown(directive.options, visibility) or (not visibility.teacher and is_private(directive)):
        return True
    directive.asked.update(key for key in directive.options if key.startswith(("when-", "unless-")))
    if directive.name == "only":
        try:
            return not sphinx_tags_match(directive.argument, visibility)
        except ValueError:
            fix = "write tags with 'and', 'or' and 'not', as in {only} html"
            page.warn(directive.place, f"this block is left out, as its condition cannot be read; {fix}")
            return True
    if directive.name == "ifconfig":
        page.warn(directive.place, "this block is left out, as its condition is about Sphinx; use {only}")
        return True
    if directive.name == "todo" and visibility.tool == "jupyter-book":
        return not is_true(visibility.metadata.get("todos"))
    if directive.name not in page.syntax.directives and did_you_mean(directive.name, ["teacher"], 0.75):
        page.draft.report.error(
            directive.place, f"there is no directive {{{directive.name}}}; write {{teacher}}"
        )
        return True
    # sphinx-exercise has this flag.
    hidden = directive.name.startswith(("exercise", "solution")) and directive.flag("hidden")
    return directive.name == "comment" or hidden


def remains_of(directive: Directive, run: Callable[[Directive], Fragment]) -> Fragment:
    """Of a directive that is left out: a solution's labels, and the cells that Quarto runs all the same."""
    page = directive.page
    if len(_CODE_FENCE.findall(directive.body.text)) % 2:
        fix = "give the outer block a longer fence, or what follows would be published"
        page.draft.report.error(directive.place, f"a code block within this hidden block ends it; {fix}")
    html = ""
    if is_solution(directive):
        identity = page.labels.add(directive.take_labels(), "section", title=page.t("callout.solution"))
        html = identity and f"<span{identity}></span>"
    elif page.dialect.pandoc and not is_for_teachers(directive):
        html = _hidden_cells(directive, run)
    directive.option_lines.clear()
    return html


def _hidden_cells(directive: Directive, run: Callable[[Directive], Fragment]) -> Fragment:
    """Later cells may use their names."""
    html = ""
    for part in directive.body.split("engine", "div"):
        if isinstance(part, Directive) and part.name == "engine":
            part.options["include"] = "false"
            part.body = part.body.replace(_OWN_INCLUDE.sub("#| include: false", part.body.text))
            html += run(part)
        elif isinstance(part, Directive):
            with directive.page.within(part.place):
                html += _hidden_cells(part, run)
    return html


def release_cell(directive: Directive) -> None:
    """Take nbgrader's regions out of a cell that is written in Markdown."""
    page, body = directive.page, directive.body
    if directive.name not in _CELLS or page.visibility.teacher or not assignments.has_regions(body.text):
        return
    stub = assignments.code_stub("python" if "py" in (directive.argument or "py").lower() else "")
    directive.body = body.replace(assignments.without_regions(body.text, stub, body.place, page.draft.report))
    if directive.name == "engine":
        directive.options["eval"] = "false"
    else:
        directive.options["tags"] = f"{directive.options.get('tags', '')} skip-execution"
