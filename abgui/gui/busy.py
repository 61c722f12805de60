"""Long work in the window: after a moment it shows its progress, keeps the window alive, and can be cancelled."""

import time
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QProgressDialog, QWidget

from abgui.core.message import Message, msg
from abgui.core.progress import Cancelled, watched_by
from abgui.gui.preferences import Preferences
from abgui.gui.widgets import plain_label

T = TypeVar("T")
PATIENCE = 0.3  # seconds
_BREATH = 0.04


class Busy:
    """The work stays on the main thread, where it lets events through: Python threads would only take turns."""

    def __init__(self, window: QWidget, preferences: Preferences) -> None:
        self._window, self._preferences = window, preferences

    def run(self, doing: Message, work: Callable[[], T], before_showing: Callable[[], None] | None = None) -> T | None:
        """What the work gives, or None if it was cancelled."""
        dialog: QProgressDialog | None = None
        due = time.monotonic() + PATIENCE

        def watch(done: int, total: int) -> None:
            nonlocal dialog, due
            if time.monotonic() < due:
                return
            with watched_by(None):
                if dialog is None:
                    if before_showing:
                        before_showing()
                    dialog = self._dialog(doing)
                dialog.setMaximum(1000 if total else 0)
                dialog.setValue(min(999, 1000 * done // total) if total else 0)
                QApplication.processEvents()
            due = time.monotonic() + min(_BREATH, PATIENCE)
            if dialog.wasCanceled():
                raise Cancelled

        try:
            with watched_by(watch):
                return work()
        except Cancelled:
            return None
        finally:
            if dialog:
                dialog.hide()
                dialog.deleteLater()

    def _dialog(self, doing: Message) -> QProgressDialog:
        say = self._preferences.say
        dialog = QProgressDialog(QApplication.activeModalWidget() or self._window, autoReset=False, autoClose=False)
        dialog.setWindowTitle("abgui")
        dialog.setLabel(plain_label(say(doing)))
        dialog.setCancelButtonText(say(msg("Cancel")))
        dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
        dialog.setMinimumWidth(380)
        dialog.show()
        return dialog
