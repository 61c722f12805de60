"""The other windows that a sheet works with, above all those in which its trees are being edited."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from shiboken6 import isValid

from abgui.exercises.sheets.sheet import Exercise
from abgui.gui.document.any_window import bring_forward
from abgui.gui.document.document import Document
from abgui.gui.document.files import Borrower, Loan
from abgui.gui.sheets.document import SheetDocument, SheetEditor
from abgui.gui.widgets.host import Host
from abgui.support.message import Message, msg
from abgui.tree.tree import Tree


class Desk(NamedTuple):
    show_file: Callable[[Path], None]
    new_sheet: Callable[[], object]
    new_window: Callable[[], object]
    open_trees: Callable[[], list[Document]]
    lend: Callable[[Tree, Loan], Borrower]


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
