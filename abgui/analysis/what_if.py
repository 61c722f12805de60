"""What if one leaf had another value? The exact intervals over which the search does the same, and their words."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from abgui.explain.language import Mark
from abgui.explain.terms import amount, at_least_or_most, in_a_formula, mention, move_into
from abgui.search import Sign, Trace
from abgui.search.algorithm import Search
from abgui.search.recorder import Recorder
from abgui.search.rules import Rules, first_window
from abgui.search.solving import require_values, search_so_far, solve, what_is_missing
from abgui.support.message import Count, Message, Refusal, excerpt, formula, joined, msg, some_of
from abgui.support.progress import collector_paused, report
from abgui.tree import INF, Algorithm, Names, Node, NodePath, Settings, Tree, Value
from abgui.tree.edits import change_settings, set_score
from abgui.tree.navigation import leaf_paths
from abgui.tree.probabilities import is_an_outcome
from abgui.tree.tree import dotted
from abgui.tree.values import is_finite, spelt_like

_LEAVES_NAMED = 14

_PATHS_NAMED = 14
_FAILURES = {Sign.AT_MOST: [msg("The search fails low.")], Sign.AT_LEAST: [msg("The search fails high.")]}


class Linear(NamedTuple):
    """The root's value where it moves with the leaf: times × leaf + plus."""

    times: Value
    plus: Value


THE_LEAF = Linear(1, 0)


@dataclass(frozen=True)
class Case:
    low: Value
    high: Value
    value: Value | Linear  # the root's
    best_move: int | None
    leaves_read: tuple[int, ...]
    low_included: bool = True
    high_included: bool = True
    sign: Sign = Sign.EQUAL  # How the root stands to `value`: outside a first window, that is only a bound.
    needs: NodePath | None = None  # An empty leaf that the search halts at. `value` then means nothing.

    @property
    def course(self) -> tuple[object, ...]:
        """All that the search does and finds, but for the number."""
        return self.best_move, self.leaves_read, self.sign, self.needs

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


def find_leaf(tree: Tree, text: str) -> NodePath:
    paths = Names(tree).find(text)
    if len(paths) > 1:
        listed = some_of([dotted(path) for path in paths[:_PATHS_NAMED]], len(paths))
        said = msg("Several nodes are called “{name}”. Give a path instead: {paths}.", paths=listed)
    elif not paths:
        said = msg("There is no node “{name}”. Give a leaf’s name, or its path such as 2.1.3.")
    elif not tree.searched.has(paths[0]):
        said = msg("“{name}” lies beyond the depth limit.")
    elif tree.searched[paths[0]].children:
        said = msg("“{name}” is not a leaf.")
    else:
        return paths[0]
    raise Refusal(said.fill(name=excerpt(text)))


@collector_paused()
def cases(tree: Tree, leaf: NodePath) -> list[Case]:
    """Split the values that a leaf could have into the intervals over which the search does the same."""
    filled = set_score(tree, leaf, some_value(tree.settings))
    if tree.searched.has_chance:
        require_values(filled)
        return _cases_with_averages(tree.searched, leaf)
    found = _cases_by_rank(tree.searched, leaf)
    if all(case.needs is not None for case in found):
        raise Refusal(what_is_missing(filled))
    return found


