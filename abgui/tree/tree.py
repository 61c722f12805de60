"""The immutable tree. A node is addressed by its path of child indexes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import TypedDict, Unpack

from abgui.support.limits import check_size
from abgui.support.progress import collector_paused, report
from abgui.tree.players import CHANCE, Kind, Player, Seat, Turn, kind_of_turn
from abgui.tree.settings import Algorithm, GameRules, Settings
from abgui.tree.values import INF, Payoffs, Value

NodePath = tuple[int, ...]


class _Changes(TypedDict, total=False):
    children: tuple["Node", ...]
    value: Value | None
    name: str
    move: str
    player: Turn | None
    estimate: Value | None
    board: str
    probability: Value | None
    payoffs: Payoffs


# Never changed once built. It is not frozen because that slows loading, and has no generated
# == or repr because those would walk the whole tree.
@dataclass(slots=True, eq=False, repr=False)
class Node:
    children: tuple["Node", ...] = ()
    value: Value | None = None
    name: str = ""
    move: str = ""
    player: Turn | None = None
    estimate: Value | None = None  # read in the place of the children, or for want of any; never with a value
    board: str = ""
    probability: Value | None = None  # of the edge into it. It counts only under a chance node.
    payoffs: Payoffs = ()  # of a leaf, in the place of its value, if the tree names its players

    score: Value | None = field(init=False)  # What the search reads at a leaf: its value, or else its estimate.

    # Totals over the subtree, so that drawing and checking never have to walk it.
    leaves: int = field(init=False)
    size: int = field(init=False)
    height: int = field(init=False)
    named: int = field(init=False)
    empty: int = field(init=False)
    least: Value = field(init=False)
    greatest: Value = field(init=False)
    boards: int = field(init=False)
    estimates: int = field(init=False)
    chance_marks: int = field(init=False)  # Nodes that have a probability, or CHANCE as a player of their own.
    horizon: int | None = field(init=False)  # How many moves down the nearest leaf with an estimate is.

    def __post_init__(self) -> None:
        size, height = 1, 0
        named = 1 if self.name else 0
        score = self.value if self.estimate is None or self.children else self.estimate
        least = INF if score is None else score
        greatest = -INF if score is None else score
        boards = 1 if self.board else 0
        estimates = 0 if self.estimate is None else 1
        horizon = 0 if estimates and not self.children else None
        chance_marks = 0 if self.probability is None and self.player is not CHANCE else 1
        leaves = 0 if self.children else 1
        empty = leaves if score is None and not self.payoffs else 0
        for child in self.children:
            leaves += child.leaves
            size += child.size
            named += child.named
            empty += child.empty
            boards += child.boards
            chance_marks += child.chance_marks
            if child.estimates:
                estimates += child.estimates
                if child.horizon is not None and (horizon is None or child.horizon < horizon):
                    horizon = child.horizon + 1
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
        self.score = score
        self.boards = boards
        self.estimates = estimates
        self.horizon = horizon
        self.chance_marks = chance_marks

    @property
    def is_estimated_leaf(self) -> bool:
        return not self.children and self.estimate is not None

    def copy_with(self, **changes: Unpack[_Changes]) -> "Node":
        """The one way to copy a node, so that no edit can drop a field. `dataclasses.replace` is much slower."""
        return Node(
            changes.get("children", self.children),
            changes.get("value", self.value),
            changes.get("name", self.name),
            changes.get("move", self.move),
            changes.get("player", self.player),
            changes.get("estimate", self.estimate),
            changes.get("board", self.board),
            changes.get("probability", self.probability),
            changes.get("payoffs", () if "value" in changes else self.payoffs),
        )

    @property
    def is_settled(self) -> bool:
        """Whether it is a leaf with a true value, or with payoffs."""
        return self.value is not None or bool(self.payoffs)

    def handed_down(self) -> "Node":
        """A first child for this node, which takes over any value or payoffs."""
        return Node(value=self.value, payoffs=self.payoffs)

    def scored(self, score: Value | None) -> "Node":
        """A copy with another number, which is an estimate if this node has one, or has children."""
        if self.children or self.estimate is not None:
            return self.copy_with(estimate=score)
        return self.copy_with(value=score)

    def cut_off(self, depth: int, instead: tuple["Node", ...] = ()) -> "Node":
        """Give the inner nodes `depth` moves below other children, or none. Equal subtrees stay one object."""

        @cache
        def cut(node: Node, left: int) -> Node:
            if node.height <= left:
                return node
            report_at(node)
            return node.copy_with(children=tuple(cut(child, left - 1) for child in node.children) if left else instead)

        with collector_paused():
            root = cut(self, depth)
        cut.cache_clear()  # It refers to itself, so it would otherwise keep the old tree alive.
        return root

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
        numbers = self.value, self.estimate, self.probability, *self.payoffs
        spellings = *map(type, numbers), self.probability and str(self.probability)
        return len(self.children), numbers, spellings, self.name, self.move, self.player, self.board


@dataclass(frozen=True, eq=False)
class Tree:
    """All that a tree file holds."""

    root: Node = field(default_factory=Node)
    levels: tuple[Turn, ...] = (Player.MAX,)
    settings: Settings = field(default_factory=Settings)
    title: str = ""
    notes: str = ""
    game: GameRules | None = None
    players: tuple[str, ...] = ()  # Their names make it a tree of payoffs.

    def __post_init__(self) -> None:
        check_size(self.root.height, self.root.size)
        if self.players:  # Nothing is cut there, so no other convention has a meaning.
            object.__setattr__(self, "settings", Settings(Algorithm.MINIMAX, order=self.settings.order))

    def __getitem__(self, path: NodePath) -> Node:
        node = self.root
        for index in path:
            node = node.children[index]
        return node

    @property
    def limit(self) -> int | None:
        """The depth limit, if anything lies beyond it."""
        depth = self.settings.depth
        return depth if depth is not None and depth < self.root.height else None

    @property
    def depth_in_force(self) -> int:
        """How many moves ahead the search looks, with a limit or without."""
        return self.limit or self.root.height

    def is_searched_as_leaf(self, path: NodePath) -> bool:
        """Whether the node has no children, or stands at the depth limit."""
        return not self[path].children or len(path) == self.limit

    @property
    def searched(self) -> "Tree":
        """The tree as the search sees it: cut off at the depth limit. Its nodes have the same paths."""
        return self if self.limit is None else self._cut_off

    @cached_property
    def _cut_off(self) -> "Tree":
        assert self.limit
        return replace(self, root=self.root.cut_off(self.limit))

    @property
    def reads_estimates(self) -> bool:
        """Whether some leaves of the search are estimates."""
        return self.limit is not None or self.root.horizon is not None

    def has(self, path: NodePath) -> bool:
        try:
            self[path]
        except IndexError:
            return False
        return True

    @property
    def conventions(self) -> Settings:
        """The settings for a new tree to start from. That a tree of payoffs never cuts is nobody's choice."""
        return Settings(order=self.settings.order) if self.players else self.settings

    def level(self, depth: int) -> Kind:
        return kind_of_turn(self.turn_on(depth))

    def turn_on(self, depth: int) -> Turn:
        """Who plays at a depth. Below the end of `levels`, the players follow in turn after the last one listed."""
        beyond, last = depth - len(self.levels) + 1, self._last_player
        if beyond <= 0:
            return self.levels[depth]
        if isinstance(last, Seat):
            return Seat((last + beyond - 1) % len(self.players) + 1)
        return last.other if beyond % 2 else last

    @cached_property
    def _last_player(self) -> Player | Seat:
        before_the_first = Seat(len(self.players)) if self.players else Player.MIN
        return next((turn for turn in reversed(self.levels) if turn is not CHANCE), before_the_first)

    def levels_from(self, depth: int) -> tuple[Turn, ...]:
        """The levels of a subtree at this depth. They name a player, from whom those below follow."""
        end = max(len(self.levels), depth + 1)
        levels = tuple(map(self.turn_on, range(depth, end)))
        return (*levels, self.turn_on(end)) if set(levels) == {CHANCE} else levels

    @cached_property
    def kinds(self) -> tuple[Kind, ...]:
        """The kinds of the inner nodes, in the order that they are first met, level by level."""
        found: dict[Kind, None] = {}
        nodes = [self.root] if self.root.children else []
        for depth in range(self.root.height):
            level = self.level(depth)
            found |= dict.fromkeys(kind_of_turn(turn) for turn in dict.fromkeys(node.player or level for node in nodes))
            nodes = list(dict.fromkeys(child for node in nodes for child in node.children if child.children))
        return tuple(found)

    @property
    def mentions_chance(self) -> bool:
        return CHANCE in self.levels or self.root.chance_marks > 0

    @property
    def has_chance(self) -> bool:
        return self.mentions_chance and CHANCE in self.kinds

    @property
    def first_player(self) -> Player:
        top = self.player(())
        if top is not CHANCE:
            return top
        return next(kind for kind in (*self.kinds, *map(kind_of_turn, self.levels_from(0))) if kind is not CHANCE)

    def player(self, path: NodePath) -> Kind:
        return kind_of_turn(self.turn(path))

    def turn(self, path: NodePath) -> Turn:
        return self[path].player or self.turn_on(len(path))

    @cached_property
    def out_of_turn(self) -> NodePath | None:
        """The first inner node where the players do not simply alternate from the root's, if there is one."""
        player, paths = self.first_player, dict[Node, NodePath]({self.root: ()} if self.root.children else {})
        for depth in range(self.root.height):
            level, below = self.level(depth), dict[Node, NodePath]()
            for node, path in paths.items():
                if (node.player or level) is not player:
                    return path
                for index, child in enumerate(node.children if node.height > 1 else ()):
                    if child.children:
                        below.setdefault(child, (*path, index))
            player, paths = player.other, below
        return None

    def same_as(self, other: "Tree") -> bool:
        return self._own() == other._own() and self.root.same_as(other.root)

    def _own(self) -> tuple[object, ...]:
        return self.levels, self.settings, self.title, self.notes, self.game, self.players


def is_within(path: NodePath, top: NodePath) -> bool:
    return path[: len(top)] == top


def dotted(path: NodePath) -> str:
    """A path as people see it, counted from 1: 2.1.3."""
    return ".".join(str(index + 1) for index in path) or "0"


def report_at(node: Node) -> None:
    """Report progress at each large subtree, for work that goes through a whole tree."""
    if node.size > 500:
        report(0)
