"""The directives that practice adds to Markdown."""

from tiza.activities.cells import cell
from tiza.activities.exercises import coding, drill
from tiza.activities.quizzes import lone_question, quiz
from tiza.markdown import Handler

DIRECTIVES: dict[str, Handler] = {
    "quiz": quiz,
    "question": lone_question,
    "drill": drill,
    "coding": coding,
    "code-cell": cell,
}
