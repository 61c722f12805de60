"""Small widgets. Most steer clear of a trap in Qt: text read as markup or cut short, or a change in mid-resize."""

from collections.abc import Callable, Sequence

from PySide6 import QtGui
from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QAction, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QToolButton, QWidget

from abgui.drawing.painter import paint
from abgui.drawing.shapes import Point, Rect, Shape

SPACING = 6  # between the widgets of a row


def announce(widget: QWidget, words: Callable[[], str]) -> None:
    """Tell a screen reader what has just happened. The words are made only if one is listening."""
    if QtGui.QAccessible.isActive():
        QtGui.QAccessible.updateAccessibility(QtGui.QAccessibleAnnouncementEvent(widget, words()))


def plain_label(text: str = "", role: str = "", *, wrap: bool = False, parent: QWidget | None = None) -> QLabel:
    label = QLabel(parent)
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setWordWrap(wrap)
    label.setText(text)
    set_role(label, role)
    return label


class LineEdit(QLineEdit):
    """A text field with no limit on its length. Qt's own silently drops what goes past 32,767 characters."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent, maxLength=2**31 - 1)


def is_for_the_window(field: QWidget, event: QEvent) -> bool:
    """Whether this is one of the menus' keys, such as Undo, which a field would otherwise keep for itself."""
    if not (isinstance(event, QtGui.QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride):
        return False
    return any(QtGui.QKeySequence(event.keyCombination()) in action.shortcuts() for action in field.window().actions())


class SheetLine(LineEdit):
    """A field in a sheet's window, which leaves Undo and the other keys of the menus to the window."""

    def event(self, event: QEvent) -> bool:
        return False if is_for_the_window(self, event) else super().event(event)

    def display(self, text: str) -> None:
        if text != self.text():
            self.setText(text)
            self.setCursorPosition(len(text) if self.hasFocus() else 0)


def room_for(widget: QWidget) -> int:
    """The width that a widget takes in a row, with the gap after it."""
    return (widget.minimumWidth() or widget.sizeHint().width()) + SPACING


def in_front(window: QWidget) -> QWidget:
    """The parent for a question or a progress card: a dialog that stays open during its work must not cover them."""
    return QApplication.activeModalWidget() or window


def tooltip(text: str) -> str:
    from html import escape  # here, to keep it out of the start-up

    return f"<qt>{escape(text)}</qt>"


def menu_text(text: str) -> str:
    return text.replace("&", "&&").replace("\t", " ")


def action_button(action: QAction, *, with_text: bool = False, role: str = "") -> QToolButton:
    """A button that leaves the keyboard to the canvas. Its action is in a menu too."""
    button = tool_button(role)
    button.setDefaultAction(action)
    if with_text:
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        button.setMinimumWidth(36)  # On a small screen its text gives way, not the window.
    return button


def tool_button(role: str = "small", *, takes_focus: bool = False, checkable: bool = False) -> QToolButton:
    """A button in one of the style sheet's roles. Unless it `takes_focus`, it leaves the keyboard to the canvas."""
    button = QToolButton()
    button.setCheckable(checkable)
    if not takes_focus:
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    set_role(button, role)
    return button


class ShapesWidget(QWidget):
    """A widget that paints its `shapes`: those that `draw` gives for its rectangle, unless a subclass has its own."""

    def __init__(self, draw: Callable[[Rect], list[Shape]] = lambda _: []) -> None:
        super().__init__()
        self._draw = draw

    def shapes(self) -> Sequence[Shape | None]:
        return self._draw(whole_of(self))

    def paintEvent(self, event: QPaintEvent) -> None:
        shapes = self.shapes()
        with QPainter(self) as painter:
            paint(painter, filter(None, shapes))


def point_of(event: "QtGui.QSinglePointEvent") -> Point:
    return event.position().x(), event.position().y()


def whole_of(widget: QWidget) -> Rect:
    return Rect(0, 0, widget.width(), widget.height())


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


def set_role(widget: QWidget, role: str) -> None:
    """Choose which rule of the style sheet applies to a widget."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().polish(widget)


def enlarge_text(widget: QWidget, zoom: float) -> None:
    """Enlarge the text in a widget and in all that it holds."""
    sheet = ""
    if zoom > 1:
        sizes = {"QWidget": 13, 'QLabel[role="note"]': 12, 'QLabel[role="counter"]': 19}
        sheet = " ".join(f"{rule} {{ font-size: {round(size * zoom)}px; }}" for rule, size in sizes.items())
    if sheet != widget.styleSheet():
        widget.setStyleSheet(sheet)
