import json
from fractions import Fraction
from itertools import pairwise
from math import inf

import pytest

from abgui.analysis.deepening import passes
from abgui.analysis.ordering import best_order, leaves_read_by_order, worst_order
from abgui.analysis.what_if import Linear, case_sentences, cases, find_leaf
from abgui.explain.language import language
from abgui.formats.tree_reader import read_tree
from abgui.support.message import Refusal
from abgui.tree import edits
from abgui.tree.navigation import leaf_paths
from tests.support import chance
from tests.support.chance import TWO_COINS, random_chance_tree, typed
from tests.support.trees import DATA

PUBLISHED = json.loads((DATA / "published-chance.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    "case", [case for case in PUBLISHED if case["topic"] == "unknown"], ids=lambda case: case["id"]
)
def test_published_conditions_on_an_unknown_leaf_agree(case):
    tree, published = read_tree(json.dumps(case["file"]).encode()), case["published"]
    skipping = [each for each in cases(tree, find_leaf(tree, "x")) if not {*published["leaves"]} & {*each.leaves_read}]
    first, last = skipping[0], skipping[-1]
    assert all(one.high == other.low for one, other in pairwise(skipping))
    assert first.low_included
    assert last.high_included
    ends = {
        "<=": (tree.settings.low, int(published["skipped_when"][5:])),
        ">=": (int(published["skipped_when"][5:]), inf),
    }
    assert (first.low, last.high) == ends[published["skipped_when"][2:4]]


def test_what_if_agrees_with_brute_force_on_a_grid_and_beside_every_turn():
    tiny = Fraction(1, 10**9)
    for seed in range(70):
        tree = random_chance_tree(seed, depth=3 + seed % 2)
        paths = leaf_paths(tree)
        leaf = paths[seed % len(paths)]
        found = cases(tree, leaf)
        turns = [Fraction(end) for case in found for end in (case.low, case.high) if abs(end) != inf]
        tried = [turn + shift for turn in turns for shift in (-tiny, 0, tiny)]
        for value in filter(tree.settings.allows, [*tried, *(Fraction(n, 2) for n in range(-24, 25)), 10**6, -(10**6)]):
            (case,) = (case for case in found if case.holds(value))
            changed = edits.set_value(tree, leaf, value)
            root = case.value
            if isinstance(root, Linear):
                root = Fraction(root.times) * value + Fraction(root.plus)
            assert root == chance.expectiminimax(changed), (seed, value)
            assert [paths[column] for column in case.leaves_read] == chance.star1(changed)[0], (seed, value)
            assert case.best_move == (None if tree.player(()) == "chance" else chance.best_child(changed, ())[0])
        for one, other in pairwise(found):
            assert (one.value, one.best_move, one.leaves_read) != (other.value, other.best_move, other.leaves_read)


def test_the_root_can_move_with_the_leaf_without_being_it():
    tree = typed("max(3, chance(0.25: 0, -2))")
    said = [language("en")(each) for each in case_sentences(tree, (1, 0), cases(tree, (1, 0)))]
    assert said == [
        "If D ≤ 18, the root is worth 3. The search chooses B. No leaf is skipped.",
        "If D > 18, the root is worth 0.25 × D − 1.5. The search chooses C. No leaf is skipped.",
    ]


@pytest.mark.parametrize("work", [best_order, worst_order, leaves_read_by_order])
def test_orders_are_not_offered(work):
    with pytest.raises(Refusal, match="not offered for trees with chance nodes"):
        work(typed(TWO_COINS))


def test_deepening_averages_the_estimates_of_each_pass():
    tree = typed(TWO_COINS)
    for path, estimate in {(0,): 0, (1,): 1, (0, 0): 1, (0, 1): 0, (1, 0): 2, (1, 1): 4}.items():
        tree = edits.set_estimate(tree, path, estimate)
    assert [(each.trace.root.value, each.trace.best_line) for each in passes(tree)] == [
        (1, (1,)),
        (3, (1,)),
        (1.5, (0,)),
    ]
