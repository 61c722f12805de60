"""The key, laid out as one student's paper, with their marks on it. It takes the keys and clicks that mark."""

from collections.abc import Callable, Iterator
from functools import partial, reduce

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter

from abgui.drawing.painter import paint
from abgui.drawing.shapes import Box, Line, Rect, Shape, Stroke, label
from abgui.drawing.theme import LIGHT
from abgui.exercises.grading.class_list import Student
from abgui.exercises.grading.marks import Script
from abgui.exercises.grading.scoring import ScoredQuestion, ScoredScript, Verdict, rounded_points
from abgui.exercises.grading.words import typeset
from abgui.exercises.questions.question import QuestionKind
from abgui.export.pages import Page
from abgui.export.sheets.layout import SHEET_MARGIN
from abgui.export.sheets.student_pdf import AnswerBox, StudentPages
from abgui.gui.dialogs.previews import PageView
from abgui.gui.marking.marker import Marker
from abgui.gui.widgets.preferences import Appearance
from abgui.support.message import msg

_WASHES = {Verdict.RIGHT: "#e3f5ec", Verdict.WRONG: "#fbd9e4", Verdict.FOLLOWS: LIGHT.halo_wash}
Key = Qt.Key


class MarkedPaper(PageView):
    points_begun = Signal(str)  # with the digit typed
    writing_wanted = Signal()
    comment_wanted = Signal()

    def __init__(self, marker: Marker, appearance: Appearance) -> None:
        super().__init__(appearance)
        self._marker = marker
        self._laid_out: StudentPages | None = None
        self._scored: ScoredScript | None = None
        self.boxes: list[AnswerBox] = []
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        appearance.translated(self, accessibleName=msg("The key, laid out as this script"))

    def show_script(self, laid_out: StudentPages, script: Script | None) -> None:
        document = self._marker.document
        self._laid_out, self._scored = laid_out, document.scored(script) if script else None
        if not (script and self._scored):
            self.boxes = []
            self.display([])
            return
        student = document.marks.class_list.find(script.student) or (
            Student(script.student, ()) if script.student else None
        )
        self.boxes = laid_out.boxes(self._scored.variant_index)
        pages = laid_out.pages(self._scored.variant_index, student)
        self.display([page._replace(draw=partial(self._draw, number, page)) for number, page in enumerate(pages)])

    def follow(self) -> None:
        """Scroll to the question in hand, with as much of its tree as fits. With none, go to the top."""
        own = [box for box in self.boxes if box.label == self._marker.label] if self._marker.script else []
        if own and self._laid_out:
            cell = self._marker.cell
            top, last = (self._laid_out.tops[own[0].label], own[-1]) if cell is None else (own[cell], own[cell])
            self.bring_into_view((top.page, top.rect.top - 16), (last.page, last.rect.bottom + 8))
        else:
            self.verticalScrollBar().setValue(0)

    def _draw(self, number: int, page: Page, painter: QPainter) -> None:
        assert self._scored
        boxes = [box for box in self.boxes if box.page == number]
        verdicts = [(box, _verdict_on(box, self._scored.questions[box.label])) for box in boxes]
        paint(painter, [Box(box.rect, 1, _WASHES[verdict]) for box, verdict in verdicts if verdict])
        page.draw(painter)
        shapes: list[Shape | None] = [_struck(box.rect) for box, verdict in verdicts if verdict is Verdict.WRONG]
        for box, verdict in verdicts:
            if verdict in (Verdict.WRONG, Verdict.FOLLOWS):
                shapes[:0] = self._what_was_written(box, _WASHES[verdict])
        shapes += [self._in_the_margin(box, page) for box in boxes if box.rank == 0]
        paint(painter, filter(None, [*shapes, *self._cursor(boxes)]))

    def _what_was_written(self, box: AnswerBox, wash: str) -> list[Shape | None]:
        """Where the student's wrong answer is known, the box shows it in red, above the right one."""
        assert self._scored
        (question, mark, _, _), rect = self._scored.questions[box.label], box.rect
        if (
            not (mark.boxes and isinstance(written := mark.boxes[box.rank], str))
            or question.spec.kind is QuestionKind.TEXT
        ):
            return []
        x, room, size = rect.centre[0], rect.width - 4, min(rect.height * 0.4, 10)
        right = self._appearance.say(question.key_in_box(question.blanks[box.rank]))
        return [
            Box(rect.grown(-0.6), 1, wash),
            label(
                typeset(written) or self._appearance.say(msg("empty")),
                (x, rect.top + 0.28 * rect.height),
                size,
                LIGHT.cut,
                room,
            ),
            label(right, (x, rect.top + 0.73 * rect.height), size, LIGHT.max, room),
        ]

    def _in_the_margin(self, box: AnswerBox, page: Page) -> Shape | None:
        assert self._scored
        scored, at = self._scored.questions[box.label], (page.width - SHEET_MARGIN / 2 + 1, box.rect.centre[1])
        if box.label in self._scored.script.disputes:
            return label("≠", at, 16, LIGHT.min, SHEET_MARGIN)
        if scored.share is None or scored.points is None:
            return None
        sign, colour = ("✓", LIGHT.best) if scored.share == 1 else ("", LIGHT.min) if scored.share else ("✗", LIGHT.cut)
        points = self._appearance.say(rounded_points(scored.points)) if scored.question.spec.points else ""
        return label(sign + points, at, 11, colour, SHEET_MARGIN - 6)

    def _cursor(self, boxes: list[AnswerBox]) -> Iterator[Shape]:
        marker = self._marker
        if marker.script and (own := [box for box in boxes if box.label == marker.label]):
            yield Box(reduce(Rect.united, (box.rect for box in own)).grown(2), 3, None, Stroke(LIGHT.max, 2.5))
            yield from (
                Box(box.rect.grown(-1), 1, None, Stroke(LIGHT.ink, 2)) for box in own if box.rank == marker.cell
            )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A click takes a question in hand, and marks a cell of its grid wrong, or right again."""
        place, marker = self.place_at(event.position()), self._marker
        box = next((box for box in self.boxes if place and box.page == place[0] and box.rect.contains(place[1])), None)
        if box and self._scored and event.button() == Qt.MouseButton.LeftButton:
            if marker.script is None:
                marker.take_up(self._scored.script, box.label)
            elif self._scored.questions[box.label].question.grid:
                marker.go_to(box.label, box.rank)
                marker.toggle_cell(box.rank)
            else:
                marker.go_to(box.label)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab marks the rest of the exercise. Shift+Tab still leaves."""
        return False if forward and self._marker.script else super().focusNextPrevChild(forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        marker, text = self._marker, event.text()
        by_key: dict[int, Callable[[], object]] = {
            Key.Key_Escape: marker.finish,
            Key.Key_Tab: partial(marker.rest_right, of_the_exercise=True),
            Key.Key_Up: partial(marker.step, -1),
            Key.Key_Down: partial(marker.step, 1),
            Key.Key_Left: partial(marker.step_in_the_grid, -1),
            Key.Key_Right: partial(marker.step_in_the_grid, 1),
            Key.Key_Delete: marker.unmark,
            Key.Key_Backspace: marker.unmark,
            Key.Key_Return: self.writing_wanted.emit,
            Key.Key_Enter: self.writing_wanted.emit,
            Key.Key_F2: self.comment_wanted.emit,
        }
        # These go by the character, since keyboards place it differently. The keypad has +, - and *.
        by_text: dict[str, Callable[[], object]] = {
            " ": marker.accept,
            "+": partial(marker.tick, True),
            "-": partial(marker.tick, False),
            "=": marker.rest_right,
            "*": marker.rest_right,
        }
        is_an_arrow = event.key() in (Key.Key_Up, Key.Key_Down, Key.Key_Left, Key.Key_Right)
        if marker.script is None:
            super().keyPressEvent(event)
        elif event.isAutoRepeat() and not is_an_arrow:  # A key that is held down must not mark a whole script.
            event.accept()
        elif act := by_key.get(event.key()) or by_text.get(text):
            act()
        elif text and text in "0123456789.,":
            self.points_begun.emit(text)
        elif text.isalpha():
            marker.toggle_node(text)
        else:
            super().keyPressEvent(event)


def _verdict_on(box: AnswerBox, scored: ScoredQuestion) -> Verdict | None:
    """A lone box goes by its points, where the teacher has chosen them."""
    if scored.mark.share is not None and not (scored.question.grid and scored.verdicts):
        return Verdict.RIGHT if scored.share == 1 else Verdict.FOLLOWS if scored.share else Verdict.WRONG
    return scored.verdicts[box.rank] if scored.verdicts else None


def _struck(rect: Rect) -> Shape:
    """A stroke across a corner, which tells a wrong box without its colour, and leaves its answer legible."""
    return Line((rect.right - 9, rect.top + 1), (rect.right - 1, rect.top + 9), Stroke(LIGHT.cut, 2.2))
