"""Moving and growing the selection."""

from abgui.core.navigation import neighbour
from abgui.core.tree import NodePath
from abgui.gui.document import Document

_MOST_SELECTED = 2000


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
    retreating = document.selection[-2:-1] == (path,)
    document.select(*(document.selection[:-1] if retreating else (*_without(document, path), path)))


def toggle(document: Document, path: NodePath) -> None:
    others = _without(document, path)
    document.select(*(others if others and path in document.selection else (*others, path)))


def select_level(document: Document) -> None:
    """The current node stays the current one. On a huge level, only the nodes near it are taken."""
    current = document.current

    def beside(way: int) -> list[NodePath]:
        found = [current]
        while len(found) < _MOST_SELECTED // 2 and (path := neighbour(document.tree, found[-1], way)):
            found.append(path)
        return found[1:]

    document.select(*beside(-1), *beside(1), current)


def _without(document: Document, path: NodePath) -> tuple[NodePath, ...]:
    return tuple(other for other in document.selection if other != path)
