import json
import random

import pytest

from abgui.analysis.deepening import passes
from abgui.analysis.ordering import best_order, leaves_read_by_order, worst_order
from abgui.analysis.what_if import cases
from abgui.explain.language import language
from abgui.explain.steps import step_facts
from abgui.formats.tree_reader import read_tree
from abgui.search.solving import solve
from abgui.search.trace import rests_on_estimates
from abgui.support.message import Refusal
from abgui.tree.edits import change_settings, rename, set_estimate
from abgui.tree.navigation import leaf_paths
from abgui.tree.values import INF
from tests.support.textbook import alpha_beta, minimax
from tests.support.trees import DATA, as_searched, random_position, tree_of

PUBLISHED = json.loads((DATA / "published-depth.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", PUBLISHED, ids=lambda case: case["id"])
def test_published_answers(case):
    tree = read_tree(json.dumps(case["file"]).encode())
    trace, found = solve(tree), passes(tree) if case["topic"] == "deepening" else []
    ours = {
        "value": trace.root.value,
        "best_move": trace.best_line[0],
        "leaves_read": trace.columns_read(),
        "leaves_read_count": len(trace.leaves_read),
        "values": [each.trace.root.value for each in found],
        "read": [each.read for each in found],
    }
    assert {key: ours[key] for key in case["published"]} == case["published"]


def test_a_depth_limit_equals_solving_the_tree_cut_off_there():
    for seed in range(400):
        tree = random_position(seed)
        plain = as_searched(tree)
        trace, expected = solve(tree), solve(plain)
        assert (trace.root.value, [leaf.path for leaf in trace.leaves_read]) == (minimax(plain), alpha_beta(plain)[0])
        assert (trace.best_line, trace.root.node.leaves) == (expected.best_line, plain.root.leaves)
        assert [step_facts(trace, step) for step in trace.steps] == [
            step_facts(expected, step) for step in expected.steps
        ]


def test_what_if_and_the_orders_work_at_the_depth_in_force():
    for seed in range(100):
        tree = random_position(seed)
        plain = as_searched(tree)
        leaf = random.Random(seed).choice(leaf_paths(plain))
        assert cases(tree, leaf) == cases(plain, leaf)
        assert leaves_read_by_order(tree) == leaves_read_by_order(plain)
        for order in (best_order, worst_order):
            assert as_searched(order(tree)).same_as(order(plain))
            assert minimax(as_searched(change_settings(order(tree), depth=None))) == minimax(
                as_searched(change_settings(tree, depth=None))
            )


def test_a_missing_estimate_is_refused_by_name_and_an_empty_leaf_beyond_the_limit_is_not():
    tree = set_estimate(tree_of([[1, None], [3, 4], 5], depth=1), (0,), 2)
    with pytest.raises(Refusal) as caught:
        solve(tree)
    assert language("en")(caught.value.message) == "At depth 1, the search needs the node C, which has no estimate yet."
    assert solve(set_estimate(tree, (1,), 7)).root.value == 7


def test_letters_do_not_change_with_the_depth():
    tree = rename(set_estimate(tree_of([[1, 2], 3], depth=1), (0,), 2), (0, 0), "B")
    assert [solve(tree).names.shown(path) for path in [(0,), (1,)]] == ["C", "D"]


def test_a_result_rests_on_estimates_exactly_if_other_ones_could_change_it():
    found = set()
    for seed in range(400):
        tree = random_position(seed)
        plain = as_searched(tree)

        def worth(end, tree=tree, plain=plain):
            return minimax(plain, value_of=lambda leaf: end if tree[leaf].value is None else tree[leaf].value)

        could_change = worth(tree.settings.low) != worth(tree.settings.high)
        assert rests_on_estimates(solve(tree)) == could_change
        found.add((could_change, tree.reads_estimates))
    assert len(found) == 3


def reordered_by_hand(tree, depth, line):
    """A textbook search that tries `line` first. Gives the value, the best line and how many leaves it reads."""
    plain, settings = as_searched(change_settings(tree, depth=depth)), tree.settings

    def search(path, alpha, beta):
        node = plain[path]
        if not node.children:
            return node.value, path, 1
        children = [(*path, index) for index in range(len(node.children))][:: -1 if settings.order == "rtl" else 1]
        children.sort(key=lambda child: child != line[: len(child)])
        sign, best, best_line, read = 1 if plain.player(path) == "max" else -1, None, None, 0
        for child in children:
            value, below, count = search(child, alpha, beta)
            read += count
            if best is None or sign * value > sign * best:
                best, best_line = value, below
            alpha, beta = (max(alpha, best), beta) if sign > 0 else (alpha, min(beta, best))
            if alpha >= beta:
                break
        return best, best_line, read

    return search((), -INF, INF)


def test_deepening_tries_the_last_reordered_best_line_first():
    differences = 0
    for seed in range(250):
        tree = change_settings(random_position(seed), algorithm="alphabeta", cut="ge", range=None)
        found, line = passes(tree), ()
        assert [each.depth for each in found] == list(range(1, min(tree.settings.depth or 99, tree.root.height) + 1))
        for each in found:
            value, line, read = reordered_by_hand(tree, each.depth, line)
            assert (each.trace.root.value, each.read_reordered) == (value, read)
            assert each.read == reordered_by_hand(tree, each.depth, ())[2]
            differences += each.read != each.read_reordered
    assert differences > 40
