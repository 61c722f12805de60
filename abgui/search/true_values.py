"""The true value of every subtree, for those who rearrange a tree by it."""

from abgui.search.algorithm import Search
from abgui.search.recorder import Call, Recorder
from abgui.search.rules import Rules
from abgui.tree import INF, Algorithm, Node, Tree, Value
from abgui.tree.edits import change_settings


class TrueValues(Search):
    """The one search, run as plain minimax, noting what each node returns. It knows no depth limit."""

    def __init__(self, tree: Tree) -> None:
        minimax = change_settings(tree, algorithm=Algorithm.MINIMAX)
        super().__init__(Rules(minimax), Recorder(minimax.settings, keeps_updates=False))
        self._calls: dict[tuple[Node, int], Call] = {}

    def of(self, node: Node, depth: int) -> Value:
        return self.value_of(node, depth, -INF, INF) if node.score is None else node.score

    def value_of(self, node: Node, depth: int, alpha: Value, beta: Value) -> Value:
        """Search a subtree only once, since equal ones are often one object."""
        if node.score is not None:
            return super().value_of(node, depth, alpha, beta)
        if (node, depth) not in self._calls:
            super().value_of(node, depth, alpha, beta)
            self._calls[node, depth] = self.recorder.ended_call
        self.recorder.recall(self._calls[node, depth])
        return self._calls[node, depth].returned
