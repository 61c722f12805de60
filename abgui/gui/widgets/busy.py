"""Long work in the window: after a moment it shows its progress, keeps the window alive, and can be cancelled."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtWidgets import QApplication, QWidget

from abgui.gui.widgets.appearance import Appearance
from abgui.gui.widgets.controls import in_front
from abgui.gui.widgets.waiting_input import waiting_input
from abgui.support.message import Message
from abgui.support.progress import Cancelled, watched_by

if TYPE_CHECKING:
    from abgui.gui.widgets.progress_card import Progress

T = TypeVar("T")
PATIENCE = 0.3  # seconds
_BETWEEN_UPDATES = 0.04


class Busy:
    """The work stays on the main thread, where it lets events through: Python threads would only take turns."""

    def __init__(self, window: QWidget, appearance: Appearance) -> None:
        self._window, self._appearance = window, appearance

    def run(self, doing: Message, work: Callable[[], T], before_showing: Callable[[], None] | None = None) -> T | None:
        """What the work gives, or None if it was cancelled."""
        progress: Progress | None = None
        due = time.monotonic() + PATIENCE

        def watch(done: int, total: int) -> None:
            nonlocal progress, due
            if time.monotonic() < due:
                return
            with watched_by(None):
                if progress is None:
                    from abgui.gui.widgets.progress_card import Progress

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
