"""Searching 1,111,111 nodes again after an edit, beside aima3's search."""

import random
from functools import partial
from statistics import median

from aima3.games import Game, alphabeta_search

from abgui.search.solving import solve
from abgui.tree.edits import set_value
from tests.benchmarks.timing import best_of, seconds
from tests.support.trees import nested, regular, tree_of

EDITS = 51


class AimaGame(Game):
    def actions(self, state):
        return range(len(state))

    def result(self, state, move):
        return state[move]

    def utility(self, state, player):
        return state

    def terminal_test(self, state):
        return type(state) is int

    def to_move(self, state):
        return 0


def solving_again(tree):
    rng, trace, times = random.Random(1), solve(tree), []
    for _ in range(EDITS):
        tree = set_value(tree, tuple(rng.randrange(10) for _ in range(6)), rng.randrange(100))
        time, trace = seconds(partial(solve, tree, trace))
        times.append(time)
    assert trace.root.value == solve(tree).root.value
    return median(times)


def rows():
    tree = tree_of(regular([10] * 6))
    (aima,) = best_of(partial(alphabeta_search, nested(tree.root), AimaGame()))
    yield "solving again after an edit, alpha-beta (median)", solving_again(tree), "aima3's search", aima, 0.05
