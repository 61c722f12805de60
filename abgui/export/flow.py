"""Lays headings, paragraphs, pictures and tables down pages, breaking only where a reader would."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6 import QtGui

from abgui.drawing.painter import paint
from abgui.drawing.shapes import Line, Rect, Stroke
from abgui.drawing.theme import PRINT
from abgui.explain.language import Language
from abgui.export.pages import Page, Paragraph, paint_picture
from abgui.export.picture import EVERY_LABEL_LEGIBLE, Picture, require_legible
from abgui.export.request import MARGIN, PAPERS, PaperSize
from abgui.support.message import formula
from abgui.support.progress import report

BODY = 9.5
_LARGEST_PICTURE, _CAPTION = 0.62, 30
_Stroke = Callable[[QtGui.QPainter], None]


class _Draft(NamedTuple):
    size: PaperSize
    strokes: list[_Stroke]


class PagePosition(NamedTuple):
    page: int
    rect: Rect


class Flow:
    def __init__(self, say: Language, paper: str, *, landscape: bool = False, margin: float = MARGIN) -> None:
        """With `landscape`, every page is turned, including those that the text runs onto."""
        self._say, self._paper = say, paper
        self._landscape, self._margin = landscape, margin
        self._pages: list[_Draft] = []
        self._y = self._width = self._bottom = 0.0

    @property
    def room(self) -> float:
        """The height that is left on this page."""
        return self._bottom - self._y

    def _size(self, landscape: bool) -> PaperSize:
        return PAPERS[self._paper].turned() if landscape else PAPERS[self._paper]

    def new_page(self, *, landscape: bool = False) -> None:
        size = self._size(landscape or self._landscape)
        self._pages.append(_Draft(size, []))
        self._y = self._margin - 6
        self._width = size.width - 2 * self._margin
        self._bottom = size.height - self._margin

    def reserve(self, height: float) -> PagePosition:
        """Set aside this much height on one page, for the caller to paint in."""
        self.keep(height)
        self.space(height)
        rect = Rect(self._margin, self._y - height, self._margin + self._width, self._y)
        return PagePosition(len(self._pages) - 1, rect)

    def keep(self, height: float) -> None:
        """Start a page unless this much fits on the present one."""
        if self._y + height > self._bottom and self._y > self._margin:
            self.new_page()

    def space(self, height: float) -> None:
        self._y += height

    def heading(self, content: object) -> None:
        self.keep(110)
        self.space(8)
        self.text(content, size=12.5, bold=True)

    def text(self, content: object, *, size: float = BODY, bold: bool = False, colour: str = PRINT.ink) -> None:
        self._set(partial(Paragraph, content, self._say, size=size, bold=bold, colour=colour), 0)
        self.space(size * 0.45)

    def item(self, label: object, heading: object, content: object, colour: str) -> None:
        """Add a numbered step, kept in one piece."""
        report(0)
        top = partial(Paragraph, heading, self._say, size=BODY, bold=True, colour=colour)
        body = partial(Paragraph, content, self._say, size=BODY)
        self.keep(top(self._width - 26).height + body(self._width - 26).height)
        number = Paragraph(label, self._say, 30, BODY, bold=True, colour=colour)
        self._put(partial(number.paint, x=self._margin, y=self._y))
        self._set(top, 26)
        self._set(body, 26)
        self.space(6)

    def picture(self, picture: Picture) -> None:
        """Add a picture as large as the page has room for, less a caption, or on a new page if that is much larger."""
        whole = picture.scale_to_fit(self._width, self._bottom - self._margin - _CAPTION, _LARGEST_PICTURE)
        scale = picture.scale_to_fit(self._width, self._bottom - self._y - _CAPTION, _LARGEST_PICTURE)
        if scale < min(0.95 * whole, EVERY_LABEL_LEGIBLE):
            self.new_page(landscape=self._width > self._bottom)
            scale = whole
        require_legible(scale)
        self.picture_at(picture, scale)

    def picture_at(self, picture: Picture, scale: float) -> None:
        x = self._margin + (self._width - picture.width * scale) / 2
        self._put(partial(paint_picture, picture=picture, x=x, y=self._y, scale=scale))
        self.space(picture.height * scale + 6)

    def table(self, header: Sequence[object], rows: Sequence[Sequence[object]], shares: Sequence[float]) -> None:
        """Add a table, with its header on each page. A row of one cell goes on from the one above, across it."""
        headings = self._cells(header, shares, bold=True)
        a_page = self._bottom - self._margin - max(cell.height for cell in headings) - 10

        def start() -> None:
            self._row(headings, shares, range(max(cell.lines for cell in headings)))
            self._rule(PRINT.ink, 0.9)

        def keep(height: float) -> None:
            if height > self.room:
                self.new_page()
                start()

        start()
        for group in _with_their_sequels(rows, len(shares)):
            report(0)
            first, *sequels = group
            across = [shares[0], sum(shares[1:])]
            parts = [(self._cells(first, shares, bold=False), shares)]
            parts += [(self._cells(["", *row], across, bold=False), across) for row in sequels]
            keep(min(sum(max(cell.height for cell in cells) + 5 for cells, _ in parts), a_page))
            for cells, own_shares in parts:
                lines, at_once = max(cell.lines for cell in cells), int(a_page / cells[0].line_height)
                for line in range(0, lines, at_once):  # Only a row that is taller than a page is split.
                    piece = range(line, min(line + at_once, lines))
                    keep(len(piece) * cells[0].line_height + 5)
                    self._row(cells, own_shares, piece)
            self._rule(PRINT.border, 0.4)
        self.space(6)

    def _rule(self, colour: str, width: float) -> None:
        line = Line((self._margin, self._y), (self._margin + self._width, self._y), Stroke(colour, width))
        self._put(partial(paint, shapes=[line]))

    def pages(self) -> list[Page]:
        def page(number: int, draft: _Draft) -> Page:
            width, height = draft.size

            def draw(painter: QtGui.QPainter) -> None:
                for stroke in draft.strokes:
                    stroke(painter)
                if len(self._pages) > 1:
                    folio = formula("{number} / {count}", number=number, count=len(self._pages))
                    paragraph = Paragraph(folio, self._say, 80, 8, colour=PRINT.muted)
                    paragraph.paint(painter, width / 2 - 10, height - 0.72 * self._margin)

            return Page(width, height, draw)

        return [page(number, draft) for number, draft in enumerate(self._pages, 1)]

    def _put(self, stroke: _Stroke) -> None:
        self._pages[-1].strokes.append(stroke)

    def _set(self, paragraph_for: Callable[[float], Paragraph], indent: float) -> None:
        paragraph = paragraph_for(self._width - indent)
        if self._y + paragraph.height > self._bottom:  # The page that it runs onto may be narrower.
            paragraph = paragraph_for(self._size(self._landscape).width - 2 * self._margin - indent)
        done = 0
        while done < paragraph.lines:
            self.keep(min(paragraph.lines - done, 3) * paragraph.line_height)
            count = min(paragraph.lines - done, max(1, int((self._bottom - self._y) / paragraph.line_height + 0.01)))
            self._put(partial(paragraph.paint, x=self._margin + indent, y=self._y, lines=range(done, done + count)))
            self.space(count * paragraph.line_height)
            done += count

    def _cells(self, row: Sequence[object], shares: Sequence[float], *, bold: bool) -> list[Paragraph]:
        widths = zip(row, (self._width * share - 6 for share in shares), strict=True)
        return [Paragraph(cell, self._say, width, BODY - 0.5, bold=bold) for cell, width in widths]

    def _row(self, cells: Sequence[Paragraph], shares: Sequence[float], lines: range) -> None:
        for rank, cell in enumerate(cells):
            if own := range(lines.start, min(lines.stop, cell.lines)):
                x = self._margin + self._width * sum(shares[:rank]) + 2
                self._put(partial(cell.paint, x=x, y=self._y + 3, lines=own))
        self.space(len(lines) * cells[0].line_height + 5)


def _with_their_sequels(rows: Sequence[Sequence[object]], columns: int) -> list[list[Sequence[object]]]:
    groups: list[list[Sequence[object]]] = []
    for row in rows:
        if len(row) == columns:
            groups.append([])
        groups[-1].append(row)
    return groups
