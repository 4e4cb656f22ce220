"""Judges a task in a figure, and proves at build time that it is worth setting."""

from tiza.handlers.dispatch import Json
from tiza.handlers.located import raise_at
from tiza.kit.control import Store
from tiza.kit.task import Task, Verdict
from tiza.kit.text import to_html, to_plain
from tiza.kit.widget import Widget, settle

_MAX_SAID = 200


def as_task(widget: Widget) -> Task:
    if not isinstance(widget, Task):
        name = type(widget).__name__
        raise TypeError(f"{name} is a plain Widget; show it with {{widget}}, or make it `class {name}(Task)`")
    return widget


def judged(task: Task) -> Json:
    """The verdict on the task's present state, and that state in words."""
    said = described(task)
    verdict = task.judge()
    if not isinstance(verdict, Verdict):
        error = TypeError('judge must return a Verdict, as in `return Verdict(sse < 1.2, "feedback")`')
        raise_at(task.judge, error)
    return {"right": verdict.right, "html": to_html(verdict.feedback), "said": said}


def described(task: Task) -> str:
    """The values of the controls that a reader sets, for a gradebook."""
    values = ((name, control.described(task)) for name, control in task._controls.items())
    return "; ".join(f"{name} = {value}" for name, value in values if value)[:_MAX_SAID]


def solved(unsolved: Task) -> tuple[Task, str]:
    """A copy of the task in the state of its solution, and the HTML of the key's words.

    Raises if the task is right from the start, or is not right with values that a reader can really set.
    """
    start = unsolved._store.start

    def copy(state: Json) -> Task:
        task = type(unsolved)()
        task._store = Store(task._controls, start)
        task._store.state |= state
        return task

    if judged(copy({}))["right"]:
        fix = "start the controls elsewhere, or ask for more"
        raise_at(unsolved.judge, ValueError(f"this task is already solved at the start; {fix}"))
    task = copy({})
    words = task.solution()
    settle(task)
    exact = task._store.state
    reachable = {
        name: state if state == start[name] else task._controls[name].reachable(state)
        for name, state in exact.items()
    }
    verdict = copy(reachable).judge()
    if not verdict.right:
        if copy(exact).judge().right:
            names = " and ".join(name for name in exact if exact[name] != reachable[name])
            problem = f"a reader cannot set {names} as the solution does; use a finer step or a wider range"
        else:
            feedback = f' ("{to_plain(verdict.feedback)}")' if verdict.feedback else ""
            problem = f"judge finds the solution wrong{feedback}; assign values that solve the task"
        raise_at(unsolved.solution, ValueError(problem))
    return copy(reachable), to_html(words or "")
