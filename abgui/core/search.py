"""The one search: fail-soft alpha-beta, which is plain minimax when it never stops early."""

from itertools import islice

from abgui.core.message import Refusal, formula, msg_n, some_of
from abgui.core.names import Names
from abgui.core.recorder import Recorder
from abgui.core.trace import Trace, Visit
from abgui.core.tree import Node, Player, Tree
from abgui.core.values import INF, Value

_LEAVES_NAMED = 12


def solve(tree: Tree) -> Trace:
    _require_values(tree)
    settings, record = tree.settings, Recorder(tree)
    lowest, highest = settings.range or (None, None)

    def reading_order(node: Node) -> range:
        return range(len(node.children))[:: 1 if settings.order == "ltr" else -1]

    def search(here: Visit, alpha: Value, beta: Value) -> Value:
        if not here.node.children:
            return record.read(here)
        best: Value = -INF if here.player is Player.MAX else INF
        for index in reading_order(here.node):
            child = record.descend(here, index, alpha, beta)
            value = search(child, alpha, beta)
            if here.player is Player.MAX:
                best = max(best, value)
                alpha = max(alpha, best)
                unbeatable = best == highest
            else:
                best = min(best, value)
                beta = min(beta, best)
                unbeatable = best == lowest
            stop = settings.prunes and (settings.crossed(alpha, beta) or unbeatable)
            record.back_up(here, child, best, alpha, beta, stop)
            if stop:
                break
        return best

    search(record.trace.root, -INF, INF)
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
