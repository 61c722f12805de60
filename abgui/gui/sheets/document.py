"""The open sheet, the exercise that is being worked on, and their history."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from abgui.exercises.sheets.sheet import Exercise, Sheet
from abgui.exercises.sheets.sheet_file import sheet_pieces
from abgui.formats.sheet_signs import SHEET_SUFFIX
from abgui.gui.document.stored import Origin, Stored
from abgui.support.message import Message


class SheetChange(NamedTuple):
    name: Message
    before: Sheet
    after: Sheet
    exercise: object  # the identity of the one that it concerns, if any
    field: object  # that was typed in, if any


class SheetDocument(Stored):
    selected = Signal()  # Another exercise is open, or the open one has moved.

    suffix = SHEET_SUFFIX

    def __init__(self, parent: QObject, sheet: Sheet) -> None:
        super().__init__(parent)
        self.sheet = sheet
        self.done: list[SheetChange] = []
        self.undone: list[SheetChange] = []
        self.saved_sheet: Sheet | None = sheet  # Unknown for work that has been recovered.
        self._current: object = None
        self.variant_on_show = 0  # in the preview, counted from 0

    @property
    def title(self) -> str:
        return self.sheet.title

    @property
    def index(self) -> int | None:
        """Of the exercise that is open."""
        return self.sheet.index_of(self._current)

    @property
    def current(self) -> Exercise | None:
        return None if self.index is None else self.sheet.exercises[self.index]

    def pieces(self) -> Iterator[bytes]:
        return sheet_pieces(self.sheet)

    def load(self, sheet: Sheet, origin: Origin | None = None, *, unsaved: bool = False) -> None:
        self.done.clear()
        self.undone.clear()
        self.origin = origin
        self.saved_sheet = None if unsaved else sheet
        self.replaced.emit()
        self._show(sheet, sheet.exercises[0].identity if len(sheet.exercises) == 1 else None)

    def mark_saved(self, origin: Origin | None) -> None:
        self.saved_sheet = self.sheet
        super().mark_saved(origin)

    def select(self, identity: object) -> None:
        self._current = identity
        self.selected.emit()

    def edit(self, name: Message, sheet: Sheet, exercise: object = None, field: object = None) -> None:
        """One named undo step. Typing that goes on in the same `field` is part of the last one."""
        if sheet == self.sheet:
            return
        last_field = self.done[-1].field if self.done and self.is_modified and not self.undone else None
        before = self.done.pop().before if field is not None and field is last_field else self.sheet
        self.done.append(SheetChange(name, before, sheet, exercise, field))
        self.undone.clear()
        self._show(sheet, exercise)

    def undo(self) -> None:
        if self.done:
            self.undone.append(self.done.pop())
            self._show(self.undone[-1].before, self.undone[-1].exercise)

    def redo(self) -> None:
        if self.undone:
            self.done.append(self.undone.pop())
            self._show(self.done[-1].after, self.done[-1].exercise)

    def _show(self, sheet: Sheet, exercise: object) -> None:
        place = self.index
        self.sheet = sheet
        self.is_modified = sheet != self.saved_sheet
        is_another = exercise is not None and exercise is not self._current
        if is_another:
            self._current = exercise
        self.changed.emit()
        if is_another or self.index != place:
            self.selected.emit()
