"""The Exercises menu's work: generating variants, and making worksheets."""

import os
from collections.abc import Sequence
from pathlib import Path

from abgui.explain.language import joined
from abgui.export.kinds import write_worksheet
from abgui.export.worksheet import Worksheet
from abgui.formats.disk import read_file
from abgui.formats.reading import read_any
from abgui.formats.variant_files import variant_paths, write_variants
from abgui.gui.dialogs.export_form import FORMAT_NAMES
from abgui.gui.dialogs.generate_form import GenerateForm
from abgui.gui.dialogs.prompts import ask, choose_folder, choose_trees_to_open, choose_where_to_save
from abgui.gui.dialogs.worksheet_form import ask_worksheet
from abgui.gui.exporting import Exporting
from abgui.gui.menus.parts import Parts
from abgui.support.message import Message, Refusal, formula, msg, msg_n
from abgui.tree.tree import Tree


class Exercising:
    def __init__(self, parts: Parts) -> None:
        self._parts, self._window, self._say = parts, parts.window, parts.preferences.say
        self._attempt = Exporting(parts).attempt_and_tell

    def generate(self) -> None:
        form = GenerateForm(self._window, self._parts.preferences, self._parts.document.tree)
        form.on_outcome = {"save": self._save_variants, "worksheet": self.worksheet}
        if form.ask(form.read) and form.trees:
            self._parts.files.replace_with(form.tree_on_show, unsaved=True)

    def _save_variants(self, trees: Sequence[Tree]) -> Message | None:
        folder = choose_folder(self._window, self._say, msg("Folder for the Variants"), self._parts.files.folder())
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
                self._say,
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

        return self._attempt(work)

    def worksheet_from_files(self) -> None:
        trees, paths = [], choose_trees_to_open(self._window, self._say, self._parts.files.folder(), several=True)
        for path in paths:
            try:
                reading = self._parts.busy.run(msg("Opening…"), lambda: read_any(read_file(path)))  # noqa: B023 - run at once
            except Refusal as refusal:
                ask(self._window, self._say, msg("“{name}” could not be opened.", name=path.name), refusal.message, {})
                return
            if reading is None:
                return
            trees.append(reading.tree)
        if trees:
            self.worksheet(trees, paths)

    def worksheet(self, trees: Sequence[Tree], sources: Sequence[Path] = ()) -> Message | None:
        preferences = self._parts.preferences
        sheet = Worksheet(trees, preferences.say, squares=preferences.squares, sources=sources)
        return ask_worksheet(self._window, preferences, self._parts.busy, sheet, self._save_worksheet)

    def _save_worksheet(self, sheet: Worksheet, suffix: str) -> Message | None:
        kind, proposal = formula("{name}", name=FORMAT_NAMES[suffix]), self._parts.files.proposal(suffix, sheet.heading)
        sheet_path = choose_where_to_save(self._window, self._say, msg("Save the Sheets"), kind, proposal)
        if sheet_path is None:
            return None
        proposal = sheet_path.with_stem(sheet.say(msg("{name} - key", name=sheet_path.stem)))
        key_path = choose_where_to_save(self._window, self._say, msg("Save the Key"), kind, proposal)
        if key_path is None:
            return None

        def work() -> Message:
            notices = write_worksheet(sheet, sheet_path, key_path)
            return joined("\n", [msg("Exported: {names}", names=[sheet_path.name, key_path.name]), *notices])

        return self._attempt(work)
