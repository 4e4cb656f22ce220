"""Runs again, in the browser's Python, all that the build ran, and reports what fails or disagrees."""

import contextlib
import itertools
from collections.abc import Sequence
from pathlib import Path, PurePath

from tiza.build import Builder
from tiza.diagnostics import Report
from tiza.execute.blame import blame
from tiza.execute.browser import OPENING
from tiza.execute.session import SLOWER
from tiza.model.outcomes import Exchange
from tiza.pyodide import Pack
from tiza.pyodide.agreement import disagreement
from tiza.pyodide.inside import CODE
from tiza.pyodide.replay import Ended, Replay, replaying
from tiza.render.site import render_site
from tiza.system import spinner


def check(root: Path, report: Report) -> tuple[int, int]:
    """Repeat in the browser's Python all that the build ran. Returns the numbers of pages and of runs."""
    with Builder(root) as builder:
        compiled = builder.compile(report)
        site = render_site(compiled)
        for content in filter(callable, site.files.values()):
            content()
    pack = site.shared.pack
    traces = [
        outcomes.trace for page, outcomes in compiled.outcomes.items() if pack and page.url in pack.pages
    ]
    exchanges = [exchange for trace in traces for exchange in trace.exchanges]
    if pack:
        with spinner.step("Running the book's Python in Pyodide"):
            _replay(pack, exchanges, report, time_limit=compiled.book.config.time_limit)
    return len(compiled.book.pages), len(exchanges) - len(OPENING) * len(traces)


def _replay(pack: Pack, exchanges: Sequence[Exchange], report: Report, time_limit: float) -> None:
    """One interpreter serves page after page, until it is lost or a page needs another kind."""
    with contextlib.ExitStack() as stack:
        replay, env = None, None
        for page, asked in itertools.groupby(exchanges, lambda exchange: exchange.page):
            if replay is None or env != pack.pages[page]["env"]:
                stack.close()
                replay, env = (
                    stack.enter_context(replaying(pack, page, complete=True)),
                    pack.pages[page]["env"],
                )
            replay.turn_to(page)
            if not all(_repeat(replay, exchange, report, time_limit * SLOWER) for exchange in asked):
                replay = None


def _repeat(replay: Replay, exchange: Exchange, report: Report, limit: float) -> bool:
    """Whether the interpreter survived."""
    place = exchange.place
    try:
        reply = replay.ask(exchange.request, limit)
    except Ended as reason:
        report.error(place, f"in the browser's Python this code {reason}; make it lighter or check its loops")
        return False
    if "error" in reply:
        where, used = blame(reply["error"], place, PurePath(CODE))
        report.error(where, f"this fails in the browser's Python: {reply['error']['message']}{used}")
    elif reply.get("failure") and not exchange.reply.get("failure"):
        report.error(place, f"this fails in the browser's Python: {reply['failure']['message']}")
    elif found := disagreement(exchange.reply, reply):
        report.error(
            place,
            f"the build gives '{found[0]}' but the browser's Python gives '{found[1]}'; round what is "
            "ill-conditioned, and avoid what depends on the computer or on the version of Python",
        )
    return True
