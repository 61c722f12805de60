"""Lays headings, paragraphs, pictures and tables down pages, breaking only where a reader would."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6 import QtGui

from abgui.drawing.painter import paint
from abgui.drawing.shapes import Line, Stroke
from abgui.drawing.theme import PRINT
from abgui.explain.language import Language
from abgui.export.pages import Page, paint_picture
from abgui.export.paragraph import Paragraph
from abgui.export.picture import Picture, require_legible
from abgui.export.request import MARGIN, PAPERS, PaperSize
from abgui.support.message import formula
from abgui.support.progress import report

_BODY = 9.5
_LARGEST_PICTURE = 0.62
_Stroke = Callable[[QtGui.QPainter], None]


class _Draft(NamedTuple):
    size: PaperSize
    strokes: list[_Stroke]


class Flow:
    def __init__(self, say: Language, paper: str) -> None:
        self._say, self._paper = say, paper
        self._pages: list[_Draft] = []
        self._y = self._width = self._bottom = 0.0

    def new_page(self, *, landscape: bool = False) -> None:
        size = PAPERS[self._paper].turned() if landscape else PAPERS[self._paper]
        self._pages.append(_Draft(size, []))
        self._y = MARGIN - 6
        self._width = size.width - 2 * MARGIN
        self._bottom = size.height - MARGIN

    def keep(self, height: float) -> None:
        """Start a page unless this much fits on the present one."""
        if self._y + height > self._bottom and self._y > MARGIN:
            self.new_page()

    def space(self, height: float) -> None:
        self._y += height

    def title(self, content: object) -> None:
        self.text(content, size=17, bold=True)

    def heading(self, content: object) -> None:
        self.keep(110)
        self.space(8)
        self.text(content, size=12.5, bold=True)

    def text(self, content: object, *, size: float = _BODY, bold: bool = False, colour: str = PRINT.ink) -> None:
        self._set(partial(Paragraph, content, self._say, size=size, bold=bold, colour=colour), 0)
        self.space(size * 0.45)

    def item(self, label: object, heading: object, content: object, colour: str) -> None:
        """A numbered step, kept in one piece."""
        report(0)
        top = partial(Paragraph, heading, self._say, size=_BODY, bold=True, colour=colour)
        body = partial(Paragraph, content, self._say, size=_BODY)
        self.keep(top(self._width - 26).height + body(self._width - 26).height)
        self._put(partial(Paragraph(label, self._say, 30, _BODY, bold=True, colour=colour).paint, x=MARGIN, y=self._y))
        self._set(top, 26)
        self._set(body, 26)
        self.space(6)

    def picture(self, picture: Picture, *, leave: float = 30, largest: float = _LARGEST_PICTURE) -> None:
        """As large as the rest of the page allows, less `leave`, or on a page of its own if that is much larger."""
        whole = picture.scale_to_fit(self._width, self._bottom - MARGIN - leave, largest)
        scale = picture.scale_to_fit(self._width, self._bottom - self._y - leave, largest)
        if scale < min(0.75 * whole, 0.36):
            self.new_page(landscape=self._width > self._bottom)
            scale = whole
        require_legible(scale)
        x = MARGIN + (self._width - picture.width * scale) / 2
        self._put(partial(paint_picture, picture=picture, x=x, y=self._y, scale=scale))
        self.space(picture.height * scale + 6)

    def table(self, header: Sequence[object], rows: Sequence[Sequence[object]], shares: Sequence[float]) -> None:
        """The header comes again on each page."""
        self._row(header, shares, bold=True)
        for row in rows:
            if self._y + max(cell.height for cell in self._cells(row, shares, False)) + 5 > self._bottom:
                self.new_page()
                self._row(header, shares, bold=True)
            self._row(row, shares, bold=False)
        self.space(6)

    def blank_line(self, *questions: object) -> None:
        """A line to write on, shared between the questions."""
        self.keep(24)
        self.space(22)
        share = self._width / len(questions)
        for rank, question in enumerate(questions):
            label, x = Paragraph(question, self._say, share, _BODY), MARGIN + rank * share
            self._put(partial(label.paint, x=x, y=self._y - 11))
            line = Line((x + label.width + 6, self._y), (x + share - 10, self._y), Stroke(PRINT.faded, 0.5))
            self._put(partial(paint, shapes=[line]))
        self.space(2)

    def _rule(self, colour: str, width: float) -> None:
        line = Line((MARGIN, self._y), (MARGIN + self._width, self._y), Stroke(colour, width))
        self._put(partial(paint, shapes=[line]))

    def pages(self, *, numbered: bool = True) -> list[Page]:
        def page(number: int, draft: _Draft) -> Page:
            width, height = draft.size

            def draw(painter: QtGui.QPainter) -> None:
                for stroke in draft.strokes:
                    stroke(painter)
                if numbered and len(self._pages) > 1:
                    folio = formula("{number} / {count}", number=number, count=len(self._pages))
                    Paragraph(folio, self._say, 80, 8, colour=PRINT.muted).paint(painter, width / 2 - 10, height - 36)

            return Page(width, height, draw)

        return [page(number, draft) for number, draft in enumerate(self._pages, 1)]

    def _put(self, stroke: _Stroke) -> None:
        self._pages[-1].strokes.append(stroke)

    def _set(self, paragraph_for: Callable[[float], Paragraph], indent: float) -> None:
        paragraph = paragraph_for(self._width - indent)
        if self._y + paragraph.height > self._bottom:  # It will run onto an upright page, which may be narrower.
            paragraph = paragraph_for(PAPERS[self._paper].width - 2 * MARGIN - indent)
        done = 0
        while done < paragraph.lines:
            self.keep(min(paragraph.lines - done, 3) * paragraph.line_height)
            count = min(paragraph.lines - done, max(1, int((self._bottom - self._y) / paragraph.line_height + 0.01)))
            self._put(partial(paragraph.paint, x=MARGIN + indent, y=self._y, lines=range(done, done + count)))
            self.space(count * paragraph.line_height)
            done += count

    def _cells(self, row: Sequence[object], shares: Sequence[float], bold: bool) -> list[Paragraph]:
        widths = (self._width * share - 6 for share in shares)
        return [
            Paragraph(cell, self._say, width, _BODY - 0.5, bold=bold) for cell, width in zip(row, widths, strict=True)
        ]

    def _row(self, row: Sequence[object], shares: Sequence[float], *, bold: bool) -> None:
        cells = self._cells(row, shares, bold)
        for rank, cell in enumerate(cells):
            self._put(partial(cell.paint, x=MARGIN + self._width * sum(shares[:rank]) + 2, y=self._y + 3))
        self.space(max(cell.height for cell in cells) + 5)
        if bold:
            self._rule(PRINT.ink, 0.9)
        else:
            self._rule(PRINT.border, 0.4)
