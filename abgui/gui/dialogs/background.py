"""Work that a dialog does between keystrokes, and gives up as soon as a field changes."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from abgui.gui.dialogs.form import Form
from abgui.support.message import Refusal
from abgui.support.progress import Cancelled, watched_by

_TYPING_PAUSE_MILLISECONDS = 250


class Background(QTimer):
    def __init__(self, form: Form[Any], on_progress: Callable[[int, int], None] | None = None) -> None:
        super().__init__(form, singleShot=True, interval=_TYPING_PAUSE_MILLISECONDS)
        self._form = form
        self._on_progress = on_progress
        self._work: Callable[[], None] | None = None
        self._is_working = False
        self.timeout.connect(self._run)

    def soon(self, work: Callable[[], None] | None) -> None:
        """In the place of any earlier work. A refusal is shown in the form."""
        self._work = work
        self.start()

    def _run(self) -> None:
        work = self._work
        if work is None or self._form.isHidden():
            return
        if self._is_working:  # The last attempt is still on its way out.
            self.start()
            return

        def watch(done: int, total: int) -> None:
            if self._on_progress:
                self._on_progress(done, total)
            with watched_by(None):
                QApplication.processEvents()
            if self._work is not work or self._form.isHidden():
                raise Cancelled

        self._is_working = True
        try:
            with suppress(Cancelled), watched_by(watch):
                work()
        except Refusal as refusal:
            self._form.tell(refusal.message, problem=True)
        finally:
            self._is_working = False
