"""Sheets for tests, and their keys as a script would read them."""

import csv
import io

from abgui.exercises.questions.question import QuestionKind, QuestionSpec
from abgui.exercises.sheets.sheet import NO_TREE, Exercise, Sheet
from abgui.export.sheets.key import key_csv
from abgui.tree.settings import parse_settings
from tests.support.games import game
from tests.support.trees import DATA, tree_of

SAMPLE = DATA / "sheet-version-1" / "everything.absheet"
# 4 cuts, 1 of them deep, and 17 leaves read.
HARD = [
    [[[20, -7, 18], [-20, -2, 12]], [[-11, 5, 16], [-15, 19, -8]]],
    [[[-4, 1, 7], [14, -6, -17]], [[-13, 11, -12], [10, -5, 8]]],
]


def asked(ask, points=1, settings=None, **more):
    return QuestionSpec(QuestionKind(ask), points, parse_settings(settings or {}), **more)


def exercise(trees, *questions, **more):
    questions = tuple(asked(each) if isinstance(each, str) else each for each in questions)
    return Exercise(tuple(trees) if isinstance(trees, list) else (trees,), questions, **more)


def rows_of(data):
    return list(csv.DictReader(io.StringIO(data.decode(), newline="")))


def answers(tree, *questions):
    return [row["answer"] for row in rows_of(key_csv(Sheet((exercise(tree, *questions),))))]


# From (9, 14) the search fails low on the first, finds 11 on the second, and fails high on the third.
FAILS_LOW, INSIDE, FAILS_HIGH = [[3, 12], [2, 20]], [[[4, 11], [12, 7]], [[10, 3], [15, 2]]], [[15, 17], [18, 20]]
FROM_9_TO_14 = {"window": (9, 14)}


def course_exam():
    """The exercises that courses set most: several searches of one tree, a bare shape, estimates, and theory."""
    searches = exercise(
        tree_of([[[4, 8], [12, 7]], [[6, 3], [15, 2]]]),
        asked("values", 2, {"algorithm": "minimax"}),
        "skipped",
        asked("windows", received=True),
        asked("skipped", settings={"order": "rtl"}),
        asked("value", settings=FROM_9_TO_14),
    )
    shape = exercise(tree_of([[[41, 42], [43, 40]], [[40, 41], [44, 45]]]), "prunable", "choose-values")
    boards = exercise(game("tictactoe", depth=2, symmetry=True), asked("estimates", 3), "best-move")
    theory = exercise(NO_TREE, asked("text", 2, text="Why does order matter?", answer="More cuts."), title="Theory")
    return Sheet((searches, shape, boards, theory), title="Midterm", seed=5)
