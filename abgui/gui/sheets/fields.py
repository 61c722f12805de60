"""The fields and buttons of a sheet's window. Typing goes straight to the sheet, whose history is the only one."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QMenu, QPlainTextEdit, QSpinBox, QToolButton, QToolTip

from abgui.exercises.questions.question import checked_points
from abgui.explain.language import Language
from abgui.gui.widgets.controls import SheetLine, is_for_the_window, menu_text, set_role, tool_button, tooltip
from abgui.gui.widgets.preferences import Appearance
from abgui.support.message import Refusal
from abgui.tree import Value
from abgui.tree.values import parse_value


class SheetNumber(QSpinBox):
    """A number field that changes once the number is typed, and not at each digit."""

    def __init__(self, lowest: int) -> None:
        super().__init__(minimum=lowest)
        self.setKeyboardTracking(False)

    def event(self, event: QEvent) -> bool:
        return False if is_for_the_window(self, event) else super().event(event)


class SheetParagraphs(QPlainTextEdit):
    edited = Signal(str)

    def __init__(self, height: int) -> None:
        super().__init__(tabChangesFocus=True, undoRedoEnabled=False)
        set_role(self, "field")
        self.setFixedHeight(height)
        self._shown = ""
        self.textChanged.connect(self._pass_on)

    def event(self, event: QEvent) -> bool:
        return False if is_for_the_window(self, event) else super().event(event)

    @property
    def text(self) -> str:
        """The text exactly as it was given, unless it has been edited: Qt would tidy its line ends."""
        return self._shown

    def display(self, text: str) -> None:
        if text != self._shown:
            self._shown = text
            with QSignalBlocker(self):
                self.setPlainText(text)
            if self.hasFocus():
                self.moveCursor(QTextCursor.MoveOperation.End)

    def _pass_on(self) -> None:
        # `toPlainText` would turn the no-break spaces of French into plain ones.
        self._shown = re.sub("[\u2028\u2029]", "\n", self.document().toRawText())
        self.edited.emit(self._shown)


class PointsField(SheetLine):
    edited = Signal(object)

    def __init__(self, say: Language) -> None:
        super().__init__()
        self._say = say
        self._points: Value = 0
        self.setFixedWidth(44)
        self.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.textEdited.connect(self._pass_on)
        self.editingFinished.connect(self._tidy)

    def display_points(self, points: Value) -> None:
        if points != self._points or not self.hasFocus():
            self._points = points
            self._tidy()

    def _tidy(self) -> None:
        self.display(self._say.typed(self._points))
        set_role(self, "")

    def _pass_on(self, text: str) -> None:
        try:
            self._points = checked_points(parse_value(text.strip() or "0"))
        except Refusal as refusal:
            set_role(self, "wrong")
            QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), tooltip(self._say(refusal.message)), self)
            return
        set_role(self, "")
        self.edited.emit(self._points)


def link(words: str = "", run: Callable[[], object] | None = None) -> QToolButton:
    """A button that looks like a link, and that Tab comes to."""
    button = tool_button(takes_focus=True)
    button.setText(menu_text(words))
    if run:
        button.clicked.connect(lambda: run())
    return button


class MenuItem(NamedTuple):
    words: object
    run: Callable[[], object]
    enabled: bool = True


def give_menu(button: QToolButton, appearance: Appearance, items: Callable[[], Sequence[MenuItem]]) -> None:
    """Make a button open a menu, whose items are listed anew each time."""

    def pop_up() -> None:
        menu = QMenu(button.window())
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for item in items():
            menu.addAction(menu_text(appearance.say(item.words)), item.run).setEnabled(item.enabled)
        menu.popup(button.mapToGlobal(button.rect().bottomLeft()))

    button.clicked.connect(pop_up)
