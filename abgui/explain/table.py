"""The trace table: a row for each time that the search comes back to a node."""

from abgui.explain.cuts import skipped_names
from abgui.explain.terms import ASSURED_SIGNS, SIGNS, cut_name, name
from abgui.search.reasons import Bound, bounds_in_force
from abgui.search.trace import Backup, Known, Trace
from abgui.support.message import formula, msg
from abgui.tree.tree import Player
from abgui.tree.values import INF

TRACE_COLUMNS = [msg("Step"), msg("Node"), "α", "β", msg("Value"), msg("Cut made")]


def known_briefly(known: Known) -> object:
    """`3`, `≥ 5`, or `≥ 2 and ≤ 4`."""
    if known.exact is not None:
        return known.exact
    return [formula("{sign} {value}", sign=SIGNS[sign], value=value) for sign, value in known.relations()] or "?"


def trace_rows(trace: Trace) -> list[list[object]]:
    return [_row(trace, step) for step in trace.steps if isinstance(step, Backup)]


def _row(trace: Trace, step: Backup) -> list[object]:
    def end(player: Player, bound: Bound | None) -> object:
        if not trace.tree.settings.prunes:
            return "–"
        if bound is None:
            return -INF if player is Player.MAX else INF
        if trace.tree.settings.shows_window:
            return bound.value
        own = formula("{sign} {value}", sign=ASSURED_SIGNS[player], value=bound.value)
        return own if bound.holder is step.visit else msg("{end} at {node}", end=own, node=name(trace, bound.holder))

    cut = (
        msg("{cut}: {skipped}", cut=cut_name(step.visit.player), skipped=skipped_names(trace, step))
        if step.is_cut
        else ""
    )
    return [
        step.number,
        name(trace, step.visit),
        *map(end, Player, bounds_in_force(trace, step)),
        known_briefly(step.known),
        cut,
    ]
