"""Other numbers for one tree. Its shape, players, names and probabilities stay, and so does any infinite leaf."""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from math import ceil, floor, lcm
from typing import NamedTuple

from abgui.exercises.generating.difficulty import Solved
from abgui.exercises.generating.request import SeededRandom
from abgui.search.solving import TrueValues
from abgui.tree import CHANCE, Node, NodePath, Tree, Value
from abgui.tree.navigation import leaf_paths
from abgui.tree.tree import is_within
from abgui.tree.values import is_finite, spell, spelt_like

Ranks = tuple[int, ...]  # For each number of the tree, from the left: its place among the values on offer.

_MOST_VALUES = 1000
_SUBTREES_KEPT = 5000
_LEAVES_BEFORE_A_TIE = 3
_LONGEST_VALUE = 20  # characters
# The odds of each kind of change, as thresholds for one roll. Above the last, one number is changed.
_SWAP_SUBTREES, _SWAP_NUMBERS, _COPY_A_NUMBER = 0.35, 0.55, 0.65


def values_spanning(numbers: Collection[Value]) -> list[Value]:
    """The values from the least of these numbers to the greatest, as finely as they are written: halves, tenths."""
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
    """A node's estimate or else its value. None if it has neither, or if that is infinite and so stays."""
    number = node.value if node.estimate is None else node.estimate
    return number if number is not None and is_finite(number) else None


def numbers_in(root: Node) -> list[Value]:
    return [number for _, node in root.walk() if (number := _number_of(node)) is not None]


class Filled(NamedTuple):
    """One choice of numbers, and the search of the tree that has them."""

    ranks: Ranks
    solved: Solved


class _Siblings(NamedTuple):
    """Children of one node that can trade their numbers, since they have as many."""

    parent: NodePath
    places: dict[int, slice]  # Where the numbers of each child lie, by its index.


