"""The previews in dialogs and beside a sheet: a small picture of a tree, and printed pages."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from abgui.drawing.layout import measure
from abgui.drawing.levels import gutter_of
from abgui.drawing.scene import Scene
from abgui.drawing.shapes import Box, Point, Shape, Stroke
from abgui.drawing.tree_artist import draw
from abgui.export.pages import Page, paint_page
from abgui.gui.canvas.camera import Camera
from abgui.gui.widgets.controls import AfterResize, ShapesWidget, plain_label, whole_of
from abgui.gui.widgets.layouts import Stretch, column
from abgui.gui.widgets.preferences import Appearance
from abgui.support.message import msg

_GAP, _WIDEST_PAGE = 14, 1.6  # pixels; pixels a point
PagePlace = tuple[int, float]  # a page, and a height on it in points


class TreePreview(ShapesWidget):
    def __init__(self) -> None:
        super().__init__()
        self.scene: Scene | None = None
        self.setMinimumSize(290, 220)

    def sizeHint(self) -> QSize:
        return QSize(820, 340)

    def display(self, scene: Scene | None) -> None:
        self.scene = scene
        self.update()

    def shapes(self) -> list[Shape]:
        if not (scene := self.scene):
            return []
        view, widths = whole_of(self), measure(scene)
        camera = Camera(scene.laid_out, widths)
        camera.look_at(scene.laid_out, widths, view._replace(left=gutter_of(scene)))
        rim = Box(view.grown(-0.5), 0, None, Stroke(scene.theme.border, 1))
        return [*draw(scene, camera.layout, view).shapes, rim]


class PageView(QAbstractScrollArea):
    def __init__(self, appearance: Appearance, *, whole_pages: bool = False) -> None:
        """A page is as wide as there is room for or, with `whole_pages`, as large as can be seen at once."""
        super().__init__()
        self._whole_pages = whole_pages
        self._appearance = appearance
        self.pages: Sequence[Page] = []
        self.setFrameShape(QFrame.Shape.NoFrame)
        # A bar that came and went would change the width, and so the height, that it depends on.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(30)
        self.instead = plain_label(role="bubble-error", wrap=True)
        self.instead.hide()
        column(self.instead, Stretch(), on=self.viewport(), margins=(40, 40, 40, 40))
        appearance.translated(self, accessibleName=msg("Preview"))
        AfterResize(self, self._fit)

    def sizeHint(self) -> QSize:
        return QSize(720, 560)

    def display(self, pages: Sequence[Page], instead: str = "") -> None:
        self.pages = pages
        self.instead.setText(instead)
        self.instead.setVisible(bool(instead))
        self._fit()
        self.viewport().update()

    def scroll_to(self, page: int, y: float) -> None:
        """Bring a place to the top of the view. `y` is in points, from the top of that page."""
        rect = self._rect(page)
        self.verticalScrollBar().setValue(round(rect.top() + y * rect.width() / self.pages[0].width) - _GAP)

    def bring_into_view(self, first: PagePlace, last: PagePlace) -> None:
        """Scroll as little as shows from one height to another or, if that does not fit, up to the second."""
        top, bottom = (
            self._rect(page).top() + y * self._rect(page).width() / self.pages[0].width for page, y in (first, last)
        )
        bar = self.verticalScrollBar()
        bar.setValue(round(max(min(bar.value(), top), bottom - self.viewport().height())))

    def place_at(self, point: QPointF) -> tuple[int, Point] | None:
        """The page under a point of the view, and where on it, in points."""
        for number, page in enumerate(self.pages):
            rect = self._rect(number).translated(0, -self.verticalScrollBar().value())
            if rect.contains(point):
                inside = (point - rect.topLeft()) * (page.width / rect.width())
                return number, (inside.x(), inside.y())
        return None

    def _rect(self, page: int) -> QRectF:
        width, height, _ = self.pages[0]
        room = self.viewport().size()
        scale = min((room.width() - 2 * _GAP) / width, _WIDEST_PAGE)
        if self._whole_pages:
            scale = min(scale, (room.height() - 2 * _GAP) / height)
        top = page * (height * scale + _GAP)
        if self._whole_pages:
            top += (room.height() - height * scale) / 2 if len(self.pages) == 1 else _GAP
        return QRectF((room.width() - width * scale) / 2, top, width * scale, height * scale)

    def _fit(self) -> None:
        bar, height = self.verticalScrollBar(), self.viewport().height()
        bar.setPageStep(height)
        if self.pages:  # Without any, the place is kept for when they come back.
            bar.setMaximum(max(round(self._rect(len(self.pages) - 1).bottom()) + _GAP - height, 0))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(self._appearance.theme.faint))
            for number in range(len(self.pages)):
                rect = self._rect(number).translated(0, -self.verticalScrollBar().value())
                if rect.intersects(QRectF(event.rect())):
                    paint_page(painter, self.pages[number], rect)
