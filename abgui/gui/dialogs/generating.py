"""Generating variants: opening one, saving them all, or making a worksheet of them."""

import os
from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from abgui.explain.language import joined
from abgui.formats.variant_files import variant_paths, write_variants
from abgui.gui.dialogs.export_runner import ExportRunner
from abgui.gui.dialogs.generate_form import GenerateForm
from abgui.gui.document.files import Files
from abgui.gui.sheets.worksheets import Worksheets
from abgui.gui.widgets.appearance import Appearance
from abgui.gui.widgets.prompts import ask, choose_folder
from abgui.support.message import Message, msg, msg_n
from abgui.tree.tree import Tree


class Variants:
    def __init__(
        self, window: QWidget, appearance: Appearance, files: Files, runner: ExportRunner, worksheets: Worksheets
    ) -> None:
        self._window = window
        self._appearance = appearance
        self._files = files
        self._runner = runner
        self._worksheets = worksheets

    def generate(self, model: Tree) -> None:
        form = GenerateForm(self._window, self._appearance, model)
        form.on_outcome = {"save": self._save_variants, "worksheet": self._worksheets.from_trees}
        if form.ask(form.read) and form.trees:
            self._files.replace_with(form.tree_on_show, unsaved=True)

    def _save_variants(self, trees: Sequence[Tree]) -> Message | None:
        folder = choose_folder(self._window, self._appearance.say, msg("Folder for the Variants"), self._files.folder())
        if folder is None:
            return None
        if there := [path.name for path in variant_paths(folder, len(trees)) if os.path.lexists(path)]:
            exists = msg_n(
                "“{name}” is already there.",
                "{count} files are already there, starting with “{name}”.",
                len(there),
                name=there[0],
            )
            if not ask(
                self._window,
                self._appearance.say,
                exists,
                msg("The new variants would replace what is there."),
                {"yes": msg("Replace")},
            ):
                return None

        def work() -> Message:
            warning = write_variants(folder, trees)
            saved = msg_n(
                "{count} variant saved in {folder}",
                "{count} variants saved in {folder}",
                len(trees),
                folder=str(folder),
            )
            return joined("\n", [saved, warning]) if warning else saved

        return self._runner.attempt_and_tell(work)
