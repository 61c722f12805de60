"""Which leaves could be skipped, whatever the tree's values are? The answer, in the place of the side panel."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QPushButton

from abgui.analysis.possible_cuts import BareShape, about_one_leaf, about_prunable, prunable_leaves
from abgui.gui.document.playback import Playback
from abgui.gui.panels.side import Aside
from abgui.gui.widgets.layouts import column
from abgui.gui.widgets.rich_text import RichText, TextBlock
from abgui.support.message import Count, Refusal, msg

_MOST_LEAVES = 2000


class PrunablePanel(Aside):
    found = Signal(list)  # the paths of the leaves that could be skipped

    def __init__(self, playback: Playback) -> None:
        super().__init__()
        self._document, self._appearance = playback.document, playback.appearance
        heading = self._appearance.label(msg("Which leaves could be skipped?"), "title", wrap=True)
        self.text = RichText(self._appearance)
        self.done = self._appearance.translated(QPushButton(), text=msg("Close"))
        column(heading, self.text, self.done, on=self, margins=(14, 14, 14, 12))
        self.done.clicked.connect(self.close)
        self._document.selected.connect(self.refresh)  # That follows every edit too.
        self._appearance.follow(self.refresh)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.finished.emit()

    def refresh(self) -> None:
        try:
            self.text.display(self._blocks())
        except Refusal as refusal:
            self.found.emit([])
            self.text.display([TextBlock(refusal.message)])

    def _blocks(self) -> list[TextBlock]:
        tree, selected, theme = self._document.tree, self._document.current, self._appearance.theme
        if tree.searched.root.leaves > _MOST_LEAVES:
            raise Refusal(msg("This is shown for trees of up to {limit} leaves.", limit=Count(_MOST_LEAVES)))
        shape = BareShape(tree)
        prunable = prunable_leaves(shape)
        self.found.emit(prunable)
        how = TextBlock(msg("Those that could be skipped are ringed. Click any leaf to see why."), theme.muted)
        if shape.tree.has(selected) and not shape.tree[selected].children:
            how = TextBlock(about_one_leaf(shape, selected), ground=theme.halo_wash)
        first, *why = map(TextBlock, about_prunable(shape, prunable))
        return [first, how, *why]
