"""The steps of a search. Any one is found by descending from the root, with no replay and no index."""

from collections.abc import Sequence
from dataclasses import dataclass

from abgui.search.bounds import Known
from abgui.search.rules import Window
from abgui.search.visit import Visit
from abgui.tree import Value


@dataclass(frozen=True, eq=False, repr=False)
class Step:
    number: int
    visit: Visit


class Opening(Step):
    """The step before the search starts."""


class Descent(Step):
    """The search goes down to an inner node. Not every notation makes that a step."""


class Reading(Step):
    """The search reads a leaf."""


class Closing(Step):
    """The last step, which gives the result."""


class Halt(Step):
    """The last step of a search that has come to an empty leaf, and so has no result."""


@dataclass(frozen=True, eq=False, repr=False)
class Backup(Step):
    """The search comes back to a node with the result of a child, then goes on, cuts, or is done."""

    child: Visit

    @property
    def window(self) -> Window:
        return self.visit.window_after(self.child.rank + 1)

    @property
    def best(self) -> Value:
        return self.visit.best_at(self.number)

    @property
    def ends_node(self) -> bool:
        return self.number == self.visit.end

    @property
    def known(self) -> Known:
        return self.visit.known_at(self.number)

    @property
    def left(self) -> int:
        """How many children are not yet searched."""
        return len(self.visit.node.children) - self.child.rank - 1

    @property
    def stops(self) -> bool:
        """Whether the rule for cuts is met, which on the last child skips nothing."""
        call = self.visit.call
        return call is not None and call.stopped and self.ends_node

    @property
    def is_cut(self) -> bool:
        return self.stops and self.left > 0

    @property
    def remaining(self) -> Sequence[int]:
        """Indexes of the children not yet searched, in reading order. At a cut, these are skipped."""
        indexes = self.visit.rules.in_order(range(len(self.visit.node.children)))
        return indexes[self.child.rank + 1 :]


def is_cut(step: Step | None) -> bool:
    return isinstance(step, Backup) and step.is_cut


def backup(visit: Visit, rank: int) -> Backup:
    return Backup(visit.step_after(rank + 1), visit, visit.child_ranked(rank))


def last_backup(visit: Visit) -> Backup:
    return backup(visit, visit.searched - 1)


def step_under(visit: Visit, number: int) -> Step:
    """The step with this number, which must be at or under this node."""
    while visit.searched:
        count = visit.searched_by(number)
        if number == visit.step_after(count):
            return backup(visit, count - 1) if count else Descent(number, visit)
        visit = visit.child_ranked(count)
    return Reading(number, visit)
