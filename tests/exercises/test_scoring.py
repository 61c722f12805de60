"""The points of a script, follow-through and misunderstandings, against answers worked out by hand or by the book."""

import random
from contextlib import suppress
from fractions import Fraction

import pytest

from abgui.exercises.grading.marks import ClassMarks, QuestionMark, Script, questions_of
from abgui.exercises.grading.marks_file import read_marks, write_marks
from abgui.exercises.grading.scoring import ScoredScript, Scorer, Verdict
from abgui.exercises.grading.summary import ClassSummary
from abgui.exercises.marking.mistakes import MistakeKind
from abgui.exercises.questions.catalogue import can_be_asked, new_question
from abgui.exercises.questions.question import QuestionKind
from abgui.exercises.sheets.sheet import Sheet
from abgui.explain.language import language
from abgui.export.marks.feedback import feedback_pages
from abgui.support.message import Refusal
from abgui.tree.edits import change_settings
from abgui.tree.names import Names
from abgui.tree.navigation import leaf_paths
from abgui.tree.players import Player
from abgui.tree.values import spell
from tests.support import textbook
from tests.support.chance import random_chance_tree
from tests.support.classes import BOOK, quiz, scored, script_of, shares
from tests.support.games import game
from tests.support.sheets import asked, course_exam, exercise
from tests.support.tree_answers import sit
from tests.support.trees import random_position, random_tree, regular, tree_of, with_a_window

EN = language("en")
QUIZ = quiz()
RIGHT = {"1a": "A=3 B=3 C<=2 D=2", "1b": "3", "1c": "B", "1d": "I J"}
# B is taken for 8. With α = 8, D then stops after its 5, and the root is worth 8.
ONE_SLIP = {"1a": "A=8 B=8 C<=2 D<=5", "1b": "8", "1c": "B", "1d": "I J M"}


def sheet_of(tree, *questions):
    return Sheet((exercise(tree, *questions),))


def test_a_script_earns_the_points_of_its_right_boxes():
    assert scored(QUIZ, RIGHT).total == 8
    ticked = scored(QUIZ, {"1a": (True, False, True, True), "1b": False, "1c": True})
    assert (ticked.total, ticked.unmarked) == (4, ["1d"])
    assert scored(QUIZ, RIGHT | {"1d": QuestionMark(("I",), Fraction(3, 4))}).total == Fraction(15, 2)


def test_an_untouched_grid_earns_nothing_for_its_empty_boxes():
    sheet = sheet_of(tree_of([[[5, 6], [7, 8]], [[1, 2], [3, 4]]]), "values")  # G is never visited.
    assert shares(sheet, {"1a": ""}) + shares(sheet, {"1a": "G=-"}) == [0, Fraction(1, 7)]


def test_a_slip_is_counted_once_with_follow_through_and_everywhere_without():
    assert shares(QUIZ, ONE_SLIP) == [Fraction(3, 4), 1, 1, 1]
    assert shares(QUIZ, ONE_SLIP, follow_through=False) == [Fraction(1, 4), 0, 1, 0]
    verdicts = scored(QUIZ, ONE_SLIP).questions["1a"].verdicts
    assert verdicts == [Verdict.FOLLOWS, Verdict.WRONG, Verdict.RIGHT, Verdict.FOLLOWS]


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        ({"1b": "8"}, [0]),  # Nothing that is written leads to it.
        (ONE_SLIP | {"1b": "9", "1c": "D", "1d": "J"}, [Fraction(1, 2), 0, 0, 0]),  # D would then read its 2.
        ({"1a": "A=5 B=3 C<=2 D=5", "1c": "D"}, [Fraction(3, 4), 1]),
        ({"1a": "A=5 B=3 C<=2 D=2", "1b": "5", "1c": "D"}, [Fraction(3, 4), 1, 0]),
        ({"1d": "I J M", "1b": "5", "1c": "D"}, [0, 1, 1]),  # With M cut off, D gives 5.
        ({"1a": (True, False, True, True), "1b": "8"}, [Fraction(3, 4), 0]),  # What was in B is not known.
        ({"1a": "A=3 B=3 C<=2 D=77", "1d": "I J K L M"}, [Fraction(3, 4), 0]),  # Nothing leads to a node that is cut.
        ({"1a": "A=6 B=12 C=6 D=14", "1b": "6"}, [0, 1]),
    ],
)
def test_only_what_follows_from_the_students_own_figures_is_credited(answers, expected):
    assert shares(QUIZ, answers) == expected


