"""What a tree's shape alone decides of the cuts: which leaves could be skipped, and values that skip chosen ones.

It all comes from one fact. A node can stop early only once the other player has a bound, and they have one as soon
as one of their nodes above is past its first child. Values are taken to be finite.
"""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from abgui.analysis.what_if import between
from abgui.explain.language import Mark
from abgui.explain.terms import LETTERS, mention
from abgui.search import Window
from abgui.search.rules import Rules
from abgui.support.message import Count, Message, Refusal, msg, msg_n, some_of
from abgui.tree import Algorithm, Names, Node, NodePath, Player, Tree, Value
from abgui.tree.edits import change_settings
from abgui.tree.navigation import leaf_paths
from abgui.tree.tree import report_at
from abgui.tree.values import as_decimal, is_finite

_LEAVES_NAMED = 24

Holders = frozenset[Player]  # the players who have a bound when the search comes to a node


class BareShape:
    """A tree as alpha-beta searches it, whatever its values. One with chance is refused."""

    def __init__(self, tree: Tree) -> None:
        if tree.searched.has_chance:
            raise Refusal(msg("Under chance, the cuts depend on the sizes of the values, and not on the shape alone."))
        if not tree.searched.root.children:
            raise Refusal(msg("This tree has no inner node."))
        self.whole = tree
        self.tree = change_settings(tree.searched, algorithm=Algorithm.ALPHABETA)
        self.names = Names(tree)
        self.rules = Rules(self.tree)
        settings, (alpha, beta) = self.tree.settings, self.rules.first_window
        # A player stops at their end of the known range, just as if the other had a bound there.
        self.start = Window(max(alpha, settings.low), min(beta, settings.high))
        self.holders_at_the_start = frozenset(player for player in Player if is_finite(self.start.end(player)))

    def children(self, path: NodePath) -> list[NodePath]:
        """The paths of a node's children, in reading order."""
        return [(*path, index) for index in self.rules.in_order(range(len(self.tree[path].children)))]

    def player(self, path: NodePath) -> Player:
        return self.rules.player_of(self.tree[path], len(path))

    def named(self, leaves: list[NodePath]) -> list[object]:
        return some_of([self.mention(leaf) for leaf in leaves[:_LEAVES_NAMED]], len(leaves))

    def mention(self, path: NodePath) -> Mark:
        return mention(self.tree, self.names, path)


class _Stop(NamedTuple):
    """The highest node that could stop before it comes to a leaf."""

    node: NodePath
    bound_from: NodePath | None  # None if the bound is known from the start


def _later_moves(shape: BareShape, leaf: NodePath) -> Iterator[NodePath]:
    """The nodes above a leaf at which the way to it is not through the first child, from the root down."""
    return (leaf[:depth] for depth in range(len(leaf)) if shape.children(leaf[:depth])[0] != leaf[: depth + 1])


def _possible_stop(shape: BareShape, leaf: NodePath) -> _Stop | None:
    bounds: dict[Player, NodePath | None] = dict.fromkeys(shape.holders_at_the_start)
    for node in _later_moves(shape, leaf):
        player = shape.player(node)
        if player.other in bounds:
            return _Stop(node, bounds[player.other])
        bounds[player] = node
    return None


def prunable_leaves(shape: BareShape) -> list[NodePath]:
    """The leaves that some values would let alpha-beta skip, from the left: all but Knuth and Moore's minimal tree."""

    def under(path: NodePath, holders: Holders) -> Iterator[NodePath]:
        report_at(shape.tree[path])
        for rank, child in enumerate(shape.children(path)):
            player = shape.player(path)
            if rank and player.other in holders:
                yield from (leaf for leaf, node in shape.tree[child].walk(path=child) if not node.children)
            else:
                yield from under(child, holders | {player} if rank else holders)

    return sorted(under((), shape.holders_at_the_start))


