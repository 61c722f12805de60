"""The record of one search: facts only, with no sentences or colours in it.

The search leaves one plain tuple for each child that it comes back from. Visits and steps are views
of those, made when they are looked at: any step is found by descending, with no replay and no index.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar, overload

from abgui.tree.edits import report_at
from abgui.tree.names import Names
from abgui.tree.navigation import first_columns
from abgui.tree.tree import MAX, Node, NodePath, Player, Tree
from abgui.tree.values import INF, Value

T = TypeVar("T")

# The step; the best number so far; the least and most that the children so far make the node worth; α and β;
# whether the search stops here; and the child's own returns, which for a leaf are empty.
Return = tuple[int, Value, Value, Value, Value, Value, bool, Sequence[Any]]
_STEP = itemgetter(0)


class Known(NamedTuple):
    """The interval that a node's true value must lie in. Each end is the leaf whose value it is, or None if open."""

    low: "Visit | None" = None
    high: "Visit | None" = None

    @property
    def exact(self) -> Value | None:
        return self.low.value if self.low and self.low is self.high else None

    def assured(self, player: Player) -> "Visit | None":
        """The end that this player can count on: MAX's floor, MIN's ceiling."""
        return self.low if player is MAX else self.high

    def relations(self) -> list[tuple[str, Value]]:
        if self.exact is not None:
            return [("=", self.exact)]
        return [(sign, end.value) for sign, end in ((">=", self.low), ("<=", self.high)) if end]


UNKNOWN = Known()


class Visit:
    """One call of the search, on one node. A child's rank is its place in reading order."""

    def __init__(self, tree: Tree, parent: "Visit | None", rank: int, returns: Sequence[Return]) -> None:
        self._tree, self._returns, self.parent, self.rank = tree, returns, parent, rank
        self._children: dict[int, Visit] = {}
        self._known: dict[int, Known] = {}
        self.index: int = parent.index_at(rank) if parent else 0
        self.path: NodePath = (*parent.path, self.index) if parent else ()
        self.node: Node = parent.node.children[self.index] if parent else tree.root
        self.depth, self.searched = len(self.path), len(returns)
        self.player = self.node.player or tree.level(self.depth)
        # What fail-soft search returns, which need not be the node's true value.
        value = returns[-1][1] if returns else self.node.value
        assert value is not None
        self.value: Value = value
        # The window as it was handed down, and the first and last steps spent at or under this node.
        self.alpha: Value = -INF
        self.beta: Value = INF
        self.start: int = 0 if returns else 1
        if parent and rank:
            step, _, _, _, self.alpha, self.beta, _, _ = parent._returns[rank - 1]
            self.start = step + 1
        elif parent:
            self.alpha, self.beta = parent.alpha, parent.beta
            self.start = parent.start + (tree.settings.shows_window or not parent.parent)
        self.end = returns[-1][0] if returns else self.start

    def index_at(self, rank: int) -> int:
        """From a rank to an index, or back."""
        return rank if self._tree.settings.order == "ltr" else len(self.node.children) - 1 - rank

    def child(self, index: int) -> "Visit | None":
        """None if it is never searched."""
        rank = self.index_at(index)
        return self._ranked(rank) if 0 <= rank < self.searched else None

    def _ranked(self, rank: int) -> "Visit":
        if rank not in self._children:
            self._children[rank] = Visit(self._tree, self, rank, self._returns[rank][7])
        return self._children[rank]

    def forget(self) -> None:
        """Empty the caches, here and below. They point back at this visit."""
        for child in self._children.values():
            child.forget()
        self._children.clear()
        self._known.clear()

    def ancestors(self) -> Iterator["Visit"]:
        """Nearest first."""
        visit = self.parent
        while visit:
            yield visit
            visit = visit.parent

    def child_towards(self, descendant: "Visit") -> "Visit":
        return self._ranked(self.index_at(descendant.path[self.depth]))

    def backup(self, rank: int) -> "Backup":
        number, _, _, _, alpha, beta, stops, below = self._returns[rank]
        settings = self._tree.settings
        if below and settings.returns == "hard" and settings.shows_window:
            alpha, beta = min(alpha, self.beta), max(beta, self.alpha)  # The child returned a clamped number.
        return Backup(number, self, self._ranked(rank), alpha, beta, len(self.node.children) - rank - 1, stops)

    def step(self, number: int) -> "Step":
        """The step with this number, which must be at or under this node."""
        if not self._returns:
            return Reading(number, self)
        rank = bisect_left(self._returns, number, key=_STEP)
        if self._returns[rank][0] == number:
            return self.backup(rank)
        child = self._ranked(rank)
        return child.step(number) if number >= child.start else Descent(number, self)

    @property
    def known(self) -> Known:
        """Once the search has left."""
        return self.known_at(self.end)

    def known_at(self, number: int) -> Known:
        if not self._returns:
            return Known(self, self) if number >= self.start else UNKNOWN
        count = bisect_right(self._returns, number, key=_STEP)
        if count not in self._known:
            self._known[count] = self._known_after(count) if count else UNKNOWN
        return self._known[count]

    def _known_after(self, count: int) -> Known:
        settings, maximising = self._tree.settings, self.player is MAX
        _, _, low, high, *_ = self._returns[count - 1]
        floor: Value = -INF
        ceiling: Value = INF
        if count < self.searched:
            low, high = (low, INF) if maximising else (-INF, high)
        elif count == len(self.node.children):  # An end that only repeats the range says nothing of a finished node.
            floor, ceiling = settings.low, settings.high
        if low == high or low == settings.high or high == settings.low:
            leaf = self._source(maximising, low if maximising else high)
            return Known(leaf, leaf)
        return Known(
            self._source(True, low) if low > floor else None, self._source(False, high) if high < ceiling else None
        )

    def _source(self, of_low: bool, value: Value) -> "Visit":
        """The leaf behind one end of the interval, through the first child that has the same end."""
        for rank, (*_, below) in enumerate(self._returns):
            leaf = self.node.children[self.index_at(rank)].value
            low, high = below[-1][2:4] if below else (leaf, leaf)
            if (low if of_low else high) == value:
                child = self._ranked(rank)
                return child._source(child.player is MAX if low == high else of_low, value)
        return self

    def window_at(self, number: int) -> tuple[Value, Value]:
        count = bisect_right(self._returns, number, key=_STEP)
        latest = self.backup(count - 1) if count else self
        return latest.alpha, latest.beta

    def cut_at(self, number: int) -> "Backup | None":
        """The cut made at this node, if it has happened by a step."""
        return (
            self.backup(self.searched - 1) if self.searched < len(self.node.children) and self.end <= number else None
        )


