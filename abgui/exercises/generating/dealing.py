"""Deals out best moves, cuts and values, so that no variant's answers tell anything about another's.

Each answer is kept even over the whole class, and also among the variants that share a clue, such as those that follow
a variant whose best move is B. Neighbours are not made to differ: the other move would then be the right one.
"""

from collections import Counter
from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from abgui.exercises.generating.difficulty import Pattern
from abgui.exercises.generating.request import SeededRandom
from abgui.tree import NodePath, Value

T = TypeVar("T", bound=Hashable)

_FEW = 8  # answers. Among fewer, taking strict turns would give the next one away.


class Answers(NamedTuple):
    """What a student could copy from one variant."""

    pattern: Pattern
    value: Value


class _Clue(NamedTuple):
    """Something that a student could know, which singles out a group of variants."""

    fact: Hashable
    weight: int
    free_lead: int = 1  # By how much one of a few answers may lead in that group, as chance has it.


_WHOLE_CLASS = _Clue(None, weight=20, free_lead=2)
_CLOSE = 3  # the weight of what a neighbour's variant or one's own shows
_WEIGHTS_OF_VARIANTS_BACK = (60, 6, 2, 2, 2, 2, 2, 2, 2, 2)  # Ten take in the next row of seats.
_MARGIN = 1  # by which a hunch may win more or less often than luck would have it


class _Tally:
    """How often each answer to one question has been dealt with each clue."""

    def __init__(self, *, may_repeat_at_once: bool = False) -> None:
        self._may_repeat_at_once = may_repeat_at_once
        self.used: set[Hashable] = set()
        self._counts: Counter[tuple[Hashable, Hashable]] = Counter()

    def add(self, answer: Hashable, clues: Sequence[_Clue]) -> None:
        self.used.add(answer)
        self._counts.update((clue.fact, answer) for clue in clues)

    def costs(self, answers: Collection[T], clues: Sequence[_Clue]) -> dict[T, int]:
        """How much each of these answers would upset the balance; 0 if it would not."""
        is_left_to_chance = len(answers) < _FEW and (self._may_repeat_at_once or self.used.issuperset(answers))
        costs = dict.fromkeys(answers, 0)
        for clue in clues:
            counts = {answer: self._counts[clue.fact, answer] for answer in answers}
            allowed = min(counts.values(), default=0) + (clue.free_lead if is_left_to_chance else 0)
            for answer, count in counts.items():
                costs[answer] += clue.weight * max(count - allowed, 0)
        return costs


class _Hunch(NamedTuple):
    """A rule of thumb for the best move, such as that it is the neighbour's. It must win as often as luck would."""

    rule: Hashable
    moves: frozenset[NodePath]  # that it points to
    weight: int


class _Hunches:
    def __init__(self) -> None:
        self._wins: Counter[Hashable] = Counter()
        self._moves_named: Counter[Hashable] = Counter()

    def add(self, move: NodePath, hunches: Sequence[_Hunch]) -> None:
        for hunch in hunches:
            self._wins[hunch.rule] += move in hunch.moves
            self._moves_named[hunch.rule] += len(hunch.moves)

    def cost(self, move: NodePath, choices: int, hunches: Sequence[_Hunch]) -> float:
        """How far this move would take the hunches' wins from what luck gives, beyond a margin left to chance."""
        cost = 0.0
        for hunch in hunches:
            wins = self._wins[hunch.rule] + (move in hunch.moves)
            by_luck = (self._moves_named[hunch.rule] + len(hunch.moves)) / choices
            cost += hunch.weight * max(abs(wins - by_luck) - _MARGIN, 0)
        return cost


