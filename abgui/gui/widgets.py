"""Small widgets that show users' text as text, where Qt would read it as markup."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLabel, QToolButton, QWidget

from abgui.gui.style import set_role


def plain_label(text: str = "", role: str = "", *, wrap: bool = False, parent: QWidget | None = None) -> QLabel:
    label = QLabel(parent)
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setWordWrap(wrap)
    label.setText(text)
    set_role(label, role)
    return label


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
