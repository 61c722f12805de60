"""Edits that touch many nodes at once: whole shapes, levels and rows of values."""

import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import accumulate, chain, islice
from operator import mul

from abgui.support.limits import check_size
from abgui.support.message import Count, Refusal, msg_n
from abgui.tree.edits import replace_each, topmost
from abgui.tree.names import Names
from abgui.tree.navigation import column, inner_nodes_from
from abgui.tree.tree import Node, NodePath, Tree, report_at
from abgui.tree.values import Value, is_finite


def _rebuilt(node: Node, children: Iterable[Node]) -> Node:
    report_at(node)
    children = tuple(children)
    return node if children == node.children else node.copy_with(children=children)


def with_each_node(root: Node, edit: Callable[[Node], Node]) -> Node:
    @cache  # Equal subtrees stay one object.
    def changed(node: Node) -> Node:
        report_at(node)
        return edit(node.copy_with(children=tuple(map(changed, node.children))))

    new = changed(root)
    changed.cache_clear()  # It refers to itself, so it would otherwise keep the old tree alive.
    return new


def regular_root(shape: Sequence[int], values: Sequence[Value] = ()) -> Node:
    """A tree with the same branching across each level, and all its leaves filled or none."""
    check_size(len(shape), 1)
    check_size(len(shape), sum(accumulate(shape, mul, initial=1)))
    root = Node()
    for branching in reversed(shape):
        root = Node((root,) * branching)
    if values:
        check_row_fits(root, len(values))
    return fill_from(Tree(root), (), values).root


def check_row_fits(root: Node, given: int) -> None:
    if given != root.leaves:
        said = msg_n(
            "This shape needs {count} value, and the row has {given}.",
            "This shape needs {count} values, and the row has {given}.",
            root.leaves,
            given=Count(given),
        )
        raise Refusal(said)


def change_leaves(tree: Tree, paths: Iterable[NodePath], value_for: Callable[[Node], Value | None]) -> Tree:
    """Give a new number to each leaf under the paths, from left to right. An estimate stays an estimate."""

    def changed(node: Node) -> Node:
        if node.children:
            return _rebuilt(node, map(changed, node.children))
        value = value_for(node)
        return node if value is node.score and not node.payoffs else node.scored(value)

    return replace_each(tree, topmost(paths), lambda node: [changed(node)])


def with_no_empty_leaf(tree: Tree) -> Tree:
    """The tree with its least value in each empty leaf of the search. It must have some value."""
    searched = tree.searched.root
    empty = [path for path, node in searched.walk(lambda node: node.empty) if not node.children]
    return replace_each(tree, empty, lambda node: [node.scored(searched.least)]) if empty else tree


def without_numbers(tree: Tree) -> Tree:
    """The tree with no value and no estimate anywhere."""

    def bare(node: Node) -> Node:
        return node.copy_with(children=tuple(map(bare, node.children)), value=None, estimate=None)

    return replace(tree, root=bare(tree.root))


def shuffle_leaves(tree: Tree) -> Tree:
    """Shuffle the leaves' numbers. An infinite one stays where it is, since it could not go under a chance node."""

    def is_shuffled(node: Node) -> bool:
        return node.score is not None and is_finite(node.score)

    scores = [node.score for _, node in tree.root.walk() if is_shuffled(node)]
    random.shuffle(scores)
    return change_leaves(tree, [()], lambda leaf: scores.pop() if is_shuffled(leaf) else leaf.score)


def check_room_from(tree: Tree, path: NodePath, given: int) -> None:
    """Values that would be left over are refused rather than dropped."""
    room = tree.root.leaves - column(tree, path)
    if given > room:
        said = msg_n(
            "The row has {given} values, but there is only {count} leaf from here on.",
            "The row has {given} values, but there are only {count} leaves from here on.",
            room,
            given=Count(given),
        )
        raise Refusal(said)


def fill_from(tree: Tree, path: NodePath, values: Sequence[Value]) -> Tree:
    """Fill the leaves from this one on."""
    check_room_from(tree, path, len(values))
    if not values:
        return tree
    row = chain([None] * column(tree, path), values)
    return change_leaves(tree, [()], lambda leaf: leaf.score if (new := next(row, None)) is None else new)


def estimate_from(tree: Tree, path: NodePath, estimates: Sequence[Value]) -> Tree:
    """Give estimates to this inner node, and to the next ones on its level."""
    paths = list(islice(inner_nodes_from(tree, path), len(estimates)))
    if len(paths) < len(estimates):
        said = msg_n(
            "The row has {given} values, but this level has only {count} inner node from here on.",
            "The row has {given} values, but this level has only {count} inner nodes from here on.",
            len(paths),
            given=Count(len(estimates)),
        )
        raise Refusal(said)
    row = iter(estimates)
    return replace_each(tree, paths, lambda node: [node.scored(next(row))])


def _change_level(node: Node, depth: int, edit: Callable[[Node], Node]) -> Node:
    if not depth:
        return edit(node)
    if node.height < depth:
        return node
    return _rebuilt(node, (_change_level(child, depth - 1, edit) for child in node.children))


def _count_level(node: Node, depth: int) -> int:
    return sum(_count_level(child, depth - 1) for child in node.children) if depth else 1


def add_children_to_level(tree: Tree, depth: int, count: int) -> Tree:
    check_size(depth + 1, tree.root.size + count * _count_level(tree.root, depth))
    blanks = (Node(),) * (count - 1)

    def grown(node: Node) -> Node:
        return node.copy_with(value=None, children=(*node.children, node.handed_down(), *blanks))

    return replace(tree, root=_change_level(tree.root, depth, grown))


def remove_bottom_level(tree: Tree) -> Tree:
    depth = max(tree.root.height - 1, 0)
    return replace(tree, root=_change_level(tree.root, depth, lambda node: _rebuilt(node, ())))


def as_placed(subtree: Tree, host: Tree, depth: int) -> Node:
    """Fit a pasted subtree to its depth. Players follow the levels there, but with chance, each keeps its kind."""

    def placed(node: Node, below: int) -> Node:
        if not node.children:
            return node
        report_at(node)
        kind = node.player or subtree.turn_on(below)
        children = tuple(placed(child, below + 1) for child in node.children)
        return node.copy_with(children=children, player=None if kind is host.turn_on(depth + below) else kind)

    return placed(subtree.root, 0) if subtree.has_chance else subtree.root


def mirror(tree: Tree, paths: Iterable[NodePath]) -> Tree:
    def mirrored(node: Node) -> Node:
        return _rebuilt(node, map(mirrored, reversed(node.children)))

    return replace_each(tree, topmost(paths), lambda node: [mirrored(node)])


def fix_letters(tree: Tree) -> Tree:
    """Make the letters on show into names, so that they stay with their nodes."""
    letters = Names(tree).letters()
    above = {path[:depth] for path in letters for depth in range(len(path))}

    def named(node: Node, path: NodePath) -> Node:
        if path in above:
            children = tuple(named(child, (*path, index)) for index, child in enumerate(node.children))
            node = node.copy_with(children=children)
        return node.copy_with(name=letters[path]) if path in letters else node

    return replace(tree, root=named(tree.root, ()))


def letter_afresh(tree: Tree) -> Tree:
    """Drop every name, so that the nodes are A, B, C… again."""

    def unnamed(node: Node) -> Node:
        report_at(node)
        return node.copy_with(name="", children=tuple(map(unnamed, node.children))) if node.named else node

    return replace(tree, root=unnamed(tree.root))
