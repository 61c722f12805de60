"""From a tree to its trace or to its true values, or to the reason that it cannot be searched."""

from collections.abc import Callable, Iterator
from itertools import islice

from abgui.search.algorithm import Search
from abgui.search.recorder import Call, Recorder
from abgui.search.recording import Recording
from abgui.search.rules import Rules
from abgui.search.trace import Trace
from abgui.support.message import Message, Refusal, formula, joined, msg, msg_n, some_of
from abgui.tree import CHANCE, INF, Algorithm, Names, Node, NodePath, Tree, Value
from abgui.tree.edits import change_settings
from abgui.tree.probabilities import likely_fractions, shares_of
from abgui.tree.tree import report_at

NOT_FOR_PAYOFFS = msg("This needs MAX and MIN, with one value at each leaf, and this is a tree of payoffs.")
_FRACTIONS_NAMED = 4

_LEAVES_NAMED = 12


def solve(tree: Tree, earlier: Trace | None = None) -> Trace:
    """Search a tree to its result. Leaves may be empty, provided that the search never needs them."""
    trace = search_so_far(tree, earlier)
    if trace.needed is not None:
        raise Refusal(_what_is_needed(trace, trace.needed))
    return trace


def search_so_far(tree: Tree, earlier: Trace | None = None) -> Trace:
    """Search a tree to its result, or up to the first empty leaf that is needed.

    `earlier` is the trace of a similar tree, such as this one before an edit. It can only save time.
    """
    if refusal := unsound_numbers(tree):
        raise Refusal(refusal)
    return Trace(Recording(tree.searched, earlier.recording if earlier else None), tree)


def solve_if_possible(tree: Tree) -> Trace | None:
    try:
        return solve(tree)
    except Refusal:
        return None


def require_values(tree: Tree) -> None:
    """Refuse a tree that has any empty leaf or missing estimate, for work that needs them all, or that is unsound."""
    if tree.searched.root.empty:
        raise Refusal(what_is_missing(tree))
    if refusal := unsound_numbers(tree):
        raise Refusal(refusal)


def unsound_numbers(tree: Tree) -> Message | None:
    """Say which values are outside the known range, or which averages cannot be made. None if all is well."""
    if tree.players:
        return NOT_FOR_PAYOFFS
    root, low, high = tree.searched.root, tree.settings.low, tree.settings.high
    strays = root.walk(lambda node: node.least < low or node.greatest > high)
    if outside := [(path, node) for path, node in strays if not node.children]:
        names = Names(tree)
        listed = []
        for path, leaf in outside[:_LEAVES_NAMED]:
            template = "{name} = {value}" if leaf.estimate is None else "{name} ≈ {value}"
            listed.append(formula(template, name=names.spoken(path), value=leaf.score))
        said = msg_n(
            "The leaf {leaves} is outside the known range, {low} to {high}.",
            "The leaves {leaves} are outside the known range, {low} to {high}.",
            len(outside),
        )
        return said.fill(leaves=some_of(listed, len(outside)), low=low, high=high)
    return why_not_negamax(tree) if tree.settings.is_negamax else _chance_refusal(tree)


def why_not_negamax(tree: Tree) -> Message | None:
    if (path := tree.searched.out_of_turn) is None:
        return None
    said = msg("Negamax needs players who take turns, but {player} plays twice running, at {parent} and {node}.")
    if tree.player(path) is CHANCE:
        said = msg("Negamax needs players who take turns, but {node} is a chance node.")
    names = Names(tree)
    said = said.fill(player=tree.player(path).name, parent=names.spoken(path[:-1]), node=names.spoken(path))
    return joined(" ", [said, msg("Choose another notation in the conventions.")])


def missing_estimates(tree: Tree) -> list[NodePath]:
    """The nodes that the depth limit stops at, and that have no estimate."""
    if tree.limit is None:
        return []
    return [path for path in _empty_leaves(tree) if tree[path].children]


def _empty_leaves(tree: Tree) -> Iterator[NodePath]:
    return (path for path, node in tree.searched.root.walk(lambda node: node.empty) if not node.children)


def _what_is_needed(trace: Trace, leaf: NodePath) -> Message:
    tree, empty = trace.whole, trace.tree.root.empty
    if not trace.leaves_read or not tree.settings.prunes:  # Nothing tells the empty leaves apart.
        return what_is_missing(tree)
    said = msg("The search needs the leaf {leaf}, which has no value yet.")
    if tree[leaf].children:
        said = msg("At depth {depth}, the search needs the node {leaf}, which has no estimate yet.", depth=tree.limit)
    others = [msg_n("{count} other is empty too.", "{count} others are empty too.", empty - 1)] if empty > 1 else []
    return joined(" ", [said.fill(leaf=trace.names.spoken(leaf)), *others])


