"""One case of a what-if: an interval of a leaf's values, over which the search does the same."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from abgui.search.trace import Trace
from abgui.tree.arithmetic import is_finite
from abgui.tree.settings import Settings
from abgui.tree.values import INF, Value


class Linear(NamedTuple):
    """The root's value where it moves with the leaf: times × leaf + plus."""

    times: Value
    plus: Value


THE_LEAF = Linear(1, 0)


@dataclass(frozen=True)
class Case:
    low: Value
    high: Value
    low_included: bool
    high_included: bool
    value: Value | Linear  # the root's
    best_move: int | None
    leaves_read: tuple[int, ...]

    def holds(self, value: Value) -> bool:
        if value == self.low:
            return self.low_included
        if value == self.high:
            return self.high_included
        return self.low < value < self.high

    def root_at(self, leaf: Value) -> Value:
        if not isinstance(self.value, Linear):
            return self.value
        return Fraction(self.value.times) * Fraction(leaf) + Fraction(self.value.plus) if is_finite(leaf) else leaf


def case_at(value: Value, trace: Trace) -> Case:
    """For one value of the leaf, from the search of the tree that has it."""
    line = trace.best_line
    return Case(
        value,
        value,
        low_included=True,
        high_included=True,
        value=trace.root.value,
        best_move=line[0] if line else None,
        leaves_read=tuple(trace.columns_read()),
    )


def between(low: Value, high: Value) -> Value:
    if low == -INF and high == INF:
        return 0
    if low == -INF:
        return Fraction(high) - 1
    if high == INF:
        return Fraction(low) + 1
    return (Fraction(low) + Fraction(high)) / 2


def some_value(settings: Settings) -> Value:
    """One that the known range allows, and finite if it can be."""
    return settings.low if settings.low == settings.high else between(settings.low, settings.high)


def extend(found: list[Case], new: Case) -> None:
    """Add the next case, or stretch the last one over it. A single point may lie on its neighbour's slope."""
    old = found[-1] if found else None
    if old and (old.best_move, old.leaves_read) == (new.best_move, new.leaves_read):
        follows_old = new.low == new.high and old.root_at(new.low) == new.value
        follows_new = old.low == old.high and new.root_at(old.low) == old.value
        if old.value == new.value or follows_old or follows_new:
            value = new.value if follows_new and isinstance(new.value, Linear) else old.value
            found[-1] = replace(old, high=new.high, high_included=new.high_included, value=value)
            return
    found.append(new)
