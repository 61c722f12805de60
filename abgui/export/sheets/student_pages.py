"""The pages that students get. They are laid out once for all variants, so that every box is in the same place."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from PySide6 import QtGui

from abgui.drawing.theme import PRINT
from abgui.exercises.sheets.sheet import letter_of
from abgui.exercises.sheets.variant import paragraphs
from abgui.explain.language import joined
from abgui.export.flow import Flow, PagePosition
from abgui.export.pages import Page
from abgui.export.sheets.blanks import INDENT, has_box_beside, strips_of
from abgui.export.sheets.blocks import NOTHING, SMALL, Block, Typesetter, gap
from abgui.export.sheets.handout import COMFORTABLE_SCALE, SHEET_MARGIN, SheetLayout
from abgui.export.sheets.wording import Part
from abgui.support.message import excerpt
from abgui.support.progress import report

_Row = Sequence[Block]  # What stands in one place on each variant, or the one block that they all have.
_SCALE_WORTH_A_NEW_PAGE = 0.37
_LARGEST_SCALES = (1, 0.41, _SCALE_WORTH_A_NEW_PAGE, COMFORTABLE_SCALE)  # Trees shrink only if that saves a page.


class _Words(NamedTuple):
    """All of an exercise but its tree."""

    opening: list[_Row]
    questions: list[list[_Row]]


class StudentPages:
    def __init__(self, handout: SheetLayout) -> None:
        self._handout = handout
        self._set = Typesetter(handout.say, handout.width)
        self._words = {part.number: self._words_of(part) for part in handout.parts}
        self._head_heights: list[float] = []
        self.follow_the_heading()

    def follow_the_heading(self) -> None:
        """After a change to the title or the instructions, which moves nothing unless their lines change."""
        heights = [block.height for block in self._header(0)]
        if heights != self._head_heights:
            self._head_heights = heights
            self.count = self._lay_out(min(_LARGEST_SCALES, key=self._lay_out))

    def _lay_out(self, largest_scale: float) -> int:
        """Gives the number of pages."""
        handout = self._handout
        self._flow = Flow(handout.say, handout.sheet.paper, landscape=handout.landscape, margin=SHEET_MARGIN)
        self._placed: list[tuple[PagePosition, _Row]] = []
        self.starts: list[PagePosition] = []  # of each exercise
        self._flow.new_page()
        self._head = list(map(self._flow.reserve, self._head_heights))
        for part in handout.parts:
            self._exercise(part, largest_scale if len(handout.parts) > 1 else 1)
        return (self._placed[-1][0] if self._placed else self._head[-1]).page + 1

    @property
    def would_share_sheets(self) -> bool:
        """Whether printing on both sides would put two students on one sheet. Nobody does that with single pages."""
        sheet = self._handout.sheet
        return sheet.variant_count > 1 and not sheet.two_sided and self.count > 1 and self.count % 2 == 1

    def pages(self, variant: int) -> list[Page]:
        """For printing on both sides, a blank one keeps the next student off the back of this one's last."""
        pages = [Page(*self._handout.size, partial(self._paint, variant, number)) for number in range(self.count)]
        if self._handout.sheet.two_sided and self.count % 2:
            pages.append(Page(*self._handout.size, lambda painter: None))
        return pages

    def _paint(self, variant: int, number: int, painter: QtGui.QPainter) -> None:
        for place, block in zip(self._head, self._header(variant), strict=True):
            if place.page == number:
                block.paint(painter, place.rect)
        for place, row in self._placed:
            if place.page == number:
                row[variant if len(row) > 1 else 0].paint(painter, place.rect)
        if self.count > 1:  # So that a page which comes loose finds its way back.
            handout = self._handout
            words = [excerpt(handout.title, 60), handout.variant_name(variant), f"{number + 1} / {self.count}"]
            footer = self._set.paragraph(joined(" · ", filter(None, words)), handout.width, SMALL, colour=PRINT.muted)
            footer.paint(painter, (handout.size.width - footer.width) / 2, handout.size.height - SHEET_MARGIN + 4)

    def _rows(self, variants: int, blocks_of: Callable[[int], list[Block]]) -> list[_Row]:
        report(0)
        return list(zip_longest(*map(blocks_of, range(variants)), fillvalue=NOTHING))

    def _put(self, rows: Iterable[_Row]) -> None:
        for row in rows:
            self._placed.append((self._flow.reserve(_height([row])), row))

    def _header(self, variant: int) -> list[Block]:
        handout = self._handout
        blocks = [self._set.title(handout.title, handout.variant_name(variant)), self._set.name_line()]
        for paragraph in paragraphs(handout.sheet.instructions):
            blocks += self._set.lines(paragraph)
        return blocks

    def _words_of(self, part: Part) -> _Words:
        count = len(part.versions)
        questions = [
            self._rows(count, partial(self._question, part, index))
            + self._rows(count, partial(self._boxes, part, index))
            for index in range(len(part.exercise.questions))
        ]
        return _Words(self._rows(count, partial(self._opening, part)), questions)

    def _exercise(self, part: Part, largest_scale: float) -> None:
        """It is kept on one page if it can be, with its tree a little smaller if need be."""
        handout, flow, (opening, questions) = self._handout, self._flow, self._words[part.number]
        words = _height(opening) + sum(map(_height, questions)) + 4
        is_squeezed = flow.room - words < handout.picture_height(part, min(_SCALE_WORTH_A_NEW_PAGE, largest_scale))
        fits_a_page = handout.height - words >= handout.picture_height(part, COMFORTABLE_SCALE)
        if part.number > 1 and is_squeezed and fits_a_page:
            flow.new_page()
        height = min(handout.picture_height(part, largest_scale), flow.room - words)
        if height < handout.picture_height(part, COMFORTABLE_SCALE):  # Some questions must go on the next page.
            height = handout.picture_height(part, _SCALE_WORTH_A_NEW_PAGE)
        if part.number > 1 and _height(opening) + height < handout.height:
            flow.keep(_height(opening) + height)
        self.starts.append(flow.reserve(0))
        self._put(opening)
        self._put([[self._set.picture(plan, handout.scale_of(plan, height), height) for plan in handout.plans(part)]])
        flow.space(3)
        for question in questions:
            flow.keep(min(_height(question), handout.height / 2))
            self._put(question)

    def _opening(self, part: Part, variant: int) -> list[Block]:
        handout = self._handout
        blocks = [gap(8), *self._set.lines(handout.heading(part), 11.5, bold=True)]
        for paragraph in handout.statement(part, variant):
            blocks += self._set.lines(paragraph)
        return blocks + self._set.lines(handout.conventions(part, variant), SMALL, colour=PRINT.muted)

    def _question(self, part: Part, index: int, variant: int) -> list[Block]:
        handout, remark = self._handout, part.versions[variant].remarks[index]
        prompt = handout.prompt(part, variant, index)
        if has_box_beside(part.versions[0], index, handout.say):
            blocks = [self._set.beside_a_box(joined(" ", prompt), remark)]
        else:
            blocks = [line for paragraph in prompt for line in self._set.lines(paragraph, indent=INDENT)]
            blocks += self._set.lines(remark, SMALL, INDENT)
        return [self._set.lettered(letter_of(index), blocks[0]), *blocks[1:]]

    def _boxes(self, part: Part, index: int, variant: int) -> list[Block]:
        """Those that go under the question, whose words may take more lines on some variants."""
        handout, posed = self._handout, part.versions[variant].posed[index]
        if has_box_beside(part.versions[0], index, handout.say):
            return []
        return list(map(self._set.strip, strips_of(posed, handout.say, handout.width))) or [self._set.box(posed.lines)]


def _height(rows: Iterable[_Row]) -> float:
    return sum(max(block.height for block in row) for row in rows)
