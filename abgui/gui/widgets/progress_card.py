"""The card that shows how far long work has got."""

from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QProgressBar, QPushButton, QWidget

from abgui.drawing.painter import Qt
from abgui.explain.language import Language
from abgui.gui.widgets.controls import plain_label
from abgui.gui.widgets.screen_reader import announce
from abgui.gui.widgets.style import set_role
from abgui.support.message import Message, msg


class Progress(QFrame):
    """A card over the window. A dialog would take the keyboard, and with it whatever is being typed."""

    def __init__(self, parent: QWidget, say: Language, doing: Message) -> None:
        super().__init__(parent)
        set_role(self, "progress")
        self.is_cancelled = False
        self.label = plain_label(say(doing), "heading")
        self._bar = QProgressBar(textVisible=False, maximum=0)
        self.cancel = QPushButton(say(msg("Cancel (Esc)")), autoDefault=False)
        self.cancel.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.cancel.clicked.connect(self._give_up)
        self._bar.setFixedSize(160, 8)
        self._is_measured = True
        grid = QGridLayout(self)
        grid.setContentsMargins(18, 12, 12, 10)
        grid.setHorizontalSpacing(14)
        for column, widget in enumerate((self.label, self._bar, self.cancel)):
            grid.addWidget(widget, 0, column)
        grid.addWidget(plain_label(say(msg("Whatever you do meanwhile will happen next.")), "note"), 1, 0, 1, 3)
        self.adjustSize()
        self.show()
        announce(self, self.label.text)

    def display(self, done: int, total: int) -> None:
        if total and self._is_measured:
            share = min(999, 1000 * done // total)
            self._is_measured = share >= self._bar.value()  # Work that starts counting again has no known end.
            self._bar.setMaximum(1000 if self._is_measured else 0)
            self._bar.setValue(share)
        if parent := self.parentWidget():
            self.move(parent.rect().center() - self.rect().center())

    def takes(self, event: QEvent) -> bool:
        """Esc and a click on Cancel are the only input that does not wait."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            cancels = event.key() == Qt.Key.Key_Escape
        elif isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonPress:
            cancels = self.cancel.rect().contains(self.cancel.mapFromGlobal(event.globalPosition().toPoint()))
        else:
            cancels = False
        if cancels:
            self._give_up()
        return cancels

    def _give_up(self) -> None:
        self.is_cancelled = True

    def close_down(self) -> None:
        self.hide()
        self.deleteLater()
