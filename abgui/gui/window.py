"""The main window. It only wires the parts together."""

from pathlib import Path

from PySide6.QtCore import QPoint, QTimer, Signal
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow

from abgui.explain.steps import step_text
from abgui.gui.actions import Actions
from abgui.gui.busy import Busy
from abgui.gui.canvas.canvas import Canvas
from abgui.gui.clipboard import Clipboard
from abgui.gui.document import Document
from abgui.gui.editor import Editor
from abgui.gui.files import Files
from abgui.gui.menus.parts import Parts
from abgui.gui.menus.table import CONTEXT_MENUS, menu_table
from abgui.gui.panels.conventions import ConventionsButton
from abgui.gui.playback import Playback
from abgui.gui.preferences import Preferences
from abgui.gui.recovery import Recovery
from abgui.gui.stage import Stage
from abgui.gui.style import icon
from abgui.gui.waiting_input import waiting_input


def _dropped_file(event: QDropEvent) -> Path | None:
    return next((Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()), None)


class Window(QMainWindow):
    window_wanted = Signal()
    closed = Signal(QMainWindow)

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.preferences = preferences
        document = self.document = Document(self)
        busy = Busy(self, preferences)
        playback = self.playback = Playback(document, busy)
        editor = self.editor = Editor(self, document, preferences, busy)
        self.files = Files(self, document, preferences, busy)
        self.recovery = Recovery(document)
        canvas = self.canvas = Canvas(document, playback, preferences, editor)
        self.conventions = ConventionsButton(document, editor, preferences)
        self.stage = Stage(self, canvas)
        parts = Parts(
            window=self,
            document=document,
            playback=playback,
            preferences=preferences,
            editor=editor,
            clipboard=Clipboard(document, editor, preferences, busy),
            busy=busy,
            files=self.files,
            canvas=canvas,
            conventions=self.conventions,
            stage=self.stage,
            new_window=self.window_wanted.emit,
        )
        self.commands = Actions(self, canvas, preferences, menu_table(parts), canvas.entry.finish)
        self.stage.build(self.commands.named, self.conventions)

        for signal in (document.selected, playback.changed):
            signal.connect(self.commands.refresh)
        for signal in (document.changed, document.saved):
            signal.connect(self._retitle)
        self.stage.page_changed.connect(self._suspend)
        canvas.menu_wanted.connect(self._pop_up)
        playback.moved.connect(self._announce)
        self.recovery.failed.connect(canvas.tell)
        preferences.follow(self._retitle)
        self.setWindowIcon(icon("abgui", ""))
        self.setAcceptDrops(True)
        canvas.setFocus()

    def _suspend(self) -> None:
        self.commands.is_suspended = self.stage.page_on_top is not None
        self.setAcceptDrops(self.stage.page_on_top is None)
        self.commands.refresh()

    def _pop_up(self, menu: str, at: QPoint) -> None:
        self.commands.pop_up(CONTEXT_MENUS[menu], at)

    def _retitle(self) -> None:
        # Qt reads a doubled [*] as the text itself.
        name = self.preferences.say(self.document.name).replace("[*]", "[*][*]")
        self.setWindowTitle(f"{name}[*] — abgui")
        self.setWindowModified(self.document.is_modified)

    def _announce(self) -> None:
        trace, step = self.playback.trace, self.playback.step
        if trace and step and QAccessible.isActive():
            words = self.preferences.say(step_text(trace, step))
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self.canvas, words))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(_dropped_file(event) is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        if path := _dropped_file(event):
            event.accept()
            # A question must not hold up the other app.
            QTimer.singleShot(0, self, lambda: waiting_input().when_free(lambda: self._open_dropped(path)))

    def _open_dropped(self, path: Path) -> None:
        if self.canvas.entry.finish():
            self.files.open(path)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.canvas.entry.finish():
            self.canvas.entry.cancel()
        event.setAccepted(self.files.may_drop())
        if event.isAccepted():
            self.playback.go_to(0)
            self.stage.remember()
            self.recovery.stop()
            self.closed.emit(self)
