"""The ways of writing one search down: which events are steps, and which numbers are on show."""

from itertools import product
from typing import NamedTuple, assert_never

from abgui.search.bounds import BoundSource, FirstWindow, KnownRange, Reweighed, Sign
from abgui.search.reasons import HeldBound, Reason, own_bound, reason_to_stop, strongest_bound
from abgui.search.steps import Backup, Closing, Halt, Opening, Reading, Step, is_cut
from abgui.search.visit import Visit
from abgui.tree import CHANCE, Player, Settings, Value
from abgui.tree.settings import NotationName
from abgui.tree.tree import is_within


class ShownBound(NamedTuple):
    """α or β as a notation writes it."""

    player: Player
    sign: Sign
    value: Value
    source: BoundSource = KnownRange()
    holder: Visit | None = None  # where each node has its own, so that one must say whose
    is_v: bool = False  # It is the node's best number so far, standing in for an end that was not updated.
    owner: Player | None = None  # whose bound it is, if not the `player` that its letter is named for


def _as_own_bound(bound: HeldBound) -> ShownBound:
    if bound.outcomes or not bound.holder:
        return _as_window_end(bound.player, bound)
    return ShownBound(bound.player, bound.sign, bound.value, bound.source, bound.holder)


def _as_window_end(player: Player, bound: HeldBound) -> ShownBound:
    source = Reweighed(bound.outcomes[0].path[:-1]) if bound.outcomes else bound.source
    return ShownBound(player, Sign.EQUAL, bound.needed, source)


def _unset(player: Player) -> ShownBound:
    return ShownBound(player, Sign.EQUAL, player.worst)


def _at_the_start(step: Step, player: Player) -> ShownBound:
    end = step.visit.rules.first_window.end(player)
    return _unset(player) if end == player.worst else ShownBound(player, Sign.EQUAL, end, FirstWindow())


def _credited(visit: Visit, number: int, player: Player, value: Value) -> ShownBound:
    """Trace a number of the window to its bound. Under fail-hard, a child may have returned the other end."""
    if value != player.worst:
        # An end that was not updated is a bound of the step before.
        for holder, moment in product((player, player.other), (number, number - 1)):
            bound = strongest_bound(visit, holder, moment)
            if bound and bound.needed == value:
                return _as_window_end(player, bound)
    return ShownBound(player, Sign.EQUAL, value)


class _Notation:
    """What a notation does unless it says otherwise."""

    descents_are_steps = False
    hands_window_down = False
    letters_mean_own_bounds = False  # Whether a node's own bound is written α ≥ 3, and not A ≥ 3.
    ends_written: tuple[Player, ...] = ()  # The ends of the window that a student writes beside each node.

    def badge(self, visit: Visit, step: Step, decided: int) -> list[ShownBound]:
        """What stands beside a node. `decided` is the last step whose cut, or lack of one, may be shown."""
        return []

    def in_force(self, step: Step, player: Player) -> ShownBound | None:
        """The α or β that a step works with, for the table. None if there is no such thing."""
        return None

    def compared(self, step: Step, player: Player) -> ShownBound | None:
        """The α or β that the test for a cut compares, for the number line."""
        return self.in_force(step, player)

    def reason(self, step: Backup) -> Reason:
        """Why a step stops, as words and arrows give it."""
        return reason_to_stop(step)

    def on_edge(self, visit: Visit) -> Value | None:
        """The number on the edge above a node that the search has left."""
        return None


class MinimaxNotation(_Notation):
    """There is no α or β, so only values are shown."""


class BoundsNotation(_Notation):
    """A MAX node has its own α, and a MIN node its own β."""

    letters_mean_own_bounds = True

    def badge(self, visit: Visit, step: Step, decided: int) -> list[ShownBound]:
        if isinstance(step, Closing) or visit.kind is CHANCE or not is_within(step.visit.path, visit.path):
            return []
        is_settled = visit.end <= decided and visit.known.exact is not None
        cuts_here = is_cut(step) and step.visit.path == visit.path
        bound = own_bound(visit, step.number)
        if bound is None or (is_settled and not cuts_here):
            return []
        return [_as_own_bound(bound)]

    def in_force(self, step: Step, player: Player) -> ShownBound:
        """The node's own bound, and the other player's bound that it is measured against."""
        visit = working_node(step)
        if visit is None:
            return _at_the_start(step, player)
        if player is visit.kind:
            bound = own_bound(visit, step.number)
        elif isinstance(step, Backup) and step.stops and player is visit.stopped_by:
            bound = reason_to_stop(step).bound or strongest_bound(visit, player, step.number)
        else:
            bound = strongest_bound(visit, player, step.number)
        return _as_own_bound(bound) if bound else _unset(player)


