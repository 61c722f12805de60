"""A small exam whose answers are known by heart, its class, and the files that students hand in."""

import csv
import io
import json
from fractions import Fraction

from abgui.exercises.grading.answers_file import variant_for
from abgui.exercises.grading.marks import QuestionMark, Script, questions_of
from abgui.exercises.grading.scoring import ScoredScript
from abgui.exercises.questions.mark_question import among_blanks
from abgui.exercises.sheets.fingerprints import sheet_fingerprint
from abgui.exercises.sheets.sheet import Sheet
from tests.support.sheets import asked, exercise
from tests.support.trees import tree_of

# Russell and Norvig's tree: A = 3, B = 3, C ≤ 2 and D = 2. The best move is B, and I and J are skipped.
BOOK = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
CLASS = """First name,Last name,ID number,Email address
Ada,Okafor,00210311,ada@example.edu
Zoé,Le Goff,00210457,zoe@example.edu
Noël,N'Diaye,,noel@example.edu
"""


def raised(by):
    """The book's tree with every value raised alike, which changes no cut."""
    return tree_of([[value + by for value in row] for row in BOOK])


def quiz(variants=3):
    """Variant n has the book's tree raised by 100 × (n − 1). It is out of 8."""
    trees = [raised(100 * index) for index in range(variants)]
    return Sheet(
        (exercise(trees, asked("values", 4), "value", "best-move", asked("skipped", 2)),), title="Quiz", seed=3
    )


def right_answers(variant_index):
    by = 100 * variant_index
    return {"1a": [f"{3 + by}", f"{3 + by}", f"<={2 + by}", f"{2 + by}"], "1b": [f"{3 + by}"], "1c": [1], "1d": [5, 6]}


def handed_in(sheet, student, changes=None, **fields):
    """The file of a student of `quiz` who is right, but for the `changes`."""
    fingerprint = sheet_fingerprint(sheet)
    index = variant_for(student, fingerprint, sheet.variant_count)
    answers = {label: given for label, given in (right_answers(index) | (changes or {})).items() if given is not None}
    header = {"format": "abgui-answers", "version": 1, "sheet": fingerprint, "student": student, "variant": index + 1}
    return json.dumps(header | {"answers": answers} | fields).encode()


def script_of(sheet, answers, student="ada", variant_index=0):
    """A script with answers as the key for programs spells them, or ticked True or False."""
    marks = {}
    for label, given in answers.items():
        question = questions_of(sheet, variant_index)[label]
        if isinstance(given, bool):
            given = (given,) * len(question.blanks)
        elif isinstance(given, str):
            given = tuple(among_blanks(question, given).get(blank, "") for blank in question.blanks)
        marks[label] = given if isinstance(given, QuestionMark) else QuestionMark(given)
    return Script(student, variant_index, marks)


def scored(sheet, answers, follow_through=True):
    return ScoredScript(sheet, script_of(sheet, answers), follow_through)


def shares(sheet, answers, follow_through=True):
    questions = scored(sheet, answers, follow_through).questions
    return [Fraction(questions[label].share) for label in answers]


def table_in(path):
    return list(csv.reader(io.StringIO(path.read_text(encoding="utf-8"), newline="")))
