"""The order of children that reads the fewest leaves, and the one that meets the worst moves first."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple, Unpack

from abgui.search import Window
from abgui.search.rules import Rules, first_window
from abgui.search.solving import TrueValues, require_values, solve
from abgui.support.message import Refusal, msg
from abgui.tree import Algorithm, CutRule, Node, Player, ReadingOrder, SettingChanges, Tree
from abgui.tree.edits import change_settings
from abgui.tree.tree import report_at
from abgui.tree.values import is_finite


def require_players_only(tree: Tree) -> None:
    """Refuse a tree with chance, where what an order saves depends on the sizes of values, not only their ranks."""
    if tree.searched.has_chance:
        raise Refusal(msg("Best and worst orders are not offered for trees with chance nodes."))


class _Proof(NamedTuple):
    leaves: int  # that it reads
    node: Node  # in the order that makes the search find it


class _BestOrder:
    """Finds the cheapest proof that a `winner` can get the root's value at a node or, with None, that both can."""

    def __init__(self, tree: Tree) -> None:
        self._values = TrueValues(tree)
        self._rules = self._values.rules
        self._goal = self._values.of(tree.root, 0)
        self.proof = cache(self._cheapest_proof)  # Equal subtrees are often one object.
        self.winner: Player | None = None  # at the root
        window = first_window(tree.settings)
        for player in Player:  # Outside the first window, it is enough to prove that one end of it is reached.
            if is_finite(end := window.end(player)) and not player.prefers(self._goal, end):
                self._goal, self.winner = end, player.other
                break

    def _cheapest_proof(self, node: Node, depth: int, winner: Player | None) -> _Proof:
        report_at(node)
        if not node.children:
            return _Proof(1, node)
        player, children = self._rules.player_of(node, depth), self._rules.in_order(node.children)
        if winner is player.other:  # It has to hold of every child.
            return self._joined(node, [self.proof(child, depth + 1, winner) for child in children])

        # One child proves what the player can get. For the exact value, the rest must then be no better.
        if winner is None and self._goal != self._rules.settings.best_possible(player):
            rest = [self.proof(child, depth + 1, player.other) for child in children]
        else:
            rest = [_Proof(0, child) for child in children]
        able = {
            rank: self.proof(child, depth + 1, winner)
            for rank, child in enumerate(children)
            if self._holds(child, depth + 1, winner)
        }
        first = min(able, key=lambda rank: able[rank].leaves - rest[rank].leaves)
        return self._joined(node, [able[first], *rest[:first], *rest[first + 1 :]])

    def _joined(self, node: Node, proofs: list[_Proof]) -> _Proof:
        children = tuple(proof.node for proof in self._rules.in_order(proofs))
        return _Proof(sum(proof.leaves for proof in proofs), node.copy_with(children=children))

    def _holds(self, node: Node, depth: int, winner: Player | None) -> bool:
        value = self._values.of(node, depth)
        return value == self._goal or (winner is not None and winner.prefers(value, self._goal))


def _leaves_read(tree: Tree, **changes: Unpack[SettingChanges]) -> int:
    return len(solve(change_settings(tree, **changes)).leaves_read)


def best_order(tree: Tree) -> Tree:
    """Reorder to read the fewest leaves under α ≥ β. Sorting is not enough: the cheaper refutation must be first."""
    require_players_only(tree)
    require_values(tree)
    now = _leaves_read(tree, algorithm=Algorithm.ALPHABETA, cut=CutRule.GE)
    order = _BestOrder(change_settings(tree.searched, algorithm=Algorithm.ALPHABETA))
    best = _beyond_the_limit_restored(tree, order.proof(tree.searched.root, 0, order.winner).node)
    return best if _leaves_read(best, algorithm=Algorithm.ALPHABETA, cut=CutRule.GE) < now else tree


def worst_order(tree: Tree) -> Tree:
    require_players_only(tree)
    require_values(tree)
    values = TrueValues(tree.searched)
    rules = values.rules

    @cache
    def worst_first(node: Node, depth: int) -> Node:
        report_at(node)
        if not node.children:
            return node
        highest_first = rules.player_of(node, depth).pick(False, True)
        children = rules.in_order(node.children)
        reading = sorted(children, key=lambda child: values.of(child, depth + 1), reverse=highest_first)
        return node.copy_with(children=tuple(worst_first(child, depth + 1) for child in rules.in_order(reading)))

    return _beyond_the_limit_restored(tree, worst_first(tree.searched.root, 0))


def _beyond_the_limit_restored(tree: Tree, reordered: Node) -> Tree:
    """Give each leaf of the searched tree, once `reordered`, what the depth limit had cut off under it."""
    if tree.limit is None:
        return replace(tree, root=reordered)
    originals = {tree.searched.root: tree.root}
    for _ in range(tree.limit):
        originals = {
            cut: whole
            for parent, original in originals.items()
            for cut, whole in zip(parent.children, original.children, strict=True)
        }

    @cache
    def restored(node: Node) -> Node:
        report_at(node)
        if not node.children:
            return originals.get(node, node)
        return node.copy_with(children=tuple(map(restored, node.children)))

    return replace(tree, root=restored(reordered))


def fewest_leaves(tree: Tree) -> int:
    """Count the leaves that the best order reads: each node starts with its cheapest refutation, or a best child.

    Only the root's value is then ever a bound worth having, so the windows to try are few.
    """
    require_players_only(tree)
    require_values(tree)
    searched = tree.searched
    values, rules = TrueValues(searched), Rules(searched)

    @cache
    def fewest(node: Node, depth: int, window: Window) -> int:
        report_at(node)
        if not node.children:
            return 1
        player, best = rules.player_of(node, depth), values.of(node, depth)
        worth = [values.of(child, depth + 1) for child in node.children]
        as_first = [fewest(child, depth + 1, window) for child in node.children]
        stops = [rules.stops(player, value, window.end(player.other)) for value in worth]
        if any(stops):
            return min(cost for cost, is_enough in zip(as_first, stops, strict=True) if is_enough)
        narrowed = window.with_end(player, player.better(window.end(player), best))
        as_later = [fewest(child, depth + 1, narrowed) for child in node.children]
        extra = [as_first[index] - as_later[index] for index, value in enumerate(worth) if value == best]
        return sum(as_later) + min(extra)

    return fewest(searched.root, 0, rules.first_window)


class LeavesRead(NamedTuple):
    by_minimax: int
    in_this_order: int
    backwards: int
    in_the_best_order: int


def leaves_read_by_order(tree: Tree) -> LeavesRead:
    require_players_only(tree)
    require_values(tree)
    pruned = change_settings(tree, algorithm=Algorithm.ALPHABETA)
    opposite = {ReadingOrder.LTR: ReadingOrder.RTL, ReadingOrder.RTL: ReadingOrder.LTR}
    return LeavesRead(
        by_minimax=tree.searched.root.leaves,
        in_this_order=_leaves_read(pruned),
        backwards=_leaves_read(pruned, order=opposite[tree.settings.order]),
        in_the_best_order=_leaves_read(best_order(pruned)),
    )
