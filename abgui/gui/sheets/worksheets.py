"""Making a worksheet: choosing its trees, and where it goes."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from abgui.explain.language import joined
from abgui.export.kinds import write_worksheet
from abgui.export.worksheet import Worksheet
from abgui.formats.disk import read_file
from abgui.formats.reading import Reading, read_any
from abgui.gui.dialogs.export_form import FORMAT_NAMES
from abgui.gui.dialogs.export_runner import ExportRunner
from abgui.gui.document.files import Files
from abgui.gui.document.typed_trees import read_asking
from abgui.gui.sheets.worksheet_form import ask_worksheet
from abgui.gui.widgets.appearance import Appearance
from abgui.gui.widgets.busy import Busy
from abgui.gui.widgets.prompts import ask, choose_trees_to_open, choose_where_to_save
from abgui.support.message import Message, Refusal, formula, msg
from abgui.tree.tree import Tree


def _read(path: Path) -> Reading:
    return read_any(read_file(path))


class Worksheets:
    def __init__(self, window: QWidget, appearance: Appearance, busy: Busy, files: Files, runner: ExportRunner) -> None:
        self._window = window
        self._appearance = appearance
        self._busy = busy
        self._files = files
        self._runner = runner

    def from_files(self) -> None:
        trees = []
        paths = choose_trees_to_open(self._window, self._appearance.say, self._files.folder(), several=True)
        for path in paths:
            try:
                reading = read_asking(
                    partial(self._busy.run, msg("Opening…"), partial(_read, path)), self._files.ask_shape
                )
            except Refusal as refusal:
                ask(
                    self._window,
                    self._appearance.say,
                    msg("“{name}” could not be opened.", name=path.name),
                    refusal.message,
                    {},
                )
                return
            if reading is None:
                return
            trees.append(reading.tree)
        if trees:
            self.from_trees(trees, paths)

    def from_trees(self, trees: Sequence[Tree], sources: Sequence[Path] = ()) -> Message | None:
        appearance = self._appearance
        sheet = Worksheet(trees, appearance.say, squares=appearance.squares, sources=sources)
        return ask_worksheet(self._window, appearance, self._busy, sheet, self._save_worksheet)

    def _save_worksheet(self, sheet: Worksheet, suffix: str) -> Message | None:
        kind = formula("{name}", name=FORMAT_NAMES[suffix])
        proposal = self._files.proposal(suffix, sheet.heading)
        sheet_path = choose_where_to_save(self._window, self._appearance.say, msg("Save the Sheets"), kind, proposal)
        if sheet_path is None:
            return None
        proposal = sheet_path.with_stem(sheet.say(msg("{name} - key", name=sheet_path.stem)))
        key_path = choose_where_to_save(self._window, self._appearance.say, msg("Save the Key"), kind, proposal)
        if key_path is None:
            return None

        def work() -> Message:
            notices = write_worksheet(sheet, sheet_path, key_path)
            return joined("\n", [msg("Exported: {names}", names=[sheet_path.name, key_path.name]), *notices])

        return self._runner.attempt_and_tell(work)
