"""Variants of a model: each takes the pattern and the value that it is dealt, with numbers of its own.

A variant depends only on the seed and on those before it, so asking for more keeps the earlier ones."""

import operator
from collections.abc import Iterable, Sequence

from abgui.exercises.generating.dealing import Answers, Dealer
from abgui.exercises.generating.difficulty import Pattern, Solved
from abgui.exercises.generating.exploring import Explorer
from abgui.exercises.generating.refilling import Filled, numbers_in
from abgui.exercises.generating.request import PRESETS, SeededRandom, parse_tree_shape
from abgui.support.message import Message, Refusal, msg, msg_n
from abgui.support.progress import report
from abgui.tree import Tree, Value

_STOCK = 2  # patterns not yet used, to choose from
_ATTEMPTS = 16  # at one variant
_CANDIDATES = 10  # for one attempt
_MOST_TRIES = 200  # to find them
_LEAST_REACH = 0.1
_SHARE_TO_CHANGE = 0.7  # of the numbers, from one tree to the next of the same pattern
_ENOUGH = 10  # different answers in a class


class Spreader:
    def __init__(self, explorer: Explorer, seed: str, others: Sequence[Sequence[Answers]] = ()) -> None:
        """`others` has, for each other exercise of the sheet, the answers on each variant."""
        self._explorer = explorer
        self._random = SeededRandom(seed)
        self._dealer = Dealer(self._random, others)
        self._taken: set[tuple[Value, ...]] = set()

    def avoid(self, trees: Iterable[Tree]) -> None:
        """Keep every later variant from having the numbers of one of these trees."""
        self._taken.update(tuple(numbers_in(tree.root)) for tree in trees)

    def take(self, variant: Solved) -> None:
        """Count this tree as the next variant."""
        self.avoid([variant.tree])
        self._dealer.deal(Answers(variant.pattern, variant.value))

    def up_to(self, count: int) -> list[Solved]:
        """Make the variants that follow those taken, until there are `count` in all."""
        made = []
        while (done := len(self._dealer.dealt)) < count:
            report(done, count)
            variant = self._next()
            if variant is None:
                raise too_few_variants(done, count)
            made.append(variant)
            self.take(variant)
        return made

    def _next(self) -> Solved | None:
        explorer = self._explorer
        if explorer.refiller.count == 0:
            return None
        moves = self._dealer.move_costs(explorer.possible_moves)
        for move in sorted(moves, key=moves.__getitem__):  # Patterns are looked for only as they are needed.
            if explorer.stock_up(move, _STOCK, self._dealer.cuts.used):
                break
        patterns = self._dealer.patterns_in_order(explorer.found, moves)
        for pattern in (patterns * _ATTEMPTS)[:_ATTEMPTS]:
            if candidate := self._best_with(pattern):
                explorer.found[pattern] = candidate
                return candidate.solved
        return None

    def _best_with(self, pattern: Pattern) -> Filled | None:
        """A new tree of this pattern, with a value that suits its variant as well as can be."""
        candidates = self._candidates(pattern)
        if not candidates:
            return None
        order = self._dealer.values_in_order(dict.fromkeys(each.solved.value for each in candidates), pattern)
        for candidate in sorted(candidates, key=lambda each: order.index(each.solved.value)):
            is_new = tuple(numbers_in(candidate.solved.tree.root)) not in self._taken
            if is_new and self._explorer.is_fit(candidate.solved):
                return candidate
        return None

    def _candidates(self, pattern: Pattern) -> list[Filled]:
        """Trees of this pattern, from a walk among them. Only those far from its start are kept, if any are."""
        refiller, random = self._explorer.refiller, self._random
        here = start = self._explorer.found[pattern]
        near: list[Filled] = []
        far: list[Filled] = []
        reach = 1.0
        for attempt in range(_MOST_TRIES):
            report(0)
            is_redrawn = attempt % 2 == 1
            ranks = refiller.redrawn(here, reach, random) if is_redrawn else refiller.changed(here, random)
            there = refiller.solved(ranks, here)
            solved = there.solved
            if self._explorer.difficulty.gap_in_counts(solved) or solved.pattern != pattern:
                if is_redrawn:
                    reach = reach / 2 if reach > _LEAST_REACH else 1
                continue
            here = there
            is_far = sum(map(operator.ne, ranks, start.ranks)) >= _SHARE_TO_CHANGE * refiller.count
            (far if is_far else near).append(here)
            is_an_unused_average = solved.tree.has_chance and solved.value not in self._dealer.values.used
            if is_far and (is_an_unused_average or len(far) == _CANDIDATES):
                break
        return far or near[::-1]


def too_few_variants(found: int, asked: int) -> Refusal:
    if found == 0:
        return Refusal(msg("No other tree is as hard as this one. Widen the values or the shape."))
    said = msg_n(
        "Only {count} variant was found, of {asked}. Ask for fewer, or widen the values or the shape.",
        "Only {count} equally hard, different variants were found, of {asked}. "
        "Ask for fewer, or widen the values or the shape.",
        found,
    )
    return Refusal(said.fill(asked=asked))


def too_alike(variants: Sequence[Solved], *, value_is_asked: bool = True) -> list[Message]:
    """Warnings about variants that share too many cuts, best moves or values. Empty if they vary enough."""
    said = []
    model, cuts = variants[0], len({variant.pattern.read for variant in variants})
    if model.tree.settings.prunes and cuts < min(len(variants), _ENOUGH):
        few = msg_n(
            "The variants have only {count} pattern of cuts, so every student has the same cuts.",
            "The variants have only {count} patterns of cuts, so students share them.",
            cuts,
        )
        said.append(few)
    # Up to three may share their best move by chance.
    if model.pattern.best_move and len(variants) > 3 and len({each.pattern.best_move for each in variants}) == 1:
        said.append(msg("Every variant has the same best move."))
    if said and model.tree.settings.prunes:
        said.append(_advice(model))
    if value_is_asked and (values := len({each.value for each in variants})) < min(len(variants), _ENOUGH // 2):
        few = msg_n(
            "The root has only {count} value among the variants. Give the tree’s leaves a wider span of values.",
            "The root has only {count} values among the variants. Give the tree’s leaves a wider span of values.",
            values,
        )
        said.append(few)
    return said


def _advice(model: Solved) -> Message:
    for preset in (PRESETS["medium"], PRESETS["hard"]):
        if parse_tree_shape(preset.shape).most_leaves > model.trace.tree.root.leaves and not model.tree.has_chance:
            said = msg("A larger tree has more room, such as one generated with the shape {shape} and {cuts} cuts.")
            return said.fill(shape=preset.shape, cuts=preset.cuts)
    return msg("A larger tree has more room, and so does one that reads more of its leaves.")
