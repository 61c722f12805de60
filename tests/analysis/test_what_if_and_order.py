import itertools
import random
from dataclasses import replace
from fractions import Fraction

import pytest

from abgui.analysis import what_if
from abgui.analysis.ordering import best_order, leaves_read_by_order, worst_order
from abgui.analysis.what_if import THE_LEAF, case_sentences, cases, find_leaf
from abgui.explain.language import language
from abgui.support.message import Refusal
from abgui.tree import edits
from abgui.tree.tree import Node
from abgui.tree.values import INF
from tests.support import textbook
from tests.support.trees import lesson, nested, random_tree, tree_of


def leaf_paths(tree):
    return [path for path, node in tree.root.walk() if not node.children]


def test_in_the_lesson_n_is_read_exactly_when_l_is_above_5():
    found = cases(lesson(), (0, 0, 1))
    assert [(case.low, case.high, case.low_included, case.value, 3 in case.leaves_read) for case in found] == [
        (0, 2, True, 2, False),
        (2, 5, False, THE_LEAF, False),
        (5, 9, False, THE_LEAF, True),
        (9, INF, False, 9, True),
    ]
    assert len(cases(lesson(), (0, 1, 1))) == 1


def test_the_cases_agree_with_trying_every_value_and_none_could_be_merged():
    for seed in range(200):
        tree = random_tree(seed, depth=4)
        paths = leaf_paths(tree)
        leaf = random.Random(seed).choice(paths)
        found = cases(tree, leaf)
        marks = sorted({Fraction(tree[path].value) for path in paths if abs(tree[path].value) != INF} | {0})
        tried = [-INF, INF, *(mark + shift for mark in marks for shift in (Fraction(-1, 99), 0, Fraction(1, 99)))]
        for value in filter(tree.settings.allows, [*tried, tree.settings.low, tree.settings.high]):
            (case,) = (case for case in found if case.holds(value))
            changed = edits.set_value(tree, leaf, value)
            root, moves = (
                textbook.minimax(changed),
                range(len(tree.root.children))[:: 1 if tree.settings.order == "ltr" else -1],
            )
            assert (value if case.value == THE_LEAF else case.value) == root
            assert case.best_move == next((move for move in moves if textbook.minimax(changed, (move,)) == root), None)
            assert list(case.leaves_read) == [paths.index(path) for path in textbook.alpha_beta(changed)[0]]
        outcomes = [(case.value, case.best_move, case.leaves_read) for case in found]
        assert all(one != other for one, other in itertools.pairwise(outcomes))


@pytest.mark.parametrize(
    ("text", "words"), [("x", "Give a path instead: 1.1 and 2"), ("B", "not a leaf"), ("3.1", "no node")]
)
def test_a_leaf_is_found_by_name_or_path(text, words):
    tree = edits.rename(edits.rename(tree_of([[1, 2], 3]), (0, 0), "x"), (1,), "x")
    assert find_leaf(tree, "1.2") == find_leaf(tree, "C") == (0, 1)
    with pytest.raises(Refusal) as caught:
        find_leaf(tree, text)
    assert words in language("en")(caught.value.message)


def every_order(node):
    if not node.children:
        return [node]
    orders = itertools.permutations(map(every_order, node.children))
    return [Node(children, player=node.player) for order in orders for children in itertools.product(*order)]


def unordered(node):
    return sorted(map(unordered, node.children), key=str) if node.children else str(node.value)


def test_the_best_order_reads_as_few_leaves_as_any_order():
    small = (tree for seed in range(3000) if 4 <= (tree := random_tree(seed, depth=4)).root.leaves <= 8)
    for tree in itertools.islice(small, 150):
        tree = edits.change_settings(tree, algorithm="alphabeta", cut="ge")
        best = best_order(tree)
        fewest = min(len(textbook.alpha_beta(replace(tree, root=root))[0]) for root in every_order(tree.root))
        assert (len(textbook.alpha_beta(best)[0]), unordered(best.root)) == (fewest, unordered(tree.root))


def test_the_worst_order_puts_the_worst_moves_first_and_the_chart_compares():
    worst = worst_order(tree_of([[6, 8, 9], [4, 5, 7], [1, 2, 3]]))
    assert nested(worst.root) == [[3, 2, 1], [7, 5, 4], [9, 8, 6]]
    assert leaves_read_by_order(worst) == (9, 9, 5, 5)
    assert best_order(lesson()).same_as(lesson())


@pytest.mark.parametrize(
    "arrange", [list, lambda values: values[::-1], lambda values: random.Random(1).sample(values, len(values))]
)
def test_a_wide_node_takes_a_few_searches_and_not_one_for_each_leaf(monkeypatch, arrange):
    searches = []
    search = what_if.search_so_far
    monkeypatch.setattr(what_if, "search_so_far", lambda *given: searches.append(given) or search(*given))
    found = cases(tree_of([0, *arrange(range(2000))]), (0,))
    assert [(case.high, case.value) for case in found] == [(1999, 1999), (INF, THE_LEAF), (INF, INF)]  # +∞ cuts.
    assert 0 < len(searches) <= 10


def test_each_case_says_what_is_skipped_without_leaning_on_another_and_names_the_move():
    tree = edits.label_move(tree_of([[3, 5], [2, 9]]), (0,), "left")
    assert [language("en")(said) for said in case_sentences(tree, (1, 0), cases(tree, (1, 0)))][:2] == [
        "If F ≤ 3, the root is worth 3. The search chooses “left”. It reads 3 of the 4 leaves, and skips G.",
        "If 3 < F ≤ 9, the root is worth F. The search chooses C. No leaf is skipped.",
    ]
