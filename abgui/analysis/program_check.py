"""Compares the leaves and the result of someone's program with the search's, and says how they differ."""

from collections.abc import Iterable
from itertools import takewhile
from typing import NamedTuple

from abgui.analysis.departures import Departure, search_with, setting_that_allows
from abgui.analysis.printout import PrintedItem, PrintedRun, Printout, is_worth, read_printout
from abgui.explain.steps import step_text
from abgui.explain.terms import in_a_formula
from abgui.search import Backup, Step, Trace
from abgui.search.solving import solve_if_possible
from abgui.search.steps import is_cut
from abgui.support.message import Message, excerpt, formula, joined, msg, msg_n
from abgui.tree import NodePath, Tree
from abgui.tree.edits import change_settings

# The other conventions never change which leaves are read.
_CHANGE_THE_LEAVES: list[Departure] = [each for each in Departure if each not in (Departure.TEST, Departure.RETURNS)]

_ITEMS_QUOTED = 30
_BUGS = {
    Departure.PARENT_ONLY: msg(
        "Each node may be using only its parent’s bound, so that no deep cut is made. "
        "Check that both α and β are handed down to each child, with what was inherited."
    ),
    Departure.ROOT_NOT_UPDATED: msg(
        "The root might never tighten its own bound, so that each move is searched with the same window. "
        "Check that the loop that picks the move updates α or β too."
    ),
}
_NO_RANGE = msg(
    "Your program might not use the known range of values. That is no bug: "
    "take the range out of the conventions to check your program without it."
)
# For after "a program that".
_IN_BRIEF = {
    Departure.CUT: msg("has the other rule for ties"),
    Departure.ORDER: msg("reads in the other order"),
    Departure.ROOT: msg("swaps MAX and MIN"),
    Departure.ALGORITHM: msg("never cuts"),
    Departure.PARENT_ONLY: msg("misses deep cuts"),
    Departure.ROOT_NOT_UPDATED: msg("never updates the root’s bound"),
}


class Difference(NamedTuple):
    rank: int  # among the leaves read, from 0
    expected: NodePath | None  # None if the search has ended
    printed: PrintedItem | None  # None if the program has
    theirs: NodePath | None  # the leaf that it printed, if that can be told
    step: Step  # where the search decides otherwise


class Comparison(NamedTuple):
    read: list[PrintedItem]
    result: PrintedItem | None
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

    def gives(self, printed_run: PrintedRun) -> bool:
        leaves, result = printed_run
        has_the_leaves = len(leaves) == len(self.columns) == _in_common(leaves, self.columns)
        return has_the_leaves and (result is None or is_worth(result, self.trace.result.value))


def _in_common(read: list[PrintedItem], columns: list[int]) -> int:
    """Count the leaves at the start of a printout that match those of a search."""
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
        # Most programs know nothing of a range.
        if trace.tree.settings.range and (plain := solve_if_possible(change_settings(trace.whole, range=None))):
            self._with_no_range = _Run(plain, plain.columns_read())
            self._faulty_with_no_range = _faulty_runs(plain.whole)

    def compare(self, text: str) -> Comparison:
        root = self.trace.result.value
        read, result = printed_run = read_printout(self._printout, text, root)
        needs_no_range = self._with_no_range is not None and self._with_no_range.gives(printed_run)
        same: dict[Departure, _Run] = {}
        for departure in _CHANGE_THE_LEAVES:
            runs = [self._faulty.get(departure), None if needs_no_range else self._faulty_with_no_range.get(departure)]
            if run := next((run for run in runs if run and run.gives(printed_run)), None):
                same[departure] = run
        difference = None
        if not len(read) == len(self._right) == _in_common(read, self._right):
            difference = self._difference(read, [run.columns for run in same.values()])
        result_agrees = is_worth(result, root) if result else None
        traces = {departure: run.trace for departure, run in same.items()}
        return Comparison(read, result, difference, result_agrees, traces, needs_no_range and difference is not None)

    def _difference(self, read: list[PrintedItem], runs: list[list[int]]) -> Difference:
        """Find the first leaf that differs. `runs` are the faulty searches that give exactly what was read."""
        leaves, rank = self._printout.leaves, _in_common(read, self._right)
        expected = leaves[self._right[rank]] if rank < len(self._right) else None
        printed = read[rank] if rank < len(read) else None
        columns: Iterable[int] = ()
        if printed:
            columns = {run[rank] for run in runs} or printed.columns
        possible = [leaves[column] for column in sorted(columns)]
        theirs = possible[0] if len(possible) == 1 else None
        return Difference(rank, expected, printed, theirs, deciding_step(self.trace, rank, possible))


def deciding_step(trace: Trace, rank: int, possible: list[NodePath]) -> Step:
    """Find the step, up from the last leaf in common, that cuts their leaf off, or else where the search turns."""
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


def verdict(comparison: Comparison) -> Message:
    if comparison.difference:
        return msg("Your program leaves the right run at leaf number {rank}.", rank=comparison.difference.rank + 1)
    if comparison.result_agrees is False:
        return msg("Your program reads the right leaves, but its result is wrong.")
    return msg("Your program reads the right leaves, in the right order.")


def as_understood(comparison: Comparison) -> Message:
    """Quote the leaves found, so that the student can see whether the right part of the printout was taken."""
    quoted = [excerpt(item.text) for item in comparison.read[:_ITEMS_QUOTED]]
    if len(comparison.read) > len(quoted):
        quoted.append("…")
    return msg_n(
        "{count} leaf was found in the text: {leaves}",
        "{count} leaves were found in the text: {leaves}",
        len(comparison.read),
        leaves=joined(" ", quoted),
    )


