"""The marks file, and merging several."""

import json
from dataclasses import replace
from fractions import Fraction

import pytest

from abgui.exercises.grading.class_list import class_list_in, columns_of
from abgui.exercises.grading.collecting import collect
from abgui.exercises.grading.marks import ClassMarks, QuestionMark, Script, new_script
from abgui.exercises.grading.marks_file import read_marks, write_marks
from abgui.exercises.grading.merging import merged, with_class_list
from abgui.exercises.grading.scoring import Scorer
from abgui.exercises.sheets.sheet import with_question
from abgui.exercises.sheets.sheet_file import read_sheet
from abgui.explain.language import language
from abgui.formats.tables import read_table
from abgui.support.message import Refusal
from tests.support.classes import CLASS, quiz, raised, script_of
from tests.support.sheets import asked, exercise
from tests.support.trees import DATA

EN = language("en")
QUIZ = quiz()
TABLE = read_table(CLASS.encode())
LIST = class_list_in(TABLE, columns_of(TABLE))
SAMPLES = DATA / "marks-version-1"


def marks_of(*scripts, class_list=None):
    return ClassMarks(class_list or ClassMarks().class_list, scripts)


def ticked(answers, student="00210311", variant_index=0):
    return script_of(QUIZ, answers, student, variant_index)


def unnamed(answers, variant_index=0):
    return replace(new_script("", variant_index), marks=ticked(answers).marks)


def refusal(data, sheet=QUIZ):
    with pytest.raises(Refusal) as caught:
        read_marks(data, sheet)
    return EN(caught.value.message)


def test_the_samples_of_version_1_open_whole():
    sheet, data = read_sheet((SAMPLES / "quiz.absheet").read_bytes()), (SAMPLES / "quiz.abmarks").read_bytes()
    marks = read_marks(data, sheet)
    rows = Scorer(sheet).rows(marks)
    assert [row.scored and row.scored.total for row in rows] == [7, Fraction(7, 2), None, 1]
    assert [each.variant_index for each in marks.class_list.students] == [0, 1, 2]
    assert (rows[1].script.marks["1d"].comment, list(rows[1].script.disputes)) == ("Nearly: “J” too.", ["1b"])
    assert write_marks(marks, sheet) == data
    handed_in = collect(sheet, ClassMarks(), [SAMPLES / "answers.json"])
    assert ([row.scored.total for row in Scorer(sheet).rows(handed_in.marks)], handed_in.notices) == ([7], [])


def test_marks_outlast_new_words_points_questions_exercises_and_variants():
    marks = marks_of(ticked({"1a": True, "1d": QuestionMark((), Fraction(1, 2))}, variant_index=1))
    first = with_question(quiz(5).exercises[0], 3, asked("skipped", 10))
    first = replace(with_question(first, 4, asked("read")), statement="Reworded.")
    sheet = replace(QUIZ, exercises=(first, exercise(raised(7), "value")), title="Other", language="fr")
    (row,) = Scorer(sheet).rows(read_marks(write_marks(marks, QUIZ), sheet))
    assert (row.scored.total, row.scored.unmarked) == (9, ["1b", "1c", "1e", "2a"])


@pytest.mark.parametrize(
    ("exercises", "words"),
    [
        ((exercise([raised(0), raised(1), raised(200)], *QUIZ.exercises[0].questions),), "had another tree"),
        ((replace(QUIZ.exercises[0], questions=QUIZ.exercises[0].questions[::-1]),), "had other questions"),
        ((exercise(raised(0), *QUIZ.exercises[0].questions),), "has no variant 2"),
    ],
)
def test_another_sheet_is_refused(exercises, words):
    data = write_marks(marks_of(ticked({"1b": True}, variant_index=1)), QUIZ)
    said = refusal(data, replace(QUIZ, exercises=exercises))
    assert ("for another sheet" in said, words in said) == (True, True)


