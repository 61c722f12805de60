"""Two common bugs. Each is the one search, with a child given a wider window than it should get."""

from abgui.search.algorithm import Search
from abgui.search.rules import Window
from abgui.tree.players import CHANCE
from abgui.tree.tree import Node
from abgui.tree.values import INF, Value


class ParentOnly(Search):
    """A node hands down its own best value, and forgets the bounds that it received."""

    def value_of(self, node: Node, depth: int, alpha: Value, beta: Value) -> Value:
        parent = self.recorder.stack[-1] if depth else None
        if parent and parent.player is not CHANCE:
            best = parent.updates[-1].best if parent.updates else parent.player.worst
            alpha, beta = Window().with_end(parent.player, best)
        return super().value_of(node, depth, alpha, beta)


class RootNotUpdated(Search):
    """The loop that picks the move starts each child afresh."""

    def value_of(self, node: Node, depth: int, alpha: Value, beta: Value) -> Value:
        if depth == 1:
            alpha, beta = -INF, INF
        return super().value_of(node, depth, alpha, beta)
