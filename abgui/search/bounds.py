"""What is known of a node's true value, and where each bound on it comes from."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from abgui.tree import NodePath, Player, Value


@dataclass(frozen=True)
class Leaf:
    path: NodePath


@dataclass(frozen=True)
class Average:
    """The weighted sum at a chance node."""

    path: NodePath


@dataclass(frozen=True)
class Reweighed:
    """An end of the window that a chance node has worked out for one of its outcomes."""

    path: NodePath


@dataclass(frozen=True)
class KnownRange:
    """No leaf says more than the tree's range does, which is −∞ to +∞ if it has none."""


@dataclass(frozen=True)
class FirstWindow:
    """An end of the window that the search was started with. No player has set it."""


BoundSource = Leaf | Average | Reweighed | KnownRange | FirstWindow


class Bound(NamedTuple):
    value: Value
    source: BoundSource

    @property
    def is_found(self) -> bool:
        """Whether the search found this bound, rather than knew it from the start."""
        return not isinstance(self.source, KnownRange)


class Sign(StrEnum):
    EQUAL = "="
    AT_LEAST = ">="
    AT_MOST = "<="
    NONE = ""  # a bare number

    @staticmethod
    def assuring(player: Player) -> "Sign":
        return player.pick(Sign.AT_LEAST, Sign.AT_MOST)


class Relation(NamedTuple):
    sign: Sign
    value: Value


class Known(NamedTuple):
    """The interval that a node's true value must lie in."""

    low: Bound
    high: Bound

    @property
    def exact(self) -> Value | None:
        if self.low.is_found and self.low.value == self.high.value:
            return self.low.value
        return None

    def assured(self, player: Player) -> Bound:
        """The end that this player can count on: MAX's floor, MIN's ceiling."""
        return player.pick(self.low, self.high)

    def relations(self) -> list[Relation]:
        """State the interval as `= v`, or by each of its ends that the search has found."""
        if self.exact is not None:
            return [Relation(Sign.EQUAL, self.exact)]
        relations = []
        if self.low.is_found:
            relations.append(Relation(Sign.AT_LEAST, self.low.value))
        if self.high.is_found:
            relations.append(Relation(Sign.AT_MOST, self.high.value))
        return relations
