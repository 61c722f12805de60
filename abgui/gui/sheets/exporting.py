"""Exporting a sheet from its window: it is checked, and saved once the export can no longer be called off."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from abgui.exercises.grading.class_list import Student
from abgui.exercises.sheets.make_variants import left_out_of_practice, practice_edition
from abgui.exercises.sheets.sheet import Sheet, parse_variants
from abgui.explain.language import language
from abgui.export.sheets.key import key_csv
from abgui.export.sheets.layout import SheetLayout
from abgui.export.sheets.outputs import export_sheet
from abgui.export.sheets.printed import SheetText
from abgui.export.sheets.student_pdf import StudentPages
from abgui.export.suffixes import SUFFIXES
from abgui.gui.dialogs.export_flow import FORMAT_NAMES, attempt_export, choose_export, may_write_beside, write_export
from abgui.gui.dialogs.form import Form
from abgui.gui.marking.marking import Marking
from abgui.gui.sheets.document import SheetDocument
from abgui.gui.sheets.files import SheetFiles
from abgui.gui.sheets.trees import Canvases
from abgui.gui.widgets.host import Host
from abgui.support.message import Message, excerpt, joined, msg


def _in_ranges(indexes: list[int]) -> str:
    """Write the numbers of some variants briefly: `3, 7-8`."""
    firsts = [index + 1 for index in indexes if index - 1 not in indexes]
    lasts = [index + 1 for index in indexes if index + 1 not in indexes]
    return ", ".join(
        str(first) if first == last else f"{first}-{last}" for first, last in zip(firsts, lasts, strict=True)
    )


@dataclass
class SheetExporting:
    host: Host
    document: SheetDocument
    files: SheetFiles
    canvases: Canvases
    marking: Marking

    def some_variants(self) -> None:
        count = self.document.sheet.variant_count
        form: Form[tuple[str, list[int]]] = Form(self.host, msg("Only Some Variants"), msg("Export"))
        typed = form.line(msg("Variants"), str(self.document.variant_on_show + 1))
        typed.selectAll()
        suffix = form.choice(msg("Format"), {each: FORMAT_NAMES[each] for each in SUFFIXES["sheet"]})

        def read() -> tuple[str, list[int]]:
            form.tell(msg("Give a variant, a range or a list of them, such as “2”, “1-10” or “3; 7-8”."))
            return suffix.currentData(), parse_variants(typed.text(), count)

        if chosen := form.ask(read):
            self.pages_and_key(*chosen)

    def named_papers(self) -> None:
        if students := self.marking.students_for_papers():
            self.pages_and_key(".pdf", students=students)

    def pages_and_key(self, suffix: str, indexes: list[int] | None = None, students: Sequence[Student] = ()) -> None:
        """Export the students' pages, of all variants or of some, with the key in a file beside them."""
        if not self.canvases.settle():
            return
        sheet = self.document.sheet
        pages = attempt_export(
            self.host, lambda: StudentPages(SheetLayout(sheet, squares=self.host.appearance.squares))
        )
        if pages is None:
            return
        if pages.would_share_sheets(len(students or indexes or range(sheet.variant_count))):
            sides = self._ask_sides(pages.count)
            if sides is None:
                return
            sheet = replace(sheet, two_sided=sides == "both")
        proposal = whole = self.files.export_proposal(suffix)
        if indexes:
            proposal = whole.with_stem(f"{whole.stem} ({excerpt(_in_ranges(indexes))})")
        if path := choose_export(self.host, msg("Export the Sheets and Their Key"), proposal):
            key_path = self._for_the_key(path)
            if may_write_beside(self.host, path, [key_path]) and self.files.save_for(
                path.with_name(whole.name) if indexes else path
            ):
                self._write(sheet, path, key_path, variant_indexes=indexes, students=students)

    def _ask_sides(self, pages: int) -> str | None:
        details = msg(
            "Each variant has {count} pages. On both sides, a blank page follows each variant, "
            "so that no two students share a sheet of paper.",
            count=pages,
        )

        return self.host.ask(
            msg("Will the papers be printed on both sides?"), details, both=msg("Both Sides"), one=msg("One Side")
        )

    def practice_page(self) -> None:
        """Export a practice page. Its answers are public, so an exam's trees go on it only if the teacher says so."""
        if not self._is_ready_for_a_screen():
            return
        sheet, trees = self.document.sheet, "own"
        if sheet.variant_count > 1:
            details = msg("Fresh trees are just as hard, and give nothing of an exam away.")
            answer = self.host.ask(
                msg("A practice page shows the answers to its trees."),
                joined(" ", [details, *left_out_of_practice(sheet)]),
                fresh=msg("Use Fresh Trees"),
                own=msg("Publish the Sheet’s Own"),
            )
            if answer is None:
                return
            trees = answer
        path = choose_export(self.host, msg("Export a Practice Page"), self.files.export_proposal(".html"))
        if path and trees == "fresh":
            if edition := attempt_export(self.host, lambda: practice_edition(sheet)):
                self._write(edition, path, None)
        elif path and self.files.save_for(path):
            self._write(sheet, path, None)

    def hand_in_page(self) -> None:
        if self._is_ready_for_a_screen():
            path = choose_export(self.host, msg("Export a Homework Page"), self.files.export_proposal(".html"))
            if path and self.files.save_for(path):
                self._write(self.document.sheet, path, None, is_to_hand_in=True)

    def question_bank(self) -> None:
        if self._is_ready_for_a_screen():
            path = choose_export(self.host, msg("Export for Moodle"), self.files.export_proposal(".xml"))
            if path and self.files.save_for(path):
                self._write(self.document.sheet, path, None)

    def key_alone(self, suffix: str) -> None:
        if self.canvases.settle() and attempt_export(self.host, lambda: key_csv(self.document.sheet)) is not None:
            proposal = self.files.export_proposal(suffix)
            path = choose_export(self.host, msg("Export the Key"), self._for_the_key(proposal))
            if path and self.files.save_for(path.with_name(proposal.name)):
                self._write(self.document.sheet, None, path)

    def _is_ready_for_a_screen(self) -> bool:
        return self.canvases.settle() and attempt_export(self.host, lambda: SheetText(self.document.sheet)) is not None

    def _for_the_key(self, path: Path) -> Path:
        return path.with_stem(language(self.document.sheet.language)(msg("{name} - key", name=path.stem)))

    def _write(self, sheet: Sheet, pages_path: Path | None, key_path: Path | None, **choices: Any) -> None:
        def work() -> list[Message]:
            sources = [self.document.path] if self.document.path else []
            squares = self.host.appearance.squares
            return export_sheet(
                sheet, pages_path, key_path, sources=sources, squares=squares, sides_are_chosen=True, **choices
            )

        write_export(self.host, [path for path in (pages_path, key_path) if path], work)