def about_prunable(shape: BareShape, prunable: list[NodePath]) -> list[Message]:
    """Say which leaves could be skipped, and why the others cannot, in a paragraph each."""
    skippable = set(prunable)
    others = [leaf for leaf in leaf_paths(shape.tree) if leaf not in skippable]
    could = msg_n(
        "Of the {total} leaves, one could be skipped: {leaves}.",
        "Of the {total} leaves, {count} could be skipped: {leaves}.",
        len(prunable),
        total=Count(shape.tree.root.leaves),
    )
    rule = msg(
        "A node can stop only after its first child, and only if the other player already has a bound. "
        "They have one once a node of theirs, higher up, has finished with its first child."
    )
    if shape.holders_at_the_start:
        rule = msg(
            "A node can stop only after its first child, and only if the other player already has a bound. They have "
            "one from the first window or the known range, or once a node of theirs has finished with its first child."
        )
    always = msg_n(
        "No node on the way to {leaves} can stop before it, so it is read whatever the values.",
        "No node on the way to {leaves} can stop before them, so they are read whatever the values.",
        len(others),
    )
    first = could.fill(leaves=shape.named(prunable)) if prunable else msg("No values would let alpha-beta skip a leaf.")
    return [first, rule, always.fill(leaves=shape.named(others))]


def about_one_leaf(shape: BareShape, leaf: NodePath) -> Message:
    """Say how one leaf could be skipped, or why it is always read."""
    later = list(_later_moves(shape, leaf))
    if stop := _possible_stop(shape, leaf):
        said = msg("{leaf} could be skipped: {node} can stop before it, against a bound that is known from the start.")
        if stop.bound_from is not None:
            said = shape.player(stop.bound_from).pick(
                msg("{leaf} could be skipped: by then {rival} has an α, so {node} can stop before it."),
                msg("{leaf} could be skipped: by then {rival} has a β, so {node} can stop before it."),
            )
            said = said.fill(rival=shape.mention(stop.bound_from))
        return said.fill(leaf=shape.mention(leaf), node=shape.mention(stop.node))
    if not later:
        return msg("{leaf} is always read, since it comes first.", leaf=shape.mention(leaf))
    player = shape.player(later[0])
    return msg(
        "{leaf} is always read. A first child is never cut, and at {nodes}, {letter} is still {end}.",
        leaf=shape.mention(leaf),
        nodes=[shape.mention(node) for node in later],
        letter=LETTERS[player.other],
        end=player.other.worst,
    )


class _Aim(Enum):
    """Where a node's value is to fall, against the window that it receives."""

    INSIDE = auto()
    TOO_LOW = auto()
    TOO_HIGH = auto()


def usual_skips(shape: BareShape, *, not_all: bool = False) -> list[NodePath]:
    """Leaves that some values skip, to start from: those of the best order, as far as the shape lets them be."""
    skipped = prunable_leaves(shape)
    if not_all and len(skipped) > 1:  # They would answer the question of which leaves could be skipped.
        skipped = skipped[:-1] if shape.tree.settings.way < 0 else skipped[1:]
    while skipped:
        with suppress(Refusal):
            with_values_that_skip(shape, skipped)
            break
        skipped = skipped[1:] if shape.tree.settings.way < 0 else skipped[:-1]
    return skipped


def with_values_that_skip(shape: BareShape, skipped: Collection[NodePath]) -> Tree:
    """The tree with values for which alpha-beta skips exactly these leaves, or a refusal if there are none."""
    finder = _ValueFinder(shape, set(skipped))
    aims = finder.possible_aims((), shape.holders_at_the_start)
    finder.fill((), shape.start, aims[0])
    values = finder.values
    if not shape.holders_at_the_start:  # Only their order counts, so small whole numbers will do.
        ranks = {value: rank for rank, value in enumerate(sorted(set(values.values())), 1)}
        values = {leaf: ranks[value] for leaf, value in values.items()}
    unread = next(iter(values.values()))  # Any value will do.

    def filled(node: Node, path: NodePath) -> Node:
        if shape.whole.is_searched_as_leaf(path):
            return node.scored(values.get(path, unread))
        return node.copy_with(
            children=tuple(filled(child, (*path, index)) for index, child in enumerate(node.children))
        )

    return replace(shape.whole, root=filled(shape.whole.root, ()))


