"""A slider in the theme's colours, where a click goes straight to the value under it."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSlider

from abgui.drawing.painter import paint
from abgui.drawing.shapes import Box, Line, Rect, Shape, Stroke
from abgui.gui.widgets.preferences import Appearance

_INSET = 12


class FlatSlider(QSlider):
    def __init__(self, appearance: Appearance) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.appearance = appearance
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    @property
    def travel(self) -> int:
        return self.width() - 2 * _INSET

    def x_of(self, value: int) -> float:
        return _INSET + self.travel * (value - self.minimum()) / max(self.maximum() - self.minimum(), 1)

    def marks(self, y: float) -> list[Shape]:
        """What goes along the groove, which is at this height."""
        return []

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self.appearance.theme
        x = self.x_of(self.value())
        y = self.height() / 2 + 2
        colour = theme.max if self.isEnabled() else theme.faded
        shapes: list[Shape] = [
            Line((_INSET, y), (self.width() - _INSET, y), Stroke(theme.border, 5)),
            Line((_INSET, y), (x, y), Stroke(colour, 5)),
            *self.marks(y),
            Box(Rect.around(x, y, 17, 17), 8.5, theme.paper, Stroke(colour, 2)),
        ]
        with QPainter(self) as painter:
            paint(painter, shapes)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            share = (event.position().x() - _INSET) / self.travel
            self.setValue(self.minimum() + round(share * (self.maximum() - self.minimum())))
