"""New, Open and Save, none of which drops unsaved work without asking."""

import hashlib
import os
import re
from pathlib import Path

from PySide6.QtCore import QObject, QStandardPaths, Signal
from PySide6.QtWidgets import QWidget

from abgui.explain.understood import understood
from abgui.formats.disk import NotWritten, read_file, write_file
from abgui.formats.drafts import clear_abandoned
from abgui.formats.paths import can_enter
from abgui.formats.reading import read_any
from abgui.formats.tree_writer import SUFFIX, write_tree
from abgui.gui.document.document import Document, Origin
from abgui.gui.document.examples import example
from abgui.gui.document.lookahead import CONTINUING
from abgui.gui.document.recent_files import RecentFiles
from abgui.gui.document.typed_trees import AskShape, read_asking
from abgui.gui.widgets.appearance import Appearance
from abgui.gui.widgets.busy import Busy
from abgui.gui.widgets.prompts import ask, choose_trees_to_open, choose_where_to_save
from abgui.support.message import Message, Refusal, msg
from abgui.tree.tree import Tree


def _origin(path: Path, data: bytes, is_tree_file: bool = True) -> Origin:
    return Origin(path, hashlib.sha256(data).hexdigest(), is_tree_file and path.suffix.lower() == SUFFIX)


def _has_changed(origin: Origin) -> bool:
    try:
        return _origin(origin.path, read_file(origin.path)) != origin
    except Refusal:
        return os.path.isfile(origin.path)  # noqa: PTH113 - unlike Path.is_file, it never raises


class Files(QObject):
    told = Signal(Message)

    def __init__(
        self,
        window: QWidget,
        document: Document,
        appearance: Appearance,
        busy: Busy,
        recent: RecentFiles,
        ask_shape: AskShape,
    ) -> None:
        super().__init__(window)
        self.ask_shape = ask_shape
        self._window = window
        self._document = document
        self._appearance = appearance
        self._busy = busy
        self.recent = recent

    def new(self) -> None:
        self.replace_with(Tree())

    def open_example(self, name: str) -> None:
        self.replace_with(example(name, self._appearance.say))

    def open_lesson(self) -> None:
        self.open_example("lesson")

    def choose_and_open(self) -> None:
        for path in choose_trees_to_open(self._window, self._appearance.say, self.folder()):
            self.open(path)

    def open(self, path: Path) -> None:
        # The file is read after the question, since saving may change it.
        if not self.may_drop():
            return
        try:
            data = read_file(path)
            reading = read_asking(lambda: self._busy.run(msg("Opening…"), lambda: read_any(data)), self.ask_shape)
        except Refusal as refusal:
            self._ask(msg("“{name}” could not be opened.", name=path.name), refusal.message)
            return
        if reading:
            self._document.load(reading.tree, _origin(path.absolute(), data, reading.is_tree_file))
            self.recent.remember(path.absolute())
            clear_abandoned(path.parent)
            if reading.form:
                self.told.emit(understood(reading.tree, reading.form))

    def replace_with(self, tree: Tree, *, unsaved: bool = False) -> None:
        if self.may_drop():
            self._document.load(tree, unsaved=unsaved)

    def may_drop(self) -> bool:
        """Whether the open tree may go: it is saved, or the user gave it up."""
        if not self._document.is_modified:
            return True
        answer = self._ask(
            msg("Save the changes to “{name}”?", name=self._document.name),
            msg("They will be lost if you do not save them."),
            save=msg("Save"),
            discard=msg("Don’t Save"),
        )
        if answer == "save":
            return self.save()
        return answer == "discard"

    def save(self) -> bool:
        origin = self._document.origin
        if not (origin and origin.can_be_saved_to):
            return self.save_as()
        if danger := self._danger_of_overwriting(origin):
            answer = self._ask(*danger, other=msg("Save As…"), overwrite=msg("Overwrite"))
            if answer != "overwrite":
                return answer == "other" and self.save_as()
        return self._write(origin.path)

    def _danger_of_overwriting(self, origin: Origin) -> tuple[Message, Message] | None:
        name = origin.path.name
        if _has_changed(origin):
            return msg("“{name}” has changed on disk since it was opened.", name=name), msg(
                "Overwriting it would lose those changes."
            )
        if any(change.name is CONTINUING for change in self._document.unsaved_changes()):
            return msg("The game has gone on since “{name}” was saved.", name=name), msg(
                "Overwriting it would lose the starting position."
            )
        return None

    def save_as(self) -> bool:
        title, kind = msg("Save the Tree"), msg("Tree files")
        path = choose_where_to_save(self._window, self._appearance.say, title, kind, self.proposal(SUFFIX))
        return path is not None and self._write(path)

    def proposal(self, suffix: str, stem: str = "") -> Path:
        """A name and folder to offer for a file made from this tree."""
        document = self._document
        stem = stem or (document.path.stem if document.path else self._appearance.say(document.name))
        path = self.folder() / (" ".join(re.sub(r'[\\/:*?"<>|]', " ", stem[:80]).split()) + suffix)
        return path.with_stem(path.stem + " - export") if path == document.typed_source else path

    def _write(self, path: Path) -> bool:
        try:
            data = self._busy.run(msg("Saving…"), lambda: write_tree(self._document.tree))
            if data is None:
                return False
            write_file(path, data)
        except Refusal as refusal:
            cause = refusal.cause if isinstance(refusal, NotWritten) else refusal.message
            details = msg("{cause} Your tree is still open, and no file was changed.", cause=cause)
            again = self._ask(msg("“{name}” could not be saved.", name=path.name), details, again=msg("Save As…"))
            return again is not None and self.save_as()
        self._document.mark_saved(_origin(path, data))
        self.recent.remember(path)
        return True

    def folder(self) -> Path:
        documents = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
        near = [path.parent for path in (self._document.path, *self.recent.paths) if path]
        return next((folder for folder in (*near, documents) if can_enter(folder)), Path.home())

    def _ask(self, headline: Message, details: Message, **choices: Message) -> str | None:
        return ask(self._window, self._appearance.say, headline, details, choices)
