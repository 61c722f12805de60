"""What a tree and a sheet have in common: they come from a file and go to one."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from abgui.support.message import Message, msg


class Origin(NamedTuple):
    """The file that a document came from or went to, and a digest of what it then held."""

    path: Path
    digest: str
    can_be_saved_to: bool  # Not a typed tree, whose text would be lost.


class Stored(QObject):
    replaced = Signal()  # by another, just before `changed`
    changed = Signal()
    saved = Signal()

    suffix: str

    def __init__(self, parent: QObject | None) -> None:
        super().__init__(parent)
        self.origin: Origin | None = None
        self.is_modified = False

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
        """Its file, a little at a time."""
        raise NotImplementedError

    def mark_saved(self, origin: Origin | None) -> None:
        self.origin = origin
        self.is_modified = False
        self.saved.emit()
