"""Chooses, among the lists in a program's printout, that of the leaves which it read."""

from collections.abc import Sequence
from itertools import takewhile

from abgui.analysis.printout import Item, Printout
from abgui.support.message import Refusal, excerpt, msg
from abgui.tree.values import Value

Run = Sequence[int]  # the leaves that a search reads, each by its rank from the left
_ENOUGH_TO_BE_A_RUN = 2  # leaves in common with the start of a known one


def in_common(read: Sequence[Item], run: Run) -> int:
    """How many leaves they start with alike."""
    return sum(takewhile(bool, (column in item.columns for item, column in zip(read, run, strict=False))))


def is_the_run(read: Sequence[Item], run: Run) -> bool:
    return len(read) == len(run) == in_common(read, run)


class LeavesPrinted:
    def __init__(self, printout: Printout, runs: Sequence[Run], result: Value) -> None:
        """`runs` are the right one and the usual wrong ones."""
        self._printout = printout
        self._runs = runs
        self._result = result

    def in_text(self, text: str) -> list[Item]:
        if "Traceback (most recent call last)" in text:
            raise Refusal(msg("The program stopped on an error. Put that right, and run it again."))
        lists = list(self._printout.lists_in(text))
        if not lists:  # Letters may be in lower case.
            lists = [items for items in self._printout.lists_in(text.upper()) if self._furthest(items)]
        lists = self._without_the_tree(lists, text)
        lists += [items[:-1] for items in lists if self._ends_with_the_result(items)]
        read = max(lists, key=self._likelihood, default=None)
        if read is None:
            raise Refusal(msg("There is no leaf in it. Give their values or their names, in the order read."))
        if stray := next((item for item in read if not item.columns), None):
            said = msg("Line {line}: “{text}” is neither the value nor the name of a leaf. Is it the same tree?")
            raise Refusal(said.fill(line=stray.line, text=excerpt(stray.text)))
        if rival := next((items for items in lists if self._is_a_rival(items, read)), None):
            said = msg("Lines {lines} each start a list of leaves. Keep only that of the leaves read.")
            raise Refusal(said.fill(lines=sorted([read[0].line, rival[0].line])))
        return read

    def _furthest(self, items: list[Item]) -> int:
        return max(in_common(items, run) for run in self._runs)

    def _likelihood(self, items: list[Item]) -> tuple[bool, int, int]:
        is_known = any(is_the_run(items, run) for run in self._runs)
        return is_known, self._furthest(items), sum(1 for item in items if item.columns)

    def _is_a_run_on_one_line(self, items: list[Item]) -> bool:
        is_long = len(items) > _ENOUGH_TO_BE_A_RUN
        return is_long and items[0].line == items[-1].line and self._furthest(items) >= _ENOUGH_TO_BE_A_RUN

    def _without_the_tree(self, lists: list[list[Item]], text: str) -> list[list[Item]]:
        """A line with all the leaves is the tree, or a run of minimax, if it is nested or another line has a run."""
        every_leaf, lines = range(len(self._printout.leaves)), text.splitlines()
        rows = [items for items in lists if self._is_a_run_on_one_line(items)]
        whole = {items[0].line for items in rows if is_the_run(items, every_leaf)}
        if all(items[0].line in whole for items in rows):
            whole = {line for line in whole if lines[line - 1].count("[") > 1}
        others = ([item for item in items if item.line not in whole] for items in lists)
        return list(filter(None, others))

    def _ends_with_the_result(self, items: list[Item]) -> bool:
        """A bare number on a last line is taken for it only if all before is a known run."""
        *before, last = items
        is_the_value = bool(last.columns) and last.columns == self._printout.columns_of(self._result)
        return is_the_value and any(is_the_run(before, run) for run in self._runs) and before[-1].line != last.line

    def _is_a_rival(self, items: list[Item], read: list[Item]) -> bool:
        """As `got: …` is to `expected: …`. The same leaves, by name and then by value, are no rivals."""
        if not self._is_a_run_on_one_line(items) or read[0].line <= items[0].line <= read[-1].line:
            return False
        return len(items) != len(read) or not all(
            one.columns & other.columns for one, other in zip(items, read, strict=True)
        )
