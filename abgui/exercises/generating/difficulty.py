"""How hard a tree is, and what a neighbour could copy from it."""

import sys
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from abgui.search import Trace
from abgui.search.solving import TrueValues, solve
from abgui.support.message import Message, msg
from abgui.tree import CutRule, NodePath, Returns, Tree
from abgui.tree.edits import change_settings

ANY_NUMBER = range(sys.maxsize)


class Pattern(NamedTuple):
    """The leaves that a search reads and the move that it chooses, whatever the numbers are."""

    read: tuple[int, ...]  # the columns of the leaves read, which tell the cuts
    best_move: NodePath


class Solved:
    """A tree with its search. The costlier measures are taken only when they are asked for."""

    def __init__(self, tree: Tree, similar: "Solved | None" = None) -> None:
        """The search of a `similar` tree, such as this one before a change, is reused to save time."""
        self.tree = tree
        self.trace: Trace = solve(tree, similar.trace if similar else None)
        self.cuts = len(self.trace.cuts)
        self.leaves_read = len(self.trace.leaves_read)
        self.value = self.trace.root.value

    @cached_property
    def pattern(self) -> Pattern:
        return Pattern(tuple(self.trace.columns_read()), self.trace.best_line[:1])

    @cached_property
    def deep_cuts(self) -> int:
        return self.trace.deep_cut_count()

    @cached_property
    def leaves_at_stake(self) -> set[int]:
        """The columns of the leaves that are read under one cut rule, and not under the other."""
        settings = self.tree.settings
        if not settings.prunes:
            return set()
        other_rule = CutRule.GT if settings.ties_cut else CutRule.GE
        other = solve(change_settings(self.tree, cut=other_rule, returns=Returns.SOFT))
        return set(other.columns_read()) ^ set(self.pattern.read)

    @cached_property
    def equally_good_moves(self) -> int:
        """How many of the root's other moves are as good as the best. 0 where the search finds no best move."""
        if not (self.pattern.best_move and self.trace.finds_the_value):
            return 0
        values = TrueValues(self.trace.tree)
        return [values.of(child, 1) for child in self.trace.tree.root.children].count(self.value) - 1


class Miss(NamedTuple):
    by: int
    demand: Message


class Difficulty(NamedTuple):
    """What all the variants of an exercise have in common, besides a single best move."""

    cuts: range
    deep_cuts: range
    leaves_read: range
    turns_on_a_tie: bool

    @staticmethod
    def of(model: Solved, leeway: int) -> "Difficulty":
        """The model's own difficulty, but for the leaves read, which may differ by `leeway`."""
        read = around(model.leaves_read, leeway)
        return Difficulty(around(model.cuts), around(model.deep_cuts), read, bool(model.leaves_at_stake))

    def gap_in_counts(self, solved: Solved) -> int:
        """How far the cuts and leaves read are from this difficulty; 0 if they match. It takes no further search."""
        return _gap(solved.cuts, self.cuts) + _gap(solved.leaves_read, self.leaves_read)

    def misses_in_counts(self, solved: Solved) -> list[Miss]:
        misses = []
        if by := _gap(solved.leaves_read, self.leaves_read):
            misses.append(Miss(by, msg("the number of leaves read is {count}", count=solved.leaves_read)))
        if by := _gap(solved.cuts, self.cuts):
            misses.append(Miss(by, msg("the number of cuts is {count}", count=solved.cuts)))
        return misses

    def other_misses(self, solved: Solved) -> Iterator[Miss]:
        """The misses on deep cuts, ties and the best move. Each takes another search, so they come one by one."""
        if self.deep_cuts != ANY_NUMBER and (by := _gap(solved.deep_cuts, self.deep_cuts)):
            yield Miss(by, msg("the number of deep cuts is {count}", count=solved.deep_cuts))
        if self.turns_on_a_tie and not solved.leaves_at_stake:
            yield Miss(1, msg("no tie tells the two cut rules apart"))
        if solved.leaves_at_stake and not self.turns_on_a_tie:
            yield Miss(1 + len(solved.leaves_at_stake) // 3, msg("a tie makes the two cut rules read different leaves"))
        if solved.equally_good_moves:
            yield Miss(solved.equally_good_moves, msg("several moves are equally good"))

    def is_met_by(self, solved: Solved) -> bool:
        return self.gap_in_counts(solved) == 0 and next(self.other_misses(solved), None) is None


def around(count: int, leeway: int = 0) -> range:
    return range(count - leeway, count + leeway + 1)


def _gap(count: int, wanted: range) -> int:
    return max(wanted[0] - count, count - wanted[-1], 0)
