"""`{coding}`: a graded coding exercise."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, Self

from tiza.activities.failures import line_of, reason_of
from tiza.activities.hosts import Session
from tiza.activities.model import Code, fingerprint
from tiza.activities.names import required
from tiza.activities.practice import Practice
from tiza.activities.summary import summarise
from tiza.handlers.dispatch import Json
from tiza.markdown import Directive, highlight
from tiza.model.draft import Fragment
from tiza.model.items import Item
from tiza.registry import Registry
from tiza.strings import Translator

CODE_PARTS = ("starter", "checks", "solution-code")


@dataclass(frozen=True, kw_only=True)
class Coding(Practice):
    """Its outcome is the number of its checks."""

    kind: ClassVar[str] = "coding"
    starter: Code
    checks: Code
    solution: Code
    wrong_solutions: tuple[Code, ...] = ()
    """Only the build sees them."""
    hints: tuple[Fragment, ...] = ()

    @classmethod
    def read(cls, directive: Directive, registry: Registry) -> Self | None:
        report = directive.draft.report
        title = directive.body.replace(directive.option("title"))
        introduction = ""
        hints: list[Fragment] = []
        wrong: list[Code] = []
        code: dict[str, Code] = {}
        for part in directive.body.split(*CODE_PARTS, "hint", "wrong-solution"):
            if not isinstance(part, Directive):
                introduction += part.blocks()
            elif part.name == "hint":
                hints.append(part.body.replace(f"{part.argument}\n{part.body.text}".strip()).blocks())
            elif part.name == "wrong-solution":
                wrong.append(_code(part))
            elif part.name in code:
                report.error(
                    part.place, f"this exercise already has its {{{part.name}}}; join the two blocks"
                )
            else:
                code[part.name] = _code(part)
        if missing := [f"{{{name}}}" for name in CODE_PARTS if name not in code]:
            report.error(
                directive.place, f"this exercise lacks {' and '.join(missing)}; add a block for each"
            )
            return None
        return cls(
            place=directive.place,
            name=required(directive, "coding", fingerprint(code["solution-code"].text)),
            title=title.inline(),
            summary=summarise(title if title.text else directive.body),
            introduction=introduction,
            reveals=directive.page.visibility.shows_solutions,
            starter=code["starter"],
            checks=code["checks"],
            solution=code["solution-code"],
            wrong_solutions=tuple(wrong),
            hints=tuple(hints),
        )

    def run(self, session: Session) -> int | None:
        def attempt(code: Code, *, shown: bool) -> Json | None:
            ask = session.ask if shown else session.ask_privately
            return ask({"op": "coding", "code": code.text, "checks": self.checks.text}, code.place)

        report = session.report
        if (solved := attempt(self.solution, shown=self.reveals)) is None:
            return None
        if failure := solved.get("failure"):
            reason = session.advised(reason_of(failure))
            report.error(line_of(self.solution, failure["line"]), f"the solution fails: {reason}")
        for case in solved["cases"]:
            if "problem" in case:
                message = f"the solution does not pass {case['expression']}{_mismatch(case)}"
                report.error(line_of(self.checks, case["line"]), message)
        if (started := attempt(self.starter, shown=True)) and started["passed"]:
            message = "the starter passes every check; leave something to do, or add a check that it fails"
            report.error(self.starter.place, message)
        for wrong in self.wrong_solutions:
            reply = attempt(wrong, shown=False) or {}
            unnamed = next((case for case in reply.get("cases", ()) if "missing" in case), None)
            if reply.get("passed"):
                report.error(wrong.place, "this wrong solution passes every check; add a check that it fails")
            elif failure := reply.get("failure") or (unnamed and unnamed["failure"]):
                message = f"this wrong solution cannot be checked, so it proves nothing: {reason_of(failure)}"
                report.error(wrong.place, message)
        return len(solved["cases"])

    def saved(self) -> list[Item]:
        return [Item(name=self.items()[0], kind=self.kind, summary=self.summary, wording=self.checks.edition)]

    def code(self) -> Iterable[str]:
        return self.starter.text, self.solution.text, self.checks.text

    def published_code(self) -> Iterable[str]:
        """A reader may paste the solution in, and run it."""
        return self.code() if self.reveals else (self.starter.text, self.checks.text)

    def notebook_cells(self, t: Translator) -> list[tuple[str, ...]]:
        text = self.checks.text
        quoted = repr(text) if '"""' in text else f'r"""\n{text}\n"""'
        run = f"# {t('export.checks')}\nrun_checks({quoted}, globals(), {t('export.passed')!r})"
        return [(self.starter.text, "raises-exception"), (run,)]


def _code(part: Directive) -> Code:
    return Code(text=part.body.text, html=highlight(part.body.text, "python"), place=part.body.place)


def _mismatch(case: Json) -> str:
    if "failure" in case:
        return f": {reason_of(case['failure'])}"
    if "actual" not in case:
        return ""
    return " ".join(f": expected {case['expected']}, got {case['actual']}".split())
