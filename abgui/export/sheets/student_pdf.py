"""Each student's pages, for a PDF or a preview. They are laid out once, so a box is in one place on every variant."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from itertools import product, zip_longest
from typing import Any, NamedTuple

from PySide6 import QtGui

from abgui.drawing.painter import paint
from abgui.drawing.shapes import Box, Line, Rect, Shape, Stroke, label
from abgui.drawing.theme import PRINT
from abgui.exercises.grading.class_list import Student
from abgui.exercises.questions.question import Question
from abgui.explain.language import Language
from abgui.export.flow import BODY, Flow, PagePosition
from abgui.export.pages import Page, Paragraph, paint_picture
from abgui.export.picture import Plan
from abgui.export.sheets.layout import (
    CELL_HEIGHT,
    COMFORTABLE_SCALE,
    INDENT,
    LINE,
    NAME_HEIGHT,
    NAME_SIZE,
    SHARE_OF_A_BOX,
    SHEET_MARGIN,
    SectionPlace,
    SheetLayout,
    Strip,
    written_on_the_name_line,
)
from abgui.export.sheets.printed import PrintedExercise, PrintedQuestion, Section
from abgui.export.solution import paragraphs
from abgui.support.message import excerpt, joined, msg
from abgui.support.progress import report

_SMALL = 8
_SIZES_TO_TRY = (11, 10, 9, 8, 7, 6, 5.5)  # for what is written in a box
_RIM = Stroke(PRINT.ink, 0.7)
_SCALE_WORTH_A_NEW_PAGE = 0.37
_LARGEST_SCALES = (1, 0.41, _SCALE_WORTH_A_NEW_PAGE, COMFORTABLE_SCALE)  # Trees shrink only if that saves a page.


class _Block(NamedTuple):
    """A piece of a page, which paints itself in the room that it is given."""

    height: float
    paint: Callable[[QtGui.QPainter, Rect], None]
    question: PrintedQuestion | None = None  # if it holds some of that question's boxes:
    boxes: Callable[[Rect], dict[int, Rect]] = lambda rect: {}  # by the rank of their blank


_NOTHING = _Block(0, lambda painter, rect: None)
_Row = Sequence[_Block]  # What stands in one place on each variant, or the one block that they all have.


class AnswerBox(NamedTuple):
    label: str  # of its question, such as 2b
    rank: int  # of its blank among the question's
    page: int
    rect: Rect


class _Words(NamedTuple):
    """All of a section but its tree."""

    opening: list[_Row]
    questions: list[list[_Row]]


class StudentPages:
    def __init__(self, layout: SheetLayout, *, with_answers: bool = False) -> None:
        """`with_answers`, the pages are the key: the same, with the boxes filled in and the cuts on the trees."""
        self._layout = layout
        self._with_answers = with_answers
        self._set = _Typesetter(layout.say, layout.width)
        places = [SectionPlace(model.number, rank) for model in layout.models for rank in range(len(model.sections))]
        self._words = {place: self._words_of(place) for place in places}
        self._head_heights: list[float] = []
        self.follow_the_heading()

    def follow_the_heading(self) -> None:
        """Lay the pages out again if a new title or new instructions take other lines than before."""
        heights = [block.height for block in self._header(0)]
        if heights != self._head_heights:
            self._head_heights = heights
            self.count = self._lay_out(min(_LARGEST_SCALES, key=self._lay_out))

    def _lay_out(self, largest_scale: float) -> int:
        """Give every row its place, with no tree above this scale, and return the number of pages."""
        layout = self._layout
        self._flow = Flow(layout.say, layout.sheet.paper, landscape=layout.landscape, margin=SHEET_MARGIN)
        self._placed: list[tuple[PagePosition, _Row]] = []
        self._numbers: list[int] = []  # of the exercise that each of those belongs to
        self.tops: dict[str, PagePosition] = {}  # by label: of the section that a question is in
        self.starts: list[PagePosition] = []  # of each exercise
        self._flow.new_page()
        self._head = list(map(self._flow.reserve, self._head_heights))
        for place in self._words:
            self._put_section(place, largest_scale if layout.has_several_trees else 1)
            self._numbers += [place.number] * (len(self._placed) - len(self._numbers))
        return (self._placed[-1][0] if self._placed else self._head[-1]).page + 1

    def would_share_sheets(self, papers: int) -> bool:
        """True if printing on both sides would put two students on one sheet. Nobody does that with single pages."""
        return papers > 1 and not self._layout.sheet.two_sided and self.count > 1 and self.count % 2 == 1

    def pages(self, variant_index: int, student: Student | None = None) -> list[Page]:
        """One student's pages. For printing on both sides, a blank one keeps the next student off the last's back."""
        draw = partial(self._paint, variant_index, student)
        pages = [Page(*self._layout.size, partial(draw, number)) for number in range(self.count)]
        if self._layout.sheet.two_sided and self.count % 2 and not self._with_answers:
            pages.append(Page(*self._layout.size, lambda painter: None))
        return pages

    def boxes(self, variant_index: int) -> list[AnswerBox]:
        found = []
        for (place, row), number in zip(self._placed, self._numbers, strict=True):
            block = row[variant_index if len(row) > 1 else 0]
            if block.question:
                label = f"{number}{block.question.letter}"
                found += [AnswerBox(label, rank, place.page, rect) for rank, rect in block.boxes(place.rect).items()]
        return found

    def _paint(self, variant_index: int, student: Student | None, number: int, painter: QtGui.QPainter) -> None:
        for place, block in zip(self._head, self._header(variant_index, student), strict=True):
            if place.page == number:
                block.paint(painter, place.rect)
        for place, row in self._placed:
            if place.page == number:
                block = row[variant_index if len(row) > 1 else 0]
                block.paint(painter, place.rect)
                if self._with_answers and block.question:
                    self._set.fill_in(painter, block.question.question, block.boxes(place.rect))
        if self.count > 1:  # So that a page which comes loose finds its way back.
            layout = self._layout
            words = [excerpt(layout.title, 60), student and excerpt(student.called), layout.variant_name(variant_index)]
            words.append(f"{number + 1} / {self.count}")
            footer = self._set.paragraph(joined(" · ", filter(None, words)), layout.width, _SMALL, colour=PRINT.muted)
            footer.paint(painter, (layout.size.width - footer.width) / 2, layout.size.height - SHEET_MARGIN + 4)

    def _put(self, rows: Iterable[_Row]) -> None:
        for row in rows:
            self._placed.append((self._flow.reserve(_height([row])), row))

    def _header(self, variant_index: int, student: Student | None = None) -> list[_Block]:
        layout = self._layout
        blocks = [
            self._set.title(layout.title, layout.variant_name(variant_index)),
            self._set.name_line(student, self._with_answers),
        ]
        for paragraph in paragraphs(layout.sheet.instructions):
            blocks += self._set.lines(paragraph)
        return blocks

    def _put_section(self, place: SectionPlace, largest_scale: float) -> None:
        """Place a section, on one page if it can be, with its tree a little smaller if need be."""
        layout, flow, (opening, questions) = self._layout, self._flow, self._words[place]
        words, is_the_first = _height(opening) + sum(map(_height, questions)) + 4, place == (1, 0)
        is_squeezed = flow.room - words < layout.picture_height(place, min(_SCALE_WORTH_A_NEW_PAGE, largest_scale))
        fits_a_page = layout.height - words >= layout.picture_height(place, COMFORTABLE_SCALE)
        if is_squeezed and fits_a_page and not is_the_first:
            flow.new_page()
        height = min(layout.picture_height(place, largest_scale), flow.room - words)
        if height < layout.picture_height(place, COMFORTABLE_SCALE):  # Some questions must go on the next page.
            height = layout.picture_height(place, _SCALE_WORTH_A_NEW_PAGE)
        if _height(opening) + height < layout.height and not is_the_first:
            flow.keep(_height(opening) + height)
        if place.rank == 0:
            self.starts.append(flow.reserve(0))
        sections = [exercise.sections[place.rank] for exercise in layout.variants[place.number]]
        self.tops |= {f"{place.number}{printed.letter}": flow.reserve(0) for printed in sections[0].questions}
        self._put(opening)
        if plans := layout.plans_at(place):
            solved = [partial(layout.solved_by_hand, section) if self._with_answers else None for section in sections]
            self._put(
                [
                    [
                        self._set.picture(plan, layout.scale_of(plan, height), height, own)
                        for plan, own in zip(plans, solved, strict=True)
                    ]
                ]
            )
        flow.space(3)
        for question in questions:
            flow.keep(min(_height(question), layout.height / 2))
            self._put(question)

    def _words_of(self, place: SectionPlace) -> _Words:
        layout, questions = self._layout, []
        sections = [exercise.sections[place.rank] for exercise in layout.variants[place.number]]
        for index, printed in enumerate(zip(*(section.questions for section in sections), strict=True)):
            if layout.has_box_beside(place, index):
                questions.append(_rows(map(self._prompt_beside_a_box, printed)))
            else:  # The boxes have rows of their own, since a prompt may take more lines on some variants.
                questions.append(_rows(map(self._prompt, printed)) + _rows(map(self._boxes, printed)))
        opening = _rows(map(self._heading, sections))
        if place.rank == 0:
            # Even an exercise that is the same for all opens differently where an earlier one has other conventions.
            exercises = (layout.on_paper(place.number, index) for index in range(layout.sheet.variant_count))
            opening = _rows(map(self._opening, exercises)) + opening
        return _Words(opening, questions)

    def _opening(self, exercise: PrintedExercise) -> list[_Block]:
        blocks = [_NOTHING._replace(height=8), *self._set.lines(exercise.heading, 11.5, bold=True)]
        for paragraph in exercise.statement:
            blocks += self._set.lines(paragraph)
        return blocks + self._set.lines(exercise.conventions, _SMALL, colour=PRINT.muted)

    def _heading(self, section: Section) -> list[_Block]:
        if not section.heading:
            return []
        return [
            _NOTHING._replace(height=5),
            *self._set.lines(section.heading, bold=True),
            *self._set.lines(section.remark, _SMALL),
        ]

    def _prompt_beside_a_box(self, printed: PrintedQuestion) -> list[_Block]:
        prompt = joined(" ", printed.prompt_with_points(self._layout.say))
        block = self._set.beside_a_box(prompt, printed.remark)._replace(question=printed)
        return [self._set.lettered(printed.letter, block)]

    def _prompt(self, printed: PrintedQuestion) -> list[_Block]:
        prompt = printed.prompt_with_points(self._layout.say)
        first, *others = (line for paragraph in prompt for line in self._set.lines(paragraph, indent=INDENT))
        return [self._set.lettered(printed.letter, first), *others, *self._set.lines(printed.remark, _SMALL, INDENT)]

    def _boxes(self, printed: PrintedQuestion) -> list[_Block]:
        strips = self._layout.strips_of(printed.question, self._layout.width)
        blocks = list(map(self._set.strip, strips)) or [self._set.box(printed.question.lines)]
        return [block._replace(question=printed) for block in blocks]


def _rows(blocks_of_each_variant: Iterable[list[_Block]]) -> list[_Row]:
    report(0)
    return list(zip_longest(*blocks_of_each_variant, fillvalue=_NOTHING))


def _height(rows: Iterable[_Row]) -> float:
    return sum(max(block.height for block in row) for row in rows)


class _Typesetter:
    """Makes the blocks of a student's page."""

    def __init__(self, say: Language, width: float) -> None:
        self._say, self._width = say, width
        self._paragraph = cache(partial(Paragraph, say=say))  # Most are the same on every variant.

    def paragraph(self, content: object, width: float, size: float = BODY, **style: Any) -> Paragraph:
        return self._paragraph(self._say(content), width=width, size=size, **style)

    def lines(self, content: object, size: float = BODY, indent: float = 0, **style: Any) -> list[_Block]:
        """A block for each line, so that a long text can run onto the next page."""
        if not self._say(content):
            return []
        paragraph = self.paragraph(content, self._width - indent, size, **style)

        def line(number: int) -> _Block:
            def draw(painter: QtGui.QPainter, rect: Rect) -> None:
                paragraph.paint(painter, rect.left + indent, rect.top, range(number, number + 1))

            return _Block(paragraph.line_height + (0.4 * size if number == paragraph.lines - 1 else 0), draw)

        return list(map(line, range(paragraph.lines)))

    def title(self, title: str, variant_name: object) -> _Block:
        left = self.paragraph(excerpt(title, 300), self._width - (95 if variant_name else 0), 16, bold=True)
        right = self.paragraph(variant_name, 95, 11, bold=True)

        def draw(painter: QtGui.QPainter, rect: Rect) -> None:
            left.paint(painter, rect.left, rect.top)
            right.paint(painter, rect.right - right.width, rect.top + 5)

        return _Block(left.height, draw)

    def name_line(self, student: Student | None, is_the_key: bool) -> _Block:
        name, number = written_on_the_name_line(student, is_the_key)
        fields = ((msg("Name:"), name, 0, 0.66), (msg("Number:"), number, 0.68, 1))

        def draw(painter: QtGui.QPainter, rect: Rect) -> None:
            y = rect.top + 22
            for words, written, start, end in fields:
                caption, x = self.paragraph(words, self._width), rect.left + start * rect.width
                caption.paint(painter, x, y - 11)
                line = Line((x + caption.width + 5, y), (rect.left + end * rect.width, y), Stroke(PRINT.faded, 0.5))
                paint(painter, [line])
                self._fitted(painter, written, Rect(line.start[0], y - 14, line.end[0], y + 1), PRINT.ink)

        return _Block(32, draw)

    def picture(self, plan: Plan, scale: float, height: float, solved: Callable[[], Plan] | None) -> _Block:
        def draw(painter: QtGui.QPainter, rect: Rect) -> None:
            picture = (solved() if solved else plan).drawn()
            paint_picture(painter, picture, rect.centre[0] - plan.view.width * scale / 2, rect.top, scale)

        return _Block(height, draw)

    def lettered(self, letter: str, block: _Block) -> _Block:
        def draw(painter: QtGui.QPainter, rect: Rect) -> None:
            self.paragraph(f"{letter}.", 2 * INDENT, bold=True).paint(painter, rect.left, rect.top)
            block.paint(painter, rect)

        return block._replace(paint=draw)

    def beside_a_box(self, prompt: object, remark: object) -> _Block:
        box_width = SHARE_OF_A_BOX * self._width
        width = self._width - box_width - INDENT - 10
        words, small = self.paragraph(prompt, width), self.paragraph(remark, width)
        has_remark = bool(self._say(remark))

        def draw(painter: QtGui.QPainter, rect: Rect) -> None:
            words.paint(painter, rect.left + INDENT, rect.top)
            if has_remark:
                small.paint(painter, rect.left + INDENT, rect.top + words.height)
            paint(painter, [Box(boxes(rect)[0], 2, None, _RIM)])

        def boxes(rect: Rect) -> dict[int, Rect]:
            return {0: Rect(rect.right - box_width, rect.top - 2, rect.right, rect.top - 2 + LINE)}

        return _Block(max(words.height + (small.height if has_remark else 0), LINE) + 5, draw, boxes=boxes)

    def box(self, lines: int) -> _Block:
        def boxes(rect: Rect) -> dict[int, Rect]:
            return {0: Rect(rect.left + INDENT, rect.top, rect.right, rect.bottom - 8)}

        def draw(painter: QtGui.QPainter, rect: Rect) -> None:
            paint(painter, [Box(boxes(rect)[0], 2, None, _RIM)])

        return _Block(lines * (LINE - 4) + 8, draw, boxes=boxes)

    def strip(self, strip: Strip) -> _Block:
        def x_of(column: int, rect: Rect) -> float:
            return rect.left + INDENT + (column + 0.5) * strip.cell_width

        def y_of(row: int, rect: Rect) -> float:
            return rect.top + NAME_HEIGHT + (row + 0.5) * CELL_HEIGHT

        def boxes(rect: Rect) -> dict[int, Rect]:
            cells = product(range(len(strip.names)), range(len(strip.rows)))
            return {
                rank: Rect.around(x_of(column, rect), y_of(row, rect), strip.cell_width, CELL_HEIGHT)
                for rank, (column, row) in enumerate(cells, strip.first_blank)
            }

        def draw(painter: QtGui.QPainter, rect: Rect) -> None:
            shapes: list[Shape | None] = [Box(cell, 0, None, _RIM) for cell in boxes(rect).values()]
            for column, name in enumerate(strip.names):
                at = x_of(column, rect), rect.top + NAME_HEIGHT / 2
                shapes.append(label(name, at, NAME_SIZE, PRINT.ink, strip.cell_width - 2))
            for row, words in enumerate(strip.rows):
                shapes.append(label(self._say(words), (rect.left + INDENT / 2, y_of(row, rect)), 10, PRINT.ink, INDENT))
            paint(painter, filter(None, shapes))

        return _Block(strip.height + 3, draw, boxes=boxes)

    def fill_in(self, painter: QtGui.QPainter, question: Question, boxes: dict[int, Rect]) -> None:
        blanks = question.blanks
        for rank, box in boxes.items():
            self._fitted(painter, question.key_in_box(blanks[rank]), box, PRINT.max, centred=bool(question.grid))

    def _fitted(self, painter: QtGui.QPainter, content: object, box: Rect, colour: str, centred: bool = False) -> None:
        """Write in a box, as large as fits. What does not fit even in small letters is cut short, visibly."""
        text, margin = re.sub("(?<=[≤≥≈]) ", "\N{NO-BREAK SPACE}", self._say(content)), 1 if centred else 5
        while text:
            for size in _SIZES_TO_TRY:
                words = self.paragraph(text, box.width - 2 * margin, size, bold=True, colour=colour)
                if words.height <= box.height + 1:
                    x = box.centre[0] - words.width / 2 if centred and words.lines == 1 else box.left + margin
                    words.paint(painter, x, box.centre[1] - words.height / 2 + 0.08 * size)
                    return
            text = excerpt(text, len(text) * 3 // 4) if len(text) > 2 else ""
