"""The edits as the user asks for them: on the selection, named for undo, and refused with a reason."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import Unpack

from PySide6.QtCore import QObject, Signal

from abgui.gui.document.document import Document
from abgui.gui.widgets.host import Host
from abgui.support.message import Message, Refusal, msg
from abgui.tree import CHANCE, NodePath, SettingChanges, Tree, Turn, Value, bulk_edits, edits
from abgui.tree.comparing import moved_nodes
from abgui.tree.navigation import column, first_on_level, inner_nodes_from, next_leaf, path_at
from abgui.tree.payoffs import fill_payoffs_from
from abgui.tree.values import Payoffs

Edit = Callable[[Tree], Tree]
Paths = Sequence[NodePath]


class Editor(QObject):
    rearranged = Signal(list)  # with the paths of what moved
    doubled = Signal(int)  # The level at this depth was flipped, and now has the same player as those next to it.

    def __init__(self, host: Host, document: Document) -> None:
        super().__init__(host)
        self.host = host
        self.document = document

    def apply(self, name: Message, edit: Edit, selection: Paths | None = None, *, amend: bool = False) -> bool:
        """Make one undo step, or `amend` the last. False if it was refused or called off."""
        try:
            edited = self.host.busy.run(name, lambda: edit(self.document.tree))
            tree = self._within_range(edited) if edited else None
        except Refusal as refusal:
            self.host.tell(refusal.message)
            return False
        if tree:
            self.document.edit(name, tree, selection, amend=amend)
        return tree is not None

    def rearrange(self, name: Message, edit: Edit, selection: Paths, moved: Paths | None = None) -> bool:
        """An edit that only moves nodes, which keep their letters. `moved` is needed if a node changes parent."""
        before = self.document.tree
        lettered = bulk_edits.fix_letters(before)

        def keeping_letters(_: Tree) -> Tree:
            edited = edit(lettered)
            return before if edited.same_as(lettered) else edited

        if not self.apply(name, keeping_letters, selection):
            return False
        if self.document.tree is not before:
            self.rearranged.emit(list(moved or moved_nodes(lettered.root, self.document.tree.root)))
        return True

    def _within_range(self, tree: Tree) -> Tree | None:
        """A new value outside the known range needs the range widened or dropped, in the same undo step."""
        settings = tree.settings
        if settings.range is None:
            return tree
        root = tree.searched.root
        before = self.document.tree.searched.root
        if root.least < min(settings.low, before.least):
            stray = root.least
        elif root.greatest > max(settings.high, before.greatest):
            stray = root.greatest
        else:
            return tree
        wider = edits.widen_range(tree)

        headline = msg("{value} is outside the known range, {low} to {high}.")
        details = msg("The search relies on this range. Widen it, to go from {low} to {high}, or drop it?")
        answer = self.host.ask(
            headline.fill(value=stray, low=settings.low, high=settings.high),
            details.fill(low=wider.settings.low, high=wider.settings.high),
            widen=msg("Widen the Range"),
            drop=msg("Drop the Range"),
        )
        if answer is None:
            return None
        return wider if answer == "widen" else edits.change_settings(tree, range=None)

    def add_node(self, path: NodePath) -> None:
        self.apply(msg("Add a Node"), lambda tree: edits.add_node(tree, path), [path])

    def add_child(self, parent: NodePath | None = None) -> None:
        parent = self.document.current if parent is None else parent
        self.add_node((*parent, len(self.document.tree[parent].children)))

    def add_sibling(self) -> None:
        *parent, index = self.document.current
        self.add_node((*parent, index + 1))

    def delete(self, name: Message | None = None) -> None:
        paths = self.document.selection
        self.apply(name or msg("Delete"), lambda tree: edits.delete(tree, paths), [min(paths)])

    def can_shift(self, way: int) -> bool:
        path = self.document.current
        return bool(path) and 0 <= path[-1] + way < len(self.document.tree[path[:-1]].children)

    def shift(self, way: int) -> None:
        path = self.document.current
        self.move(path, path[:-1], path[-1] + (2 if way > 0 else -1))

    def move(self, path: NodePath, parent: NodePath, index: int) -> None:
        landing = edits.landing(path, parent, index)
        self.rearrange(msg("Move"), lambda tree: edits.move(tree, path, parent, index), [landing], moved=[landing])

    def set_value(self, path: NodePath, value: Value | None, *, advance: bool = False) -> bool:
        following = next_leaf(self.document.tree, path) if advance else None
        return self.apply(msg("Set a Value"), lambda tree: edits.set_value(tree, path, value), [following or path])

    def set_estimate(self, path: NodePath, estimate: Value | None, *, advance: bool = False) -> bool:
        tree, following = self.document.tree, None
        if advance and tree[path].children:
            following = next(islice(inner_nodes_from(tree, path), 1, None), None)
        elif advance:
            following = next_leaf(tree, path)
        return self.apply(
            msg("Set an Estimate"), lambda tree: edits.set_estimate(tree, path, estimate), [following or path]
        )

    def estimate_from(self, path: NodePath, estimates: Sequence[Value]) -> bool:
        return self.apply(msg("Set Estimates"), lambda tree: bulk_edits.estimate_from(tree, path, estimates))

    def set_board(self, path: NodePath, board: str) -> bool:
        return self.apply(msg("Draw a Board"), lambda tree: edits.set_board(tree, path, board), [path])

    def rename(self, path: NodePath, name: str) -> bool:
        return self.apply(msg("Rename"), lambda tree: edits.rename(tree, path, name), [path])

    def set_probabilities(self, path: NodePath, probabilities: Sequence[Value | None], *, advance: bool) -> bool:
        edited = edits.set_probabilities(self.document.tree, path, probabilities)  # A refusal is for the field.
        following = (*path[:-1], path[-1] + len(probabilities))  # Past the last outcome, that one stays selected.
        return self.apply(msg("Set a Probability"), lambda _: edited, [following if advance else path])

    def has_level(self, depth: int) -> bool:
        """Whether there are nodes at this depth for someone to play at."""
        return depth < max(self.document.tree.root.height, 1)

    def can_flip(self, depth: int) -> bool:
        return self.has_level(depth) and self.document.tree.level(depth) is not CHANCE

    def set_level(self, kind: Turn) -> None:
        depth = len(self.document.current)
        if self.document.tree.turn_on(depth) is not kind:
            self.apply(msg("Change a Level’s Player"), lambda tree: edits.set_level(tree, depth, kind))

    def flip_level(self, depth: int) -> None:
        if not self.apply(msg("Flip a Level"), lambda tree: edits.flip_level(tree, depth)):
            return
        tree = self.document.tree
        neighbours = [level for level in (depth - 1, depth + 1) if 0 <= level < tree.root.height]
        branch = first_on_level(tree, tree.root.height)  # Its nodes may have players of their own.
        players = {tree.player(branch[:level]) for level in (depth, *neighbours)}
        if neighbours and players == {tree.level(depth)} and not tree.players:
            self.doubled.emit(depth)

    def swap_instead(self) -> None:
        """Undo the flip that has just been made, and swap the players of every level."""
        self.document.undo()
        self.swap_players()

    def swap_players(self) -> None:
        self.apply(msg("Swap MAX and MIN"), edits.swap_players)

    def change_settings(self, **changes: Unpack[SettingChanges]) -> None:
        self.apply(msg("Change the Conventions"), lambda tree: edits.change_settings(tree, **changes))

    def fill_from(self, path: NodePath, values: Sequence[Value]) -> bool:
        """The selection moves to the leaf after the last one filled, ready for the next row."""
        tree = self.document.tree
        following = path_at(tree, column(tree, path) + len(values), tree.root.height)
        return self.apply(msg("Fill Leaves"), lambda tree: bulk_edits.fill_from(tree, path, values), [following])

    def fill_payoffs_from(self, path: NodePath, rows: Sequence[Payoffs], *, advance: bool = True) -> bool:
        tree = self.document.tree
        following = path_at(tree, column(tree, path) + len(rows), tree.root.height) if advance else path
        return self.apply(msg("Set Payoffs"), lambda tree: fill_payoffs_from(tree, path, rows), [following])

    def clear_selected(self) -> None:
        self.apply(msg("Clear the Selected Values"), lambda tree: edits.clear_scores(tree, self.document.selection))

    def label_move(self, path: NodePath, move: str) -> bool:
        return self.apply(msg("Label the Move"), lambda tree: edits.label_move(tree, path, move), [path])

    def set_player(self, player: Turn | None) -> None:
        self.apply(msg("Change a Node’s Player"), lambda tree: edits.set_player(tree, self.document.selection, player))

    def duplicate(self) -> None:
        paths = self.document.selection
        self.apply(msg("Duplicate"), lambda tree: edits.duplicate(tree, paths), edits.duplicated_paths(paths))

    def mirror(self) -> None:
        tops = edits.topmost(self.document.selection)
        self.rearrange(msg("Mirror"), lambda tree: bulk_edits.mirror(tree, tops), tops)

    def insert_above(self) -> None:
        path = self.document.current
        self.apply(msg("Insert a Node Above"), lambda tree: edits.insert_above(tree, path), [path])

    def has_children(self) -> bool:
        return bool(self.document.tree[self.document.current].children)

    def can_unwrap(self) -> bool:
        children = len(self.document.tree[self.document.current].children)
        return children > 0 if self.document.current else children == 1

    def unwrap(self) -> None:
        path = self.document.current
        self.apply(msg("Remove, Keeping the Children"), lambda tree: edits.unwrap(tree, path), [path])
