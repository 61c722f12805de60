"""The one search: fail-soft alpha-beta, which is plain minimax when it never stops early."""

from itertools import islice

from abgui.search.trace import Return, Trace
from abgui.support.memory import collector_paused
from abgui.support.message import Refusal, formula, msg_n, some_of
from abgui.support.progress import report
from abgui.tree.names import Names
from abgui.tree.tree import MAX, Node, Tree
from abgui.tree.values import INF, Value

_LEAVES_NAMED = 12
_NODES_A_REPORT = 5000
_LEAF: list[Return] = []


def solve(tree: Tree) -> Trace:
    _require_values(tree)
    settings = tree.settings
    levels = [tree.level(depth) for depth in range(tree.root.height + 1)]
    has_range = settings.range is not None
    prunes, ties_cut, way = settings.prunes, settings.cut == "ge", settings.way
    descent = 1 if settings.shows_window else 0
    step = 0
    readings: list[int] = []
    cuts: list[int] = []

    # Beside the textbook's `best`, `low` and `high` hold what the node can truly be worth.
    def search(node: Node, depth: int, alpha: Value, beta: Value) -> list[Return]:
        nonlocal step
        if node.size > _NODES_A_REPORT:
            report(0)
        maximising = (node.player or levels[depth]) is MAX
        best: Value = -INF if maximising else INF
        low = high = best
        returns: list[Return] = []
        for child in node.children[::way]:
            if child.value is None:
                step += descent
                below = search(child, depth + 1, alpha, beta)
                _, value, floor, ceiling, _, _, _, _ = below[-1]
            else:
                step += 1
                readings.append(step)
                below, value = _LEAF, child.value
                floor = ceiling = value
            if maximising:
                if value > best:
                    best, alpha = value, value if value > alpha else alpha
                if floor > low:
                    low = floor
                if ceiling > high:
                    high = ceiling
            else:
                if value < best:
                    best, beta = value, value if value < beta else beta
                if floor < low:
                    low = floor
                if ceiling < high:
                    high = ceiling
            step += 1
            unbeatable = has_range and best == (settings.high if maximising else settings.low)
            if (unbeatable or (alpha >= beta if ties_cut else alpha > beta)) and prunes:
                if len(returns) + 1 < len(node.children):
                    cuts.append(step)
                    low, high = (best, best) if unbeatable else (low, INF) if maximising else (-INF, high)
                returns.append((step, best, low, high, alpha, beta, True, below))
                break
            returns.append((step, best, low, high, alpha, beta, False, below))
        return returns

    if not tree.root.children:
        return Trace(tree, [], [1], [])
    with collector_paused():
        trace = Trace(tree, search(tree.root, 0, -INF, INF), readings, cuts)
    readings, cuts = [], []  # `search` refers to itself, so whatever it still holds waits for the collector.
    return trace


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
