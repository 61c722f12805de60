"""Asks for the shape of a tree that was typed as a row of leaves."""

from PySide6.QtWidgets import QWidget

from abgui.formats.rows import parse_shape
from abgui.formats.shapes import likely_shape, shaped
from abgui.gui.dialogs.form import Form
from abgui.gui.dialogs.preview import TreePreview
from abgui.gui.dialogs.tree_forms import PLAYERS
from abgui.gui.widgets.appearance import Appearance
from abgui.support.message import Count, msg
from abgui.tree.edits import swap_players
from abgui.tree.names import Names
from abgui.tree.players import Player
from abgui.tree.tree import Tree


def ask_shape(parent: QWidget, appearance: Appearance, row: Tree) -> Tree | None:
    form: Form[Tree] = Form(parent, appearance.say, msg("Shape of the Tree"), msg("Use This Shape"))
    count = row.root.leaves
    shape = form.line(msg("Children per level"), ",".join(map(str, likely_shape(count))))
    starts = form.choice(msg("Who starts"), PLAYERS, row.first_player.value)
    preview = TreePreview()
    form.column.insertWidget(2, preview, 1)
    shape.selectAll()

    def read() -> Tree:
        preview.display(None)
        tree = shaped(row, parse_shape(shape.text()))
        if Player(starts.currentData()) is not tree.first_player:
            tree = swap_players(tree)
        preview.display(appearance.subject(tree, Names(tree)))
        form.tell(
            msg("The text is a row of {count} values, and does not say how they are grouped.", count=Count(count))
        )
        return tree

    return form.ask(read)
