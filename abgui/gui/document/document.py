"""The open tree with its history, and its selection, which can be moved and grown."""

from collections.abc import Iterator, Sequence
from itertools import islice, takewhile, zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from abgui.formats.tree_writer import SUFFIX, tree_pieces
from abgui.games.catalogue import game_of
from abgui.games.game import Game
from abgui.gui.document.stored import Origin, Stored
from abgui.support.history import Change
from abgui.support.message import Message, msg
from abgui.tree import NodePath, Tree
from abgui.tree.comparing import nodes_only_in
from abgui.tree.navigation import beside, nearest_existing, neighbour

if TYPE_CHECKING:
    from abgui.programs.python_game import PythonGame

CONTINUING = msg("Continue from Here")  # Its identity marks these steps in the history.
MOST_SELECTED = 100_000  # by Select the Whole Level
HISTORY_NODES = 5_000_000  # About 800 MB: two edits that each rewrite the largest tree.


class TreeState(NamedTuple):
    tree: Tree
    selection: tuple[NodePath, ...]


class Document(Stored[TreeState]):
    selected = Signal()
    forgot = Signal()  # its oldest undo steps

    suffix = SUFFIX

    def __init__(self, parent: QObject | None) -> None:
        super().__init__(parent)
        self.tree = Tree()
        self.selection: tuple[NodePath, ...] = ((),)
        self.typed_source: Path | None = None  # The text that the tree was read from, even once it is saved elsewhere.
        self._own_game: PythonGame | None = None  # It runs for as long as the tree that it built is open.
        self._saved_tree: Tree | None = self.tree

    @property
    def current(self) -> NodePath:
        """The node that keys act on: the one selected last."""
        return self.selection[-1]

    @property
    def title(self) -> str:
        return self.tree.title

    def pieces(self) -> Iterator[bytes]:
        return tree_pieces(self.tree)

    @property
    def game(self) -> Game[Any] | None:
        return self._own_game or game_of(self.tree)

    def stop_the_game(self) -> None:
        if self._own_game:
            self._own_game.close()
        self._own_game = None

    def load(
        self, tree: Tree, origin: Origin | None = None, *, unsaved: bool = False, game: "PythonGame | None" = None
    ) -> None:
        self.stop_the_game()
        self._own_game = game
        self._saved_tree = None if unsaved else tree
        self.typed_source = origin.path if origin and not origin.can_be_saved_to else None
        self._start_afresh(TreeState(tree, ((),)), origin)

    def mark_saved(self, origin: Origin | None) -> None:
        self._saved_tree = self.tree
        super().mark_saved(origin)

    @property
    def has_gone_on(self) -> bool:
        """True if a move has been played since the last save, so that the file still has the starting position."""
        unsaved = takewhile(lambda change: change.after.tree is not self._saved_tree, reversed(self.history.done))
        return any(change.name is CONTINUING for change in unsaved)

    @property
    def origin_once_recovered(self) -> Origin | None:
        """A recovered tree has no history to tell that its game has gone on, so it is kept from its file."""
        return None if self.has_gone_on else self.origin

    def select(self, *paths: NodePath) -> None:
        self.selection = paths
        self.selected.emit()

    def edit(
        self, name: Message, tree: Tree, selection: Sequence[NodePath] | None = None, *, amend: bool = False
    ) -> None:
        """One named undo step, unless nothing changes. With `amend`, it is part of the last one."""
        paths = tuple(dict.fromkeys(nearest_existing(tree, path) for path in selection or self.selection))
        if tree.same_as(self.tree):
            self.select(*paths)
            return
        before = self.history.reopen() if amend else TreeState(self.tree, self.selection)
        cost = nodes_only_in(before.tree.root, tree.root) + len(before.selection)
        self.history.add(Change(name, before, TreeState(tree, paths), cost))
        has_forgotten = self.history.forget_beyond(HISTORY_NODES)
        self._show(TreeState(tree, paths))
        if has_forgotten:
            self.forgot.emit()

    def _show(self, state: TreeState) -> None:
        self.tree, self.selection = state
        self.is_modified = not (self._saved_tree and self.tree.same_as(self._saved_tree))
        self.changed.emit()
        self.selected.emit()

    def select_parent(self) -> None:
        self.select(self.current[:-1])

    def select_child(self) -> None:
        path = self.current
        self.select((*path, 0) if self.tree[path].children else path)

    def select_neighbour(self, way: int) -> None:
        self.select(neighbour(self.tree, self.current, way) or self.current)

    def extend_selection(self, way: int) -> None:
        """Add the next node of the level. Going back over a selected node shrinks the selection, as in a list."""
        if (path := neighbour(self.tree, self.current, way)) is None:
            return
        earlier = self.selection[:-1]
        if earlier and earlier[-1] == path:
            self.select(*earlier)
        else:
            self.select(*self._without(path), path)

    def toggle_selected(self, path: NodePath) -> None:
        others = self._without(path)
        if others and path in self.selection:
            self.select(*others)
        else:
            self.select(*others, path)

    def select_level(self) -> bool:
        """Select the current node's level. False if it is so huge that only the nodes near that one are taken."""
        current = self.current
        either_side = zip_longest(*(beside(self.tree, current, way) for way in (-1, 1)))
        nearest = (path for pair in either_side for path in pair if path is not None)
        self.select(*sorted(islice(nearest, MOST_SELECTED - 1)), current)
        return next(nearest, None) is None

    def _without(self, path: NodePath) -> tuple[NodePath, ...]:
        return tuple(other for other in self.selection if other != path)
