"""Sheets for tests, and their keys as a script would read them."""

import csv
import io

from abgui.exercises.questions.question import QuestionKind, QuestionSpec
from abgui.exercises.sheets.sheet import Exercise, Sheet
from abgui.export.sheets.key import key_csv
from abgui.tree.settings import parse_settings
from tests.support.trees import DATA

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