def findings(trace: Trace, comparison: Comparison) -> list[Message]:
    """Explain a comparison, a paragraph for each point."""
    result, difference = _about_the_result(trace, comparison), comparison.difference
    if comparison.agrees:
        return [*result, *_what_the_tree_cannot_tell(trace, comparison)]
    if difference is None:
        return [*result, *_causes(trace, comparison)]
    step = difference.step
    return [
        _what_differs(trace, difference),
        *result,
        *(_causes(trace, comparison) or [_no_known_cause(trace, difference)]),
        msg("The search, at step {number}: {text}", number=step.number, text=step_text(trace, step)),
    ]


def _about_the_result(trace: Trace, comparison: Comparison) -> list[Message]:
    if comparison.result is None:
        return _without_a_result(trace, comparison)
    if comparison.result_agrees:
        said = msg("The result on line {line} is {result}, which is right.")
    elif trace.finds_the_value:
        said = msg("The result on line {line} is {result}, but the root’s value is {value}.")
    else:
        said = msg("The result on line {line} is {result}, but the search returns {value}.")
    return [said.fill(value=trace.result.value, line=comparison.result.line, result=excerpt(comparison.result.text))]


def _without_a_result(trace: Trace, comparison: Comparison) -> list[Message]:
    if comparison.difference is None:
        return [msg("No result was found in the text. To have yours checked too, print it after “Result:”.")]
    last = comparison.read[-1]
    if comparison.difference.printed is last and is_worth(last, trace.result.value):
        return [msg("If that number is your result, and not a leaf, print it on the next line after “Result:”.")]
    return []


def _what_the_tree_cannot_tell(trace: Trace, comparison: Comparison) -> list[Message]:
    if not (comparison.same_leaves and trace.tree.settings.prunes):
        return []
    faults = [_IN_BRIEF[departure] for departure in comparison.same_leaves]
    if len(faults) > 1:
        faults = [msg("{one} or {other}", one=joined(", ", faults[:-1]), other=faults[-1])]
    return [msg("On this tree, so would a program that {faults}. Try another tree too.", faults=faults)]


def _leaf(trace: Trace, path: NodePath) -> Message:
    node, subject = trace.tree[path], in_a_formula(trace.tree, trace.names, path)
    return formula("{leaf} ≈ {value}" if node.is_estimated_leaf else "{leaf} = {value}", leaf=subject, value=node.score)


def _what_differs(trace: Trace, difference: Difference) -> Message:
    theirs: object = None
    if difference.theirs is not None:
        theirs = _leaf(trace, difference.theirs)
    elif difference.printed:
        theirs = excerpt(difference.printed.text)
    if difference.expected is None:
        return msg("It reads {theirs}, after the search has read its last leaf.", theirs=theirs)
    ours = _leaf(trace, difference.expected)
    if theirs is None:
        return msg("It stops there, but the search goes on to read {ours}.", ours=ours)
    return msg("It reads {theirs}, where the search reads {ours}.", theirs=theirs, ours=ours)


def _causes(trace: Trace, comparison: Comparison) -> list[Message]:
    """Word each change that gives the program's run. The same leaves can have another cause, so none is certain."""
    causes = [_NO_RANGE] if comparison.ignores_the_range else []
    for departure, theirs in comparison.same_leaves.items():
        cause = _cause(trace, departure, theirs)
        if theirs.tree.settings.range != trace.tree.settings.range:
            cause = joined(" ", [cause, msg("This supposes that your program does not use the known range of values.")])
        causes.append(cause)
    if len(causes) > 1:
        return [msg("Each of these changes would give exactly your run, so each is a possible cause."), *causes]
    return [joined(" ", [msg("One possible cause would give exactly your run."), cause]) for cause in causes]


def _no_known_cause(trace: Trace, difference: Difference) -> Message:
    advice = msg("Print α and β at this step, and compare them.")
    if is_cut(difference.step):
        advice = msg("Print α and β at this step, and check the test for a cut.")
    none = msg("No other convention, and no common bug, gives exactly your run by itself.")
    return joined(" ", [none, advice]) if trace.tree.settings.prunes and difference.rank else none


def _cause(trace: Trace, departure: Departure, theirs: Trace) -> Message:
    settings = theirs.tree.settings
    if departure in _BUGS:
        return _BUGS[departure]
    if departure is Departure.ROOT:
        return msg("MAX and MIN may be swapped: here {player} plays first.", player=trace.tree.first_player.name)
    if departure is Departure.CUT and settings.ties_cut:
        said = msg("Your program may cut on a tie, with the test α ≥ β in the place of α > β.")
    elif departure is Departure.CUT:
        said = msg("Your program might not cut on a tie, with the test α > β in the place of α ≥ β.")
    elif departure is Departure.ORDER and settings.way > 0:
        said = msg("Your program may be reading children from left to right.")
    elif departure is Departure.ORDER:
        said = msg("Your program may be reading children from right to left.")
    elif settings.prunes:
        said = msg("Your program may be cutting as alpha-beta does, where minimax reads every leaf.")
    else:
        return msg(
            "Your program might never cut, as in plain minimax. Check that α and β are updated, handed down and tested."
        )
    return joined(" ", [said, setting_that_allows(settings, trace.tree.settings)])
