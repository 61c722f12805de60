"""Moving and growing the selection."""

from itertools import islice, zip_longest

from abgui.gui.document.document import Document
from abgui.tree.navigation import beside, neighbour
from abgui.tree.tree import NodePath

MOST_SELECTED = 100_000  # by Select the Whole Level


def select_parent(document: Document) -> None:
    document.select(document.current[:-1])


def select_child(document: Document) -> None:
    path = document.current
    document.select((*path, 0) if document.tree[path].children else path)


def select_neighbour(document: Document, way: int) -> None:
    document.select(neighbour(document.tree, document.current, way) or document.current)


def extend(document: Document, way: int) -> None:
    """Going back over a selected node shrinks the selection, as in a list."""
    if (path := neighbour(document.tree, document.current, way)) is None:
        return
    earlier = document.selection[:-1]
    if earlier and earlier[-1] == path:
        document.select(*earlier)
    else:
        document.select(*_without(document, path), path)


def toggle(document: Document, path: NodePath) -> None:
    others = _without(document, path)
    if others and path in document.selection:
        document.select(*others)
    else:
        document.select(*others, path)


def select_level(document: Document) -> bool:
    """Select the current node's level. False if it is so huge that only the nodes near that one are taken."""
    current = document.current
    either_side = zip_longest(*(beside(document.tree, current, way) for way in (-1, 1)))
    nearest = (path for pair in either_side for path in pair if path is not None)
    document.select(*sorted(islice(nearest, MOST_SELECTED - 1)), current)
    return next(nearest, None) is None


def _without(document: Document, path: NodePath) -> tuple[NodePath, ...]:
    return tuple(other for other in document.selection if other != path)
