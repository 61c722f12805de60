"""A recorded call put in its place in the tree, which gives it a path, step numbers and the sources of its bounds.

Visits are made when they are looked at, so two of the same node are not the same object: compare their paths.
"""

from bisect import bisect_right
from collections.abc import Iterator

from abgui.search.bounds import Average, Bound, Known, KnownRange, Leaf
from abgui.search.outcomes import Outcome
from abgui.search.recorder import Call, Findings, Update
from abgui.search.recording import Recording
from abgui.search.rules import Window
from abgui.search.sides import Side, side_on_level
from abgui.tree import CHANCE, INF, Node, NodePath, Player, Value
from abgui.tree.values import is_finite


class Timeline:
    """What the visits of one trace share. It refers to none of them, so that an old trace is freed at once."""

    def __init__(self, recording: Recording, *, descents_are_steps: bool) -> None:
        self.recording = recording
        self.tree = recording.tree
        self.way = self.tree.settings.way
        self.steps_a_descent = 1 if descents_are_steps else 0
        self.known: dict[tuple[NodePath, int], Known] = {}  # by node, and number of children searched

    def steps_in(self, findings: Findings) -> int:
        returns = findings.leaves_read + findings.descents
        return findings.leaves_read + returns + findings.descents * self.steps_a_descent


