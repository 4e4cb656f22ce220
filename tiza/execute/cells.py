"""Runs a page's cells, and makes each one live if the browser's Python can run it.

Every cell runs on the author's Python. Unless it is known to need something that the browser lacks, it then
runs in the browser's, whose output the page shows. Of a cell that is not live, the browser still runs the
statements that it can, such as the other imports, so that the cells below it may be live.
"""

import ast
from collections.abc import Sequence
from dataclasses import dataclass

from tiza.activities.failures import line_of, reason_of
from tiza.activities.hidden_code import for_browser
from tiza.activities.model import Cell
from tiza.diagnostics import Place
from tiza.execute.browser import READERS_LIMIT
from tiza.execute.flow import Flow, Statement, statements
from tiza.execute.outputs import outputs_of
from tiza.execute.session import Session
from tiza.execute.transcript import Answer
from tiza.handlers import magics
from tiza.handlers.dispatch import Json
from tiza.model.cells import CellResult, Output
from tiza.model.outcomes import Notice
from tiza.pyodide.agreement import disagreement

_NOT_EDITABLE = "so it and the cells that use it are not editable"
_ACCEPT = "mend it, or accept that with the tag 'static'"
_INTENDED = Notice("", Place(""))
"""The cause of what the author asked for, or has been told of already."""


@dataclass(frozen=True, slots=True)
class _Waiting:
    """A statement of a cell that is not live. It is run only if a live cell may follow."""

    statement: Statement
    cell: Cell
    desktop: Answer
    cause: Notice | None
    """Why it must be left out, whatever it depends on."""


