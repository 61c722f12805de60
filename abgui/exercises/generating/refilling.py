"""Other numbers for one tree. Its shape, players, names and probabilities stay, and so does any infinite leaf."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from math import ceil, lcm

from abgui.exercises.generating.seeded_random import SeededRandom
from abgui.tree.arithmetic import is_finite, spelt_like
from abgui.tree.tree import Node, Tree
from abgui.tree.values import Value, spell

Ranks = tuple[int, ...]  # For each number of the tree, from the left: its place among the values on offer.

_MOST_VALUES = 1000
_SUBTREES_KEPT = 5000
_LONGEST_VALUE = 20  # characters
# The odds of each kind of change, as thresholds for one roll. Above the last, one number is changed.
_SWAP_SUBTREES, _SWAP_NUMBERS, _COPY_A_NUMBER = 0.35, 0.55, 0.65


def values_spanning(numbers: Collection[Value]) -> list[Value]:
    """From the least to the greatest, as finely as they are written: whole numbers, halves, tenths."""
    if not numbers:
        return []
    low, high = Fraction(min(numbers)), Fraction(max(numbers))
    step = Fraction(1, lcm(*(Fraction(number).denominator for number in numbers)))
    if step.denominator > _MOST_VALUES or low == high:
        return sorted(set(numbers))
    step *= ceil((high - low) / step / _MOST_VALUES)
    spellings = {type(number): number for number in numbers}.values()
    grid = (spelt_like(low + rank * step, *spellings) for rank in range((high - low) // step + 1))
    return sorted({*numbers, *(value for value in grid if len(spell(value)) <= _LONGEST_VALUE)})


def _number_of(node: Node) -> Value | None:
    """Its value or its estimate, if that is one to change."""
    number = node.value if node.estimate is None else node.estimate
    return number if number is not None and is_finite(number) else None


def numbers_in(root: Node) -> list[Value]:
    return [number for _, node in root.walk() if (number := _number_of(node)) is not None]


class Refiller:
    def __init__(self, model: Tree, values: Sequence[Value], *, distinct: bool) -> None:
        """With `distinct`, no change makes two numbers equal."""
        self._model = model
        self._values = values
        self._distinct = distinct
        self._ranks = {value: rank for rank, value in enumerate(values)}
        self._siblings: list[list[slice]] = []  # Where the numbers lie of subtrees that can trade them.
        self._counts: dict[Node, int] = {}  # of the numbers in each subtree
        self.count = self._survey(model.root, 0)
        self._refilled = lru_cache(_SUBTREES_KEPT)(self._refill)  # A change leaves most subtrees as they were.

    def _survey(self, node: Node, start: int) -> int:
        """Gives where this subtree's numbers end."""
        end = start if _number_of(node) is None else start + 1
        by_count: dict[int, list[slice]] = {}
        for child in node.children:
            place = slice(end, self._survey(child, end))
            by_count.setdefault(self._counts[child], []).append(place)
            end = place.stop
        self._siblings += [alike for alike in by_count.values() if len(alike) > 1]
        self._counts[node] = end - start
        return end

    def ranks_of(self, tree: Tree) -> Ranks:
        return tuple(self._ranks[number] for number in numbers_in(tree.root))

    def tree(self, ranks: Ranks) -> Tree:
        return replace(self._model, root=self._refilled(self._model.root, ranks))

    def _refill(self, node: Node, ranks: Ranks) -> Node:
        start = 0
        if _number_of(node) is not None:
            node, start = node.scored(self._values[ranks[0]]), 1
        children = []
        for child in node.children:
            end = start + self._counts[child]
            children.append(self._refilled(child, ranks[start:end]))
            start = end
        return node.copy_with(children=tuple(children)) if children else node

    def fresh(self, random: SeededRandom) -> Ranks:
        if self._distinct:
            return tuple(random.sample(range(len(self._values)), self.count))
        return tuple(random.between(0, len(self._values) - 1) for _ in range(self.count))

    def changed(self, ranks: Ranks, random: SeededRandom) -> Ranks:
        new, roll = list(ranks), random.fraction()
        here, there = random.between(0, self.count - 1), random.between(0, self.count - 1)
        if roll < _SWAP_SUBTREES and self._siblings:
            one, other = random.sample(random.pick(self._siblings), 2)
            new[one], new[other] = ranks[other], ranks[one]
        elif roll < _SWAP_NUMBERS:
            new[here], new[there] = ranks[there], ranks[here]
        elif roll < _COPY_A_NUMBER and not self._distinct:
            new[here] = ranks[there]
        else:
            new[here] = random.between(0, len(self._values) - 1)
            if self._distinct and new[here] in ranks:  # Trade with the one that has it.
                new[ranks.index(new[here])] = ranks[here]
        return tuple(new)

    def redrawn(self, ranks: Ranks, root_value: Value, random: SeededRandom) -> Ranks:
        """Other numbers in the same order, which lead a search without chance the same way.

        The root's value is drawn first, or it would nearly always be a middling one.
        """
        used = sorted(set(ranks))
        is_a_leafs = self._ranks.get(root_value) in used
        below = used.index(self._ranks[root_value]) if is_a_leafs else len(used) // 2
        above = len(used) - below - 1
        middle = random.between(below, len(self._values) - 1 - above)
        lower = random.sample(range(middle), below)
        higher = random.sample(range(middle + 1, len(self._values)), above)
        new = dict(zip(used, sorted([*lower, middle, *higher]), strict=True))
        return tuple(new[rank] for rank in ranks)


def has_room_to_be_distinct(values: Sequence[Value], count: int) -> bool:
    """Distinct numbers rule out ties, but with few to choose from the root's value could hardly vary."""
    return len(values) >= 1.5 * count
