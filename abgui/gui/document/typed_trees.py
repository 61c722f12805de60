"""Reading a text in the window, which asks about whatever the text leaves open."""

from collections.abc import Callable

from abgui.formats.doubts import Unsettled
from abgui.formats.reading import ReadTree
from abgui.tree.tree import Tree

Settle = Callable[[Unsettled], Tree | None]


def read_asking(read: Callable[[], ReadTree | None], settle: Settle) -> ReadTree | None:
    """None if it is called off."""
    try:
        return read()
    except Unsettled as raised:
        unsettled = raised
    tree = settle(unsettled)
    return ReadTree(tree, is_tree_file=False, syntax=unsettled.syntax) if tree else None
