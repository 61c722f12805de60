"""Reading a text in the window, where a row of leaves can be asked its shape."""

from collections.abc import Callable

from abgui.formats.reading import Reading
from abgui.formats.shapes import NeedsShape
from abgui.support.message import msg
from abgui.tree.tree import Tree

AskShape = Callable[[Tree], Tree | None]


def read_asking(read: Callable[[], Reading | None], ask_shape: AskShape) -> Reading | None:
    """None if it is called off."""
    try:
        return read()
    except NeedsShape as needs:
        row = needs.row
    tree = ask_shape(row)
    return Reading(tree, is_tree_file=False, form=msg("a row of leaves")) if tree else None
