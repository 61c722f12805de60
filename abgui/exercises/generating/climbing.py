"""Reaches a difficulty by changing a tree's numbers bit by bit, and keeping the changes that come nearer."""

from typing import NamedTuple

from abgui.exercises.generating.difficulty import Difficulty, Miss, Solved
from abgui.exercises.generating.refilling import Filled, Ranks, Refiller
from abgui.exercises.generating.request import SeededRandom
from abgui.support.message import msg
from abgui.support.progress import report
from abgui.tree import NodePath

_ODDS_OF_A_STEP_AWAY = 0.03  # to get out of a dead end
_ODDS_OF_SORTING = 0.1
_ODDS_OF_SEEING_TO_TIES = 0.5


class Climb(NamedTuple):
    """The result of a climb. It has reached the difficulty if `misses` is empty."""

    nearest: Filled
    misses: list[Miss]
    distance: float
    steps: int


class Climber:
    def __init__(self, refiller: Refiller, difficulty: Difficulty, random: SeededRandom) -> None:
        self._refiller = refiller
        self._difficulty = difficulty
        self._random = random

    def climb(self, start: Ranks, patience: int, best_move: NodePath | None = None) -> Climb:
        """Change the numbers until they meet the difficulty, with this `best_move` if one is given.

        It gives up after `patience` steps that bring it no nearer.
        """
        here = self._refiller.solved(start)
        misses, distance = self._measure(here.solved, best_move)
        steps = 1
        best = Climb(here, misses, distance, steps)
        while best.misses and steps - best.steps < patience:
            report(0)
            steps += 1
            there = self._refiller.solved(self._changed(here), here)
            misses, away = self._measure(there.solved, best_move)
            allowance = 1 if self._random.fraction() < _ODDS_OF_A_STEP_AWAY else 0
            if away <= distance + allowance:
                here, distance = there, away
            if away < best.distance:
                best = Climb(there, misses, away, steps)
        return best._replace(steps=steps)

    def _changed(self, here: Filled) -> Ranks:
        refiller, random, solved, wanted = self._refiller, self._random, here.solved, self._difficulty
        if random.fraction() < _ODDS_OF_SORTING:
            best_first = solved.leaves_read > wanted.leaves_read[-1] or random.fraction() < 0.5
            return refiller.sorted_somewhere(here.ranks, best_first, random)
        if wanted.gap_in_counts(solved) == 0 and random.fraction() < _ODDS_OF_SEEING_TO_TIES:
            if wanted.turns_on_a_tie and not solved.leaves_at_stake:
                return refiller.tied(here, random)
            if solved.leaves_at_stake and not wanted.turns_on_a_tie:
                return refiller.untied(here, random)
        return refiller.changed(here, random)

    def _measure(self, solved: Solved, best_move: NodePath | None) -> tuple[list[Miss], float]:
        """The demands that a tree misses, and its distance from the difficulty.

        Those that take more searches to check wait until the others are met, and count for less than 1.
        """
        misses = self._difficulty.misses_in_counts(solved)
        if best_move is not None and solved.trace.best_line[:1] != best_move:
            misses.append(Miss(1, msg("another move is the best")))
        if misses:
            return misses, sum(miss.by for miss in misses)
        misses = list(self._difficulty.other_misses(solved))
        by = sum(miss.by for miss in misses)
        return misses, by / (by + 1)