def test_a_whole_other_search_earns_no_follow_through_and_is_named():
    swapped = scored(QUIZ, {"1a": "A=6 B=12 C=6 D>=14", "1b": "6", "1d": "L M"})
    assert (swapped.total, swapped.mistake_kinds) == (0, {MistakeKind.SWAPPED})


def test_the_leaves_read_follow_from_a_wrong_cut_that_has_been_paid_for():
    sheet = sheet_of(tree_of(BOOK), "skipped", "read")
    assert shares(sheet, {"1a": "none", "1b": "E F G H I J K L M"}) == [0, 1]
    assert shares(sheet, {"1b": "E F G H I J K L M"}) == [0]


def test_a_window_that_is_handed_down_wrong_is_counted_once():
    sheet = sheet_of(tree_of(BOOK), "windows")
    assert shares(sheet, {"1a": "A=(8,inf) B=(-inf,8) C=(8,2) D=(8,5)"}) == [Fraction(7, 8)]
    sheet = sheet_of(tree_of(BOOK), asked("windows", received=True), "values")
    answers = {"1a": "A=(-inf,inf) B=(-inf,inf) C=(8,inf) D=(8,inf)", "1b": ONE_SLIP["1a"]}
    assert shares(sheet, answers) == [1, Fraction(3, 4)]


def test_a_search_of_the_students_own_estimates_is_credited():
    sheet = sheet_of(game("tictactoe", depth=1, symmetry=True), "estimates", "value", "best-move")
    assert questions_of(sheet, 0)["1a"].key_as_data == "B=3 C=2 D=4"  # a corner, an edge, the centre
    answers = {"1a": "B=5 C=2 D=4", "1b": "5", "1c": "B"}
    assert (shares(sheet, answers), shares(sheet, answers, False)) == ([Fraction(2, 3), 1, 1], [Fraction(2, 3), 0, 0])


def test_under_minimax_one_slip_of_the_pen_costs_one_box():
    for seed in range(60):
        tree = change_settings(tree_of(regular([2, 3, 2], seed)), algorithm="minimax")
        path = random.Random(seed).choice([path for path, node in tree.root.walk() if node.children])
        filled, names = sit(tree, miswritten=path), Names(tree)
        grid = " ".join(f"{names.shown(each)}={value[0].value}" for each, value in filled.values.items())
        answers = {"1a": grid, "1b": str(filled.values[()][0].value)}
        assert shares(sheet_of(tree, "values", "value"), answers) == [Fraction(8, 9), 1], seed


def in_window_notation(tree, filled):
    names, cut = Names(tree), filled.cuts
    windows = [(names.shown(path), *(spell(filled.ends[path, each]) for each in Player)) for path in filled.values]
    skipped = [leaf for leaf in leaf_paths(tree) if any(leaf[: len(top)] == top for top in cut)]
    return {
        "1a": " ".join(f"{name}=({alpha},{beta})" for name, alpha, beta in windows),
        "1b": " ".join(map(names.shown, skipped)) or "none",
        "1c": str(filled.values[()][0].value),
    }


@pytest.mark.parametrize("kind", ["swapped", "not-handed-down", "cut-missed", "too-early", "tie-rule", "test-order"])
def test_a_student_with_one_misunderstanding_has_it_named_and_never_gets_full_marks(kind):
    wrong = named = 0
    for seed in range(40):
        tree = change_settings(tree_of(regular([2, 2, 3], seed)), notation="window")
        sheet, answers = (
            sheet_of(tree, "windows", "skipped", "value"),
            in_window_notation(tree, sit(tree, MistakeKind(kind))),
        )
        assert scored(sheet, in_window_notation(tree, sit(tree))).total == 3
        if scored(sheet, answers, follow_through=False).total < 3:
            assert scored(sheet, answers).total < 3, seed
            wrong += 1
            named += kind in scored(sheet, answers).mistake_kinds
    assert named >= 0.8 * wrong > 0


def test_the_first_mistake_is_placed_at_its_step_unless_a_tick_hides_it():
    (first,) = scored(QUIZ, RIGHT | {"1d": "none", "1a": "A=3 B=3 C=2 D=2"}).review_of(1).first_mistakes
    read = textbook.alpha_beta(QUIZ.exercises[0].model)[0]
    assert [leaf.path for leaf in first.question.trace.leaves_read if leaf.start <= first.step] == read[:4]
    assert (first.label, first.diagnosis.kind, first.is_surely_first) == ("1d", MistakeKind.CUT_MISSED, True)
    hidden = scored(QUIZ, {"1d": False, "1a": "A=14 B=3 C<=2 D=14"})
    assert (hidden.review_of(1).first_mistakes[0].is_surely_first, hidden.mistake_kinds) == (False, set())


