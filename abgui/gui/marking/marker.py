"""The script that is being marked, the question and the box that are in hand, and what each key does to them."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from fractions import Fraction

from PySide6.QtCore import QObject, Signal

from abgui.exercises.grading.marks import BoxMark, ClassMarks, QuestionMark, Script, exercise_of
from abgui.exercises.grading.scoring import ScoredQuestion, ScoredScript
from abgui.exercises.grading.words import node_of
from abgui.exercises.questions.mark_question import among_blanks, why_unreadable
from abgui.gui.marking.document import MarksDocument
from abgui.support.message import Message, Refusal, msg
from abgui.support.text import on_one_line
from abgui.tree.values import parse_value


class Marker(QObject):
    moved = Signal()  # to another script, question or box
    finished = Signal(Script)  # with this one, and back to the list

    def __init__(self, document: MarksDocument) -> None:
        super().__init__(document)
        self.document = document
        self.exercise: int | None = None  # The number of the only one to mark, if the work is shared that way.
        self.label = ""
        self.cell: int | None = None  # in a grid, by the rank of its blank
        self._blank: Script | None = None  # the script in hand, without its marks
        self._is_reviewing = False  # It was finished when it was taken up.
        document.returned_to.connect(self.take_up)
        document.replaced.connect(self.put_down)

    @property
    def script(self) -> Script | None:
        stored = self._blank and self.document.marks.by_key.get(self._blank.key)
        return stored if stored and not stored.is_absent else self._blank

    @property
    def scored(self) -> ScoredScript:
        assert self.script
        return self.document.scored(self.script)

    @property
    def current(self) -> ScoredQuestion:
        return self.scored.questions[self.label]

    def _in_scope(self, labels: list[str]) -> list[str]:
        return [label for label in labels if self.exercise in (None, exercise_of(label))]

    @property
    def _labels(self) -> list[str]:
        return self._in_scope(list(self.scored.questions))

    @property
    def _unmarked(self) -> list[str]:
        return self._in_scope(self.scored.unmarked)

    def take_up(self, script: Script, label: str = "") -> None:
        self._blank = replace(script, marks={}, disputes={})
        self._is_reviewing = not self._unmarked
        self.go_to(label or next(iter([*self._unmarked, *self._labels, *self.scored.questions])))

    def put_down(self) -> None:
        self._blank = None
        self.moved.emit()

    def finish(self) -> None:
        script = self.script
        self.put_down()
        if script:
            self.finished.emit(script)

    def go_to(self, label: str, cell: int | None = None) -> None:
        self.label, self.cell = label, cell
        self.moved.emit()

    def step(self, way: int) -> None:
        """Go to the question before (`way` is -1) or after (1)."""
        labels = list(self.scored.questions)
        self.go_to(labels[min(max(labels.index(self.label) + way, 0), len(labels) - 1)])

    def step_in_the_grid(self, way: int) -> None:
        if self.current.question.grid:
            count = len(self.current.question.blanks)
            first = 0 if way > 0 else count - 1
            self.go_to(self.label, first if self.cell is None else (self.cell + way) % count)

    def _go_on(self) -> None:
        """Go to the next question that needs a mark or, with none left, back to the list."""
        labels = list(self.scored.questions)
        wanted = self._labels if self._is_reviewing else self._unmarked
        later = [label for label in wanted if labels.index(label) > labels.index(self.label)]
        if following := later or self._unmarked:
            self.go_to(following[0])
        else:
            self.finish()

    def _set(self, name: Message, marks: Mapping[str, QuestionMark]) -> bool:
        script = self.script
        assert script
        for label, mark in marks.items():
            script = script.with_mark(label, mark)

        def change(before: ClassMarks) -> ClassMarks:
            return before.with_scripts(script) if script.marks or script.disputes else before.without(script)

        return self.document.edit(name, change, script, next(iter(marks)))

    def _set_current(self, mark: QuestionMark) -> bool:
        return self._set(msg("Mark Question {label}", label=self.label), {self.label: mark})

    def _ticked(self, label: str, is_right: bool) -> QuestionMark:
        """A question's mark, all right or all wrong. What the student wrote stays, and only its points change."""
        question, mark, _, _ = self.scored.questions[label]
        if mark.has_writing:
            return mark._replace(share=Fraction(is_right))
        return mark._replace(boxes=(is_right,) * len(question.blanks), share=None)

    def accept(self) -> None:
        """Go on. A question that has no mark is right, and one that has a mark keeps it."""
        if self.current.share is not None or self._set_current(self._ticked(self.label, True)):
            self._go_on()

    @property
    def ticks_a_cell(self) -> bool:
        """True if right and wrong are said of the cell in hand, and not of the whole question."""
        return self.cell is not None and isinstance(self._boxes_with({})[self.cell], bool)

    def tick(self, is_right: bool) -> None:
        if self.cell is not None and self.ticks_a_cell:
            self._set_boxes(self._boxes_with({self.current.question.blanks[self.cell]: is_right}))
        elif self._set_current(self._ticked(self.label, is_right)):
            self._go_on()

    def rest_right(self, *, of_the_exercise: bool = False) -> None:
        """Mark right what has no mark yet. What markers disagree on is left for a choice."""
        labels = [label for label in self._unmarked if label not in self.scored.script.disputes]
        own = [label for label in self._labels if exercise_of(label) == exercise_of(self.label)] or [self.label]
        if of_the_exercise:
            labels = [label for label in labels if label in own]
        if labels and not self._set(msg("Mark the Rest Right"), {label: self._ticked(label, True) for label in labels}):
            return
        self.label = own[-1] if of_the_exercise else list(self.scored.questions)[-1]
        self._go_on()

    def _boxes_with(self, changes: Mapping[Hashable, BoxMark]) -> tuple[BoxMark, ...]:
        """The question's boxes with these changed. Those that have no mark yet are right."""
        question, mark, _, _ = self.current
        boxes = mark.boxes or (True,) * len(question.blanks)
        return tuple(changes.get(blank, box) for blank, box in zip(question.blanks, boxes, strict=True))

    def _set_boxes(self, boxes: tuple[BoxMark, ...]) -> bool:
        return self._set_current(self.current.mark._replace(boxes=boxes, share=None))

    def toggle_cell(self, cell: int) -> None:
        """Mark a cell wrong, or right again. One that holds what the student wrote is only taken in hand."""
        self.go_to(self.label, cell)
        blank, box = self.current.question.blanks[cell], self._boxes_with({})[cell]
        if isinstance(box, bool):
            self._set_boxes(self._boxes_with({blank: not box}))

    def toggle_node(self, letter: str) -> None:
        """Mark the cell of the node with this name. Where it has two, they go wrong in turn, then both, then none."""
        question, boxes = self.current.question, self._boxes_with({})
        names = [question.names.shown(node_of(blank)) for blank in question.blanks] if question.grid else []
        wanted = letter if letter in names else letter.swapcase()
        cells = [cell for cell, name in enumerate(names) if name == wanted][
            : len(question.grid.rows if question.grid else [])
        ]
        if len(cells) == 2 and all(isinstance(boxes[cell], bool) for cell in cells):
            alpha, beta = (boxes[cell] for cell in cells)
            changes = {question.blanks[cells[0]]: not alpha, question.blanks[cells[1]]: beta if alpha else not beta}
            self.go_to(self.label, cells[1] if beta and not alpha else cells[0])
            self._set_boxes(self._boxes_with(changes))
        elif cells:
            self.toggle_cell(cells[0])

    def unmark(self) -> None:
        """Take the mark away. What the student wrote goes only once any points chosen for it have gone."""
        mark = self.current.mark
        keeps_its_boxes = mark.has_writing and mark.share is not None
        self._set_current(QuestionMark(mark.boxes if keeps_its_boxes else (), None, mark.comment))

    def choose(self, mark: QuestionMark) -> None:
        """Settle a disagreement."""
        if self._set_current(mark):
            self._go_on()

    def set_points(self, text: str, *, goes_on: bool) -> None:
        most, share = self.current.question.spec.points, None
        if text.strip():
            refusal = Refusal(msg("Type a number from 0 to {most}.", most=most))
            try:
                points = parse_value(text)
            except Refusal:
                raise refusal from None
            if not 0 <= points <= most:
                raise refusal
            share = (Fraction(points) / Fraction(most)).limit_denominator(10**12) if most else Fraction(1)
        if self._set_current(self.current.mark._replace(share=share)) and goes_on and share is not None:
            self._go_on()

    def set_written(self, text: str, *, goes_on: bool) -> None:
        """Take what the student wrote: in the cell in hand, in the cells that the text names, or in the one box."""
        question, text = self.current.question, on_one_line(text)
        typed = among_blanks(question, text) if self.cell is None else {question.blanks[self.cell]: text}
        if cause := why_unreadable(question, [typed.get(blank) for blank in question.blanks]):
            raise Refusal(cause)
        if typed and self._set_boxes(self._boxes_with(typed)) and goes_on and question.grid is None:
            self._go_on()

    def set_comment(self, text: str) -> None:
        if self.label in self.scored.script.disputes:
            raise Refusal(msg("Settle the disagreement first."))
        self._set(msg("Comment"), {self.label: self.current.mark._replace(comment=on_one_line(text))})
