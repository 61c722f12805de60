import itertools
from fractions import Fraction

import pytest

from abgui.analysis.possible_cuts import (
    BareShape,
    about_one_leaf,
    about_prunable,
    prunable_leaves,
    with_values_that_skip,
)
from abgui.explain.language import language
from abgui.support.message import Refusal
from abgui.tree.bulk_edits import change_leaves
from abgui.tree.edits import change_settings
from abgui.tree.navigation import leaf_paths
from abgui.tree.values import INF
from tests.support import chance, textbook
from tests.support.trees import emptied, nested, random_tree, regular, tree_of

EN = language("en")
HALF = Fraction(1, 2)
SETTINGS = [{}, {}, {"window": (HALF, INF)}, {"window": (HALF, 2 + HALF)}, {"range": (0, 3)}, {"range": (-INF, 3)}]


def blank(shape, **settings):
    return tree_of(regular(shape, values=[None]), **settings)


def small_shapes():
    small = (tree for seed in range(3000) if 4 <= (tree := random_tree(seed, depth=4)).root.leaves <= 6)
    for tree, settings in zip(itertools.islice(small, 42), itertools.cycle(SETTINGS)):
        yield change_settings(emptied(tree, leaf_paths(tree)), **{"algorithm": "alphabeta", "range": None} | settings)


def skipped_by_brute_force(tree):
    """Every set of leaves that the textbook skips, for values from 0 to 3."""
    leaves, found = leaf_paths(tree), set()
    for values in map(iter, itertools.product(range(4), repeat=len(leaves))):
        filled = change_leaves(tree, [()], lambda _, values=values: next(values))
        found.add(frozenset(leaves) - frozenset(textbook.alpha_beta(filled)[0]))
    return found


def test_brute_force_skips_the_same_leaves_and_no_set_of_them_that_is_called_impossible():
    for tree in small_shapes():
        shape, leaves, possible = BareShape(tree), leaf_paths(tree), skipped_by_brute_force(tree)
        prunable = prunable_leaves(shape)
        assert prunable == sorted(frozenset.union(*possible))
        assert [leaf for leaf in leaves if "could be skipped" in EN(about_one_leaf(shape, leaf))] == prunable
        for wanted in (set(some) for count in range(len(leaves) + 1) for some in itertools.combinations(leaves, count)):
            try:
                filled = with_values_that_skip(shape, wanted)
            except Refusal:
                assert wanted not in possible
            else:
                assert set(leaves) - set(textbook.alpha_beta(filled)[0]) == wanted
                assert all(tree.settings.allows(filled[leaf].value) for leaf in leaves)


@pytest.mark.parametrize(("branching", "depth"), [(2, 3), (3, 3), (2, 6), (4, 4)])
def test_the_others_are_as_many_as_knuth_and_moore_count_and_some_values_read_only_those(branching, depth):
    shape = BareShape(blank([branching] * depth))
    prunable = prunable_leaves(shape)
    fewest = branching ** -(-depth // 2) + branching ** (depth // 2) - 1
    assert branching**depth - len(prunable) == fewest
    assert len(textbook.alpha_beta(with_values_that_skip(shape, prunable))[0]) == fewest


def test_the_words_say_which_leaves_and_why():
    shape = BareShape(blank([2, 2, 2]))
    first, _, last = map(EN, about_prunable(shape, prunable_leaves(shape)))
    assert first == "Of the 8 leaves, 3 could be skipped: K, N and O."
    assert last.startswith("No node on the way to H, I, J, L and M can stop before them")
    assert EN(about_one_leaf(shape, (0, 1, 1))) == "K could be skipped: by then B has a β, so E can stop before it."
    assert (
        EN(about_one_leaf(shape, (1, 0, 1)))
        == "M is always read. A first child is never cut, and at A and F, β is still +∞."
    )


def test_the_values_are_small_whole_numbers():
    assert nested(with_values_that_skip(BareShape(blank([2, 2])), [(1, 1)]).root) == [[3, 2], [1, 3]]


@pytest.mark.parametrize(
    ("skipped", "words"), [([(1, 0)], "F cannot be skipped if G is searched"), ([(0, 1)], "B cannot stop after D")]
)
def test_cuts_that_no_values_give_are_refused_with_the_reason(skipped, words):
    with pytest.raises(Refusal) as caught:
        with_values_that_skip(BareShape(blank([2, 2])), skipped)
    assert words in EN(caught.value.message)


def test_chance_is_refused():
    with pytest.raises(Refusal):
        BareShape(chance.typed(chance.TWO_COINS))
