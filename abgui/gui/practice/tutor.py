"""What the two kinds of practice share: the panel beside the view."""

from collections.abc import Callable, Iterable
from datetime import datetime
from functools import partial

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from abgui.exercises.marking.counter_example import CounterExample
from abgui.exercises.marking.mistakes import MistakeKind
from abgui.explain.terms import signed
from abgui.gui.practice.mistakes import student_record
from abgui.gui.practice.view import PracticeView, Supposition
from abgui.gui.widgets.actions import REDO_KEYS
from abgui.gui.widgets.controls import AfterResize, LineEdit, announce, plain_label, set_role
from abgui.gui.widgets.host import ask
from abgui.gui.widgets.layouts import NO_MARGINS, Part, Stretch, column, row
from abgui.gui.widgets.rich_text import RichText, TextBlock
from abgui.gui.widgets.style import icon
from abgui.search import Trace
from abgui.search.sides import side_on_level
from abgui.support.message import Message, Refusal, msg

_WIDTH, _NARROWEST = 390, 340
_SHARE_OF_A_SMALL_WINDOW = 1 / 3


class NumberField(QWidget):
    """A place to type a number, with its name beside it."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.edit = LineEdit()
        self.edit.setAccessibleName(name)
        row(plain_label(name, "heading"), self.edit, on=self, margins=NO_MARGINS)
        self.edit.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Undo and Redo are the exercise's, and not those of the text in the field."""
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride):
            return False
        return (
            event.matches(QKeySequence.StandardKey.Undo) or QKeySequence(event.keyCombination()).toString() in REDO_KEYS
        )


class Tutor(QFrame):
    another_wanted = Signal()
    leaving = Signal()

    def __init__(self, view: PracticeView) -> None:
        super().__init__()
        self.view = view
        self.say, self.theme = view.appearance.say, view.appearance.theme
        set_role(self, "side")
        self.setFixedWidth(_WIDTH)
        AfterResize(view, self._fit)
        self.text = RichText(view.appearance)

        self._example: CounterExample | None = None
        self._recorded: set[MistakeKind] = set()
        self.worlds = [QPushButton(), QPushButton()]

    @property
    def trace(self) -> Trace:
        """The search, for a tutor of MAX and MIN."""
        assert self.view.playback.trace
        return self.view.playback.trace

    def lay_out(self, *controls: Part) -> None:
        """Put the feedback under these controls, so that they never move."""
        for rank, button in enumerate(self.worlds):
            button.clicked.connect(partial(self._suppose, rank))
        self.another = self.button(msg("Another Tree"), partial(self._give_up, self.another_wanted.emit))
        self.leave = self.button(msg("Leave Practice"), partial(self._give_up, self.leaving.emit))
        feedback = (Stretch(self.text), row(*self.worlds), row(self.another, self.leave))
        self._column = column(*controls, *feedback, on=self, margins=(14, 14, 14, 12))

    def _fit(self) -> None:
        zoom, room = self.view.appearance.zoom(self), self.window().width()
        wanted = min(_WIDTH, _SHARE_OF_A_SMALL_WINDOW * room) * zoom
        self.setFixedWidth(max(_NARROWEST, self._column.minimumSize().width(), round(min(wanted, 0.45 * room))))

    @property
    def is_under_way(self) -> bool:
        raise NotImplementedError

    def begin(self) -> None:
        raise NotImplementedError

    def undo(self) -> None:
        raise NotImplementedError

    def redo(self) -> None:
        """Do nothing, unless the kind of practice keeps answers that were taken back."""

    def may_give_up(self) -> bool:
        question, choices = msg("Give up this exercise?"), {"yes": msg("Give Up")}
        details = msg("Your answers so far will be lost.")
        return not self.is_under_way or bool(ask(self, self.say, question, details, choices, loses_work=True))

    def _give_up(self, then: Callable[[], None]) -> None:
        if self.may_give_up():
            then()

    def record(self, kinds: Iterable[MistakeKind | None]) -> list[TextBlock]:
        """Record each kind of mistake once in an exercise. Gives what to add to the feedback if that fails."""
        new = {kind for kind in kinds if kind} - self._recorded
        self._recorded |= new
        try:
            if new:
                student_record().add(new, datetime.now().astimezone())
        except Refusal as refusal:
            said = msg("This mistake could not be recorded. {cause}", cause=refusal.message)
            return [TextBlock(said, self.theme.muted)]
        return []

    def button(self, words: Message, run: Callable[[], object]) -> QPushButton:
        button = QPushButton(self.say(words), autoDefault=True)
        button.clicked.connect(lambda: run())
        return button

    def undo_button(self) -> QPushButton:
        """A button to undo. It does not say "Undo", whose French also means Cancel."""
        button = self.button(msg("Take Back"), self.undo)
        button.setIcon(icon("undo", self.theme.ink))
        return button

    def field(self, name: object, entered: Callable[[], object]) -> NumberField:
        field = NumberField(self.say(name))
        field.edit.returnPressed.connect(lambda: entered())
        return field

    def tell(self, *blocks: TextBlock, example: CounterExample | None = None) -> None:
        self.text.display(blocks)
        announce(self.text, self.text.toPlainText)
        self._example = example
        for rank, button in enumerate(self.worlds):
            button.setVisible(example is not None)
            if example:
                result = side_on_level(self.view.document.tree, 0).relation(example.worlds[rank].result)
                button.setText(self.say(msg("Show: root {result}", result=signed(*result))))
        self.view.suppose(None)

    def _suppose(self, rank: int) -> None:
        assert self._example
        supposed = Supposition(self._example, self._example.worlds[rank])
        self.view.suppose(None if self.view.supposed == supposed else supposed)
