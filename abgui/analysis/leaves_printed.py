"""Finds the leaves read, and the result, from the layout of a printout. What has two readings is refused.

The right run is not known here, so it cannot sway the reading.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from abgui.analysis.printout import (
    AS_A_FLOAT_PRINTS,
    LEAF,
    READ,
    TREE,
    Item,
    PrintedRow,
    Printout,
    counts_up,
    is_a_count,
    is_a_result,
    is_about_a_cut,
    is_beside_the_point,
    not_a_leaf,
    stem,
)
from abgui.explain.language import joined
from abgui.support.message import Message, Refusal, excerpt, msg
from abgui.tree.values import INF, Value, parse_value

_CRASH = re.compile(r"Traceback \(most recent call last\)|Exception in thread|Segmentation fault")
_ENOUGH_TO_BE_A_COUNT = 3
_WHAT_TO_KEEP = msg("Keep only the leaves read, all on one line, then “Result:” and your result on the next.")


class PrintedRun(NamedTuple):
    leaves: list[Item]
    result: Item | None


class _Series(NamedTuple):
    """A row, or a column of rows that have the same label."""

    items: list[Item]
    row: PrintedRow  # the first one
    is_a_column: bool = False
    by_name: bool = False

    @property
    def says_leaf(self) -> bool:
        return self.by_name or not LEAF.isdisjoint(self.row.label)

    @property
    def lines(self) -> list[int]:
        return [item.line for item in self.items]


def is_worth(item: Item, value: Value) -> bool:
    """True if the item is this value, to as many decimals as it was printed with."""
    try:
        printed = parse_value(item.text)
    except Refusal:
        return False
    if printed == value or math.isinf(printed) or math.isinf(value) or not re.search("[.e]", item.text):
        return printed == value
    decimals = re.fullmatch(r".*\.([0-9]+)", item.text)
    rounding = 0.501 * 0.1 ** len(decimals[1]) if decimals else abs(float(value)) * AS_A_FLOAT_PRINTS
    return math.isclose(printed, value, abs_tol=rounding)


def read_printout(printout: Printout, text: str, root: Value) -> PrintedRun:
    if _CRASH.search(text):
        raise Refusal(msg("The program stopped on an error. Put that right, and run it again."))
    lines = printout.lines_of(text)
    numbers = list(_series(printout.rows(lines, by_name=False), by_name=False))
    names = list(_series(printout.rows(lines, by_name=True), by_name=True))
    if not names and all(len(each.items) == 1 for each in numbers):  # Letters may be in lower case.
        in_capitals = _series(printout.rows([line.upper() for line in lines], by_name=True), by_name=True)
        names = [each for each in in_capitals if len(each.items) > 1]
    chosen = _the_only_list(_candidates(printout, names, numbers))
    others = [each for each in numbers if each is not chosen]
    result = _result(chosen, others, root)
    leaves = chosen.items if result else _without_the_result(chosen, others, root)
    if stray := next((item for item in leaves if not item.columns), None):
        raise not_a_leaf(stray.line, stray.text)
    if len(leaves) == 1 < len(printout.leaves) and not (result or chosen.says_leaf):
        raise _unclear(leaves[0])
    return PrintedRun(leaves, result)


def _series(rows: list[PrintedRow], *, by_name: bool) -> Iterator[_Series]:
    alike: dict[object, list[PrintedRow]] = defaultdict(list)
    rows_on = Counter(row.items[0].line for row in rows)
    last_line = 0
    for row in rows:
        # What follows `cut` in the middle of a line, as in `3 5 cut 2`, may well be leaves read.
        if not (is_beside_the_point(row.label) or (is_about_a_cut(row.label) and row.items[0].line != last_line)):
            alike[stem(row.label), row.after, row.is_bracketed and not by_name].append(row)
            last_line = row.items[-1].line
    for group in alike.values():
        widths = [rows_on[row.items[0].line] for row in group]
        if is_a_result(group[0].label) and widths[-1] == 1 < min(widths[:-1], default=0):
            last = group.pop()  # `value 3`, below lines such as `depth 2 value 5`
            yield _Series(last.items, last, by_name=by_name)
        first, items = group[0], [item for row in group for item in row.items]
        if by_name and not any(item.columns for item in items):
            continue
        if len(group) == 1 or (by_name and len({item.text for item in items}) == len(items)):
            yield _Series(items, first, by_name=by_name)
        elif all(len(row.items) == len(first.items) for row in group):
            for column in zip(*(row.items for row in group), strict=True):
                yield _Series(list(column), first, is_a_column=True, by_name=by_name)
        else:
            yield from (_Series(row.items, row, by_name=by_name) for row in group if len(row.items) > 1)
            if singles := [row for row in group if len(row.items) == 1]:
                yield _Series([row.items[0] for row in singles], singles[0], len(singles) > 1, by_name)


def _candidates(printout: Printout, names: list[_Series], numbers: list[_Series]) -> list[_Series]:
    """The lists that could be the leaves read. Those by name come first, since names say more."""
    named = {line for each in names for line in each.lines}
    lists = names + [each for each in numbers if not named.issuperset(each.lines)]
    alone = [each for each in lists if each.row.is_bare and not (each.row.label or each.row.after)]
    lists = [each for each in lists if len(each.items) > 1 or each.says_leaf] or alone
    lists = [each for each in lists if len(each.items) > 1 or not is_a_count(each.row.label)]
    lists = [each for each in lists if not (_only_numbers_the_lines(each, lists) or _is_a_bound(each))]
    lists = [each for each in lists if not _is_the_tree(printout, each, lists)]
    # Beside what is called a leaf, other columns are what inner nodes print, unless they have an item for each leaf.
    lengths = {len(each.items) for each in lists if each.says_leaf and len(each.items) > 1}
    return [each for each in lists if each.says_leaf or not (each.is_a_column and lengths - {len(each.items)})]


def _only_numbers_the_lines(series: _Series, lists: list[_Series]) -> bool:
    """True for a column 1, 2, 3… before another. Two bare lines, as `1 5` and `2 7`, are too few to tell."""
    if not (series.is_a_column and counts_up([item.text for item in series.items])):
        return False
    if series.row.is_bare and len(series.row.items) > 1 and len(series.items) < _ENOUGH_TO_BE_A_COUNT:
        return False
    lines = set(series.lines)
    return any(other.is_a_column and other.items[0] > series.items[0] and lines >= set(other.lines) for other in lists)


def _is_a_bound(series: _Series) -> bool:
    """True for a column that starts at an infinity which no leaf has, as α and β do."""
    first = series.items[0]
    return series.is_a_column and not first.columns and (is_worth(first, INF) or is_worth(first, -INF))


def _is_the_tree(printout: Printout, series: _Series, lists: list[_Series]) -> bool:
    """True for a row of all the leaves, if the labels say that it is not the run to check."""
    label = series.row.label
    if series.is_a_column or not printout.is_every_leaf(series.items):
        return False
    if "minimax" in label:
        return any("minimax" not in other.row.label for other in lists)
    is_read_elsewhere = any(READ.intersection(other.row.label) for other in lists)
    return READ.isdisjoint(label) and (is_read_elsewhere or not TREE.isdisjoint(label))


def _the_only_list(lists: list[_Series]) -> _Series:
    if not lists:
        raise Refusal(msg("There is no leaf in it. Give their values or their names, in the order read."))
    first = lists[0]
    for other in lists[1:]:
        pairs = zip(first.items, other.items, strict=False)
        if len(first.items) != len(other.items) or any(
            ours.columns.isdisjoint(theirs.columns) for ours, theirs in pairs
        ):
            said = msg("The leaves read could be {one} or {other}.", one=_quoted(first), other=_quoted(other))
            raise Refusal(joined(" ", [said, _WHAT_TO_KEEP]))
    return first


def _quoted(series: _Series) -> Message:
    text, first, last = excerpt(" ".join(item.text for item in series.items)), series.lines[0], series.lines[-1]
    if first == last:
        return msg("“{text}” (line {line})", text=text, line=first)
    return msg("“{text}” (lines {first} to {last})", text=text, first=first, last=last)


def _result(chosen: _Series, others: list[_Series], root: Value) -> Item | None:
    """The number labelled as the result. Any other that would change the verdict, if it were that, is refused."""
    results, last_word = [], None
    for series in others:
        item, label, is_alone = series.items[-1], series.row.label, len(series.items) == 1
        is_among_the_leaves = chosen.items[0] < item < chosen.items[-1]
        if is_alone and is_a_result(label) and not is_among_the_leaves:
            results.append(item)
        elif is_alone and is_a_count(label + series.row.after):
            continue
        elif is_alone and (not chosen.says_leaf if is_among_the_leaves else not is_worth(item, root)):
            raise _unclear(item)
        elif series.is_a_column and item.line > chosen.items[-1].line:  # Inner nodes print it, and perhaps the root.
            if series.items[0] > chosen.items[-1] and is_a_result(label):
                results += series.items
            last_word = max(item, last_word or item)
    if not results and last_word and not is_worth(last_word, root):
        raise _unclear(last_word)
    wrong = [item for item in results if not is_worth(item, root)]
    if wrong and len(wrong) < len(results):
        raise _unclear(wrong[0])
    return max(results, default=None)


def _without_the_result(chosen: _Series, others: list[_Series], root: Value) -> list[Item]:
    """The leaves, where the root's value may follow them with no label."""
    looks = chosen.row.label, chosen.row.is_bracketed
    below = [item for each in others if (each.row.label, each.row.is_bracketed) == looks for item in each.items]
    *before, last = chosen.items + (below if len(below) == 1 and below[0] > chosen.items[-1] else [])
    could_be_either = chosen.row.is_bare or is_a_result(chosen.row.label)
    if chosen.by_name or not (could_be_either and before and is_worth(last, root)):
        return chosen.items
    one_of_them = min(last.columns, default=None)
    times = sum(1 for item in before if one_of_them in item.columns)
    if times >= len(last.columns):  # Every leaf that has this value is already in the list.
        return before
    if before[-1].line == last.line:
        return chosen.items
    if times or last is not chosen.items[-1]:  # A result is the value of a leaf that was read.
        raise _unclear(last)
    return chosen.items


def _unclear(item: Item) -> Refusal:
    said = msg("Line {line}: “{text}” could be a leaf, the result or something else.")
    return Refusal(joined(" ", [said.fill(line=item.line, text=excerpt(item.text)), _WHAT_TO_KEEP]))
