"""Looks for all the ways that the search can go at one level, by small changes to the trees found so far."""

from collections import Counter
from collections.abc import Callable

from abgui.exercises.generating.level import Level, Solved, Way
from abgui.exercises.generating.refilling import Ranks, Refiller
from abgui.exercises.generating.seeded_random import SeededRandom
from abgui.support.progress import report
from abgui.tree.values import INF

_STEPS_OF_A_WALK = 4
_PATIENCE = 400  # walks that find nothing new
_FURTHEST = 1  # from the level, that a walk may stray
_FRESH_STARTS = 0.15
_MOST_TRIES_OF_A_WAY = 12


class Explorer:
    def __init__(self, refiller: Refiller, level: Level, suits: Callable[[Solved], bool], random: SeededRandom) -> None:
        self._refiller = refiller
        self._level = level
        self._suits = suits
        self._random = random
        self.found: dict[Way, Ranks] = {}  # a tree that goes each way
        self._meetings: Counter[Way] = Counter()

    def is_fit(self, solved: Solved) -> bool:
        return self._level.is_met_by(solved) and self._suits(solved)

    def explore(self, model: Ranks, walks: int) -> None:
        in_vain = 0
        for _ in range(walks):
            report(0)
            known = len(self.found)
            self._walk(self._start(model))
            in_vain = in_vain + 1 if len(self.found) == known else 0
            if in_vain == _PATIENCE:
                return

    def _start(self, model: Ranks) -> Ranks:
        """Mostly a way that is seldom met, since the unknown ones lie near those."""
        random = self._random
        if random.fraction() < _FRESH_STARTS:
            return self._refiller.fresh(random)
        if not self.found:
            return model
        ways = list(self.found)
        return self.found[min((random.pick(ways) for _ in range(3)), key=self._meetings.__getitem__)]

    def _walk(self, ranks: Ranks) -> None:
        distance = INF
        for _ in range(_STEPS_OF_A_WALK):
            changed = self._refiller.changed(ranks, self._random)
            solved = Solved(self._refiller.tree(changed))
            away = self._level.distance(solved)
            if away == 0:
                self._meet(changed, solved)
            if away <= max(distance, _FURTHEST):
                ranks, distance = changed, away

    def _meet(self, ranks: Ranks, solved: Solved) -> None:
        """A way that has often proved unfit is tried less and less: it may well have no fit tree."""
        way = solved.way
        self._meetings[way] += 1
        is_worth_a_try = self._random.fraction() * self._meetings[way] < _MOST_TRIES_OF_A_WAY
        if way not in self.found and is_worth_a_try and self.is_fit(solved):
            self.found[way] = ranks
