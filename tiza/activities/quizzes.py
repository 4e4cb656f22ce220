"""Reads `{quiz}` and `{question}`."""

import ast
import math
import re
from dataclasses import replace

from tiza.activities.model import Option, Question, Quiz, fingerprint
from tiza.activities.names import claim, required
from tiza.activities.summary import summarise
from tiza.markdown import Directive, Source
from tiza.markdown.directives.callouts import callout
from tiza.model.draft import Fragment

_BOX = re.compile(r"\[([ \xa0xX]?)\](?:[ \xa0\t]+|$)(?:\{#([\w-]+)\}[ \xa0\t]*)?", re.MULTILINE)
_LISTED_BOX = re.compile(rf"^ {{0,3}}(?:[-+*]|\d+[.)])[ \t]+{_BOX.pattern}", re.MULTILINE)
_QUOTE = re.compile(r"^ {0,3}> ?", re.MULTILINE)
_TRUTH = {"true": "true", "verdadero": "true", "false": "false", "falso": "false"}


def quiz(directive: Directive) -> Fragment:
    title = directive.body.replace(directive.option("title")).inline()
    introduction = ""
    questions: list[Question] = []
    for part in directive.body.split("question"):
        if isinstance(part, Directive):
            questions.append(_question(part))
        else:
            if questions:
                message = "text after a quiz's first question is shown at its top; move it into a {question}"
                directive.draft.report.warning(part.place, message)
            introduction += part.blocks()
    if not questions:
        directive.draft.report.error(directive.place, "this quiz has no questions; add a {question} block")
        return introduction
    name = claim(directive, "quiz", directive.argument, questions[0].name)
    return directive.draft.mark(
        Quiz(
            place=directive.place,
            name=name,
            title=title,
            introduction=introduction,
            questions=tuple(questions),
        )
    )


def lone_question(directive: Directive) -> Fragment:
    """With nothing to choose or to type, it is the call-out of the same name."""
    if "answer" not in directive.options and not _LISTED_BOX.search(directive.body.text):
        return callout(directive)
    question = _question(directive)
    name = claim(directive, "quiz", "", question.name)
    return directive.draft.mark(Quiz(place=directive.place, name=name, questions=(question,)))


def _question(directive: Directive) -> Question:
    report, answer = directive.draft.report, directive.option("answer")
    stem, choices, closing = _parts(directive.body)
    text = stem.blocks()
    question = Question(
        name=required(directive, "question", fingerprint(stem.text)),
        place=directive.place,
        type="single",
        text=text,
        summary=summarise(stem),
        wording=fingerprint(stem.text),
        options=tuple(map(_option, choices)),
        explanation=closing.blocks(),
    )
    directive.draft.anchors.add(question.item)
    if not text.strip():
        report.error(directive.place, "this question has no text; write it above the options")
    if answer and choices:
        report.error(directive.place, "this question has both options and an :answer:; remove one of them")
    elif truth := _TRUTH.get(answer.lower()):
        options = (Option(key=key, text="", right=key == truth) for key in ("true", "false"))
        return replace(question, type="true-false", options=tuple(options))
    elif answer:
        return _numeric(question, directive)
    return _choice(question, directive)


def _parts(body: Source) -> tuple[Source, list[Source], Source]:
    """The question's text, its options and its explanation. The text may hold lists of its own."""
    _, items, after = body.items()
    first = next((index for index, item in enumerate(items) if _BOX.match(item.text)), None)
    if first is None:
        stem, closing = _unquote(body)
        return stem, [], closing
    stem = body.lines(0, items[first].place.line - body.place.line)
    quoted = after.text.lstrip().startswith(">")
    return stem, items[first:], after.replace(_QUOTE.sub("", after.text)) if quoted else after


def _unquote(source: Source) -> tuple[Source, Source]:
    """A text without its closing quotation, and that quotation's own text."""
    blocks = [
        token for token in source.page.outline(source.text, source.place) if token.level == 0 and token.map
    ]
    if len(blocks) < 2 or blocks[-1].type != "blockquote_open" or not blocks[-1].map:
        return source, source.replace("")
    quotation = source.lines(blocks[-1].map[0])
    return source.lines(0, blocks[-1].map[0]), quotation.replace(_QUOTE.sub("", quotation.text))


def _option(item: Source) -> Option:
    box = _BOX.match(item.text)
    if not box:
        item.page.draft.report.error(item.place, "an option must start with [ ] or, if it is right, with [x]")
    text, explanation = _unquote(item.replace(item.text[box.end() :]) if box else item)
    if not text.text.strip():
        item.page.draft.report.error(item.place, "this option has no text")
    return Option(
        key=(box and box[2]) or fingerprint(text.text),
        text=text.compact(),
        right=bool(box and box[1].strip()),
        explanation=explanation.compact(),
    )


def _choice(question: Question, directive: Directive) -> Question:
    report, options = directive.draft.report, question.options
    right = sum(option.right for option in options)
    if not right:
        fix = "mark an option with '- [x]'" if options else "list options as '- [x] ...', or give an :answer:"
        report.error(directive.place, f"question '{question.name}' has no right answer; {fix}")
    elif len(options) == 1:
        report.error(directive.place, f"question '{question.name}' has only one option; add a '- [ ] ...'")
    if len({option.key for option in options}) < len(options):
        report.error(directive.place, f"two options of question '{question.name}' have the same text or name")
    if directive.flag("multiple") or right > 1:
        return replace(question, type="multiple")
    truths = [_TRUTH.get(option.text.strip().rstrip(".").lower(), "") for option in options]
    if sorted(truths) != ["false", "true"]:
        return question
    named = (replace(option, key=key, text="") for option, key in zip(options, truths, strict=True))
    return replace(question, type="true-false", options=tuple(named))


def _numeric(question: Question, directive: Directive) -> Question:
    report, place = directive.draft.report, directive.option_place("answer")
    expression = directive.option("answer").replace("−", "-")
    try:
        tree = ast.parse(expression, mode="eval")
        if any(isinstance(node, ast.BitXor) for node in ast.walk(tree)):
            report.error(place, "the answer is Python, where ^ is not a power; write 2**3 for 2^3")
            expression = "0"
        elif isinstance(tree.body, ast.Tuple):
            report.error(place, "the answer is Python, so its decimals follow a point, as in 1.5")
            expression = "0"
    except (SyntaxError, RecursionError):
        report.error(place, "the answer must be true, false or a Python expression such as 7 / 6")
        expression = "0"
    question = replace(question, type="numeric", expression=expression, place=place)
    typed = directive.option("tolerance")
    if not typed:
        return question
    try:
        tolerance = float(typed.removeprefix("±").removesuffix("%").replace(",", "."))
    except ValueError:
        tolerance = math.nan
    if not 0 <= tolerance < math.inf:
        report.error(directive.option_place("tolerance"), f"'{typed}' is not a tolerance; write 0.01 or 2%")
        return question
    relative = typed.endswith("%")
    return replace(question, tolerance=tolerance / 100 if relative else tolerance, relative=relative)
