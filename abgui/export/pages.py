"""Pages that can be painted on anything: a PDF, a printer, an image or a preview."""

import math
import os
import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from PySide6 import QtCore, QtGui

from abgui import __version__
from abgui.drawing.painter import paint
from abgui.export.picture import Picture
from abgui.support.progress import report

if TYPE_CHECKING:
    from PIL import Image

_MOST_PIXELS = 50_000_000  # 200 MB while it is painted
_application: list[QtGui.QGuiApplication] = []


class Page(NamedTuple):
    """Sizes are in points, and `draw` paints in points."""

    width: float
    height: float
    draw: Callable[[QtGui.QPainter], None]


def need_fonts() -> None:
    """Qt has no fonts without an application. A command starts one that needs no display."""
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
    """As large as fits, in the middle."""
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
    need_fonts()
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
    need_fonts()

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
