"""How hard a tree is, and what a neighbour could copy from it."""

from functools import cached_property
from typing import NamedTuple

from abgui.search.solving import solve
from abgui.search.true_values import TrueValues
from abgui.tree.edits import change_settings
from abgui.tree.settings import CutRule, Returns
from abgui.tree.tree import NodePath, Tree


class Way(NamedTuple):
    """How the search goes, whatever the numbers are."""

    pattern: tuple[int, ...]  # of cuts, as the columns of the leaves read
    best_move: NodePath


class Solved:
    """A tree, measured only as far as it is asked."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.trace = solve(tree)
        self.cuts = len(self.trace.cuts)
        self.leaves_read = len(self.trace.leaves_read)
        self.value = self.trace.root.value

    @cached_property
    def way(self) -> Way:
        return Way(tuple(self.trace.columns_read()), self.trace.best_line[:1])

    @cached_property
    def deep_cuts(self) -> int:
        return self.trace.deep_cut_count()

    @cached_property
    def turns_on_a_tie(self) -> bool:
        """Whether the two cut rules read different leaves."""
        settings = self.tree.settings
        if not settings.prunes:
            return False
        other_rule = CutRule.GT if settings.ties_cut else CutRule.GE
        other = solve(change_settings(self.tree, cut=other_rule, returns=Returns.SOFT))
        return other.columns_read() != self.trace.columns_read()

    @cached_property
    def has_one_best_move(self) -> bool:
        """So it has where there is no move to choose."""
        if not self.way.best_move:
            return True
        values = TrueValues(self.trace.tree)
        return [values.of(child, 1) for child in self.trace.tree.root.children].count(self.value) == 1


class Level(NamedTuple):
    """What all the variants of an exercise have in common."""

    cuts: int
    deep_cuts: int
    leaves_read: int
    leeway: int  # By how many leaves read a variant may differ.
    turns_on_a_tie: bool

    @staticmethod
    def of(model: Solved, leeway: int) -> "Level":
        return Level(model.cuts, model.deep_cuts, model.leaves_read, leeway, model.turns_on_a_tie)

    def distance(self, solved: Solved) -> int:
        """By the counts that cost nothing."""
        too_far = abs(solved.leaves_read - self.leaves_read) - self.leeway
        return abs(solved.cuts - self.cuts) + (max(too_far, 0) + 1) // 2

    def is_met_by(self, solved: Solved) -> bool:
        return (
            self.distance(solved) == 0
            and solved.deep_cuts == self.deep_cuts
            and solved.turns_on_a_tie == self.turns_on_a_tie
            and solved.has_one_best_move
        )
