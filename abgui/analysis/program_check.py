"""Compares the leaves that someone's program read with those that the search reads."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from abgui.analysis.departures import Departure, search_with
from abgui.analysis.printout import Item, Printout
from abgui.search.steps import Backup, Step
from abgui.search.trace import Trace
from abgui.support.message import Refusal, excerpt, msg
from abgui.tree.tree import NodePath

# The other conventions never change which leaves are read.
_CHANGE_THE_LEAVES: list[Departure] = [each for each in Departure if each not in (Departure.TEST, Departure.RETURNS)]


class Difference(NamedTuple):
    rank: int  # among the leaves read, from 0
    expected: NodePath | None  # None if the search has ended
    printed: Item | None  # None if the program has
    theirs: NodePath | None  # the leaf that it printed, if that can be told
    step: Step  # where the search decides otherwise


class Comparison(NamedTuple):
    read: list[Item]
    difference: Difference | None
    same_leaves: dict[Departure, Trace]  # each change that gives exactly the program's run


class ProgramCheck:
    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self._printout = Printout(trace.whole, trace.names)
        self._right = trace.columns_read()
        searches = {departure: search_with(departure, trace.whole) for departure in _CHANGE_THE_LEAVES}
        self._searches = {departure: search for departure, search in searches.items() if search}
        self._runs = {departure: search.columns_read() for departure, search in self._searches.items()}

    def compare(self, text: str) -> Comparison:
        read = self._leaves_in(text)
        same = {each: self._searches[each] for each, run in self._runs.items() if _is_the_run(read, run)}
        if _is_the_run(read, self._right):
            return Comparison(read, None, same)
        return Comparison(read, self._difference(read, [self._runs[each] for each in same]), same)

    def _leaves_in(self, text: str) -> list[Item]:
        """Of the lists in the text, the one that follows some run the furthest, and then the longest."""

        def likelihood(items: list[Item]) -> tuple[int, int]:
            furthest = max(_in_common(items, run) for run in (self._right, *self._runs.values()))
            return furthest, sum(1 for item in items if item.columns)

        read = max(self._printout.lists_in(text), key=likelihood, default=None)
        if read is None:
            raise Refusal(msg("There is no leaf in it. Give their values or their names, in the order read."))
        if stray := next((item for item in read if not item.columns), None):
            said = msg("Line {line}: “{text}” is neither the value nor the name of a leaf. Is it the same tree?")
            raise Refusal(said.fill(line=stray.line, text=excerpt(stray.text)))
        return read

    def _difference(self, read: list[Item], runs: list[list[int]]) -> Difference:
        """`runs` are those that give exactly what was read."""
        leaves, rank = self._printout.leaves, _in_common(read, self._right)
        expected = leaves[self._right[rank]] if rank < len(self._right) else None
        printed = read[rank] if rank < len(read) else None
        columns: Iterable[int] = ()
        if printed:
            columns = {run[rank] for run in runs} or printed.columns
        possible = [leaves[column] for column in sorted(columns)]
        theirs = possible[0] if len(possible) == 1 else None
        return Difference(rank, expected, printed, theirs, self._deciding_step(rank, possible))

    def _deciding_step(self, rank: int, possible: list[NodePath]) -> Step:
        """On the way up from the last leaf in common: a cut that skips their leaf, or else where the search goes on."""
        trace = self.trace
        if rank == 0:
            return trace.steps[trace.leaves_read[0].start]
        number = trace.leaves_read[rank - 1].start + 1
        while isinstance(step := trace.steps[number], Backup):
            skipped = [(*step.visit.path, index) for index in step.remaining]
            holds_theirs = any(leaf[: step.visit.depth + 1] in skipped for leaf in possible)
            if step.left and (holds_theirs or not step.is_cut):
                break
            number += 1
        return step


def _in_common(read: Sequence[Item], run: Sequence[int]) -> int:
    """How many leaves they start with alike."""
    return sum(takewhile(bool, (column in item.columns for item, column in zip(read, run, strict=False))))


def _is_the_run(read: Sequence[Item], run: Sequence[int]) -> bool:
    return len(read) == len(run) == _in_common(read, run)
