"""Follows names from statement to statement, to tell what depends on code that could not be run."""

import ast
import builtins
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from tiza.activities.code_names import bound_name, root_name, split_imports
from tiza.activities.syntax_tree import syntax_tree
from tiza.system.python_source import imported

Cause = TypeVar("Cause")

_FUNCTIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
_COMPREHENSIONS = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
_ALWAYS_THERE = {*vars(builtins), "display"}


@dataclass(eq=False)
class Statement:
    """One at the top level of a cell."""

    node: ast.stmt
    reads: set[str] = field(default_factory=set)
    binds: set[str] = field(default_factory=set)
    """`*` stands for the names of a star import."""
    alters: set[str] = field(default_factory=set)
    """Names whose values it may change in place."""

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    def holds(self, line: int) -> bool:
        first = min(node.lineno for node in (self.node, *getattr(self.node, "decorator_list", ())))
        return first <= line <= (self.node.end_lineno or first)

    def imports(self) -> Iterator[tuple[str, int]]:
        """Top-level modules, each with its line. Those under a `try` are taken to be optional."""
        pending: list[ast.AST] = [self.node]
        while pending:
            node = pending.pop()
            if isinstance(node, ast.Import | ast.ImportFrom):
                yield from ((name.partition(".")[0], node.lineno) for name in imported(node))
            elif not (isinstance(node, ast.Try) and node.handlers):
                pending += ast.iter_child_nodes(node)


def statements(code: str) -> list[Statement]:
    """`import a, b` counts as two, since the browser may have only one of them."""
    found = [Statement(node) for node in split_imports(syntax_tree(code)).body]
    for statement in found:
        try:
            _note(statement.node, statement)
        except RecursionError:
            statement.reads = {node.id for node in ast.walk(statement.node) if isinstance(node, ast.Name)}
            statement.binds = set(statement.reads)
    return found


class Flow(Generic[Cause]):
    """The names of a page that the browser lacks, or has with an outdated value, each with the cause."""

    def __init__(self) -> None:
        self._lacking: dict[str, Cause] = {}
        self._bound = set(_ALWAYS_THERE)
        self._modules: set[str] = set()
        self._definitions: dict[str, Statement] = {}
        self._doubtful: dict[str, Cause] = {}

    def copy(self) -> "Flow[Cause]":
        other: Flow[Cause] = Flow()
        vars(other).update((name, value.copy()) for name, value in vars(self).items())
        return other

    @property
    def star(self) -> Cause | None:
        """Why the names of a star import are lacking, if they are."""
        return self._lacking.get("*")

    def cause(self, statement: Statement) -> Cause | None:
        """Why the browser cannot run it, if a name that it needs is lacking."""
        for name in sorted(self._reach(statement).reads):
            if name in self._lacking:
                return self._lacking[name]
            if self.star and name not in self._bound and "*" not in self._bound:
                return self.star
        return None

    def doubt(self, statement: Statement) -> Cause | None:
        """As `cause`, for a value that was only handed to such code, which may have changed it."""
        names = sorted(self._reach(statement).reads & self._doubtful.keys())
        return self._doubtful[names[0]] if names else None

    def reads_only_modules(self, statement: Statement) -> bool:
        return statement.reads <= self._modules | _ALWAYS_THERE

    def ran(self, statement: Statement) -> None:
        self._bind(statement)
        self._bound |= statement.binds
        for name in statement.binds - {"*"}:
            self._lacking.pop(name, None)
            self._doubtful.pop(name, None)

    def left_out(self, statement: Statement, cause: Cause) -> None:
        # To define a function changes nothing yet.
        reach = statement if _defines(statement) else self._reach(statement)
        altered = set() if _defines(statement) else reach.alters - self._modules
        self._bind(statement)
        self._lacking |= dict.fromkeys(statement.binds | altered, cause)
        self._doubtful |= dict.fromkeys(
            reach.reads - self._modules - _ALWAYS_THERE - self._definitions.keys(), cause
        )

    def _bind(self, statement: Statement) -> None:
        imports = {_bound(node) for node in ast.walk(statement.node) if isinstance(node, ast.alias)}
        self._modules = self._modules - statement.binds | imports & statement.binds
        classes = (self._definitions.get(name) for name in sorted(statement.reads))
        made_from = next((each for each in classes if each and isinstance(each.node, ast.ClassDef)), None)
        for name in statement.binds:
            self._definitions.pop(name, None)
            if definition := statement if _defines(statement) else made_from:
                self._definitions[name] = definition

    def _reach(self, statement: Statement) -> Statement:
        """With the names of the functions that it may call, which look them up only then."""
        total = Statement(statement.node, set(statement.reads), alters=set(statement.alters))
        pending = list(total.reads)
        while pending:
            if definition := self._definitions.get(pending.pop()):
                pending += definition.reads - total.reads
                total.reads |= definition.reads
                total.alters |= definition.alters
        return total


