"""The controls of the conventions: a course by its name, or else each setting."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QCheckBox,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QPushButton,
    QRadioButton,
    QVBoxLayout,
    QWidget,
)

from abgui.explain.conventions import CHOICE_WORDS, SETTING_NAMES, conventions_line
from abgui.gui.document.document import Document
from abgui.gui.document.editor import Editor
from abgui.gui.widgets.appearance import Appearance
from abgui.gui.widgets.controls import LineEdit, plain_label, tooltip
from abgui.gui.widgets.style import set_role
from abgui.support.message import Refusal, formula, msg
from abgui.tree.settings import CHOICES, COURSES, Course, CutRule, Returns, Settings, parse_settings
from abgui.tree.values import INF, Value, parse_value


class SingleSettings(QWidget):
    def __init__(self, document: Document, editor: Editor, appearance: Appearance) -> None:
        super().__init__()
        self._document = document
        self._editor = editor
        self._appearance = appearance

        grid = QGridLayout(self)
        grid.setContentsMargins(0, 4, 0, 0)
        grid.setHorizontalSpacing(18)
        grid.setVerticalSpacing(2)
        self._headings = {key: plain_label(role="heading") for key in (*CHOICES, "range")}
        self._meanings = {key: plain_label(role="note") for key in self._headings}
        for rank, key in enumerate(self._headings):
            grid.addWidget(self._headings[key], 3 * rank, 0)
            grid.addWidget(self._meanings[key], 3 * rank + 1, 1, 1, 2)
            grid.setRowMinimumHeight(3 * rank + 2, 5)
        self.buttons: dict[str, QRadioButton] = {}
        for rank, (key, choices) in enumerate(CHOICES.items()):
            group = QButtonGroup(self)
            for column, choice in enumerate(choices, 1):
                button = self.buttons[choice] = QRadioButton()
                button.clicked.connect(partial(self._choose, key, choice))
                group.addButton(button)
                grid.addWidget(button, 3 * rank, column)
                grid.setColumnMinimumWidth(column, 235)

        self.has_range = QCheckBox()
        self.low = LineEdit()
        self.high = LineEdit()
        self._to = plain_label()
        row = QHBoxLayout()
        row.setSpacing(8)
        for widget in (self.has_range, self.low, self._to, self.high):
            row.addWidget(widget)
        row.addStretch()
        grid.addLayout(row, 3 * len(CHOICES), 1, 1, 2)
        self.range_note = self._meanings["range"]
        self.range_note.setWordWrap(True)
        self.has_range.clicked.connect(self._toggle_range)
        for field in (self.low, self.high):
            field.setFixedWidth(80)
            field.editingFinished.connect(self._commit_range)
        document.changed.connect(self._refresh)
        appearance.follow(self._refresh)

    def _choose(self, key: str, choice: str) -> None:
        self._editor.change_settings(**parse_settings({key: choice}))

    def _toggle_range(self, on: bool) -> None:
        """It starts as the range that the leaves already span."""
        root = self._document.tree.searched.root
        spanned = (root.least, root.greatest) if root.least <= root.greatest else (0, INF)
        self._editor.change_settings(range=spanned if on else None)

    def _commit_range(self) -> None:
        if not (self.has_range.isChecked() and (self.low.isModified() or self.high.isModified())):
            return
        try:
            typed = Settings(range=(parse_value(self.low.text() or "-inf"), parse_value(self.high.text() or "inf")))
        except Refusal as refusal:
            self.range_note.setText(self._appearance.say(refusal.message))
            set_role(self.range_note, "error")
            return
        self._editor.change_settings(range=typed.range)
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._commit_range()
        self._refresh()

    def _refresh(self) -> None:
        say, settings = self._appearance.say, self._document.tree.settings
        for key, choices in CHOICES.items():
            chosen = getattr(settings, key)
            self._headings[key].setText(say(SETTING_NAMES[key]))
            self._meanings[key].setText(say(CHOICE_WORDS[chosen].meaning))
            for choice in choices:
                self.buttons[choice].setText(say(CHOICE_WORDS[choice].label))
                self.buttons[choice].setToolTip(tooltip(say(CHOICE_WORDS[choice].meaning)))
                self.buttons[choice].setAccessibleDescription(say(CHOICE_WORDS[choice].meaning))
            self.buttons[chosen].setChecked(True)
        has_chance = self._document.tree.has_chance
        self.buttons[Returns.HARD].setEnabled(settings.ties_cut and not has_chance)
        self.buttons[CutRule.GT].setEnabled(not settings.clamps)
        if not settings.ties_cut:
            self._meanings["returns"].setText(say(msg("A node returns the best number it saw. Fail-hard needs α ≥ β.")))
        if has_chance:
            self._meanings["returns"].setText(say(msg("Fail-hard is not offered with chance nodes.")))
        if settings.clamps:
            self._meanings["cut"].setText(say(msg("A tie is enough to cut. The rule α > β needs fail-soft.")))

        self._headings["range"].setText(say(msg("Known range")))
        self.has_range.setText(say(msg("Values go from")))
        self.has_range.setChecked(settings.range is not None)
        self._to.setText(say(msg("to")))
        for field, end, name in (
            (self.low, settings.low, msg("Lowest value")),
            (self.high, settings.high, msg("Highest value")),
        ):
            field.setText(say.number(end))
            field.setAccessibleName(say(name))
            field.setEnabled(settings.range is not None)
        note = msg("A player who reaches their best end of the range stops there.")
        if has_chance:
            note = msg("With a range, a chance node can be cut before its last outcome.")
        self.range_note.setText(say(note))
        set_role(self.range_note, "note")


class ConventionsPopup(QFrame):
    def __init__(self, parent: QWidget, document: Document, editor: Editor, appearance: Appearance) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self._under = parent
        self._document = document
        self._editor = editor
        self._appearance = appearance
        self._dropped_range: tuple[Value, Value] | None = None
        set_role(self, "popup")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)

        self._presets = QWidget()
        self._heading = plain_label(role="heading")
        self.courses = {key: QRadioButton() for key in COURSES}
        self._meanings = {key: plain_label(role="note") for key in COURSES}
        self._group = QButtonGroup(self)
        self.note = plain_label(role="note", wrap=True)
        rows = QVBoxLayout(self._presets)
        rows.setContentsMargins(0, 0, 0, 0)
        rows.setSpacing(2)
        rows.addWidget(self._heading)
        for key, button in self.courses.items():
            self._group.addButton(button)
            button.clicked.connect(partial(self._follow, COURSES[key]))
            self._meanings[key].setIndent(23)
            rows.addSpacing(7)
            rows.addWidget(button)
            rows.addWidget(self._meanings[key])
        rows.addSpacing(7)
        rows.addWidget(self.note)

        self.singles = SingleSettings(document, editor, appearance)
        self.turn = QPushButton()
        self.turn.clicked.connect(lambda: self._show_page(singles=self.singles.isHidden()))
        column = QVBoxLayout(self)
        column.setContentsMargins(18, 14, 18, 14)
        column.addWidget(self._presets)
        column.addWidget(self.singles)
        column.addWidget(self.turn, alignment=Qt.AlignmentFlag.AlignRight)

        document.replaced.connect(self._forget_range)
        document.changed.connect(self._refresh)
        appearance.follow(self._refresh)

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
        """Under its button, as far as the screen allows."""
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
        self._editor.apply(msg("Change the Conventions"), lambda tree: replace(tree, settings=settings))
        self._refresh()

    def _forget_range(self) -> None:
        self._dropped_range = None

    def _refresh(self) -> None:
        say, settings = self._appearance.say, self._document.tree.settings
        self._heading.setText(say(msg("Follow a course")))
        self._group.setExclusive(False)
        for key, course in COURSES.items():
            self.courses[key].setText(say(course.name))
            self.courses[key].setAccessibleDescription(say(course.meaning))
            self.courses[key].setChecked(course.is_followed_by(settings))
            self._meanings[key].setText(say(course.meaning))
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
