"""The controls of the conventions: a course by its name, or else each setting."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QFrame, QGridLayout, QLabel, QPushButton, QRadioButton, QWidget

from abgui.explain.conventions import CHOICE_WORDS, SETTING_NAMES, conventions_line
from abgui.gui.document.editor import Editor
from abgui.gui.widgets.controls import LineEdit, plain_label, set_role, tooltip
from abgui.gui.widgets.layouts import NO_MARGINS, Part, Stretch, column, row
from abgui.gui.widgets.preferences import Appearance
from abgui.support.message import Message, Refusal, formula, msg
from abgui.tree import INF, CutRule, Returns, Value
from abgui.tree.settings import CHOICES, COURSES, Course, NotationName, parse_settings
from abgui.tree.values import parse_value

Ends = tuple[Value, Value]


class EndsWords(NamedTuple):
    tick: Message
    low: Message
    between: Message
    high: Message


_RANGE = EndsWords(msg("Values go from"), msg("Lowest value"), msg("to"), msg("Highest value"))
_WINDOW = EndsWords(msg("Start from α ="), msg("α at the root"), msg("and β ="), msg("β at the root"))


class TwoEnds:
    """A setting that is a tick and two values, such as the known range."""

    def __init__(self, appearance: Appearance, words: EndsWords, note: QLabel, commit: Callable[[Ends], None]) -> None:
        """`commit` takes the ends once they are typed, or refuses them."""
        self._appearance, self._commit, self.note = appearance, commit, note
        self.tick = appearance.translated(QCheckBox(), text=words.tick)
        self.low = appearance.translated(LineEdit(), accessibleName=words.low)
        self.high = appearance.translated(LineEdit(), accessibleName=words.high)
        self.row = row(self.tick, self.low, appearance.label(words.between), self.high, Stretch(), spacing=8)
        note.setWordWrap(True)
        for field in (self.low, self.high):
            field.setFixedWidth(80)
            field.editingFinished.connect(self.finish)

    def finish(self) -> None:
        if not (self.tick.isChecked() and (self.low.isModified() or self.high.isModified())):
            return
        try:
            self._commit((parse_value(self.low.text() or "-inf"), parse_value(self.high.text() or "inf")))
        except Refusal as refusal:
            self.note.setText(self._appearance.say(refusal.message))
            set_role(self.note, "error")

    def start_typing(self) -> None:
        if self.tick.isChecked():
            self.low.setFocus()
            self.low.selectAll()

    def display(self, ends: Ends | None, note: Message) -> None:
        self.tick.setChecked(ends is not None)
        for field, end in zip((self.low, self.high), ends or (-INF, INF), strict=True):
            field.setText(self._appearance.say.number(end))
            field.setEnabled(ends is not None)
        self.note.setText(self._appearance.say(note))
        set_role(self.note, "note")


class SingleSettings(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor, self._document, self._appearance = editor, editor.document, editor.host.appearance

        grid = QGridLayout(self)
        grid.setContentsMargins(0, 4, 0, 0)
        grid.setHorizontalSpacing(18)
        grid.setVerticalSpacing(2)
        headings = {key: SETTING_NAMES[key] for key in CHOICES} | {
            "range": msg("Known range"),
            "window": msg("First window"),
        }
        self._meanings = {key: plain_label(role="note") for key in headings}
        for rank, key in enumerate(headings):
            grid.addWidget(self._appearance.label(headings[key], "heading"), 3 * rank, 0)
            grid.addWidget(self._meanings[key], 3 * rank + 1, 1, 1, 3)
            grid.setRowMinimumHeight(3 * rank + 2, 5)
        self.buttons: dict[str, QRadioButton] = {}
        for rank, (key, choices) in enumerate(CHOICES.items()):
            group = QButtonGroup(self)
            for place, choice in enumerate(choices, 1):
                words = CHOICE_WORDS[choice]
                button = self._appearance.translated(
                    QRadioButton(), text=words.label, accessibleDescription=words.meaning
                )
                self.buttons[choice] = button
                button.clicked.connect(partial(self._choose, key, choice))
                group.addButton(button)
                grid.addWidget(button, 3 * rank, place)
                grid.setColumnMinimumWidth(place, 110 if place > 2 else 180)

        self.range = TwoEnds(self._appearance, _RANGE, self._meanings["range"], partial(self._commit, "range"))
        self.first_window = TwoEnds(
            self._appearance, _WINDOW, self._meanings["window"], partial(self._commit, "window")
        )
        for rank, ends in enumerate((self.range, self.first_window), len(CHOICES)):
            grid.addLayout(ends.row, 3 * rank, 1, 1, 3)
        self.range.tick.clicked.connect(self._toggle_range)
        self.first_window.tick.clicked.connect(self._toggle_window)
        self._document.changed.connect(self._refresh)
        self._appearance.follow(self._refresh)

    def _choose(self, key: str, choice: str) -> None:
        self._editor.change_settings(**parse_settings({key: choice}))

    def _toggle_range(self, on: bool) -> None:
        """Turn the known range on or off. It starts as the range that the leaves already span."""
        root = self._document.tree.searched.root
        spanned = (root.least, root.greatest) if root.least <= root.greatest else (0, INF)
        self._editor.change_settings(range=spanned if on else None)
        self._refresh()
        self.range.start_typing()

    def _toggle_window(self, on: bool) -> None:
        """Turn the first window on or off. It starts wide open, with α ready to be typed."""
        self._editor.change_settings(window=(-INF, INF) if on else None)
        self.first_window.start_typing()

    def _commit(self, key: str, ends: Ends) -> None:
        changes = parse_settings({key: ends})
        replace(self._document.tree.settings, **changes)  # Any refusal is then shown beside the fields.
        self._editor.change_settings(**changes)
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.range.finish()
        self.first_window.finish()
        self._refresh()

    def _refresh(self) -> None:
        say, settings = self._appearance.say, self._document.tree.settings
        for key, choices in CHOICES.items():
            chosen = getattr(settings, key)

            self._meanings[key].setText(say(CHOICE_WORDS[chosen].meaning))
            for choice in choices:
                self.buttons[choice].setToolTip(tooltip(say(CHOICE_WORDS[choice].meaning)))

            self.buttons[chosen].setChecked(True)
        has_chance = self._document.tree.has_chance
        self.buttons[Returns.HARD].setEnabled(settings.ties_cut and not has_chance)
        self.buttons[CutRule.GT].setEnabled(not settings.clamps)
        if not settings.ties_cut:
            self._meanings["returns"].setText(say(msg("A node returns the best number it saw. Fail-hard needs α ≥ β.")))
        if has_chance:
            self._meanings["returns"].setText(say(msg("Fail-hard is not offered with chance nodes.")))
        takes_turns = self._document.tree.searched.out_of_turn is None
        self.buttons[NotationName.NEGAMAX].setEnabled(takes_turns or settings.is_negamax)
        if not takes_turns:
            self.buttons[NotationName.NEGAMAX].setToolTip(tooltip(say(msg("Negamax needs players who take turns."))))
        if settings.clamps:
            self._meanings["cut"].setText(say(msg("A tie is enough to cut. The rule α > β needs fail-soft.")))

        note = msg("A player who reaches their best end of the range stops there.")
        if has_chance:
            note = msg("With a range, a chance node can be cut before its last outcome.")
        self.range.display(settings.range, note)
        note = msg("A narrower window cuts more. A value outside it is found only as a bound.")
        self.first_window.display(settings.window, note if settings.prunes else msg("Minimax has no α or β"))


class ConventionsPopup(QFrame):
    def __init__(self, parent: QWidget, editor: Editor) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self._under = parent
        self._editor, self._document, self._appearance = editor, editor.document, editor.host.appearance
        self._dropped_range: tuple[Value, Value] | None = None
        set_role(self, "popup")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)

        self._presets = QWidget()
        self.courses: dict[str, QRadioButton] = {}
        self._group = QButtonGroup(self)
        self.note = plain_label(role="note", wrap=True)
        parts: list[Part] = [self._appearance.label(msg("Follow a course"), "heading")]
        for key, course in COURSES.items():
            button = self._appearance.translated(QRadioButton(), text=course.name, accessibleDescription=course.meaning)
            button.clicked.connect(partial(self._follow, course))
            self.courses[key] = button
            self._group.addButton(button)
            meaning = self._appearance.label(course.meaning, "note")
            meaning.setIndent(23)
            parts += [7, button, meaning]
        column(*parts, 7, self.note, on=self._presets, margins=NO_MARGINS, spacing=2)

        self.singles = SingleSettings(editor)
        self.turn = QPushButton()
        self.turn.clicked.connect(lambda: self._show_page(singles=self.singles.isHidden()))
        column(self._presets, self.singles, row(Stretch(), self.turn), on=self, margins=(18, 14, 18, 14))

        self._document.replaced.connect(self._forget_range)
        self._document.changed.connect(self._refresh)
        self._appearance.follow(self._refresh)

    def open(self) -> None:
        self._show_page(singles=False)

    def _show_page(self, *, singles: bool) -> None:
        self._presets.setVisible(not singles)
        self.singles.setVisible(singles)
        self._refresh()
        self._place()
        self.show()
        if singles:
            self.singles.buttons[self._document.tree.settings.algorithm].setFocus()
        else:
            (self._group.checkedButton() or self.turn).setFocus()

    def _place(self) -> None:
        """Move under the conventions' button, as far as the screen allows."""
        self.adjustSize()
        screen = self._under.screen().geometry()
        corner = self._under.mapToGlobal(QPoint(self._under.width() - self.width(), self._under.height() + 4))
        self.move(max(corner.x(), screen.left()), max(min(corner.y(), screen.bottom() - self.height()), screen.top()))

    def _follow(self, course: Course) -> None:
        """A course whose code knows no range drops the tree's. Coming back to the lesson restores it."""
        tree = self._document.tree
        known = tree.settings.range or self._dropped_range
        if known and not known[0] <= tree.searched.root.least <= tree.searched.root.greatest <= known[1]:
            known = tree.settings.range
        self._dropped_range = None if course.uses_range else known
        settings = replace(course.settings, range=known if course.uses_range else None, depth=tree.settings.depth)
        self._editor.apply(
            msg("Change the Conventions"),
            lambda tree: replace(tree, settings=replace(settings, window=tree.settings.window)),
        )
        self._refresh()

    def _forget_range(self) -> None:
        self._dropped_range = None

    def _refresh(self) -> None:
        say, settings = self._appearance.say, self._document.tree.settings

        self._group.setExclusive(False)
        for key, course in COURSES.items():
            self.courses[key].setChecked(course.is_followed_by(settings))

        self._group.setExclusive(True)
        if self._group.checkedButton() is None:
            note = msg("This tree has its own conventions: {line}.", line=conventions_line(self._document.tree))
        elif self._dropped_range and not settings.range:
            note = msg("That code knows no range of values, so the tree’s range is set aside.")
        else:
            note = formula("")
        self.note.setText(say(note))
        self.turn.setText(say(msg("Individual Settings…") if self.singles.isHidden() else msg("Back to the Courses")))
        if self.isVisible():
            self._place()
