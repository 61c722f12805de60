"""What each value of one leaf would change: exact intervals, found by searching only near their ends."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from abgui.explain.language import Mark, joined
from abgui.explain.terms import mention
from abgui.search.solving import solve
from abgui.support.memory import collector_paused
from abgui.support.message import Message, Refusal, excerpt, formula, msg, some_of
from abgui.support.progress import report
from abgui.tree.edits import report_at, set_value
from abgui.tree.names import Names
from abgui.tree.tree import Node, NodePath, Tree, dotted
from abgui.tree.values import INF, Value

_LEAVES_NAMED = 14


@dataclass(frozen=True)
class Case:
    low: Value
    high: Value
    low_included: bool
    high_included: bool
    value: Value | None  # None when the root takes the leaf's value
    best_move: int | None
    leaves_read: tuple[int, ...]

    def holds(self, value: Value) -> bool:
        return (self.low < value or (self.low_included and value == self.low)) and (
            value < self.high or (self.high_included and value == self.high)
        )


def between(low: Value, high: Value) -> Value:
    if low == -INF or high == INF:
        return 0 if (low, high) == (-INF, INF) else Fraction(high) - 1 if low == -INF else Fraction(low) + 1
    return (Fraction(low) + Fraction(high)) / 2


@collector_paused()
def cases(tree: Tree, leaf: NodePath) -> list[Case]:
    """The search only compares, so nothing changes within a gap between the values of two other leaves.

    As the leaf rises, the root's value never falls, and neither the best move nor any leaf's being read changes
    more than once. So two gaps that agree also agree with everything between them, which need not be tried.
    """
    settings = tree.settings

    def at(value: Value) -> Case:
        report(0)
        trace = solve(set_value(tree, leaf, value))
        read, line = tuple(trace.columns_read()), trace.best_line
        return Case(value, value, True, True, trace.root.value, line[0] if line else None, read)

    def in_gap(rank: int) -> Case:
        low, high = stops[rank], stops[rank + 1]
        inside = between(low, high)
        case = at(inside)
        value = None if case.value == inside else case.value
        return replace(case, low=low, high=high, low_included=False, high_included=False, value=value)

    def go_from(rank: int, case: Case, last_rank: int, last: Case) -> None:
        """Add what comes after one gap, up to and including a later one."""
        if last_rank - rank > 1 and _outcome(case) != _outcome(last):
            middle_rank = next((each for each in likely if rank < each < last_rank), (rank + last_rank) // 2)
            middle = in_gap(middle_rank)
            go_from(rank, case, middle_rank, middle)
            go_from(middle_rank, middle, last_rank, last)
            return
        if _outcome(case) != _outcome(last):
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
    values = [node.value for _, node in _leaves(tree)]
    stops = sorted(
        {settings.low, settings.high, *(value for value in values if value is not None and settings.allows(value))}
    )
    # The root follows the leaf only between its own two extremes, so the gaps beside those are tried first.
    turns = [bisect_left(stops, end.value) for end in (lowest, highest) if end.value is not None]
    likely = [rank for turn in turns for rank in (turn - 1, turn)]
    first, last_rank = in_gap(0), len(stops) - 2
    _extend(found, first)
    if last_rank > 0:
        go_from(0, first, last_rank, in_gap(last_rank))
    _extend(found, highest)
    return found


def _leaves(tree: Tree) -> Iterator[tuple[NodePath, Node]]:
    for path, node in tree.root.walk():
        report_at(node)
        if not node.children:
            yield path, node


def _outcome(case: Case) -> tuple[object, ...]:
    return case.value, case.best_move, case.leaves_read


def _extend(found: list[Case], new: Case) -> None:
    """At a single point, a root that equals the leaf is both "that number" and "the leaf's value"."""
    old = found[-1] if found else None
    if old and (old.best_move, old.leaves_read) == (new.best_move, new.leaves_read):
        follows_old = old.value is None and new.low == new.high == new.value
        follows_new = new.value is None and old.low == old.high == old.value
        if old.value == new.value or follows_old or follows_new:
            found[-1] = replace(
                old, high=new.high, high_included=new.high_included, value=None if follows_new else old.value
            )
            return
    found.append(new)


def find_leaf(tree: Tree, text: str) -> NodePath:
    """By name, or else by its path as people see it."""
    names = Names(tree)
    paths = names.called(text)
    if len(paths) > 1:
        listed = some_of([dotted(path) for path in paths[:_LEAVES_NAMED]], len(paths))
        raise Refusal(
            msg("Several nodes are called “{name}”. Give a path instead: {paths}.", name=excerpt(text), paths=listed)
        )
    if not paths and re.fullmatch(r"[1-9][0-9]{0,8}(\.[1-9][0-9]{0,8})*", text):
        paths = list(filter(tree.has, [tuple(int(part) - 1 for part in text.split("."))]))
    if not paths:
        raise Refusal(
            msg("There is no node “{name}”. Give a leaf’s name, or its path such as 2.1.3.", name=excerpt(text))
        )
    if tree[paths[0]].children:
        raise Refusal(msg("“{name}” is not a leaf.", name=excerpt(text)))
    return paths[0]


def case_sentences(tree: Tree, leaf: NodePath, found: list[Case]) -> list[Message]:
    """Each case says what it changes in the leaves read, against the one before."""
    names, paths = Names(tree), [path for path, _ in _leaves(tree)]
    this, own_column = mention(tree, names, leaf), paths.index(leaf)

    def listed(columns: list[int]) -> list[object]:
        return some_of([mention(tree, names, paths[column]) for column in columns[:_LEAVES_NAMED]], len(columns))

    sentences = []
    for before, case in zip([None, *found], found, strict=False):
        report(0)
        root = this if case.value is None else Mark(case.value)
        if len(found) == 1:
            said = [msg("Whatever {leaf} is, the root is worth {root}.", leaf=this, root=root)]
        else:
            said = [msg("If {condition}, the root is worth {root}.", condition=_condition(tree, case, this), root=root)]
        if case.best_move is not None:
            said.append(msg("The search chooses {move}.", move=mention(tree, names, (case.best_move,))))
        if own_column not in case.leaves_read:
            said.append(msg("{leaf} is skipped before it is read, so no value of it matters.", leaf=this))
        elif before is None:
            said.append(msg("Leaves read: {leaves}.", leaves=listed(list(case.leaves_read))))
        else:
            if more := sorted(set(case.leaves_read) - set(before.leaves_read)):
                said.append(msg("Now read as well: {leaves}.", leaves=listed(more)))
            if fewer := sorted(set(before.leaves_read) - set(case.leaves_read)):
                said.append(msg("No longer read: {leaves}.", leaves=listed(fewer)))
        sentences.append(joined(" ", said))
    return sentences


def _condition(tree: Tree, case: Case, leaf: Mark) -> Mark:
    if case.low == case.high:
        template = "{leaf} = {low}"
    elif case.low == tree.settings.low and case.low_included:
        template = "{leaf} {to} {high}"
    elif case.high == tree.settings.high and case.high_included:
        template = "{leaf} ≥ {low}" if case.low_included else "{leaf} > {low}"
    else:
        template = "{low} {since} {leaf} {to} {high}"
    signs = {"since": "≤" if case.low_included else "<", "to": "≤" if case.high_included else "<"}
    return Mark(formula(template, leaf=leaf, low=case.low, high=case.high, **signs))
