"""The edits as the user asks for them: on the selection, named for undo, and refused with a reason."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from abgui.core import edits
from abgui.core.message import Message, Refusal, msg
from abgui.core.navigation import neighbour, next_leaf
from abgui.core.tree import NodePath, Tree
from abgui.core.values import Value
from abgui.gui.dialogs.prompts import ask
from abgui.gui.document import Document
from abgui.gui.preferences import Preferences


class Editor(QObject):
    refused = Signal(Message)

    def __init__(self, window: QWidget, document: Document, preferences: Preferences) -> None:
        super().__init__(window)
        self._window, self._document, self._preferences = window, document, preferences

    def apply(self, name: Message, edit: Callable[[Tree], Tree], selection: Sequence[NodePath] | None = None) -> bool:
        """Make one undo step. False if it was refused or called off."""
        try:
            tree = self._within_range(edit(self._document.tree))
        except Refusal as refusal:
            self.refused.emit(refusal.message)
            return False
        if tree:
            self._document.edit(name, tree, selection)
        return tree is not None

    def _within_range(self, tree: Tree) -> Tree | None:
        """A new value outside the known range needs the range widened or dropped, in the same undo step."""
        settings, root, before = tree.settings, tree.root, self._document.tree.root
        if root.least < min(settings.low, before.least):
            stray = root.least
        elif root.greatest > max(settings.high, before.greatest):
            stray = root.greatest
        else:
            return tree
        wider = edits.widen_range(tree)
        choices = {
            "widen": msg("Widen the Range"),
            "drop": msg("Drop the Range"),
        }
        answer = ask(
            self._window,
            self._preferences.say,
            msg(
                "{value} is outside the known range, {low} to {high}.",
                value=stray,
                low=settings.low,
                high=settings.high,
            ),
            msg(
                "The search relies on this range. Widen it, to go from {low} to {high}, or drop it?",
                low=wider.settings.low,
                high=wider.settings.high,
            ),
            choices,
        )
        return {"widen": wider, "drop": edits.change_settings(tree, range=None), None: None}[answer]

    def add_node(self, path: NodePath) -> None:
        self.apply(msg("Add a Node"), lambda tree: edits.add_node(tree, path), [path])

    def add_child(self, parent: NodePath | None = None) -> None:
        parent = self._document.current if parent is None else parent
        self.add_node((*parent, len(self._document.tree[parent].children)))

    def add_sibling(self) -> None:
        *parent, index = self._document.current
        self.add_node((*parent, index + 1))

    def delete(self) -> None:
        paths = self._document.selection
        self.apply(msg("Delete"), lambda tree: edits.delete(tree, paths), [min(paths)])

    def can_shift(self, way: int) -> bool:
        path = self._document.current
        return bool(path) and 0 <= path[-1] + way < len(self._document.tree[path[:-1]].children)

    def shift(self, way: int) -> None:
        path = self._document.current
        self.move(path, path[:-1], path[-1] + (2 if way > 0 else -1))

    def move(self, path: NodePath, parent: NodePath, index: int) -> None:
        landing = edits.landing(path, parent, index)
        self.apply(msg("Move"), lambda tree: edits.move(tree, path, parent, index), [landing])

    def set_value(self, path: NodePath, value: Value | None, *, advance: bool = False) -> bool:
        following = next_leaf(self._document.tree, path) if advance else None
        return self.apply(msg("Set a Value"), lambda tree: edits.set_value(tree, path, value), [following or path])

    def rename(self, path: NodePath, name: str) -> bool:
        return self.apply(msg("Rename"), lambda tree: edits.rename(tree, path, name), [path])

    def flip_level(self, depth: int) -> None:
        self.apply(msg("Flip a Level"), lambda tree: edits.flip_level(tree, depth))

    def swap_players(self) -> None:
        self.apply(msg("Swap MAX and MIN"), edits.swap_players)

    def change_settings(self, **changes: Any) -> None:
        self.apply(msg("Change the Conventions"), lambda tree: edits.change_settings(tree, **changes))

    def select_parent(self) -> None:
        self._document.select(self._document.current[:-1])

    def select_child(self) -> None:
        path = self._document.current
        self._document.select((*path, 0) if self._document.tree[path].children else path)

    def select_neighbour(self, way: int) -> None:
        path = self._document.current
        self._document.select(neighbour(self._document.tree, path, way) or path)
