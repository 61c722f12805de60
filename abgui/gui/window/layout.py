"""Where the parts of the window go: at the desk, and in the lecture hall."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QByteArray, QObject, QSettings, QSize, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow, QSplitter, QWidget

from abgui.gui.canvas.canvas import Canvas
from abgui.gui.document.lookahead import Lookahead, has_depth, looks_ahead
from abgui.gui.panels.explanation import Explanation
from abgui.gui.panels.side import SidePanel
from abgui.gui.panels.status import Inspector, Status
from abgui.gui.panels.toolbar import Toolbar
from abgui.gui.panels.transport import Transport
from abgui.gui.widgets.controls import AfterResize
from abgui.gui.widgets.layouts import Stack
from abgui.support.message import msg

if TYPE_CHECKING:
    from abgui.gui.panels.deepening import DeepeningPanel
    from abgui.gui.panels.depth_bar import DepthBar
    from abgui.gui.panels.outline import Outline
    from abgui.gui.panels.transport import Lectern
    from abgui.gui.practice.practice import PracticePage


W = TypeVar("W", bound=QWidget)

_SIDE_WIDTH = 380
_MOST_FOR_THE_SIDE = 0.45  # of the window's width, unless the user has dragged it wider
_SHOWN_AT_FIRST = {"outline": False, "side-panel": True, "code": False}


class Panels(QObject):
    """The outline, the code and what a presentation needs are made when they are first shown."""

    page_changed = Signal()

    def __init__(self, window: QMainWindow, canvas: Canvas, lookahead: Lookahead, store: QSettings) -> None:
        super().__init__(window)
        playback, appearance = canvas.playback, canvas.appearance
        self._window, self._canvas, self._lookahead, self._store = window, canvas, lookahead, store
        self._playback, self._document, self._appearance = playback, canvas.document, appearance
        self.shown = {name: bool(store.value(name, usual, bool)) for name, usual in _SHOWN_AT_FIRST.items()}
        self.page_on_top: PracticePage | None = None
        self.is_presenting = False
        self._side_width: float = _SIDE_WIDTH  # before any zoom

        self._centre = Stack()
        window.setCentralWidget(self._centre)
        self._desk = self._centre.add(Stack(), 1)
        self._top = self._desk.add(Stack())
        self._splitter = self._desk.add(
            QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False, handleWidth=1), 1
        )
        self._bottom = self._desk.add(Stack())
        self.outline_frame = self._pane(Stack(), 170)
        self._middle = self._pane(Stack(), 495)  # With the side panel, what a screen 800 pixels wide has room for.
        self.side = self._pane(SidePanel(playback), 300)
        self._splitter.setStretchFactor(1, 1)
        self._splitter.setSizes([210, 770, _SIDE_WIDTH])

        self._middle.add(canvas, 1)
        self._depth_frame = self._middle.add(Stack())
        self._caption_frame = self._middle.add(Stack())
        self.inspector = self._middle.add(Inspector(playback, canvas.hovered_node))
        self.side.fill()
        self.status = Status(playback)
        window.setStatusBar(self.status)

        self.side.explanation.node_pointed.connect(canvas.highlight)
        canvas.hover_changed.connect(self.inspector.refresh)
        self._splitter.splitterMoved.connect(self._note_side_width)
        self._refit = AfterResize(self._splitter, self._fit)
        appearance.changed.connect(self._refit.start)

    @cached_property
    def outline(self) -> "Outline":
        from abgui.gui.panels.outline import Outline

        outline = Outline(self._playback, self._canvas.typing.starts_with)
        outline.menu_wanted.connect(self._canvas.menu_wanted)
        return self.outline_frame.add(outline)

    @cached_property
    def caption(self) -> Explanation:
        caption = Explanation(self._playback, large=True)
        caption.node_pointed.connect(self._canvas.highlight)
        return self._caption_frame.add(caption)

    @cached_property
    def lectern(self) -> "Lectern":
        from abgui.gui.panels.transport import Lectern

        return self._bottom.add(Lectern(self._playback, self._actions))

    @cached_property
    def depth_bar(self) -> "DepthBar":
        from abgui.gui.panels.depth_bar import DepthBar

        return self._depth_frame.add(DepthBar(self._lookahead, self._actions))

    def _pane(self, pane: W, least_width: int) -> W:
        pane.setMinimumWidth(least_width)
        self._splitter.addWidget(pane)
        return pane

    def add_buttons(self, actions: Mapping[str, QAction], conventions: QWidget) -> None:
        """Add the toolbar and the transport bar. They come last, since their actions act on the panels."""
        self._actions = actions
        self._top.add(Toolbar(actions, conventions, self._appearance))
        self.transport = self._middle.add(Transport(self._playback, actions))
        self._restore()
        self._arrange()
        self._document.changed.connect(self._follow_tree)

    def add_bar(self, bar: QWidget) -> None:
        self._top.add(bar)

    def show_page(self, page: "PracticePage | None") -> None:
        """Give the whole window to a page, or take it back. Meanwhile no action of the menus works."""
        self._centre.swap_in(self._desk, self.page_on_top, page)
        self.page_on_top = page
        for bar in (self._window.menuBar(), self.status):
            bar.setVisible(page is None)
        if page is None:
            self._canvas.setFocus()
        self.page_changed.emit()

    def set_aside(self, panel: QWidget | None, *, is_about_a_leaf: bool = True) -> None:
        """Put a panel in the place of the steps, or take it away."""
        self._canvas.flag({})
        self.side.set_aside(panel)
        self._canvas.has_leaf_panel = panel is not None and is_about_a_leaf
        self._arrange()
        if panel is None:
            self._canvas.setFocus()

    def set_deepening(self, panel: "DeepeningPanel | None") -> None:
        self.side.set_deepening(panel)
        self._arrange()

    def _follow_tree(self) -> None:
        """What a tree does not use stays out of sight."""
        tree = self._document.tree
        if self.side.deepening and not has_depth(tree):
            self.side.set_deepening(None)
        if looks_ahead(self._document):
            self.depth_bar.show()
        self._depth_frame.setVisible(looks_ahead(self._document))
        is_wanted = self.side.is_of_use_in_a_hall() if self.is_presenting else self.shown["side-panel"]
        self.side.setVisible(is_wanted or self.side.aside is not None or self.side.deepening is not None)

    def toggle(self, name: str) -> None:
        if name == "code" and self.side.deepening:  # They share a place.
            self.side.set_deepening(None)
            self.shown["code"] = False
        code_is_out_of_sight = name == "code" and not (self.is_presenting or self.shown["side-panel"])
        if code_is_out_of_sight:
            self.shown |= {"code": True, "side-panel": True}
        else:
            self.shown[name] = not self.shown[name]
        for key, is_shown in self.shown.items():
            self._store.setValue(key, is_shown)
        self._arrange()
        if name == "outline" and self.shown[name]:
            self.outline.setFocus()
        else:
            self._canvas.setFocus()

    def toggle_presenting(self) -> None:
        window, canvas = self._window, self._canvas
        self.is_presenting = canvas.is_locked = not self.is_presenting
        self._arrange()
        full = Qt.WindowState.WindowFullScreen
        others = window.windowState() & ~Qt.WindowState.WindowFullScreen
        window.setWindowState(others | full if self.is_presenting else others)
        canvas.start_afresh()
        canvas.notice.hide()
        canvas.offer.withdraw()
        canvas.setFocus()
        if self.is_presenting:
            how = msg("The arrows, or Page Down and Page Up, move through the steps. Esc leaves the presentation.")
            self._playback.host.tell(how)

    def leave(self) -> None:
        """Close the panel that is open or, if there is none, end the presentation."""
        if self.side.aside:
            self.side.aside.close()
        else:
            self.toggle_presenting()

    def _arrange(self) -> None:
        at_the_desk = not self.is_presenting
        for widget in (self._window.menuBar(), self._top, self.inspector, self.transport, self.status):
            widget.setVisible(at_the_desk)
        if self.shown["outline"]:
            self.outline.show()
        self.outline_frame.setVisible(at_the_desk and self.shown["outline"])
        if self.is_presenting:
            self.caption.show()
            self.lectern.show()
        for widget in (self._caption_frame, self._bottom):
            widget.setVisible(self.is_presenting)
        self.side.arrange(shows_code=self.shown["code"], is_presenting=self.is_presenting)
        self._follow_tree()
        self._refit.start()

    def _fit(self) -> None:
        """Size the caption of a presentation, and widen the side panel with its text."""
        if self.is_presenting:
            share = min(0.25 * self._appearance.text_size, 0.36)
            self.caption.setFixedHeight(round(self._window.height() * share))
        outline, middle, side = self._splitter.sizes()
        most = max(self._side_width, _MOST_FOR_THE_SIDE * self._window.width())
        wanted = round(min(self._side_width * self._appearance.zoom(self.side), most))
        if side and side != wanted:
            self._splitter.setSizes([outline, middle + side - wanted, wanted])

    def _note_side_width(self, _: int, handle: int) -> None:
        if handle == self._splitter.indexOf(self.side):
            self._side_width = self.side.width() / self._appearance.zoom(self.side)

    def remember(self) -> None:
        if self.is_presenting:
            self.toggle_presenting()
        self._store.setValue("geometry", self._window.saveGeometry())
        self._store.setValue("panel-sizes", self._splitter.saveState())
        self._store.setValue("side-width", round(self._side_width))

    def _restore(self) -> None:
        window = self._window
        geometry = self._store.value("geometry")
        sizes = self._store.value("panel-sizes")
        if not (isinstance(geometry, QByteArray) and window.restoreGeometry(geometry)):
            room = window.screen().availableSize()
            window.resize(room.boundedTo(QSize(1440, 860)).expandedTo(room * 0.8))
            if room.width() <= 1440:
                window.setWindowState(Qt.WindowState.WindowMaximized)
        window.setWindowState(window.windowState() & ~Qt.WindowState.WindowFullScreen)
        if isinstance(sizes, QByteArray):
            self._splitter.restoreState(sizes)
        width = str(self._store.value("side-width"))
        self._side_width = int(width) if width.isdecimal() else _SIDE_WIDTH
