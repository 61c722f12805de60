"""From a tree to its trace, or to the reason that it cannot be searched."""

from collections.abc import Iterator
from itertools import islice

from abgui.search.chance_checks import chance_fault
from abgui.search.recording import Recording
from abgui.search.trace import Trace
from abgui.support.message import Message, Refusal, formula, msg, msg_n, some_of
from abgui.tree.names import Names
from abgui.tree.tree import NodePath, Tree

_LEAVES_NAMED = 12


def solve(tree: Tree, earlier: Trace | None = None) -> Trace:
    """`earlier` is the trace of a similar tree, such as this one before an edit. It can only save time."""
    require_values(tree)
    return Trace(Recording(tree.searched, earlier.recording if earlier else None), tree)


def require_values(tree: Tree) -> None:
    """Refuse a tree with empty leaves, missing estimates, values outside its range or averages that cannot be made."""
    root, low, high = tree.searched.root, tree.settings.low, tree.settings.high
    if root.empty:
        raise Refusal(_what_is_missing(tree))
    strays = root.walk(lambda node: node.least < low or node.greatest > high)
    if outside := [(path, node) for path, node in strays if not node.children]:
        names = Names(tree)
        listed = [
            formula(
                "{name} = {value}" if node.estimate is None else "{name} ≈ {value}",
                name=names.spoken(path),
                value=node.score,
            )
            for path, node in outside[:_LEAVES_NAMED]
        ]
        raise Refusal(
            msg_n(
                "The leaf {leaves} is outside the known range, {low} to {high}.",
                "The leaves {leaves} are outside the known range, {low} to {high}.",
                len(outside),
            ).fill(leaves=some_of(listed, len(outside)), low=low, high=high)
        )
    if fault := chance_fault(tree):
        raise Refusal(fault)


def is_solvable(tree: Tree) -> bool:
    try:
        require_values(tree)
    except Refusal:
        return False
    return True


def missing_estimates(tree: Tree) -> list[NodePath]:
    """The nodes that the depth limit stops at, and that have no estimate."""
    if tree.limit is None:
        return []
    return [path for path in _empty_leaves(tree) if tree[path].children]


def _empty_leaves(tree: Tree) -> Iterator[NodePath]:
    return (path for path, node in tree.searched.root.walk(lambda node: node.empty) if not node.children)


def _what_is_missing(tree: Tree) -> Message:
    if tree.limit and tree.game and not tree.root.estimates:
        return msg("This game was built to its end, so it has no estimates. Build it to a depth instead.")
    if paths := missing_estimates(tree):
        count = len(paths)
        said = msg_n(
            "At depth {depth}, the node {leaves} has no estimate yet.",
            "At depth {depth}, the nodes {leaves} have no estimate yet.",
            count,
            depth=tree.limit,
        )
    else:
        paths, count = list(islice(_empty_leaves(tree), _LEAVES_NAMED)), tree.searched.root.empty
        said = msg_n("The leaf {leaves} has no value yet.", "The leaves {leaves} have no value yet.", count)
    names = Names(tree)
    return said.fill(leaves=some_of([names.spoken(path) for path in paths[:_LEAVES_NAMED]], count))
