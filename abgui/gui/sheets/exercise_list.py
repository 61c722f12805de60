"""The exercises, one under the other. One at a time is open."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QScrollArea, QVBoxLayout, QWidget

from abgui.drawing.painter import Qt
from abgui.exercises.sheets.sheet import Exercise
from abgui.gui.sheets.card import ClosedCard, OpenCard
from abgui.gui.sheets.document import SheetDocument
from abgui.gui.sheets.editor import SheetEditor
from abgui.gui.sheets.fields import link
from abgui.gui.widgets.appearance import Appearance
from abgui.gui.widgets.controls import plain_label
from abgui.support.message import msg


class ExerciseList(QScrollArea):
    def __init__(
        self, document: SheetDocument, editor: SheetEditor, appearance: Appearance, actions: Mapping[str, QAction]
    ) -> None:
        super().__init__(widgetResizable=True)
        self._document = document
        self._editor = editor
        self._appearance = appearance
        self._actions = actions
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.closed_cards: list[ClosedCard] = []  # One for each exercise. That of the open one is hidden.
        self.open_card: OpenCard | None = None
        self._count = 0  # of the exercises on show
        self.adder, self._hint = link(), plain_label(role="note", wrap=True)
        self.setWidget(content := QWidget())
        self._column = QVBoxLayout(content)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.addWidget(self.adder, alignment=Qt.AlignmentFlag.AlignLeft)
        self._column.addWidget(self._hint)
        self._column.addStretch()
        document.changed.connect(self.refresh)
        document.selected.connect(self.refresh)
        document.selected.connect(self._show_soon)
        appearance.follow(self._retranslate)

    def _retranslate(self) -> None:
        say = self._appearance.say
        self.adder.setText("+ " + say(msg("Add an Exercise")))
        self._hint.setText(
            say(msg("An exercise is a tree with its questions. For an exam, one tick gives each student another tree."))
        )
        self._close_card()
        self.refresh()

    def refresh(self) -> None:
        sheet, open_index = self._document.sheet, self._document.index
        # The focus would otherwise fall to the sheet's title, where typing would replace it.
        takes_the_focus = self.isAncestorOf(self.window().focusWidget() or self.window())
        is_just_opened = not (self._document.done or self._document.undone)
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
            self.open_card = OpenCard(exercise, self._document, self._editor, self._appearance, self._actions)
            self._show_soon()
        self._column.insertWidget(index, self.open_card)
        self.open_card.display(index + 1, exercise)

    def judge(self) -> None:
        """A verdict that has just appeared is brought into view."""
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
