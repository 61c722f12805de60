"""Writing an export from the window: with progress, and a word on how it went."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from abgui.gui.widgets.appearance import Appearance
from abgui.gui.widgets.busy import Busy
from abgui.gui.widgets.prompts import ask
from abgui.support.message import Message, Refusal, msg

T = TypeVar("T")


class ExportRunner:
    def __init__(self, window: QWidget, appearance: Appearance, busy: Busy, tell: Callable[[Message], None]) -> None:
        self._window = window
        self._appearance = appearance
        self._busy = busy
        self._tell = tell

    def attempt(self, work: Callable[[], T]) -> T | None:
        """Do it with progress. None if it was cancelled, or failed, which is then explained."""
        try:
            return self._busy.run(msg("Exporting…"), work)
        except Refusal as refusal:
            ask(self._window, self._appearance.say, msg("Nothing was exported."), refusal.message, {})
            return None

    def attempt_and_tell(self, work: Callable[[], Message]) -> Message | None:
        if done := self.attempt(work):
            self._tell(done)
        return done
