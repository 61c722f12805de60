"""One picture and its text for each step: as PDF pages, an animated GIF, or one HTML file."""

from functools import partial
from io import BytesIO
from typing import TYPE_CHECKING

from abgui.core.message import msg
from abgui.core.progress import report
from abgui.drawing.number_line import number_line
from abgui.drawing.shapes import Rect
from abgui.drawing.theme import PRINT
from abgui.export.order import Order, Output
from abgui.export.picture import Picture, picture_of, require_legible
from abgui.export.solution import told

if TYPE_CHECKING:
    from PySide6 import QtGui

    from abgui.export.pages import Page

_WIDTH, _HEIGHT, _MARGIN = 960, 540, 22
_TREE_TOP, _TREE_HEIGHT = 26, 360
_MOST_STEPS, _MOST_FRAMES = 250, 150
_SECONDS_A_LETTER = 0.03


def _number_line(order: Order, number: int) -> Picture:
    return Picture(330, 98, number_line(order.trace, order.trace.steps[number], PRINT, order.say, Rect(1, 1, 329, 97)))


def _draw_slide(painter: "QtGui.QPainter", order: Order, number: int) -> None:
    from abgui.export.pages import paint_picture
    from abgui.export.paragraph import Paragraph

    say, picture, step = order.say, picture_of(order.at(number)), told(order.trace, order.trace.steps[number])
    scale = picture.scale_to_fit(_WIDTH - 2 * _MARGIN, _TREE_HEIGHT, 1)
    top = _TREE_TOP + (_TREE_HEIGHT - picture.height * scale) / 2
    paint_picture(painter, picture, (_WIDTH - picture.width * scale) / 2, top, scale)
    small = partial(Paragraph, say=say, size=10, colour=PRINT.muted)
    small(order.title, width=800).paint(painter, _MARGIN, 8, range(1))
    small(f"{number} / {order.trace.last}", width=70).paint(painter, _WIDTH - 70, 8)

    top, width = _TREE_TOP + _TREE_HEIGHT + 6, _WIDTH - 2 * _MARGIN
    if order.tree.settings.prunes:
        width -= 255
        paint_picture(painter, _number_line(order, number), _WIDTH - _MARGIN - 240, top + 26, 240 / 330)
    size = 15.0
    while True:
        heading = Paragraph(step.title, say, width, size + 2, bold=True, colour=PRINT.cut if step.is_cut else PRINT.ink)
        text = Paragraph(step.text, say, width, size)
        if top + heading.height + text.height <= _HEIGHT - 10 or size < 3:
            break
        size *= 0.93
    heading.paint(painter, _MARGIN, top)
    text.paint(painter, _MARGIN, top + heading.height + 2)


def slide_pages(order: Order) -> list["Page"]:
    from abgui.export.pages import Page

    # A slide is seen from further off than a sheet of paper.
    require_legible(0.8 * picture_of(order.at(0)).scale_to_fit(_WIDTH - 2 * _MARGIN, _TREE_HEIGHT, 1))
    order.require_at_most(_MOST_STEPS)
    return [Page(_WIDTH, _HEIGHT, partial(_draw_slide, order=order, number=step.number)) for step in order.trace.steps]


def _gif(order: Order) -> bytes:
    from PIL import Image

    from abgui.export.pages import image_of

    pages = slide_pages(order)
    order.require_at_most(_MOST_FRAMES)
    frames = []
    for number, page in enumerate(pages):
        report(number, len(pages))
        image = image_of(page, 96)
        frame = Image.frombytes("RGBA", (image.width(), image.height()), bytes(image.constBits()))
        frames.append(frame.convert("RGB").quantize(255, Image.Quantize.MEDIANCUT, dither=Image.Dither.NONE))
    letters = (len(order.say(told(order.trace, step).text)) for step in order.trace.steps)
    durations = [round(1000 * (1 + _SECONDS_A_LETTER * count)) for count in letters]
    stream = BytesIO()
    frames[0].save(stream, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return stream.getvalue()


def slides(order: Order, suffix: str) -> Output:
    if suffix == ".gif":
        return Output(_gif(order))
    if suffix == ".pdf":
        from abgui.export.pages import pdf

        return Output(pdf(slide_pages(order), order.title))
    from abgui.export.templates import render

    width = picture_of(order.at(0)).width
    order.require_at_most(_MOST_STEPS)
    shown = []
    for step in order.trace.steps:
        report(step.number, order.trace.last)
        subject = order.at(step.number)
        picture = picture_of(subject)
        shown.append(
            (told(order.trace, step), picture, _number_line(order, step.number), f"{picture.focus / width:.3f}")
        )
    words = {
        "start": msg("To the Start"),
        "back": msg("Step Back"),
        "forward": msg("Step Forward"),
        "result": msg("To the Result"),
    }
    return render(
        "slides.html", order.say, title=order.title, slides=shown, words=words, narrowest=str(round(width * 0.36))
    )
