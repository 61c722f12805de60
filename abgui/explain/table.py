"""The trace table: a row for each time that the search comes back to a node."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from abgui.explain.chance.sums import product
from abgui.explain.cuts import skipped_names
from abgui.explain.notations.negamax import sign_changed
from abgui.explain.terms import LETTERS, SIGNS, cut_name, name, signed, statement, window
from abgui.search import Backup, Sign, Trace
from abgui.search.bounds import FirstWindow, Reweighed
from abgui.search.reasons import reason_to_stop
from abgui.support.message import formula, joined, msg
from abgui.tree import Player


class TraceColumn(NamedTuple):
    heading: object
    cell: Callable[[Trace, Backup], object]


def trace_columns(trace: Trace) -> list[TraceColumn]:
    """The table's columns: only those that the notation has something to put in."""
    settings, has_window = trace.tree.settings, trace.notation.hands_window_down
    columns = [
        TraceColumn(msg("Step"), lambda _, step: step.number),
        TraceColumn(msg("Node"), lambda trace, step: name(trace, step.visit)),
    ]
    if has_window:
        columns.append(TraceColumn(msg("Window received"), _received))
    columns.append(TraceColumn(msg("Child read"), _child))
    shows_v = has_window and settings.tests_first
    if trace.tree.has_chance:
        heading = msg("Sum, or v") if shows_v else msg("Weighted sum")
        columns.append(TraceColumn(heading, partial(_sum, shows_v=shows_v)))
    elif shows_v:
        columns.append(TraceColumn("v", lambda _, step: step.visit.side.value(step.best)))
    if settings.prunes:
        for player in Player:
            columns.append(TraceColumn(LETTERS[player], partial(_alpha_or_beta, player)))
    columns.append(TraceColumn(msg("Value"), _known_briefly))
    if has_window:
        columns.append(TraceColumn(msg("Returns"), _returned))
    if settings.prunes:
        columns.append(TraceColumn(msg("Cut made"), _cut))
    return columns


def trace_rows(trace: Trace) -> list[list[object]]:
    columns = trace_columns(trace)
    return [[column.cell(trace, step) for column in columns] for step in trace.steps if isinstance(step, Backup)]


def _received(_: Trace, step: Backup) -> object:
    return window(step.visit.side.window(step.visit.received)).content


def _returned(_: Trace, step: Backup) -> object:
    return step.visit.side.value(step.visit.returned) if step.ends_node else ""


def _known_briefly(_: Trace, step: Backup) -> object:
    """Write what is known of a node without its name: `3`, `≥ 5`, or `≥ 2 and ≤ 4`."""
    known, side = step.known, step.visit.side
    if known.exact is not None:
        return side.value(known.exact)
    return [signed(sign, value) for sign, value in side.relations(known.relations())] or "?"


def _child(trace: Trace, step: Backup) -> object:
    """Write the child as the tree does: its value or bound, or else the number that it returned."""
    returned = trace.notation.on_edge(step.child)
    if returned is None:
        return statement(trace, step.child, step.child.known).content  # Unmarked, so that it may wrap at a space.
    if trace.tree.settings.is_negamax:
        return msg("{source}: {cause}", source=name(trace, step.child), cause=sign_changed(returned))
    return formula("{child} ↑{returned}", child=name(trace, step.child), returned=returned)


def _sum(_: Trace, step: Backup, *, shows_v: bool) -> object:
    """Write the weighted sum so far or, where it only bounds the node, with the later outcomes at their limit."""
    child, outcome = step.child, step.child.outcome
    if outcome is None:
        return step.best if shows_v else ""
    terms: list[object] = [outcome.before] if child.rank else []
    terms.append(product(outcome.probability, child.value))
    if child.known.exact is not None and not step.is_cut:
        return formula("{terms} = {total}", terms=joined(" + ", terms), total=step.best)
    rival = step.visit.stopped_by
    if outcome.rest:
        terms.append(product(outcome.rest, step.visit.rules.settings.best_possible(rival)))
    return formula("{sign} {terms}", sign=SIGNS[Sign.assuring(rival.other)], terms=joined(" + ", terms))


def _alpha_or_beta(player: Player, trace: Trace, step: Backup) -> object:
    shown = trace.notation.in_force(step, player)
    assert shown
    if isinstance(shown.source, Reweighed) and not trace.notation.hands_window_down:
        return msg("{end} via {node}", end=shown.value, node=name(trace, shown.source.path))
    if isinstance(shown.source, FirstWindow) and not trace.notation.hands_window_down:
        return msg("{end} (first window)", end=shown.value)
    if shown.holder is None:
        return shown.value
    bound = signed(shown.sign, shown.value)
    if shown.holder.path == step.visit.path:
        return bound
    return msg("{end} at {node}", end=bound, node=name(trace, shown.holder))


def _cut(trace: Trace, step: Backup) -> object:
    if not step.is_cut:
        return ""
    words = msg("deep {cut}: {skipped}") if reason_to_stop(step).deep else msg("{cut}: {skipped}")
    return words.fill(cut=cut_name(step.visit), skipped=skipped_names(trace, step))
