"""MAX and MIN, and the kinds of inner node."""

from enum import StrEnum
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
        return self.pick(Player.MIN, Player.MAX)

    @property
    def worst(self) -> Value:
        """What this player is sure of before any move has been looked at."""
        return self.pick(-INF, INF)

    def prefers(self, value: Value, other: Value) -> bool:
        return self.pick(value > other, value < other)

    def better(self, first: Value, second: Value) -> Value:
        """On a tie, the first."""
        return second if self.prefers(second, first) else first


# For the search's own loop: on Python 3.11, looking up a member takes as long as a whole call.
MAX: Final = Player.MAX
MIN: Final = Player.MIN

# What an inner node can be. A kind where nobody chooses is a type of its own to add here, and not a third Player:
# the type checker then lists every place that takes a node's kind for a player.
Kind = Player
