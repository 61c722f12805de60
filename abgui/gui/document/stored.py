"""What an open tree and an open sheet have in common: a file and a history."""

from collections.abc import Iterator
from pathlib import Path
from typing import Generic, NamedTuple

from PySide6.QtCore import QObject, Signal

from abgui.support.history import History, State
from abgui.support.message import Message, msg


class Origin(NamedTuple):
    """The file that a document came from or went to, and a digest of what it then held."""

    path: Path
    digest: str
    can_be_saved_to: bool  # Not a typed tree, whose text would be lost.


class Stored(QObject, Generic[State]):
    replaced = Signal()  # by another, just before `changed`
    changed = Signal()
    saved = Signal()

    suffix: str

    def __init__(self, parent: QObject | None) -> None:
        super().__init__(parent)
        self.origin: Origin | None = None
        self.is_modified = False
        self.history: History[State] = History()

    @property
    def path(self) -> Path | None:
        return self.origin.path if self.origin else None

    @property
    def title(self) -> str:
        raise NotImplementedError

    @property
    def name(self) -> str | Message:
        return self.path.name if self.path else " ".join(self.title.split()) or msg("Untitled")

    def pieces(self) -> Iterator[bytes]:
        """The bytes of its file, a little at a time."""
        raise NotImplementedError

    @property
    def origin_once_recovered(self) -> Origin | None:
        return self.origin

    def mark_saved(self, origin: Origin | None) -> None:
        self.origin = origin
        self.is_modified = False
        self.saved.emit()

    def undo(self) -> None:
        if self.history.done:
            self._show(self.history.undo())

    def redo(self) -> None:
        if self.history.undone:
            self._show(self.history.redo())

    def _start_afresh(self, state: State, origin: Origin | None) -> None:
        self.history = History()
        self.origin = origin
        self.replaced.emit()
        self._show(state)

    def _show(self, state: State) -> None:
        raise NotImplementedError
