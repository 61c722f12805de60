"""Questions on a first window, a bare shape and boards, against the tests' own search."""

import itertools
import json
from dataclasses import replace

import pytest

from abgui.exercises.marking.typed_answers import parse_list_of_values
from abgui.exercises.questions.catalogue import question_on
from abgui.exercises.questions.mark_question import mark_question
from abgui.exercises.sheets.make_variants import make_variants, new_edition, practice_edition, to_check_in_a_new_edition
from abgui.exercises.sheets.sheet import NO_TREE, Sheet, exercise_from, parse_variants, with_model
from abgui.exercises.sheets.sheet_file import read_sheet, write_sheet
from abgui.exercises.sheets.variant import variant_of
from abgui.explain.language import language
from abgui.support.message import Refusal
from abgui.tree.edits import change_settings, set_estimate
from abgui.tree.names import Names
from abgui.tree.navigation import leaf_paths
from abgui.tree.values import parse_value, spell
from tests.support import chance, textbook
from tests.support.games import game
from tests.support.sheets import (
    FAILS_HIGH,
    FAILS_LOW,
    FROM_9_TO_14,
    HARD,
    INSIDE,
    answers,
    asked,
    course_exam,
    exercise,
)
from tests.support.trees import DATA, nested, random_tree, regular, tree_of, with_a_window

EN = language("en")
BLANK = tree_of(regular([2, 2, 2], values=[None]))


def refusal(work):
    with pytest.raises(Refusal) as caught:
        work()
    return EN(caught.value.message)


def test_the_keys_from_a_first_window_are_the_textbooks():
    for seed in range(120):
        plain = change_settings(random_tree(seed, depth=4), algorithm="alphabeta")
        if not plain.root.children:
            continue
        tree, names = with_a_window(plain, seed), Names(plain)
        (read, calls), (alpha, beta) = textbook.alpha_beta(tree), tree.settings.window
        settings = {"window": tree.settings.window}
        specs = [asked("value", 1, settings), asked("read", 1, settings), asked("windows", 1, settings, received=True)]
        value, leaves, windows = answers(plain, *specs)
        returned = calls[()][2]
        sign = "<=" if returned <= alpha > -textbook.inf else ">=" if returned >= beta < textbook.inf else ""
        assert (value[: len(sign)], parse_value(value[len(sign) :])) == (sign, returned)
        assert leaves.split() == [names.shown(path) for path in read]
        received = {
            name: tuple(map(parse_value, ends[1:-1].split(",")))
            for name, ends in (each.split("=") for each in windows.split())
        }
        assert received == {names.shown(path): call[0] for path, call in calls.items()}


@pytest.mark.parametrize(
    ("values", "right", "wrong"),
    [
        (FAILS_LOW, ["<=3", "A ≤ 3"], ["3", "<=9", ">=3"]),
        (INSIDE, ["11", "A = 11"], ["<=11"]),
        (FAILS_HIGH, [">=15"], ["15", "18"]),
    ],
)
def test_from_a_first_window_a_bound_needs_its_sign(values, right, wrong):
    question = question_on(asked("value", settings=FROM_9_TO_14), tree_of(values))
    assert [mark_question(question, {None: text}) for text in right + wrong] == [1] * len(right) + [0] * len(wrong)


def test_the_prunable_leaves_are_the_published_ones_whatever_the_values_and_the_range():
    valued = tree_of(regular([2, 2, 2], values=range(10)), range=(0, 9), algorithm="minimax")
    assert answers(BLANK, "prunable") == answers(valued, "prunable") == ["K N O"]
    assert answers(BLANK, asked("prunable", settings={"order": "rtl"})) == ["H I L"]
    question = question_on(asked("prunable"), BLANK)
    assert [mark_question(question, {None: text}) for text in ("o, k, n", "K N", "-")] == [1, 0, 0]


def test_chosen_values_are_right_exactly_when_the_textbook_then_skips_the_same_leaves():
    model = tree_of([[3, 5], [2, 9, 4]])
    question, wanted = question_on(asked("choose-values"), model), textbook.alpha_beta(model)[0]
    for a, b, c, d, e in itertools.product(range(3), repeat=5):
        is_right = textbook.alpha_beta(tree_of([[a, b], [c, d, e]]))[0] == wanted
        assert mark_question(question, {None: f"{a} {b} {c} {d} {e}"}) == is_right
    assert [mark_question(question, {None: text}) for text in ("3 5 2 ? ?", "3 ? 2 1 1", "3 5 2", "3 5 two 1 1")] == [
        1,
        0,
        0,
        0,
    ]
    assert answers(model, "choose-values") == ["3 5 2 9 4"]


