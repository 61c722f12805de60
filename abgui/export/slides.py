"""One picture and its text for each step: as PDF pages, an animated GIF, or one HTML file."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from io import BytesIO
from typing import TYPE_CHECKING

from abgui.drawing.code import code_height, code_picture
from abgui.drawing.number_line import number_line
from abgui.drawing.shapes import Box, Rect, Shape, Stroke, label
from abgui.drawing.theme import PRINT
from abgui.explain.code.languages import CodeLanguage
from abgui.explain.code.listing import caveat
from abgui.export.picture import Picture, picture_of, plan_of, require_legible
from abgui.export.request import ExportRequest, Output
from abgui.export.svg import Film, TreeFilm
from abgui.support.message import Count, Refusal, msg
from abgui.support.progress import report

if TYPE_CHECKING:
    from PySide6 import QtGui

    from abgui.export.pages import Page

_WIDTH, _HEIGHT, _MARGIN = 960, 540, 22
_TREE_TOP, _TREE_HEIGHT = 26, 360
_MOST_STEPS, _MOST_FRAMES = 250, 150
_SECONDS_A_LETTER = 0.03
_FROM_FURTHER_OFF = 0.8  # A slide is seen from further off than a page, so its tree counts as this much smaller.
_CODE_WIDTH, _CODE_SIZE, _NOTE_HEIGHT = 310, 12, 14


def _number_line(request: ExportRequest, number: int) -> Picture:
    trace = request.walkthrough.trace
    assert trace
    shapes = number_line(trace, trace.steps[number], PRINT, request.say, Rect(1, 1, 329, 97))
    return Picture(330, 98, shapes)


def _code(request: ExportRequest, language: CodeLanguage, number: int) -> Picture:
    notes = caveat(request.tree)
    room = _TREE_HEIGHT - 16 - _NOTE_HEIGHT * len(notes)
    listing = Rect(2, 9, _CODE_WIDTH - 2, 9 + min(code_height(request.tree, language, _CODE_SIZE, whole=False), room))
    frame = Rect(1, 1, _CODE_WIDTH - 1, listing.bottom + _NOTE_HEIGHT * len(notes) + 6)
    shapes: list[Shape | None] = [Box(frame, 9, PRINT.paper, Stroke(PRINT.border, 1))]
    shapes += code_picture(request.at(number), language, listing, _CODE_SIZE)
    for rank, note in enumerate(notes):
        at = (listing.left + 7, listing.bottom + _NOTE_HEIGHT * (rank + 0.5))
        shapes.append(label(request.say(note), at, 10, PRINT.muted, listing.width - 14, bold=False, side=1))
    return Picture(_CODE_WIDTH, frame.bottom + 1, list(filter(None, shapes)))


def _tree_width(request: ExportRequest) -> float:
    return _WIDTH - 2 * _MARGIN - (_CODE_WIDTH + 12 if request.code else 0)


def _tree_picture(request: ExportRequest, number: int) -> Picture:
    return picture_of(request.at(number), _FROM_FURTHER_OFF * _tree_width(request))


def _steps(request: ExportRequest, most: int) -> Sequence[int]:
    """The numbers of the steps that get a slide, or a refusal if there are more than `most`."""
    walkthrough = request.walkthrough
    if not request.only_cuts:
        request.require_at_most(most)
        return range(walkthrough.last + 1)
    cuts = walkthrough.trace.cuts if walkthrough.trace else ()
    if len(cuts) > most:
        said = msg("The search makes {count} cuts, and this export holds at most {limit}. Use a smaller tree.")
        raise Refusal(said.fill(count=Count(len(cuts)), limit=most))
    return [*(cut.number for cut in cuts), walkthrough.last]


def _draw_slide(painter: "QtGui.QPainter", request: ExportRequest, number: int) -> None:
    from abgui.export.pages import Paragraph, paint_picture

    say = request.say
    picture = _tree_picture(request, number)
    step = request.walkthrough.worded(number)
    scale = picture.scale_to_fit(_tree_width(request), _TREE_HEIGHT, 1)
    top = _TREE_TOP + (_TREE_HEIGHT - picture.height * scale) / 2
    paint_picture(painter, picture, _MARGIN + (_tree_width(request) - picture.width * scale) / 2, top, scale)
    if request.code:
        code = _code(request, request.code, number)
        paint_picture(painter, code, _WIDTH - _MARGIN - _CODE_WIDTH, _TREE_TOP + (_TREE_HEIGHT - code.height) / 2, 1)
    small = partial(Paragraph, say=say, size=10, colour=PRINT.muted)
    small(request.title, width=800).paint(painter, _MARGIN, 8, range(1))
    small(f"{number} / {request.walkthrough.last}", width=70).paint(painter, _WIDTH - 70, 8)

    top, width = _TREE_TOP + _TREE_HEIGHT + 6, _WIDTH - 2 * _MARGIN
    if request.tree.settings.prunes or (request.tree.searched.has_chance and not request.tree.players):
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

    require_legible(_FROM_FURTHER_OFF * _tree_picture(request, 0).scale_to_fit(_tree_width(request), _TREE_HEIGHT, 1))
    steps = _steps(request, _MOST_STEPS)
    return [Page(_WIDTH, _HEIGHT, partial(_draw_slide, request=request, number=number)) for number in steps]


def _gif(request: ExportRequest) -> bytes:
    from abgui.export.pages import in_few_colours

    pages = slide_pages(request)
    steps = _steps(request, _MOST_FRAMES)
    frames = []
    for number, page in enumerate(pages):
        report(number, len(pages))
        frames.append(in_few_colours(page, 96))
    letters = (len(request.say(request.walkthrough.text(number))) for number in steps)
    durations = [round(1000 * (1 + _SECONDS_A_LETTER * count)) for count in letters]
    stream = BytesIO()
    frames[0].save(stream, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return stream.getvalue()


def slides(request: ExportRequest, suffix: str) -> Output:
    if suffix == ".gif":
        return Output(_gif(request))
    from abgui.export.templates import render

    scene = request.at(0)
    wide, narrow = plan_of(scene, None), plan_of(replace(scene, is_narrow=True), None)
    steps = _steps(request, _MOST_STEPS)
    return render(
        "slides.html",
        request.say,
        title=request.title,
        steps=request.walkthrough.worded_steps(steps),
        trees={
            "wide": TreeFilm(wide, request.walkthrough, steps),
            "narrow": TreeFilm(narrow, request.walkthrough, steps),
        },
        number_line=None if request.tree.players else Film(_number_line(request, number) for number in steps),
        code=request.code and Film(_code(request, request.code, number) for number in steps),
    )
