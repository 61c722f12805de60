"""One picture and its text for each step: as PDF pages, an animated GIF, one HTML file, or a Beamer deck."""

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
from abgui.export.close_ups import CloseUps, Frames
from abgui.export.picture import Picture, plan_of, require_legible
from abgui.export.request import ExportRequest, Output
from abgui.export.svg import Film, TreeFilm
from abgui.support.message import Count, Refusal, msg
from abgui.support.progress import report

if TYPE_CHECKING:
    from PySide6 import QtGui

    from abgui.export.pages import Page

_WIDTH, _HEIGHT, _MARGIN = 960, 540, 22
_TREE_TOP, _TREE_HEIGHT = 26, 360  # with the words under it
_FULL_HEIGHT = _HEIGHT - _TREE_TOP - 10
# A tree that would be drawn smaller is folded. Beamer's own margins leave less room.
_LEAST_SCALE, _LEAST_IN_BEAMER = 0.55, 0.62
_MOST_STEPS, _MOST_FRAMES = 250, 150
_SECONDS_A_LETTER = 0.03
_CODE_WIDTH, _CODE_SIZE, _NOTE_HEIGHT = 310, 12, 14
_WHOLE_WIDTH = _WIDTH - 2 * _MARGIN
_BESIDE_A_COLUMN = _WHOLE_WIDTH - _CODE_WIDTH - 12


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


class _Deck:
    """The steps that get a slide, and their trees. A tall tree has its words beside it, and any other under it."""

    def __init__(self, request: ExportRequest, least_scale: float = _LEAST_SCALE) -> None:
        self.request, self.numbers = request, _steps(request, _MOST_STEPS)
        across = _BESIDE_A_COLUMN if request.code else _WHOLE_WIDTH
        self.frames = Frames([*CloseUps(request.at(0), request.walkthrough, across, least_scale).runs(self.numbers)])
        under, beside = self.frames.scale_in(across, _TREE_HEIGHT), self.frames.scale_in(_BESIDE_A_COLUMN, _FULL_HEIGHT)
        self.is_beside = under < min(least_scale, beside)
        self.scale = beside if self.is_beside else under
        self.room = (_BESIDE_A_COLUMN, _FULL_HEIGHT) if self.is_beside else (across, _TREE_HEIGHT)
        tree = request.tree
        self.has_a_number_line = tree.settings.prunes or (tree.searched.has_chance and not tree.players)

    def code_at(self, number: int) -> Picture | None:
        return _code(self.request, self.request.code, number) if self.request.code else None

    def draw(self, painter: "QtGui.QPainter", number: int) -> None:
        from abgui.export.pages import Paragraph, paint_picture

        request, picture, (width, height) = self.request, self.frames.at(number), self.room
        left, top = (width - picture.width * self.scale) / 2, (height - picture.height * self.scale) / 2
        paint_picture(painter, picture, _MARGIN + left, _TREE_TOP + top, self.scale)
        small = partial(Paragraph, say=request.say, size=10, colour=PRINT.muted)
        small(request.title, width=800).paint(painter, _MARGIN, 8, range(1))
        small(f"{number} / {request.walkthrough.last}", width=70).paint(painter, _WIDTH - 70, 8)

        right, bottom = _WIDTH - _MARGIN, _HEIGHT - 10
        words = Rect(_MARGIN, _TREE_TOP + _TREE_HEIGHT + 6, right, bottom)
        if self.is_beside:
            words = Rect(right - _CODE_WIDTH, _TREE_TOP + 6, right, bottom)
        if code := self.code_at(number):
            top = _TREE_TOP + (0 if self.is_beside else (_TREE_HEIGHT - code.height) / 2)
            paint_picture(painter, code, right - _CODE_WIDTH, top, 1)
            words = words._replace(top=top + code.height + 6) if self.is_beside else words
        if self.has_a_number_line and not self.is_beside:
            paint_picture(painter, _number_line(request, number), right - 240, words.top + 26, 240 / 330)
            words = words._replace(right=right - 255)
        elif self.has_a_number_line and not code:
            paint_picture(painter, _number_line(request, number), words.left, bottom - 94, _CODE_WIDTH / 330)
            words = words._replace(bottom=bottom - 100)
        self._write(painter, number, words)

    def _write(self, painter: "QtGui.QPainter", number: int, room: Rect) -> None:
        from abgui.export.pages import Paragraph

        step, say, size = self.request.walkthrough.worded(number), self.request.say, 15.0
        while True:
            colour = PRINT.cut if step.is_cut else PRINT.ink
            heading = Paragraph(step.title, say, room.width, size + 2, bold=True, colour=colour)
            text = Paragraph(step.text, say, room.width, size)
            if heading.height + text.height <= room.height or size < 3:
                break
            size *= 0.93
        heading.paint(painter, room.left, room.top)
        text.paint(painter, room.left, room.top + heading.height + 2)


def slide_pages(request: ExportRequest) -> list["Page"]:
    from abgui.export.pages import Page

    deck = _Deck(request)
    require_legible(deck.scale)
    return [Page(_WIDTH, _HEIGHT, partial(deck.draw, number=number)) for number in deck.numbers]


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


def _beamer(request: ExportRequest) -> Output:
    from abgui.export.templates import render

    deck = _Deck(request, _LEAST_SCALE if request.code else _LEAST_IN_BEAMER)
    require_legible(deck.scale)
    steps = request.walkthrough.worded_steps(deck.numbers)
    return render(
        "slides.tex",
        request.say,
        title=request.title,
        slides=((step, deck.frames.at(step.number), deck.code_at(step.number)) for step in steps),
        is_beside=deck.is_beside,
        share=min(max(round(110 * deck.frames.width * deck.scale / _WHOLE_WIDTH), 45), 65),  # per cent, for the tree
        how_to_use=msg(
            "For your own deck, load the tikz and standalone packages, and input this file. "
            "Or copy these definitions once, then any frames."
        ),
    )


def _web_page(request: ExportRequest) -> Output:
    from abgui.export.templates import render

    deck, search = _Deck(request), request.walkthrough
    for_a_phone = Frames([(plan_of(replace(plan.scene, is_narrow=True), None), run) for plan, run in deck.frames.runs])
    return render(
        "slides.html",
        request.say,
        title=request.title,
        steps=search.worded_steps(deck.numbers),
        trees={"wide": TreeFilm(deck.frames.runs, search), "narrow": TreeFilm(for_a_phone.runs, search)},
        number_line=deck.has_a_number_line and Film(_number_line(request, number) for number in deck.numbers),
        code=request.code and Film(_code(request, request.code, number) for number in deck.numbers),
    )


def slides(request: ExportRequest, suffix: str) -> Output:
    if suffix == ".gif":
        return Output(_gif(request))
    return _beamer(request) if suffix == ".tex" else _web_page(request)