@pytest.mark.parametrize(
    "text", ["3 5 -2 ?", "3,5,-2,?", "3, 5, −2, -", "[[3,5],[-2,?]]", "[[3, 5], [-2, ?]]", "3 ; 5 ; -2 ; ?"]
)
def test_a_list_of_values_is_read_as_people_type_it(text):
    assert parse_list_of_values(text) == (3, 5, -2, None)


def test_a_comma_is_a_decimal_mark_where_something_else_parts_the_values():
    assert [list(map(spell, parse_list_of_values(text))) for text in ("2,5 3", "2,5;3")] == [["2.5", "3"]] * 2


def open_lines(board, other):
    rows = board.split("/")
    lines = [*rows, *zip(*rows, strict=True), [rows[i][i] for i in range(3)], [rows[i][2 - i] for i in range(3)]]
    return sum(other not in line for line in lines)


def test_each_estimate_is_that_of_its_board_and_earns_a_share():
    tree = game("tictactoe", depth=2, symmetry=True)
    names, question = Names(tree), question_on(asked("estimates"), tree)
    right = {path: open_lines(tree[path].board, "O") - open_lines(tree[path].board, "X") for path in leaf_paths(tree)}
    assert answers(tree, "estimates") == [" ".join(f"{names.shown(path)}={value}" for path, value in right.items())]
    typed = {path: str(value) for path, value in right.items()}
    assert (mark_question(question, typed), 12 * mark_question(question, typed | {(0, 0): "9", (0, 1): ""})) == (1, 10)


def test_an_estimate_that_the_teacher_has_changed_is_not_said_to_follow_the_games_rule():
    tree = game("tictactoe", depth=1, symmetry=True)
    assert "lines open to X" in EN(question_on(asked("estimates"), tree).prompt)
    own = variant_of(exercise(set_estimate(tree, (0,), 50), "estimates"), 0)
    assert "lines open to X" not in EN(own.questions[0].prompt)
    assert "say in the statement" in EN(own.cautions(has_a_statement=False))


@pytest.mark.parametrize(
    ("tree", "questions", "words"),
    [
        (tree_of(FAILS_LOW), [asked("best-move", settings=FROM_9_TO_14)], "so no move is chosen"),
        (tree_of(FAILS_HIGH), [asked("best-line", settings=FROM_9_TO_14)], "outside the first window"),
        (
            tree_of(FAILS_LOW, range=(0, 20)),
            [asked("value", settings={"window": (20, 30)})],
            "No value of the known range",
        ),
        (tree_of([[3, 5], [2, None]]), [asked("value", settings={"algorithm": "minimax"})], "The leaf G has no value"),
        (tree_of([[3, 5], [2, None]]), ["value", asked("read", settings={"order": "rtl"})], "Question b: The leaf G"),
        (tree_of([[3, 5], [2, None]]), ["best-order"], "The leaf G has no value"),
        (chance.typed(chance.TWO_COINS), ["prunable"], "Under chance"),
        (BLANK, ["choose-values"], "it has none yet"),
        (tree_of(INSIDE), ["value", "choose-values"], "Question b: Question a shows the tree’s values"),
        (tree_of(INSIDE), ["estimates"], "reads no estimate"),
        (set_estimate(tree_of([1, [2]], depth=1), (1,), 4), ["estimates"], "C has no board"),
        (NO_TREE, ["value"], "only questions of your own"),
    ],
)
def test_a_question_that_cannot_apply_is_refused_with_the_reason(tree, questions, words):
    assert words in refusal(lambda: variant_of(exercise(tree, *questions), 0))


def test_an_answer_that_is_asked_for_twice_is_pointed_out():
    questions = [
        "value",
        "values",
        "skipped",
        asked("skipped", settings={"order": "ltr"}),
        asked("value", settings=FROM_9_TO_14),
    ]
    assert list(map(EN, variant_of(exercise(tree_of(INSIDE), *questions), 0).cautions(has_a_statement=False))) == [
        "Questions a and b both ask for the root’s value.",
        "Questions c and d ask for the same thing.",
    ]


def test_a_bare_shape_is_asked_about_as_one_until_it_is_given_values():
    bare = exercise_from(BLANK)
    assert [spec.kind for spec in bare.questions] == ["prunable"]
    assert [spec.kind for spec in with_model(bare, tree_of(INSIDE)).questions] == ["value", "best-move", "skipped"]


def test_the_sample_of_version_2_opens_whole_and_a_sheet_is_that_version_only_if_it_must_be():
    stored = (DATA / "sheet-version-2" / "course-exam.absheet").read_bytes()
    assert write_sheet(read_sheet(stored)) == stored == write_sheet(course_exam())
    needs_2 = [
        *course_exam().exercises,
        exercise(tree_of(INSIDE), asked("windows", received=True)),
        exercise(tree_of(INSIDE, **FROM_9_TO_14)),
    ]
    fits_1 = [exercise(tree_of([[3, 5], [2, None]]), asked("values", settings={"test": "before"}))]
    assert [json.loads(write_sheet(Sheet((each,))))["version"] for each in needs_2 + fits_1] == [2] * 6 + [1]


