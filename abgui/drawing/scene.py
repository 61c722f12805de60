"""What a picture shows: a tree, at a step of its search or blank, and how."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from abgui.drawing.theme import Theme
from abgui.explain.description import about_node
from abgui.explain.language import Language
from abgui.explain.positions import why_scored
from abgui.search import Relation, Step, Trace
from abgui.support.message import Message
from abgui.tree import Names, NodePath, Player, Tree, Value
from abgui.tree.folding import folded, for_a_screen


class Trimmings(NamedTuple):
    """The parts that a figure may go without."""

    letters: bool = True
    bands: bool = True
    chips: bool = True


class Handwriting(NamedTuple):
    """What a student has put on a blank tree."""

    values: Mapping[NodePath, Sequence[Relation]]
    ends: Mapping[tuple[NodePath, Player], Value]
    skipped: Collection[NodePath]  # the branches that they have cut


@dataclass(frozen=True, eq=False)
class Scene:
    tree: Tree
    names: Names
    theme: Theme
    say: Language
    trace: Trace | None = None
    number: int = 0
    squares: bool = False  # Squares and circles instead of triangles.
    hides_unread: bool = False
    withholds_cut: bool = False  # For asking whether this step cuts.
    trimmings: Trimmings = Trimmings()  # noqa: RUF009 - it is a tuple
    folds: frozenset[NodePath] = frozenset()
    unknown: NodePath | None = None  # a leaf to show as x
    handwriting: Handwriting | None = None
    asks_for_values: bool = False  # Empty leaves stand out, since the search is waiting for them.
    large_letters: bool = False  # for a small picture, where answers are given by letter
    is_narrow: bool = False  # for a phone, where each level is named in its corner and not by a chip
    is_on_screen: bool = False  # Its columns shrink to fit the view.

    @property
    def has_chips(self) -> bool:
        return self.trimmings.chips and not self.is_narrow

    @cached_property
    def laid_out(self) -> Tree:
        """The tree that has the picture's columns and rows."""
        tree = folded(self.tree, self.folds)
        return for_a_screen(tree) if self.is_on_screen else tree

    @cached_property
    def step(self) -> Step | None:
        return self.trace.steps[self.number] if self.trace else None

    @property
    def decided(self) -> int:
        """The last step whose cut, or lack of one, may be shown."""
        return self.number - 1 if self.withholds_cut else self.number

    def own_estimate(self, path: NodePath) -> Value | None:
        """An inner node's estimate, unless it is hidden or only the game's usual one: those would crowd the tree."""
        estimate = self.tree[path].estimate
        return None if estimate is None or self.hides_unread or why_scored(self.tree, path) else estimate

    def about(self, path: NodePath) -> Message:
        return about_node(self.tree, self.names, self.trace, self.number, path, self.hides_unread)
