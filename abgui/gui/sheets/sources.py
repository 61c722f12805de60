"""Where the trees of a sheet come from: another window, files, a game, the generator, or a new drawing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from abgui.exercises.sheets.sheet import Exercise, exercise_from
from abgui.formats.disk import read_file
from abgui.formats.reading import ReadTree, read_any
from abgui.formats.sheet_format import is_a_sheet
from abgui.gui.dialogs.doubts_form import ask_about
from abgui.gui.dialogs.game_forms import GameForm
from abgui.gui.dialogs.generating import GenerateForm
from abgui.gui.dialogs.tree_forms import ask_new_tree
from abgui.gui.document.files import read_asking
from abgui.gui.document.saving import could_not_open
from abgui.gui.sheets.canvases import Canvases, Desk
from abgui.gui.sheets.document import SheetDocument, SheetEditor
from abgui.gui.sheets.fields import MenuItem
from abgui.gui.sheets.files import SheetFiles, read_sheet_at
from abgui.gui.widgets.host import Host
from abgui.support.message import Refusal, excerpt, msg
from abgui.tree.settings import Settings
from abgui.tree.tree import Tree


@dataclass
class Sources:
    host: Host
    document: SheetDocument
    editor: SheetEditor
    files: SheetFiles
    desk: Desk
    canvases: Canvases

    def items(self) -> list[MenuItem]:
        open_trees = [
            MenuItem(
                msg("The Open Tree: {name}", name=excerpt(self.host.say(document.name))),
                partial(self.editor.add_trees, [document.tree]),
            )
            for document in self.desk.open_trees()
        ]
        return [
            *open_trees,
            MenuItem(msg("From Files…"), self._choose_files),
            MenuItem(msg("From a Game…"), self._game),
            MenuItem(msg("A Generated Tree…"), self._generate),
            MenuItem(msg("Build a Tree…"), self.build),
        ]

    @property
    def _conventions(self) -> Settings:
        """The settings for a new tree: those of the sheet's last exercise, or else of the last open tree."""
        trees = [document.tree for document in self.desk.open_trees()]
        trees += [exercise.model for exercise in self.document.sheet.exercises]
        return trees[-1].settings.for_another_tree() if trees else Settings()

    def _choose_files(self) -> None:
        self.add_files(self.host.choose_files_to_open(self.files.folder(), several=True))

    def add_files(self, paths: Sequence[Path]) -> None:
        """Add an exercise for each tree file, and those of each sheet file. If one cannot be read, add none."""
        exercises: list[Exercise] = []
        for path in paths:
            if is_a_sheet(path) and (opened := read_sheet_at(self.host, path)):
                exercises += opened[0].exercises
            elif not is_a_sheet(path) and (reading := self._read_tree(path)):
                exercises.append(exercise_from(reading.tree))
            else:
                return
        self.editor.add(exercises)

    def _read_tree(self, path: Path) -> ReadTree | None:
        try:
            read = partial(self.host.busy.run, msg("Opening…"), lambda: read_any(read_file(path)))
            return read_asking(read, partial(ask_about, self.host))
        except Refusal as refusal:
            self.host.ask(could_not_open(path), refusal.message)
            return None

    def _game(self) -> None:
        form = GameForm(self.host, self._conventions)
        if form.ask(form.read) and form.tree:
            self.editor.add_trees([form.tree])

    def _generate(self) -> None:
        shapes = [document.tree for document in self.desk.open_trees()]
        model = replace(shapes[-1] if shapes else Tree(), settings=self._conventions)
        form = GenerateForm(self.host, model, msg("Add to the Sheet"), is_a_model=True)
        form.fields.setRowVisible(form.as_drawn, bool(shapes))
        if form.ask(form.read) and form.trees:
            self.editor.add_trees(form.trees)

    def build(self) -> None:
        if tree := ask_new_tree(self.host, self._conventions):
            self.editor.add_trees([tree])
            if (exercise := self.document.current) and exercise.model is tree:
                self.canvases.edit(exercise)
