"""A large tree keeps less, and reuses the search before an edit. Neither may change any answer."""

import random
from decimal import Decimal
from fractions import Fraction

import pytest

from abgui.cli.solve_output import json_report
from abgui.explain.language import language
from abgui.explain.walkthrough import MinimaxWalkthrough
from abgui.search import recording
from abgui.search.recorder import Recorder
from abgui.search.solving import solve
from abgui.search.steps import Reading, is_cut
from abgui.tree import edits
from abgui.tree.settings import ReadingOrder
from tests.support import textbook
from tests.support.trees import random_tree, regular, tree_of


def report(trace):
    counts = [trace.counts_at(number) for number in range(trace.last + 1)]
    return "".join(json_report(trace.whole, MinimaxWalkthrough(trace), language("en"), summary=False)), counts


def edited(tree, rng):
    path, node = rng.choice(list(tree.root.walk()))
    values = [leaf.value for _, leaf in tree.root.walk() if not leaf.children]
    if not node.children:
        return edits.set_value(tree, path, rng.choice(values))
    if path and rng.random() < 0.6:
        return rng.choice([edits.duplicate(tree, [path]), edits.insert_above(tree, path), edits.unwrap(tree, path)])
    return rng.choice([edits.flip_level(tree, len(path)), edits.change_settings(tree, order=ReadingOrder.RTL)])


@pytest.mark.parametrize("small", [1, 6])
def test_a_search_that_forgets_and_reuses_says_the_same_as_one_that_keeps_all(monkeypatch, small):
    for seed in range(20 * small, 20 * small + 20):
        rng, tree, earlier = random.Random(seed), random_tree(seed), None
        for _ in range(4):
            monkeypatch.setattr(recording, "SMALL", 10**9)
            whole = report(solve(tree))
            monkeypatch.setattr(recording, "SMALL", small)
            earlier = solve(tree, earlier)
            assert report(earlier) == whole, seed
            assert [leaf.path for leaf in earlier.leaves_read] == textbook.alpha_beta(tree)[0]
            tree = edited(tree, rng)


def test_a_reused_window_is_quoted_as_it_is_now_spelt(monkeypatch):
    monkeypatch.setattr(recording, "SMALL", 1)
    tree = tree_of([Decimal("0.5"), [7, 8]], notation="window")
    respelt = edits.set_value(tree, (0,), Fraction(1, 2))
    assert "0.5" not in report(solve(respelt, solve(tree)))[0]


@pytest.mark.parametrize("algorithm", ["minimax", "alphabeta"])
def test_after_an_edit_only_the_leaves_near_it_are_read_again(monkeypatch, algorithm):
    tree = tree_of(regular([10] * 4), algorithm=algorithm)
    before, read = solve(tree), []
    monkeypatch.setattr(
        Recorder, "read", lambda self, value, real=Recorder.read: read.append(value) or real(self, value)
    )
    after = solve(edits.set_value(tree, (0, 0, 0, 0), tree[0, 0, 0, 0].value - 1), before)
    assert 0 < len(read) <= 100
    assert after.root.value == textbook.minimax(after.tree)


def test_the_counts_at_each_step_are_those_of_the_steps_so_far():
    for seed in range(200):
        trace, read, cuts = solve(random_tree(seed)), 0, []
        for step in trace.steps:
            read += isinstance(step, Reading)
            cuts += [step.number] if is_cut(step) else []
            assert trace.counts_at(step.number) == (read, len(cuts))
        assert [cut.number for cut in trace.cuts] == cuts
