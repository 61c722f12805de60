"""Where the parts of the window go: at the desk, and in the lecture hall."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QObject, QSettings, QSize, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QMainWindow, QSplitter, QVBoxLayout, QWidget

from abgui.gui.canvas.canvas import Canvas
from abgui.gui.document.document import Document
from abgui.gui.document.playback import Playback
from abgui.gui.panels.explanation import Explanation
from abgui.gui.panels.inspector import Inspector
from abgui.gui.panels.number_line import NumberLine
from abgui.gui.panels.status import Status
from abgui.gui.panels.step_list import StepList
from abgui.gui.panels.toolbar import Toolbar
from abgui.gui.panels.transport import Transport
from abgui.gui.widgets.appearance import Appearance
from abgui.gui.widgets.style import set_role
from abgui.support.message import msg

if TYPE_CHECKING:
    from abgui.gui.panels.outline import Outline


def _column(role: str, *widgets: QWidget, stretches: Sequence[int]) -> QFrame:
    frame = QFrame()
    set_role(frame, role)
    column = QVBoxLayout(frame)
    column.setContentsMargins(0, 0, 0, 0)
    column.setSpacing(0)
    for widget, stretch in zip(widgets, stretches, strict=True):
        column.addWidget(widget, stretch)
    return frame


def _put_in(frame: QWidget, widget: QWidget) -> None:
    column = frame.layout()
    assert column
    column.addWidget(widget)


class Panels(QObject):
    """The outline and the presentation's caption are made when they are first shown."""

    page_changed = Signal()

    def __init__(
        self,
        window: QMainWindow,
        canvas: Canvas,
        document: Document,
        playback: Playback,
        appearance: Appearance,
        store: QSettings,
    ) -> None:
        super().__init__(window)
        self._window = window
        self._canvas = canvas
        self._document = document
        self._playback = playback
        self._appearance = appearance
        self._store = store
        self.explanation = Explanation(document, playback, appearance)
        self.number_line = NumberLine(playback, appearance)
        self.step_list = StepList(playback, appearance)
        self.status = Status(document, playback, appearance)
        self.inspector = Inspector(document, playback, appearance, canvas.hovered_node)
        self._steps = _column("side", self.explanation, self.number_line, self.step_list, stretches=[4, 0, 3])
        self.side = _column("side", self._steps, stretches=[1])
        self.outline_frame = _column("", stretches=[])
        self._caption_frame = _column("", stretches=[])
        self.aside: QWidget | None = None
        self.page_on_top: QWidget | None = None
        self.is_presenting = False
        self._hidden: list[QWidget] = []
        self.explanation.node_pointed.connect(canvas.highlight)
        canvas.hover_changed.connect(self.inspector.refresh)
        self._caption_frame.hide()
        self.outline_frame.hide()

    @cached_property
    def outline(self) -> "Outline":
        from abgui.gui.panels.outline import Outline

        outline = Outline(self._document, self._playback, self._appearance, self._canvas.starts_typing)
        outline.menu_wanted.connect(self._canvas.menu_wanted)
        _put_in(self.outline_frame, outline)
        return outline

    @cached_property
    def caption(self) -> Explanation:
        caption = Explanation(self._document, self._playback, self._appearance, large=True)
        caption.node_pointed.connect(self._canvas.highlight)
        _put_in(self._caption_frame, caption)
        return caption

    def build(self, actions: Mapping[str, QAction], conventions: QWidget) -> None:
        self.transport = Transport(self._playback, self._appearance, actions)
        self._toolbar = Toolbar(actions, conventions, self._appearance)
        middle = _column("", self._canvas, self._caption_frame, self.inspector, self.transport, stretches=[1, 0, 0, 0])
        self.outline_frame.setMinimumWidth(170)
        self.side.setMinimumWidth(300)
        middle.setMinimumWidth(495)  # With the side panel, what a screen 800 pixels wide has room for.
        self._splitter = QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False, handleWidth=1)
        for widget in (self.outline_frame, middle, self.side):
            self._splitter.addWidget(widget)
        self._splitter.setStretchFactor(1, 1)
        self._splitter.setSizes([210, 770, 380])
        self._desk = _column("", self._toolbar, self._splitter, stretches=[0, 1])
        self._centre = _column("", self._desk, stretches=[1])
        self._window.setCentralWidget(self._centre)
        self._window.setStatusBar(self.status)
        self._restore()

    def show_page(self, page: QWidget | None) -> None:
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
        if new:
            _put_in(frame, new)
            new.show()
        else:
            self._canvas.setFocus()
        return new

    def toggle(self, panel: QWidget) -> None:
        panel.setVisible(panel.isHidden())
        if panel is self.outline_frame and not panel.isHidden():
            self.outline.show()
            self.outline.setFocus()
        else:
            self._canvas.setFocus()
        self.remember()

    def toggle_presenting(self) -> None:
        window, canvas = self._window, self._canvas
        self.is_presenting = canvas.is_locked = not self.is_presenting
        if self.is_presenting:
            rest = (
                window.menuBar(),
                self._toolbar,
                self.outline_frame,
                self.inspector,
                self.transport,
                self.side,
                self.status,
            )
            self._hidden = [widget for widget in rest if not widget.isHidden()]
            self.caption.setFixedHeight(round(window.screen().size().height() * 0.26))
        for widget in self._hidden:
            widget.setVisible(not self.is_presenting)
        self._caption_frame.setVisible(self.is_presenting)
        full = Qt.WindowState.WindowFullScreen
        others = window.windowState() & ~Qt.WindowState.WindowFullScreen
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
        self._store.setValue("outline", not self.outline_frame.isHidden())
        self._store.setValue("side-panel", not self.side.isHidden())

    def _restore(self) -> None:
        window = self._window
        geometry = self._store.value("geometry")
        sizes = self._store.value("panel-sizes")
        if not (isinstance(geometry, QByteArray) and window.restoreGeometry(geometry)):
            room = window.screen().availableSize()
            window.resize(room.boundedTo(QSize(1440, 860)))
            if room.width() <= 1440:
                window.setWindowState(Qt.WindowState.WindowMaximized)
        window.setWindowState(window.windowState() & ~Qt.WindowState.WindowFullScreen)
        if isinstance(sizes, QByteArray):
            self._splitter.restoreState(sizes)
        if self._store.value("outline", False, bool):
            self.outline.show()
            self.outline_frame.show()
        self.side.setVisible(bool(self._store.value("side-panel", True, bool)))
