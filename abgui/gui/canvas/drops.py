"""What letting go of a dragged node would do, given where the pointer is."""

from typing import NamedTuple

from abgui.drawing.layout import Layout
from abgui.drawing.shapes import Point
from abgui.tree.navigation import first_columns, path_at
from abgui.tree.tree import NodePath, Tree, is_within


class NewChild(NamedTuple):
    """The space below the node gives it a child."""

    rank: int


class Landing(NamedTuple):
    """The subtree goes before the child of `parent` that now has this rank."""

    parent: NodePath
    rank: int


class OwnSubtree(NamedTuple):
    under: NodePath


Drop = NewChild | Landing | OwnSubtree | None


def rank_at(tree: Tree, layout: Layout, parent: NodePath, x: float) -> int:
    node = tree[parent]
    starts, column = first_columns(node), (x - layout.locate(tree, parent).left) / layout.column
    return sum(starts[index] + starts[index + 1] < 2 * column for index in range(len(node.children)))


def drop_at(tree: Tree, layout: Layout, dragged: NodePath, point: Point) -> Drop:
    x, y = point
    own, depth = layout.locate(tree, dragged), layout.depth_at(y)
    nearest = path_at(tree, (x - layout.x) / layout.column, max(depth, 0))
    if len(nearest) == depth and layout.locate(tree, nearest).body.contains(point):
        if is_within(nearest, dragged):
            return None if nearest == dragged else OwnSubtree(nearest)
        if tree[nearest].value is None:
            return None if nearest == dragged[:-1] else Landing(nearest, len(tree[nearest].children))

    parent = nearest[: max(depth - 1, 0)]
    # A leaf that holds a value takes no subtree, so the space under it is free for a sloppy drag.
    vacant = not tree[parent].children and (tree[parent].value is not None or depth > len(parent) + 1)
    if y > own.body.bottom + 12 and (own.left <= x <= own.right or not dragged or (vacant and depth > len(dragged))):
        return NewChild(rank_at(tree, layout, dragged, x))
    if depth > len(dragged) and is_within(parent, dragged):
        return NewChild(rank_at(tree, layout, dragged, x))
    if vacant or depth < 1 or not dragged:
        return None
    rank = rank_at(tree, layout, parent, x)
    stays = parent == dragged[:-1] and rank in (dragged[-1], dragged[-1] + 1)
    return None if stays else Landing(parent, rank)
