"""One search, as everything on show reads it: facts only, with no sentences or colours."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, cached_property, lru_cache, partial
from operator import attrgetter
from typing import NamedTuple, TypeVar, overload

from abgui.search.bounds import Average, Leaf, Relation, Sign
from abgui.search.notations import notation_of
from abgui.search.reasons import reason_to_stop
from abgui.search.recorder import Call
from abgui.search.recording import Recording
from abgui.search.steps import Backup, Closing, Halt, Opening, Step, last_backup, step_under
from abgui.search.visit import Timeline, Visit
from abgui.tree import CHANCE, INF, Names, Node, NodePath, Player, Tree, Value
from abgui.tree.navigation import first_columns
from abgui.tree.probabilities import shares_of
from abgui.tree.tree import is_within, report_at
from abgui.tree.values import is_finite

T = TypeVar("T")
_KEPT = 500  # steps, and visits. An export asks for each of them several times.


class Counts(NamedTuple):
    leaves_read: int
    cuts: int


class Trace:
    def __init__(self, recording: Recording, whole: Tree) -> None:
        self.recording = recording
        self.tree = recording.tree  # cut off at the depth limit
        self.whole = whole
        self.notation = notation_of(self.tree.settings)
        root = self.root = Visit(Timeline(recording, descents_are_steps=self.notation.descents_are_steps))
        self.nearest_visit = lru_cache(_KEPT)(partial(_nearest_visit, root))
        self.needed = recording.needed  # The empty leaf that the search halts at, if any. There is then no result.
        ending: Step = Closing(root.end + 1, root)
        if self.needed is not None:
            ending = Halt(self.nearest_visit(self.needed).start, self.nearest_visit(self.needed))
        self.last = ending.number
        self.steps = _OnDemand(self.last + 1, lru_cache(_KEPT)(partial(_step, root, ending)))
        counts = self.counts_at(self.last)
        self.leaves_read = _OnDemand(counts.leaves_read, partial(_leaf_read, root))
        self.cuts = _OnDemand(counts.cuts, partial(_cut, root))

    @cached_property
    def names(self) -> Names:
        return Names(self.whole)

    @property
    def result(self) -> Relation:
        """The number that the root returns, and how its true value stands to that."""
        assert self.needed is None
        returned, (alpha, beta) = self.root.returned, self.root.received
        if self.root.call and returned <= alpha != -INF:
            return Relation(Sign.AT_MOST, returned)
        if self.root.call and returned >= beta != INF:
            return Relation(Sign.AT_LEAST, returned)
        return Relation(Sign.EQUAL, returned)

    @property
    def finds_the_value(self) -> bool:
        """False if the search fails low or high, as it can from a first window."""
        return self.result.sign is Sign.EQUAL

    @property
    def best_line(self) -> NodePath:
        """The path to the leaf or chance node that gives the root its value, through the first best child each time.

        If the search fails in the root player's favour, it gives the bound. If it fails against them, it is empty.
        """
        root = self.root
        if self.finds_the_value:
            source = root.known.low.source
        elif root.kind is not CHANCE and self.result.sign is Sign.assuring(root.kind):
            source = root.bound_for(root.kind, root.value).source
        else:
            return ()
        assert isinstance(source, Leaf | Average)
        return source.path

    @property
    def is_certain(self) -> bool:
        """Whether a player can be sure of a bound, which is not so with estimates or averages."""
        return not (self.tree.reads_estimates or self.tree.has_chance)

    def deep_cut_count(self) -> int:
        return sum(1 for cut in self.cuts if reason_to_stop(cut).deep)

    def counts_at(self, number: int) -> Counts:
        """How many leaves have been read, and how many cuts made, as of a step."""
        if self.needed is not None:  # The empty leaf is not read.
            number = min(number, self.last - 1)
        leaves_read = cuts = 0
        visit = self.root
        while visit.start <= number < visit.end:
            count = visit.searched_by(number)
            if count:
                leaves_read += visit.updates[count - 1].leaves_read
                cuts += visit.updates[count - 1].cuts
            visit = visit.child_ranked(count)
        if number < visit.start:
            return Counts(leaves_read, cuts)
        if visit.call:
            return Counts(leaves_read + visit.call.leaves_read, cuts + visit.call.cuts)
        return Counts(leaves_read + 1, cuts)

    def columns_read(self) -> list[int]:
        """The leaves read, in that order, each as its rank from the left."""
        columns: list[int] = []
        self._add_columns(self.tree.root, self.recording.root, 0, columns)
        return columns[: len(self.leaves_read)]

    def _add_columns(self, node: Node, call: Call | None, first: int, columns: list[int]) -> None:
        in_order = self.recording.rules.in_order
        if call is None or call.leaves_read == node.leaves:
            columns += in_order(range(first, first + node.leaves))
            return
        report_at(node)
        starts = first_columns(node)
        for index, update in zip(in_order(range(len(node.children))), self.recording.updates_of(call), strict=False):
            self._add_columns(node.children[index], update.child, first + starts[index], columns)

    def visit_at(self, path: NodePath, number: int) -> Visit | None:
        """The visit of this node, if the search has come to it by a step."""
        visit = self.nearest_visit(path)
        return visit if visit.path == path and visit.start <= number else None

    def skipping_cut(self, path: NodePath, number: int) -> Backup | None:
        """The cut that has skipped this node by a step, if one has."""
        visit = self.nearest_visit(path)
        return last_backup(visit) if visit.path != path and visit.is_cut_by(number) else None


class _OnDemand(Sequence[T]):
    """A list whose items are made when they are asked for, since there may be millions."""

    def __init__(self, length: int, make: Callable[[int], T]) -> None:
        self._ranks, self._make = range(length), make

    def __len__(self) -> int:
        return len(self._ranks)

    @overload
    def __getitem__(self, at: int) -> T: ...

    @overload
    def __getitem__(self, at: slice) -> list[T]: ...

    def __getitem__(self, at: int | slice) -> T | list[T]:
        if isinstance(at, slice):
            return [self._make(rank) for rank in self._ranks[at]]
        return self._make(self._ranks[at])


def _step(root: Visit, ending: Step, number: int) -> Step:
    if number == 0:
        return Opening(number, root)
    return ending if number == ending.number else step_under(root, number)


def _nearest_visit(visit: Visit, path: NodePath) -> Visit:
    """The visit of the node at this path or, if it is never searched, of its nearest searched ancestor."""
    for index in path:
        if not (child := visit.child(index)):
            break
        visit = child
    return visit


def _leaf_read(visit: Visit, before: int) -> Visit:
    """The leaf that is read after this many others under a node."""
    while updates := visit.updates:
        rank = bisect_right(updates, before, key=attrgetter("leaves_read"))
        if rank:
            before -= updates[rank - 1].leaves_read
        visit = visit.child_ranked(rank)
    return visit


def _cut(visit: Visit, before: int) -> Backup:
    """The cut that is made after this many others at or under a node. A node's own comes last."""
    updates = visit.updates
    rank = bisect_right(updates, before, key=attrgetter("cuts"))
    if rank == len(updates):
        return last_backup(visit)
    if rank:
        before -= updates[rank - 1].cuts
    return _cut(visit.child_ranked(rank), before)


