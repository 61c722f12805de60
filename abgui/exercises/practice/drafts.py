"""A paper as it is being written, with its earlier states, for undo."""

from typing import NamedTuple

from abgui.exercises.marking.tree_answer import TreeAnswer
from abgui.tree.tree import NodePath


class _Draft(NamedTuple):
    paper: TreeAnswer
    path: NodePath  # where it differs from the one before


class Drafts:
    def __init__(self) -> None:
        self._drafts = [_Draft(TreeAnswer(), ())]
        self._rank = 0
        self._is_typing = False

    @property
    def paper(self) -> TreeAnswer:
        return self._drafts[self._rank].paper

    @property
    def can_undo(self) -> bool:
        return self._rank > 0

    def write(self, paper: TreeAnswer, path: NodePath, *, is_typing: bool = False) -> None:
        """What is typed until `end_typing` is one step."""
        if paper == self.paper:
            return
        if not (is_typing and self._is_typing):
            self._rank += 1
        self._drafts[self._rank :] = [_Draft(paper, path)]
        self._is_typing = is_typing

    def end_typing(self) -> None:
        self._is_typing = False

    def undo(self) -> NodePath | None:
        """Gives the node that has changed, if any has."""
        if not self.can_undo:
            return None
        self._rank -= 1
        return self._drafts[self._rank + 1].path

    def redo(self) -> NodePath | None:
        if self._rank == len(self._drafts) - 1:
            return None
        self._rank += 1
        return self._drafts[self._rank].path
