"""Listens to the search, and keeps what it found: counts, true intervals and, if asked, every update.

Nothing here depends on where a node is in its tree. There are counts, and no step numbers or paths, so that what
was found under a node still holds after an edit elsewhere.
"""

from dataclasses import dataclass
from typing import assert_never

from abgui.search.outcomes import Outcome
from abgui.search.rules import Window
from abgui.support.progress import report
from abgui.tree import CHANCE, INF, MAX, MIN, Kind, Node, Settings, Value
from abgui.tree.tree import report_at

_CHILDREN_A_REPORT = 250


@dataclass(slots=True, eq=False, repr=False)
class Findings:
    """What the children searched so far come to."""

    low: Value  # The least that the best of them can truly be worth,
    high: Value  # and the most. At a chance node, these are of the whole average.
    leaves_read: int
    descents: int  # to inner nodes
    cuts: int


@dataclass(slots=True, eq=False, repr=False)
class Update(Findings):
    """The moment that the search is back from one child."""

    child: "Call | None"  # None for a leaf
    best: Value  # the books' v or, at a chance node, the weighted sum so far
    alpha: Value
    beta: Value
    outcome: Outcome | None  # at a chance node


@dataclass(slots=True, eq=False, repr=False)
class Call(Findings):
    """One call of the search, on an inner node."""

    node: Node
    depth: int
    player: Kind
    received: Window
    updates: list[Update] | None  # None where they were not kept
    searched: int = 0  # children
    stopped: bool = False
    returned: Value = 0

    @property
    def proved(self) -> Value:
        """The node's true value or, if that lies outside the window received, the bound that shows it."""
        return self.high if self.high <= self.received.alpha else self.low


class Recorder:
    def __init__(self, settings: Settings, *, keeps_updates: bool) -> None:
        self._settings = settings
        self._keeps_updates = keeps_updates
        self.stack: list[Call] = []
        self.latest: Call | Value = 0  # The call that has just ended, or the leaf just read.

    @property
    def ended_call(self) -> Call:
        assert isinstance(self.latest, Call)
        return self.latest

    def enter(self, node: Node, depth: int, player: Kind, received: Window) -> None:
        worst = 0 if player is CHANCE else player.worst
        updates: list[Update] | None = [] if self._keeps_updates else None
        self.stack.append(Call(worst, worst, 0, 0, 0, node, depth, player, received, updates))

    def read(self, value: Value) -> None:
        self.latest = value

    def recall(self, call: Call) -> None:
        """Take a call that was recorded elsewhere, in the place of all its events."""
        self.latest = call

    def weigh(self, outcome: Outcome, total: Value) -> None:
        """Record the update of a chance node, whose window never moves."""
        alpha, beta = self.stack[-1].received
        self.update(total, alpha, beta, outcome)

    def update(self, best: Value, alpha: Value, beta: Value, outcome: Outcome | None = None) -> None:
        call, latest = self.stack[-1], self.latest
        call.searched += 1
        if isinstance(latest, Call):
            child = latest
            low = latest.low
            high = latest.high
            call.leaves_read += latest.leaves_read
            call.descents += latest.descents + 1
            call.cuts += latest.cuts
        else:
            child = None
            low = latest
            high = latest
            call.leaves_read += 1
        if call.player is MAX:
            call.low = low if low > call.low else call.low
            call.high = high if high > call.high else call.high
        elif call.player is MIN:
            call.low = low if low < call.low else call.low
            call.high = high if high < call.high else call.high
        elif call.player is CHANCE:
            assert outcome
            call.low, call.high = self._averages(outcome, low, high)
        else:
            assert_never(call.player)
        if call.updates is not None:
            call.updates.append(
                Update(
                    call.low, call.high, call.leaves_read, call.descents, call.cuts, child, best, alpha, beta, outcome
                )
            )
            if call.searched % _CHILDREN_A_REPORT == 0:
                report(0)

    def _averages(self, outcome: Outcome, low: Value, high: Value) -> tuple[Value, Value]:
        """The least and the most that the average can be. Earlier outcomes are exact, or it would have stopped."""
        floor, ceiling = self._settings.low, self._settings.high
        least = outcome.average(max(low, floor), floor)
        most = outcome.average(min(high, ceiling), ceiling)
        if least == most:
            return least, most
        # As at other nodes, an end that only repeats the known range is left open.
        if least == floor:
            least = -INF
        if most == ceiling:
            most = INF
        return least, most

    def cut(self) -> None:
        """Record a stop. Any child that it skips could be worth anything, unless nothing better exists."""
        call = self.stack[-1]
        call.stopped = True
        if call.searched == len(call.node.children):
            return
        call.cuts += 1
        if call.player is MAX:
            call.high = call.low if call.low == self._settings.high else INF
        elif call.player is MIN:
            call.low = call.high if call.high == self._settings.low else -INF
        elif call.player is not CHANCE:  # An average has allowed for its later outcomes already.
            assert_never(call.player)

    def leave(self, returned: Value) -> None:
        call = self.latest = self.stack.pop()
        call.returned = returned
        report_at(call.node)
