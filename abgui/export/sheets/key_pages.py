"""The key, laid out on pages."""

from functools import cache, partial

from PySide6 import QtGui

from abgui.drawing.theme import PRINT
from abgui.export.flow import Flow, PagePosition
from abgui.export.pages import Page, Paragraph
from abgui.export.sheets.handout import SHEET_MARGIN, SheetLayout
from abgui.export.sheets.key import Key
from abgui.export.solution import flow_steps
from abgui.support.progress import report

_TITLE_SIZE = 17
_ABOVE_A_TREE, _LARGEST_SCALE = 32, 0.45


class KeyPages:
    def __init__(self, handout: SheetLayout, key: Key) -> None:
        self._handout, self._key = handout, key
        self._under_a_title = cache(partial(_under_a_title, handout, key))  # by its height

    def pages(self) -> list[Page]:
        """With the title as it now is, which moves nothing unless its lines change."""
        title = Paragraph(self._key.title, self._handout.say, self._handout.width, _TITLE_SIZE, bold=True)
        place, (first, *others) = self._under_a_title(title.height)

        def draw(painter: QtGui.QPainter) -> None:
            title.paint(painter, place.rect.left, place.rect.top)
            first.draw(painter)

        return [first._replace(draw=draw), *others]


def _under_a_title(handout: SheetLayout, key: Key, height: float) -> tuple[PagePosition, list[Page]]:
    flow = Flow(handout.say, handout.sheet.paper, landscape=handout.landscape, margin=SHEET_MARGIN)
    flow.new_page()
    place = flow.reserve(height + 0.45 * _TITLE_SIZE)
    for table in key.tables:
        if table.heading:
            flow.heading(table.heading)
        flow.table(table.columns, table.rows, table.shares)
    for note in key.notes:
        flow.heading(note.heading)
        for paragraph in note.lines:
            flow.text(paragraph)
    for solved in key.solved:
        report(0)
        scale = solved.picture.scale_to_fit(handout.width, handout.height - _ABOVE_A_TREE, _LARGEST_SCALE)
        flow.keep(min(_ABOVE_A_TREE + solved.picture.height * scale + 18 * (len(solved.lines) + 1), handout.height))
        flow.heading(solved.heading)
        flow.picture_at(solved.picture, scale)
        flow.text(solved.legend, size=8, colour=PRINT.muted)
        for line in solved.lines:
            flow.text(line)
        flow.space(8)
        flow_steps(flow, solved.steps)
    return place, flow.pages()
