"""The open tree, its selection, and its history."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from abgui.formats.tree_writer import SUFFIX, tree_pieces
from abgui.gui.document.stored import Origin, Stored
from abgui.support.history import Change
from abgui.support.message import Message
from abgui.tree.comparing import nodes_only_in
from abgui.tree.navigation import nearest_existing
from abgui.tree.tree import NodePath, Tree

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

    def load(self, tree: Tree, origin: Origin | None = None, *, unsaved: bool = False) -> None:

        self._saved_tree = None if unsaved else tree
        self.typed_source = origin.path if origin and not origin.can_be_saved_to else None
        self._start_afresh(TreeState(tree, ((),)), origin)

    def mark_saved(self, origin: Origin | None) -> None:
        self._saved_tree = self.tree
        super().mark_saved(origin)

    def unsaved_changes(self) -> Iterator[Change[TreeState]]:
        """The edits since the last save, the latest first."""
        return takewhile(lambda change: change.after.tree is not self._saved_tree, reversed(self.history.done))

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
