"""Exporting a sheet from its window: it is checked, and saved once the export can no longer be called off."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from abgui.explain.language import joined, language
from abgui.export.sheets.handout import Handout
from abgui.export.sheets.key_csv import key_csv
from abgui.export.sheets.outputs import write_handout
from abgui.export.sheets.wording import Wording
from abgui.gui.dialogs.export_form import FORMAT_NAMES
from abgui.gui.dialogs.export_runner import ExportRunner
from abgui.gui.sheets.document import SheetDocument
from abgui.gui.sheets.files import SheetFiles
from abgui.gui.widgets.appearance import Appearance
from abgui.gui.widgets.prompts import ask, choose_where_to_save, may_replace
from abgui.support.message import Message, formula, msg


class SheetExporting:
    def __init__(
        self, window: QWidget, document: SheetDocument, appearance: Appearance, files: SheetFiles, runner: ExportRunner
    ) -> None:
        self._window = window
        self._document = document
        self._appearance = appearance
        self._files = files
        self._runner = runner

    def pages_and_key(self, suffix: str) -> None:
        """The key goes beside the pages."""
        prepare = partial(Handout, squares=self._appearance.squares)
        if not (self._runner.attempt(lambda: prepare(self._document.sheet)) and self._files.require_a_file()):
            return
        if path := self._choose(msg("Export the Sheets and Their Key"), self._files.proposal(suffix)):
            key_path = self._for_the_key(path)
            question = msg("It goes with “{name}”. Do you want to replace it?", name=path.name)
            if may_replace(self._window, self._appearance.say, key_path, question):
                self._write(path, key_path)

    def for_a_screen(self, suffix: str, title: Message) -> None:
        if self._runner.attempt(lambda: Wording(self._document.sheet)) and self._files.require_a_file():
            path = self._choose(title, self._files.proposal(suffix))
            if path:
                self._write(path, None)

    def key_alone(self) -> None:
        if self._runner.attempt(lambda: key_csv(self._document.sheet)) and self._files.require_a_file():
            path = self._choose(msg("Export the Key"), self._for_the_key(self._files.proposal(".csv")))
            if path:
                self._write(None, path)

    def _for_the_key(self, path: Path) -> Path:
        return path.with_stem(language(self._document.sheet.language)(msg("{name} - key", name=path.stem)))

    def _choose(self, title: Message, proposal: Path) -> Path | None:
        kind = formula("{name}", name=FORMAT_NAMES[proposal.suffix])
        return choose_where_to_save(self._window, self._appearance.say, title, kind, proposal)

    def _write(self, pages_path: Path | None, key_path: Path | None) -> None:
        if not self._files.save_if_changed():
            return
        document, notices = self._document, []

        def work() -> Message:
            sources = [document.path] if document.path else []
            squares = self._appearance.squares
            notices.extend(write_handout(document.sheet, pages_path, key_path, sources=sources, squares=squares))
            return msg("Saved, and exported: {names}", names=[path.name for path in (pages_path, key_path) if path])

        if (done := self._runner.attempt_and_tell(work)) and notices:
            ask(self._window, self._appearance.say, done, joined("\n\n", notices), {}, is_good_news=True)