def _cases_by_rank(tree: Tree, leaf: NodePath) -> list[Case]:
    """Find the cases with no chance. The search only compares, so nothing changes between two other leaves' values.

    As the leaf rises, the root's value never falls, and neither the best move nor any leaf's being read changes
    more than once. So two gaps that agree also agree with everything between them, which need not be tried.
    """
    settings = tree.settings
    latest: Trace | None = None  # Spares the next search whatever the leaf cannot change.

    def at(value: Value) -> Case:
        nonlocal latest
        report(0)
        latest = search_so_far(set_score(tree, leaf, value), latest)
        return _case_at(value, latest)

    def in_gap(rank: int) -> Case:
        low, high = stops[rank], stops[rank + 1]
        inside = between(low, high)
        case = at(inside)
        value = THE_LEAF if case.value == inside and case.needs is None else case.value
        return replace(case, low=low, high=high, low_included=False, high_included=False, value=value)

    def go_from(rank: int, case: Case, last_rank: int, last: Case) -> None:
        """Add what comes after one gap, up to and including a later one."""
        if last_rank - rank > 1 and not _agree(case, last):
            middle_rank = next((each for each in likely if rank < each < last_rank), (rank + last_rank) // 2)
            middle = in_gap(middle_rank)
            go_from(rank, case, middle_rank, middle)
            go_from(middle_rank, middle, last_rank, last)
            return
        if not _agree(case, last):
            # Where one number is written both 0.5 and 1/2, it is quoted from the leaf that was read first.
            read = (values[column] for column in case.leaves_read)
            turn = next((value for value in read if value is not None and value == last.low), last.low)
            found[-1], last = replace(found[-1], high=turn), replace(last, low=turn)
            _extend(found, at(turn))
        _extend(found, last)

    lowest, highest = at(settings.low), at(settings.high)
    found = [lowest]
    if settings.low == settings.high:
        return found
    values = [tree[path].score for path in leaf_paths(tree)]
    allowed = [value for value in (*values, *first_window(settings)) if value is not None and settings.allows(value)]
    stops = sorted({settings.low, settings.high, *allowed})
    # The root follows the leaf only between its own two extremes, so the gaps beside those are tried first.
    turns = [bisect_left(stops, end.value) for end in (lowest, highest) if not isinstance(end.value, Linear)]
    likely = [rank for turn in turns for rank in (turn - 1, turn)]
    first, last_rank = in_gap(0), len(stops) - 2
    _extend(found, first)
    if last_rank > 0:
        go_from(0, first, last_rank, in_gap(last_rank))
    _extend(found, highest)
    return found


def _agree(one: Case, other: Case) -> bool:
    return one.value == other.value and one.course == other.course


def _cases_with_averages(tree: Tree, leaf: NodePath) -> list[Case]:
    settings = tree.settings
    numbers = {type(each): each for _, node in tree.root.walk() for each in (node.score, node.probability)}
    spellings = [each for each in numbers.values() if each is not None]
    is_averaged = any(is_an_outcome(tree, leaf[: depth + 1]) for depth in range(len(leaf)))

    def at(value: Value) -> Case:
        report(0)
        return _case_at(value, solve(set_score(tree, leaf, value)))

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
            _extend(found, at(stop))
        if following is not None:
            _extend(found, in_gap(stop, following))
    return found


def _turns(tree: Tree, leaf: NodePath) -> set[Fraction]:
    """Find the leaf's values, within the range, at which alpha-beta changes course. Minimax turns at no others."""
    if not tree.settings.prunes:
        tree = change_settings(tree, algorithm=Algorithm.ALPHABETA, window=None)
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


def _turns_near(tree: Tree, leaf: NodePath, first: Fraction, second: Fraction) -> list[Fraction]:
    """Find a turning point between two values of the leaf or, if there is none, the nearest on each side."""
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


class _Margins(Search):
    """The one search, noting how far each leaf is from both ends of its window. Infinities never change sides."""

    def __init__(self, tree: Tree) -> None:
        super().__init__(Rules(tree), Recorder(tree.settings, keeps_updates=False))
        self.margins: list[Fraction | None] = []
        self._siblings: list[Value] = []  # what the earlier children of the node above have returned
        self.value_of(tree.root, 0, *self.rules.first_window)

    def value_of(self, node: Node, depth: int, alpha: Value, beta: Value) -> Value:
        if node.score is not None:
            self._measure(node.score, [alpha, beta])
        siblings, self._siblings = self._siblings, []
        value = super().value_of(node, depth, alpha, beta)
        if self.rules.settings.has_first_window:  # The bound that it may return depends on values outside the window.
            self._measure(value, siblings)
        self._siblings = [*siblings, value]
        return value

    def _measure(self, value: Value, others: list[Value]) -> None:
        for other in others:
            self.margins.append(Fraction(value) - Fraction(other) if is_finite(value) and is_finite(other) else None)


def _case_at(value: Value, trace: Trace) -> Case:
    """Make the case of a single value of the leaf, from the search of the tree that has that value."""
    leaves_read = tuple(trace.columns_read())
    if trace.needed is not None:
        return Case(value, value, 0, None, leaves_read, sign=Sign.NONE, needs=trace.needed)
    line = trace.best_line
    return Case(value, value, trace.result.value, line[0] if line else None, leaves_read, sign=trace.result.sign)


def between(low: Value, high: Value) -> Value:
    if low == -INF and high == INF:
        return 0
    if low == -INF:
        return Fraction(high) - 1
    if high == INF:
        return Fraction(low) + 1
    return (Fraction(low) + Fraction(high)) / 2


def some_value(settings: Settings) -> Value:
    """Pick a value that the known range allows, finite if it can be."""
    return settings.low if settings.low == settings.high else between(settings.low, settings.high)


def _extend(found: list[Case], new: Case) -> None:
    """Add the next case, or stretch the last one over it. A single point may lie on its neighbour's slope."""
    old = found[-1] if found else None
    if old and old.course == new.course:
        follows_old = new.low == new.high and old.root_at(new.low) == new.value
        follows_new = old.low == old.high and new.root_at(old.low) == old.value
        if old.value == new.value or follows_old or follows_new:
            value = new.value if follows_new and isinstance(new.value, Linear) else old.value
            found[-1] = replace(old, high=new.high, high_included=new.high_included, value=value)
            return
    found.append(new)


def case_sentences(tree: Tree, leaf: NodePath, found: list[Case], called: str = "") -> list[Message]:
    """Word each case to stand alone, since a reader may look at only one. The leaf may be `called` by a letter."""
    names, tree = Names(tree), tree.searched
    paths = leaf_paths(tree)
    this, own_column = mention(tree, names, leaf), paths.index(leaf)
    its_value = Mark(called) if called else in_a_formula(tree, names, leaf)

    def listed(columns: list[int]) -> list[object]:
        return some_of([mention(tree, names, paths[column]) for column in columns[:_LEAVES_NAMED]], len(columns))

    sentences = []
    for case in found:
        report(0)
        root = _moving(case.value, its_value) if isinstance(case.value, Linear) else Mark(amount(tree, case.value))
        condition = _condition(case, its_value, is_first=case is found[0], is_last=case is found[-1])
        if case.needs is not None:
            halts = msg("If {condition}, the search needs {needed}, which is empty.", condition=condition)
            sentences.append(halts.fill(needed=mention(tree, names, case.needs)))
            continue
        outcome = _outcome(tree, len(found)).fill(leaf=its_value if called else this, condition=condition)
        said = [outcome.fill(root=at_least_or_most(case.sign, root)), *_FAILURES.get(case.sign, [])]
        if case.best_move is not None:
            said.append(msg("The search chooses {move}.", move=move_into(tree, names, (case.best_move,))))
        if own_column not in case.leaves_read:
            unread = msg("{leaf} is skipped before it is read, so no value of it matters.")
            if case.sign in _FAILURES:  # It may still decide the true value.
                unread = msg("{leaf} is skipped before it is read, so this search finds the same for any value of it.")
            said.append(unread.fill(leaf=this))
        elif skipped := sorted(set(range(len(paths))) - set(case.leaves_read)):
            reads = msg("It reads {read} of the {total} leaves, and skips {leaves}.", leaves=listed(skipped))
            said.append(reads.fill(read=Count(len(case.leaves_read)), total=Count(len(paths))))
        else:
            said.append(msg("No leaf is skipped."))
        sentences.append(joined(" ", said))
    return sentences


def _outcome(tree: Tree, count: int) -> Message:
    if tree.reads_estimates and count == 1:
        return msg("Whatever {leaf} is, this depth gives the root {root}.")
    if tree.reads_estimates:
        return msg("If {condition}, this depth gives the root {root}.")
    if count == 1:
        return msg("Whatever {leaf} is, the root is worth {root}.")
    return msg("If {condition}, the root is worth {root}.")


def _moving(root: Linear, leaf: Mark) -> Mark:
    """Write the root's value in terms of the leaf: `E`, or `0.5 × E − 1`."""
    if root == THE_LEAF:
        return leaf
    term = formula("{times} × {leaf}", times=root.times, leaf=leaf.content)
    if not root.plus:
        return Mark(term)
    size = spelt_like(abs(Fraction(root.plus)), root.plus)
    return Mark(formula("{term} + {size}" if root.plus > 0 else "{term} − {size}", term=term, size=size))


def _condition(case: Case, leaf: Mark, *, is_first: bool, is_last: bool) -> Mark:
    if case.low == case.high:
        template = "{leaf} = {low}"
    elif is_first:
        template = "{leaf} {to} {high}"
    elif is_last:
        template = "{leaf} ≥ {low}" if case.low_included else "{leaf} > {low}"
    else:
        template = "{low} {since} {leaf} {to} {high}"
    signs = {"since": "≤" if case.low_included else "<", "to": "≤" if case.high_included else "<"}
    return Mark(formula(template, leaf=leaf, low=case.low, high=case.high, **signs))
