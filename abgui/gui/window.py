"""The main window. It only wires the parts together."""

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QMainWindow, QSplitter, QVBoxLayout, QWidget

from abgui.gui.actions import Actions
from abgui.gui.canvas.canvas import Canvas
from abgui.gui.document import Document
from abgui.gui.editor import Editor
from abgui.gui.files import Files
from abgui.gui.menus import CONTEXT_MENUS, TOOLBAR, Parts, menu_table
from abgui.gui.panels.bounds import NumberLine
from abgui.gui.panels.conventions import ConventionsButton
from abgui.gui.panels.explanation import Explanation
from abgui.gui.panels.status import Status
from abgui.gui.panels.step_list import StepList
from abgui.gui.panels.transport import Transport
from abgui.gui.playback import Playback
from abgui.gui.preferences import Preferences
from abgui.gui.style import icon, set_role
from abgui.gui.widgets import action_button


def _stack(role: str, *widgets: tuple[QWidget, int]) -> QFrame:
    frame = QFrame()
    set_role(frame, role)
    column = QVBoxLayout(frame)
    column.setContentsMargins(0, 0, 0, 0)
    column.setSpacing(0)
    for widget, stretch in widgets:
        column.addWidget(widget, stretch)
    return frame


class Window(QMainWindow):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.preferences = preferences
        document = self.document = Document()
        playback = self.playback = Playback(document)
        self.editor = Editor(self, document, preferences)
        self.files = Files(self, document, preferences)
        self.canvas = Canvas(document, playback, preferences, self.editor)
        self.conventions = ConventionsButton(document, self.editor, preferences)
        parts = Parts(self, document, playback, preferences, self.editor, self.files, self.canvas, self.conventions)
        self.commands = Actions(self, self.canvas, preferences, menu_table(parts), self.canvas.entry.finish)
        self.transport = Transport(playback, preferences, self.commands.named)
        self.explanation = Explanation(document, playback, preferences)
        self.number_line = NumberLine(playback, preferences)
        self.step_list = StepList(playback, preferences)
        self.status = Status(document, playback, preferences)
        self._lay_out()

        for signal in (document.selected, playback.changed):
            signal.connect(self.commands.refresh)
        for signal in (document.changed, document.saved):
            signal.connect(self._retitle)
        self.canvas.menu_wanted.connect(self._pop_up)
        preferences.follow(self._retitle)
        self.canvas.setFocus()

    def _lay_out(self) -> None:
        side = _stack("side", (self.explanation, 4), (self.number_line, 0), (self.step_list, 3))
        side.setMinimumWidth(300)
        splitter = QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False, handleWidth=1)
        splitter.addWidget(_stack("", (self.canvas, 1), (self.transport, 0)))
        splitter.addWidget(side)
        splitter.setStretchFactor(0, 1)
        splitter.setSizes([980, 380])
        self.setCentralWidget(_stack("", (self._toolbar(), 0), (splitter, 1)))
        self.setStatusBar(self.status)
        self.setWindowIcon(icon("abgui", ""))
        room = self.screen().availableSize()
        self.resize(room.boundedTo(QSize(1440, 860)))
        if room.width() <= 1440:
            self.setWindowState(Qt.WindowState.WindowMaximized)

    def _toolbar(self) -> QFrame:
        bar = QFrame()
        set_role(bar, "toolbar")
        row = QHBoxLayout(bar)
        row.setContentsMargins(10, 2, 10, 6)
        row.setSpacing(2)
        for name in TOOLBAR:
            if name is None:
                row.addSpacing(14)
            else:
                row.addWidget(
                    action_button(self.commands.named[name], with_text=name not in ("undo", "redo"), role="flat")
                )
        row.addStretch()
        row.addWidget(self.conventions)
        return bar

    def _pop_up(self, menu: str, at: QPoint) -> None:
        self.commands.pop_up(CONTEXT_MENUS[menu], at)

    def _retitle(self) -> None:
        # Qt reads a doubled [*] as the text itself.
        name = self.preferences.say(self.document.name).replace("[*]", "[*][*]")
        self.setWindowTitle(f"{name}[*] — abgui")
        self.setWindowModified(self.document.is_modified)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.canvas.entry.finish():
            self.canvas.entry.cancel()
        event.setAccepted(self.files.may_drop())
