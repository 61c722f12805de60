"""Variants of a model, with their cuts, best moves and values spread as evenly as its shape allows.

Each variant depends only on the seed and on those before it, so asking for more keeps the earlier ones.
"""

import operator
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from abgui.exercises.generating.exploring import Explorer
from abgui.exercises.generating.level import Level, Solved, Way
from abgui.exercises.generating.refilling import Ranks, Refiller, numbers_in
from abgui.exercises.generating.seeded_random import SeededRandom
from abgui.support.message import Refusal, msg_n
from abgui.support.progress import report
from abgui.tree.tree import NodePath
from abgui.tree.values import Value

# Effort is counted in walks, and not in seconds, so that every machine gives the same answer.
WALKS_AT_FIRST, _WALKS_A_VARIANT = 1000, 6
_CANDIDATES = 10  # for one attempt
_TRIES_A_NUMBER = 8
_ATTEMPTS = 8  # at one variant
_SHARE_TO_CHANGE = 0.7  # of the numbers, from one tree to the next that goes the same way


class Uses:
    """How many variants have each pattern of cuts, and each best move."""

    def __init__(self) -> None:
        self.patterns: Counter[tuple[int, ...]] = Counter()
        self.moves: Counter[NodePath] = Counter()

    def add(self, way: Way) -> None:
        self.patterns[way.pattern] += 1
        self.moves[way.best_move] += 1

    def crowding(self, way: Way) -> int:
        """Sharing cuts is worse than sharing a move, and more so each time."""
        same_cuts = self.patterns[way.pattern]
        return same_cuts * (same_cuts + 4) + 2 * self.moves[way.best_move]


class _Candidate(NamedTuple):
    ranks: Ranks
    solved: Solved


class Spreader:
    def __init__(
        self,
        model: Solved,
        level: Level,
        refiller: Refiller,
        suits: Callable[[Solved], bool],
        seed: int,
        known: Mapping[Way, Ranks],
    ) -> None:
        """`suits` says whether a tree of the right level will do. `known` has any such trees that are already found."""
        self._refiller = refiller
        self._level = level
        self._random = SeededRandom(seed)
        self._model = refiller.ranks_of(model.tree)
        self._explorer = Explorer(refiller, level, suits, self._random)
        self._taken: set[tuple[Value, ...]] = set()
        self._uses = Uses()
        self._values: Counter[Value] = Counter()
        self._explorer.found |= known
        if self._explorer.is_fit(model):
            self._explorer.found[model.way] = self._model
        self._take(model)

    def _take(self, variant: Solved) -> None:
        """Count it as the next variant."""
        self._last = variant
        self._taken.add(tuple(numbers_in(variant.tree.root)))
        self._uses.add(variant.way)
        self._values[variant.value] += 1

    def more(self, count: int, kept: Sequence[Solved] = ()) -> list[Solved]:
        """As many as there are, up to `count`, to follow those that are kept.

        Those are drawn again in passing, so that the new ones are the same as if all had been asked for at once.
        """
        made: list[Solved] = []
        if count == 0 or self._refiller.count == 0:
            return made
        self._explorer.explore(self._model, WALKS_AT_FIRST)
        for rank in range(len(kept) + count):
            report(rank, len(kept) + count)
            variant = self._next(_WALKS_A_VARIANT) or self._next(WALKS_AT_FIRST)
            if rank < len(kept):
                variant = kept[rank]
            elif variant:
                made.append(variant)
            else:
                break
            self._take(variant)
        return made

    def _next(self, walks: int) -> Solved | None:
        """One that has the last one's value is taken only if nothing else is found."""
        self._explorer.explore(self._model, walks)
        ways = list(self._explorer.found)
        shuffled = self._random.sample(ways, len(ways))
        fallback = None
        for way in self._in_order_of_trial(shuffled):
            if candidate := self._best_going(way):
                self._explorer.found[way] = candidate.ranks
                if candidate.solved.value != self._last.value:
                    return candidate.solved
                fallback = fallback or candidate.solved
        return fallback

    def _in_order_of_trial(self, ways: list[Way]) -> list[Way]:
        """The last one's pattern comes only after every other has had several attempts."""
        ways = sorted(ways, key=self._uses.crowding)
        others = [way for way in ways if way.pattern != self._last.way.pattern]
        same = [way for way in ways if way.pattern == self._last.way.pattern]
        return (others * _ATTEMPTS)[:_ATTEMPTS] + (same * _ATTEMPTS)[:_ATTEMPTS]

    def _best_going(self, way: Way) -> _Candidate | None:
        """A new tree that goes this way, with a value that has been used as little as can be."""

        def crowding(candidate: _Candidate) -> tuple[bool, int]:
            value = candidate.solved.value
            return value == self._last.value, self._values[value]

        for candidate in sorted(self._candidates(way), key=crowding):
            is_new = tuple(numbers_in(candidate.solved.tree.root)) not in self._taken
            if is_new and self._explorer.is_fit(candidate.solved):
                return candidate
        return None

    def _candidates(self, way: Way) -> list[_Candidate]:
        """A walk among the trees that go this way, until it is far from where it began. The last come first."""
        refiller, random = self._refiller, self._random
        ranks = start = self._explorer.found[way]
        value = Solved(refiller.tree(start)).value
        candidates: list[_Candidate] = []
        for attempt in range(_TRIES_A_NUMBER * refiller.count):
            changed = refiller.redrawn(ranks, value, random) if attempt % 2 else refiller.changed(ranks, random)
            solved = Solved(refiller.tree(changed))
            if solved.way != way or self._level.distance(solved):
                continue
            ranks, value = changed, solved.value
            candidates.append(_Candidate(ranks, solved))
            is_far = sum(map(operator.ne, ranks, start)) >= _SHARE_TO_CHANGE * refiller.count
            if is_far and value != self._last.value and len(candidates) >= _CANDIDATES:
                break
        return candidates[::-1]


def too_few_variants(found: int, asked: int) -> Refusal:
    return Refusal(
        msg_n(
            "Only {count} variant was found, of {asked}. Ask for fewer, or widen the values or the shape.",
            "Only {count} equally hard, different variants were found, of {asked}. "
            "Ask for fewer, or widen the values or the shape.",
            found,
            asked=asked,
        )
    )
