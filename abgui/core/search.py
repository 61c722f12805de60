"""The one search: fail-soft alpha-beta, which is plain minimax when it never stops early."""

from itertools import islice

from abgui.core.memory import collector_paused
from abgui.core.message import Refusal, formula, msg_n, some_of
from abgui.core.names import Names
from abgui.core.recorder import Recorder
from abgui.core.trace import Trace, Visit
from abgui.core.tree import MAX, Tree
from abgui.core.values import INF, Value

_LEAVES_NAMED = 12


def solve(tree: Tree) -> Trace:
    _require_values(tree)
    settings, record = tree.settings, Recorder(tree)
    lowest, highest = settings.range or (None, None)
    prunes, ties_cut, backwards = settings.prunes, settings.cut == "ge", settings.order == "rtl"

    def search(here: Visit, alpha: Value, beta: Value) -> Value:
        best: Value = -INF if here.player is MAX else INF
        order = range(len(here.node.children))
        for index in reversed(order) if backwards else order:
            child = record.descend(here, index, alpha, beta)
            value = search(child, alpha, beta) if child.node.children else record.read(child)
            if here.player is MAX:
                best = value if value > best else best
                alpha = best if best > alpha else alpha
                unbeatable = best == highest
            else:
                best = value if value < best else best
                beta = best if best < beta else beta
                unbeatable = best == lowest
            stop = prunes and (unbeatable or (alpha >= beta if ties_cut else alpha > beta))
            record.back_up(here, child, best, alpha, beta, stop)
            if stop:
                break
        return best

    with collector_paused():
        if tree.root.children:
            search(record.trace.root, -INF, INF)
        else:
            record.read(record.trace.root)
    return record.close()


def _require_values(tree: Tree) -> None:
    """Refuse a tree with empty leaves or values outside its range, naming those leaves."""
    low, high = tree.settings.low, tree.settings.high
    if count := tree.root.empty:
        names = Names(tree)
        empty = (path for path, node in tree.root.walk(lambda node: node.empty) if not node.children)
        listed = some_of([names.spoken(path) for path in islice(empty, _LEAVES_NAMED)], count)
        raise Refusal(
            msg_n("The leaf {leaves} has no value yet.", "The leaves {leaves} have no value yet.", count, leaves=listed)
        )
    strays = tree.root.walk(lambda node: node.least < low or node.greatest > high)
    if outside := [(path, node.value) for path, node in strays if not node.children]:
        names = Names(tree)
        first = outside[:_LEAVES_NAMED]
        listed = [formula("{name} = {value}", name=names.spoken(path), value=value) for path, value in first]
        raise Refusal(
            msg_n(
                "The leaf {leaves} is outside the known range, {low} to {high}.",
                "The leaves {leaves} are outside the known range, {low} to {high}.",
                len(outside),
            ).fill(leaves=some_of(listed, len(outside)), low=low, high=high)
        )
