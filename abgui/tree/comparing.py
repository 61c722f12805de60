"""Compares a tree with its edited copy: which nodes have moved, and how many are new."""

from collections import deque
from itertools import filterfalse

from abgui.tree.tree import Node, NodePath

_MOST_LOOKED_AT = 3000  # nodes, from the top: the rest are too small to see

_CHILDREN_IN_A_NODES_ROOM = 16  # A node takes as much memory as this many references to one.


def moved_nodes(before: Node, after: Node) -> list[NodePath]:
    """List the new paths of the nodes that an edit has moved. One that only follows its parent has not moved."""
    moved = []
    queue: deque[tuple[NodePath, Node, Node]] = deque([((), before, after)])
    looked_at = 0
    while queue and looked_at < _MOST_LOOKED_AT:
        path, old, new = queue.popleft()
        if old is new:
            continue
        looked_at += len(new.children)
        twins = {_look(child): child for child in old.children}
        for index, (was, child) in enumerate(zip(old.children, new.children, strict=False)):
            if _look(was) != _look(child):
                moved.append((*path, index))
                was = twins.get(_look(child), child)
            if child.children:
                queue.append(((*path, index), was, child))
    return moved[:_MOST_LOOKED_AT]


def _look(node: Node) -> tuple[object, ...]:
    """What tells a node from its siblings, whatever the order under it."""
    return node.name, node.move, node.board, node.estimate, node.probability, node.size, node.least, node.greatest


def nodes_only_in(old: Node, new: Node) -> int:
    """About how much memory, counted in nodes, it takes to keep a tree as well as its edited copy. It errs upward."""
    if old is new:
        return 0
    if not (old.children and new.children):
        return old.size
    gone, added = _not_among(old.children, new.children), _not_among(new.children, old.children)
    own = 1 + len(old.children) // _CHILDREN_IN_A_NODES_ROOM
    if old.height == 1:
        return own + len(gone)
    return own + sum(map(nodes_only_in, gone, added)) + sum(node.size for node in gone[len(added) :])


def _not_among(nodes: tuple[Node, ...], others: tuple[Node, ...]) -> list[Node]:
    return list(filterfalse(set(others).__contains__, nodes))
