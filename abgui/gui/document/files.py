"""New, Open and Save for a tree, none of which drops unsaved work without asking."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from abgui.explain.description import understood
from abgui.formats.disk import clear_abandoned, read_file
from abgui.formats.reading import read_any
from abgui.formats.sheet_signs import is_a_sheet
from abgui.formats.tree_writer import SUFFIX
from abgui.gui.document.document import Document
from abgui.gui.document.examples import example
from abgui.gui.document.loan import Loan
from abgui.gui.document.lookahead import CONTINUING
from abgui.gui.document.recent_files import RecentFiles
from abgui.gui.document.saving import Saving, origin_of
from abgui.gui.document.stored import Origin
from abgui.gui.document.typed_trees import Settle, read_asking
from abgui.gui.widgets.appearance import Appearance
from abgui.gui.widgets.busy import Busy
from abgui.gui.widgets.prompts import choose_files_to_open
from abgui.support.message import Message, Refusal, msg
from abgui.tree.tree import Tree


class Files(Saving):
    told = Signal(Message)
    sheet_chosen = Signal(Path)  # It opens in a window of its own.

    dialog_title = msg("Save the Tree")
    kind_of_file = msg("Tree files")
    nothing_lost = msg("{cause} Your tree is still open, and no file was changed.")

    def __init__(
        self,
        window: QWidget,
        document: Document,
        appearance: Appearance,
        busy: Busy,
        recent: RecentFiles,
        settle: Settle,
    ) -> None:
        super().__init__(window, document, appearance, busy, recent)
        self.settle = settle
        self.loan: Loan | None = None
        self._in_the_sheet: Tree | None = None  # as it was lent, or last given back
        self._document = document

    @property
    def name(self) -> str | Message:
        return self.loan.name() if self.loan and not self._document.origin else super().name

    def new(self) -> None:
        self.replace_with(Tree())

    def open_example(self, name: str) -> None:
        self.replace_with(example(name, self._appearance.say))

    def open_lesson(self) -> None:
        self.open_example("lesson")

    def choose_and_open(self) -> None:
        for path in choose_files_to_open(self._window, self._appearance.say, self.folder()):
            self.open(path)

    def open(self, path: Path) -> None:
        if is_a_sheet(path):
            self.sheet_chosen.emit(path)
            return
        # The file is read after the question, since saving may change it.
        if not self.may_drop():
            return
        try:
            data = read_file(path)
            reading = read_asking(lambda: self._busy.run(msg("Opening…"), lambda: read_any(data)), self.settle)
        except Refusal as refusal:
            self._ask(msg("“{name}” could not be opened.", name=path.name), refusal.message)
            return
        if reading:
            is_its_own = reading.is_tree_file and path.suffix.lower() == SUFFIX
            self._document.load(reading.tree, origin_of(path.absolute(), data, can_be_saved_to=is_its_own))
            self.recent.remember(path.absolute())
            clear_abandoned(path.parent)
            if reading.syntax:
                self.told.emit(understood(reading.tree, reading.syntax))

    def replace_with(self, tree: Tree, *, unsaved: bool = False) -> None:
        if self.may_drop():
            self._document.load(tree, unsaved=unsaved)

    def save(self) -> bool:
        """A tree that is lent by a sheet, and has no file of its own, is saved by giving it back."""
        return self.give_back() if self.loan and not self._document.origin else super().save()

    def borrow(self, tree: Tree, loan: Loan) -> None:
        self.loan, self._in_the_sheet = loan, tree
        self._document.load(tree)

    @property
    def has_more_to_give(self) -> bool:
        return self._in_the_sheet is not None and not self._document.tree.same_as(self._in_the_sheet)

    def give_back(self) -> bool:
        assert self.loan
        is_taken = self.loan.take_back(self._document.tree)
        if is_taken:
            self._in_the_sheet = self._document.tree
        if is_taken and not self._document.origin:
            self._document.mark_saved(None)
            self.told.emit(msg("The tree is in the sheet."))
        return is_taken

    def _danger_of_overwriting(self, origin: Origin) -> tuple[Message, Message] | None:
        danger = super()._danger_of_overwriting(origin)
        if danger is None and any(change.name is CONTINUING for change in self._document.unsaved_changes()):
            headline = msg("The game has gone on since “{name}” was saved.", name=origin.path.name)
            return headline, msg("Overwriting it would lose the starting position.")
        return danger

    def proposal(self, suffix: str, stem: str = "") -> Path:
        path = super().proposal(suffix, stem)
        return path.with_stem(path.stem + " - export") if path == self._document.typed_source else path
