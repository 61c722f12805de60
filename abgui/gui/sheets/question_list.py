"""The questions of the exercise that is open."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QHBoxLayout, QToolButton, QVBoxLayout, QWidget

from abgui.drawing.painter import Qt
from abgui.exercises.questions.about_an_unknown import with_leaves_chosen
from abgui.exercises.questions.asked import Ask, Asked
from abgui.exercises.questions.catalogue import QUESTIONS, can_be_asked, summary_of
from abgui.exercises.sheets.edits import moved, with_question
from abgui.exercises.sheets.sheet import Exercise, letter_of
from abgui.gui.sheets.document import SheetDocument
from abgui.gui.sheets.editor import SheetEditor
from abgui.gui.sheets.fields import MenuItem, PointsField, give_menu, link
from abgui.gui.sheets.question_form import QuestionForm
from abgui.gui.widgets.appearance import Appearance
from abgui.gui.widgets.controls import menu_text, plain_label, tooltip
from abgui.gui.widgets.style import set_role
from abgui.support.message import Message, Refusal, msg
from abgui.tree.values import Value


class _Row(NamedTuple):
    words: QToolButton
    points: PointsField


class QuestionList(QWidget):
    def __init__(
        self, exercise: Exercise, document: SheetDocument, editor: SheetEditor, appearance: Appearance
    ) -> None:
        super().__init__()
        self._exercise = exercise
        self._document = document
        self._editor = editor
        self._appearance = appearance
        self.rows: list[_Row] = []
        self._lines: list[QWidget] = []
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(2)
        self.adder = link("+ " + appearance.say(msg("Add a Question")))
        give_menu(self.adder, appearance, self._kinds)
        self._column.addWidget(self.adder, alignment=Qt.AlignmentFlag.AlignLeft)

    def display(self, exercise: Exercise) -> None:
        self._exercise = exercise
        while len(self.rows) < len(exercise.questions):
            self._add_row(len(self.rows))
        for index, line in enumerate(self._lines):
            line.setVisible(index < len(exercise.questions))
        for row, asked in zip(self.rows, exercise.questions, strict=False):
            summary = self._appearance.say(summary_of(asked, exercise.model))
            row.words.setText(menu_text(summary))
            row.words.setToolTip(tooltip(summary))
            row.points.display_points(asked.points)

    def _add_row(self, index: int) -> None:
        say, letter = self._appearance.say, letter_of(index)
        words, points, more = link(run=partial(self._edit, index)), PointsField(say), link("⋯")
        set_role(words, "question")
        words.setMinimumWidth(60)
        points.setAccessibleName(say(msg("Points for question {letter}", letter=letter)))
        points.edited.connect(partial(self._set_points, index))
        more.setAccessibleName(say(msg("More for question {letter}", letter=letter)))
        give_menu(more, self._appearance, partial(self._more, index))
        line = QWidget()
        row = QHBoxLayout(line)
        row.setContentsMargins(4, 0, 0, 0)
        row.setSpacing(4)
        caption = plain_label(letter, "note")
        caption.setFixedWidth(12)
        row.addWidget(caption)
        row.addWidget(words)
        row.addStretch()
        for widget in (points, plain_label(say(msg("pt")), "note"), more):
            row.addWidget(widget)
        self._column.insertWidget(index, line)
        self.rows.append(_Row(words, points))
        self._lines.append(line)

    def _kinds(self) -> list[MenuItem]:
        """Those that this tree has no answer to are greyed."""
        tree = self._exercise.model
        return [
            MenuItem(
                kind.label, partial(self._add, ask), ask in (Ask.UNKNOWN, Ask.TEXT) or can_be_asked(Asked(ask), tree)
            )
            for ask, kind in QUESTIONS.items()
        ]

    def _add(self, ask: Ask) -> None:
        """The dialog opens only if there is more to say, or if the same is already asked."""
        exercise, asked = self._exercise, Asked(ask)
        if ask is Ask.UNKNOWN:
            with suppress(Refusal):
                asked = with_leaves_chosen(asked, exercise.model, exercise.unknown)
        if ask in (Ask.UNKNOWN, Ask.TEXT) or any(each.ask is ask for each in exercise.questions):
            self._ask_then_set(len(exercise.questions), asked)
        else:
            self._editor.set_question(exercise, len(exercise.questions), asked)

    def _edit(self, index: int) -> None:
        self._ask_then_set(index, self._exercise.questions[index])

    def _ask_then_set(self, index: int, asked: Asked) -> None:
        form = QuestionForm(self.window(), self._appearance.say, self._exercise, self._document.variant_on_show, asked)
        if answer := form.ask(form.read):
            self._editor.set_question(self._exercise, index, answer)

    def _set_points(self, index: int, points: Value) -> None:
        asked = replace(self._exercise.questions[index], points=points)
        self._editor.change(msg("Points"), with_question(self._exercise, index, asked), self.rows[index].points)

    def _more(self, index: int) -> list[MenuItem]:
        questions = self._exercise.questions

        def become(name: Message, others: tuple[Asked, ...]) -> Callable[[], None]:
            return partial(self._editor.change, name, replace(self._exercise, questions=others))

        moving, removing = msg("Move the Question"), msg("Remove the Question")
        return [
            MenuItem(msg("Edit the Question…"), partial(self._edit, index)),
            MenuItem(msg("Move Up"), become(moving, moved(questions, index, -1)), index > 0),
            MenuItem(msg("Move Down"), become(moving, moved(questions, index, 1)), index < len(questions) - 1),
            MenuItem(removing, become(removing, questions[:index] + questions[index + 1 :])),
        ]
