"""Putting the open tree in its best or worst order, and comparing orders."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from abgui.analysis.ordering import best_order, leaves_read_by_order, worst_order
from abgui.gui.dialogs.order_chart import ask_for_best_order
from abgui.gui.document.document import Document
from abgui.gui.document.editor import Editor
from abgui.gui.widgets.appearance import Appearance
from abgui.gui.widgets.busy import Busy
from abgui.support.message import Message, Refusal, msg
from abgui.tree.tree import Tree


class Ordering:
    def __init__(
        self,
        window: QWidget,
        appearance: Appearance,
        busy: Busy,
        document: Document,
        editor: Editor,
        tell: Callable[[Message], None],
    ) -> None:
        self._window = window
        self._appearance = appearance
        self._busy = busy
        self._document = document
        self._editor = editor
        self._tell = tell

    def use_best(self) -> None:
        self._use(msg("Best Order"), best_order, msg("No other order reads fewer leaves."))

    def use_worst(self) -> None:
        self._use(msg("Worst Order"), worst_order, msg("The worst moves already come first."))

    def _use(self, name: Message, order: Callable[[Tree], Tree], if_no_change: Message) -> None:
        before = self._document.tree
        if self._editor.rearrange(name, order, [()]) and self._document.tree is before:
            self._tell(if_no_change)

    def compare(self) -> None:
        try:
            counts = self._busy.run(msg("Searching…"), lambda: leaves_read_by_order(self._document.tree))
        except Refusal as refusal:
            self._tell(refusal.message)
            return
        if counts and ask_for_best_order(self._window, self._appearance, counts):
            self.use_best()
