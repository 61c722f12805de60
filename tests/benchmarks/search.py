"""The traced search beside two untraced ones, which get the same trees as bare nested lists."""

from functools import partial
from math import inf

from aima3.games import Game, alphabeta_search
from open_spiel.python.algorithms.minimax import _alpha_beta

from abgui.search.solving import solve
from tests.benchmarks.timing import best_of
from tests.support.games import tic_tac_toe
from tests.support.trees import nested, regular, tree_of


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


class SpielState:
    def __init__(self, node, player=0):
        self.node, self.player = node, player

    def is_terminal(self):
        return type(self.node) is int

    def player_return(self, _):
        return self.node

    def current_player(self):
        return self.player

    def legal_actions(self):
        return range(len(self.node))

    def clone(self):
        return SpielState(self.node, self.player)

    def apply_action(self, action):
        self.node, self.player = self.node[action], 1 - self.player


def rows():
    for name, tree in (("tic-tac-toe", tic_tac_toe()), ("branching 10, depth 6", tree_of(regular([10] * 6)))):
        lists = nested(tree.root)
        spiel = partial(_alpha_beta, SpielState(lists), 99, -inf, inf, None, 0)
        assert spiel()[0] == solve(tree).root.value
        ours, *theirs = best_of(partial(solve, tree), partial(alphabeta_search, lists, AimaGame()), spiel)
        for rival, time in zip(("aima3", "open-spiel"), theirs, strict=True):
            yield f"search with full trace, {name}", ours, rival, time, 1