class Dealer:
    def __init__(self, random: SeededRandom, others: Sequence[Sequence[Answers]] = ()) -> None:
        """`others` has, for each other exercise of the sheet, the answers on each variant."""
        self._random = random
        self._others = others
        self.dealt: list[Answers] = []
        # The moves are there to see, so even on two variants they must not be sure to differ.
        self._moves = _Tally(may_repeat_at_once=True)
        self._hunches = _Hunches()
        self.cuts = _Tally()
        self.values = _Tally()

    def deal(self, answers: Answers) -> None:
        """Count these answers as those of the next variant."""
        self._hunches.add(answers.pattern.best_move, self._hunches_on_the_move())
        self._moves.add(answers.pattern.best_move, self._clues_to_the_pattern())
        self.cuts.add(answers.pattern.read, self._clues_to_the_pattern())
        self.values.add(answers.value, self._clues_to_the_value(answers.pattern))
        self.dealt.append(answers)

    def move_costs(self, moves: Collection[NodePath]) -> dict[NodePath, float]:
        """A cost for each move: the lowest suits the next variant best. Chance decides among equals."""
        costs, hunches = self._moves.costs(moves, self._clues_to_the_pattern()), self._hunches_on_the_move()
        return {
            move: cost + self._hunches.cost(move, len(moves), hunches) + self._random.fraction()
            for move, cost in costs.items()
        }

    def patterns_in_order(self, patterns: Collection[Pattern], move_costs: Mapping[NodePath, float]) -> list[Pattern]:
        """The patterns, from the one that suits the next variant best to the one that suits it least."""
        cuts = self.cuts.costs(dict.fromkeys(pattern.read for pattern in patterns), self._clues_to_the_pattern())

        def cost(pattern: Pattern) -> tuple[float, float]:
            # An even move counts for more than even cuts, since a move is so much easier to guess.
            return move_costs.get(pattern.best_move, 0) + cuts[pattern.read] // 2, self._random.fraction()

        return sorted(patterns, key=cost)

    def values_in_order(self, values: Collection[Value], pattern: Pattern) -> list[Value]:
        """The values, from the one that best suits the next variant, which has this pattern."""
        costs = self.values.costs(values, self._clues_to_the_value(pattern))
        return sorted(values, key=lambda value: costs[value] + self._random.fraction())

    def _close_by(self) -> dict[Hashable, Answers]:
        """The answers that the next student is the likeliest to know: a neighbour's, and theirs to other exercises."""
        variant_index = len(self.dealt)
        known: dict[Hashable, Answers] = {"neighbour": self.dealt[-1]} if variant_index else {}
        for number, exercise in enumerate(self._others):
            if variant_index < len(exercise):
                known[number] = exercise[variant_index]
        return known

    def _clues_to_the_pattern(self) -> list[_Clue]:
        clues = [_WHOLE_CLASS]
        for place, answers in self._close_by().items():
            clues.append(_Clue(("move", place, answers.pattern.best_move), _CLOSE))
            clues.append(_Clue(("cuts", place, answers.pattern.read), _CLOSE))
        return clues

    def _hunches_on_the_move(self) -> list[_Hunch]:
        before = [answers.pattern.best_move for answers in reversed(self.dealt[-len(_WEIGHTS_OF_VARIANTS_BACK) :])]
        hunches = [
            _Hunch(("variants back", back), frozenset([move]), _WEIGHTS_OF_VARIANTS_BACK[back])
            for back, move in enumerate(before)
        ]
        for place, answers in self._close_by().items():
            if place != "neighbour":
                hunches.append(_Hunch(place, frozenset([answers.pattern.best_move]), _WEIGHTS_OF_VARIANTS_BACK[0]))
        # With this one, two neighbours together tell nothing of the variant between them.
        last_two = frozenset(before[:2])
        return [*hunches, _Hunch(("last two", len(last_two)), last_two, _WEIGHTS_OF_VARIANTS_BACK[1])]

    def _clues_to_the_value(self, pattern: Pattern) -> list[_Clue]:
        close_by = [_Clue(("value", place, answers.value), _CLOSE) for place, answers in self._close_by().items()]
        return [_WHOLE_CLASS, _Clue(("own cuts", pattern.read), _CLOSE), *close_by]
