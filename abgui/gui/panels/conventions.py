"""The conventions: always on show as one line, and one click from their controls."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolButton

from abgui.explain.conventions import CHOICE_WORDS, conventions_line
from abgui.gui.document.editor import Editor
from abgui.gui.widgets.controls import AfterResize
from abgui.gui.widgets.style import icon
from abgui.support.message import msg
from abgui.tree import ReadingOrder

if TYPE_CHECKING:
    from abgui.gui.panels.conventions_popup import ConventionsPopup


class ConventionsButton(QToolButton):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor, self._document, self._appearance = editor, editor.document, editor.host.appearance
        self._popup: ConventionsPopup | None = None
        self._line = ""
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.clicked.connect(self.open)
        AfterResize(self, self._fit_text)
        self._document.changed.connect(self._refresh)
        self._appearance.follow(self._refresh)

    def open(self) -> None:
        from abgui.gui.panels.conventions_popup import ConventionsPopup

        if self._document.tree.players:
            self._offer_the_orders()
            return
        self._popup = self._popup or ConventionsPopup(self, self._editor)
        self._popup.open()

    def _offer_the_orders(self) -> None:
        """With payoffs, the reading order is the only convention: it settles ties."""
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for order in ReadingOrder:
            action = menu.addAction(self._appearance.say(CHOICE_WORDS[order].label))
            action.setCheckable(True)
            action.setChecked(order is self._document.tree.settings.order)
            action.triggered.connect(lambda _=False, order=order: self._editor.change_settings(order=order))
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance(self._line) + 56, super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(120, self.sizeHint().height())

    def _fit_text(self) -> None:
        self.setText(self.fontMetrics().elidedText(self._line, Qt.TextElideMode.ElideRight, self.width() - 52))

    def _refresh(self) -> None:
        say = self._appearance.say
        self._line = say(conventions_line(self._document.tree, with_depth=False))  # That has its own bar.
        self.setIcon(icon("conventions", self._appearance.theme.ink))
        self.setToolTip(say(msg("Change the Conventions")))
        self.setAccessibleName(say(msg("Conventions: {line}", line=self._line)))
        self.updateGeometry()
        self._fit_text()
