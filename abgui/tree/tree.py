"""The immutable tree. A node is addressed by its path of child indexes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TypedDict, Unpack

from abgui.support.limits import check_size
from abgui.support.progress import report
from abgui.tree.players import Kind, Player
from abgui.tree.settings import Settings
from abgui.tree.values import INF, Value

NodePath = tuple[int, ...]


class _Changes(TypedDict, total=False):
    children: tuple["Node", ...]
    value: Value | None
    name: str
    move: str
    player: Kind | None


# Never changed once built. It is not frozen because that slows loading, and has no generated
# == or repr because those would walk the whole tree.
@dataclass(slots=True, eq=False, repr=False)
class Node:
    children: tuple["Node", ...] = ()
    value: Value | None = None
    name: str = ""
    move: str = ""
    player: Kind | None = None

    # Totals over the subtree, so that drawing and checking never have to walk it.
    leaves: int = field(init=False)
    size: int = field(init=False)
    height: int = field(init=False)
    named: int = field(init=False)
    empty: int = field(init=False)
    least: Value = field(init=False)
    greatest: Value = field(init=False)

    def __post_init__(self) -> None:
        size, height = 1, 0
        named = 1 if self.name else 0
        least = INF if self.value is None else self.value
        greatest = -INF if self.value is None else self.value
        leaves = 0 if self.children else 1
        empty = leaves if self.value is None else 0
        for child in self.children:
            leaves += child.leaves
            size += child.size
            named += child.named
            empty += child.empty
            if child.height >= height:
                height = child.height + 1
            if child.least < least:
                least = child.least
            if child.greatest > greatest:
                greatest = child.greatest
        self.leaves = leaves
        self.size = size
        self.height = height
        self.named = named
        self.empty = empty
        self.least, self.greatest = least, greatest

    def copy_with(self, **changes: Unpack[_Changes]) -> "Node":
        """The one way to copy a node, so that no edit can drop a field. `dataclasses.replace` is much slower."""
        return Node(
            changes.get("children", self.children),
            changes.get("value", self.value),
            changes.get("name", self.name),
            changes.get("move", self.move),
            changes.get("player", self.player),
        )

    def walk(
        self, wanted: Callable[["Node"], object] = lambda _: True, path: NodePath = ()
    ) -> Iterator[tuple[NodePath, "Node"]]:
        """Nodes depth-first, left to right, leaving out every subtree whose top is not `wanted`."""
        if wanted(self):
            yield path, self
            for index, child in enumerate(self.children):
                yield from child.walk(wanted, (*path, index))

    def same_as(self, other: "Node") -> bool:
        return self is other or (self._own() == other._own() and all(map(Node.same_as, self.children, other.children)))

    def _own(self) -> tuple[object, ...]:
        return len(self.children), self.value, type(self.value), self.name, self.move, self.player


@dataclass(frozen=True, eq=False)
class Tree:
    """All that a tree file holds."""

    root: Node = field(default_factory=Node)
    levels: tuple[Kind, ...] = (Player.MAX,)
    settings: Settings = field(default_factory=Settings)
    title: str = ""
    notes: str = ""

    def __post_init__(self) -> None:
        check_size(self.root.height, self.root.size)

    def __getitem__(self, path: NodePath) -> Node:
        node = self.root
        for index in path:
            node = node.children[index]
        return node

    def has(self, path: NodePath) -> bool:
        try:
            self[path]
        except IndexError:
            return False
        return True

    def level(self, depth: int) -> Kind:
        """Who plays at this depth. Below the end of `levels`, players alternate."""
        beyond = depth - len(self.levels) + 1
        if beyond <= 0:
            return self.levels[depth]
        return self.levels[-1].other if beyond % 2 else self.levels[-1]

    def player(self, path: NodePath) -> Kind:
        return self[path].player or self.level(len(path))

    def same_as(self, other: "Tree") -> bool:
        return self._own() == other._own() and self.root.same_as(other.root)

    def _own(self) -> tuple[object, ...]:
        return self.levels, self.settings, self.title, self.notes


def is_within(path: NodePath, top: NodePath) -> bool:
    return path[: len(top)] == top


def dotted(path: NodePath) -> str:
    """A path as people see it, counted from 1: 2.1.3."""
    return ".".join(str(index + 1) for index in path) or "0"


def report_at(node: Node) -> None:
    """For work that goes through a whole tree: a sign of life at each large subtree."""
    if node.size > 500:
        report(0)
