"""The one painter of shapes, for any Qt paint device."""

from collections.abc import Iterable
from functools import lru_cache

from PySide6 import QtCore, QtGui
from PySide6.QtCore import Qt

from abgui.drawing.shapes import MONOSPACE, Box, Curve, Line, Polygon, Rect, Shape, Stroke, Text

_ONE_LINE = Qt.TextFlag.TextSingleLine | Qt.TextFlag.TextDontClip
_CENTRED = Qt.AlignmentFlag.AlignCenter | _ONE_LINE
_FROM_THE_LEFT = Qt.AlignmentFlag.AlignVCenter | _ONE_LINE


def qrect(rect: Rect) -> QtCore.QRectF:
    return QtCore.QRectF(rect.left, rect.top, rect.width, rect.height)


@lru_cache(maxsize=1024)
def _pen(stroke: Stroke | None) -> QtGui.QPen:
    if stroke is None:
        return QtGui.QPen(Qt.PenStyle.NoPen)
    pen = QtGui.QPen(QtGui.QColor(stroke.colour), stroke.width)
    pen.setCapStyle(Qt.PenCapStyle.RoundCap)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    if stroke.dashed:
        pen.setDashPattern([3, 3])
    return pen


@lru_cache(maxsize=256)
def _brush(fill: str | None) -> QtGui.QBrush:
    brush = QtGui.QBrush()  # Given a colour here, PySide would first build all its gradients, which slows the start.
    if fill:
        brush.setColor(QtGui.QColor(fill))
        brush.setStyle(Qt.BrushStyle.SolidPattern)
    return brush


def fitted_font(text: Text, device: QtGui.QPaintDevice) -> QtGui.QFont:
    """The font for a text: smaller than asked if this system's letters are wider than was allowed for."""
    font = QtGui.QFont()
    if text.monospace:
        font.setFamilies(MONOSPACE)
        font.setStyleHint(QtGui.QFont.StyleHint.Monospace)
    font.setBold(text.bold)
    font.setHintingPreference(QtGui.QFont.HintingPreference.PreferVerticalHinting)
    font.setPointSizeF(text.size * 72 / device.logicalDpiY())
    width = QtGui.QFontMetricsF(font, device).horizontalAdvance(text.text)
    if width > text.rect.width + 1:
        font.setPointSizeF(font.pointSizeF() * text.rect.width / width)
    return font


def paint(painter: QtGui.QPainter, shapes: Iterable[Shape]) -> None:
    """Paint shapes in order. Boards are long runs of like lines, so pen and smoothing are set only on a change."""
    was_flat: bool | None = None
    pen: QtGui.QPen | None = None
    for shape in shapes:
        # Bands and wedges are large and have no outline. Smoothing their sides is four times slower.
        flat = (isinstance(shape, Box) and not shape.radius) or (isinstance(shape, Polygon) and not shape.stroke)
        if flat is not was_flat:
            was_flat = flat
            painter.setRenderHint(QtGui.QPainter.RenderHint.Antialiasing, not flat)
        wanted = _pen(Stroke(shape.colour) if isinstance(shape, Text) else shape.stroke)
        if wanted is not pen:
            pen = wanted
            painter.setPen(pen)
        if isinstance(shape, Text):
            painter.setFont(fitted_font(shape, painter.device()))
            painter.drawText(qrect(shape.rect), _FROM_THE_LEFT if shape.monospace else _CENTRED, shape.text)
        elif isinstance(shape, Line):
            painter.drawLine(QtCore.QLineF(*shape.start, *shape.end))
        elif isinstance(shape, Curve):
            start, *rest = (QtCore.QPointF(*point) for point in shape.points)
            path = QtGui.QPainterPath(start)
            path.cubicTo(*rest)
            painter.strokePath(path, painter.pen())
        else:
            painter.setBrush(_brush(shape.fill))
            if isinstance(shape, Polygon):
                painter.drawConvexPolygon([QtCore.QPointF(*point) for point in shape.points])
            else:
                painter.drawRoundedRect(qrect(shape.rect), shape.radius, shape.radius)
