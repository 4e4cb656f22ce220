"""Answers as lines of plain text."""

from typing import Any

from tiza.activities.kinds.choice import SingleChoice
from tiza.activities.question import Question
from tiza.activities.quiz import Quiz
from tiza.export.plain import PlainFiller
from tiza.gradebook.submissions import Record
from tiza.model.book import Page
from tiza.model.compiled import Compiled
from tiza.model.draft import Activity
from tiza.tex.readable import readable


def spelled_answer(activity: Activity, record: Record, page: Page, compiled: Compiled) -> str:
    """A choice is spelt as the book has it, so that a whole class's agree."""
    work, question = record.work, _question(activity, record.item)
    if isinstance(question, SingleChoice) and record.standing == "same":
        return _options(question, set(work.chosen), page, compiled)
    typed = (work.solved or work).typed
    if list(typed) == ["answer"]:
        return typed["answer"]
    return work.said if work.said and not work.solved else _fields(typed) or work.said


def right_answer(activity: Activity, item: str, outcome: Any, page: Page, compiled: Compiled) -> str:
    """Empty where it depends on a draw, or is too long for a line."""
    question = _question(activity, item)
    if isinstance(question, SingleChoice):
        return _options(question, {option.key for option in question.options if option.right}, page, compiled)
    return str(outcome[question.name].get("shown", "")) if question else ""


def _question(activity: Activity, item: str) -> Question | None:
    questions = activity.questions if isinstance(activity, Quiz) else ()
    return next((question for question in questions if question.item == item), None)


def _fields(typed: dict[str, str]) -> str:
    """A figure's state is a code that says nothing to a teacher."""
    return "; ".join(f"{name} = {text}" for name, text in typed.items() if name != "state")


def _options(question: SingleChoice, keys: set[str], page: Page, compiled: Compiled) -> str:
    filler = PlainFiller(compiled, page, {page})
    texts = []
    for option in (option for option in question.options if option.key in keys):
        soup = filler.document(filler.fill(option.text, page))
        for formula in soup.select("tiza-tex"):
            formula.replace_with(readable(str(formula["source"])))
        for picture in soup.select("img"):
            picture.replace_with(str(picture.get("alt", "")))
        texts.append(" ".join(soup.get_text().split()) if option.text else filler.t(f"quiz.{option.key}"))
    return "; ".join(texts)
