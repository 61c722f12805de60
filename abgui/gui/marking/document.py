"""The open marks of a class. Each edit is on disk before it is on screen, so there is never anything to save."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Signal

from abgui.exercises.grading.marks import ClassMarks, Script
from abgui.exercises.grading.marks_file import read_marks, write_marks
from abgui.exercises.grading.merging import merged
from abgui.exercises.grading.scoring import ClassRow, ScoredScript, Scorer
from abgui.exercises.sheets.sheet import Sheet
from abgui.formats.disk import clear_abandoned, read_file, write_file
from abgui.formats.sheet_format import MARKS_SUFFIX
from abgui.gui.document.saving import has_changed, origin_of
from abgui.gui.document.stored import Stored
from abgui.gui.widgets.host import Host
from abgui.support.history import Change
from abgui.support.message import Message, Refusal, joined, msg
from abgui.support.progress import watched_by


class MarksState(NamedTuple):
    marks: ClassMarks
    script: Script | None = None  # the one that an edit concerns, if any,
    label: str = ""  # and its question


class MarksDocument(Stored[MarksState]):
    returned_to = Signal(Script, str)  # by Undo or Redo

    suffix = MARKS_SUFFIX

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._host = host
        self._scorer = Scorer(Sheet())
        self.marks = ClassMarks()

    @property
    def sheet(self) -> Sheet:
        return self._scorer.sheet

    @property
    def rows(self) -> list[ClassRow]:
        with watched_by(None):  # After `score_all`, only what has changed is scored, which is quick.
            return self._scorer.rows(self.marks)

    def score_all(self, marks: ClassMarks) -> list[ClassRow]:
        return self._scorer.rows(marks)

    def scored(self, script: Script) -> ScoredScript:
        return self._scorer.scored(script, self.marks.follow_through)

    def open(self, path: Path, sheet: Sheet) -> bool:
        """Take the marks in this file, or refuse it. If there is none, it is made at the first edit."""
        data = read_file(path) if os.path.lexists(path) else b""
        origin = origin_of(path, data)
        if origin == self.origin and sheet == self.sheet:
            return True
        marks = read_marks(data, sheet) if os.path.lexists(path) else ClassMarks(follow_through=True)
        scorer = Scorer(sheet)
        scorer.rows(marks)
        self._scorer = scorer
        clear_abandoned(path.parent)
        self._start_afresh(MarksState(marks), origin)
        return True

    def edit(
        self, name: Message, change: Callable[[ClassMarks], ClassMarks], script: Script | None = None, label: str = ""
    ) -> bool:
        """One named undo step. False if it could not be saved, and so has not been made."""
        if not self._is_up_to_date():
            return False
        marks = change(self.marks)
        if marks == self.marks:
            return True
        if not self._write(marks):
            return False
        self.history.add(Change(name, MarksState(self.marks, script, label), MarksState(marks, script, label)))
        self._show(MarksState(marks))
        return True

    def undo(self) -> None:
        if self.history.done and self._is_up_to_date() and self._write(self.history.done[-1].before.marks):
            super().undo()

    def redo(self) -> None:
        if self.history.undone and self._is_up_to_date() and self._write(self.history.undone[-1].after.marks):
            super().redo()

    def _show(self, state: MarksState) -> None:
        self.marks = state.marks
        self.changed.emit()
        if state.script:
            self.returned_to.emit(state.script, state.label)

    def _write(self, marks: ClassMarks) -> bool:
        assert self.path
        try:
            data = write_marks(marks, self.sheet)
            write_file(self.path, data)
        except Refusal as refusal:
            self._host.ask(msg("The marks could not be saved, so this change was not made."), refusal.message)
            return False
        self.origin = origin_of(self.path, data)
        return True

    def _is_up_to_date(self) -> bool:
        """False if somebody else has written to the file, as on a shared disk. Their marks are then merged in."""
        assert self.origin
        if not has_changed(self.origin):
            return True
        headline = msg("“{name}” has been changed elsewhere, so this change was not made.", name=self.origin.path.name)
        try:
            marks, notices = merged(self.sheet, self.marks, read_marks(read_file(self.origin.path), self.sheet))
        except Refusal as refusal:
            self._host.ask(headline, refusal.message)
            return False
        if self._write(marks):
            self._start_afresh(MarksState(marks), self.origin)
            self._host.ask(headline, joined("\n\n", [msg("Its marks are now merged with yours. Try again."), *notices]))
        return False
