"""Variants, measured with the tests' own search."""

import re
from collections import Counter
from fractions import Fraction
from itertools import pairwise

import pytest

from abgui.exercises.sheets.copying import earnings, earnings_in_words, likeness_of
from abgui.exercises.sheets.sheet import Sheet
from abgui.exercises.sheets.sheet_file import read_sheet, write_sheet
from abgui.exercises.sheets.variants import with_variants
from abgui.explain.language import language
from abgui.formats.tree_reader import read_tree
from abgui.support.message import Refusal
from abgui.tree.edits import change_settings
from abgui.tree.settings import parse_settings
from tests.support import chance, textbook
from tests.support.commands import abgui
from tests.support.sheets import HARD, answers, asked, exercise
from tests.support.trees import lesson, nested, random_position, tree_of

say = language("en")


def cut_nodes(tree):
    read, calls = chance.star1(tree)
    visited = {*read, *calls}
    return [path for path in calls if any((*path, index) not in visited for index in range(len(tree[path].children)))]


def level(tree):
    read, _ = textbook.alpha_beta(tree)
    return len(cut_nodes(tree)), sum(textbook.is_deep(tree, path, read) for path in cut_nodes(tree))


def leaves_read(tree, **settings):
    return tuple(chance.star1(change_settings(tree, **parse_settings(settings)))[0])


def best_moves(tree):
    value = chance.expectiminimax(tree)
    return tuple(move for move, _ in chance.children_of(tree, ()) if chance.expectiminimax(tree, move) == value)


def skeleton(tree):
    return tree.levels, tree.settings, [(path, n.name, n.move, n.player, n.probability) for path, n in tree.root.walk()]


def commonest(items):
    return max(Counter(items).values())


@pytest.fixture(scope="module")
def exam():
    model = exercise(tree_of(HARD), "value", "best-move", "skipped", asked("skipped", settings={"order": "rtl"}))
    return with_variants(model, 60, seed=7, place=0)


def test_every_variant_is_as_hard_as_the_model_and_has_one_answer(exam):
    assert nested(exam.variants[0].root) == HARD
    for tree in exam.variants:
        assert skeleton(tree) == skeleton(exam.model)
        assert -20 <= tree.root.least <= tree.root.greatest <= 20
        assert (level(tree), len(best_moves(tree))) == ((4, 1), 1)
        assert 16 <= len(leaves_read(tree)) <= 18
        for order in ("ltr", "rtl"):
            assert leaves_read(tree, order=order, cut="gt") == leaves_read(tree, order=order)
            assert len(leaves_read(tree, order=order)) < 24


def test_cuts_moves_and_values_are_spread_and_neighbours_share_neither_cuts_nor_value(exam):
    assert commonest(map(leaves_read, exam.variants)) <= 2
    assert len(set(map(leaves_read, exam.variants))) >= 50
    assert commonest(map(best_moves, exam.variants)) <= 32
    assert commonest(map(textbook.minimax, exam.variants)) <= 4
    for one, other in pairwise(exam.variants):
        assert leaves_read(one) != leaves_read(other)
        assert textbook.minimax(one) != textbook.minimax(other)
    assert likeness_of(exam) == []


def test_more_variants_keep_the_earlier_ones_whether_made_at_once_or_added():
    model = exercise(lesson(), "value", "skipped")
    five, nine = (with_variants(model, count, seed=3, place=0) for count in (5, 9))
    assert [nested(tree.root) for tree in nine.variants[:5]] == [nested(tree.root) for tree in five.variants]
    raised = with_variants(five, 20, seed=3, place=0)
    assert raised.variants[:5] == five.variants
    assert [nested(tree.root) for tree in raised.variants[:9]] == [nested(tree.root) for tree in nine.variants]
    assert len({str(nested(tree.root)) for tree in raised.variants}) == 20
    assert all(leaves_read(one) != leaves_read(other) for one, other in pairwise(raised.variants))
    elsewhere = with_variants(model, 5, seed=3, place=1)
    assert nested(elsewhere.variants[1].root) != nested(five.variants[1].root)


def test_a_model_that_turns_on_a_tie_gives_variants_that_do():
    model = exercise(tree_of([[4, 9, 6], [4, 1, 7], [8, 2, 5]]), "skipped")
    for tree in with_variants(model, 12, seed=1, place=0).variants:
        assert leaves_read(tree, cut="gt") != leaves_read(tree)


def test_chance_keeps_its_probabilities_and_decimals_stay_decimals():
    tree = chance.typed("max(chance(0.25: min(2.5, 7), min(4, 9)), chance(0.6: min(0.5, 3), min(1, 8)))", range=(0, 9))
    varied = with_variants(exercise(tree, "value", "best-move", "skipped"), 10, seed=1, place=0)
    assert len(set(map(chance.expectiminimax, varied.variants))) >= 8
    for variant in varied.variants:
        assert skeleton(variant) == skeleton(tree)
        assert (len(cut_nodes(variant)), len(best_moves(variant))) == (len(cut_nodes(tree)), 1)
        assert all(re.fullmatch(r"\d(\.5)?", str(node.value)) for _, node in variant.root.walk() if not node.children)