def test_a_question_that_is_left_out_is_not_taken_for_the_first_mistake():
    (first,) = scored(QUIZ, {"1a": "", "1b": "14"}).review_of(1).first_mistakes
    (none,) = scored(QUIZ, {"1a": ""}).review_of(1).first_mistakes
    assert (first.label, none.step) == ("1b", None)


def random_scripts(sheet, rng):
    questions = questions_of(sheet, 0)
    for _ in range(4):
        marks = {}
        for label, question in questions.items():
            options = list(question.options)

            def box(question=question, options=options):
                if options and rng.random() < 0.6:
                    count = 1 if question.answer_kind == "choice" else rng.randint(0, len(options))
                    return question.as_typed(rng.sample(options, count))
                return rng.choice(
                    [True, True, True, False, "", "-", "oops", "inf", "<=2", ">=1", str(rng.randint(-3, 9))]
                )

            marks[label] = QuestionMark(tuple(box() for _ in question.blanks))
        yield Script("ada", 0, {label: mark for label, mark in marks.items() if rng.random() < 0.8})


def sheets():
    yield course_exam()
    apart = (QuestionKind.PRUNABLE, QuestionKind.CHOOSE_VALUES, QuestionKind.TEXT)
    for seed in range(60):
        tree = (random_tree, random_chance_tree, random_position)[seed % 3](seed, depth=3)
        tree = with_a_window(tree, seed) if seed % 4 == 0 else tree
        specs = [asked("windows", received=True)]
        for kind in (kind for kind in QuestionKind if kind not in apart):
            with suppress(Refusal):
                specs.append(new_question(kind, tree))
        if tree.root.leaves <= 14:
            yield sheet_of(tree, *(spec for spec in specs if can_be_asked(spec, tree)))


def test_whatever_is_written_follow_through_only_adds_and_never_makes_it_perfect_and_there_is_feedback():
    rng = random.Random(1)
    for sheet in sheets():
        for script in random_scripts(sheet, rng):
            plain, credited = (ScoredScript(sheet, script, follows) for follows in (False, True))
            marked = [each.share for each in credited.questions.values() if each.share is not None]
            assert plain.total <= credited.total
            assert plain.total == credited.total or min(marked) < 1
            marks = ClassMarks(scripts=(script,), follow_through=True)
            assert read_marks(write_marks(marks, sheet), sheet) == marks
            (page,) = feedback_pages(sheet, marks, Scorer(sheet).rows(marks), False).values()
            assert b"practice starts" not in page
            assert b"Show rings" not in page


def test_every_key_and_every_option_is_read_back_as_it_is_spelt():
    for sheet in sheets():
        questions = questions_of(sheet, 0)
        keys = {label: each.key_as_data or "none" for label, each in questions.items() if each.spec.kind != "text"}
        assert set(shares(sheet, keys)) <= {1}
        for question in questions.values():
            for option in question.options:
                assert question.read(None, question.as_typed([option])) in (option, (option,))


def test_the_class_is_summed_up_and_a_variant_far_from_the_rest_is_named():
    def script(rank):
        poor = {"1a": False, "1b": False} if rank % 3 == 2 else {"1b": rank % 2 == 0}
        return script_of(QUIZ, dict.fromkeys(RIGHT, True) | poor, f"s{rank}", rank % 3)

    marks = ClassMarks(scripts=(*map(script, range(12)), script_of(QUIZ, {"1d": "none"}, "late")))
    summary = ClassSummary(QUIZ, Scorer(QUIZ).rows(marks))
    assert (summary.totals, summary.mean, summary.median) == ([3] * 4 + [7] * 4 + [8] * 4, 6, 7)
    assert [band.scripts for band in summary.bands] == [0, 0, 0, 4, 0, 0, 0, 8]
    assert summary.success == {"1a": Fraction(2, 3), "1b": Fraction(1, 3), "1c": 1, "1d": Fraction(12, 13)}
    assert summary.misunderstandings == [(MistakeKind.CUT_MISSED, 1)]
    assert summary.outliers == [(2, 4, 3, Fraction(15, 2))]
