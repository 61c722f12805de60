"""From a tree to its trace, or to the reason that it cannot be searched."""

from itertools import islice

from abgui.search.recording import Recording
from abgui.search.trace import Trace
from abgui.support.message import Refusal, formula, msg_n, some_of
from abgui.tree.names import Names
from abgui.tree.tree import Tree

_LEAVES_NAMED = 12


def solve(tree: Tree, earlier: Trace | None = None) -> Trace:
    """`earlier` is the trace of a similar tree, such as this one before an edit. It can only save time."""
    require_values(tree)
    return Trace(Recording(tree, earlier.recording if earlier else None))


def require_values(tree: Tree) -> None:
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
