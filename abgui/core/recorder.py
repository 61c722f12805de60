"""Writes the trace while the search runs, and works out what each step makes certain."""

from abgui.core.trace import Backup, Closing, Descent, Known, Opening, Reading, Trace, Visit
from abgui.core.tree import Player, Tree
from abgui.core.values import INF, Value


class Recorder:
    def __init__(self, tree: Tree) -> None:
        self._levels = [tree.level(depth) for depth in range(tree.root.height + 1)]
        self._lowest, self._highest = tree.settings.low, tree.settings.high
        self._records_descents = tree.settings.shows_window
        self._clamps = tree.settings.shows_window and tree.settings.returns == "hard"
        root = Visit(tree.root, None, 0, 0, tree.player(()), -INF, INF, start=0 if tree.root.children else 1)
        self.trace = Trace(tree, root, [Opening(0, root)], [], [])
        self._steps = self.trace.steps

    def descend(self, parent: Visit, index: int, alpha: Value, beta: Value) -> Visit:
        node, depth, number = parent.node.children[index], parent.depth + 1, len(self._steps)
        visit = Visit(node, parent, index, depth, node.player or self._levels[depth], alpha, beta, number)
        parent.children[index] = visit
        if self._records_descents and node.children:
            self._steps.append(Descent(number, visit))
        return visit

    def read(self, leaf: Visit) -> Value:
        assert leaf.node.value is not None
        leaf.value, leaf.known = leaf.node.value, Known(leaf, leaf)
        self._steps.append(Reading(len(self._steps), leaf))
        self.trace.leaves_read.append(leaf)
        return leaf.value

    def back_up(self, visit: Visit, child: Visit, best: Value, alpha: Value, beta: Value, stops: bool) -> None:
        left = len(visit.node.children) - len(visit.children)
        visit.value, visit.known = best, self._known(visit, child, left)
        if self._clamps and child.children:  # The window moves by the clamped number that the child returned.
            alpha, beta = min(alpha, visit.beta), max(beta, visit.alpha)
        step = Backup(len(self._steps), visit, child, visit.known, alpha, beta, left, stops)
        visit.backups.append(step)
        self._steps.append(step)
        if step.is_cut:
            self.trace.cuts.append(step)

    def close(self) -> Trace:
        self._steps.append(Closing(len(self._steps), self.trace.root))
        return self.trace

    def _known(self, visit: Visit, child: Visit, left: int) -> Known:
        """Any one child can raise a MAX node's floor, but its ceiling takes them all. MIN is the mirror image."""
        low, high = visit.known
        if visit.player is Player.MAX:
            offer = child.known.low
            if offer and offer.value > (low.value if low else -INF):
                low = offer
            if not left:
                ends = [other.known.high for other in visit.children.values()]
                high = max(filter(None, ends), key=_value) if all(ends) else None
            own = low
        else:
            offer = child.known.high
            if offer and offer.value < (high.value if high else INF):
                high = offer
            if not left:
                ends = [other.known.low for other in visit.children.values()]
                low = min(filter(None, ends), key=_value) if all(ends) else None
            own = high

        if low and high and low.value == high.value:
            return Known(own, own)
        if low and low.value == self._highest:
            return Known(low, low)
        if high and high.value == self._lowest:
            return Known(high, high)
        if not left:  # An end that only repeats the range says nothing about the finished node.
            low = low if low and low.value > self._lowest else None
            high = high if high and high.value < self._highest else None
        return Known(low, high)


def _value(leaf: Visit) -> Value:
    return leaf.value
