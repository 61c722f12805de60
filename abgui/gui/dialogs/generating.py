"""Generating variants: opening one, saving them all, or putting them on a sheet."""

import os
from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from abgui.explain.language import joined
from abgui.formats.variant_files import variant_paths, write_variants
from abgui.gui.dialogs.export_runner import ExportRunner
from abgui.gui.dialogs.generate_form import GenerateForm
from abgui.gui.document.files import Files
from abgui.gui.widgets.appearance import Appearance
from abgui.gui.widgets.prompts import ask, choose_folder
from abgui.support.message import Message, msg, msg_n
from abgui.tree.tree import Tree


class Generating:
    def __init__(self, window: QWidget, appearance: Appearance, files: Files, runner: ExportRunner) -> None:
        self._window = window
        self._appearance = appearance
        self._files = files
        self._runner = runner

    def run(self, model: Tree, add_to_a_sheet: Callable[[list[Tree]], None]) -> None:
        form = GenerateForm(self._window, self._appearance, model, msg("Open This Tree"))
        is_for_a_sheet = False

        def save() -> None:
            """The dialog stays open, since the same variants are often wanted on a sheet too."""
            if done := self._save_variants(form.trees):
                assert form.memory
                form.memory.keep()
                form.tell(done)

        def leave_for_a_sheet() -> None:
            nonlocal is_for_a_sheet
            is_for_a_sheet = True
            form.accept()

        form.offer(msg("Save the Variants…"), save)
        form.offer(msg("Add to a Sheet"), leave_for_a_sheet)
        if not (form.ask(form.read) and form.trees):
            return
        if is_for_a_sheet:
            add_to_a_sheet(form.trees)
        else:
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
            warning = write_variants(folder, trees, force=True)  # The user has been asked.
            saved = msg_n(
                "{count} variant saved in {folder}",
                "{count} variants saved in {folder}",
                len(trees),
                folder=str(folder),
            )
            return joined("\n", [saved, warning]) if warning else saved

        return self._runner.attempt_and_tell(work)