@dataclass(slots=True, repr=False)
class Step:
    number: int
    visit: Visit


class Opening(Step):
    __slots__ = ()


class Descent(Step):
    """The search goes down to an inner node. A step in window notation only."""

    __slots__ = ()


class Reading(Step):
    __slots__ = ()


class Closing(Step):
    __slots__ = ()


@dataclass(slots=True, repr=False)
class Backup(Step):
    """The search comes back to a node with the result of a child, then goes on, cuts, or is done."""

    child: Visit
    alpha: Value
    beta: Value
    left: int  # children not yet searched
    stops: bool

    @property
    def known(self) -> Known:
        return self.visit.known_at(self.number)

    @property
    def is_cut(self) -> bool:
        return self.stops and self.left > 0

    @property
    def remaining(self) -> range:
        """Indexes of the children not yet searched, in reading order. At a cut, these are skipped."""
        first, beyond = (self.visit.index_at(self.child.rank + 1 + more) for more in (0, self.left))
        return range(first, beyond, 1 if beyond > first else -1)


class _Numbered(Sequence[T]):
    """Things made from step numbers, when they are asked for."""

    def __init__(self, numbers: Sequence[int], make: Callable[[int], Any]) -> None:
        self.numbers, self._make = numbers, make

    def __len__(self) -> int:
        return len(self.numbers)

    @overload
    def __getitem__(self, at: int) -> T: ...
    @overload
    def __getitem__(self, at: slice) -> Sequence[T]: ...
    def __getitem__(self, at: int | slice) -> Any:
        return _Numbered(self.numbers[at], self._make) if isinstance(at, slice) else self._make(self.numbers[at])


def _step(root: Visit, number: int) -> Step:
    if number in (0, root.end + 1):
        return Closing(number, root) if number else Opening(0, root)
    return root.step(number)


def _gather_columns(node: Node, returns: Sequence[Return], first: int, way: int, columns: list[int]) -> None:
    if not returns:
        columns.append(first)
        return
    report_at(node)
    starts = first_columns(node)
    for index, (*_, below) in zip(range(len(node.children))[::way], returns, strict=False):
        _gather_columns(node.children[index], below, first + starts[index], way, columns)


class Trace:
    def __init__(self, tree: Tree, returns: Sequence[Return], readings: list[int], cuts: list[int]) -> None:
        self.tree, self._returns = tree, returns
        root = self.root = Visit(tree, None, 0, returns)
        self.last = root.end + 1
        self.steps: _Numbered[Step] = _Numbered(range(self.last + 1), partial(_step, root))
        self.leaves_read: _Numbered[Visit] = _Numbered(readings, lambda number: root.step(number).visit)
        self.cuts: _Numbered[Backup] = _Numbered(cuts, root.step)

    def __del__(self) -> None:
        """With no cycle left, a large trace is freed at once. Waiting for the collector, they pile up by gigabytes."""
        self.root.forget()

    @cached_property
    def names(self) -> Names:
        return Names(self.tree)

    @property
    def best_line(self) -> NodePath:
        """The root's value comes from this leaf, through the first child that has it at each node."""
        assert self.root.known.low
        return self.root.known.low.path

    def counts_at(self, number: int) -> tuple[int, int]:
        """How many leaves have been read, and how many cuts made, as of a step."""
        return bisect_right(self.leaves_read.numbers, number), bisect_right(self.cuts.numbers, number)

    def columns_read(self) -> list[int]:
        """The leaves read, in that order, each as its rank from the left."""
        columns: list[int] = []
        _gather_columns(self.tree.root, self._returns, 0, self.tree.settings.way, columns)
        return columns

    def nearest_visit(self, path: NodePath) -> Visit:
        """The visit of this node or, if it is never searched, of its nearest searched ancestor."""
        visit = self.root
        for index in path:
            if not (child := visit.child(index)):
                break
            visit = child
        return visit

    def visit_at(self, path: NodePath, number: int) -> Visit | None:
        """The visit of this node, if the search has come to it by a step."""
        visit = self.nearest_visit(path)
        return visit if visit.depth == len(path) and visit.start <= number else None

    def skipping_cut(self, path: NodePath, number: int) -> Backup | None:
        visit = self.nearest_visit(path)
        return visit.cut_at(number) if visit.depth < len(path) else None

    def returned(self, visit: Visit) -> Value:
        """The number that the course's algorithm hands back from this node."""
        if self.tree.settings.returns == "hard" and visit.searched:
            return min(max(visit.value, visit.alpha), visit.beta)
        return visit.value
