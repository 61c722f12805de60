"""The open sheet, the exercise that is being worked on, and their history."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from abgui.exercises.sheets.sheet import Exercise, Sheet
from abgui.exercises.sheets.sheet_file import sheet_pieces
from abgui.formats.sheet_signs import SHEET_SUFFIX
from abgui.gui.document.stored import Origin, Stored
from abgui.support.history import Change
from abgui.support.message import Message


class SheetState(NamedTuple):
    sheet: Sheet
    exercise: object  # the identity of the one that an edit concerns, if any


class SheetDocument(Stored[SheetState]):
    selected = Signal()  # Another exercise is open, or the open one has moved.

    suffix = SHEET_SUFFIX

    def __init__(self, parent: QObject, sheet: Sheet) -> None:
        super().__init__(parent)
        self.sheet = sheet
        self._last_field: object = None  # where the last edit was typed
        self.saved_sheet: Sheet | None = sheet  # Unknown for work that has been recovered.
        self._current: object = None
        self.variant_on_show = 0  # in the preview, counted from 0

    @property
    def title(self) -> str:
        return self.sheet.title

    @property
    def index(self) -> int | None:
        """The place on the sheet of the exercise that is open."""
        return self.sheet.index_of(self._current)

    @property
    def current(self) -> Exercise | None:
        return None if self.index is None else self.sheet.exercises[self.index]

    def pieces(self) -> Iterator[bytes]:
        return sheet_pieces(self.sheet)

    def load(self, sheet: Sheet, origin: Origin | None = None, *, unsaved: bool = False) -> None:

        self.saved_sheet = None if unsaved else sheet
        lone = sheet.exercises[0].identity if len(sheet.exercises) == 1 else None
        self._start_afresh(SheetState(sheet, lone), origin)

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
        history, after = self.history, SheetState(sheet, exercise)
        goes_on = field is not None and field is self._last_field and self.is_modified and not history.undone
        before = history.reopen() if goes_on and history.done else SheetState(self.sheet, exercise)
        history.add(Change(name, before, after))
        self._last_field = field
        self._show(after)

    def _show(self, state: SheetState) -> None:
        sheet, exercise = state
        place = self.index
        self.sheet = sheet
        self.is_modified = sheet != self.saved_sheet
        is_another = exercise is not None and exercise is not self._current
        if is_another:
            self._current = exercise
        self.changed.emit()
        if is_another or self.index != place:
            self.selected.emit()
