"""What-if in a tree with chance nodes, where the search changes course at values that no leaf has.

Its course is settled by how each leaf that it reads compares with that leaf's window. Along one course, each of those
margins is a straight line in the leaf's value, so two searches show exactly where it reaches zero.
"""

from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from abgui.analysis.cases import Case, Linear, between, case_at, extend, some_value
from abgui.search.algorithm import Search
from abgui.search.recorder import Recorder
from abgui.search.rules import Rules
from abgui.search.solving import require_values, solve
from abgui.support.progress import report
from abgui.tree.arithmetic import is_finite, spelt_like
from abgui.tree.edits import change_settings, set_score
from abgui.tree.probabilities import is_an_outcome
from abgui.tree.settings import Algorithm
from abgui.tree.tree import Node, NodePath, Tree
from abgui.tree.values import INF, Value


class _Margins(Search):
    """The one search, noting how far each leaf is from both ends of its window. Infinities never change sides."""

    def __init__(self, tree: Tree) -> None:
        super().__init__(Rules(tree), Recorder(tree.settings, keeps_updates=False))
        self.margins: list[Fraction | None] = []
        self.value_of(tree.root, 0, -INF, INF)

    def value_of(self, node: Node, depth: int, alpha: Value, beta: Value) -> Value:
        if node.score is not None:
            for end in (alpha, beta):
                is_measurable = is_finite(node.score) and is_finite(end)
                self.margins.append(Fraction(node.score) - Fraction(end) if is_measurable else None)
        return super().value_of(node, depth, alpha, beta)


def _turns_near(tree: Tree, leaf: NodePath, first: Fraction, second: Fraction) -> list[Fraction]:
    """A turn between two values of the leaf or, if there is none, the nearest on each side."""
    report(0)
    at_first, at_second = (_Margins(set_score(tree, leaf, value)).margins for value in (first, second))
    zeros = []
    for one, other in zip(at_first, at_second, strict=False):
        if one is None or other is None or one == other:
            continue
        zero = first + (second - first) * one / (one - other)
        if first <= zero <= second:  # From here on, the two searches may have parted.
            return [zero]
        zeros.append(zero)
    below, above = [zero for zero in zeros if zero < first], [zero for zero in zeros if zero > second]
    return sorted(below)[-1:] + sorted(above)[:1]


def _turns(tree: Tree, leaf: NodePath) -> set[Fraction]:
    """All those inside the known range. The value and the best move of a search that never cuts turn there too."""
    tree = change_settings(tree, algorithm=Algorithm.ALPHABETA)
    turns: set[Fraction] = set()
    gaps = [(tree.settings.low, tree.settings.high)]
    while gaps:
        low, high = gaps.pop()
        first, second = _two_inside(low, high)
        found = [turn for turn in _turns_near(tree, leaf, first, second) if low < turn < high]
        turns.update(found)
        gaps += [(start, end) for start, end in pairwise([low, *found, high]) if not start < first < second < end]
    return turns


def _two_inside(low: Value, high: Value) -> tuple[Fraction, Fraction]:
    first = Fraction(between(low, high))
    return first, Fraction(between(first, high))


def cases_with_averages(tree: Tree, leaf: NodePath) -> list[Case]:
    settings = tree.settings
    require_values(set_score(tree, leaf, some_value(settings)))
    numbers = {type(each): each for _, node in tree.root.walk() for each in (node.score, node.probability)}
    spellings = [each for each in numbers.values() if each is not None]
    is_averaged = any(is_an_outcome(tree, leaf[: depth + 1]) for depth in range(len(leaf)))

    def at(value: Value) -> Case:
        report(0)
        return case_at(value, solve(set_score(tree, leaf, value)))

    def in_gap(low: Value, high: Value) -> Case:
        first, second = _two_inside(low, high)
        case = replace(at(first), low=low, high=high, low_included=False, high_included=False)
        one, other = case.root_at(first), at(second).root_at(second)
        if one == other:
            return replace(case, value=spelt_like(Fraction(one), *spellings) if is_finite(one) else one)
        times = (Fraction(other) - Fraction(one)) / (second - first)
        plus = Fraction(one) - times * first
        return replace(case, value=Linear(spelt_like(times, *spellings), spelt_like(plus, *spellings)))

    if settings.low == settings.high:
        return [at(settings.low)]
    stops = [settings.low, *(spelt_like(turn, *spellings) for turn in sorted(_turns(tree, leaf))), settings.high]
    found: list[Case] = []
    for stop, following in zip(stops, [*stops[1:], None], strict=True):
        if is_finite(stop) or not is_averaged:  # An average cannot take ±∞.
            extend(found, at(stop))
        if following is not None:
            extend(found, in_gap(stop, following))
    return found
