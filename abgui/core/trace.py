"""The record of one search: facts only, with no sentences or colours in it."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from abgui.core.names import Names
from abgui.core.navigation import first_columns
from abgui.core.tree import Node, NodePath, Player, Tree
from abgui.core.values import Value


class Known(NamedTuple):
    """The interval that a node's true value must lie in. Each end is the leaf whose value it is, or None if open."""

    low: "Visit | None" = None
    high: "Visit | None" = None

    @property
    def exact(self) -> Value | None:
        return self.low.value if self.low and self.low is self.high else None

    def assured(self, player: Player) -> "Visit | None":
        """The end that this player can count on: MAX's floor, MIN's ceiling."""
        return self.low if player is Player.MAX else self.high

    def relations(self) -> list[tuple[str, Value]]:
        if self.exact is not None:
            return [("=", self.exact)]
        return [(sign, end.value) for sign, end in ((">=", self.low), ("<=", self.high)) if end]


UNKNOWN = Known()


@dataclass(slots=True, eq=False, repr=False)
class Visit:
    """One call of the search, on one node."""

    node: Node
    parent: "Visit | None"
    index: int
    depth: int
    player: Player
    alpha: Value  # the window as it was handed down
    beta: Value
    start: int  # the first step spent at or under this node
    children: dict[int, "Visit"]
    backups: list["Backup"]
    value: Value = 0  # what fail-soft search returns, which need not be the node's true value
    low: "Visit | None" = None
    high: "Visit | None" = None

    @property
    def known(self) -> Known:
        """Once the search has left."""
        return Known(self.low, self.high)

    @property
    def end(self) -> int:
        """The last step spent at this node."""
        return self.backups[-1].number if self.backups else self.start

    @property
    def path(self) -> NodePath:
        return (*self.parent.path, self.index) if self.parent else ()

    def ancestors(self) -> Iterator["Visit"]:
        """Nearest first."""
        visit = self.parent
        while visit:
            yield visit
            visit = visit.parent

    def child_towards(self, descendant: "Visit") -> "Visit":
        return self.children[descendant.path[self.depth]]

    def backup_at(self, number: int) -> "Backup | None":
        """The latest time that the search came back here, as of a step."""
        count = bisect_right(self.backups, number, key=lambda backup: backup.number)
        return self.backups[count - 1] if count else None

    def known_at(self, number: int) -> Known:
        if number >= self.end:
            return self.known
        backup = self.backup_at(number)
        return backup.known if backup else UNKNOWN

    def window_at(self, number: int) -> tuple[Value, Value]:
        latest = self.backup_at(number) or self
        return latest.alpha, latest.beta

    def cut_at(self, number: int) -> "Backup | None":
        """The cut made at this node, if it has happened by a step."""
        return self.backups[-1] if self.backups and self.backups[-1].is_cut and self.end <= number else None


@dataclass(slots=True, eq=False, repr=False)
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


@dataclass(slots=True, eq=False, repr=False)
class Backup(Step):
    """The search comes back to a node with the result of a child, then goes on, cuts, or is done."""

    child: Visit
    low: Visit | None
    high: Visit | None
    alpha: Value
    beta: Value
    left: int  # children not yet searched
    stops: bool

    @property
    def known(self) -> Known:
        return Known(self.low, self.high)

    @property
    def is_cut(self) -> bool:
        return self.stops and self.left > 0


@dataclass(eq=False, repr=False)
class Trace:
    tree: Tree
    root: Visit
    steps: list[Step]
    leaves_read: list[Visit]
    cuts: list[Backup]

    @cached_property
    def names(self) -> Names:
        return Names(self.tree)

    @property
    def last(self) -> int:
        return len(self.steps) - 1

    @property
    def best_line(self) -> NodePath:
        """Bounds only change for a strictly better child, so the root's leads to the first leaf that gave it."""
        assert self.root.known.low
        return self.root.known.low.path

    def counts_at(self, number: int) -> tuple[int, int]:
        """How many leaves have been read, and how many cuts made, as of a step."""
        read = bisect_right(self.leaves_read, number, key=lambda leaf: leaf.start)
        return read, bisect_right(self.cuts, number, key=lambda cut: cut.number)

    def columns_read(self) -> list[int]:
        """The leaves read, in that order, each as its rank from the left."""

        columns = []

        def gather(visit: Visit, first: int) -> None:
            if not visit.children:
                columns.append(first)
                return
            starts = first_columns(visit.node)
            for index, child in visit.children.items():
                gather(child, first + starts[index])

        gather(self.root, 0)
        return columns

    def nearest_visit(self, path: NodePath) -> Visit:
        """The visit of this node or, if it is never searched, of its nearest searched ancestor."""
        visit = self.root
        for index in path:
            if index not in visit.children:
                break
            visit = visit.children[index]
        return visit

    def visit_at(self, path: NodePath, number: int) -> Visit | None:
        """The visit of this node, if the search has come to it by a step."""
        visit = self.nearest_visit(path)
        return visit if visit.depth == len(path) and visit.start <= number else None

    def skipping_cut(self, path: NodePath, number: int) -> Backup | None:
        visit = self.nearest_visit(path)
        return visit.cut_at(number) if visit.depth < len(path) else None

    def remaining(self, backup: Backup) -> range:
        """Indexes of the children not yet searched, in reading order. At a cut, these are skipped."""
        way = 1 if self.tree.settings.order == "ltr" else -1
        return range(backup.child.index + way, backup.child.index + way * (backup.left + 1), way)

    def returned(self, visit: Visit) -> Value:
        """The number that the course's algorithm hands back from this node."""
        if self.tree.settings.returns == "hard" and visit.children:
            return min(max(visit.value, visit.alpha), visit.beta)
        return visit.value
