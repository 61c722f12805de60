"""How far a tree is from meeting a request."""

from collections.abc import Collection
from functools import cache, cached_property
from typing import NamedTuple

from abgui.exercises.generating.request import Request
from abgui.search.solving import solve
from abgui.search.trace import Trace
from abgui.support.message import Message, msg
from abgui.tree.settings import CutRule, Settings
from abgui.tree.tree import Node, Tree
from abgui.tree.values import Value


class Signature(NamedTuple):
    """What a neighbour could copy."""

    value: Value
    columns_read: tuple[int, ...]


class Miss(NamedTuple):
    by: int
    demand: Message


@cache
def _measuring(asked: Settings, cut: CutRule, with_range: bool) -> Settings:
    return Settings(cut=cut, order=asked.order, range=asked.range if with_range else None)


class Candidate:
    """A tree, measured only as far as it takes to turn it down."""

    def __init__(self, request: Request, root: Node) -> None:
        self._request, self.root = request, root
        self.trace = self._solved(request.settings.cut)

    def _solved(self, cut: CutRule, *, with_range: bool = True) -> Trace:
        return solve(Tree(self.root, self._request.levels, _measuring(self._request.settings, cut, with_range)))

    @cached_property
    def other_rule(self) -> Trace:
        return self._solved(CutRule.GT if self._request.settings.ties_cut else CutRule.GE)

    @cached_property
    def columns(self) -> list[int]:
        return sorted(self.trace.columns_read())

    @cached_property
    def signature(self) -> Signature:
        return Signature(self.trace.root.value, tuple(self.columns))

    def misses(self, taken: Collection[Signature], enough: float) -> list[Miss]:
        """The demands that it fails, cheapest to check first, stopping once they add up to more than `enough`."""
        found: list[Miss] = []
        for check in (self._read, self._cuts, self._distinct, self._ties, self._best_move, self._deep_cuts):
            miss = check()
            if miss.by:
                found.append(miss)
            if sum(miss.by for miss in found) > enough:
                return found
        if not found and self.signature in taken:
            found.append(Miss(1, msg("it has the same value and leaves read as another variant")))
        return found

    def _read(self) -> Miss:
        asked, read = self._request.leaves_read, len(self.trace.leaves_read)
        return Miss(0 if asked is None else abs(read - asked), msg("the number of leaves read is {count}", count=read))

    def _cuts(self) -> Miss:
        asked, cuts = self._request.cuts, len(self.trace.cuts)
        by = 0
        if asked is not None:
            by = abs(cuts - asked)
        elif self._request.needs_a_cut and not cuts:
            by = 1
        return Miss(by, msg("the number of cuts is {count}", count=cuts))

    def _deep_cuts(self) -> Miss:
        asked = self._request.deep_cuts
        by = deep = 0
        if asked is not None:
            deep = self.trace.deep_cut_count()
            by = abs(deep - asked)
        return Miss(by, msg("the number of deep cuts is {count}", count=deep))

    def _distinct(self) -> Miss:
        repeats = 0
        if self._request.distinct:
            repeats = self.root.leaves - len({node.value for _, node in self.root.walk() if not node.children})
        return Miss(repeats, msg("some values are equal"))

    def _ties(self) -> Miss:
        """Whatever α ≥ β reads, α > β reads too, so counting is enough to compare them."""
        extra = abs(len(self.other_rule.leaves_read) - len(self.trace.leaves_read))
        if self._request.tie:
            return Miss(0 if extra else 1, msg("no tie tells the two cut rules apart"))
        return Miss(1 + extra // 3 if extra else 0, msg("a tie makes the two cut rules read different leaves"))

    def _best_move(self) -> Miss:
        """Under α > β with no range, a move that returns the root's value is truly worth it."""
        settings = self._request.settings
        strict = self.other_rule if settings.ties_cut else self.trace
        if settings.range:
            strict = self._solved(CutRule.GT, with_range=False)
        moves = (strict.nearest_visit((index,)) for index in range(len(self.root.children)))
        best_moves = [move for move in moves if move.value == strict.root.value]
        return Miss(max(len(best_moves) - 1, 0), msg("several moves are equally good"))
