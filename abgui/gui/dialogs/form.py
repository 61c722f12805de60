"""A dialog of labelled fields that is checked as it is filled in, and remembers what was last chosen."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, Generic, TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
    QWidget,
)

from abgui.gui.widgets.controls import LineEdit, plain_label, set_role
from abgui.gui.widgets.host import Host, run
from abgui.gui.widgets.layouts import column, row
from abgui.gui.widgets.preferences import user_store
from abgui.support.message import Message, Refusal, msg
from abgui.support.progress import Cancelled, watched_by

T = TypeVar("T")
W = TypeVar("W", bound=QWidget)
_TYPING_PAUSE_MILLISECONDS = 250

Field = QComboBox | QCheckBox | QSpinBox | QLineEdit | QPlainTextEdit


class LastChoices:
    """What was last chosen in a dialog. Only what the user changed is kept, so the rest follows the open tree."""

    def __init__(self, dialog: str, fields: Mapping[str, Field]) -> None:
        self._key = f"dialogs/{dialog}"
        self._fields = fields
        self._usual = {name: _content(field) for name, field in fields.items()}
        try:
            kept = json.loads(str(user_store().value(self._key)))
        except ValueError:
            return
        for name, field in fields.items():
            if isinstance(kept, dict) and name in kept:
                _fill(field, kept[name])

    def keep(self) -> None:
        contents = {name: _content(field) for name, field in self._fields.items()}
        changed = {name: content for name, content in contents.items() if content != self._usual[name]}
        user_store().setValue(self._key, json.dumps(changed))


def _content(field: Field) -> object:
    match field:
        case QComboBox():
            return field.currentData()
        case QCheckBox():
            return field.isChecked()
        case QSpinBox():
            return field.value()
        case QLineEdit():
            return field.text()
        case _:
            return field.toPlainText()


def _fill(field: Field, content: object) -> None:
    """Put a remembered value in a field, unless it does not suit it, as when another version stored it."""
    match field, content:
        case QComboBox() as combo, str(key) if combo.findData(key) >= 0:
            combo.setCurrentIndex(combo.findData(key))
        case QCheckBox() as tick, bool(on):
            tick.setChecked(on)
        case QSpinBox() as spinner, int(number) if spinner.minimum() <= number <= spinner.maximum():
            spinner.setValue(number)
        case QLineEdit() as line, str(text):
            line.setText(text)
        case QPlainTextEdit() as box, str(text):
            box.setPlainText(text)


class Form(QDialog, Generic[T]):
    def __init__(self, host: Host, title: Message, verb: Message) -> None:
        super().__init__(host.window)
        self.host = host
        say = self.say = host.say
        self.setWindowTitle(say(title))
        self._read: Callable[[], T | None] | None = None
        self._answer: T | None = None
        self._carry_out: Callable[[T], object] | None = None
        self.memory: LastChoices | None = None
        self.fields = QFormLayout()
        self.fields.setVerticalSpacing(8)
        self.fields.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.remark = plain_label(role="note", wrap=True)
        self.remark.setMinimumSize(420, 34)
        self.buttons = QDialogButtonBox()
        self.go = self.buttons.addButton(say(verb), QDialogButtonBox.ButtonRole.AcceptRole)
        self.go.setDefault(True)
        self.cancel = self.buttons.addButton(say(msg("Cancel")), QDialogButtonBox.ButtonRole.RejectRole)
        self.cancel.setAutoDefault(False)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        self.middle = row(self.fields, spacing=16)
        self.column = column(self.middle, self.remark, on=self, margins=(16, 16, 16, 14))

    def add_row(self, label: Message | None, widget: W) -> W:
        caption = plain_label(self.say(label) if label else "")
        caption.setBuddy(widget)
        caption.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self.fields.addRow(caption, widget)
        if label:
            widget.setAccessibleName(self.say(label))
        return widget

    def line(self, label: Message, text: str = "", hint: Message | None = None) -> QLineEdit:
        field = LineEdit()
        field.setText(text)
        field.setPlaceholderText(self.say(hint) if hint else "")
        field.textChanged.connect(self.check)
        return self.add_row(label, field)

    def number(self, label: Message, value: int, lowest: int, highest: int) -> QSpinBox:
        field = QSpinBox(minimum=lowest, maximum=highest, value=value)
        field.valueChanged.connect(self.check)
        return self.add_row(label, field)

    def choice(self, label: Message, options: Mapping[str, object], chosen: str = "") -> QComboBox:
        field = self.combo(options, chosen)
        field.currentIndexChanged.connect(self.check)
        return self.add_row(label, field)

    def combo(self, options: Mapping[str, object], chosen: str) -> QComboBox:
        field = QComboBox()
        for key, words in options.items():
            field.addItem(self.say(words), key)
        field.setCurrentIndex(max(field.findData(chosen), 0))
        return field

    def tick(self, label: Message, on: bool = False) -> QCheckBox:
        field = QCheckBox(self.say(label))
        field.setChecked(on)
        field.toggled.connect(self.check)
        return self.add_row(None, field)

    def remember(self, dialog: str, **fields: Field) -> None:
        """These fields start as they were when this dialog was last carried out."""
        self.memory = LastChoices(dialog, fields)

    def tell(self, words: object, *, problem: bool = False) -> None:
        self.remark.setText(self.say(words))
        set_role(self.remark, "error" if problem else "note")

    def check(self) -> None:
        if self._read is None:
            return
        self.tell("")
        try:
            self._answer = self._read()
        except Refusal as refusal:
            self._answer = None
            self.tell(refusal.message, problem=True)
        self.go.setEnabled(self._answer is not None)

    def accept(self) -> None:
        try:
            is_done = self._carry_out is None or (self._answer is not None and self._carry_out(self._answer))
        except Refusal as refusal:
            self.tell(refusal.message, problem=True)
            is_done = False
        self.go.setDefault(True)  # The card that showed the work's progress may have taken Enter away.
        if is_done:
            if self.memory:
                self.memory.keep()
            super().accept()

    def ask(self, read: Callable[[], T | None], carry_out: Callable[[T], object] | None = None) -> T | None:
        """`read` makes the answer from the fields at every change, or gives None, or refuses. None for Cancel.

        The dialog stays open, as it was filled in, until `carry_out` says that it has succeeded. It may refuse.
        """
        self.column.addWidget(self.buttons)  # Last, so that the focus starts on the first field.
        self._read, self._carry_out = read, carry_out
        self.check()
        self.resize(self.sizeHint().boundedTo(self.screen().availableSize() * 0.95))  # Qt stops at two thirds.
        answer = self._answer if run(self) else None
        self._read = self._carry_out = None
        return answer


class Background(QTimer):
    """Runs a dialog's work between keystrokes, and gives it up as soon as a field changes."""

    def __init__(self, form: Form[Any], on_progress: Callable[[int, int], None] | None = None) -> None:
        super().__init__(form, singleShot=True, interval=_TYPING_PAUSE_MILLISECONDS)
        self._form = form
        self._on_progress = on_progress
        self._work: Callable[[], None] | None = None
        self._is_working = False
        self.timeout.connect(self._run)

    def soon(self, work: Callable[[], None] | None) -> None:
        """Do this work after a pause, in the place of any earlier work. A refusal is shown in the form."""
        self._work = work
        self.start()

    def _run(self) -> None:
        work = self._work
        if work is None or self._form.isHidden():
            return
        if self._is_working:  # The last attempt is still on its way out.
            self.start()
            return

        def watch(done: int, total: int) -> None:
            if self._on_progress:
                self._on_progress(done, total)
            with watched_by(None):
                QApplication.processEvents()
            if self._work is not work or self._form.isHidden():
                raise Cancelled

        self._is_working = True
        try:
            with suppress(Cancelled), watched_by(watch):
                work()
        except Refusal as refusal:
            self._form.tell(refusal.message, problem=True)
        finally:
            self._is_working = False
