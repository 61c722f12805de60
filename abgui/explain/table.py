"""The trace table: a row for each time that the search comes back to a node."""

from abgui.explain.cuts import skipped_names
from abgui.explain.terms import cut_name, name, signed
from abgui.search.bounds import Known
from abgui.search.steps import Backup
from abgui.search.trace import Trace
from abgui.support.message import msg
from abgui.tree.players import Player

TRACE_COLUMNS = [msg("Step"), msg("Node"), "α", "β", msg("Value"), msg("Cut made")]


def known_briefly(known: Known) -> object:
    """`3`, `≥ 5`, or `≥ 2 and ≤ 4`."""
    if known.exact is not None:
        return known.exact
    return [signed(sign, value) for sign, value in known.relations()] or "?"


def trace_rows(trace: Trace) -> list[list[object]]:
    return [_row(trace, step) for step in trace.steps if isinstance(step, Backup)]


def _row(trace: Trace, step: Backup) -> list[object]:
    cut: object = ""
    if step.is_cut:
        cut = msg("{cut}: {skipped}", cut=cut_name(step.visit.player), skipped=skipped_names(trace, step))
    alpha = _cell(trace, step, Player.MAX)
    beta = _cell(trace, step, Player.MIN)
    return [step.number, name(trace, step.visit), alpha, beta, known_briefly(step.known), cut]


def _cell(trace: Trace, step: Backup, player: Player) -> object:
    entry = trace.notation.in_force(step, player)
    if entry is None:
        return "–"
    if entry.holder is None:
        return entry.value
    bound = signed(entry.sign, entry.value)
    if entry.holder.path == step.visit.path:
        return bound
    return msg("{end} at {node}", end=bound, node=name(trace, entry.holder))
