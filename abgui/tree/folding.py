"""Subtrees folded out of sight. The tree itself never knows."""

from collections.abc import Collection
from dataclasses import replace
from weakref import WeakKeyDictionary

from abgui.tree.edits import replace_each, topmost
from abgui.tree.names import Names
from abgui.tree.tree import Node, NodePath, Tree

_STUB = (Node(),)
_MOST_CHILDREN_TOLD_BY_NAME = 1000
_MOST_LEAVES_LEFT_UNFOLDED = 24
_FOLDED_AT_THE_LIMIT: WeakKeyDictionary[Tree, Tree] = WeakKeyDictionary()  # Every frame asks for it.
_WIDENED: WeakKeyDictionary[Tree, Tree] = WeakKeyDictionary()
_WIDE, _MOST_CHILDREN_WIDENED = 14, 40  # Beside a narrower sibling, a leaf can borrow enough room.


def fold_depth(tree: Tree) -> int | None:
    """The depth limit, if the tree is so wide that all beyond it is folded, to leave room for what is searched."""
    return tree.limit if tree.root.leaves > _MOST_LEAVES_LEFT_UNFOLDED else None


def folded(tree: Tree, folds: Collection[NodePath]) -> Tree:
    """The tree to lay out. A folded node keeps one blank child, so that it stays an inner node, one column wide."""
    if depth := fold_depth(tree):
        if tree not in _FOLDED_AT_THE_LIMIT:
            _FOLDED_AT_THE_LIMIT[tree] = replace(tree, root=tree.root.cut_off(depth, _STUB))
        tree, folds = _FOLDED_AT_THE_LIMIT[tree], [path for path in folds if len(path) < depth]
    if not folds:
        return tree
    return replace_each(tree, topmost(folds), lambda node: [node.copy_with(children=_STUB)])


def for_a_screen(tree: Tree) -> Tree:
    """The tree to lay out where columns shrink to fit. A game that ends at once needs room for its board."""
    if not tree.root.boards:
        return tree
    if tree not in _WIDENED:
        root = _widened(tree.root, levels=2)
        if root is tree.root:
            return tree
        _WIDENED[tree] = replace(tree, root=root)
    return _WIDENED[tree]


def _widened(node: Node, levels: int) -> Node:
    if not levels or node.leaves < _WIDE or len(node.children) > _MOST_CHILDREN_WIDENED:
        return node
    widest, children = max(child.leaves for child in node.children), []
    for child in node.children:
        if child.board and not child.children and widest >= _WIDE:
            child = child.copy_with()
            child.leaves = 2 * widest // 3  # To the layout, that is its number of columns.
        children.append(_widened(child, levels - 1) if child.children else child)
    return node if tuple(children) == node.children else node.copy_with(children=tuple(children))


def in_sight(tree: Tree, path: NodePath, folds: Collection[NodePath]) -> NodePath:
    """The node itself, or else the folded one that hides it."""
    path = path[: fold_depth(tree)]
    return next((path[:depth] for depth in range(len(path)) if path[:depth] in folds), path)


def followed(folds: Collection[NodePath], old: Tree, new: Tree) -> frozenset[NodePath]:
    """Where the folded nodes are after an edit, as far as they can be recognised."""
    if not folds:
        return frozenset()
    tracker = _Tracker(old, new)
    places = (tracker.place_of(path) for path in folds)
    return frozenset(path for path in places if path is not None and new[path].children)


class _Tracker:
    def __init__(self, old: Tree, new: Tree) -> None:
        self._old, self._new = old, new
        self._old_names, self._new_names = Names(old), Names(new)

    def place_of(self, path: NodePath) -> NodePath | None:
        place: NodePath = ()
        for depth in range(len(path)):
            index = self._index_of(path[: depth + 1], place)
            if index is None:
                return None
            place = (*place, index)
        return place

    def _index_of(self, path: NodePath, parent: NodePath) -> int | None:
        """Find a node among its parent's children in the new tree: by name, as the same subtree, or by its rank."""
        node, children = self._old[path], self._new[parent].children
        if len(children) <= _MOST_CHILDREN_TOLD_BY_NAME:
            name = self._old_names.shown(path)
            namesakes = [
                index
                for index, child in enumerate(children)
                if (node.name or child.name) and self._new_names.shown((*parent, index)) == name
            ]
            if len(namesakes) == 1:
                return namesakes[0]
        if same := [index for index, child in enumerate(children) if child is node]:
            return min(same, key=lambda index: abs(index - path[-1]))
        return path[-1] if len(children) == len(self._old[path[:-1]].children) else None
