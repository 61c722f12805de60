"""Where the trees of a sheet come from: another window, files, a game, the generator, or a new drawing."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from abgui.exercises.sheets.sheet import Exercise, exercise_from
from abgui.formats.disk import read_file
from abgui.formats.reading import ReadTree, read_any
from abgui.formats.sheet_signs import is_a_sheet
from abgui.gui.dialogs.doubts_form import ask_about
from abgui.gui.dialogs.game_form import GameForm
from abgui.gui.dialogs.generating import GenerateForm
from abgui.gui.dialogs.tree_forms import ask_new_tree
from abgui.gui.document.typed_trees import read_asking
from abgui.gui.sheets.canvases import Canvases, Desk
from abgui.gui.sheets.document import SheetDocument
from abgui.gui.sheets.editor import SheetEditor
from abgui.gui.sheets.fields import MenuItem
from abgui.gui.sheets.files import SheetFiles, read_sheet_at
from abgui.gui.widgets.appearance import Appearance
from abgui.gui.widgets.busy import Busy
from abgui.gui.widgets.prompts import ask, choose_files_to_open
from abgui.support.message import Refusal, excerpt, msg
from abgui.tree.settings import Settings
from abgui.tree.tree import Tree


class Sources:
    def __init__(
        self,
        window: QWidget,
        document: SheetDocument,
        editor: SheetEditor,
        appearance: Appearance,
        files: SheetFiles,
        desk: Desk,
        canvases: Canvases,
    ) -> None:
        self._window = window
        self._document = document
        self._editor = editor
        self._appearance = appearance
        self._files = files
        self._desk = desk
        self._canvases = canvases

    def items(self) -> list[MenuItem]:
        open_trees = [
            MenuItem(
                msg("The Open Tree: {name}", name=excerpt(self._appearance.say(document.name))),
                partial(self._editor.add_trees, [document.tree]),
            )
            for document in self._desk.open_trees()
        ]
        return [
            *open_trees,
            MenuItem(msg("From Files…"), self._choose_files),
            MenuItem(msg("From a Game…"), self._game),
            MenuItem(msg("A Generated Tree…"), self._generate),
            MenuItem(msg("Draw a New Tree…"), self._draw),
        ]

    @property
    def _conventions(self) -> Settings:
        """The course's, as far as they are known."""
        trees = [document.tree for document in self._desk.open_trees()]
        trees += [exercise.model for exercise in self._document.sheet.exercises]
        return trees[-1].settings.for_another_tree() if trees else Settings()

    def _choose_files(self) -> None:
        self.add_files(choose_files_to_open(self._window, self._appearance.say, self._files.folder(), several=True))

    def add_files(self, paths: Sequence[Path]) -> None:
        """All of them, or none. Another sheet gives its exercises."""
        exercises: list[Exercise] = []
        for path in paths:
            if is_a_sheet(path) and (opened := read_sheet_at(self._window, self._appearance, path)):
                exercises += opened[0].exercises
            elif not is_a_sheet(path) and (reading := self._read_tree(path)):
                exercises.append(exercise_from(reading.tree))
            else:
                return
        self._editor.add(exercises)

    def _read_tree(self, path: Path) -> ReadTree | None:
        window, appearance = self._window, self._appearance
        try:
            read = partial(Busy(window, appearance).run, msg("Opening…"), lambda: read_any(read_file(path)))
            return read_asking(read, partial(ask_about, window, appearance))
        except Refusal as refusal:
            ask(window, appearance.say, msg("“{name}” could not be opened.", name=path.name), refusal.message, {})
            return None

    def _game(self) -> None:
        form = GameForm(self._window, self._appearance, self._conventions)
        if form.ask(form.read) and form.tree:
            self._editor.add_trees([form.tree])

    def _generate(self) -> None:
        shapes = [document.tree for document in self._desk.open_trees()]
        model = replace(shapes[-1] if shapes else Tree(), settings=self._conventions)
        form = GenerateForm(self._window, self._appearance, model, msg("Add to the Sheet"), is_a_model=True)
        form.fields.setRowVisible(form.as_drawn, bool(shapes))
        if form.ask(form.read) and form.trees:
            self._editor.add_trees(form.trees)

    def _draw(self) -> None:
        if tree := ask_new_tree(self._window, self._appearance, self._conventions):
            self._editor.add_trees([tree])
            if (exercise := self._document.current) and exercise.model is tree:
                self._canvases.edit(exercise)
