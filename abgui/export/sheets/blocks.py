"""The pieces of a student's page. Each has a height, and paints itself in the room that it is given."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any, NamedTuple

from PySide6 import QtGui

from abgui.drawing.lettering import label
from abgui.drawing.painter import paint
from abgui.drawing.shapes import Box, Line, Rect, Shape, Stroke
from abgui.drawing.theme import PRINT
from abgui.explain.language import Language
from abgui.export.flow import BODY
from abgui.export.pages import Paragraph, paint_picture
from abgui.export.picture import Plan
from abgui.export.sheets.blanks import CELL_HEIGHT, INDENT, LINE, NAME_HEIGHT, NAME_SIZE, SHARE_OF_A_BOX, Strip
from abgui.support.message import excerpt, msg

SMALL = 8
_RIM = Stroke(PRINT.ink, 0.7)


class Block(NamedTuple):
    height: float
    paint: Callable[[QtGui.QPainter, Rect], None]


NOTHING = Block(0, lambda painter, rect: None)


class Typesetter:
    def __init__(self, say: Language, width: float) -> None:
        self._say, self._width = say, width
        self._paragraph = cache(partial(Paragraph, say=say))  # Most are the same on every variant.

    def paragraph(self, content: object, width: float, size: float = BODY, **style: Any) -> Paragraph:
        return self._paragraph(self._say(content), width=width, size=size, **style)

    def lines(self, content: object, size: float = BODY, indent: float = 0, **style: Any) -> list[Block]:
        """A block for each line, so that a long text can run onto the next page."""
        if not self._say(content):
            return []
        paragraph = self.paragraph(content, self._width - indent, size, **style)

        def line(number: int) -> Block:
            def draw(painter: QtGui.QPainter, rect: Rect) -> None:
                paragraph.paint(painter, rect.left + indent, rect.top, range(number, number + 1))

            return Block(paragraph.line_height + (0.4 * size if number == paragraph.lines - 1 else 0), draw)

        return list(map(line, range(paragraph.lines)))

    def title(self, title: str, variant: object) -> Block:
        left = self.paragraph(excerpt(title, 300), self._width - (95 if variant else 0), 16, bold=True)
        right = self.paragraph(variant, 95, 11, bold=True)

        def draw(painter: QtGui.QPainter, rect: Rect) -> None:
            left.paint(painter, rect.left, rect.top)
            right.paint(painter, rect.right - right.width, rect.top + 5)

        return Block(left.height, draw)

    def name_line(self) -> Block:
        fields = ((msg("Name:"), 0, 0.66), (msg("Number:"), 0.68, 1))

        def draw(painter: QtGui.QPainter, rect: Rect) -> None:
            y = rect.top + 22
            for words, start, end in fields:
                caption, x = self.paragraph(words, self._width), rect.left + start * rect.width
                caption.paint(painter, x, y - 11)
                paint(
                    painter,
                    [Line((x + caption.width + 5, y), (rect.left + end * rect.width, y), Stroke(PRINT.faded, 0.5))],
                )

        return Block(32, draw)

    def picture(self, plan: Plan, scale: float, height: float) -> Block:
        def draw(painter: QtGui.QPainter, rect: Rect) -> None:
            paint_picture(painter, plan.drawn(), rect.centre[0] - plan.view.width * scale / 2, rect.top, scale)

        return Block(height, draw)

    def lettered(self, letter: str, block: Block) -> Block:
        def draw(painter: QtGui.QPainter, rect: Rect) -> None:
            self.paragraph(f"{letter}.", 2 * INDENT, bold=True).paint(painter, rect.left, rect.top)
            block.paint(painter, rect)

        return block._replace(paint=draw)

    def beside_a_box(self, prompt: object, remark: object) -> Block:
        box_width = SHARE_OF_A_BOX * self._width
        width = self._width - box_width - INDENT - 10
        spec, small = self.paragraph(prompt, width), self.paragraph(remark, width)
        has_remark = bool(self._say(remark))

        def draw(painter: QtGui.QPainter, rect: Rect) -> None:
            spec.paint(painter, rect.left + INDENT, rect.top)
            if has_remark:
                small.paint(painter, rect.left + INDENT, rect.top + spec.height)
            paint(
                painter,
                [Box(Rect(rect.right - box_width, rect.top - 2, rect.right, rect.top - 2 + LINE), 2, None, _RIM)],
            )

        return Block(max(spec.height + (small.height if has_remark else 0), LINE) + 5, draw)

    def box(self, lines: int) -> Block:
        def draw(painter: QtGui.QPainter, rect: Rect) -> None:
            paint(painter, [Box(Rect(rect.left + INDENT, rect.top, rect.right, rect.bottom - 8), 2, None, _RIM)])

        return Block(lines * (LINE - 4) + 8, draw)

    def strip(self, strip: Strip) -> Block:
        def draw(painter: QtGui.QPainter, rect: Rect) -> None:
            shapes: list[Shape | None] = []
            for column, name in enumerate(strip.names):
                x = rect.left + INDENT + (column + 0.5) * strip.cell_width
                shapes.append(label(name, (x, rect.top + NAME_HEIGHT / 2), NAME_SIZE, PRINT.ink, strip.cell_width - 2))
                for row, words in enumerate(strip.rows):
                    y = rect.top + NAME_HEIGHT + (row + 0.5) * CELL_HEIGHT
                    shapes.append(Box(Rect.around(x, y, strip.cell_width, CELL_HEIGHT), 0, None, _RIM))
                    if column == 0:
                        shapes.append(label(self._say(words), (rect.left + INDENT / 2, y), 10, PRINT.ink, INDENT))
            paint(painter, filter(None, shapes))

        return Block(strip.height + 3, draw)


def gap(height: float) -> Block:
    return NOTHING._replace(height=height)
