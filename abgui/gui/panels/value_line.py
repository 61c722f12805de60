"""A line of the values that a leaf could take, cut into its cases, with a handle to drag."""

from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from math import ceil, floor

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from abgui.analysis.cases import Case, between
from abgui.drawing.lettering import label
from abgui.drawing.painter import paint
from abgui.drawing.shapes import Box, Line, Rect, Shape, Stroke
from abgui.gui.widgets.appearance import Appearance
from abgui.support.limits import MAX_DIGITS
from abgui.tree.values import INF, Value, spell

_INSET, _AXIS = 20, 42
_MOST_STOPS = 9


def _round_values(low: Value, high: Value) -> list[Value]:
    """A few values strictly inside an interval, whole ones if there are any."""
    if (low, high) == (-INF, INF):
        return list(range(-4, 5))
    first = floor(low) + 1 if low != -INF else ceil(high) - 4
    last = ceil(high) - 1 if high != INF else first + 3
    if first <= last:
        return list(range(first, last + 1, (last - first) // _MOST_STOPS + 1))
    middle = Fraction(between(low, high))
    return [Decimal(int(middle * 10)) / 10 if (middle * 10).denominator == 1 and abs(middle) < 10**9 else middle]


class ValueLine(QWidget):
    """It shows order, not distance: each interval gets the same room."""

    chosen = Signal(object)

    def __init__(self, appearance: Appearance) -> None:
        super().__init__()
        self._appearance = appearance
        self._cases: list[Case] = []
        self._ends: list[Value] = []
        self.stops: dict[Value, float] = {}  # each with its share of the way along
        self._value: Value = 0
        self.setFixedHeight(80)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def display(self, cases: list[Case], value: Value) -> None:
        if cases is not self._cases or value not in self.stops:
            self._cases = cases
            self._ends = sorted({end for case in cases for end in (case.low, case.high)})
            self.stops = {self._ends[-1]: 1}
            for rank, (low, high) in enumerate(pairwise(self._ends)):
                stops = {low, *_round_values(low, high)}
                if low < value < high:
                    stops.add(value)
                inside = sorted(stops)
                self.stops |= {
                    stop: (rank + at / len(inside)) / (len(self._ends) - 1) for at, stop in enumerate(inside)
                }
        self._value = value
        self.setAccessibleName(self._appearance.say(value))
        self.update()

    def _choices(self) -> list[Value]:
        """An average cannot take ±∞, and a turning point may be too long for a leaf."""
        fit = [stop for stop in self.stops if len(spell(stop)) <= MAX_DIGITS or stop == self._value]
        return sorted(stop for stop in fit if any(case.holds(stop) for case in self._cases))

    def x_of(self, value: Value) -> float:
        return _INSET + (self.width() - 2 * _INSET) * self.stops[value]

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._cases:
            return
        theme, say = self._appearance.theme, self._appearance.say
        colours = [theme.max if case.holds(self._value) else theme.faded for case in self._cases]
        room = (self.width() - 2 * _INSET) / max(len(self._ends) - 1, 1) - 3
        shapes: list[Shape | None] = [
            label(say(end), (self.x_of(end), _AXIS + 24), 12.5, theme.ink, min(room, 44)) for end in self._ends
        ]
        for rank, (case, colour) in enumerate(zip(self._cases, colours, strict=True)):
            y = _AXIS + (5 if rank % 2 else -5)
            shapes.append(Line((self.x_of(case.low), y), (self.x_of(case.high), y), Stroke(colour, 4)))
            for end, included in ((case.low, case.low_included), (case.high, case.high_included)):
                shapes.append(
                    Box(
                        Rect.around(self.x_of(end), y, 8, 8),
                        4,
                        colour if included else theme.paper,
                        Stroke(colour, 1.6),
                    )
                )
        x = self.x_of(self._value)
        shapes.append(Line((x, 22), (x, _AXIS + 12), Stroke(theme.ink, 2)))
        shapes.append(Box(Rect.around(x, 13, 38, 22), 8, theme.ink, Stroke(theme.halo, 2) if self.hasFocus() else None))
        shapes.append(label(say(self._value), (x, 13), 13, theme.paper, 34))
        with QPainter(self) as painter:
            paint(painter, filter(None, shapes))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.stops:
            self.chosen.emit(min(self._choices(), key=lambda stop: abs(self.x_of(stop) - event.position().x())))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        way = {int(Qt.Key.Key_Left): -1, int(Qt.Key.Key_Right): 1}.get(event.key())
        if way and self.stops:
            order = self._choices()
            self.chosen.emit(order[min(max(order.index(self._value) + way, 0), len(order) - 1)])
        else:
            super().keyPressEvent(event)
