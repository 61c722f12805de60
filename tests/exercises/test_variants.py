"""Variants, measured with the tests' own search."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from fractions import Fraction
from statistics import mean

import pytest

from abgui.exercises.sheets.cheating import earnings, earnings_in_words, likeness_of
from abgui.exercises.sheets.make_variants import left_out_of_practice, make_variants, practice_edition
from abgui.exercises.sheets.sheet import Sheet
from abgui.exercises.sheets.sheet_file import read_sheet, write_sheet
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
SMALL = [[[3, 15], [26, 9]], [[21, 12], [10, 17]]]
THREE_MOVES = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
# Its one cut turns on a tie, which few random trees do.
RARE = [[[8, 36], [4, 16], [7, 31]], [[28, 30], [24, 13], [6, 31]], [[1, 24], [27, 38], [0, 28]]]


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
    return make_variants(model, 60, seed=7, sheet=Sheet())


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


def test_cuts_moves_and_values_are_spread(exam):
    assert commonest(map(leaves_read, exam.variants)) <= 2
    assert len(set(map(leaves_read, exam.variants))) >= 50
    assert commonest(map(best_moves, exam.variants)) <= 32
    assert commonest(map(textbook.minimax, exam.variants)) <= 4
    assert likeness_of(exam, Sheet()) == []


def share_alike(answers, others):
    return mean(one == other for one, other in zip(answers, others, strict=False))


@pytest.mark.parametrize(("model", "moves"), [(HARD, 2), (SMALL, 2), (THREE_MOVES, 3)])
@pytest.mark.usefixtures("impatient")
def test_no_paper_in_sight_tells_anything_about_the_best_move(model, moves):
    best = [best_moves(tree) for tree in make_variants(exercise(tree_of(model), "value"), 120, 1, Sheet()).variants]
    assert abs(share_alike(best, best[1:]) - 1 / moves) < 0.045
    for seats in range(2, 11):
        assert abs(share_alike(best, best[seats:]) - 1 / moves) < 0.09
    # Not even to someone who knows what goes with each pair of neighbours on this very exam.
    between = defaultdict(list)
    for left, own, right in zip(best, best[1:], best[2:], strict=False):
        between[left, right].append(own)
    assert sum(map(commonest, between.values())) / 118 < 1 / moves + 0.14


@pytest.mark.usefixtures("impatient")
def test_over_many_small_classes_no_rule_of_thumb_beats_luck():
    """A bias too slight to see in one class would still pay a student who knew of it."""
    same, third = [], []
    for seed in range(8):
        best = [best_moves(tree) for tree in make_variants(exercise(lesson(), "value"), 30, seed, Sheet()).variants]
        same.append(share_alike(best, best[1:]))
        third += [
            own not in (left, right)
            for left, own, right in zip(best, best[1:], best[2:], strict=False)
            if left != right
        ]
    assert (abs(mean(same) - 1 / 3) < 0.04, abs(mean(third) - 1 / 3) < 0.07) == (True, True)


def test_among_few_cuts_a_neighbour_has_the_same_as_often_as_chance_would_have_it():
    varied = make_variants(exercise(tree_of(SMALL), "skipped"), 90, 2, Sheet())
    cuts = [leaves_read(tree) for tree in varied.variants]
    assert (len(set(cuts)), abs(share_alike(cuts, cuts[1:]) - 1 / 3) < 0.07) == (3, True)


@pytest.mark.parametrize("seed", range(3))
def test_one_tree_used_twice_gives_exercises_that_tell_nothing_about_each_other(seed):
    sheet = Sheet()
    for _ in range(2):
        sheet = sheet.with_exercise(make_variants(exercise(tree_of(HARD), "best-move"), 30, seed, sheet))
    first, second = ([best_moves(tree) for tree in each.variants] for each in sheet.exercises)
    assert 13 <= 30 * share_alike(first, second) <= 17
    assert all(earnings(each, sheet).by_cheating < 0.65 for each in sheet.exercises)


@pytest.mark.parametrize("seed", [1, 2, 12])
def test_a_rare_difficulty_is_spread_whatever_the_seed(seed):
    model = exercise(tree_of(RARE), "value", "best-move", "skipped")
    trees = make_variants(model, 15, seed, Sheet()).variants
    assert (len(set(map(leaves_read, trees))), len(set(map(best_moves, trees[1:])))) == (2, 3)
    assert commonest(map(leaves_read, trees)) <= 9
    assert commonest(map(best_moves, trees)) <= 7
    one, other = trees[:2]
    assert (leaves_read(one) != leaves_read(other), textbook.minimax(one) != textbook.minimax(other)) == (True, True)


@pytest.mark.usefixtures("impatient")
def test_on_two_papers_the_best_moves_may_be_the_same_or_not():
    pairs = (make_variants(exercise(tree_of(HARD), "value"), 2, seed, Sheet()).variants for seed in range(20))
    assert 5 <= sum(best_moves(one) == best_moves(other) for one, other in pairs) <= 15


@pytest.mark.usefixtures("impatient")
def test_more_variants_keep_the_earlier_ones_whether_made_at_once_or_added():
    model = exercise(lesson(), "value", "skipped")
    five, nine = (make_variants(model, count, seed=3, sheet=Sheet()) for count in (5, 9))
    assert [nested(tree.root) for tree in nine.variants[:5]] == [nested(tree.root) for tree in five.variants]
    raised = make_variants(five, 21, seed=3, sheet=Sheet())
    assert raised.variants[:5] == five.variants
    assert len({str(nested(tree.root)) for tree in raised.variants}) == 21
    assert commonest(map(best_moves, raised.variants)) <= 9


@pytest.mark.usefixtures("impatient")
def test_a_practice_edition_has_the_difficulty_of_the_exam_and_none_of_its_trees_or_own_questions(exam):
    few = replace(exam, variants=exam.variants[:6], questions=(*exam.questions, asked("text", text="Why?")))
    common, spoken_of = exercise(tree_of(SMALL), "value"), exercise(tree_of(SMALL), "value", statement="Look at 26.")
    sheet = Sheet((few, spoken_of, common), seed=7)
    varied, single = practice_edition(sheet).exercises
    assert (len(varied.variants), varied.questions, len(single.variants)) == (6, exam.questions, 1)
    assert {level(tree) for tree in varied.variants} == {(4, 1)}
    assert not any(nested(one.root) == nested(other.root) for one in varied.variants for other in exam.variants)
    assert (nested(single.model.root) != SMALL, level(single.model)) == (True, level(common.model))
    assert write_sheet(practice_edition(sheet)) == write_sheet(practice_edition(sheet))
    assert list(map(say, left_out_of_practice(sheet))) == [
        "Exercise 2 is left out, since its tree cannot be replaced.",
        "Your own questions are left out, since they would be those of the exam.",
    ]


@pytest.mark.usefixtures("impatient")
def test_a_model_that_turns_on_a_tie_gives_variants_that_do():
    model = exercise(tree_of([[4, 9, 6], [4, 1, 7], [8, 2, 5]]), "skipped")
    for tree in make_variants(model, 12, seed=1, sheet=Sheet()).variants:
        assert leaves_read(tree, cut="gt") != leaves_read(tree)


@pytest.mark.usefixtures("impatient")
def test_chance_keeps_its_probabilities_and_decimals_stay_decimals():
    tree = chance.typed("max(chance(0.25: min(2.5, 7), min(4, 9)), chance(0.6: min(0.5, 3), min(1, 8)))", range=(0, 9))
    varied = make_variants(exercise(tree, "value", "best-move", "skipped"), 10, seed=1, sheet=Sheet())
    assert len(set(map(chance.expectiminimax, varied.variants))) >= 8
    for variant in varied.variants:
        assert skeleton(variant) == skeleton(tree)
        assert (len(cut_nodes(variant)), len(best_moves(variant))) == (len(cut_nodes(tree)), 1)
        assert all(re.fullmatch(r"\d(\.5)?", str(node.value)) for _, node in variant.root.walk() if not node.children)


@pytest.mark.usefixtures("impatient")
def test_an_unknown_leaf_stays_unknown_and_always_matters():
    model = exercise(tree_of([[8, 5, 9], [7, None, 2], [6, 11, 4]]), asked("unknown", leaf=(1, 1), skipped=(1, 2)))
    varied = make_variants(model, 12, seed=1, sheet=Sheet())
    keys = [answers(tree, *model.questions)[0] for tree in varied.variants]
    assert all(tree[1, 1].value is None for tree in varied.variants)
    assert all(key.startswith("x<=") for key in keys)
    assert len(set(keys)) >= 4


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.usefixtures("impatient")
def test_any_model_gives_variants_of_its_own_kind_or_a_refusal(seed):
    tree = random_position(seed, depth=3) if seed % 2 else chance.random_chance_tree(seed, depth=3)
    try:
        varied = make_variants(exercise(tree, "value", "read"), 4, seed, sheet=Sheet())
    except Refusal as refusal:
        assert "found, of 4" in say(refusal.message)
        return
    reread = read_sheet(write_sheet(Sheet((varied,)))).exercises[0]
    for variant in reread.variants:
        assert skeleton(variant) == skeleton(tree)
        assert variant.root.estimates == tree.root.estimates
        assert abs(len(answers(variant, "read")[0].split()) - len(answers(tree, "read")[0].split())) <= 1


def test_a_shape_with_too_few_patterns_says_so_and_suggests_a_larger_one():
    varied = make_variants(exercise(tree_of(SMALL), "skipped"), 30, 1, Sheet())
    rarest, _, commonest_one = sorted(Counter(map(leaves_read, varied.variants)).values())
    assert commonest_one - rarest <= 3  # Strict turns would give the next paper's cuts away.
    assert list(map(say, likeness_of(varied, Sheet()))) == [
        "The variants have only 3 patterns of cuts, so students share them.",
        "A larger tree has more room, such as one generated with the shape 3,3,2 and 3 cuts.",
    ]


def test_a_question_whose_answer_never_changes_is_named_and_values_are_spoken_of_only_if_asked():
    trees = [tree_of(each) for each in ([[3, 5], [2, 9], [8, 1]], [[3, 6], [9, 2], [1, 8]], [[1, 4], [3, 9], [7, 2]])]
    assert list(map(say, likeness_of(exercise(trees, "best-move", "best-order"), Sheet()))) == [
        "Question b has the same answer on every variant."
    ]
    assert "only 1 value among the variants" in say(likeness_of(exercise(trees, "value"), Sheet())[0])


def test_a_few_variants_with_one_best_move_are_pointed_out():
    trees = [tree_of(each) for each in ([[3, 5], [2, 9], [8, 1]], [[4, 6], [9, 2], [1, 8]])] * 2
    assert "Every variant has the same best move." in map(say, likeness_of(exercise(trees, "best-move"), Sheet()))


def test_what_cheating_and_guessing_would_earn():
    # The values are 3, 3, 3, 1, 1, 4. G is skipped in all but the last.
    trees = [tree_of([[value, 5], [0, 9]]) for value in (3, 3, 3, 1, 1)] + [tree_of([[3, 5], [4, 9]])]
    marked = exercise(trees, asked("value", 1), asked("skipped", 3))
    # Copying gets 3 values of 5. For the cuts, the commonest answer is right on all who have a paper after theirs.
    assert earnings(marked, Sheet()) == ((Fraction(3, 5) + 3) / 4, (Fraction(3, 6) + 3 * Fraction(5, 6)) / 4)
    assert say(earnings_in_words(marked, Sheet())) == (
        "The best way to cheat would earn 90% of the points, where a blind guess earns 75%."
    )
    # Node by node, neighbours share all three, all three, C alone, all three, and nothing.
    assert earnings(exercise(trees, "values"), Sheet()).by_cheating == Fraction(3 + 3 + 1 + 3 + 0, 15)


def with_best_moves(moves, count):
    trees = [
        tree_of([number + 50 if index == move else number for index in range(count)])
        for number, move in enumerate(moves)
    ]
    return exercise(trees, "best-move")


@pytest.mark.parametrize(("moves", "count"), [([0, 1] * 12, 2), ([0, 1, 2] * 8, 3)])
def test_the_figure_shows_up_moves_that_take_turns(moves, count):
    in_turn = with_best_moves(moves, count)
    assert earnings(in_turn, Sheet()) == (1, Fraction(1, count))
    assert "question a can be told from a neighbour’s" in say(likeness_of(in_turn, Sheet())[-1])


def test_the_figure_shows_up_a_move_that_is_the_opposite_of_ones_own_elsewhere():
    moves = [0, 0, 1, 1] * 6
    one, other = with_best_moves(moves, 2), with_best_moves([1 - move for move in moves], 2)
    assert earnings(one, Sheet((one,))).by_cheating < 0.55
    assert earnings(one, Sheet((one, other))).by_cheating == 1


@pytest.mark.parametrize(("preset", "most_of_a_move", "seed"), [("medium", 13, 1), ("hard", 18, 2)])
def test_generate_spreads_a_class_at_a_level_that_has_room(tmp_path, preset, most_of_a_move, seed):
    done = abgui("generate", "--preset", preset, "--count", 30, "--seed", seed, "--out", tmp_path)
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
    assert "only 2 patterns" in done.stderr
    for tree in trees:
        assert sorted(node.value for _, node in tree.root.walk() if not node.children) == list(range(1, 9))
        assert (len(leaves_read(tree)), tree.player(()), tree.settings.order) == (7, "min", "rtl")
    abgui(*trees[0].notes.splitlines()[0].split()[1:], "--out", tmp_path / "b")
    assert all(path.read_bytes() == (tmp_path / "b" / path.name).read_bytes() for path in (tmp_path / "a").iterdir())
