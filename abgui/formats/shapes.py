"""Giving a row of leaves the shape of a full tree."""

from collections.abc import Sequence
from dataclasses import replace

from abgui.support.message import Count, Refusal, msg
from abgui.tree.bulk_edits import check_row_fits, regular_root
from abgui.tree.tree import Node, Tree


class NeedsShape(Refusal):
    """The window asks for it."""

    def __init__(self, row: Tree) -> None:
        said = msg(
            "This is a row of {count} values, which does not say the shape of the tree. "
            "Give the children at each level, as in --shape {shape}, or add a line such as “depth = {depth}”."
        )
        shape = likely_shape(row.root.leaves)
        super().__init__(said.fill(count=Count(row.root.leaves), shape=",".join(map(str, shape)), depth=len(shape)))
        self.row = row


def likely_shape(count: int) -> list[int]:
    """The prime factors."""
    shape, factor = [], 2
    while factor * factor <= count:
        if count % factor:
            factor += 1
        else:
            shape.append(factor)
            count //= factor
    return [*shape, count]


def shaped(row: Tree, shape: Sequence[int]) -> Tree:
    if row.root.height != 1:
        raise Refusal(msg("A shape is for a row of leaves, but this tree has a shape of its own."))
    check_row_fits(regular_root(shape), row.root.leaves)
    nodes = row.root.children
    for branching in reversed(shape[1:]):
        nodes = tuple(Node(nodes[start : start + branching]) for start in range(0, len(nodes), branching))
    return replace(row, root=row.root.copy_with(children=nodes))
