"""Saving a tree or a sheet, asking before unsaved work is dropped, and the list of recent files."""

import os
import re
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QStandardPaths, Signal

from abgui.formats.disk import NotWritten, can_enter, read_file, write_file
from abgui.formats.tree_writer import gather
from abgui.gui.document.stored import Origin, Stored
from abgui.gui.widgets.host import Host
from abgui.gui.widgets.preferences import user_store
from abgui.support.message import Message, Refusal, msg

_MOST_RECENT_FILES = 8


def recent_files() -> list[Path]:
    """The files that were last opened or saved, the latest first."""
    stored = user_store().value("recent", [])
    names = stored if isinstance(stored, list) else [stored]
    return [Path(name) for name in names if isinstance(name, str)]


def remember_file(path: Path) -> None:
    paths = [path, *(other for other in recent_files() if other != path)]
    user_store().setValue("recent", [str(each) for each in paths[:_MOST_RECENT_FILES]])


def could_not_open(path: Path) -> Message:
    return msg("“{name}” could not be opened.", name=path.name)


def origin_of(path: Path, data: bytes, *, can_be_saved_to: bool = True) -> Origin:
    import hashlib  # here, to keep it out of the start-up

    return Origin(path, hashlib.sha256(data).hexdigest(), can_be_saved_to)


def has_changed(origin: Origin) -> bool:
    try:
        return origin_of(origin.path, read_file(origin.path)).digest != origin.digest
    except Refusal:
        return os.path.isfile(origin.path)  # noqa: PTH113 - unlike Path.is_file, it never raises


class Saving(QObject):
    about_to_save = Signal()

    dialog_title: Message
    kind_of_file: Message
    nothing_lost: Message  # It follows the {cause} of a failure.

    def __init__(self, host: Host, document: Stored[Any]) -> None:
        super().__init__(host)
        self._host = host
        self._stored = document

    @property
    def name(self) -> str | Message:
        return self._stored.name

    def may_drop(self) -> bool:
        """Whether the document may go: it is saved, or the user gave it up."""
        if not self._stored.is_modified:
            return True
        headline = msg("Save the changes to “{name}”?", name=self.name)
        details = msg("They will be lost if you do not save them.")
        answer = self._host.ask(headline, details, save=msg("Save"), discard=msg("Don’t Save"))
        if answer == "save":
            return self.save()
        return answer == "discard"

    def save(self) -> bool:
        self.about_to_save.emit()
        origin = self._stored.origin
        if not (origin and origin.can_be_saved_to):
            return self.save_as()
        if danger := self._danger_of_overwriting(origin):
            answer = self._host.ask(*danger, other=msg("Save As…"), overwrite=msg("Overwrite"))
            if answer != "overwrite":
                return answer == "other" and self.save_as()
        return self._write(origin.path)

    def _danger_of_overwriting(self, origin: Origin) -> tuple[Message, Message] | None:
        if has_changed(origin):
            headline = msg("“{name}” has changed on disk since it was opened.", name=origin.path.name)
            return headline, msg("Overwriting it would lose those changes.")

        return None

    def save_as(self, proposal: Path | None = None) -> bool:
        proposal = proposal or self.proposal(self._stored.suffix)
        path = self._host.choose_where_to_save(self.dialog_title, self.kind_of_file, proposal)
        if path is None:
            return False
        self.about_to_save.emit()
        return self._write(path)

    def proposal(self, suffix: str, stem: str = "") -> Path:
        """A name and folder to offer for a file made from this document."""
        document = self._stored
        stem = stem or (document.path.stem if document.path else self._host.say(document.name))
        return self.folder() / (" ".join(re.sub(r'[\\/:*?"<>|]', " ", stem[:80]).split()) + suffix)

    def _write(self, path: Path) -> bool:
        try:
            data = self._host.busy.run(msg("Saving…"), lambda: gather(self._stored.pieces()))
            if data is None:
                return False
            write_file(path, data)
        except Refusal as refusal:
            cause = refusal.cause if isinstance(refusal, NotWritten) else refusal.message
            details = self.nothing_lost.fill(cause=cause)
            again = self._host.ask(msg("“{name}” could not be saved.", name=path.name), details, again=msg("Save As…"))
            return again is not None and self.save_as()
        self._stored.mark_saved(origin_of(path, data))
        remember_file(path)
        return True

    def folder(self) -> Path:
        documents = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
        near = [path.parent for path in (self._stored.path, *recent_files()) if path]
        return next((folder for folder in (*near, documents) if can_enter(folder)), Path.home())
