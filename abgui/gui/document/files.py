"""New, Open, Save and the examples, for a tree. None of them drops unsaved work without asking."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from abgui.explain.description import understood
from abgui.explain.language import Language
from abgui.formats.disk import clear_abandoned, read_file
from abgui.formats.sheet_format import opens_as_a_sheet
from abgui.formats.tree_reader import tree_in_text
from abgui.formats.tree_writer import SUFFIX
from abgui.gui.document.document import Document
from abgui.gui.document.saving import Saving, could_not_open, origin_of, remember_file
from abgui.gui.document.stored import Origin
from abgui.gui.widgets.host import Host
from abgui.resources import resource
from abgui.support.message import Message, Refusal, msg
from abgui.tree import Tree

if TYPE_CHECKING:
    from abgui.formats.reading import ReadTree

# Does the reading of a text with progress, and asks the user about whatever it leaves open. None if called off.
ReadAsking = Callable[[Message, Callable[[], "ReadTree"]], "ReadTree | None"]


class Example(NamedTuple):
    title: Message
    what_to_watch: Message | str = ""


EXAMPLES = {
    "lesson": Example(msg("The lesson: alpha-beta step by step")),
    "deep-cut": Example(msg("A deep cut"), msg("Watch F: the reason for its cut is three levels up, at A.")),
    "ties": Example(
        msg("Ties: α ≥ β or α > β?"), msg("Watch C and D, then switch the rule to α > β in the conventions.")
    ),
    "good-order": Example(
        msg("Good order: best moves first"), msg("Count the leaves read, then read from right to left.")
    ),
    "bad-order": Example(
        msg("Bad order: the same tree, with no cut"), msg("Here each player meets their best move last.")
    ),
    "min-first": Example(msg("MIN plays first"), msg("The root is a MIN node, so its bound is a β.")),
    "bound": Example(
        msg("A bound is not a value"), msg("Watch D: it seems to tie with C, but its last leaf is never read.")
    ),
    "negamax": Example(
        msg("Negamax: one function for both players"),
        msg(
            "Watch the window flip on each way down, and the sign change at the leaves. "
            "Then, in mid-search, switch the notation to Window."
        ),
    ),
    "payoffs": Example(
        msg("Three players, each with a payoff"),
        msg("Watch F: Eve gets 4 either way, yet her choice decides the whole game."),
    ),
    "tictactoe": Example(
        msg("Two moves of tic-tac-toe"),
        msg("At the result, Continue from Here plays the best move. Or first click a move of your own."),
    ),
    "matches": Example(msg("Five matches"), msg("Watch for the move that leaves a multiple of three.")),
    "horizon": Example(
        msg("A trap beyond the horizon"), msg("Go to the result, then change the depth, and watch the best move.")
    ),
    "expectimax": Example(
        msg("Minimax or expectimax?"),
        msg("Go to the result. Then click the CHANCE chip, give that level to MIN, and watch the best move."),
    ),
    "rescaled": Example(
        msg("Same order, another best move"),
        msg(
            "Go to the result. Then change the leaves 3 and 4 to 30 and 400: their order stays, but not the best move."
        ),
    ),
    "bounded-chance": Example(
        msg("Pruning under chance"),
        msg("Watch the cuts at F and C. Then take the known range away in the conventions, and count again."),
    ),
}


def example(name: str, say: Language) -> Tree:
    title, notes = map(say, EXAMPLES[name])
    return replace(
        tree_in_text(resource("examples", name + SUFFIX).read_text(encoding="utf-8")), title=title, notes=notes
    )


class Loan(NamedTuple):
    """A tree that belongs to a sheet, and is being edited in a window of its own."""

    name: Callable[[], Message]  # of the exercise, which may move meanwhile
    take_back: Callable[[Tree], bool]  # False if the user calls it off


class Borrower(NamedTuple):
    """The window in which a sheet's tree is edited."""

    window: QWidget
    has_changes: Callable[[], bool]  # that the sheet has not been given
    finish: Callable[[], bool]  # Gives the tree back, and closes. False if that is called off.


class Files(Saving):
    sheet_chosen = Signal(Path)  # It opens in a window of its own.

    dialog_title = msg("Save the Tree")
    kind_of_file = msg("Tree files")
    nothing_lost = msg("{cause} Your tree is still open, and no file was changed.")

    def __init__(self, host: Host, document: Document, read_asking: ReadAsking) -> None:
        super().__init__(host, document)
        self.read_asking = read_asking
        self.loan: Loan | None = None
        self._in_the_sheet: Tree | None = None  # as it was lent, or last given back
        self._document = document

    @property
    def name(self) -> str | Message:
        return self.loan.name() if self.loan and not self._document.origin else super().name

    def open_example(self, name: str) -> None:
        self.replace_with(example(name, self._host.say))

    def choose_and_open(self) -> None:
        for path in self._host.choose_files_to_open(self.folder()):
            self.open(path)

    def open(self, path: Path) -> None:
        from abgui.formats.reading import read_any  # here, to keep it out of the start-up

        if opens_as_a_sheet(path):
            self.sheet_chosen.emit(path)
            return
        # The file is read after the question, since saving may change it.
        if not self.may_drop():
            return
        try:
            data = read_file(path)
            reading = self.read_asking(msg("Opening…"), lambda: read_any(data))
        except Refusal as refusal:
            self._host.ask(could_not_open(path), refusal.message)
            return
        if reading:
            is_its_own = reading.is_tree_file and path.suffix.lower() == SUFFIX
            self._document.load(reading.tree, origin_of(path.absolute(), data, can_be_saved_to=is_its_own))
            remember_file(path.absolute())
            clear_abandoned(path.parent)
            if reading.syntax:
                self._host.tell(understood(reading.tree, reading.syntax))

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
            self._host.tell(msg("The tree is in the sheet."))
        return is_taken

    def _danger_of_overwriting(self, origin: Origin) -> tuple[Message, Message] | None:
        danger = super()._danger_of_overwriting(origin)
        if danger is None and self._document.has_gone_on:
            headline = msg("The game has gone on since “{name}” was saved.", name=origin.path.name)
            return headline, msg("Overwriting it would lose the starting position.")
        return danger

    def proposal(self, suffix: str, stem: str = "") -> Path:
        path = super().proposal(suffix, stem)
        return path.with_stem(path.stem + " - export") if path == self._document.typed_source else path
