"""All that it takes to build a game's tree. A position is any value that can be a key, and never changes."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable
from typing import Generic, NamedTuple, TypeVar

from abgui.tree import GameRules, Kind, Node, Player, Value

Position = TypeVar("Position", bound=Hashable)


class Move(NamedTuple, Generic[Position]):
    name: str  # the same in every language
    position: Position  # that it leads to
    probability: Value | None = None  # if chance makes it


class Game(ABC, Generic[Position]):
    is_irregular = False  # True if a position may come back on its own line, or the players may not alternate.

    def __init__(self, rules: GameRules) -> None:
        self.rules = rules

    @abstractmethod
    def moves(self, position: Position) -> list[Move[Position]]:
        """List the moves, in the order that they are drawn. There are none once the game is over."""

    @abstractmethod
    def leaf(self, position: Position, mover: Kind) -> Node:
        """The position as a leaf: its value for MAX if the game is over, or any estimate; and its board or name."""

    @abstractmethod
    def position_at(self, node: Node) -> Position | None:
        """The position that a node stands for. None for one that was drawn by hand."""

    def turn(self, position: Position) -> Kind | None:
        """Who is to move, if the position says. Otherwise the players alternate."""
        return None

    def likeness(self, position: Position) -> Hashable:
        """A key that is equal for positions that differ only by a symmetry."""
        return position

    def prepare(self, positions: Iterable[Position]) -> None:
        """Be told that the moves of these positions are about to be asked for."""

    def repeated(self, position: Position) -> Node:
        """The leaf that ends a line on which this position has come back."""
        return Node(value=0)

    def side(self, player: Player) -> str:
        return player.name