def _defines(statement: Statement) -> bool:
    node = statement.node
    return isinstance(node.value if isinstance(node, ast.Assign) else node, _FUNCTIONS | ast.ClassDef)


def _note(node: ast.AST, scope: Statement) -> None:
    """Visits in the order in which Python evaluates, so that a name that is bound first is not read."""
    if isinstance(node, _FUNCTIONS | _COMPREHENSIONS | ast.ClassDef):
        _note_scope(node, scope)
        return
    first: list[ast.AST] = []
    match node:
        case ast.Name(id=name, ctx=ast.Load()) if name not in scope.binds:
            scope.reads.add(name)
        case ast.AugAssign(target=target):
            scope.reads |= {root_name(target)} - scope.binds - {""}
        case ast.Assign(value=value) | ast.NamedExpr(value=value) | ast.AnnAssign(value=ast.expr() as value):
            first = [value]
        case ast.For(iter=source) | ast.AsyncFor(iter=source) | ast.comprehension(iter=source):
            first = [source]
        case ast.Attribute(ctx=ast.Store() | ast.Del()) | ast.Subscript(ctx=ast.Store() | ast.Del()):
            scope.alters.add(root_name(node))
        # A call whose result is not kept is made for its effect, on its object or else on its arguments.
        case ast.Expr(value=ast.Call(func=ast.Attribute() as method)):
            scope.alters.add(root_name(method))
        case ast.Expr(value=ast.Call(func=ast.Name(id=name), args=arguments)) if name not in _ALWAYS_THERE:
            scope.alters.update(argument.id for argument in arguments if isinstance(argument, ast.Name))
    if name := _bound(node):
        scope.binds.add(name)
    for child in [*first, *(child for child in ast.iter_child_nodes(node) if child not in first)]:
        _note(child, scope)


def _note_scope(node: ast.AST, outer: Statement) -> None:
    inner = Statement(outer.node)
    if isinstance(node, _FUNCTIONS):
        for default in filter(None, [*node.args.defaults, *node.args.kw_defaults]):
            _note(default, outer)
    for child in [*getattr(node, "generators", ()), *ast.iter_child_nodes(node)]:
        _note(child, inner)
    shared = {name for each in ast.walk(node) if isinstance(each, ast.Global) for name in each.names}
    local = inner.binds - shared
    if name := getattr(node, "name", ""):
        outer.binds.add(name)
    outer.reads |= (inner.reads - local if isinstance(node, _FUNCTIONS) else inner.reads) - outer.binds
    outer.alters |= (inner.alters | shared) - local


def _bound(node: ast.AST) -> str:
    match node:
        case ast.arg(arg=name) | ast.ExceptHandler(name=str(name)):
            return name
        case ast.MatchAs(name=str(name)) | ast.MatchStar(name=str(name)):
            return name
    return bound_name(node)
