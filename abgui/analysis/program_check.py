"""Compares the leaves that someone's program read with those that the search reads."""

from collections.abc import Iterable
from typing import NamedTuple

from abgui.analysis.departures import Departure, search_with
from abgui.analysis.leaves_printed import LeavesPrinted, in_common, is_the_run
from abgui.analysis.printout import Item, Printout
from abgui.search.solving import solve
from abgui.search.steps import Backup, Step
from abgui.search.trace import Trace
from abgui.tree.edits import change_settings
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
    ignores_the_range: bool = False  # So does the search of the tree without its known range.


class ProgramCheck:
    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self._printout = Printout(trace.whole, trace.names)
        self._right = trace.columns_read()
        searches = {departure: search_with(departure, trace.whole) for departure in _CHANGE_THE_LEAVES}
        self._searches = {departure: search for departure, search in searches.items() if search}
        self._runs = {departure: search.columns_read() for departure, search in self._searches.items()}
        self._with_no_range = self._right
        if trace.tree.settings.range:
            self._with_no_range = solve(change_settings(trace.whole, range=None)).columns_read()
        runs = [self._right, self._with_no_range, *self._runs.values()]
        self._printed = LeavesPrinted(self._printout, runs, trace.root.value)

    def compare(self, text: str) -> Comparison:
        read = self._printed.in_text(text)
        same = {each: self._searches[each] for each, run in self._runs.items() if is_the_run(read, run)}
        if is_the_run(read, self._right):
            return Comparison(read, None, same)
        difference = self._difference(read, [self._runs[each] for each in same])
        return Comparison(read, difference, same, is_the_run(read, self._with_no_range))

    def _difference(self, read: list[Item], runs: list[list[int]]) -> Difference:
        """`runs` are those that give exactly what was read."""
        leaves, rank = self._printout.leaves, in_common(read, self._right)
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
