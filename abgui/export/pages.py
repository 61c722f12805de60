"""Pages that can be painted on anything (a PDF, a printer, an image or a preview), and paragraphs set on them."""

import math
import os
import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from PySide6 import QtCore, QtGui

from abgui import __version__
from abgui.drawing.painter import paint
from abgui.drawing.theme import PRINT
from abgui.explain.language import Language
from abgui.export.picture import Picture
from abgui.support.progress import report

if TYPE_CHECKING:
    from PIL import Image

_MOST_PIXELS = 50_000_000  # 200 MB while it is painted
_application: list[QtGui.QGuiApplication] = []


class Page(NamedTuple):
    """A page's size in points, and a function that paints it in points."""

    width: float
    height: float
    draw: Callable[[QtGui.QPainter], None]


def _need_fonts() -> None:
    """Start an application that needs no display, if none is running: Qt has no fonts without one."""
    if QtGui.QGuiApplication.instance() is None:
        if sys.platform == "linux":
            os.environ["QT_QPA_PLATFORM"] = "offscreen"
            os.environ.pop("QT_QPA_PLATFORMTHEME", None)
        _application.append(QtGui.QGuiApplication(["abgui"]))


def paint_picture(painter: QtGui.QPainter, picture: Picture, x: float, y: float, scale: float) -> None:
    painter.save()
    painter.translate(x, y)
    painter.scale(scale, scale)
    paint(painter, picture.shapes)
    painter.restore()


def paint_page(painter: QtGui.QPainter, page: Page, onto: QtCore.QRectF) -> None:
    """Paint a page in the middle of a rectangle, as large as fits."""
    scale = min(onto.width() / page.width, onto.height() / page.height)
    painter.save()
    painter.translate(onto.center())
    painter.scale(scale, scale)
    painter.translate(-page.width / 2, -page.height / 2)
    painter.fillRect(QtCore.QRectF(0, 0, page.width, page.height), QtCore.Qt.GlobalColor.white)
    page.draw(painter)
    painter.restore()


def finest_resolution(page: Page) -> int:
    """The most dots an inch at which an image of the page stays within the limit on pixels."""
    return int(72 * math.sqrt(_MOST_PIXELS / (page.width * page.height)))


def image_of(page: Page, dots_per_inch: float) -> QtGui.QImage:
    _need_fonts()
    dots_per_inch = min(dots_per_inch, finest_resolution(page))
    width, height = round(page.width * dots_per_inch / 72), round(page.height * dots_per_inch / 72)
    image = QtGui.QImage(width, height, QtGui.QImage.Format.Format_RGBA8888)
    image.fill(QtCore.Qt.GlobalColor.white)
    with QtGui.QPainter(image) as painter:
        paint_page(painter, page, QtCore.QRectF(image.rect()))
    image.setDotsPerMeterX(round(dots_per_inch / 0.0254))
    image.setDotsPerMeterY(image.dotsPerMeterX())
    return image


def in_few_colours(page: Page, dots_per_inch: float) -> "Image.Image":
    from PIL import Image

    image = image_of(page, dots_per_inch)
    pixels = Image.frombytes("RGBA", (image.width(), image.height()), bytes(image.constBits()))
    return pixels.convert("RGB").quantize(255, Image.Quantize.MEDIANCUT, dither=Image.Dither.NONE)


def _written(write: Callable[[QtCore.QBuffer], object]) -> bytes:
    buffer = QtCore.QBuffer()
    buffer.open(QtCore.QIODevice.OpenModeFlag.WriteOnly)
    write(buffer)
    return bytes(buffer.data().data())


def png(page: Page, dots_per_inch: int) -> bytes:
    return _written(lambda buffer: QtGui.QImageWriter(buffer, b"png").write(image_of(page, dots_per_inch)))


def pdf(pages: Sequence[Page], title: str) -> bytes:
    _need_fonts()

    def write(buffer: QtCore.QBuffer) -> None:
        writer = QtGui.QPdfWriter(buffer)
        writer.setTitle(title)
        writer.setCreator(f"abgui {__version__}")
        writer.setResolution(288)
        writer.setPageLayout(_layout(pages[0]))
        with QtGui.QPainter(writer) as painter:
            for number, page in enumerate(pages):
                report(number, len(pages))
                if number:
                    writer.setPageLayout(_layout(page))
                    writer.newPage()
                paint_page(painter, page, QtCore.QRectF(0, 0, page.width * 4, page.height * 4))

    return _written(write)


def _layout(page: Page) -> QtGui.QPageLayout:
    size = QtGui.QPageSize(QtCore.QSizeF(*sorted((page.width, page.height))), QtGui.QPageSize.Unit.Point)
    ways = QtGui.QPageLayout.Orientation
    return QtGui.QPageLayout(size, ways.Landscape if page.width > page.height else ways.Portrait, QtCore.QMarginsF())


_FINE = 8  # Qt sizes fonts in whole pixels, so text is set large and painted small.
_LEADING = 1.36


class Paragraph:
    def __init__(
        self, content: object, say: Language, width: float, size: float, *, bold: bool = False, colour: str = PRINT.ink
    ) -> None:
        _need_fonts()
        font = QtGui.QFont()
        font.setPixelSize(round(size * _FINE))
        font.setBold(bold)
        font.setHintingPreference(QtGui.QFont.HintingPreference.PreferNoHinting)
        font.setFeature(QtGui.QFont.Tag("liga"), 0)  # A ligature would defeat a search in the PDF.
        text, ranges = "", []
        for words, mark in say.spans(content):
            if mark and not bold:
                marked = QtGui.QTextLayout.FormatRange()
                marked.start, marked.length = _qt_length(text), _qt_length(words)
                marked.format.setFontWeight(QtGui.QFont.Weight.Bold)
                marked.format.setForeground(QtGui.QColor(PRINT.of(mark.player)))
                ranges.append(marked)
            text += words.replace(" ", "\N{NO-BREAK SPACE}") if mark and len(words) < 12 else words
        self._colour, self.line_height = colour, size * _LEADING
        self._layout = QtGui.QTextLayout(text.replace("\n", " "), font)
        self._layout.setFormats(ranges)
        wrapping = QtGui.QTextOption()
        wrapping.setWrapMode(QtGui.QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self._layout.setTextOption(wrapping)
        self._layout.beginLayout()
        while (line := self._layout.createLine()).isValid():
            line.setLineWidth(width * _FINE)
        self._layout.endLayout()
        self.lines = self._layout.lineCount()
        self.width = self._layout.lineAt(0).naturalTextWidth() / _FINE  # of its first line
        self.height = self.lines * self.line_height

    def paint(self, painter: QtGui.QPainter, x: float, y: float, lines: range | None = None) -> None:
        painter.save()
        painter.translate(x, y)
        painter.scale(1 / _FINE, 1 / _FINE)
        painter.setPen(QtGui.QColor(self._colour))
        for row, number in enumerate(lines or range(self.lines)):
            self._layout.lineAt(number).draw(painter, QtCore.QPointF(0, row * self.line_height * _FINE))
        painter.restore()


def _qt_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
