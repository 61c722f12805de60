"""What each value of one leaf would change: exact intervals, found by searching only near their ends."""

from bisect import bisect_left
from dataclasses import replace

from abgui.analysis.cases import THE_LEAF, Case, Linear, between, case_at, extend, some_value
from abgui.analysis.what_if_chance import cases_with_averages
from abgui.search.solving import require_values, solve
from abgui.search.trace import Trace
from abgui.support.memory import collector_paused
from abgui.support.progress import report
from abgui.tree.edits import set_score
from abgui.tree.navigation import leaf_paths
from abgui.tree.tree import NodePath, Tree
from abgui.tree.values import Value


@collector_paused()
def cases(tree: Tree, leaf: NodePath) -> list[Case]:
    if tree.limit:  # Once the tree is cut off, a missing estimate would be taken for an empty leaf.
        require_values(set_score(tree, leaf, some_value(tree.settings)))
        tree = tree.searched
    return cases_with_averages(tree, leaf) if tree.has_chance else _cases_by_rank(tree, leaf)


def _cases_by_rank(tree: Tree, leaf: NodePath) -> list[Case]:
    """The search only compares, so nothing changes within a gap between the values of two other leaves.

    As the leaf rises, the root's value never falls, and neither the best move nor any leaf's being read changes
    more than once. So two gaps that agree also agree with everything between them, which need not be tried.
    """
    settings = tree.settings
    latest: Trace | None = None  # Spares the next search whatever the leaf cannot change.

    def at(value: Value) -> Case:
        nonlocal latest
        report(0)
        latest = solve(set_score(tree, leaf, value), latest)
        return case_at(value, latest)

    def in_gap(rank: int) -> Case:
        low, high = stops[rank], stops[rank + 1]
        inside = between(low, high)
        case = at(inside)
        value = THE_LEAF if case.value == inside else case.value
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
            extend(found, at(turn))
        extend(found, last)

    lowest, highest = at(settings.low), at(settings.high)
    found = [lowest]
    if settings.low == settings.high:
        return found
    values = [tree[path].score for path in leaf_paths(tree)]
    stops = sorted(
        {settings.low, settings.high, *(value for value in values if value is not None and settings.allows(value))}
    )
    # The root follows the leaf only between its own two extremes, so the gaps beside those are tried first.
    turns = [bisect_left(stops, end.value) for end in (lowest, highest) if not isinstance(end.value, Linear)]
    likely = [rank for turn in turns for rank in (turn - 1, turn)]
    first, last_rank = in_gap(0), len(stops) - 2
    extend(found, first)
    if last_rank > 0:
        go_from(0, first, last_rank, in_gap(last_rank))
    extend(found, highest)
    return found


def _agree(one: Case, other: Case) -> bool:
    return one.value == other.value and one.best_move == other.best_move and one.leaves_read == other.leaves_read
