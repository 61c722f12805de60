"""The passes of iterative deepening, as a table."""

from abgui.analysis.deepening import Pass
from abgui.explain.language import joined
from abgui.explain.result import result_value
from abgui.explain.terms import move
from abgui.support.message import Count, Message, msg
from abgui.tree.tree import Tree

PASS_HEADINGS: list[object] = [msg("Depth"), msg("Value"), msg("Best move"), msg("Leaves read"), msg("Best line first")]


def about_passes(tree: Tree) -> Message:
    said = [msg("The last column counts the leaves read when each pass tries the previous one’s best line first.")]
    horizon = tree.root.horizon
    if horizon is not None and horizon < tree.depth_in_force:
        uneven = msg(
            "Some lines stop on an estimate at depth {depth}: later passes go deeper only where the tree does."
        )
        said.append(uneven.fill(depth=horizon))
    return joined(" ", said)


def pass_cells(each: Pass) -> list[object]:
    trace = each.trace
    return [
        each.depth,
        result_value(trace),
        move(trace, trace.best_line[:1]) if trace.best_line else "–",
        Count(each.read),
        Count(each.read_reordered),
    ]


def total_cells(found: list[Pass]) -> list[object]:
    read, reordered = sum(each.read for each in found), sum(each.read_reordered for each in found)
    return [msg("In all"), "", "", Count(read), Count(reordered)]
