"""Where the trees of a sheet come from, and the windows in which they are edited."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from shiboken6 import isValid

from abgui.exercises.questions.catalogue import QUESTIONS
from abgui.exercises.questions.question import QuestionKind, QuestionSpec
from abgui.exercises.sheets.sheet import NO_TREE, Exercise, exercise_from
from abgui.formats.disk import read_file
from abgui.formats.reading import ReadTree, read_any
from abgui.formats.sheet_format import is_a_sheet
from abgui.gui.dialogs.doubts_form import read_asking
from abgui.gui.dialogs.game_forms import GameForm
from abgui.gui.dialogs.generating import GenerateForm
from abgui.gui.dialogs.tree_forms import ask_new_tree
from abgui.gui.document.any_window import bring_forward
from abgui.gui.document.document import Document
from abgui.gui.document.files import Borrower, Loan
from abgui.gui.document.saving import could_not_open
from abgui.gui.sheets.document import SheetDocument, SheetEditor
from abgui.gui.sheets.fields import MenuItem
from abgui.gui.sheets.files import SheetFiles, read_sheet_at
from abgui.gui.sheets.question_form import QuestionForm
from abgui.gui.widgets.host import Host
from abgui.support.message import Message, Refusal, excerpt, joined, msg
from abgui.tree import Settings, Tree


class Desk(NamedTuple):
    show_file: Callable[[Path], None]
    new_sheet: Callable[[], object]
    new_window: Callable[[], object]
    open_trees: Callable[[], list[Document]]
    lend: Callable[[Tree, Loan], Borrower]
    show_tree: Callable[[Tree], None]  # in a window of its own, where it belongs to no sheet


@dataclass
class Canvases:
    host: Host
    document: SheetDocument
    editor: SheetEditor
    desk: Desk
    _borrowers: dict[object, Borrower] = field(default_factory=dict)  # by the identity of their exercise

    def edit(self, exercise: Exercise) -> None:
        identity = exercise.identity
        if borrower := self._open().get(identity):
            bring_forward(borrower.window)
            return

        def as_it_is_now() -> Exercise:
            index = self.document.sheet.index_of(identity)
            return exercise if index is None else self.document.sheet.exercises[index]

        def name() -> Message:
            said = msg("{sheet}, exercise {number}")
            if as_it_is_now().is_varied:  # The preview may be showing another.
                said = msg("{sheet}, exercise {number}, variant 1")
            return said.fill(sheet=self.document.name, number=self.document.sheet.place_of(exercise) + 1)

        def take_back(tree: Tree) -> bool:
            if as_it_is_now().is_varied:  # There will be a question, or work to watch.
                bring_forward(self.host.window)
            is_taken = self.editor.set_model(as_it_is_now(), tree)
            if not is_taken:  # Its changes must not be left hidden behind the sheet.
                bring_forward(self._borrowers[identity].window)
            return is_taken

        self._borrowers[identity] = self.desk.lend(exercise.model, Loan(name, take_back))

    def step_through(self, exercise: Exercise, spec: QuestionSpec | None = None) -> None:
        """Open a copy of the variant on show, under the conventions of this question, or else of the first."""
        document, index = self.document, self.document.variant_on_show
        tree = exercise.tree_for(index)
        spec = spec or next((each for each in exercise.questions if each.kind is not QuestionKind.TEXT), None)
        if spec:
            with suppress(Refusal):  # Its conventions may not go with this tree's.
                tree = QUESTIONS[spec.kind](spec, tree).tree
        title = msg("{sheet}, exercise {number}", sheet=document.name, number=document.sheet.place_of(exercise) + 1)
        if exercise.is_varied:
            title = joined(" · ", [title, msg("Variant {number}", number=index + 1)])
        self.desk.show_tree(replace(tree, title=self.host.say(title)))

    def _open(self) -> dict[object, Borrower]:
        return {
            identity: borrower
            for identity, borrower in self._borrowers.items()
            if isValid(borrower.window) and borrower.window.isVisible()
        }

    def settle(self) -> bool:
        """Before saving or exporting, ask about each edit that the sheet does not have yet. False to call it off."""
        for identity, borrower in self._open().items():
            index = self.document.sheet.index_of(identity)
            if index is None or not borrower.has_changes():
                continue
            answer = self.host.ask(
                msg("The tree of exercise {number} is being edited.", number=index + 1),
                msg("Its changes are not in the sheet yet."),
                take=msg("Put It in the Sheet"),
                leave=msg("Go On Without Them"),
            )
            if answer is None:
                return False
            if answer == "take" and not borrower.finish():
                bring_forward(borrower.window)
                return False
        return True

    def close(self) -> bool:
        """Close the trees' windows, each of which asks about its changes. False if one stays open."""
        return all(borrower.window.close() for borrower in self._open().values())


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
            MenuItem(msg("A Question with No Tree…"), self._without_a_tree),
        ]

    @property
    def _conventions(self) -> Settings:
        """The settings for a new tree: those of the last exercise or open tree that prunes, if any does."""
        trees = [document.tree for document in self.desk.open_trees()]
        trees += [exercise.model for exercise in self.document.sheet.exercises if exercise.has_a_tree]
        trees.sort(key=lambda tree: tree.settings.prunes)
        return trees[-1].conventions.for_another_tree() if trees else Settings()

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
            return read_asking(self.host, msg("Opening…"), lambda: read_any(read_file(path)))
        except Refusal as refusal:
            self.host.ask(could_not_open(path), refusal.message)
            return None

    def _game(self) -> None:
        form = GameForm(self.host, self._conventions)
        if form.ask(form.read) and form.tree:
            self.editor.add_trees([form.tree])

    def _generate(self) -> None:
        shapes = [document.tree for document in self.desk.open_trees() if not document.tree.players]
        model = replace(shapes[-1] if shapes else Tree(), settings=self._conventions)
        form = GenerateForm(self.host, model, msg("Add to the Sheet"), is_a_model=True)
        form.fields.setRowVisible(form.as_drawn, bool(shapes))
        if form.ask(form.read) and form.trees:
            self.editor.add_trees(form.trees)

    def _without_a_tree(self) -> None:
        exercise = Exercise((NO_TREE,))
        form = QuestionForm(self.host, exercise, 0, 0, QuestionSpec(QuestionKind.TEXT))
        if edited := form.ask(form.read):
            self.editor.add([replace(exercise, questions=(edited.spec,))])

    def build(self) -> None:
        if tree := ask_new_tree(self.host, self._conventions):
            self.editor.add_trees([tree])
            if (exercise := self.document.current) and exercise.model is tree:
                self.canvases.edit(exercise)
