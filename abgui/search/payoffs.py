"""The second search, max^n: each player takes the child that pays them most, and nothing is ever cut.

With no cuts, a subtree's size gives its number of steps, so nothing has to be recorded but each node's payoffs.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from abgui.search.solving import what_is_missing, wrong_sum, wrong_sum_at
from abgui.support.message import Refusal, msg
from abgui.tree import Names, Node, NodePath, Seat, Tree
from abgui.tree.probabilities import shares_of
from abgui.tree.tree import report_at
from abgui.tree.values import Payoffs, is_finite, negated, spelt_like, sum_of_products


class MaxN:
    def __init__(self, tree: Tree, *, keeps_the_last: bool = False) -> None:
        """On a tie a player keeps the first child read, unless they `keeps_the_last`."""
        self._tree, self._keeps_the_last = tree, keeps_the_last
        self._found: dict[tuple[Node, int], Payoffs] = {}

    def payoffs_of(self, node: Node, depth: int) -> Payoffs:
        if not node.children:
            return node.payoffs
        if (node, depth) not in self._found:
            report_at(node)
            self._found[node, depth] = self.so_far(node, depth, len(node.children))[0]
        return self._found[node, depth]

    def so_far(self, node: Node, depth: int, count: int) -> tuple[Payoffs, int | None]:
        """What a node has after this many children, and the index of the one that it keeps. Chance keeps none."""
        indexes = range(len(node.children))[:: self._tree.settings.way][:count]
        brought = {index: self.payoffs_of(node.children[index], depth + 1) for index in indexes}
        player = node.player or self._tree.turn_on(depth)
        if not isinstance(player, Seat):
            return weighted_sums(node, brought), None
        best = max(reversed(indexes) if self._keeps_the_last else indexes, key=lambda index: brought[index][player - 1])
        return brought[best], best


def weighted_sums(chance: Node, outcomes: dict[int, Payoffs]) -> Payoffs:
    """For each player, the sum over these children, by their indexes, of probability × payoff."""
    shares = list(map(shares_of(chance).of, (chance.children[index] for index in outcomes)))
    columns = list(zip(*outcomes.values(), strict=True))
    if not all(is_finite(payoff) for payoffs in columns for payoff in payoffs):
        raise Refusal(msg("An average needs finite values, and a payoff under a chance node is infinite."))
    return tuple(spelt_like(sum_of_products(*zip(shares, each, strict=True)), *shares, *each) for each in columns)


class PayoffStep(NamedTuple):
    """The reading of a leaf or, with a `child`, the return from it to an inner node."""

    path: NodePath
    child: NodePath | None = None
    searched: int = 0  # children, that one included
    leaves_read: int = 0


def _steps_in(node: Node) -> int:
    return node.leaves + node.size - 1


class PayoffTrace:
    """Step 0 comes before the search, and the last gives its result."""

    def __init__(self, tree: Tree) -> None:
        if tree.root.empty:
            raise Refusal(what_is_missing(tree))
        if tree.has_chance and (path := wrong_sum_at(tree)) is not None:
            raise Refusal(wrong_sum(tree, Names(tree), path))
        self.tree, self._search = tree, MaxN(tree)
        self.result = self.payoffs(())
        self.last = _steps_in(tree.root) + 1

    @cached_property
    def names(self) -> Names:
        return Names(self.tree)

    def payoffs(self, path: NodePath) -> Payoffs:
        return self._search.payoffs_of(self.tree[path], len(path))

    def so_far(self, path: NodePath, count: int) -> tuple[Payoffs, int | None]:
        return self._search.so_far(self.tree[path], len(path), count)

    def choice(self, path: NodePath) -> int | None:
        """The index of the child that is chosen. None at a leaf or a chance node."""
        count = len(self.tree[path].children)
        return self.so_far(path, count)[1] if count else None

    @cached_property
    def best_line(self) -> NodePath:
        line: NodePath = ()
        while (index := self.choice(line)) is not None:
            line = (*line, index)
        return line

    def children(self, path: NodePath) -> list[NodePath]:
        """The paths of a node's children, in reading order."""
        return [(*path, index) for index in range(len(self.tree[path].children))][:: self.tree.settings.way]

    def inner_nodes(self) -> list[NodePath]:
        """The paths of the inner nodes, level by level."""
        return sorted((path for path, _ in self.tree.root.walk(lambda node: node.children)), key=len)

    def start(self, path: NodePath) -> int:
        """The first step at or under a node."""
        node, number = self.tree.root, 1
        for index in path:
            earlier = node.children[:index] if self.tree.settings.way > 0 else node.children[index + 1 :]
            node, number = node.children[index], number + sum(_steps_in(child) + 1 for child in earlier)
        return number

    def end(self, path: NodePath) -> int:
        return self.start(path) + _steps_in(self.tree[path]) - 1

    def searched_by(self, path: NodePath, number: int) -> int:
        """How many children of a node the search is back from, as of a step."""
        at, children = self.start(path) - 1, self.tree[path].children[:: self.tree.settings.way]
        for count, child in enumerate(children):
            if (at := at + _steps_in(child) + 1) > number:
                return count
        return len(children)

    def step(self, number: int) -> PayoffStep:
        """A step between the first and the last."""
        path: NodePath = ()
        first, leaves = 1, 0
        while self.tree[path].children:
            for count, child in enumerate(self.children(path), 1):
                back = first + _steps_in(self.tree[child])
                if number < back:
                    path = child
                    break
                first, leaves = back + 1, leaves + self.tree[child].leaves
                if number == back:
                    return PayoffStep(path, child, count, leaves)
        return PayoffStep(path, leaves_read=leaves + 1)

    def seat_at_work(self, number: int) -> Seat | None:
        """The player whose number counts at a step: at a leaf, the one who chooses just above it."""
        if not 0 < number < self.last:
            return None
        path, child, *_ = self.step(number)
        turn = self.tree.turn(path if child else path[:-1])
        return turn if isinstance(turn, Seat) and (child or path) else None

    @cached_property
    def is_zero_sum(self) -> bool:
        """True for two players whose payoffs are opposite at every leaf."""
        leaves = (node.payoffs for _, node in self.tree.root.walk() if not node.children)
        return len(self.result) == 2 and all(first == negated(second) for first, second in leaves)

    @cached_property
    def result_with_the_last_kept(self) -> Payoffs:
        return MaxN(self.tree, keeps_the_last=True).payoffs_of(self.tree.root, 0)

    def ties(self) -> Iterator[NodePath]:
        """The nodes at which a player has several best children."""
        for path in self.inner_nodes():
            if isinstance(seat := self.tree.turn(path), Seat):
                own = [self.payoffs(child)[seat - 1] for child in self.children(path)]
                if own.count(max(own)) > 1:
                    yield path