def empty_leaves_named(tree: Tree, names: Names) -> list[object]:
    """The names of the first few empty leaves of the search, then how many others there are."""
    first = islice(_empty_leaves(tree), _LEAVES_NAMED)
    return some_of([names.spoken(path) for path in first], tree.searched.root.empty)


def what_is_missing(tree: Tree) -> Message:
    if tree.limit and tree.game and not tree.root.estimates:
        return msg("This game was built to its end, so it has no estimates. Build it to a depth instead.")
    names = Names(tree)
    if paths := missing_estimates(tree):
        return msg_n(
            "At depth {depth}, the node {leaves} has no estimate yet.",
            "At depth {depth}, the nodes {leaves} have no estimate yet.",
            len(paths),
            depth=tree.limit,
            leaves=some_of([names.spoken(path) for path in paths[:_LEAVES_NAMED]], len(paths)),
        )
    said = msg_n(
        "The leaf {leaves} has no value yet.", "The leaves {leaves} have no value yet.", tree.searched.root.empty
    )
    return said.fill(leaves=empty_leaves_named(tree, names))


def _chance_refusal(tree: Tree) -> Message | None:
    searched = tree.searched
    if not searched.has_chance:
        return None
    if (path := wrong_sum_at(searched)) is not None:
        return wrong_sum(tree, Names(tree), path)
    above_infinity = next((path for path, _ in _chance_nodes(searched, _has_infinity)), None)
    if above_infinity is not None:
        return _infinite_leaf(tree, above_infinity)
    if tree.settings.clamps:
        return msg("Fail-hard returns (hard) are not offered with chance nodes. Choose fail-soft in the conventions.")
    return None


def wrong_sum_at(tree: Tree) -> NodePath | None:
    """The first chance node whose probabilities do not add up."""
    typed = _chance_nodes(tree, lambda node: node.chance_marks)
    return next((path for path, node in typed if not shares_of(node).add_up), None)


def _chance_nodes(tree: Tree, wanted: Callable[[Node], object]) -> Iterator[tuple[NodePath, Node]]:
    for path, node in tree.root.walk(lambda node: node.children and wanted(node)):
        report_at(node)
        if tree.player(path) is CHANCE:
            yield path, node


def _has_infinity(node: Node) -> bool:
    return node.least == -INF or node.greatest == INF


def _infinite_leaf(tree: Tree, top: NodePath) -> Message:
    names, infinite = Names(tree), tree.searched[top].walk(_has_infinity, top)
    path, leaf = next((path, node) for path, node in infinite if not node.children)
    said = msg("{leaf} is {value}, under the chance node {node}, but an average needs finite values.")
    return said.fill(leaf=names.spoken(path), value=leaf.score, node=names.spoken(top))


def wrong_sum(tree: Tree, names: Names, path: NodePath) -> Message:
    """Say how the probabilities of a chance node fail to add up, with the fractions that were perhaps meant."""
    node = tree[path]
    shares = shares_of(node)
    if shares.typed > 1:
        said = msg("The probabilities under {node} add up to {total}, which is {gap} more than 1.")
    elif shares.typed < 1:
        said = msg("The probabilities under {node} add up to {total}, which is {gap} less than 1.")
    else:
        first = next(index for index, child in enumerate(node.children) if child.probability is None)
        said = msg("The probabilities under {node} already add up to 1, which leaves nothing for {child}.")
        said = said.fill(child=names.spoken((*path, first)))
    said = said.fill(node=names.spoken(path), total=shares.typed, gap=shares.gap)
    meant = likely_fractions(node)
    if not 0 < len(meant) <= _FRACTIONS_NAMED:
        return said
    swaps = [msg("{fraction} for {typed}", fraction=fraction, typed=typed) for typed, fraction in meant.items()]
    return formula("{said} {advice}", said=said, advice=msg("Did you mean {swaps}?", swaps=swaps))


class TrueValues(Search):
    """The one search, run as plain minimax, noting what each node returns. It knows no depth limit."""

    def __init__(self, tree: Tree) -> None:
        minimax = change_settings(tree, algorithm=Algorithm.MINIMAX)
        super().__init__(Rules(minimax), Recorder(minimax.settings, keeps_updates=False))
        self._calls: dict[tuple[Node, int], Call] = {}

    def of(self, node: Node, depth: int) -> Value:
        return self.value_of(node, depth, -INF, INF) if node.score is None else node.score

    def value_of(self, node: Node, depth: int, alpha: Value, beta: Value) -> Value:
        """Search a subtree only once, since equal ones are often one object."""
        if node.score is not None:
            return super().value_of(node, depth, alpha, beta)
        if (node, depth) not in self._calls:
            super().value_of(node, depth, alpha, beta)
            self._calls[node, depth] = self.recorder.ended_call
        self.recorder.recall(self._calls[node, depth])
        return self._calls[node, depth].returned
