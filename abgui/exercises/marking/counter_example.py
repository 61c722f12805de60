"""Why a cut is wrong: two sets of values for the unread leaves that the cut cannot tell apart."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, floor, prod
from typing import NamedTuple

from abgui.search import Relation, Sign
from abgui.search.solving import solve_if_possible
from abgui.tree import CHANCE, INF, NodePath, Tree, Value
from abgui.tree.bulk_edits import change_leaves
from abgui.tree.probabilities import probability_at
from abgui.tree.values import is_finite


class World(NamedTuple):
    tree: Tree
    skipped_value: Value | None  # of every skipped leaf; None if they keep their several values
    result: Relation

    def differs_from(self, other: "World") -> bool:
        """Whether the two results tell the trees apart. Two failures on the same side of a first window do not."""
        return self.result != other.result and not (self.result.sign is other.result.sign is not Sign.EQUAL)


class CounterExample(NamedTuple):
    """Two trees that differ only under the skipped branches, and whose roots have different values."""

    skipped: Sequence[NodePath]
    worlds: tuple[World, World]
    others_changed: bool


def _stretch(tree: Tree, path: NodePath) -> int:
    """A power of ten to scale a leaf's value by: the less likely the leaf, the more it takes to move the root."""
    likelihood = prod(Fraction(probability_at(tree, path[: depth + 1]) or 1) for depth in range(len(path)))
    stretch = 1
    while stretch * likelihood * 10 < 1:
        stretch *= 10
    return stretch


def counter_example(tree: Tree, skipped: Sequence[NodePath], *, invented: bool = False) -> CounterExample | None:
    """Show that skipping these siblings is wrong. None if it is safe, or if only later outcomes would show it.

    One side keeps the skipped leaves' real values, unless `invented`: that would give the answer away.
    """
    finite = [node.score for _, node in tree.root.walk() if node.score is not None and abs(node.score) != INF] or [0]
    finite += filter(is_finite, tree.settings.window or ())
    stretch = _stretch(tree, skipped[0])
    lowest = tree.settings.low if tree.settings.low != -INF else min(-100, floor(min(finite)) - 1) * stretch
    highest = tree.settings.high if tree.settings.high != INF else max(100, ceil(max(finite)) + 1) * stretch

    def filled(base: Tree, paths: Sequence[NodePath], value: Value) -> Tree:
        return change_leaves(base, paths, lambda _: value)

    def world(base: Tree, value: Value | None) -> World | None:
        changed = base if value is None else filled(base, skipped, value)
        tops = [changed[path] for path in skipped]
        least, greatest = min(top.least for top in tops), max(top.greatest for top in tops)
        trace = solve_if_possible(changed)  # Other values may lead it to an empty leaf.
        is_uniform = least == greatest and not any(top.empty for top in tops)
        return World(changed, least if is_uniform else None, trace.result) if trace else None

    # The real values of the later leaves may hide the difference. Made as bad as can be for whoever would
    # choose them, they cannot.
    neutral, first = tree, skipped[0]
    for depth in range(len(first)):
        parent = first[:depth]
        indexes = range(len(tree[parent].children))[:: tree.settings.way]
        later = indexes[indexes.index(first[depth]) + 1 :]
        paths = [(*parent, index) for index in later if (*parent, index) not in skipped]
        if (kind := tree.player(parent)) is not CHANCE:
            neutral = filled(neutral, paths, kind.pick(lowest, highest))
    for base in (tree, neutral):
        actual = world(base, None)
        low = world(base, lowest)
        high = world(base, highest)
        pairs = [(low, high)] if invented else [(actual, high), (actual, low)]
        for one, other in pairs:
            if one and other and one.differs_from(other):
                return CounterExample(skipped, (one, other), others_changed=base is not tree)
    return None
