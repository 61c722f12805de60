"""A small picture of a whole tree, inside a dialog."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from abgui.drawing.layout import measure
from abgui.drawing.levels import GUTTER
from abgui.drawing.painter import paint
from abgui.drawing.scene import draw
from abgui.drawing.shapes import Box, Rect, Stroke
from abgui.drawing.subject import Subject
from abgui.gui.canvas.camera import Camera


class TreePreview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.subject: Subject | None = None
        self.setMinimumSize(290, 300)

    def sizeHint(self) -> QSize:
        return QSize(820, 340)

    def display(self, subject: Subject | None) -> None:
        self.subject = subject
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (subject := self.subject):
            return
        view, widths = Rect(0, 0, self.width(), self.height()), measure(subject)
        camera = Camera(subject.tree, widths)
        camera.look_at(subject.tree, widths, view._replace(left=GUTTER))
        rim = Box(view.grown(-0.5), 0, None, Stroke(subject.theme.border, 1))
        with QPainter(self) as painter:
            paint(painter, [*draw(subject, camera.layout, view).shapes, rim])
