"""The one search: alpha-beta, which is plain minimax when its rules never let it stop early, and Star1 under chance."""

from typing import assert_never

from abgui.search.outcomes import NO_OUTCOME_YET
from abgui.search.recorder import Recorder
from abgui.search.rules import Rules, Window
from abgui.tree import CHANCE, MAX, MIN, Node, Value
from abgui.tree.probabilities import shares_of


class EmptyLeaf(Exception):
    """The search has come to a leaf that has no value."""


class Search:
    def __init__(self, rules: Rules, recorder: Recorder) -> None:
        self.rules = rules
        self.recorder = recorder

    def value_of(self, node: Node, depth: int, alpha: Value, beta: Value) -> Value:
        if node.score is not None:
            self.recorder.read(node.score)
            return node.score
        if not node.children:
            raise EmptyLeaf
        player = self.rules.kind_of(node, depth)
        received = Window(alpha, beta)
        self.recorder.enter(node, depth, player, received)
        if player is CHANCE:
            return self._average_of(node, depth, received)
        best = player.worst
        for child in self.rules.in_order(node.children):
            value = self.value_of(child, depth + 1, alpha, beta)
            if player is MAX:
                best = max(best, value)
                stops = self.rules.stops(player, best, beta)
                if self.rules.updates_first or not stops:
                    alpha = max(alpha, best)
            elif player is MIN:
                best = min(best, value)
                stops = self.rules.stops(player, best, alpha)
                if self.rules.updates_first or not stops:
                    beta = min(beta, best)
            else:
                assert_never(player)
            self.recorder.update(best, alpha, beta)
            if stops:
                self.recorder.cut()
                break
        returned = self.rules.returned(best, received)
        self.recorder.leave(returned)
        return returned

    def _average_of(self, node: Node, depth: int, received: Window) -> Value:
        shares = shares_of(node)
        outcome = NO_OUTCOME_YET
        total: Value = 0
        for child in self.rules.in_order(node.children):
            outcome = outcome.followed_by(total, shares.of(child))
            window = self.rules.window_for(outcome, received)
            value = self.value_of(child, depth + 1, window.alpha, window.beta)
            total = outcome.total(value)
            self.recorder.weigh(outcome, total)
            if rival := self.rules.refuted_by(value, window):
                self.recorder.cut()
                total = outcome.average(value, self.rules.settings.best_possible(rival))
                break
        self.recorder.leave(total)
        return total
