"""Finds trees that meet a request, by changing a random one bit by bit and keeping what comes nearer."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import NamedTuple

from abgui.exercises.generating.mutation import Mutator
from abgui.exercises.generating.reach import require_possible
from abgui.exercises.generating.request import Request
from abgui.exercises.generating.seeded_random import SeededRandom
from abgui.search.reasons import deep_cut_count
from abgui.search.solving import solve
from abgui.search.trace import Trace
from abgui.support.message import Message, Refusal, msg, msg_n
from abgui.support.progress import report
from abgui.tree.settings import Settings
from abgui.tree.tree import Node, Tree

# Effort is counted in steps searched rather than in seconds, so that every machine gives the same answer.
_EFFORT = 600_000
_EFFORT_OF_A_TRY = 25
_LEVELS_TRIED = 5
_TRIES_BEFORE_RESTART, _TRIES_NEAR_ANOTHER = 400, 25
_MOST_CHANGES_AT_ONCE, _RETRIES_FOR_NEW_CUTS = 6, 25

_Signature = tuple[object, ...]


class _Miss(NamedTuple):
    by: int
    demand: Message


@cache
def _measuring(asked: Settings, cut: str, with_range: bool) -> Settings:
    return Settings(cut=cut, order=asked.order, range=asked.range if with_range else None)


class Candidate:
    """A tree, measured only as far as it takes to turn it down."""

    def __init__(self, request: Request, root: Node) -> None:
        self._request, self.root = request, root
        self.trace = self._solved(request.settings.cut)

    def _solved(self, cut: str, *, with_range: bool = True) -> Trace:
        return solve(Tree(self.root, self._request.levels, _measuring(self._request.settings, cut, with_range)))

    @cached_property
    def other_rule(self) -> Trace:
        return self._solved("gt" if self._request.settings.cut == "ge" else "ge")

    @cached_property
    def columns(self) -> list[int]:
        return sorted(self.trace.columns_read())

    @cached_property
    def signature(self) -> _Signature:
        """What a neighbour could copy."""
        return self.trace.root.value, *self.columns

    def misses(self, taken: Collection[_Signature], enough: float) -> list[_Miss]:
        """The demands that it fails, cheapest to check first, stopping once they add up to more than `enough`."""
        found: list[_Miss] = []
        for check in (self._read, self._cuts, self._distinct, self._ties, self._best_move, self._deep_cuts):
            found += [miss for miss in [check()] if miss.by]
            if sum(miss.by for miss in found) > enough:
                return found
        if not found and self.signature in taken:
            found.append(_Miss(1, msg("it has the same value and leaves read as another variant")))
        return found

    def _read(self) -> _Miss:
        asked, read = self._request.leaves_read, len(self.trace.leaves_read)
        return _Miss(0 if asked is None else abs(read - asked), msg("the number of leaves read is {count}", count=read))

    def _cuts(self) -> _Miss:
        asked, cuts = self._request.cuts, len(self.trace.cuts)
        by = int(self._request.needs_a_cut and not cuts) if asked is None else abs(cuts - asked)
        return _Miss(by, msg("the number of cuts is {count}", count=cuts))

    def _deep_cuts(self) -> _Miss:
        asked = self._request.deep_cuts
        deep = 0 if asked is None else deep_cut_count(self.trace)
        return _Miss(abs(deep - (asked or 0)), msg("the number of deep cuts is {count}", count=deep))

    def _distinct(self) -> _Miss:
        values = {node.value for _, node in self.root.walk() if not node.children} if self._request.distinct else None
        return _Miss(self.root.leaves - len(values) if values else 0, msg("some values are equal"))

    def _ties(self) -> _Miss:
        """Whatever α ≥ β reads, α > β reads too, so counting is enough to compare them."""
        extra = abs(len(self.other_rule.leaves_read) - len(self.trace.leaves_read))
        if self._request.tie:
            return _Miss(int(not extra), msg("no tie tells the two cut rules apart"))
        return _Miss(extra and 1 + extra // 3, msg("a tie makes the two cut rules read different leaves"))

    def _best_move(self) -> _Miss:
        """Under α > β with no range, a move that returns the root's value is truly worth it."""
        settings = self._request.settings
        strict = self.trace if settings.cut == "gt" else self.other_rule
        if settings.range:
            strict = self._solved("gt", with_range=False)
        moves = (strict.nearest_visit((index,)) for index in range(len(self.root.children)))
        return _Miss(
            max(sum(move.value == strict.root.value for move in moves) - 1, 0), msg("several moves are equally good")
        )


