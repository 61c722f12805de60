"""A dialog of labelled fields that is checked as it is filled in."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from abgui.explain.language import Language
from abgui.gui.dialogs.memory import Field, Memory
from abgui.gui.widgets.controls import LineEdit, plain_label
from abgui.gui.widgets.prompts import run
from abgui.gui.widgets.style import set_role
from abgui.support.message import Message, Refusal, msg

T = TypeVar("T")
W = TypeVar("W", bound=QWidget)


class Form(QDialog, Generic[T]):
    def __init__(self, parent: QWidget, say: Language, title: Message, verb: Message) -> None:
        super().__init__(parent)
        self.say = say
        self.setWindowTitle(say(title))
        self._read: Callable[[], T] | None = None
        self._answer: T | None = None
        self._carry_out: Callable[[T], object] | None = None
        self.memory: Memory | None = None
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
        self.middle = QHBoxLayout()
        self.middle.setSpacing(16)
        self.middle.addLayout(self.fields)
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(16, 16, 16, 14)
        self.column.addLayout(self.middle)
        self.column.addWidget(self.remark)

    def row(self, label: Message | None, widget: W) -> W:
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
        return self.row(label, field)

    def number(self, label: Message, value: int, lowest: int, highest: int) -> QSpinBox:
        field = self.spinner(label, value, lowest, highest)
        field.valueChanged.connect(self.check)
        return field

    def spinner(self, label: Message, value: int, lowest: int, highest: int) -> QSpinBox:
        """A number that is no part of the answer."""
        return self.row(label, QSpinBox(minimum=lowest, maximum=highest, value=value))

    def choice(self, label: Message, options: Mapping[str, object], chosen: str = "") -> QComboBox:
        field = self.combo(options, chosen)
        field.currentIndexChanged.connect(self.check)
        return self.row(label, field)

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
        return self.row(None, field)

    def remember(self, dialog: str, **fields: Field) -> None:
        """These fields start as they were when this dialog was last carried out."""
        self.memory = Memory(dialog, fields)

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
        if self._carry_out is None or (self._answer is not None and self._carry_out(self._answer)):
            if self.memory:
                self.memory.keep()
            super().accept()

    def ask(self, read: Callable[[], T], carry_out: Callable[[T], object] | None = None) -> T | None:
        """`read` makes the answer from the fields, or refuses. It is called at every change. None for Cancel.

        The dialog stays open, as it was filled in, until `carry_out` says that it has succeeded.
        """
        self.column.addWidget(self.buttons)  # Last, so that the focus starts on the first field.
        self._read, self._carry_out = read, carry_out
        self.check()
        self.resize(self.sizeHint().boundedTo(self.screen().availableSize() * 0.95))  # Qt stops at two thirds.
        answer = self._answer if run(self) else None
        self._read = self._carry_out = None
        return answer