class Visit:
    """A node that the search comes to. A child's rank is its place in reading order."""

    def __init__(self, timeline: Timeline, parent: "Visit | None" = None, rank: int = 0) -> None:
        self._timeline = timeline
        self.rules = timeline.recording.rules
        self.parent = parent
        self.rank = rank
        self.path: NodePath
        self.node: Node
        self.call: Call | None  # None for a leaf
        self.start: int  # the first step at or under this node
        self._last_before_children: int
        if parent is None:
            self.path = ()
            self.node = timeline.tree.root
            self.call = timeline.recording.root
            self.start = 0 if self.call else 1
            self._last_before_children = 0
        else:
            index = parent.index_at(rank)
            self.path, self.node = (*parent.path, index), parent.node.children[index]
            self.call = parent.updates[rank].child
            self.start = parent.step_after(rank) + 1
            self._last_before_children = self.start - 1 + timeline.steps_a_descent
        self.depth = len(self.path)
        self.kind = self.rules.kind_of(self.node, self.depth)
        self.searched = self.call.searched if self.call else 0
        # the last step at or under this node
        self.end = self._last_before_children + timeline.steps_in(self.call) if self.call else self.start

    @property
    def player(self) -> Player:
        """The player here. It must be known that this is no chance node."""
        assert self.kind is not CHANCE
        return self.kind

    @property
    def side(self) -> Side:
        return side_on_level(self._timeline.tree, self.depth)

    @property
    def outcome(self) -> Outcome | None:
        """The node's place in the average, if its parent is a chance node."""
        return self.parent.updates[self.rank].outcome if self.parent else None

    @property
    def stopped_by(self) -> Player:
        """For a node that stops, the player whose bound gives the cut its name."""
        if self.kind is CHANCE:
            return Player.MAX if self.value <= self.received.alpha else Player.MIN
        return self.kind.other

    @property
    def updates(self) -> list[Update]:
        return self._timeline.recording.updates_of(self.call) if self.call else []

    def step_after(self, count: int) -> int:
        """The step that the search is at once it is back from this many children."""
        if count == 0:
            return self._last_before_children
        return self._last_before_children + self._timeline.steps_in(self.updates[count - 1])

    def searched_by(self, number: int) -> int:
        """How many children the search is back from, as of a step."""
        if number >= self.end:
            return self.searched
        return bisect_right(self.updates, number - self._last_before_children, key=self._timeline.steps_in)

    @property
    def is_estimate(self) -> bool:
        return self.node.is_estimated_leaf

    def is_cut_by(self, number: int) -> bool:
        return self.searched < len(self.node.children) and self.end <= number

    def index_at(self, rank: int) -> int:
        """Turn a child's rank into its index, or its index into its rank."""
        return rank if self._timeline.way > 0 else len(self.node.children) - 1 - rank

    def child_ranked(self, rank: int) -> "Visit":
        return Visit(self._timeline, self, rank)

    def child(self, index: int) -> "Visit | None":
        """The visit of the child at this index, or None if it is never searched."""
        rank = self.index_at(index)
        return self.child_ranked(rank) if 0 <= rank < self.searched else None

    def ancestors(self) -> Iterator["Visit"]:
        """Yield the visits above this one, nearest first."""
        visit = self.parent
        while visit:
            yield visit
            visit = visit.parent

    @property
    def received(self) -> Window:
        if self.call:
            return self.call.received
        if self.parent is None:
            return self.rules.first_window
        if outcome := self.outcome:
            return self.rules.window_for(outcome, self.parent.received)
        return self.parent.window_after(self.rank)

    def window_after(self, count: int) -> Window:
        """The node's window once the search is back from this many children."""
        if count == 0 or self.kind is CHANCE:
            return self.received
        update = self.updates[count - 1]
        window = Window(update.alpha, update.beta)
        if update.child and window.alpha == window.beta == update.child.proved and self.rules.settings.ties_cut:
            return window.with_end(self.player, update.child.proved)  # The same number, spelt as `returned` has it.
        return window

    def window_at(self, number: int) -> Window:
        return self.window_after(self.searched_by(number))

    def best_at(self, number: int) -> Value:
        """The books' v: the best number that a child has returned, as of a step. Under chance, the weighted sum."""
        if count := self.searched_by(number):
            return self.updates[count - 1].best
        return 0 if self.kind is CHANCE else self.kind.worst

    @property
    def is_on_first_descent(self) -> bool:
        return all(visit.rank == 0 for visit in (self, *self.ancestors()))

    @property
    def returned(self) -> Value:
        """The number that the search hands back. Between 0.5 and 1/2, it is spelt as the node's own value is."""
        if self.call is None or self.call.returned == self.call.proved:
            return self.value
        return self.call.returned

    @property
    def value(self) -> Value:
        """What the search proves of this node, as one number: its value, or only a bound on it."""
        if self.call is None:
            assert self.node.score is not None
            return self.node.score
        return self.call.proved

    @property
    def known(self) -> Known:
        """What is known of the node once the search has left it."""
        return self.known_at(self.end)

    def known_at(self, number: int) -> Known:
        if self.node.score is not None and number >= self.start:
            read = Bound(self.value, Leaf(self.path))
            return Known(read, read)
        count, remembered = self.searched_by(number), self._timeline.known
        if (self.path, count) not in remembered:
            remembered[self.path, count] = self._known_after(count)
        return remembered[self.path, count]

    def _known_after(self, count: int) -> Known:
        settings = self.rules.settings
        floor, ceiling = Bound(settings.low, KnownRange()), Bound(settings.high, KnownRange())
        if self.call is None or count == 0:
            return Known(floor, ceiling)

        if self.kind is CHANCE:
            update, average = self.updates[count - 1], Average(self.path)
            return Known(
                Bound(update.low, average) if is_finite(update.low) else floor,
                Bound(update.high, average) if is_finite(update.high) else ceiling,
            )
        if count == self.searched:
            low, high = self.call.low, self.call.high
        else:  # The children that are left could be worth anything.
            update = self.updates[count - 1]
            low, high = self.player.pick((update.low, INF), (-INF, update.high))
        if low == high or low == settings.high or high == settings.low:
            exact = self.bound_for(self.player, self.player.pick(low, high))
            return Known(exact, exact)

        # An end that only repeats the range says nothing of a node whose children have all been searched.
        is_whole = count == len(self.node.children)
        if low > (settings.low if is_whole else -INF):
            floor = self.bound_for(Player.MAX, low)
        if high < (settings.high if is_whole else INF):
            ceiling = self.bound_for(Player.MIN, high)
        return Known(floor, ceiling)

    def bound_for(self, player: Player, value: Value) -> Bound:
        """The end that a player can count on, traced to its leaf or average through the first child that has it."""
        for rank, update in enumerate(self.updates):
            call = update.child
            if call is None:
                index = self.index_at(rank)
                leaf = self.node.children[index].score
                if leaf is not None and leaf == value:
                    return Bound(leaf, Leaf((*self.path, index)))
            elif player.pick(call.low, call.high) == value:
                if call.player is CHANCE:
                    return Bound(player.pick(call.low, call.high), Average((*self.path, self.index_at(rank))))
                is_exact = call.low == call.high
                return self.child_ranked(rank).bound_for(call.player if is_exact else player, value)
        raise AssertionError("every bound comes from a child")
