"""Iterative deepening: a search at each depth, with and without trying the last best line first."""

from dataclasses import replace
from typing import NamedTuple

from abgui.explain.result import result_value
from abgui.explain.terms import move
from abgui.search import Trace
from abgui.search.solving import solve
from abgui.support.message import Count, Message, joined, msg
from abgui.support.progress import report
from abgui.tree import Node, NodePath, Tree
from abgui.tree.edits import change_settings

PASS_HEADINGS: list[object] = [msg("Depth"), msg("Value"), msg("Best move"), msg("Leaves read"), msg("Best line first")]


class Pass(NamedTuple):
    depth: int
    trace: Trace  # in the order as drawn
    read_reordered: int

    @property
    def read(self) -> int:
        return len(self.trace.leaves_read)


def passes(tree: Tree) -> list[Pass]:
    """Search at each depth from 1 to the depth limit, or else to the bottom of the tree."""
    found = []
    line: NodePath = ()  # The best one of the last reordered pass, as a path in the tree as drawn.
    for depth in range(1, tree.depth_in_force + 1):
        report(0)
        limited = change_settings(tree, depth=depth)
        trace = solve(limited)
        reordered = solve(replace(trace.tree, root=_line_first(trace.tree.root, line, tree.settings.way)))
        found.append(Pass(depth, trace, len(reordered.leaves_read)))
        line = _as_drawn(tree, reordered.best_line, line)
    return found


def _order(node: Node, first: int, way: int) -> list[int]:
    """The indexes of the children, with one of them moved to where reading starts."""
    others = [index for index in range(len(node.children)) if index != first]
    return [first, *others] if way > 0 else [*others, first]


def _line_first(node: Node, line: NodePath, way: int) -> Node:
    if not line:
        return node
    children = list(node.children)
    children[line[0]] = _line_first(children[line[0]], line[1:], way)
    return node.copy_with(children=tuple(children[index] for index in _order(node, line[0], way)))


def _as_drawn(tree: Tree, path: NodePath, line: NodePath) -> NodePath:
    """Turn a path in the tree where `line` was put first into the same node's path in the tree as drawn."""
    drawn: NodePath = ()
    for depth, index in enumerate(path):
        was_reordered = depth < len(line) and drawn == line[:depth]
        drawn = (*drawn, _order(tree[drawn], line[depth], tree.settings.way)[index] if was_reordered else index)
    return drawn


def about_passes(tree: Tree) -> Message:
    said = [msg("The last column counts the leaves read when each pass tries the previous one’s best line first.")]
    horizon = tree.root.horizon
    if horizon is not None and horizon < tree.depth_in_force:
        short = msg("Some lines stop on an estimate at depth {depth}: later passes go deeper only where the tree does.")
        said.append(short.fill(depth=horizon))
    return joined(" ", said)


def pass_cells(each: Pass) -> list[object]:
    trace = each.trace
    best_move = move(trace, trace.best_line[:1]) if trace.best_line else "–"
    return [each.depth, result_value(trace), best_move, Count(each.read), Count(each.read_reordered)]


def total_cells(found: list[Pass]) -> list[object]:
    read, reordered = sum(each.read for each in found), sum(each.read_reordered for each in found)
    return [msg("In all"), "", "", Count(read), Count(reordered)]
