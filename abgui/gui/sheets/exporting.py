"""Exporting a sheet from its window: it is checked, and saved once the export can no longer be called off."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QWidget

from abgui.exercises.sheets.make_variants import left_out_of_practice, practice_edition
from abgui.exercises.sheets.sheet import Sheet
from abgui.explain.language import joined, language
from abgui.export.sheets.handout import SheetLayout
from abgui.export.sheets.key_table import key_csv
from abgui.export.sheets.outputs import write_handout
from abgui.export.sheets.student_pages import StudentPages
from abgui.export.sheets.wording import SheetText
from abgui.gui.dialogs.export_form import FORMAT_NAMES
from abgui.gui.dialogs.export_runner import ExportRunner
from abgui.gui.sheets.canvases import Canvases
from abgui.gui.sheets.document import SheetDocument
from abgui.gui.sheets.files import SheetFiles
from abgui.gui.widgets.appearance import Appearance
from abgui.gui.widgets.prompts import ask, choose_where_to_save, may_replace
from abgui.support.message import Message, formula, msg


class SheetExporting:
    def __init__(
        self,
        window: QWidget,
        document: SheetDocument,
        appearance: Appearance,
        files: SheetFiles,
        canvases: Canvases,
        runner: ExportRunner,
    ) -> None:
        self._window = window
        self._document = document
        self._appearance = appearance
        self._files = files
        self._canvases = canvases
        self._runner = runner

    def pages_and_key(self, suffix: str) -> None:
        """The key goes beside the pages."""
        if not self._canvases.settle():
            return
        sheet = self._document.sheet
        pages = self._runner.attempt(lambda: StudentPages(SheetLayout(sheet, squares=self._appearance.squares)))
        if pages is None:
            return
        if pages.would_share_sheets:
            sides = self._ask_sides(pages.count)
            if sides is None:
                return
            sheet = replace(sheet, two_sided=sides == "both")
        if path := self._choose(msg("Export the Sheets and Their Key"), self._files.export_proposal(suffix)):
            key_path = self._for_the_key(path)
            question = msg("It goes with “{name}”. Do you want to replace it?", name=path.name)
            if may_replace(self._window, self._appearance.say, key_path, question) and self._files.save_for(path):
                self._write(sheet, path, key_path)

    def _ask_sides(self, pages: int) -> str | None:
        details = msg(
            "Each variant has {count} pages. On both sides, a blank page follows each variant, "
            "so that no two students share a sheet of paper.",
            count=pages,
        )
        choices = {"both": msg("Both Sides"), "one": msg("One Side")}
        return self._ask(msg("Will the papers be printed on both sides?"), details, choices)

    def practice_page(self) -> None:
        """Its answers are public, so an exam's trees go on it only if the teacher says so."""
        if not self._is_ready_for_a_screen():
            return
        sheet, trees = self._document.sheet, "own"
        if sheet.variant_count > 1:
            details = msg("Fresh trees are just as hard, and give nothing of an exam away.")
            answer = self._ask(
                msg("A practice page shows the answers to its trees."),
                joined(" ", [details, *left_out_of_practice(sheet)]),
                {"fresh": msg("Use Fresh Trees"), "own": msg("Publish the Sheet’s Own")},
            )
            if answer is None:
                return
            trees = answer
        path = self._choose(msg("Export a Practice Page"), self._files.export_proposal(".html"))
        if path and trees == "fresh":
            if edition := self._runner.attempt(lambda: practice_edition(sheet)):
                self._write(edition, path, None)
        elif path and self._files.save_for(path):
            self._write(sheet, path, None)

    def question_bank(self) -> None:
        if self._is_ready_for_a_screen():
            path = self._choose(msg("Export for Moodle"), self._files.export_proposal(".xml"))
            if path and self._files.save_for(path):
                self._write(self._document.sheet, path, None)

    def key_alone(self, suffix: str) -> None:
        if self._canvases.settle() and self._runner.attempt(lambda: key_csv(self._document.sheet)) is not None:
            proposal = self._files.export_proposal(suffix)
            path = self._choose(msg("Export the Key"), self._for_the_key(proposal))
            if path and self._files.save_for(path.with_name(proposal.name)):
                self._write(self._document.sheet, None, path)

    def _is_ready_for_a_screen(self) -> bool:
        return self._canvases.settle() and self._runner.attempt(lambda: SheetText(self._document.sheet)) is not None

    def _for_the_key(self, path: Path) -> Path:
        return path.with_stem(language(self._document.sheet.language)(msg("{name} - key", name=path.stem)))

    def _ask(self, headline: Message, details: Message, choices: dict[str, Message]) -> str | None:
        return ask(self._window, self._appearance.say, headline, details, choices)

    def _choose(self, title: Message, proposal: Path) -> Path | None:
        kind = formula("{name}", name=FORMAT_NAMES[proposal.suffix])
        return choose_where_to_save(self._window, self._appearance.say, title, kind, proposal)

    def _write(self, sheet: Sheet, pages_path: Path | None, key_path: Path | None) -> None:
        document, notices = self._document, []

        def work() -> Message:
            sources = [document.path] if document.path else []
            squares = self._appearance.squares
            notices.extend(
                write_handout(sheet, pages_path, key_path, sources=sources, squares=squares, sides_are_chosen=True)
            )
            return msg("Exported: {names}", names=[path.name for path in (pages_path, key_path) if path])

        if (done := self._runner.attempt_and_tell(work)) and notices:
            ask(self._window, self._appearance.say, done, joined("\n\n", notices), {}, is_good_news=True)
