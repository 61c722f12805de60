"""The exercises, one under the other: a line for each, and all the fields of the one that is open."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox, QFrame, QPushButton, QScrollArea, QSizePolicy, QWidget

from abgui.exercises.questions.question import points_in_words, total_points
from abgui.exercises.sheets.cheating import earnings_in_words, likeness_of
from abgui.exercises.sheets.make_variants import why_not_varied
from abgui.exercises.sheets.sheet import Exercise, teachers_words, with_teachers_words
from abgui.exercises.sheets.variant import usual_statement, variant_of
from abgui.explain.language import language
from abgui.gui.sheets.document import SheetEditor
from abgui.gui.sheets.fields import SheetParagraphs, link
from abgui.gui.sheets.questions import QuestionList, StepThrough
from abgui.gui.widgets.controls import SheetLine, action_button, plain_label, set_role, tooltip
from abgui.gui.widgets.layouts import NO_MARGINS, Stretch, column, row
from abgui.gui.widgets.preferences import Appearance
from abgui.support.message import Message, Refusal, excerpt, formula, joined, msg

_LONGEST_NOTES = 140  # characters on show


def _problem_with(exercise: Exercise) -> Message | None:
    try:
        variant_of(exercise, 0)
    except Refusal as refusal:
        return refusal.message
    return None


class ClosedCard(QPushButton):
    def __init__(self, appearance: Appearance) -> None:
        super().__init__()
        set_role(self, "card")
        self._appearance = appearance
        self._number = plain_label(role="heading")
        self._title = plain_label(role="heading")
        self.summary = plain_label()
        self._title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        row(self._number, Stretch(self._title), self.summary, on=self, margins=(13, 0, 12, 0), spacing=12)

    def display(self, number: int, exercise: Exercise, has_variants: bool) -> None:
        """`has_variants` is about the whole sheet."""
        say, name = self._appearance.say, msg("Exercise {number}", number=number)
        parts = [points_in_words(total_points(exercise.questions))]
        problem = _problem_with(exercise)
        if problem:
            parts.insert(0, msg("unfinished"))
        elif has_variants:
            parts.insert(0, msg("different for each") if exercise.is_varied else msg("the same for all"))
        self._number.setText(str(number))
        self._title.setText(excerpt(" ".join(exercise.title.split()), 200) or say(name))
        self.summary.setText(say(joined(" · ", parts)))
        set_role(self.summary, "error" if problem else "note")
        self.setAccessibleName(say(joined(", ", [name, exercise.title, *parts])))


class OpenCard(QFrame):
    def __init__(
        self, exercise: Exercise, editor: SheetEditor, actions: Mapping[str, QAction], step_through: StepThrough
    ) -> None:
        super().__init__()
        set_role(self, "open-card")
        self.exercise = exercise
        self._editor, self._document, self._appearance = editor, editor.document, editor.host.appearance
        say = self._appearance.say
        self._number, self.title, self.statement = plain_label(role="heading"), SheetLine(), SheetParagraphs(58)
        set_role(self.title, "card-title")
        self.title.setPlaceholderText(say(msg("Title of the exercise")))
        self.title.setAccessibleName(self.title.placeholderText())
        self.title.textEdited.connect(self._set_title)
        self.statement.setAccessibleName(say(msg("Statement")))
        self.statement.edited.connect(self._set_statement)
        self.notes = plain_label(role="note", wrap=True)
        self.copy_notes = link(say(msg("Copy to the Statement")), self._copy_notes)
        self.edit_tree = link(run=actions["edit-tree"].trigger)
        self.varied = QCheckBox(say(msg("Different for each student")))
        self.varied.clicked.connect(actions["varied"].trigger)
        self.questions = QuestionList(exercise, editor, step_through)
        self.verdict = plain_label(role="good", wrap=True)
        self.verdict.hide()
        self._judged: tuple[Exercise, ...] | None = None

        buttons = [action_button(actions[name], role="small") for name in ("move-up", "move-down", "remove")]
        top = row(self._number, Stretch(self.title), *buttons, spacing=4)
        notes, tree = row(Stretch(self.notes), self.copy_notes), row(self.edit_tree, Stretch(), self.varied)
        column(
            top, self.statement, notes, tree, self.questions, self.verdict, on=self, margins=(11, 6, 9, 9), spacing=5
        )

    def display(self, number: int, exercise: Exercise) -> None:
        self.exercise, say = exercise, self._appearance.say
        self._number.setText(str(number))
        self.title.display(exercise.title)
        self.statement.display(exercise.statement)
        self.statement.setPlaceholderText(self._usual_task() or say(msg("Statement")))
        why_not = None if exercise.is_varied else why_not_varied(exercise)
        self.edit_tree.setText(say(msg("Edit the Tree") if exercise.has_a_tree else msg("Add a Tree")))
        self.varied.setVisible(exercise.has_a_tree)
        self.varied.setChecked(exercise.is_varied)
        self.varied.setEnabled(why_not is None)
        self.varied.setToolTip(tooltip(say(why_not)) if why_not else "")
        self.questions.display(exercise)
        self._show_notes()

    def _show_notes(self) -> None:
        """Show the tree's title and notes, for as long as the students' pages do not have them."""
        words = excerpt(" ".join(" · ".join(filter(None, teachers_words(self.exercise))).split()), _LONGEST_NOTES)
        said = msg("Only in the key: {notes}")
        if self.exercise.is_varied:  # They may be false of the others.
            said = msg("Only in the key, about variant 1: {notes}")
        self.notes.setText(self._appearance.say(said.fill(notes=words)))
        for widget in (self.notes, self.copy_notes):
            widget.setVisible(self._with_notes() != self.exercise)

    def _usual_task(self) -> str:
        return language(self._document.sheet.language)(usual_statement(self.exercise, 0))

    def _with_notes(self) -> Exercise:
        return with_teachers_words(self.exercise, self._usual_task())

    def _copy_notes(self) -> None:
        self.statement.setFocus()
        self._editor.change(msg("Copy to the Statement"), self._with_notes())

    def judge(self) -> None:
        """Say what is wrong with it, or what cheating would earn. That takes a search of every variant."""
        exercise, sheet, role = self.exercise, self._document.sheet, "bubble-error"
        if self._judged is sheet.exercises:
            return
        try:
            cautions = variant_of(exercise, 0).cautions(has_a_statement=bool(exercise.statement.strip()))
            likeness = likeness_of(exercise, sheet) if exercise.is_varied else []
            said = [earnings_in_words(exercise, sheet), *likeness] if exercise.is_varied and exercise.questions else []
            said += cautions
            role = "caution" if likeness or cautions else "good"
        except Refusal as refusal:
            said = [refusal.message]
        self.verdict.setText(self._appearance.say(joined(" ", said)))
        set_role(self.verdict, role)
        self.verdict.setVisible(bool(said))
        self._judged = sheet.exercises

    def _set_title(self, title: str) -> None:
        self._editor.change(msg("Title"), replace(self.exercise, title=title), self.title)

    def _set_statement(self, statement: str) -> None:
        self._editor.change(msg("Statement"), replace(self.exercise, statement=statement), self.statement)


class ExerciseList(QScrollArea):
    def __init__(self, editor: SheetEditor, actions: Mapping[str, QAction], step_through: StepThrough) -> None:
        super().__init__(widgetResizable=True)
        self._editor, self._document, self._appearance = editor, editor.document, editor.host.appearance
        self._actions, self._step_through = actions, step_through
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.closed_cards: list[ClosedCard] = []  # One for each exercise. That of the open one is hidden.
        self.open_card: OpenCard | None = None
        self._count = 0  # of the exercises on show
        self.adder = self._appearance.translated(link(), text=formula("+ {add}", add=msg("Add an Exercise")))
        hint = msg("An exercise is a tree with its questions. For an exam, one tick gives each student another tree.")
        self._hint = self._appearance.label(hint, "note", wrap=True)
        self.setWidget(content := QWidget())
        self._column = column(row(self.adder, Stretch()), self._hint, Stretch(), on=content, margins=NO_MARGINS)
        self._document.changed.connect(self.refresh)
        self._document.selected.connect(self.refresh)
        self._document.selected.connect(self._show_soon)
        self._appearance.follow(self._retranslate)

    def _retranslate(self) -> None:

        self._close_card()
        self.refresh()

    def refresh(self) -> None:
        sheet, open_index = self._document.sheet, self._document.index
        # The focus would otherwise fall to the sheet's title, where typing would replace it.
        takes_the_focus = self.isAncestorOf(self.window().focusWidget() or self.window())
        is_just_opened = not (self._document.history.done or self._document.history.undone)
        takes_the_focus |= len(sheet.exercises) > self._count and not is_just_opened
        self._count, was_open = len(sheet.exercises), self.open_card
        if self.open_card:
            self._column.removeWidget(self.open_card)
        while len(self.closed_cards) < len(sheet.exercises):
            card = ClosedCard(self._appearance)
            card.clicked.connect(partial(self._open, len(self.closed_cards)))
            self._column.insertWidget(len(self.closed_cards), card)
            self.closed_cards.append(card)
        for index, card in enumerate(self.closed_cards):
            if index < len(sheet.exercises):
                card.display(index + 1, sheet.exercises[index], sheet.variant_count > 1)
            card.setVisible(index < len(sheet.exercises) and index != open_index)
        self._hint.setVisible(not sheet.exercises)
        if open_index is None:
            self._close_card()
        else:
            self._show_open(open_index, sheet.exercises[open_index])
        if takes_the_focus and self.open_card is not was_open:
            (self.open_card.statement if self.open_card else self.adder).setFocus()

    def _show_open(self, index: int, exercise: Exercise) -> None:
        if not (self.open_card and self.open_card.exercise.identity is exercise.identity):
            self._close_card()
            self.open_card = OpenCard(exercise, self._editor, self._actions, self._step_through)
            self._show_soon()
        self._column.insertWidget(index, self.open_card)
        self.open_card.display(index + 1, exercise)

    def judge(self) -> None:
        """Judge the open exercise, and bring its verdict into view if it has just appeared."""
        if card := self.open_card:
            had_none = card.verdict.isHidden()
            card.judge()
            if had_none and not card.verdict.isHidden() and card.varied.hasFocus():
                QTimer.singleShot(30, card, lambda: self.ensureWidgetVisible(card.verdict, 0, 12))

    def _show_soon(self) -> None:
        QTimer.singleShot(30, self, self.show_the_open_one)  # Once it has its size and its place.

    def show_the_open_one(self) -> None:
        if card := self.open_card:
            self.ensureVisible(0, card.geometry().bottom(), 0, 40)
            self.ensureVisible(0, card.geometry().top(), 0, 0)

    def _close_card(self) -> None:
        if self.open_card:
            self._column.removeWidget(self.open_card)
            self.open_card.hide()
            self.open_card.deleteLater()
            self.open_card = None

    def _open(self, index: int) -> None:
        self._document.select(self._document.sheet.exercises[index].identity)
        assert self.open_card
        self.open_card.statement.setFocus()
