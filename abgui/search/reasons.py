"""Whose bounds hold at a step, and why a cut is made."""

from collections.abc import Iterator
from typing import NamedTuple

from abgui.search.bounds import Average, FirstWindow, Leaf, Sign
from abgui.search.steps import Backup
from abgui.search.visit import Visit
from abgui.tree import CHANCE, NodePath, Player, Value


class HeldBound(NamedTuple):
    """What a player has proved that they can get at a node above, or else their end of the first window."""

    player: Player
    holder: Visit | None  # None for the first window, which no player has set
    value: Value
    source: Leaf | Average | FirstWindow
    # Where chance nodes lie between the holder and the node that it is measured against: their children on the way.
    outcomes: tuple[Visit, ...] = ()  # nearest to that node first

    @property
    def needed(self) -> Value:
        """What the node that this bound is measured against must be worth to match it."""
        value = self.value
        for child in reversed(self.outcomes):
            assert child.outcome
            value = child.outcome.needed(value, child.rules.settings.best_possible(self.player))
        return value

    @property
    def sign(self) -> Sign:
        """The bound's sign, which is = at the player's best infinity, since nothing is "at least +∞"."""
        return Sign.EQUAL if self.value == self.player.other.worst else Sign.assuring(self.player)

    @property
    def held_at(self) -> NodePath | None:
        return self.holder.path if self.holder else None

    @property
    def via(self) -> NodePath:
        """The path of the holder's child that gives this bound. It must be known that there is a holder."""
        assert self.holder and not isinstance(self.source, FirstWindow)
        return self.source.path[: self.holder.depth + 1]


class Reason(NamedTuple):
    """Why the search stops at a node: a bound from above, that nothing better exists, or both."""

    bound: HeldBound | None
    deep: bool
    unbeatable: bool


def own_bound(visit: Visit, number: int) -> HeldBound | None:
    value, source = visit.known_at(number).assured(visit.player)
    if not isinstance(source, Leaf | Average) or value == visit.player.worst:
        return None
    return HeldBound(visit.player, visit, value, source)


def bounds_held(visit: Visit, player: Player, number: int) -> Iterator[HeldBound | None]:
    """For each of the player's nodes, from this one up, its own bound if it has one. Then that of any first window."""
    outcomes: tuple[Visit, ...] = ()
    for holder in (visit, *visit.ancestors()):
        if holder.kind is player:
            bound = own_bound(holder, number)
            yield bound._replace(outcomes=outcomes) if bound else None
        if holder.parent and holder.parent.kind is CHANCE:
            outcomes = (*outcomes, holder)
    if (end := visit.rules.first_window.end(player)) != player.worst:
        yield HeldBound(player, None, end, FirstWindow(), outcomes)


def strongest_bound(visit: Visit, player: Player, number: int) -> HeldBound | None:
    """The player's bound that asks the most of this node, here or above, credited to the first node to set it."""
    strongest, most = None, player.worst
    for bound in reversed(list(bounds_held(visit, player, number))):
        if bound and player.prefers(bound.needed, most):
            strongest, most = bound, bound.needed
    return strongest


def is_unbeatable(step: Backup) -> bool:
    """Whether the node has reached the best value there is for its player."""
    kind = step.visit.kind
    return kind is not CHANCE and step.known.exact == step.visit.rules.settings.best_possible(kind)


def is_enough(visit: Visit, player: Player, bound: Value, value: Value) -> bool:
    """Whether a bound of this player would stop a node that can give them no more than `value`."""
    return visit.rules.crossed(player.pick(bound, value), player.pick(value, bound))


def reason_to_stop(step: Backup) -> Reason:
    """Find why a step `stops`: the nearest ancestor of the other player whose own proven bound is enough.

    If there is none, it may be the first window. That is no node, so its cut is never deep.
    """
    visit = step.visit
    for passed, bound in enumerate(bounds_held(visit, visit.stopped_by, step.number)):
        if bound and is_enough(visit, visit.stopped_by, bound.needed, visit.value):
            return Reason(bound, deep=passed > 0 and bound.holder is not None, unbeatable=is_unbeatable(step))
    return Reason(None, deep=False, unbeatable=is_unbeatable(step))


def nearest_rival_bound(visit: Visit, number: int) -> HeldBound | None:
    """The bound that a chance node is measured against first. It may be out of reach of any cut."""
    rivals = []
    for player in Player:
        nearest = next(filter(None, bounds_held(visit, player, number)), None)
        if rival := strongest_bound(visit, player, number) or nearest:
            rivals.append(rival)
    return max(rivals, key=lambda rival: rival.holder.depth if rival.holder else -1, default=None)
