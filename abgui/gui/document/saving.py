"""Saving a tree or a sheet, and asking before unsaved work is dropped."""

import hashlib
import os
import re
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QStandardPaths
from PySide6.QtWidgets import QWidget

from abgui.formats.disk import NotWritten, can_enter, read_file, write_file
from abgui.formats.tree_writer import gather
from abgui.gui.document.recent_files import RecentFiles
from abgui.gui.document.stored import Origin, Stored
from abgui.gui.widgets.appearance import Appearance
from abgui.gui.widgets.busy import Busy
from abgui.gui.widgets.prompts import ask, choose_where_to_save
from abgui.support.message import Message, Refusal, msg


def origin_of(path: Path, data: bytes, *, can_be_saved_to: bool = True) -> Origin:
    return Origin(path, hashlib.sha256(data).hexdigest(), can_be_saved_to)


def has_changed(origin: Origin) -> bool:
    try:
        return origin_of(origin.path, read_file(origin.path)).digest != origin.digest
    except Refusal:
        return os.path.isfile(origin.path)  # noqa: PTH113 - unlike Path.is_file, it never raises


class Saving(QObject):
    dialog_title: Message
    kind_of_file: Message
    nothing_lost: Message  # It follows the {cause} of a failure.

    def __init__(
        self, window: QWidget, document: Stored[Any], appearance: Appearance, busy: Busy, recent: RecentFiles
    ) -> None:
        super().__init__(window)
        self._window = window
        self._stored = document
        self._appearance = appearance
        self._busy = busy
        self.recent = recent

    @property
    def name(self) -> str | Message:
        return self._stored.name

    def may_drop(self) -> bool:
        """Whether the document may go: it is saved, or the user gave it up."""
        if not self._stored.is_modified:
            return True
        answer = self._ask(
            msg("Save the changes to “{name}”?", name=self.name),
            msg("They will be lost if you do not save them."),
            save=msg("Save"),
            discard=msg("Don’t Save"),
        )
        if answer == "save":
            return self.save()
        return answer == "discard"

    def save(self) -> bool:
        origin = self._stored.origin
        if not (origin and origin.can_be_saved_to):
            return self.save_as()
        if danger := self._danger_of_overwriting(origin):
            answer = self._ask(*danger, other=msg("Save As…"), overwrite=msg("Overwrite"))
            if answer != "overwrite":
                return answer == "other" and self.save_as()
        return self._write(origin.path)

    def _danger_of_overwriting(self, origin: Origin) -> tuple[Message, Message] | None:
        name = origin.path.name
        if has_changed(origin):
            return msg("“{name}” has changed on disk since it was opened.", name=name), msg(
                "Overwriting it would lose those changes."
            )

        return None

    def save_as(self, proposal: Path | None = None) -> bool:
        say, proposal = self._appearance.say, proposal or self.proposal(self._stored.suffix)
        path = choose_where_to_save(self._window, say, self.dialog_title, self.kind_of_file, proposal)
        return path is not None and self._write(path)

    def proposal(self, suffix: str, stem: str = "") -> Path:
        """A name and folder to offer for a file made from this document."""
        document = self._stored
        stem = stem or (document.path.stem if document.path else self._appearance.say(document.name))
        return self.folder() / (" ".join(re.sub(r'[\\/:*?"<>|]', " ", stem[:80]).split()) + suffix)

    def _write(self, path: Path) -> bool:
        try:
            data = self._busy.run(msg("Saving…"), lambda: gather(self._stored.pieces()))
            if data is None:
                return False
            write_file(path, data)
        except Refusal as refusal:
            cause = refusal.cause if isinstance(refusal, NotWritten) else refusal.message
            details = self.nothing_lost.fill(cause=cause)
            again = self._ask(msg("“{name}” could not be saved.", name=path.name), details, again=msg("Save As…"))
            return again is not None and self.save_as()
        self._stored.mark_saved(origin_of(path, data))
        self.recent.remember(path)
        return True

    def folder(self) -> Path:
        documents = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
        near = [path.parent for path in (self._stored.path, *self.recent.paths) if path]
        return next((folder for folder in (*near, documents) if can_enter(folder)), Path.home())

    def _ask(self, headline: Message, details: Message, **choices: Message) -> str | None:
        return ask(self._window, self._appearance.say, headline, details, choices)
