"""Random trees of a shape, and small changes to them where the search can notice."""

from collections.abc import Callable

from abgui.exercises.generating.request import Request
from abgui.exercises.generating.seeded_random import SeededRandom
from abgui.exercises.generating.tree_shape import TreeShape
from abgui.search.trace import Trace, Visit
from abgui.tree.tree import Node, NodePath, Player
from abgui.tree.values import Value


def _changed(node: Node, path: NodePath, edit: Callable[[Node], Node]) -> Node:
    if not path:
        return edit(node)
    children = list(node.children)
    children[path[0]] = _changed(children[path[0]], path[1:], edit)
    return Node(tuple(children), player=node.player)


class Mutator:
    def __init__(self, request: Request, random: SeededRandom) -> None:
        self._request, self._random, self._players = request, random, request.tree(Node())
        self._used: set[Value | None] = set()

    def fresh(self) -> Node:
        self._used = set()
        return self._grow(self._request.shape)

    def varied(self, trace: Trace) -> Node:
        """Change a leaf that was read, or the order or number of children at a node above it."""
        random, root = self._random, trace.tree.root
        leaf: Visit = random.pick(trace.leaves_read)
        if self._request.distinct:
            self._used = {node.value for _, node in root.walk()}
        roll, path = random.fraction(), leaf.path[: random.between(0, max(leaf.depth - 1, 0))]
        shape = self._request.shape
        for index in path:
            shape = shape.children[index]
        if roll < 0.15 and shape.fewest < len(shape.children):
            return _changed(root, path, lambda node: self._resized(node, shape))
        if roll < 0.25 and shape.children and shape.is_even:
            return _changed(root, path, self._shuffled)
        if roll < 0.33:
            best_first = random.fraction() < 0.6
            return _changed(root, path, lambda node: self._sorted(node, shape, len(path), best_first)[1])
        return self._revalued(root, leaf)

    def redrawn(self, trace: Trace) -> Node:
        """New values that lead the search the same way: those read keep their order, and the rest are free."""
        read = {leaf.path: leaf.value for leaf in trace.leaves_read}
        ranks = sorted(set(read.values()))
        self._used = set()
        drawn = sorted(self._value(distinct=True) for _ in ranks)
        new = dict(zip(ranks, drawn, strict=True))

        def redraw(node: Node, path: NodePath) -> Node:
            if node.children:
                return Node(
                    tuple(redraw(child, (*path, index)) for index, child in enumerate(node.children)),
                    player=node.player,
                )
            return Node(value=new[read[path]] if path in read else self._value())

        return redraw(trace.tree.root, ())

    def _value(self, *, distinct: bool = False) -> int:
        low, high = self._request.values
        value = self._random.between(low, high)
        if distinct or self._request.distinct:
            for _ in range(min(len(self._used), high - low)):
                value = value if value not in self._used else value + 1 if value < high else low
            self._used.add(value)
        return value

    def _grow(self, shape: TreeShape) -> Node:
        if not shape.children:
            return Node(value=self._value())
        count = self._random.between(shape.fewest, len(shape.children))
        return Node(tuple(map(self._grow, shape.children[:count])), player=shape.player)

    def _revalued(self, root: Node, leaf: Visit) -> Node:
        value = self._random.between(*self._request.values)
        if self._request.distinct and value in self._used:  # Trade with the leaf that has it.
            holder = next(path for path, node in root.walk() if node.value == value)
            root = _changed(root, holder, lambda _: leaf.node)
        return _changed(root, leaf.path, lambda _: Node(value=value))

    def _resized(self, node: Node, shape: TreeShape) -> Node:
        children, count = list(node.children), self._random.between(shape.fewest, len(shape.children))
        while len(children) > count:
            del children[self._random.between(0, len(children) - 1)]
        while len(children) < count:
            children.insert(self._random.between(0, len(children)), self._grow(shape.children[0]))
        return Node(tuple(children), player=node.player)

    def _shuffled(self, node: Node) -> Node:
        children = list(node.children)
        moved = children.pop(self._random.between(0, len(children) - 1))
        children.insert(self._random.between(0, len(children)), moved)
        return Node(tuple(children), player=node.player)

    def _sorted(self, node: Node, shape: TreeShape, depth: int, best_first: bool) -> tuple[Value, Node]:
        """A long stride towards the fewest leaves read, or the most. Also gives the node's value."""
        if node.value is not None:
            return node.value, node
        shapes = zip(node.children, shape.children, strict=False)
        ranked = [self._sorted(child, inner, depth + 1, best_first) for child, inner in shapes]
        maximising = (node.player or self._players.level(depth)) is Player.MAX
        if shape.is_even:
            ranked.sort(
                key=lambda pair: pair[0], reverse=(maximising == best_first) == (self._request.settings.order == "ltr")
            )
        value = (max if maximising else min)(value for value, _ in ranked)
        return value, Node(tuple(child for _, child in ranked), player=node.player)
