"""Where the parts of the window go: at the desk, and in the lecture hall."""

from collections.abc import Mapping

from PySide6.QtCore import QByteArray, QObject, QSize, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QMainWindow, QSplitter, QVBoxLayout, QWidget

from abgui.gui.canvas.canvas import Canvas
from abgui.gui.panels.bounds import NumberLine
from abgui.gui.panels.explanation import Explanation
from abgui.gui.panels.inspector import Inspector
from abgui.gui.panels.outline import Outline
from abgui.gui.panels.status import Status
from abgui.gui.panels.step_list import StepList
from abgui.gui.panels.toolbar import Toolbar
from abgui.gui.panels.transport import Transport
from abgui.gui.style import set_role
from abgui.support.message import msg


def _stack(role: str, *widgets: tuple[QWidget, int]) -> QFrame:
    frame = QFrame()
    set_role(frame, role)
    column = QVBoxLayout(frame)
    column.setContentsMargins(0, 0, 0, 0)
    column.setSpacing(0)
    for widget, stretch in widgets:
        column.addWidget(widget, stretch)
    return frame


class Stage(QObject):
    page_changed = Signal()

    def __init__(self, window: QMainWindow, canvas: Canvas) -> None:
        super().__init__(window)
        self._window, self._canvas, self._store = window, canvas, canvas.preferences.store
        document, playback, preferences = canvas.document, canvas.playback, canvas.preferences
        self.explanation = Explanation(document, playback, preferences)
        self.caption = Explanation(document, playback, preferences, large=True)
        self.number_line = NumberLine(playback, preferences)
        self.step_list = StepList(canvas)
        self.status = Status(document, playback, preferences)
        self.inspector = Inspector(canvas)
        self.outline = Outline(canvas)
        self._steps = _stack("side", (self.explanation, 4), (self.number_line, 0), (self.step_list, 3))
        self.side = _stack("side", (self._steps, 1))
        self.aside: QWidget | None = None
        self.page_on_top: QWidget | None = None
        self.is_presenting = False
        self._hidden: list[QWidget] = []
        for text in (self.explanation, self.caption):
            text.node_pointed.connect(canvas.highlight)
        self.caption.hide()
        self.outline.hide()

    def build(self, actions: Mapping[str, QAction], conventions: QWidget) -> None:
        window, canvas = self._window, self._canvas
        self.transport = Transport(canvas.playback, canvas.preferences, actions)
        self._toolbar = Toolbar(actions, conventions, canvas.preferences)
        self.side.setMinimumWidth(300)
        self._splitter = QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False, handleWidth=1)
        middle = _stack("", (canvas, 1), (self.caption, 0), (self.inspector, 0), (self.transport, 0))
        middle.setMinimumWidth(495)  # With the side panel, what a screen 800 pixels wide has room for.
        for widget in (self.outline, middle, self.side):
            self._splitter.addWidget(widget)
        self._splitter.setStretchFactor(1, 1)
        self._splitter.setSizes([210, 770, 380])
        self._desk = _stack("", (self._toolbar, 0), (self._splitter, 1))
        self._centre = _stack("", (self._desk, 1))
        window.setCentralWidget(self._centre)
        window.setStatusBar(self.status)
        self._restore()

    def host(self, page: QWidget | None) -> None:
        """Give the whole window to a page, or take it back. Meanwhile no action of the menus works."""
        self.page_on_top = self._swapped_in(self._centre, self._desk, self.page_on_top, page)
        for bar in (self._window.menuBar(), self.status):
            bar.setVisible(page is None)
        self.page_changed.emit()

    def set_aside(self, panel: QWidget | None) -> None:
        """Put a panel in the place of the steps, or take it away."""
        self.aside = self._swapped_in(self.side, self._steps, self.aside, panel)
        self.side.show()

    def _swapped_in(self, frame: QWidget, usual: QWidget, old: QWidget | None, new: QWidget | None) -> QWidget | None:
        if old:
            old.hide()
            old.deleteLater()
        usual.setVisible(new is None)
        if new and (column := frame.layout()):
            column.addWidget(new)
            new.show()
        else:
            self._canvas.setFocus()
        return new

    def toggle(self, panel: QWidget) -> None:
        panel.setVisible(panel.isHidden())
        (panel if panel is self.outline and not panel.isHidden() else self._canvas).setFocus()
        self.remember()

    def toggle_presenting(self) -> None:
        window, canvas = self._window, self._canvas
        self.is_presenting = canvas.is_locked = not self.is_presenting
        if self.is_presenting:
            rest = (
                window.menuBar(),
                self._toolbar,
                self.outline,
                self.inspector,
                self.transport,
                self.side,
                self.status,
            )
            self._hidden = [widget for widget in rest if not widget.isHidden()]
            self.caption.setFixedHeight(round(window.screen().size().height() * 0.26))
        for widget in self._hidden:
            widget.setVisible(not self.is_presenting)
        self.caption.setVisible(self.is_presenting)
        full, others = Qt.WindowState.WindowFullScreen, window.windowState() & ~Qt.WindowState.WindowFullScreen
        window.setWindowState(others | full if self.is_presenting else others)
        canvas.start_afresh()
        canvas.notice.hide()
        canvas.setFocus()
        if self.is_presenting:
            canvas.tell(
                msg("The arrows, or Page Down and Page Up, move through the steps. Esc leaves the presentation.")
            )

    def remember(self) -> None:
        if self.is_presenting:
            self.toggle_presenting()
        self._store.setValue("geometry", self._window.saveGeometry())
        self._store.setValue("panel-sizes", self._splitter.saveState())
        self._store.setValue("outline", not self.outline.isHidden())
        self._store.setValue("side-panel", not self.side.isHidden())

    def _restore(self) -> None:
        window, geometry, sizes = self._window, self._store.value("geometry"), self._store.value("panel-sizes")
        if not (isinstance(geometry, QByteArray) and window.restoreGeometry(geometry)):
            room = window.screen().availableSize()
            window.resize(room.boundedTo(QSize(1440, 860)))
            if room.width() <= 1440:
                window.setWindowState(Qt.WindowState.WindowMaximized)
        window.setWindowState(window.windowState() & ~Qt.WindowState.WindowFullScreen)
        if isinstance(sizes, QByteArray):
            self._splitter.restoreState(sizes)
        self.outline.setVisible(bool(self._store.value("outline", False, bool)))
        self.side.setVisible(bool(self._store.value("side-panel", True, bool)))
