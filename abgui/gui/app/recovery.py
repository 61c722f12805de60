"""Recovery copies of unsaved work, each an ordinary file locked by its window, and offering them back."""

import json
import os
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QFileInfo, QLocale, QLockFile, QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from abgui.explain.language import Language
from abgui.formats.disk import clear_abandoned, names_in, read_file, write_file
from abgui.formats.sheet_format import SHEET_SUFFIX, is_a_sheet
from abgui.formats.tree_reader import read_tree
from abgui.formats.tree_writer import SUFFIX, gather
from abgui.gui.document.stored import Origin, Stored
from abgui.gui.widgets import preferences
from abgui.gui.widgets.host import ask
from abgui.support.message import Message, Refusal, msg
from abgui.tree import Tree

if TYPE_CHECKING:
    from abgui.exercises.sheets.sheet import Sheet

_DELAY_MILLISECONDS = 1000
_SLICE_SECONDS = 0.012


def recovery_folder() -> Path:
    return preferences.data_folder() / "recovery"


class Copy:
    """The work, a note of the file that it came from, and a lock that only a living process holds."""

    def __init__(self, path: Path) -> None:
        self.path, self._note = path, path.with_suffix(".origin")
        self._lock = QLockFile(str(path.with_suffix(".lock")))
        self._lock.setStaleLockTime(0)  # Age alone never makes it stale.

    def claim(self) -> bool:
        """Take the copy's lock. False only if a living process has it."""
        if self._lock.isLocked() or self._lock.tryLock(0):
            return True
        if self._lock.error() != QLockFile.LockError.LockFailedError:  # No lock can be made, as on a full disk.
            return True
        # Qt cannot judge a lock that is empty or names another machine. The system can: it lets this go ahead
        # only if no process holds the file.
        return self._lock.removeStaleLockFile() and self._lock.tryLock(0)

    def release(self) -> None:
        self._lock.unlock()

    def write(self, data: bytes, origin: Origin | None) -> None:
        with suppress(OSError):  # Writing then says what is wrong.
            self.path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        self.claim()
        write_file(self.path, data)
        note = [str(origin.path), origin.digest, origin.can_be_saved_to] if origin else None
        write_file(self._note, json.dumps(note).encode())

    def origin(self) -> Origin | None:
        try:
            name, digest, can_be_saved_to = json.loads(read_file(self._note))
            return Origin(Path(name), digest, can_be_saved_to)
        except (Refusal, ValueError, TypeError):
            return None

    def erase(self) -> None:
        for path in (self.path, self._note):
            with suppress(OSError):
                path.unlink()


def abandoned_copies() -> Iterator[Copy]:
    """Copies whose owner is gone, each claimed before it is given."""
    folder = recovery_folder()
    clear_abandoned(folder)
    for copy in (Copy(folder / name) for name in names_in(folder) if name.endswith((SUFFIX, SHEET_SUFFIX))):
        if copy.claim() and os.path.lexists(copy.path):
            yield copy


class Recovery(QObject):
    failed = Signal(Message)

    def __init__(self, document: Stored[Any]) -> None:
        super().__init__(document)
        self._document = document
        self.copy = Copy(recovery_folder() / (os.urandom(8).hex() + document.suffix))
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MILLISECONDS)
        self._timer.timeout.connect(self._begin)
        self._slices = QTimer(self, interval=0)
        self._slices.timeout.connect(self._write_a_slice)
        document.changed.connect(self._keep_up)
        document.replaced.connect(self._slices.stop)
        document.saved.connect(self._keep_up)

    def adopt(self, copy: Copy) -> None:
        """Take over an abandoned copy, just before its work is loaded."""
        self.stop()
        self.copy = copy

    def _begin(self) -> None:
        """A large tree is written out a little at a time, between events."""
        if self._slices.isActive():
            self._timer.start()
            return
        self._to_write = self._document.pieces()
        self._written: list[bytes] = []
        self._slices.start()

    def _write_a_slice(self) -> None:
        deadline = time.monotonic() + _SLICE_SECONDS
        for piece in self._to_write:
            self._written.append(piece)
            if time.monotonic() > deadline:
                return
        written, self._written = self._written, []
        self._store(written)

    def write_now(self) -> bool:
        """Whether unsaved work, if there is any, is now safe."""
        return not self._document.is_modified or self._store(self._document.pieces())

    def _store(self, pieces: Iterable[bytes]) -> bool:
        self._slices.stop()
        try:
            self.copy.write(gather(pieces), self._document.origin_once_recovered)
        except Refusal as refusal:
            self.failed.emit(msg("No recovery copy could be made, so save your work. {cause}", cause=refusal.message))
            return False
        return True

    def stop(self) -> None:
        self._timer.stop()
        self._slices.stop()
        self.copy.erase()
        self.copy.release()

    def _keep_up(self) -> None:
        if not self._document.is_modified:
            self.stop()
        elif not self._timer.isActive():  # Not restarted, or steady typing would put it off for ever.
            self._timer.start()


def offer_back(window: QWidget, say: Language, copy: Copy) -> "Tree | Sheet | None":
    """Ask about an abandoned copy, and give its work if it is wanted. Otherwise erase it, or leave it for later."""
    work = None
    try:
        work = _read(copy.path)
    except Refusal as refusal:
        headline = msg("The recovery copy {path} could not be opened.", path=str(copy.path))
        answer = ask(window, say, headline, refusal.message, {"keep": msg("Keep It"), "discard": msg("Discard")})
    else:
        origin = copy.origin()
        name = origin.path.name if origin else work.title or msg("Untitled")
        when = QLocale().toString(QFileInfo(copy.path).lastModified(), QLocale.FormatType.ShortFormat)
        headline = msg("abgui stopped before “{name}” was saved.", name=name)
        details = msg("A recovery copy was made on {when}. Do you want it back?", when=when)
        choices = {"recover": msg("Recover"), "discard": msg("Discard")}
        answer = ask(window, say, headline, details, choices, way_out=msg("Later"))
    if answer == "recover":
        return work
    if answer == "discard":
        copy.erase()
    copy.release()
    return None


def _read(path: Path) -> "Tree | Sheet":
    if not is_a_sheet(path):
        return read_tree(read_file(path))
    from abgui.exercises.sheets.sheet_file import read_sheet

    return read_sheet(read_file(path))
