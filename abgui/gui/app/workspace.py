"""All the open windows, and what concerns them together: recovered work and unexpected errors."""

import sys
import traceback
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QFileInfo, QLocale, QObject, QPoint, Qt, QTimer
from PySide6.QtWidgets import QApplication

from abgui.gui.app.preferences import Preferences
from abgui.gui.app.recovery import Copy, Recovery, abandoned_copies
from abgui.gui.widgets.prompts import ask
from abgui.gui.window.window import Window
from abgui.support.message import Refusal, msg
from abgui.support.progress import watched_by


class Workspace(QObject):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._store = preferences.store
        self.appearance = preferences.appearance
        self.windows: list[Window] = []
        self.recoveries: dict[Window, Recovery] = {}
        self._reporting = False
        self._last_failure = ""

    def new_window(self) -> Window:
        window = Window(self.appearance, self._store)
        self.recoveries[window] = Recovery(window.document)
        self.recoveries[window].failed.connect(window.canvas.tell)
        window.window_wanted.connect(self._another_window)
        window.closed.connect(self._forget)
        self.windows.append(window)
        return window

    def begin(self, file: Path | None) -> None:
        window = self.new_window()
        window.files.open_lesson()
        window.show()
        if file:
            window.files.open(file)
        for copy in abandoned_copies():
            self._offer(copy)

    def _another_window(self) -> Window:
        window = self.new_window()
        window.setWindowState(Qt.WindowState.WindowNoState)
        room = window.screen().availableGeometry()
        window.resize(window.size().boundedTo(room.size() * 0.88))
        window.move(room.topLeft() + QPoint(12, 12) * (len(self.windows) % 5))
        window.show()
        return window

    def _forget(self, window: Window) -> None:
        self.recoveries.pop(window).stop()
        self.windows.remove(window)
        window.deleteLater()

    def _offer(self, copy: Copy) -> None:
        window, say = self.windows[0], self.appearance.say
        try:
            tree, origin = copy.read()
        except Refusal as refusal:
            headline = msg("The recovery copy {path} could not be opened.", path=str(copy.path))
            if (
                ask(window, say, headline, refusal.message, {"keep": msg("Keep It"), "discard": msg("Discard")})
                == "discard"
            ):
                copy.erase()
            copy.release()
            return
        when = QLocale().toString(QFileInfo(copy.path).lastModified(), QLocale.FormatType.ShortFormat)
        answer = ask(
            window,
            say,
            msg(
                "abgui stopped before “{name}” was saved.",
                name=origin.path.name if origin else tree.title or msg("Untitled"),
            ),
            msg("A recovery copy was made on {when}. Do you want it back?", when=when),
            {"recover": msg("Recover"), "discard": msg("Discard")},
            way_out=msg("Later"),
        )
        if answer == "recover":
            if window.document.path or window.document.is_modified:
                window = self._another_window()
            self.recoveries[window].adopt(copy, tree, origin)
            return
        if answer == "discard":
            copy.erase()
        copy.release()

    def make_safe(self) -> bool:
        """Write every window's recovery copy now. False if one could not be."""
        with watched_by(None):  # No event may come in between, and nothing may cancel it.
            written = [recovery.write_now() for recovery in self.recoveries.values()]
        return all(written)

    def on_failure(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        """For `sys.excepthook`: the work is put somewhere safe first, and the app goes on."""
        sys.__excepthook__(kind, error, trace)
        details = "".join(traceback.format_exception(kind, error, trace))
        if self._reporting or details == self._last_failure:  # A fault in painting would come back for ever.
            return
        self._reporting, self._last_failure = True, details
        safe = self.make_safe()

        def report() -> None:
            from abgui.gui.dialogs.failure import show_failure

            show_failure(QApplication.activeWindow(), self.appearance.say, details, safe)
            self._reporting = False
            QTimer.singleShot(3000, self, self._listen_again)

        QTimer.singleShot(0, self, report)

    def _listen_again(self) -> None:
        self._last_failure = ""
