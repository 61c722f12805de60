"""One picture and its text for each step: as PDF pages, an animated GIF, or one HTML file."""

from functools import partial
from io import BytesIO
from typing import TYPE_CHECKING, NamedTuple

from abgui.drawing.number_line import number_line
from abgui.drawing.shapes import Rect
from abgui.drawing.theme import PRINT
from abgui.export.picture import Picture, picture_of, require_legible
from abgui.export.request import ExportRequest, Output
from abgui.export.solution import WordedStep, worded
from abgui.support.message import msg
from abgui.support.progress import report

if TYPE_CHECKING:
    from PySide6 import QtGui

    from abgui.export.pages import Page

_WIDTH, _HEIGHT, _MARGIN = 960, 540, 22
_TREE_TOP, _TREE_HEIGHT = 26, 360
_MOST_STEPS, _MOST_FRAMES = 250, 150
_SECONDS_A_LETTER = 0.03


class _WebSlide(NamedTuple):
    step: WordedStep
    tree: Picture
    number_line: Picture
    focus: str  # how far across the tree the current node is, from 0 to 1


def _number_line(request: ExportRequest, number: int) -> Picture:
    return Picture(
        330, 98, number_line(request.trace, request.trace.steps[number], PRINT, request.say, Rect(1, 1, 329, 97))
    )


def _draw_slide(painter: "QtGui.QPainter", request: ExportRequest, number: int) -> None:
    from abgui.export.pages import paint_picture
    from abgui.export.paragraph import Paragraph

    say = request.say
    picture = picture_of(request.at(number))
    step = worded(request.trace, request.trace.steps[number])
    scale = picture.scale_to_fit(_WIDTH - 2 * _MARGIN, _TREE_HEIGHT, 1)
    top = _TREE_TOP + (_TREE_HEIGHT - picture.height * scale) / 2
    paint_picture(painter, picture, (_WIDTH - picture.width * scale) / 2, top, scale)
    small = partial(Paragraph, say=say, size=10, colour=PRINT.muted)
    small(request.title, width=800).paint(painter, _MARGIN, 8, range(1))
    small(f"{number} / {request.trace.last}", width=70).paint(painter, _WIDTH - 70, 8)

    top, width = _TREE_TOP + _TREE_HEIGHT + 6, _WIDTH - 2 * _MARGIN
    if request.tree.settings.prunes:
        width -= 255
        paint_picture(painter, _number_line(request, number), _WIDTH - _MARGIN - 240, top + 26, 240 / 330)
    size = 15.0
    while True:
        heading = Paragraph(step.title, say, width, size + 2, bold=True, colour=PRINT.cut if step.is_cut else PRINT.ink)
        text = Paragraph(step.text, say, width, size)
        if top + heading.height + text.height <= _HEIGHT - 10 or size < 3:
            break
        size *= 0.93
    heading.paint(painter, _MARGIN, top)
    text.paint(painter, _MARGIN, top + heading.height + 2)


def slide_pages(request: ExportRequest) -> list["Page"]:
    from abgui.export.pages import Page

    # A slide is seen from further off than a sheet of paper.
    require_legible(0.8 * picture_of(request.at(0)).scale_to_fit(_WIDTH - 2 * _MARGIN, _TREE_HEIGHT, 1))
    request.require_at_most(_MOST_STEPS)
    return [
        Page(_WIDTH, _HEIGHT, partial(_draw_slide, request=request, number=step.number)) for step in request.trace.steps
    ]


def _gif(request: ExportRequest) -> bytes:
    from PIL import Image

    from abgui.export.pages import image_of

    pages = slide_pages(request)
    request.require_at_most(_MOST_FRAMES)
    frames = []
    for number, page in enumerate(pages):
        report(number, len(pages))
        image = image_of(page, 96)
        frame = Image.frombytes("RGBA", (image.width(), image.height()), bytes(image.constBits()))
        frames.append(frame.convert("RGB").quantize(255, Image.Quantize.MEDIANCUT, dither=Image.Dither.NONE))
    letters = (len(request.say(worded(request.trace, step).text)) for step in request.trace.steps)
    durations = [round(1000 * (1 + _SECONDS_A_LETTER * count)) for count in letters]
    stream = BytesIO()
    frames[0].save(stream, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return stream.getvalue()


def slides(request: ExportRequest, suffix: str) -> Output:
    if suffix == ".gif":
        return Output(_gif(request))
    if suffix == ".pdf":
        from abgui.export.pages import pdf

        return Output(pdf(slide_pages(request), request.title))
    from abgui.export.templates import render

    width = picture_of(request.at(0)).width
    request.require_at_most(_MOST_STEPS)
    shown = []
    for step in request.trace.steps:
        report(step.number, request.trace.last)
        subject = request.at(step.number)
        picture = picture_of(subject)
        shown.append(
            _WebSlide(
                worded(request.trace, step), picture, _number_line(request, step.number), f"{picture.focus / width:.3f}"
            )
        )
    words = {
        "start": msg("To the Start"),
        "back": msg("Step Back"),
        "forward": msg("Step Forward"),
        "result": msg("To the Result"),
    }
    return render(
        "slides.html", request.say, title=request.title, slides=shown, words=words, narrowest=str(round(width * 0.36))
    )
