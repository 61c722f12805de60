"""MAX and MIN, and the kinds of inner node."""

from enum import IntEnum, StrEnum
from typing import Final, TypeVar, assert_never

from abgui.tree.values import INF, Value

T = TypeVar("T")


class Player(StrEnum):
    MAX = "max"
    MIN = "min"

    def pick(self, for_max: T, for_min: T) -> T:
        if self is MAX:
            return for_max
        if self is MIN:
            return for_min
        assert_never(self)

    @property
    def other(self) -> "Player":
        return self.pick(MIN, MAX)

    @property
    def worst(self) -> Value:
        """What this player is sure of before any move has been looked at."""
        return self.pick(-INF, INF)

    def prefers(self, value: Value, other: Value) -> bool:
        return self.pick(value > other, value < other)

    def better(self, first: Value, second: Value) -> Value:
        """The value that this player prefers or, on a tie, the first."""
        return second if self.prefers(second, first) else first


class Chance(StrEnum):
    """Nobody chooses. It is not a third Player, so that the type checker lists every place that takes it for one."""

    CHANCE = "chance"


# For the search's own loop: on Python 3.11, looking up a member takes as long as a whole call.
MAX: Final = Player.MAX
MIN: Final = Player.MIN

CHANCE: Final = Chance.CHANCE

Kind = Player | Chance  # what an inner node can be
KINDS: dict[str, Kind] = {kind.value: kind for kind in (MAX, MIN, CHANCE)}


class Seat(IntEnum):
    """A player of a tree of payoffs, by their number."""

    FIRST, SECOND, THIRD, FOURTH, FIFTH, SIXTH = range(1, 7)


Turn = Kind | Seat  # whose a level or a node is


def kind_of_turn(turn: Turn) -> Kind:
    """Each player of payoffs takes the largest of their own numbers, so all that does not name them sees a MAX."""
    return MAX if isinstance(turn, Seat) else turn


def swapped(kind: Kind) -> Kind:
    return kind if kind is CHANCE else kind.other