class Cells:
    def __init__(self, cells: Sequence[Cell], session: Session) -> None:
        self._session = session
        self._has_stored = any(cell.stored for cell in cells)
        run = [cell for cell in cells if "skip-execution" not in cell.tags or not cell.hidden]
        sent = for_browser([cell.code.text for cell in run], [cell.hidden for cell in run])
        self._sent = {cell.number: statements(code) for cell, code in zip(run, sent, strict=True)}
        self._desktop: Flow[Notice] = Flow()
        self._browser: Flow[Notice] = Flow()
        self._expected: Flow[Notice] = Flow()
        """The browser's names, if all that is waiting runs well."""
        self._waiting: list[_Waiting] = []
        self._before: list[str] = []
        self._imports = {
            m for each in self._sent.values() for statement in each for m, _ in statement.imports()
        }

    def run(self, cell: Cell) -> CellResult:
        session = self._session
        if "skip-execution" in cell.tags:
            live = not cell.hidden and "static" not in cell.tags and not self._obstacle(cell)
            if live:
                session.load_packages(self._imports)
            return CellResult(None if cell.stored else [], live, "\n".join(self._before) if live else "")
        request = {"op": "cell", "code": cell.code.text, "number": cell.number, "muted": cell.muted}
        desktop = session.on_desktop(request | {"hidden": cell.hidden}, cell.place, lenient=cell.lenient)
        broken = self._follow_desktop(cell, desktop)
        cause: Notice | None = None
        if cell.stored and not broken and not cell.hidden and (command := magics.skipped(cell.code.text)):
            self._postpone(self._sent[cell.number], cell, desktop)
            message = (
                f"only Jupyter can run {command}, so this cell keeps its stored output and is not editable"
            )
            broken = cause = Notice(message, cell.place, key=message)
        elif desktop.ended or cell.hidden or "static" in cell.tags:
            self._hold_back(cell, desktop)
        elif desktop.seconds > READERS_LIMIT / 2 and not self._first_cause(cell):
            # WebAssembly takes about twice as long, so to try would only hold the build up.
            message = (
                f"this cell is too slow for the {READERS_LIMIT} seconds of a reader's run, {_NOT_EDITABLE}"
            )
            cause = Notice(f"{message}; {_ACCEPT}", cell.place)
            self._postpone(self._sent[cell.number], cell, desktop, cause)
        elif cause := self._obstacle(cell):
            self._postpone(self._sent[cell.number], cell, desktop)
        else:
            reply, cause = self._in_browser(cell, request, desktop)
            if not cause:
                before, self._before = "\n".join(self._before), []
                session.record(
                    request | {"before": before}, reply if broken else desktop.reply, cell.place, desktop
                )
                session.note_cell(live=True)
                return CellResult(outputs_of(cell, reply, session), live=True, before=before)
        session.note_cell(live=False)
        return CellResult(self._fallback(cell, desktop, broken, cause or _INTENDED))

    def _fallback(
        self, cell: Cell, desktop: Answer, broken: Notice | None, cause: Notice
    ) -> list[Output] | None:
        """The outputs of a cell that is not live. Reports why it is not."""
        session, failure = self._session, _unexpected(cell, desktop.reply)
        if broken and broken.is_error:
            session.report.error(broken.place, broken.message)
        elif (notice := broken or cause).message:
            session.trace.notices.append(notice)
        # What ran on a value that a failed cell should have changed is less true than what is stored.
        if desktop.ended or failure or (broken and cell.stored):
            session.report.items += cell.stored_problems
            return None
        return outputs_of(cell, desktop.reply, session)

    def _follow_desktop(self, cell: Cell, answer: Answer) -> Notice | None:
        """Why the author's Python failed in the cell, or in one above that it depends on."""
        failure, first, stopped = _unexpected(cell, answer.reply), None, _INTENDED if answer.ended else None
        own = statements(cell.code.text)
        for statement in own:
            cause = self._desktop.cause(statement)
            if failure and not stopped and statement.holds(failure["statement"]):
                stopped = cause or self._failure_notice(cell, failure)
            if stopped and not (statement.is_import and self._imports_on_desktop(statement, cell)):
                cause = stopped
            if cause:
                self._desktop.left_out(statement, cause)
            else:
                self._desktop.ran(statement)
            first = first or cause
        return stopped or (self._failure_notice(cell, failure) if failure else first)

    def _imports_on_desktop(self, statement: Statement, cell: Cell) -> bool:
        """One package that is absent must not take the imports below it away from the whole page."""
        request = {"op": "cell", "before": ast.unparse(statement.node), "number": cell.number}
        answer = self._session.on_desktop(request, cell.place, lenient=True)
        return not answer.ended and "failure" not in answer.reply

    def _failure_notice(self, cell: Cell, failure: Json) -> Notice:
        place = line_of(cell.code, failure["line"])
        kept = "keep their stored outputs" if self._has_stored else "have no output"
        if failure["cause"] == "module" and (module := failure["module"]):
            fix = self._session.own_file_advice(failure["message"]) or (
                "install its package beside Tiza, or add it to 'packages' in book.toml"
            )
            what = f"this cell imports '{module}', which is not installed, so it and the cells that use it"
            return Notice(f"{what} {kept}; {fix}", place, key=f"absent {module}")
        reason = self._session.advised(reason_of(failure))
        if cell.lenient:
            return Notice(
                f"this cell fails, so it and the cells that use it {kept}: {reason}", place, key=reason
            )
        if failure["traceback"] and reason == failure["message"]:
            reason += "; if that is intended, add ':tags: [raises-exception]'"
        return Notice(f"this cell fails: {reason}", place, is_error=True)

    def _obstacle(self, cell: Cell) -> Notice | None:
        """Why the browser cannot run the cell, as far as is known without trying it."""
        if not self._first_cause(cell):
            self._run_waiting()
        return self._first_cause(cell)

    def _first_cause(self, cell: Cell) -> Notice | None:
        flow = self._expected.copy()
        for statement in self._sent[cell.number]:
            if cause := self._cause(statement, cell, flow):
                return cause
            flow.ran(statement)
        return None

    def _cause(self, statement: Statement, cell: Cell, flow: Flow[Notice]) -> Notice | None:
        for module, line in statement.imports():
            if notice := self._lacking(module, line_of(cell.code, 1 if cell.hidden else line)):
                return notice
        return flow.cause(statement)

    def _lacking(self, module: str, place: Place) -> Notice | None:
        reason = self._session.why_missing(module)
        message = f"this cell imports '{module}', {_NOT_EDITABLE}: {reason}"
        return Notice(message, place, key=f"missing {module}") if reason else None

    def _hold_back(self, cell: Cell, desktop: Answer) -> None:
        """For a cell that the reader is not to run. Its imports are always given to the browser."""
        cause = _INTENDED if desktop.ended or "static" in cell.tags else None
        if cell.hidden and cell.private and not cause:
            what = "this cell's code is hidden, so the cells that use what it defines are not editable"
            fix = "to send that code to readers' browsers, set 'live = true' in book.toml"
            cause = Notice(f"{what}; {fix}", cell.place)
        for statement in self._sent[cell.number]:
            sets_up = self._expected.reads_only_modules(statement) and not statement.binds
            harmless = statement.is_import or (sets_up and cause is not _INTENDED)
            self._postpone([statement], cell, desktop, None if harmless else cause)

    def _postpone(
        self, some: Sequence[Statement], cell: Cell, desktop: Answer, cause: Notice | None = None
    ) -> None:
        """`cause` spares the imports."""
        failure = _unexpected(cell, desktop.reply)
        for statement in some:
            # What follows a failure was not written to run without it.
            unreached = failure and not cell.hidden and statement.node.lineno > failure["statement"]
            given = None if statement.is_import else cause or (_INTENDED if unreached else None)
            self._waiting.append(_Waiting(statement, cell, desktop, given))
            if known := given or self._cause(statement, cell, self._expected):
                self._expected.left_out(statement, known)
            else:
                self._expected.ran(statement)

    def _run_waiting(self) -> None:
        for each in self._waiting:
            statement, cell, code = each.statement, each.cell, ast.unparse(each.statement.node)
            if not (cause := each.cause or self._cause(statement, cell, self._browser)):
                request = {"op": "cell", "before": code, "number": cell.number, "turn": statement.node.lineno}
                answer = self._ask_browser(request, code, each.desktop)
                if answer.ended or "failure" in answer.reply:
                    place = line_of(cell.code, 1 if cell.hidden else statement.node.lineno)
                    cause = self._browser_notice(answer, place)
                else:
                    self._session.publish(answer.opened)
                    self._before.append(code)
            if cause:
                self._browser.left_out(statement, cause)
            else:
                self._browser.ran(statement)
        self._waiting, self._expected = [], self._browser.copy()

    def _ask_browser(self, request: Json, code: str, desktop: Answer) -> Answer:
        self._session.load_packages(self._imports)
        return self._session.in_browser(request, desktop, code)

    def _in_browser(self, cell: Cell, request: Json, desktop: Answer) -> tuple[Json, Notice | None]:
        """The reply, and the cause if the cell cannot be live after all."""
        own, flow = self._sent[cell.number], self._browser
        doubt = next(filter(None, map(flow.doubt, own)), None)
        answer = self._ask_browser(request, cell.code.text, desktop)
        failure = answer.reply.get("failure")
        if (
            failure
            and not _unexpected(cell, answer.reply)
            and _same_error(failure, desktop.reply.get("failure"))
        ):
            failure = None
        if answer.ended:
            cause = self._browser_notice(answer, cell.place)
            self._postpone(own, cell, desktop, cause)
            return {}, cause
        if (
            not failure
            and doubt
            and "failure" not in desktop.reply
            and disagreement(desktop.reply, answer.reply)
        ):
            self._postpone(own, cell, desktop, doubt)
            return {}, doubt
        stop = answer.reply.get("failure", {}).get("statement")
        done = next((index for index, each in enumerate(own) if stop and each.holds(stop)), len(own))
        for statement in own[:done]:
            flow.ran(statement)
        self._expected = flow.copy()
        if not failure:
            self._session.publish(answer.opened)
            return answer.reply, None
        cause = self._browser_notice(answer, line_of(cell.code, failure["line"]))
        if done:
            self._session.publish(answer.opened)
        self._before += (ast.unparse(statement.node) for statement in own[:done])
        # An import is tried again by itself, since the failure may be another's on the same line.
        self._postpone(own[done : done + 1], cell, desktop, cause)
        self._postpone(own[done + 1 :], cell, desktop)
        return {}, cause

    def _browser_notice(self, answer: Answer, place: Place) -> Notice:
        failure = answer.reply.get("failure")
        if failure and failure["module"] and (notice := self._lacking(failure["module"], place)):
            return notice
        if failure and failure["message"].startswith("NameError") and self._browser.star:
            return self._browser.star
        what = f"fails ({reason_of(failure)})" if failure else answer.reply["reason"]
        message = f"in the browser's Python this cell {what}, {_NOT_EDITABLE}; {_ACCEPT}"
        return Notice(message, place, key=message)


def _unexpected(cell: Cell, reply: Json) -> Json | None:
    failure: Json | None = reply.get("failure")
    return None if failure and "raises-exception" in cell.tags and failure["traceback"] else failure


def _same_error(failure: Json, other: Json | None) -> bool:
    """A cell may raise what it was written to, but not something that only the browser gives."""
    return other is not None and failure["message"].partition(":")[0] == other["message"].partition(":")[0]
