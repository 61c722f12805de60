"""A word in the corner of a view, which soon goes. After an export, it offers to open the files."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from abgui.gui.widgets.controls import AfterResize, menu_text, plain_label, set_role
from abgui.gui.widgets.host import Host
from abgui.gui.widgets.layouts import column
from abgui.support.message import Message, excerpt, msg

_MILLISECONDS, _MILLISECONDS_WITH_FILES = 5000, 20_000


def open_label(path: Path) -> Message:
    return msg("Open “{name}”", name=excerpt(path.name))


class Notice(QFrame):
    def __init__(self, view: QWidget, host: Host) -> None:
        super().__init__(view)
        self._view, self._host = view, host
        set_role(self, "bubble")
        self._words = plain_label(wrap=True)
        self.buttons: list[QPushButton] = []
        self._column = column(self._words, on=self, margins=(12, 8, 12, 8))
        self.hide()
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._time_out)
        AfterResize(view, self._place)
        host.told.connect(self._tell)

    def text(self) -> str:
        return self._words.text()

    def _tell(self, message: Message, files: Sequence[Path]) -> None:
        for button in self.buttons:
            button.hide()
            button.deleteLater()
        self.buttons = [QPushButton(menu_text(self._host.say(open_label(path)))) for path in files]
        for button, path in zip(self.buttons, files, strict=True):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.setAutoDefault(True)  # so that Enter presses it
            button.clicked.connect(partial(self._host.open_outside, path))
            self._column.addWidget(button)
            button.show()
        self._words.setText(self._host.say(message))
        self._place()
        self.show()
        self._timer.start(_MILLISECONDS_WITH_FILES if files else _MILLISECONDS)

    def _time_out(self) -> None:
        if self.buttons and (self.underMouse() or any(button.hasFocus() for button in self.buttons)):
            self._timer.start(_MILLISECONDS)
        else:
            self.hide()

    def _place(self) -> None:
        self.ensurePolished()
        room = self._view.width()
        width = min(self.fontMetrics().horizontalAdvance(self.text()) + 40, max(240, room // 2 - 100))
        width = max(width, self.minimumSizeHint().width())
        self.setGeometry(room - width - 10, 10, width, self.heightForWidth(width))