class _ValueFinder:
    def __init__(self, shape: BareShape, skipped: set[NodePath]) -> None:
        self._shape = shape
        read = [leaf for leaf in leaf_paths(shape.tree) if leaf not in skipped]
        self._visited = {leaf[:depth] for leaf in read for depth in range(len(leaf) + 1)}
        self.possible_aims = cache(self._possible_aims)
        self.values: dict[NodePath, Value] = {}

    def _searched(self, path: NodePath) -> list[NodePath]:
        """The children that are to be searched, or a refusal if no one cut leaves those."""
        shape, children = self._shape, self._shape.children(path)
        searched = [child for child in children if child in self._visited]
        if not searched:
            raise Refusal(msg("The search reads one leaf at least."))
        if searched != children[: len(searched)]:
            gap = next(child for child in children if child not in searched)
            said = msg(
                "{skipped} cannot be skipped if {later} is searched: a cut skips all the children that are left."
            )
            raise Refusal(said.fill(skipped=shape.mention(gap), later=shape.mention(searched[-1])))
        return searched

    def _possible_aims(self, path: NodePath, holders: Holders) -> list[_Aim]:
        """Where a node's value can fall if the search makes the wanted cuts under it. Never empty."""
        if not self._shape.tree[path].children:
            beyond = {Player.MAX: _Aim.TOO_LOW, Player.MIN: _Aim.TOO_HIGH}
            return [_Aim.INSIDE, *(beyond[player] for player in Player if player in holders)]
        player, searched = self._shape.player(path), self._searched(path)
        too_good, too_bad = _too_good(player), _too_good(player.other)
        options = self._options(path, holders)
        for child, own in zip(searched[:-1], options, strict=False):
            if own == [too_good]:
                said = msg("No values give those cuts: the cut under {child} would stop {node} too.")
                raise Refusal(said.fill(child=self._shape.mention(child), node=self._shape.mention(path)))
        if len(searched) < len(self._shape.children(path)):
            if too_good in options[-1]:
                return [too_good]
            said = msg("No values give those cuts: {node} cannot stop after {child}.")
            raise Refusal(said.fill(child=self._shape.mention(searched[-1]), node=self._shape.mention(path)))
        possible = {
            _Aim.INSIDE: options[-1] != [too_good] and any(_Aim.INSIDE in own for own in options),
            too_bad: all(too_bad in own for own in options),
            too_good: too_good in options[-1],
        }
        return [aim for aim in possible if possible[aim]]

    def _options(self, path: NodePath, holders: Holders) -> list[list[_Aim]]:
        later = holders | {self._shape.player(path)}
        return [
            self.possible_aims(child, later if rank else holders) for rank, child in enumerate(self._searched(path))
        ]

    def fill(self, path: NodePath, window: Window, aim: _Aim) -> Value:
        """Give values to the leaves that are read under a node, and return the node's own."""
        if not self._shape.tree[path].children:
            self.values[path] = self._value_for(aim, window)
            return self.values[path]
        player, searched = self._shape.player(path), self._searched(path)
        too_good, too_bad = _too_good(player), _too_good(player.other)
        holders = frozenset(each for each in Player if is_finite(window.end(each)))
        best = player.worst
        for child, options in zip(searched, self._options(path, holders), strict=True):
            if aim is too_good and child == searched[-1]:
                own = too_good
            else:
                own = _Aim.INSIDE if aim is not too_bad and _Aim.INSIDE in options else too_bad
            best = player.better(best, self.fill(child, window, own))
            window = window.with_end(player, player.better(window.end(player), best))
        return best

    def _value_for(self, aim: _Aim, window: Window) -> Value:
        settings = self._shape.tree.settings
        ends = {
            _Aim.INSIDE: window,
            _Aim.TOO_LOW: (settings.low, window.alpha),
            _Aim.TOO_HIGH: (window.beta, settings.high),
        }
        value = Fraction(between(*ends[aim]))
        return value.numerator if value.denominator == 1 else as_decimal(value)


def _too_good(player: Player) -> _Aim:
    """Where a child's value falls if it stops a node of this player."""
    return player.pick(_Aim.TOO_HIGH, _Aim.TOO_LOW)
