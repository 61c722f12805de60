"""Random trees of a shape, and small changes to them where the search can notice."""

from abgui.exercises.generating.request import Request
from abgui.exercises.generating.seeded_random import SeededRandom
from abgui.exercises.generating.tree_shape import TreeShape
from abgui.search.trace import Trace
from abgui.search.true_values import TrueValues
from abgui.search.visit import Visit
from abgui.tree.edits import change, set_value
from abgui.tree.tree import Node, NodePath, Tree
from abgui.tree.values import Value

# The odds of each kind of change, as thresholds for one roll. Above the last, a value is changed.
_RESIZE, _SHUFFLE, _SORT = 0.15, 0.25, 0.33


class Mutator:
    def __init__(self, request: Request, random: SeededRandom) -> None:
        self._request = request
        self._random = random
        self._used: set[Value | None] = set()

    def fresh(self) -> Node:
        self._used = set()
        return self._grow(self._request.shape)

    def varied(self, trace: Trace) -> Node:
        """Change a leaf that was read, or the order or number of children at a node above it."""
        random, tree = self._random, trace.tree
        leaf = random.pick(trace.leaves_read)
        if self._request.distinct:
            self._used = {node.value for _, node in tree.root.walk()}
        roll = random.fraction()
        path = leaf.path[: random.between(0, max(leaf.depth - 1, 0))]
        shape = self._request.shape
        for index in path:
            shape = shape.children[index]
        if roll < _RESIZE and shape.fewest < len(shape.children):
            return change(tree, path, lambda node: self._resized(node, shape)).root
        if roll < _SHUFFLE and shape.children and shape.is_even:
            return change(tree, path, self._shuffled).root
        if roll < _SORT:
            best_first, values = random.fraction() < 0.6, TrueValues(tree)
            return change(tree, path, lambda node: _sorted(node, len(path), shape, values, best_first)).root
        return self._revalued(tree, leaf).root

    def redrawn(self, trace: Trace) -> Node:
        """New values that lead the search the same way: those read keep their order, and the rest are free."""
        read = {leaf.path: leaf.value for leaf in trace.leaves_read}
        ranks = sorted(set(read.values()))
        self._used = set()
        drawn = sorted(self._value(distinct=True) for _ in ranks)
        new = dict(zip(ranks, drawn, strict=True))

        def redraw(node: Node, path: NodePath) -> Node:
            if node.children:
                children = tuple(redraw(child, (*path, index)) for index, child in enumerate(node.children))
                return node.copy_with(children=children)
            return Node(value=new[read[path]] if path in read else self._value())

        return redraw(trace.tree.root, ())

    def _value(self, *, distinct: bool = False) -> int:
        low, high = self._request.values
        value = self._random.between(low, high)
        if distinct or self._request.distinct:
            for _ in range(min(len(self._used), high - low)):
                if value not in self._used:
                    break
                value = value + 1 if value < high else low
            self._used.add(value)
        return value

    def _grow(self, shape: TreeShape) -> Node:
        if not shape.children:
            return Node(value=self._value())
        count = self._random.between(shape.fewest, len(shape.children))
        return Node(tuple(map(self._grow, shape.children[:count])), player=shape.player)

    def _revalued(self, tree: Tree, leaf: Visit) -> Tree:
        value = self._random.between(*self._request.values)
        if self._request.distinct and value in self._used:  # Trade with the leaf that has it.
            holder = next(path for path, node in tree.root.walk() if node.value == value)
            tree = set_value(tree, holder, leaf.value)
        return set_value(tree, leaf.path, value)

    def _resized(self, node: Node, shape: TreeShape) -> Node:
        children, count = list(node.children), self._random.between(shape.fewest, len(shape.children))
        while len(children) > count:
            del children[self._random.between(0, len(children) - 1)]
        while len(children) < count:
            children.insert(self._random.between(0, len(children)), self._grow(shape.children[0]))
        return node.copy_with(children=tuple(children))

    def _shuffled(self, node: Node) -> Node:
        children = list(node.children)
        moved = children.pop(self._random.between(0, len(children) - 1))
        children.insert(self._random.between(0, len(children)), moved)
        return node.copy_with(children=tuple(children))


def _sorted(node: Node, depth: int, shape: TreeShape, values: TrueValues, best_first: bool) -> Node:
    """A long stride towards the fewest leaves read, or the most."""
    if not node.children:
        return node
    children = [
        _sorted(child, depth + 1, inner, values, best_first)
        for child, inner in zip(node.children, shape.children, strict=False)
    ]
    if shape.is_even:
        highest_first = values.rules.player_of(node, depth).pick(best_first, not best_first)
        highest_on_the_left = highest_first if values.rules.settings.way > 0 else not highest_first
        children.sort(key=lambda child: values.of(child, depth + 1), reverse=highest_on_the_left)
    return node.copy_with(children=tuple(children))
