"""What each value of one leaf would change: exact intervals, found by searching once in each."""

import re
from bisect import bisect_right
from dataclasses import dataclass, replace
from fractions import Fraction

from abgui.core.edits import set_value
from abgui.core.message import Message, Refusal, excerpt, formula, msg, some_of
from abgui.core.names import Names
from abgui.core.progress import report
from abgui.core.search import solve
from abgui.core.tree import NodePath, Tree, dotted
from abgui.core.values import INF, Value
from abgui.explain.language import Mark, joined
from abgui.explain.terms import mention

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


def cases(tree: Tree, leaf: NodePath) -> list[Case]:
    """The search only compares, so nothing changes until the leaf passes the value of another that is read."""
    low, high = tree.settings.low, tree.settings.high
    values = [node.value for _, node in tree.root.walk() if not node.children]
    stops = sorted({value for value in values if value is not None} | {high})
    found: list[Case] = []

    def probe(value: Value) -> tuple[Case, list[Value]]:
        report(0)
        trace = solve(set_value(tree, leaf, value))
        read, line = tuple(trace.columns_read()), trace.best_line
        case = Case(value, value, True, True, trace.root.value, line[0] if line else None, read)
        # A leaf that is skipped is skipped before its value can matter.
        others = [other for column in read if (other := values[column]) is not None]
        return case, others if trace.visit_at(leaf, trace.last) else []

    at = low
    while True:
        _extend(found, probe(at)[0])
        if at == high:
            return found
        inside = between(at, stops[bisect_right(stops, at)])
        case, compared = probe(inside)
        until = min([high, *(value for value in compared if value > at)])
        value = None if case.value == inside else case.value
        _extend(found, replace(case, low=at, high=until, low_included=False, high_included=False, value=value))
        at = until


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
    names, paths = Names(tree), [path for path, node in tree.root.walk() if not node.children]
    this = mention(tree, names, leaf)

    def listed(columns: list[int]) -> list[object]:
        return some_of([mention(tree, names, paths[column]) for column in columns[:_LEAVES_NAMED]], len(columns))

    sentences = []
    for before, case in zip([None, *found], found, strict=False):
        root = this if case.value is None else Mark(case.value)
        if len(found) == 1:
            said = [msg("Whatever {leaf} is, the root is worth {root}.", leaf=this, root=root)]
        else:
            said = [msg("If {condition}, the root is worth {root}.", condition=_condition(tree, case, this), root=root)]
        if case.best_move is not None:
            said.append(msg("The search chooses {move}.", move=mention(tree, names, (case.best_move,))))
        if paths.index(leaf) not in case.leaves_read:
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