class WindowNotation(_Notation):
    """The pair (α, β) is handed down, and a number is handed back."""

    descents_are_steps = True
    hands_window_down = True
    ends_written = (Player.MAX, Player.MIN)

    def badge(self, visit: Visit, step: Step, decided: int) -> list[ShownBound]:
        window = visit.window_at(step.number)
        return [ShownBound(player, Sign.EQUAL, window.end(player)) for player in Player]

    def in_force(self, step: Step, player: Player) -> ShownBound:
        visit = working_node(step)
        if visit is None:
            return _at_the_start(step, player)
        return _credited(visit, step.number, player, visit.window_at(step.number).end(player))

    def compared(self, step: Step, player: Player) -> ShownBound:
        """Show v for a node that stops where the test comes first, since its own end has not moved."""
        visit = step.visit
        if isinstance(step, Backup) and step.stops and player is visit.kind and visit.rules.settings.tests_first:
            return _credited(visit, step.number, player, step.best)._replace(is_v=True)
        return self.in_force(step, player)

    def reason(self, step: Backup) -> Reason:
        """Blame the bound in the window, which may be stronger than the nearest one that is enough."""
        reason = reason_to_stop(step)
        if reason.bound is None:
            return reason
        inherited = strongest_bound(step.visit, step.visit.stopped_by, step.number)
        return Reason(inherited, reason.deep, unbeatable=False)

    def on_edge(self, visit: Visit) -> Value | None:
        return None if visit.returned == visit.known.exact else visit.returned


class NegamaxNotation(WindowNotation):
    """Window notation, seen at each node from the side of its player. Each edge shows what its child returns."""

    def badge(self, visit: Visit, step: Step, decided: int) -> list[ShownBound]:
        window = visit.side.window(visit.window_at(step.number))
        return [ShownBound(end, Sign.EQUAL, window.end(end), owner=visit.side.end(end)) for end in Player]

    def in_force(self, step: Step, player: Player) -> ShownBound:
        side = (working_node(step) or step.visit).side
        bound = super().in_force(step, side.end(player))
        return bound._replace(player=player, value=side.value(bound.value), owner=bound.player)

    def compared(self, step: Step, player: Player) -> ShownBound:
        visit, bound = working_node(step), self.in_force(step, player)
        if isinstance(step, Backup) and step.stops and player is Player.MAX and step.visit.rules.settings.tests_first:
            best = _credited(step.visit, step.number, step.visit.player, step.best)
            bound = bound._replace(value=step.visit.side.value(step.best), source=best.source, is_v=True)
        return bound._replace(holder=visit)

    def on_edge(self, visit: Visit) -> Value | None:
        return visit.side.value(visit.returned)


class PlainNegamaxNotation(_Notation):
    """Minimax, seen at each node from the side of its player."""

    def on_edge(self, visit: Visit) -> Value | None:
        return visit.side.value(visit.returned)


Notation = MinimaxNotation | BoundsNotation | WindowNotation | NegamaxNotation | PlainNegamaxNotation


def working_node(step: Step) -> Visit | None:
    """The node whose α and β a step works with."""
    if isinstance(step, Opening | Closing):
        return None
    return step.visit.parent if isinstance(step, Reading | Halt) else step.visit


def notation_of(settings: Settings) -> Notation:
    """Choose the notation for these settings. Minimax has no α or β, whichever one they name."""
    if not settings.prunes:
        return PlainNegamaxNotation() if settings.is_negamax else MinimaxNotation()
    match settings.notation:
        case NotationName.BOUNDS:
            return BoundsNotation()
        case NotationName.WINDOW:
            return WindowNotation()
        case NotationName.NEGAMAX:
            return NegamaxNotation()
        case _:
            assert_never(settings.notation)
