"""Compares the leaves that someone's program read, and its result, with those of the search."""

from collections.abc import Iterable
from itertools import takewhile
from typing import NamedTuple

from abgui.analysis.departures import Departure, search_with
from abgui.analysis.leaves_printed import Reading, is_worth, read_printout
from abgui.analysis.printout import Item, Printout
from abgui.search.solving import solve
from abgui.search.steps import Backup, Step
from abgui.search.trace import Trace
from abgui.tree.edits import change_settings
from abgui.tree.tree import NodePath, Tree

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
    result: Item | None
    difference: Difference | None
    result_agrees: bool | None  # None if the program printed no result
    same_leaves: dict[Departure, Trace]  # each change that gives exactly the program's leaves, and its result
    ignores_the_range: bool  # So does the search of the tree without its known range.

    @property
    def agrees(self) -> bool:
        return self.difference is None and self.result_agrees is not False


class _Run(NamedTuple):
    trace: Trace
    columns: list[int]  # the leaves read, each by its rank from the left

    def gives(self, reading: Reading) -> bool:
        leaves, result = reading
        has_the_leaves = len(leaves) == len(self.columns) == _in_common(leaves, self.columns)
        return has_the_leaves and (result is None or is_worth(result, self.trace.root.value))


def _in_common(read: list[Item], columns: list[int]) -> int:
    """How many leaves they start with alike."""
    return sum(takewhile(bool, (column in item.columns for item, column in zip(read, columns, strict=False))))


def _faulty_runs(tree: Tree) -> dict[Departure, _Run]:
    searches = {departure: search_with(departure, tree) for departure in _CHANGE_THE_LEAVES}
    return {departure: _Run(search, search.columns_read()) for departure, search in searches.items() if search}


class ProgramCheck:
    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self._printout = Printout(trace.whole, trace.names)
        self._right = trace.columns_read()
        self._faulty = _faulty_runs(trace.whole)
        self._with_no_range: _Run | None = None
        self._faulty_with_no_range: dict[Departure, _Run] = {}
        if trace.tree.settings.range:  # Most programs know nothing of it.
            plain = solve(change_settings(trace.whole, range=None))
            self._with_no_range = _Run(plain, plain.columns_read())
            self._faulty_with_no_range = _faulty_runs(plain.whole)

    def compare(self, text: str) -> Comparison:
        root = self.trace.root.value
        read, result = reading = read_printout(self._printout, text, root)
        needs_no_range = self._with_no_range is not None and self._with_no_range.gives(reading)
        same: dict[Departure, _Run] = {}
        for departure in _CHANGE_THE_LEAVES:
            runs = [self._faulty.get(departure), None if needs_no_range else self._faulty_with_no_range.get(departure)]
            if run := next((run for run in runs if run and run.gives(reading)), None):
                same[departure] = run
        difference = None
        if not len(read) == len(self._right) == _in_common(read, self._right):
            difference = self._difference(read, [run.columns for run in same.values()])
        result_agrees = is_worth(result, root) if result else None
        traces = {departure: run.trace for departure, run in same.items()}
        return Comparison(read, result, difference, result_agrees, traces, needs_no_range and difference is not None)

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