def numbers(sheet):
    return [nested(tree.root) for each in sheet.exercises if each.has_a_tree for tree in each.variants]


def test_a_new_edition_has_the_same_questions_and_as_many_cuts_on_trees_that_are_all_new():
    old = Sheet((make_variants(exercise(tree_of(HARD), "value", "skipped"), 6, 7, Sheet()),), seed=7)
    old = old.with_exercise(exercise(tree_of(INSIDE), "value", statement="The leaf 11 is special."))
    for seed in (7, 8):
        new = new_edition(old, seed)
        assert not [tree for tree in numbers(new) if tree in numbers(old)]
        for before, after in zip(old.exercises, new.exercises, strict=True):
            assert replace(after, variants=before.variants) == before
            assert len(after.variants) == len(before.variants)
            read = len(textbook.alpha_beta(before.model)[0])
            assert all(abs(len(textbook.alpha_beta(tree)[0]) - read) <= 1 for tree in after.variants)
    assert "own words in exercise 2" in EN(to_check_in_a_new_edition(old))


def test_a_new_edition_keeps_what_has_no_numbers_to_change_and_says_so():
    old = course_exam()
    new = new_edition(old, 1)
    assert [after is before for before, after in zip(old.exercises, new.exercises, strict=True)] == [
        False,
        False,
        True,
        True,
    ]
    assert "Exercises 3 and 4 have no numbers" in EN(to_check_in_a_new_edition(old))
    assert "No exercise" in refusal(lambda: new_edition(replace(old, exercises=old.exercises[2:]), 1))


@pytest.mark.parametrize("values", [HARD, INSIDE])
@pytest.mark.parametrize("is_the_trees", [False, True])
def test_every_variant_is_inside_the_first_window_or_outside_it_as_the_model_is(values, is_the_trees):
    def is_inside(tree):
        return 9 < textbook.minimax(tree) < 14

    model = tree_of(values, **FROM_9_TO_14 if is_the_trees else {})
    varied = make_variants(exercise(model, asked("value", settings=FROM_9_TO_14)), 6, 1, Sheet())
    assert {is_inside(tree) for tree in varied.variants} == {is_inside(model)}


def test_each_search_that_is_asked_reads_about_as_many_leaves_on_every_variant():
    tree = tree_of([[10, 12, 11], [2, 7, 20], [13, 16, 5]])
    both_ways = exercise(tree, "skipped", asked("skipped", settings={"order": "rtl"}))
    variants = make_variants(both_ways, 12, 1, Sheet()).variants
    for order in ("ltr", "rtl"):
        model, *others = (len(textbook.alpha_beta(change_settings(each, order=order))[0]) for each in variants)
        assert all(abs(count - model) <= 1 for count in others)


def test_values_that_are_not_shown_leave_room_for_fresh_trees_and_the_shapes_answer_is_kept_off_the_page():
    drawn = exercise(tree_of([[[2, 1], [3, 2]], [[1, 1], [2, 2]]]), "prunable", "choose-values")
    assert "the cuts drawn give away" in EN(variant_of(drawn, 0).cautions(has_a_statement=True)[0])
    sheet = Sheet((exercise(tree_of(HARD), "value"), drawn))
    assert all(new_edition(sheet, seed).exercises[1] != drawn for seed in range(5))
    assert "depends on the shape alone" in EN(to_check_in_a_new_edition(sheet)[0])
    assert [spec.kind for spec in practice_edition(sheet).exercises[1].questions] == ["choose-values"]
    assert len(make_variants(drawn, 8, 1, sheet).variants) == 8


def test_variants_keep_the_empty_leaves_and_never_need_them():
    model = tree_of([[3, 12, 8], [2, None, None], [14, 5, 2]])
    for tree in make_variants(exercise(model, "value", "best-move"), 5, 1, Sheet()).variants:
        assert nested(tree.root)[1][1:] == [None, None]
        assert not {(1, 1), (1, 2)} & set(textbook.alpha_beta(tree)[0])


@pytest.mark.parametrize(("text", "indexes"), [("57", [56]), ("1-3", [0, 1, 2]), (" 8 – 9, 3;3 ", [2, 7, 8])])
def test_variants_are_named_by_number_range_or_list(text, indexes):
    assert parse_variants(text, 60) == indexes


@pytest.mark.parametrize(
    ("text", "words"), [("0", "no variant 0"), ("5-61", "no variant 61"), ("9-3", "such as"), ("", "such as")]
)
def test_other_variants_are_refused(text, words):
    assert words in refusal(lambda: parse_variants(text, 60))
