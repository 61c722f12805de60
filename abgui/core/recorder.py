"""Writes the trace while the search runs, and works out what each step makes certain."""

from collections.abc import Callable
from operator import attrgetter

from abgui.core.navigation import column
from abgui.core.progress import report
from abgui.core.trace import Backup, Closing, Descent, Opening, Reading, Trace, Visit
from abgui.core.tree import MAX, Tree
from abgui.core.values import INF, Value

_VALUE = attrgetter("value")
_STEPS_A_REPORT = 8000
# Shared by every leaf, and never added to.
_NO_CHILDREN: dict[int, Visit] = {}
_NO_BACKUPS: list[Backup] = []


class Recorder:
    def __init__(self, tree: Tree) -> None:
        self._levels = [tree.level(depth) for depth in range(tree.root.height + 1)]
        self._lowest, self._highest = tree.settings.low, tree.settings.high
        self._records_descents = tree.settings.shows_window
        self._clamps = tree.settings.shows_window and tree.settings.returns == "hard"
        root = Visit(tree.root, None, 0, 0, tree.player(()), -INF, INF, 0 if tree.root.children else 1, {}, [])
        self.trace = Trace(tree, root, [Opening(0, root)], [], [])
        self._steps = self.trace.steps
        self._next_report = _STEPS_A_REPORT

    def descend(self, parent: Visit, index: int, alpha: Value, beta: Value) -> Visit:
        node, depth, number = parent.node.children[index], parent.depth + 1, len(self._steps)
        player = node.player or self._levels[depth]
        if not node.children:
            visit = Visit(node, parent, index, depth, player, alpha, beta, number, _NO_CHILDREN, _NO_BACKUPS)
        else:
            visit = Visit(node, parent, index, depth, player, alpha, beta, number, {}, [])
            if self._records_descents:
                self._steps.append(Descent(number, visit))
        parent.children[index] = visit
        return visit

    def read(self, leaf: Visit) -> Value:
        value, number = leaf.node.value, len(self._steps)
        assert value is not None
        leaf.value, leaf.low, leaf.high = value, leaf, leaf
        self._steps.append(Reading(number, leaf))
        self.trace.leaves_read.append(leaf)
        if number > self._next_report:
            self._next_report = number + _STEPS_A_REPORT
            self._report(leaf)
        return value

    def back_up(self, visit: Visit, child: Visit, best: Value, alpha: Value, beta: Value, stops: bool) -> None:
        """Any one child can raise a MAX node's floor, but its ceiling takes them all. MIN is the mirror image."""
        left = len(visit.node.children) - len(visit.children)
        visit.value = best
        if visit.player is MAX:
            if child.low and child.low.value > (visit.low.value if visit.low else -INF):
                visit.low = child.low
                if visit.low.value == self._highest:
                    visit.high = visit.low
        elif child.high and child.high.value < (visit.high.value if visit.high else INF):
            visit.high = child.high
            if visit.high.value == self._lowest:
                visit.low = visit.high
        if not left and (visit.low is None or visit.high is None):
            self._settle(visit)
        if self._clamps and child.children:  # The window moves by the clamped number that the child returned.
            alpha, beta = min(alpha, visit.beta), max(beta, visit.alpha)
        step = Backup(len(self._steps), visit, child, visit.low, visit.high, alpha, beta, left, stops)
        visit.backups.append(step)
        self._steps.append(step)
        if stops and left:
            self.trace.cuts.append(step)

    def close(self) -> Trace:
        self._steps.append(Closing(len(self._steps), self.trace.root))
        return self.trace

    def _report(self, leaf: Visit) -> None:
        tree = self.trace.tree
        done = column(tree, leaf.path)
        report(done if tree.settings.order == "ltr" else tree.root.leaves - done, tree.root.leaves)

    def _settle(self, visit: Visit) -> None:
        """With every child back, the end of the interval that the player cannot count on is known too."""
        if visit.player is MAX:
            low, high = visit.low, _extreme(max, [child.high for child in visit.children.values()])
            own = low
        else:
            low, high = _extreme(min, [child.low for child in visit.children.values()]), visit.high
            own = high
        if low and high and low.value == high.value:
            visit.low = visit.high = own
        elif low and low.value == self._highest:
            visit.low = visit.high = low
        elif high and high.value == self._lowest:
            visit.low = visit.high = high
        else:  # An end that only repeats the range says nothing about the finished node.
            visit.low = low if low and low.value > self._lowest else None
            visit.high = high if high and high.value < self._highest else None


def _extreme(pick: Callable[..., Visit], ends: list[Visit | None]) -> Visit | None:
    return None if None in ends else pick(ends, key=_VALUE)
