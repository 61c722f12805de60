"""The number line of the current step."""

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from abgui.drawing.number_line import number_line
from abgui.drawing.painter import paint
from abgui.drawing.shapes import Rect, Shape
from abgui.gui.document.playback import Playback
from abgui.gui.widgets.appearance import Appearance


class NumberLine(QWidget):
    def __init__(self, playback: Playback, appearance: Appearance) -> None:
        super().__init__()
        self._playback, self._appearance = playback, appearance
        self.setFixedHeight(108)
        playback.changed.connect(self.update)
        appearance.changed.connect(self.update)

    def shapes(self) -> list[Shape]:
        trace, step = self._playback.trace, self._playback.step
        if not (trace and step):
            return []
        rect = Rect(14.5, 2.5, self.width() - 14.5, self.height() - 9.5)
        return number_line(trace, step, self._appearance.theme, self._appearance.say, rect)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint(painter, self.shapes())