class _NoneFound(Exception):
    def __init__(self, nearest: list[_Miss]) -> None:
        self.nearest = nearest


def _find(request: Request, random: SeededRandom, earlier: Sequence[Candidate], effort: int) -> Candidate:
    """Starting near an earlier variant saves most of the way."""
    taken, like = {each.signature for each in earlier}, random.pick(earlier) if earlier else None
    retries = _RETRIES_FOR_NEW_CUTS if earlier else 0
    mutator = Mutator(request, random)
    nearest: tuple[float, list[_Miss]] = (float("inf"), [])
    fallback = None
    current, distance, stuck = None, float("inf"), 0
    while effort > 0:
        report(len(taken), request.count if request.count > 1 else 0)
        if like and (current is None or stuck > _TRIES_NEAR_ANOTHER) and random.fraction() < 0.9:
            root, enough, stuck = mutator.redrawn(like.trace), float("inf"), 0
            for _ in range(random.between(0, _MOST_CHANGES_AT_ONCE)):
                root = mutator.varied(Candidate(request, root).trace)
        elif current is None or stuck > (_TRIES_NEAR_ANOTHER if like else _TRIES_BEFORE_RESTART):
            root, enough, stuck = mutator.fresh(), float("inf"), 0
        else:  # Now and then a step away is taken, to get out of a dead end.
            root = mutator.varied(max(current.trace, current.other_rule, key=lambda trace: trace.last))
            enough = distance + (random.fraction() < 0.03)
        candidate = Candidate(request, root)
        effort -= _EFFORT_OF_A_TRY + candidate.trace.last
        misses = candidate.misses(taken, enough)
        if not misses:
            # Beyond the request: a little more effort, so that neighbours seldom have the same cuts.
            if not retries or candidate.columns != earlier[-1].columns:
                return candidate
            retries, fallback = retries - 1, candidate
        stuck += 1
        if (away := sum(miss.by for miss in misses)) <= enough:
            current, distance = candidate, away
            if away < nearest[0]:
                nearest, stuck = (away, misses), 0
    if fallback:
        return fallback
    raise _NoneFound(nearest[1])


def _variants(request: Request, random: SeededRandom) -> list[Candidate]:
    """The first tree sets the level for the rest. If too few are that hard, another level is tried where allowed."""
    free = request.cuts is None or request.leaves_read is None
    tried: set[tuple[int, int]] = set()
    most: list[Candidate] = []
    nearest: list[_Miss] = []
    for _ in range(4 * _LEVELS_TRIED if free else 1):
        try:
            found = [_find(request, random, (), _EFFORT)]
        except _NoneFound as failure:
            nearest = nearest or failure.nearest
            break
        level = len(found[0].trace.cuts), len(found[0].trace.leaves_read)
        if level in tried:
            continue
        tried.add(level)
        same = request.as_hard_as(*level)
        try:
            while len(found) < request.count:
                found.append(_find(same, random, found, _EFFORT // (4 if free else 1)))
            return found
        except _NoneFound:
            most = max(most, found, key=len)
        if len(tried) == _LEVELS_TRIED:
            break
    if most:
        raise Refusal(
            msg_n(
                "Only {count} variant was found, of {asked}. Ask for fewer, or widen the values or the shape.",
                "Only {count} equally hard, different variants were found, of {asked}. "
                "Ask for fewer, or widen the values or the shape.",
                len(most),
                asked=request.count,
            )
        )
    said = msg(
        "None found, though one may exist. In the nearest tree, {misses}. Ease that demand, or widen the values."
    )
    raise Refusal(said.fill(misses=[miss.demand for miss in nearest]))


def generate(request: Request) -> list[Tree]:
    """Trees that each meet the whole request, or a refusal."""
    require_possible(request)
    variants = _variants(request, SeededRandom(request.seed))
    return [
        replace(request.tree(variant.root), notes=request.notes(number)) for number, variant in enumerate(variants, 1)
    ]