@pytest.mark.parametrize("share", [None, *map(Fraction, (0, 1, "1/3", "1/2"))])
def test_a_mark_is_read_back_as_it_was_given(share):
    marks = marks_of(ticked({"1a": QuestionMark((True, False, "", '"\\ é'), share, 'a "b"'), "1b": False}))
    assert read_marks(write_marks(marks, QUIZ), QUIZ) == marks


def test_a_damaged_file_is_refused_with_its_cause():
    data = write_marks(marks_of(ticked({"1a": True})), QUIZ)
    assert "no marks in it" in refusal(b" ")
    assert "ends too soon" in refusal(data[:-4])
    assert "newer abgui" in refusal(data.replace(b'"version": 1', b'"version": 2'))
    assert "does not fit question 1a" in refusal(data.replace(b"true, true]", b"true]"))
    assert "Line 10" in refusal(data.replace(b"true, true]", b'true, true], "share": 3'))
    assert "not an abgui marks file" in refusal(json.dumps({"format": "abgui-tree"}).encode())


def test_piles_and_questions_that_were_shared_out_are_put_together():
    mine = marks_of(ticked({"1a": True}), ticked({"1a": False}, "00210457", 1), class_list=LIST)
    theirs = marks_of(ticked({"1a": True, "1b": "8"}, "ADA@example.edu"), ticked({"1b": True}, "noel@example.edu", 2))
    marks, notices = merged(QUIZ, mine, theirs)
    assert ([sorted(script.marks) for script in marks.scripts], notices) == ([["1a", "1b"], ["1a"], ["1b"]], [])
    assert merged(QUIZ, marks, theirs).marks == marks


@pytest.mark.parametrize(
    ("one", "other", "kept"),
    [
        (False, "8", QuestionMark(("8",))),
        ("3", "A = 3", QuestionMark(("3",))),
        (
            QuestionMark((True,), None, "Good."),
            QuestionMark((), Fraction(1), "Neat."),
            QuestionMark((True,), 1, "Good. Neat."),
        ),
        (True, False, None),
        (True, "8", None),
        ("7", "8", None),
        (False, QuestionMark((False,), Fraction(1, 2)), None),
    ],
)
def test_marks_that_differ_are_both_kept_and_give_no_points_until_one_is_chosen(one, other, kept):
    marks = merged(QUIZ, marks_of(ticked({"1b": one})), marks_of(ticked({"1b": other}))).marks
    (script,) = read_marks(write_marks(marks, QUIZ), QUIZ).scripts
    assert (script.marks.get("1b"), len(script.disputes.get("1b", ()))) == (kept, 0 if kept else 2)


def test_two_variants_for_one_student_and_an_absence_with_a_script_are_told():
    mine = marks_of(ticked({"1b": True}), Script("00210457", None), class_list=LIST)
    marks, notices = merged(
        QUIZ, mine, marks_of(ticked({"1b": False}, variant_index=2), ticked({"1b": True}, "00210457"))
    )
    assert [script.variant_index for script in marks.scripts] == [0, 0]
    assert [EN(notice)[:40] for notice in notices] == [
        "Ada Okafor: There is a script of variant",
        "Zoé Le Goff: This student was noted as a",
    ]


def test_scripts_with_no_name_are_joined_only_if_they_must_be_one_paper():
    mine, rest, other = (marks_of(unnamed(answers)) for answers in ({"1a": True}, {"1b": True}, {"1a": True}))
    joined = merged(QUIZ, mine, rest).marks
    assert [sorted(script.marks) for script in merged(QUIZ, joined, rest).marks.scripts] == [["1a", "1b"]]
    apart, (notice,) = merged(QUIZ, mine, other)
    assert (len(apart.scripts), "kept as two students" in EN(notice)) == (2, True)


def test_a_list_that_comes_late_takes_up_the_scripts_of_its_students():
    marks = with_class_list(QUIZ, marks_of(ticked({"1b": True}, "zoé le goff"), ticked({"1b": True}, "Bo")), LIST).marks
    assert [script.student for script in marks.scripts] == ["00210457", "Bo"]
