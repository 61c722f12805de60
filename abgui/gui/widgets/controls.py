"""Small widgets that steer clear of Qt's traps: text read as markup or cut short, and changes made in mid-resize."""

from collections.abc import Callable
from html import escape
from typing import TypeVar

from PySide6 import QtGui
from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QFrame, QLabel, QLineEdit, QToolButton, QVBoxLayout, QWidget

from abgui.gui.widgets.style import set_role


def announce(widget: QWidget, words: Callable[[], str]) -> None:
    """The words are made only if someone is listening."""
    if QtGui.QAccessible.isActive():
        QtGui.QAccessible.updateAccessibility(QtGui.QAccessibleAnnouncementEvent(widget, words()))


W = TypeVar("W", bound=QWidget)
SPACING = 6  # between the widgets of a row


def plain_label(text: str = "", role: str = "", *, wrap: bool = False, parent: QWidget | None = None) -> QLabel:
    label = QLabel(parent)
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setWordWrap(wrap)
    label.setText(text)
    set_role(label, role)
    return label


class LineEdit(QLineEdit):
    """Qt's own drops whatever goes past 32,767 characters, without a word."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent, maxLength=2**31 - 1)


class Column(QFrame):
    """Widgets one above the other, with no gaps. Fill it once it is in place: Qt restyles whatever changes parent."""

    def __init__(self, role: str = "") -> None:
        super().__init__()
        set_role(self, role)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(0)

    def add(self, widget: W, stretch: int = 0) -> W:
        self._column.addWidget(widget, stretch)
        return widget

    def swap_in(self, usual: QWidget, old: QWidget | None, new: QWidget | None) -> None:
        """Show `new` in the place of the usual widget, or the usual one again. `old` is what stood there."""
        if old:
            old.hide()
            old.deleteLater()
        usual.setVisible(new is None)
        if new:
            self.add(new).show()


def room_for(widget: QWidget) -> int:
    """The width that it takes in a row."""
    return (widget.minimumWidth() or widget.sizeHint().width()) + SPACING


def in_front(window: QWidget) -> QWidget:
    """The parent for a question or a progress card: a dialog that stays open during its work must not cover them."""
    return QApplication.activeModalWidget() or window


def tooltip(text: str) -> str:
    return f"<qt>{escape(text)}</qt>"


def menu_text(text: str) -> str:
    return text.replace("&", "&&").replace("\t", " ")


def action_button(action: QAction, *, with_text: bool = False, role: str = "") -> QToolButton:
    """A button that leaves the keyboard to the canvas. Its action is in a menu too."""
    button = QToolButton()
    button.setDefaultAction(action)
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    if with_text:
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        button.setMinimumWidth(36)  # On a small screen its text gives way, not the window.
    set_role(button, role)
    return button


def flat_button() -> QToolButton:
    """A small one, which also leaves the keyboard to the canvas."""
    button = QToolButton()
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    set_role(button, "small")
    return button


class AfterResize(QTimer):
    """Calls `refit` once a widget has its new size. Use it instead of changing any content in `resizeEvent`.

    Qt sends that event from inside its own layout, as when new text brings out a scroll bar. Changing the text
    then frees what Qt is still walking through.
    """

    def __init__(self, widget: QWidget, refit: Callable[[], None]) -> None:
        super().__init__(widget, singleShot=True, interval=0)
        self.timeout.connect(refit)
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.start()
        return False
