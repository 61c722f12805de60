"""The conventions one by one, for a course that has no preset."""

from functools import partial

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QGridLayout, QHBoxLayout, QRadioButton, QWidget

from abgui.explain.conventions import CHOICE_WORDS, SETTING_NAMES
from abgui.gui.document.document import Document
from abgui.gui.document.editor import Editor
from abgui.gui.widgets.appearance import Appearance
from abgui.gui.widgets.controls import LineEdit, plain_label, tooltip
from abgui.gui.widgets.style import set_role
from abgui.support.message import Refusal, msg
from abgui.tree.settings import CHOICES, CutRule, Returns, Settings, parse_settings
from abgui.tree.values import INF, parse_value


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
