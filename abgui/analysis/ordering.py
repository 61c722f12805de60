"""The order of children that reads the fewest leaves, and the one that meets the worst moves first."""

from dataclasses import replace
from functools import cache

from abgui.search.solving import solve
from abgui.tree.edits import change_settings, report_at
from abgui.tree.tree import Node, Player, Tree
from abgui.tree.values import Value

# What has to be proved of a node: that it is at least the root's value (1), at most (−1), or both (0).
_BOTH = 0


class _Orderer:
    def __init__(self, tree: Tree) -> None:
        self._tree, self._goal = tree, solve(tree).root.value
        self._way = tree.settings.way
        # Equal subtrees are often one object, so each is worked out once.
        self.value, self._proof = cache(self._value), cache(self._cheapest_proof)

    def _side(self, node: Node, depth: int) -> int:
        return 1 if (node.player or self._tree.level(depth)) is Player.MAX else -1

    def _value(self, node: Node, depth: int) -> Value:
        report_at(node)
        if node.value is not None:
            return node.value
        return (max if self._side(node, depth) > 0 else min)(self.value(child, depth + 1) for child in node.children)

    def _cheapest_proof(self, node: Node, depth: int, claim: int) -> tuple[int, Node]:
        """The leaves in the smallest proof of a true claim, and the order that makes the search find it."""
        report_at(node)
        if not node.children:
            return 1, node
        side, children = self._side(node, depth), list(node.children[:: self._way])
        if claim == -side:  # It has to hold of every child.
            proofs = [self._proof(child, depth + 1, claim) for child in children]
            return sum(cost for cost, _ in proofs), replace(
                node, children=tuple(each for _, each in proofs)[:: self._way]
            )

        # One child proves what the player can get. For the exact value, the rest must then be no better.
        settings = self._tree.settings
        if claim == _BOTH and self._goal != (settings.high if side > 0 else settings.low):
            rest = [self._proof(child, depth + 1, -side) for child in children]
        else:
            rest = [(0, child) for child in children]
        able = [rank for rank, child in enumerate(children) if self._holds(child, depth + 1, claim)]
        first = min(able, key=lambda rank: self._proof(children[rank], depth + 1, claim)[0] - rest[rank][0])
        proofs = [self._proof(children[first], depth + 1, claim), *rest[:first], *rest[first + 1 :]]
        return sum(cost for cost, _ in proofs), replace(node, children=tuple(each for _, each in proofs)[:: self._way])

    def _holds(self, node: Node, depth: int, claim: int) -> bool:
        value = self.value(node, depth)
        return value == self._goal or (claim != _BOTH and (value > self._goal) == (claim > 0))

    def best(self) -> Node:
        return self._proof(self._tree.root, 0, _BOTH)[1]

    def worst(self, node: Node, depth: int) -> Node:
        report_at(node)
        if not node.children:
            return node
        reading = sorted(
            node.children[:: self._way],
            key=lambda child: self.value(child, depth + 1),
            reverse=self._side(node, depth) < 0,
        )
        return replace(node, children=tuple(self.worst(child, depth + 1) for child in reading[:: self._way]))


def best_order(tree: Tree) -> Tree:
    """The minimum under α ≥ β. Sorting by value is not enough: of two refutations, the cheaper should come first."""
    best = replace(tree, root=_Orderer(tree).best())
    default_rule = (change_settings(each, algorithm="alphabeta", cut="ge") for each in (tree, best))
    now, fewest = (len(solve(each).leaves_read) for each in default_rule)
    return best if fewest < now else tree


def worst_order(tree: Tree) -> Tree:
    return replace(tree, root=_Orderer(tree).worst(tree.root, 0))


def leaves_read_by_order(tree: Tree) -> list[int]:
    """With minimax, this order, the other direction, and the best order."""
    pruned = change_settings(tree, algorithm="alphabeta")
    backwards = change_settings(pruned, order="rtl" if tree.settings.order == "ltr" else "ltr")
    return [tree.root.leaves, *(len(solve(each).leaves_read) for each in (pruned, backwards, best_order(pruned)))]
