"""Which nodes a rearrangement has moved among their siblings."""

from collections import deque

from abgui.tree.tree import Node, NodePath

_MOST_LOOKED_AT = 3000  # nodes, from the top: the rest are too small to see


def moved_nodes(before: Node, after: Node) -> list[NodePath]:
    """Their paths afterwards. A node that only follows its parent has not moved."""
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
