"""The arithmetic of a chance node, one outcome at a time: Ballard's Star1."""

from fractions import Fraction
from typing import NamedTuple

from abgui.tree import Value
from abgui.tree.values import is_finite, spelt_like, sum_of_products


class Outcome(NamedTuple):
    """One child of a chance node, as the search comes to it."""

    before: Value  # s, the weighted sum of the outcomes before it
    probability: Value  # p
    rest: Value  # r, the probability of those after it

    def total(self, value: Value) -> Value:
        """The weighted sum, once this outcome is in."""
        return self.average(value, 0)

    def average(self, value: Value, rest_worth: Value) -> Value:
        """What the chance node is worth if this outcome is worth `value`, and each later one `rest_worth`."""
        if not self.rest:  # 0 × ∞ is 0 here.
            rest_worth = 0
        if not is_finite(value):
            return value
        if not is_finite(rest_worth):
            return rest_worth
        average = sum_of_products([self.before], [self.probability, value], [self.rest, rest_worth])
        return spelt_like(average, *self, value, rest_worth)

    def needed(self, goal: Value, rest_worth: Value) -> Value:
        """What this outcome must be worth for the average to be `goal`, if each later one is worth `rest_worth`."""
        if not self.rest:
            rest_worth = 0
        if not is_finite(rest_worth):  # The later outcomes can make up for anything.
            return -rest_worth
        if not is_finite(goal):
            return goal
        missing = sum_of_products([goal], [-1, self.before], [-1, self.rest, rest_worth])
        return spelt_like(missing / Fraction(self.probability), *self, goal, rest_worth)

    def followed_by(self, total: Value, probability: Value) -> "Outcome":
        """The next outcome. `total` is the weighted sum with this one."""
        return Outcome(total, probability, spelt_like(sum_of_products([self.rest], [-1, probability]), probability))


NO_OUTCOME_YET = Outcome(before=0, probability=0, rest=1)
