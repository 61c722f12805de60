"""Whose bounds are in force at a step, and why a cut is made."""

from typing import NamedTuple

from abgui.search.trace import Backup, Closing, Opening, Reading, Step, Trace, Visit
from abgui.tree.tree import Player
from abgui.tree.values import INF, Value


class Bound(NamedTuple):
    """What the player at a node has proved that they can get there, and the leaf that this comes from."""

    holder: Visit
    leaf: Visit

    @property
    def value(self) -> Value:
        return self.leaf.value


class Reason(NamedTuple):
    """Why the search stops at a node: an ancestor's bound, that nothing better exists, or both."""

    bound: Bound | None
    deep: bool
    unbeatable: bool


def own_bound(visit: Visit, number: int) -> Bound | None:
    leaf = visit.known_at(number).assured(visit.player)
    worst = -INF if visit.player is Player.MAX else INF
    return Bound(visit, leaf) if leaf and leaf.value != worst else None


def strongest_bound(visit: Visit, player: Player, number: int) -> Bound | None:
    """The player's best bound at this node or above: the window's α or β, credited to the first node to set it."""
    holders = [holder for holder in (visit, *visit.ancestors()) if holder.player is player]
    bounds = filter(None, (own_bound(holder, number) for holder in reversed(holders)))
    return (max if player is Player.MAX else min)(bounds, key=lambda bound: bound.value, default=None)


def is_unbeatable(trace: Trace, step: Backup) -> bool:
    """Whether the node has reached the best value there is for its player."""
    settings = trace.tree.settings
    return step.known.exact == (settings.high if step.visit.player is Player.MAX else settings.low)


def reason_to_stop(trace: Trace, step: Backup) -> Reason:
    """For a step that `stops`: the nearest ancestor of the other player whose own proven bound is enough."""
    visit, crossed = step.visit, trace.tree.settings.crossed
    unbeatable = is_unbeatable(trace, step)
    rivals = (ancestor for ancestor in visit.ancestors() if ancestor.player is not visit.player)
    for passed, rival in enumerate(rivals):
        if bound := own_bound(rival, step.number):
            alpha, beta = (visit.value, bound.value) if visit.player is Player.MAX else (bound.value, visit.value)
            if crossed(alpha, beta):
                return Reason(bound, passed > 0, unbeatable)
    return Reason(None, False, unbeatable)


def deep_cut_count(trace: Trace) -> int:
    return sum(reason_to_stop(trace, cut).deep for cut in trace.cuts)


def bounds_in_force(trace: Trace, step: Step) -> tuple[Bound | None, Bound | None]:
    """The α and β that a step works with; None stands for −∞ or +∞.

    In window notation they are the window. In bounds notation they are the node's own bound
    and the other player's bound that it is measured against.
    """
    visit = step.visit.parent if isinstance(step, Reading) else step.visit
    if visit is None or isinstance(step, Opening | Closing):
        return None, None
    mine = strongest_bound(visit, visit.player, step.number)
    theirs = strongest_bound(visit, visit.player.other, step.number)
    if not trace.tree.settings.shows_window:
        mine = own_bound(visit, step.number)
        if isinstance(step, Backup) and step.stops:
            theirs = reason_to_stop(trace, step).bound or theirs
    elif theirs and isinstance(step, Backup) and step.alpha == step.beta != visit.value:
        mine = Bound(visit, theirs.leaf)  # Fail-hard: the child returned the other end of the window.
    return (mine, theirs) if visit.player is Player.MAX else (theirs, mine)
