"""Where the parts of the window go: at the desk, and in the lecture hall."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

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


W = TypeVar("W", bound=QWidget)


class _Column(QFrame):
    """Widgets one above the other, with no gaps. Fill it once it is in place: Qt restyles whatever changes parent."""

    def __init__(self, role: str = "") -> None:
        super().__init__()
        set_role(self, role)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(0)

    def add(self, widget: W, stretch: int = 0) -> W:
        self._column.addWidget(widget, stretch)
        return widget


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
        self._centre = _Column()
        window.setCentralWidget(self._centre)
        self._desk = self._centre.add(_Column(), 1)
        self._top = self._desk.add(_Column())
        self._splitter = self._desk.add(
            QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False, handleWidth=1), 1
        )
        self.outline_frame = self._pane(_Column(), 170)
        self._middle = self._pane(_Column(), 495)  # With the side panel, what a screen 800 pixels wide has room for.
        self.side = self._pane(_Column("side"), 300)
        self._splitter.setStretchFactor(1, 1)
        self._splitter.setSizes([210, 770, 380])

        self._middle.add(canvas, 1)
        self._caption_frame = self._middle.add(_Column())
        self.inspector = self._middle.add(Inspector(document, playback, appearance, canvas.hovered_node))
        self._steps = self.side.add(_Column("side"), 1)
        self.explanation = self._steps.add(Explanation(document, playback, appearance), 4)
        self.number_line = self._steps.add(NumberLine(playback, appearance))
        self.step_list = self._steps.add(StepList(playback, appearance), 3)
        self.status = Status(document, playback, appearance)
        window.setStatusBar(self.status)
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
        return self.outline_frame.add(outline)

    @cached_property
    def caption(self) -> Explanation:
        caption = Explanation(self._document, self._playback, self._appearance, large=True)
        caption.node_pointed.connect(self._canvas.highlight)
        return self._caption_frame.add(caption)

    def _pane(self, column: _Column, least_width: int) -> _Column:
        column.setMinimumWidth(least_width)
        self._splitter.addWidget(column)
        return column

    def add_buttons(self, actions: Mapping[str, QAction], conventions: QWidget) -> None:
        """They come last, since their actions act on the panels."""
        self._top.add(Toolbar(actions, conventions, self._appearance))
        self.transport = self._middle.add(Transport(self._playback, self._appearance, actions))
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

    def _swapped_in(self, frame: _Column, usual: QWidget, old: QWidget | None, new: QWidget | None) -> QWidget | None:
        if old:
            old.hide()
            old.deleteLater()
        usual.setVisible(new is None)
        if new:
            frame.add(new)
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
                self._top,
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
