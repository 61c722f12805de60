"""How much of a tree its edited copy does not share."""

from itertools import filterfalse

from abgui.tree.tree import Node

_CHILDREN_IN_A_NODES_ROOM = 16  # A node takes as much memory as this many references to one.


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
