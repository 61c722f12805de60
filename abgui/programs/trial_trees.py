"""The trees that a program is tried on, smallest first. They are nested lists, of one height on every line."""

import random
from collections.abc import Iterator
from functools import cache
from itertools import count, islice, product

from abgui.tree import Node, NodePath

Nested = int | list["Nested"]

TALLEST = 5
_LARGER_TREES, _MOST_LEAVES = 130, 30
# Values stay small, since programs use 100 or 9999 for infinity. None is 0 or 1, which could pass for an index.
_SCALES = ((4, 6, 9), (-9, -6, -4), (-5, 4, 7))
# The position [6, 9] is first cut short, and then needed whole. So is [6, 4], for MIN.
_REACHED_TWICE: list[Nested] = [[[[5], [6, 9]], [[6, 9]]], [[[[7], [6, 4]], [[6, 4]]], [[[3]]]]]


def leaves_in(tree: Nested) -> int:
    return sum(map(leaves_in, tree)) if isinstance(tree, list) else 1


def height_of(tree: Nested) -> int:
    return 1 + height_of(tree[0]) if isinstance(tree, list) else 0


def subtree(tree: Nested, path: NodePath) -> Nested:
    for index in path:
        assert isinstance(tree, list)
        tree = tree[index]
    return tree


def node_of(tree: Nested) -> Node:
    return Node(tuple(map(node_of, tree))) if isinstance(tree, list) else Node(value=tree)


def _values_in(tree: Nested) -> list[int]:
    return [value for child in tree for value in _values_in(child)] if isinstance(tree, list) else [tree]


def _complexity(tree: Nested) -> tuple[int, int, int]:
    values = _values_in(tree)
    return len(values), height_of(tree), -len(set(values))


def made_positive(tree: Nested) -> Nested:
    """The same tree, with its values in the same order but all above 1."""
    values = _values_in(tree)
    ranks = sorted(set(values))
    return _filled(tree, (3 + 2 * ranks.index(value) for value in values)) if ranks[0] < 2 else tree


@cache
def trial_trees() -> list[Nested]:
    """Every shape of 2 or 3 leaves up to 4 levels deep, with values in every order; then larger ones at random.

    The root always has a choice, since a right program may skip the search where it has none.
    """
    trees: list[Nested] = []
    for leaves, height in product((2, 3), range(1, 5)):
        orders = [ranks for ranks in product(range(leaves), repeat=leaves) if set(ranks) == set(range(max(ranks) + 1))]
        for number, (shape, ranks) in enumerate(product(_shapes(leaves, height), orders)):
            for scale in _SCALES[:2] if leaves == 2 else [_SCALES[number % 3]]:
                if isinstance(shape, list) and len(shape) > 1:
                    trees.append(_filled(shape, iter(scale[rank] for rank in ranks)))
    rng = random.Random(1)
    larger = (_random_tree(rng, 2 + number % (TALLEST - 1)) for number in count())
    trees += [*_REACHED_TWICE, *islice((tree for tree in larger if 3 < leaves_in(tree) <= _MOST_LEAVES), _LARGER_TREES)]
    return sorted(trees, key=_complexity)


def _shapes(leaves: int, height: int) -> list[Nested]:
    if height == 0:
        return [0] if leaves == 1 else []
    return [
        list(children)
        for counts in _splits(leaves)
        for children in product(*(_shapes(each, height - 1) for each in counts))
    ]


def _splits(total: int) -> list[tuple[int, ...]]:
    return [(first, *rest) for first in range(1, total + 1) for rest in _splits(total - first)] if total else [()]


def _filled(shape: Nested, values: Iterator[int]) -> Nested:
    return [_filled(child, values) for child in shape] if isinstance(shape, list) else next(values)


def _random_tree(rng: random.Random, height: int) -> Nested:
    """In half of the trees, a position is often one that has been met before on its level."""
    met: dict[int, list[Nested]] = {}
    repeating, lowest = rng.choice((0, 0.4)), rng.choice((-9, -9, 2))

    def grown(left: int) -> Nested:
        if left == 0:
            return rng.randint(lowest, 9)
        earlier = met.setdefault(left, [])
        if earlier and rng.random() < repeating:
            return rng.choice(earlier)
        earlier.append([grown(left - 1) for _ in range(rng.choice((2, 3) if left == height else (1, 2, 2, 3)))])
        return earlier[-1]

    return grown(height)


def smaller_trees(tree: Nested) -> Iterator[Nested]:
    """The tree with one branch fewer, in each way. A position that is reached twice loses it in both places."""

    def without(node: Nested, parent: Nested, index: int) -> Nested:
        if not isinstance(node, list):
            return node
        return [without(child, parent, index) for rank, child in enumerate(node) if node != parent or rank != index]

    level = [tree]
    while parents := [node for node in level if isinstance(node, list)]:
        for parent in parents:
            if len(parent) > (2 if parent is tree else 1):
                yield from (without(tree, parent, index) for index in range(len(parent)))
        level = [child for parent in parents for child in parent]
