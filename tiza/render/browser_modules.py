"""The modules of `py/` that go to the browser: those that its code can reach, less any held-back solution."""

import ast
import functools
from collections.abc import Iterator, Sequence
from pathlib import Path

from tiza.activities.drill import Drill
from tiza.activities.model import Cell
from tiza.activities.practice import Practice
from tiza.activities.syntax_tree import syntax_tree
from tiza.activities.widgets import TaskUse, without_task_solution
from tiza.model.book import Page
from tiza.model.cells import CellResult
from tiza.model.compiled import Compiled
from tiza.model.draft import WidgetUse
from tiza.render.reachable import Modules, imported_by
from tiza.render.worked_solutions import without_solutions
from tiza.system import cache
from tiza.system.files import publishable


def browser_modules(
    compiled: Compiled, pages: list[Page], asked_for: list[Path], more_code: Sequence[str]
) -> dict[str, Path]:
    """By their paths from `py/`. `asked_for` are the files that `data` in `book.toml` names.

    `more_code` will run beside what the pages hold.
    """
    root = compiled.book.root
    modules = Modules(root / "py")
    live = [
        (activity, not isinstance(activity, Practice | TaskUse) or activity.reveals)
        for page in pages
        for index, (activity, _) in page.activities().items()
        if compiled.outcomes[page].values[index] is not None
    ]
    code = [*more_code, *(text for page in pages for text in _code(compiled, page))]
    in_files = [
        (each, solved)
        for each, solved in live
        if isinstance(each, Drill) or (isinstance(each, WidgetUse) and not each.code)
    ]
    roots = {modules.of_widget(each.name) for each, _ in in_files}
    roots.update(name for text in code for name in _imports(text))
    roots.update(name for name, file in modules.files.items() if file in asked_for)
    # The build saw these being read, though no import names them.
    read = {file for page in pages for file in compiled.outcomes[page].files}
    roots |= {name for name, file in modules.files.items() if file in read} - modules.reached(roots)
    reached = modules.reached(roots)
    drills = [(modules.of_widget(each.name), solved) for each, solved in live if isinstance(each, Drill)]
    held_back = modules.reached(name for name, solved in drills if not solved)
    held_back -= modules.reached(name for name, solved in drills if solved)
    rewritten: dict[str, ast.Module] = {}
    if held_back:
        trees = {name: modules.tree(name) for name in reached}
        rewritten = without_solutions(trees, held_back, [syntax_tree(text) for text in code])
        reached = modules.reached(roots, rewritten)
    tasks = [
        modules.of_widget(each.name) for each, _ in in_files if isinstance(each, TaskUse) and not each.reveals
    ]
    for name in modules.reached(tasks) & reached:
        if tree := without_task_solution(rewritten.get(name) or modules.tree(name)):
            rewritten[name] = tree
    return {
        file.relative_to(root / "py").as_posix(): _stored(rewritten[name]) if name in rewritten else file
        for name in sorted(reached)
        for file in publishable(root, [modules.files[name]])
    }


@functools.lru_cache(maxsize=4096)
def _imports(code: str) -> list[str]:
    return list(imported_by(syntax_tree(code)))


def _code(compiled: Compiled, page: Page) -> Iterator[str]:
    """The Python that the page itself holds for the browser to run."""
    for index, (activity, _) in page.activities().items():
        outcome = compiled.outcomes[page].values[index]
        if isinstance(activity, Cell) and isinstance(outcome, CellResult) and outcome.live:
            yield from (outcome.before, activity.code.text)
        elif isinstance(activity, WidgetUse):
            yield activity.code
        elif isinstance(activity, Practice):
            yield from activity.published_code()


def _stored(tree: ast.Module) -> Path:
    text = f"{ast.unparse(tree)}\n".encode()

    def write(folder: Path) -> None:
        (folder / "module.py").write_bytes(text)

    return cache.folder("held-back", cache.digest(text), write) / "module.py"