def test_an_unknown_leaf_stays_unknown_and_always_matters():
    model = exercise(tree_of([[8, 5, 9], [7, None, 2], [6, 11, 4]]), asked("unknown", leaf=(1, 1), skipped=(1, 2)))
    varied = with_variants(model, 12, seed=1, place=0)
    keys = [answers(tree, *model.questions)[0] for tree in varied.variants]
    assert all(tree[1, 1].value is None for tree in varied.variants)
    assert all(key.startswith("x<=") for key in keys)
    assert len(set(keys)) >= 4


@pytest.mark.parametrize("seed", range(12))
def test_any_model_gives_variants_of_its_own_kind_or_a_refusal(seed):
    tree = random_position(seed, depth=3) if seed % 2 else chance.random_chance_tree(seed, depth=3)
    try:
        varied = with_variants(exercise(tree, "value", "read"), 4, seed, place=0)
    except Refusal as refusal:
        assert "found, of 4" in say(refusal.message)
        return
    reread = read_sheet(write_sheet(Sheet((varied,)))).exercises[0]
    for variant in reread.variants:
        assert skeleton(variant) == skeleton(tree)
        assert variant.root.estimates == tree.root.estimates
        assert abs(len(answers(variant, "read")[0].split()) - len(answers(tree, "read")[0].split())) <= 1


def test_a_shape_with_too_few_patterns_says_so_and_suggests_a_larger_one():
    varied = with_variants(exercise(tree_of([[[3, 15], [26, 9]], [[21, 12], [10, 17]]]), "skipped"), 30, 1, 0)
    assert sorted(Counter(map(leaves_read, varied.variants)).values())[0] >= 9
    assert list(map(say, likeness_of(varied))) == [
        "Only 3 patterns of cuts were found at this level, so students share them.",
        "A larger tree has more room, such as one generated with the shape 3,3,2 and 3 cuts.",
    ]


def test_a_question_whose_answer_never_changes_is_named_and_values_are_spoken_of_only_if_asked():
    trees = [tree_of(each) for each in ([[3, 5], [2, 9], [8, 1]], [[3, 6], [9, 2], [1, 8]], [[1, 4], [3, 9], [7, 2]])]
    assert list(map(say, likeness_of(exercise(trees, "best-move", "best-order")))) == [
        "Question b has the same answer on every variant."
    ]
    assert "same value at the root" in say(likeness_of(exercise(trees, "value"))[0])


def test_a_few_variants_with_one_best_move_are_pointed_out():
    trees = [tree_of(each) for each in ([[3, 5], [2, 9], [8, 1]], [[4, 6], [9, 2], [1, 8]])]
    assert "Every variant has the same best move." in map(say, likeness_of(exercise(trees, "best-move")))


def test_what_copying_and_guessing_would_earn():
    # The values are 3, 3, 4, 1. G is skipped in all but the third.
    trees = [tree_of(each) for each in ([[3, 5], [2, 9]], [[3, 6], [1, 9]], [[3, 5], [4, 9]], [[1, 5], [0, 9]])]
    marked = exercise(trees, asked("value", 1), asked("skipped", 3))
    assert earnings(marked) == (Fraction(1, 3), (Fraction(2, 4) + 3 * Fraction(3, 4)) / 4)
    assert say(earnings_in_words(marked)) == (
        "Copying a neighbour would earn 33% of the points, and handing in the commonest answers 69%."
    )
    # Node by node, neighbours share A and B, then B, then nothing.
    assert earnings(exercise(trees, "values")).by_copying == Fraction(2 + 1 + 0, 9)


@pytest.mark.parametrize(("preset", "most_of_a_move"), [("medium", 13), ("hard", 18)])
@pytest.mark.parametrize("seed", [1, 2])
def test_generate_spreads_a_class_at_a_level_that_has_room(tmp_path, preset, most_of_a_move, seed):
    done = abgui("generate", "--preset", preset, "--spread", "--count", 30, "--seed", seed, "--out", tmp_path)
    trees = [read_tree(path.read_bytes()) for path in sorted(tmp_path.iterdir())]
    assert (done.stderr, len(trees)) == ("", 30)
    assert commonest(map(leaves_read, trees)) <= 3
    assert commonest(map(best_moves, trees)) <= most_of_a_move
    assert {level(tree) for tree in trees} == {(3, 0) if preset == "medium" else (4, 1)}
    assert all(abs(len(leaves_read(tree)) - len(leaves_read(trees[0]))) <= 1 for tree in trees)
    assert all(leaves_read(tree, cut="gt") == leaves_read(tree) and len(best_moves(tree)) == 1 for tree in trees)


def test_a_spread_set_meets_the_whole_request_and_its_notes_make_it_again(tmp_path):
    options = "--shape 2,2,2 --values 1:8 --leaves-read 7 --distinct --root min --order rtl --count 6 --spread"
    done = abgui("generate", *options.split(), "--out", tmp_path / "a")
    trees = [read_tree(path.read_bytes()) for path in sorted((tmp_path / "a").iterdir())]
    assert "Only 2 patterns" in done.stderr
    for tree in trees:
        assert sorted(node.value for _, node in tree.root.walk() if not node.children) == list(range(1, 9))
        assert (len(leaves_read(tree)), tree.player(()), tree.settings.order) == (7, "min", "rtl")
    abgui(*trees[0].notes.splitlines()[0].split()[1:], "--out", tmp_path / "b")
    assert all(path.read_bytes() == (tmp_path / "b" / path.name).read_bytes() for path in (tmp_path / "a").iterdir())
