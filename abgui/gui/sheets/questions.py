"""The questions of the exercise that is open, a line for each."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QToolButton, QWidget

from abgui.exercises.questions.about_an_unknown import with_leaves_chosen
from abgui.exercises.questions.catalogue import summary_of
from abgui.exercises.questions.question import QuestionKind, QuestionSpec
from abgui.exercises.sheets.sheet import Exercise, letter_of, moved, with_question
from abgui.exercises.sheets.variant import can_be_added
from abgui.gui.sheets.document import SheetEditor
from abgui.gui.sheets.fields import MenuItem, PointsField, give_menu, link
from abgui.gui.sheets.question_form import QuestionForm, askings_for
from abgui.gui.widgets.controls import menu_text, plain_label, set_role, tooltip
from abgui.gui.widgets.layouts import NO_MARGINS, Stretch, column, row
from abgui.support.message import Message, Refusal, msg
from abgui.tree import Value

_NEED_THE_DIALOG = (QuestionKind.UNKNOWN, QuestionKind.CHOOSE_VALUES, QuestionKind.TEXT)

StepThrough = Callable[[Exercise, QuestionSpec | None], None]


class _Row(NamedTuple):
    words: QToolButton
    points: PointsField


class QuestionList(QWidget):
    def __init__(self, exercise: Exercise, editor: SheetEditor, step_through: StepThrough) -> None:
        super().__init__()
        self._step_through = step_through
        self._exercise = exercise
        self._editor, self._document, self._appearance = editor, editor.document, editor.host.appearance
        self.rows: list[_Row] = []
        self._lines: list[QWidget] = []

        self.adder = link("+ " + self._appearance.say(msg("Add a Question")))
        give_menu(self.adder, self._appearance, self._kinds)
        self._column = column(row(self.adder, Stretch()), on=self, margins=NO_MARGINS, spacing=2)

    def display(self, exercise: Exercise) -> None:
        self._exercise = exercise
        while len(self.rows) < len(exercise.questions):
            self._add_row(len(self.rows))
        for index, line in enumerate(self._lines):
            line.setVisible(index < len(exercise.questions))
        for (words, points), spec in zip(self.rows, exercise.questions, strict=False):
            summary = self._appearance.say(summary_of(spec, exercise.model))
            words.setText(menu_text(summary))
            words.setToolTip(tooltip(summary))
            points.display_points(spec.points)

    def _add_row(self, index: int) -> None:
        say, letter = self._appearance.say, letter_of(index)
        words, points, more = link(run=partial(self._edit, index)), PointsField(say), link("⋯")
        set_role(words, "question")
        words.setMinimumWidth(60)
        points.setAccessibleName(say(msg("Points for question {letter}", letter=letter)))
        points.edited.connect(partial(self._set_points, index))
        more.setAccessibleName(say(msg("More for question {letter}", letter=letter)))
        give_menu(more, self._appearance, partial(self._more, index))
        line, caption, unit = QWidget(), plain_label(letter, "note"), plain_label(say(msg("pt")), "note")
        caption.setFixedWidth(12)
        row(caption, words, Stretch(), points, unit, more, on=line, margins=(4, 0, 0, 0), spacing=4)
        self._column.insertWidget(index, line)
        self.rows.append(_Row(words, points))
        self._lines.append(line)

    def _kinds(self) -> list[MenuItem]:
        return [MenuItem(label, partial(self._add, spec)) for label, spec in askings_for(self._exercise).values()]

    def _add(self, spec: QuestionSpec) -> None:
        """The dialog opens only if there is more to say, if the same is already asked, or to say why it cannot be."""
        exercise = self._exercise
        if spec.kind is QuestionKind.UNKNOWN:
            with suppress(Refusal):
                spec = with_leaves_chosen(spec, exercise.model, exercise.unknown)
        kinds = {(each.kind, each.received) for each in exercise.questions}
        is_plain = spec.kind not in _NEED_THE_DIALOG and (spec.kind, spec.received) not in kinds
        if is_plain and can_be_added(spec, exercise) and spec.kind is QuestionKind.ESTIMATES:
            # It goes first, since the other questions need its answers.
            self._editor.change(msg("Add a Question"), replace(exercise, questions=(spec, *exercise.questions)))
        elif is_plain and can_be_added(spec, exercise):
            self._editor.set_question(exercise, len(exercise.questions), spec)
        else:
            self._ask_then_set(len(exercise.questions), spec)

    def _edit(self, index: int) -> None:
        self._ask_then_set(index, self._exercise.questions[index])

    def _ask_then_set(self, index: int, spec: QuestionSpec) -> None:
        form = QuestionForm(self._editor.host, self._exercise, self._document.variant_on_show, index, spec)
        if edited := form.ask(form.read):
            self._editor.set_question(edited.exercise, index, edited.spec)

    def _set_points(self, index: int, points: Value) -> None:
        spec = replace(self._exercise.questions[index], points=points)
        self._editor.change(msg("Points"), with_question(self._exercise, index, spec), self.rows[index].points)

    def _more(self, index: int) -> list[MenuItem]:
        questions = self._exercise.questions

        def become(name: Message, others: tuple[QuestionSpec, ...]) -> Callable[[], None]:
            return partial(self._editor.change, name, replace(self._exercise, questions=others))

        moving, removing = msg("Move the Question"), msg("Remove the Question")
        return [
            MenuItem(msg("Edit the Question…"), partial(self._edit, index)),
            MenuItem(
                msg("Step Through Its Search"),
                partial(self._step_through, self._exercise, questions[index]),
                questions[index].kind is not QuestionKind.TEXT,
            ),
            MenuItem(msg("Move Up"), become(moving, moved(questions, index, -1)), index > 0),
            MenuItem(msg("Move Down"), become(moving, moved(questions, index, 1)), index < len(questions) - 1),
            MenuItem(removing, become(removing, questions[:index] + questions[index + 1 :])),
        ]