def keeps_to_the_best(visit: Visit, index: int) -> bool:
    """For a node of the best strategy, whether this child is one too: the best move, or any outcome."""
    if visit.kind is CHANCE:
        return visit.child(index) is not None
    source = visit.known.low.source
    return isinstance(source, Leaf | Average) and is_within(source.path, (*visit.path, index))


def rests_on_estimates(trace: Trace) -> bool:
    """Whether the result of a search could change, if its estimates turned out to be worth something else."""
    root, rules, value = trace.tree.root, trace.recording.rules, trace.root.value

    @cache
    def worth(node: Node, depth: int, each_estimate: Value) -> Value:
        if not node.children:
            return each_estimate if node.value is None else node.value
        report_at(node)
        kind, values = rules.kind_of(node, depth), [worth(child, depth + 1, each_estimate) for child in node.children]
        if kind is not CHANCE:
            return kind.pick(max(values), min(values))
        if not all(map(is_finite, values)):
            return each_estimate
        probabilities = map(shares_of(node).of, node.children)
        return sum(Fraction(p) * Fraction(each) for p, each in zip(probabilities, values, strict=True))

    @cache
    def can_get_it(player: Player, node: Node, depth: int) -> bool:
        """Whether a player gets the root's value at a node, even if every estimate turns out as badly as it can."""
        report_at(node)
        worst = rules.settings.best_possible(player.other)
        if not node.children:
            return not player.prefers(value, worst if node.value is None else node.value)
        if rules.kind_of(node, depth) is CHANCE:
            return not player.prefers(value, worth(node, depth, worst))
        answers = (can_get_it(player, child, depth + 1) for child in node.children)
        return any(answers) if rules.kind_of(node, depth) is player else all(answers)

    return root.horizon is not None and not all(can_get_it(player, root, 0) for player in Player)
