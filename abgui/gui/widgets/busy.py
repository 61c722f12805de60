"""Long work in the window: after a moment it shows its progress, keeps the window alive, and can be cancelled."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import TypeVar

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QFrame, QProgressBar, QPushButton, QWidget

from abgui.explain.language import Language
from abgui.gui.widgets.controls import announce, in_front, plain_label, set_role
from abgui.gui.widgets.layouts import column, row
from abgui.gui.widgets.preferences import Appearance
from abgui.gui.widgets.waiting_input import waiting_input
from abgui.support.message import Message, msg
from abgui.support.progress import Cancelled, watched_by

T = TypeVar("T")

PATIENCE = 0.3  # seconds
_BETWEEN_UPDATES = 0.04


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
        note = plain_label(say(msg("Whatever you do meanwhile will happen next.")), "note")
        column(row(self.label, self._bar, self.cancel, spacing=14), note, on=self, margins=(18, 12, 12, 10))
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


class Busy:
    """Runs long work on the main thread, and lets events through meanwhile: Python threads would only take turns."""

    def __init__(self, window: QWidget, appearance: Appearance) -> None:
        self._window, self._appearance = window, appearance

    def run(self, doing: Message, work: Callable[[], T], before_showing: Callable[[], None] | None = None) -> T | None:
        """Do the work, and give its result, or None if it was cancelled."""
        progress: Progress | None = None
        due = time.monotonic() + PATIENCE

        def watch(done: int, total: int) -> None:
            nonlocal progress, due
            if time.monotonic() < due:
                return
            with watched_by(None):
                if progress is None:
                    if before_showing:
                        before_showing()
                    progress = Progress(in_front(self._window), self._appearance.say, doing)
                    at_the_end.callback(progress.close_down)
                    at_the_end.enter_context(waiting_input().held(progress.takes))
                progress.display(done, total)
                QApplication.processEvents()
            due = time.monotonic() + min(_BETWEEN_UPDATES, PATIENCE)
            if progress.is_cancelled:
                raise Cancelled

        try:
            with ExitStack() as at_the_end, watched_by(watch):
                return work()
        except Cancelled:
            return None
