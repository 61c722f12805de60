"""Finding nodes near another one."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from operator import attrgetter

from abgui.tree.tree import Node, NodePath, Tree, report_at


def _subtrees_beside(tree: Tree, path: NodePath, way: int) -> Iterator[NodePath]:
    """The subtrees wholly to the right (`way` 1) or left (−1) of a node, nearest first."""
    for depth in reversed(range(len(path))):
        end = len(tree[path[:depth]].children) if way > 0 else -1
        yield from ((*path[:depth], index) for index in range(path[depth] + way, end, way))


def _on_level(node: Node, path: NodePath, depth: int, way: int) -> Iterator[NodePath]:
    if len(path) == depth:
        yield path
    elif len(path) + node.height >= depth:
        for index in range(len(node.children))[::way]:
            yield from _on_level(node.children[index], (*path, index), depth, way)


def beside(tree: Tree, path: NodePath, way: int) -> Iterator[NodePath]:
    """The other nodes on the same level, siblings or not, nearest first."""
    for top in _subtrees_beside(tree, path, way):
        yield from _on_level(tree[top], top, len(path), way)


def neighbour(tree: Tree, path: NodePath, way: int) -> NodePath | None:
    return next(beside(tree, path, way), None)


def inner_nodes_from(tree: Tree, path: NodePath) -> Iterator[NodePath]:
    """This node, and those to its right on the same level that have children."""
    yield path
    yield from (other for other in beside(tree, path, 1) if tree[other].children)


def first_leaf(tree: Tree, path: NodePath) -> NodePath:
    while tree[path].children:
        path = (*path, 0)
    return path


def next_leaf(tree: Tree, path: NodePath) -> NodePath | None:
    following = next(_subtrees_beside(tree, path, 1), None)
    return None if following is None else first_leaf(tree, following)


def column(tree: Tree, path: NodePath) -> int:
    """How many leaves lie to the left of a node's subtree."""
    node, count = tree.root, 0
    for index in path:
        count += first_columns(node)[index]
        node = node.children[index]
    return count


def path_at(tree: Tree, column: float, depth: int) -> NodePath:
    """The node at this depth whose columns are nearest to a position, or the leaf that ends the branch sooner."""
    node = tree.root
    path: NodePath = ()
    while node.children and len(path) < depth:
        starts = first_columns(node)
        index = min(max(bisect_right(starts, column) - 1, 0), len(node.children) - 1)
        column -= starts[index]
        node, path = node.children[index], (*path, index)
    return path


def first_on_level(tree: Tree, depth: int) -> NodePath:
    path: NodePath = ()
    while len(path) < depth:
        needed = depth - len(path) - 1
        path = (*path, next(index for index, child in enumerate(tree[path].children) if child.height >= needed))
    return path


def nearest_existing(tree: Tree, path: NodePath) -> NodePath:
    """The path itself or, if its node is gone, a sibling or else an ancestor."""
    node = tree.root
    for depth, index in enumerate(path):
        if not node.children:
            return path[:depth]
        if index >= len(node.children):
            return (*path[:depth], len(node.children) - 1)
        node = node.children[index]
    return path


def first_columns(node: Node) -> Sequence[int]:
    """Where each child starts, counted from the node's first column, and then where the last one ends."""
    if node.leaves == len(node.children):
        return range(node.leaves + 1)
    return list(accumulate(map(attrgetter("leaves"), node.children), initial=0))


def leaf_paths(tree: Tree) -> list[NodePath]:
    """List the paths of all the leaves, from left to right."""
    paths = []
    for path, node in tree.root.walk():
        report_at(node)
        if not node.children:
            paths.append(path)
    return paths
