"""Reads `{code-cell}`, and works out which modules each cell depends on."""

import ast
import re
from collections.abc import Iterator

from tiza.activities.model import Cell, Code, fingerprint
from tiza.activities.names import claim, seen
from tiza.activities.syntax_tree import syntax_tree
from tiza.diagnostics import did_you_mean
from tiza.markdown import Directive, Source, highlight
from tiza.model.draft import Fragment
from tiza.system.python_source import imported

PYTHON = ("", "python", "python3", "py", "ipython", "ipython3", "pyodide")
TAGS = {
    "raises-exception",
    "skip-execution",
    *(f"{verb}-{part}" for verb in ("hide", "remove") for part in ("input", "output", "cell")),
}


def read_code(source: Source) -> Code:
    return Code(text=source.text, html=highlight(source.text, "python"), place=source.place)


def cell(directive: Directive) -> Fragment:
    name = directive.option("name", "label")
    caption = directive.body.replace(directive.option("caption")).inline()
    tags = {tag.replace("_", "-") for tag in re.findall(r"[\w-]+", directive.option("tags"))}
    # Jupyter's own metadata, which changes nothing here.
    directive.option(
        "id", "jupyter", "mystnb", "render", "slideshow", "editable", "collapsed", "linenos", "class"
    )
    for tag in sorted(tags - TAGS):
        if tag.startswith(("hide", "remove", "raise", "skip")) and not tag.endswith(("stderr", "stdout")):
            message = f"the tag '{tag}' has no effect{did_you_mean(tag, TAGS)}"
            directive.draft.report.warning(directive.option_place("tags"), message)
    code = directive.body.text
    if directive.argument.lower() not in PYTHON:
        if fix := did_you_mean(directive.argument.lower(), ["python"]):
            directive.draft.report.warning(directive.place, f"a '{directive.argument}' cell is not run{fix}")
        return directive.page.code(code, directive.argument)
    page = seen(directive)
    page.cells += 1
    imports, needs, binds = _analyse(code)
    modules = frozenset(module for module, _ in imports).union(
        *(page.modules.get(need, ()) for need in needs)
    )
    page.modules.update(dict.fromkeys(binds, modules))
    return directive.draft.mark(
        Cell(
            place=directive.place,
            name=claim(directive, "cell", name, fingerprint(code)),
            code=read_code(directive.body),
            number=page.cells,
            caption=caption,
            tags=frozenset(tags & TAGS),
            imports=tuple(imports),
            modules=modules,
        )
    )


def _analyse(code: str) -> tuple[list[tuple[str, int]], set[str], set[str]]:
    """What a cell imports, the names that it takes from earlier cells, and the names that it binds."""
    tree = syntax_tree(code)
    if not tree.body:
        return [], set(), set()
    needs: set[str] = set()
    binds: set[str] = set()
    for statement in tree.body:
        nodes = list(ast.walk(statement))
        loaded = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}
        stored = {name for node in nodes if (name := _bound(node))}
        parameters = {node.arg for node in nodes if isinstance(node, ast.arg)}
        if isinstance(statement, ast.AugAssign):
            loaded |= stored
        elif not isinstance(statement, ast.Assign):
            loaded -= stored
        needs |= loaded - parameters - binds
        binds |= {statement.name} if isinstance(statement, ast.FunctionDef | ast.ClassDef) else stored
    if "*" not in binds:
        needs.add("*")
    return sorted(_imports(tree)), needs, binds


def _bound(node: ast.AST) -> str:
    if isinstance(node, ast.alias):
        return node.asname or node.name.partition(".")[0]
    return node.id if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) else ""


def _imports(tree: ast.AST) -> Iterator[tuple[str, int]]:
    """Those under a `try` are taken to be optional."""
    pending = [tree]
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Import | ast.ImportFrom):
            yield from ((name.partition(".")[0], node.lineno) for name in imported(node))
        elif not (isinstance(node, ast.Try) and node.handlers):
            pending += ast.iter_child_nodes(node)