class Refiller:
    def __init__(self, model: Tree, values: Sequence[Value], *, distinct: bool) -> None:
        """`values` are in ascending order. With `distinct`, no change makes two numbers equal."""
        self._model = model
        self._values = values
        self._distinct = distinct
        self._siblings: list[_Siblings] = []  # Those under a node come before its own.
        self._counts: dict[Node, int] = {}  # of the numbers in each subtree
        self.count = self._survey(model.root, (), 0)
        numbered = [path for path, node in model.root.walk() if _number_of(node) is not None]
        columns = {path: column for column, path in enumerate(leaf_paths(model.searched))}
        # Where the number of each leaf of the search lies, by its column. An infinite leaf has none.
        self._places = {columns[path]: place for place, path in enumerate(numbered) if path in columns}
        self._refilled = lru_cache(_SUBTREES_KEPT)(self._refill)  # A change leaves most subtrees as they were.

    def _survey(self, node: Node, path: NodePath, start: int) -> int:
        """Record how many numbers each node of this subtree has, and its siblings. Returns where its numbers end."""
        end = start if _number_of(node) is None else start + 1
        by_count: dict[int, dict[int, slice]] = {}
        for index, child in enumerate(node.children):
            place = slice(end, self._survey(child, (*path, index), end))
            by_count.setdefault(self._counts[child], {})[index] = place
            end = place.stop
        self._siblings += [_Siblings(path, alike) for alike in by_count.values() if len(alike) > 1]
        self._counts[node] = end - start
        return end

    def ranks_of(self, tree: Tree) -> Ranks:
        return tuple(bisect_left(self._values, number) for number in numbers_in(tree.root))

    def tree(self, ranks: Ranks) -> Tree:
        return replace(self._model, root=self._refilled(self._model.root, ranks))

    def solved(self, ranks: Ranks, before: Filled | None = None) -> Filled:
        """The tree with these numbers, searched. The search from `before` a change is reused to save time."""
        return Filled(ranks, Solved(self.tree(ranks), before.solved if before else None))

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

    def changed(self, filled: Filled, random: SeededRandom) -> Ranks:
        """The ranks after one small random change, mostly at a leaf that is read, so that the search notices it."""
        ranks = filled.ranks
        new, roll = list(ranks), random.fraction()
        here, there = self._place_read(filled, random), random.between(0, self.count - 1)
        if roll < _SWAP_SUBTREES and self._siblings:
            one, other = random.sample(list(random.pick(self._siblings).places.values()), 2)
            new[one], new[other] = ranks[other], ranks[one]
        elif roll < _SWAP_NUMBERS:
            new[here], new[there] = ranks[there], ranks[here]
        elif roll < _COPY_A_NUMBER and not self._distinct:
            return self.tied(filled, random)
        else:
            return self._with_another_number(ranks, here, random)
        return tuple(new)

    def tied(self, filled: Filled, random: SeededRandom) -> Ranks:
        """The ranks with the number of one leaf read copied onto another."""
        new = list(filled.ranks)
        new[self._place_read(filled, random)] = new[self._place_read(filled, random)]
        return tuple(new)

    def untied(self, filled: Filled, random: SeededRandom) -> Ranks:
        """The ranks with another number at a leaf that is read just before the two cut rules part ways."""
        solved = filled.solved
        at_stake, way = random.pick(sorted(solved.leaves_at_stake)), solved.tree.settings.way
        before = [column for column in solved.pattern.read if column * way < at_stake * way]
        column = random.pick(before[-_LEAVES_BEFORE_A_TIE:] or [at_stake])
        return self._with_another_number(filled.ranks, self._places.get(column, 0), random)

    def _place_read(self, filled: Filled, random: SeededRandom) -> int:
        return self._places.get(random.pick(filled.solved.pattern.read), 0)

    def _with_another_number(self, ranks: Ranks, place: int, random: SeededRandom) -> Ranks:
        new = list(ranks)
        new[place] = random.between(0, len(self._values) - 1)
        if self._distinct and new[place] in ranks:  # Trade with the one that has it.
            new[ranks.index(new[place])] = ranks[place]
        return tuple(new)

    def sorted_somewhere(self, ranks: Ranks, best_first: bool, random: SeededRandom) -> Ranks:
        """The ranks with one subtree in the best order, or the worst, which changes the leaves read by a lot."""
        if not self._siblings:
            return ranks
        tree, new = self.tree(ranks).searched, list(ranks)
        values = TrueValues(tree)
        somewhere = random.pick(self._siblings).parent
        top = somewhere[: random.between(0, len(somewhere))]
        for parent, places in self._siblings:
            if not (is_within(parent, top) and tree.has((*parent, 0))) or (player := tree.player(parent)) is CHANCE:
                continue
            worth = {index: values.of(tree[parent].children[index], len(parent) + 1) for index in places}
            order = sorted(places, key=worth.__getitem__, reverse=player.pick(best_first, not best_first))
            numbers = [new[places[index]] for index in order[:: tree.settings.way]]
            for place, own in zip(places.values(), numbers, strict=True):
                new[place] = own
        return tuple(new)

    def redrawn(self, filled: Filled, reach: float, random: SeededRandom) -> Ranks:
        """Other numbers that lead the search the same way: those read keep their order, and the rest are free.

        Averages depend on more than order, so a `reach` below 1 takes those read only part of the way.
        """
        ranks, solved = filled
        read = {self._places[column] for column in solved.pattern.read if column in self._places}
        if not read:
            return self.fresh(random)
        moved = self._in_the_same_order(sorted({ranks[place] for place in read}), solved.value, random)
        kept = {place: ranks[place] + floor(reach * (moved[ranks[place]] - ranks[place])) for place in read}
        taken = set(kept.values()) if self._distinct else set()
        free = (rank for rank in self.fresh(random) if rank not in taken)
        return tuple(kept[place] if place in kept else next(free) for place in range(self.count))

    def _in_the_same_order(self, used: list[int], root_value: Value, random: SeededRandom) -> dict[int, int]:
        """A new rank for each used one, in the same order.

        The root's value is drawn first, or it would nearly always be a middling one.
        """
        below = min(bisect_left(used, root_value, key=self._values.__getitem__), len(used) - 1)
        above = len(used) - below - 1
        middle = random.between(below, len(self._values) - 1 - above)
        lower = random.sample(range(middle), below)
        higher = random.sample(range(middle + 1, len(self._values)), above)
        return dict(zip(used, sorted([*lower, middle, *higher]), strict=True))


def has_room_to_be_distinct(values: Sequence[Value], count: int) -> bool:
    """True if `count` distinct numbers, which rule out ties, still leave the root's value room to vary."""
    return len(values) >= 1.5 * count
