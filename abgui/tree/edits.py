"""What a user can do to a tree. Each edit is a pure function that copies one path and shares the rest."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from operator import itemgetter
from typing import Unpack

from abgui.support.message import Count, Refusal, msg_n
from abgui.support.progress import collector_paused
from abgui.tree.boards import checked_board
from abgui.tree.players import Seat, Turn, swapped
from abgui.tree.settings import SettingChanges
from abgui.tree.tree import Node, NodePath, Tree, is_within, report_at
from abgui.tree.values import Value


def change(tree: Tree, path: NodePath, edit: Callable[[Node], Node]) -> Tree:
    return replace_each(tree, [path], lambda node: [edit(node)])


def replace_each(tree: Tree, paths: Iterable[NodePath], edit: Callable[[Node], Sequence[Node]]) -> Tree:
    """Put any number of nodes in the place of each one at these paths, deepest first. The root must give one.

    Each parent is copied once, however many of its children change.
    """

    def rebuilt(node: Node, depth: int, within: list[NodePath]) -> Sequence[Node]:
        if len(within) > 1:  # Copying a single path is never long work.
            report_at(node)
        below = [path for path in within if len(path) > depth]
        if below:
            children: list[Node] = []
            kept_from = 0
            for index, group in groupby(below, key=itemgetter(depth)):
                children += node.children[kept_from:index]
                children += rebuilt(node.children[index], depth + 1, list(group))
                kept_from = index + 1
            node = node.copy_with(children=(*children, *node.children[kept_from:]))
        return edit(node) if len(below) < len(within) else [node]

    with collector_paused():
        (root,) = rebuilt(tree.root, 0, sorted(paths))
    return replace(tree, root=root)


def _spliced(node: Node, start: int, stop: int, children: Sequence[Node]) -> Node:
    return node.copy_with(value=None, children=(*node.children[:start], *children, *node.children[stop:]))


def substitute(tree: Tree, path: NodePath, nodes: Sequence[Node]) -> Tree:
    """Put any number of nodes in the place of one that is not the root."""
    return change(tree, path[:-1], lambda parent: _spliced(parent, path[-1], path[-1] + 1, nodes))


def insert(tree: Tree, path: NodePath, nodes: Sequence[Node]) -> Tree:
    """Add nodes, the first of them at `path`."""
    return change(tree, path[:-1], lambda parent: _spliced(parent, path[-1], path[-1], nodes))


def add_node(tree: Tree, path: NodePath) -> Tree:
    """Add an empty leaf at `path`. A leaf that becomes a parent hands its value down, so that it is not lost."""
    return insert(tree, path, [tree[path[:-1]].handed_down()])


def topmost(paths: Iterable[NodePath]) -> list[NodePath]:
    """The paths from left to right, without those that lie under another."""
    tops: list[NodePath] = []
    for path in sorted(paths):
        if not (tops and is_within(path, tops[-1])):
            tops.append(path)
    return tops


def delete(tree: Tree, paths: Iterable[NodePath]) -> Tree:
    """Remove subtrees. The root stays, emptied."""
    tops = topmost(paths)
    if tops == [()]:
        return replace(tree, root=tree.root.copy_with(value=None, children=()))
    return replace_each(tree, tops, lambda _: [])


def landing(path: NodePath, parent: NodePath, index: int) -> NodePath:
    """Where `move` leaves a subtree, once the gap that it left has closed."""
    target, depth = [*parent, index], len(path) - 1
    if is_within(parent, path[:-1]) and target[depth] > path[depth]:
        target[depth] -= 1
    return tuple(target)


def move(tree: Tree, path: NodePath, parent: NodePath, index: int) -> Tree:
    """Put a subtree before the child of `parent` that is now at `index`."""
    assert not is_within(parent, path)
    return insert(delete(tree, [path]), landing(path, parent, index), [tree[path]])


def insert_above(tree: Tree, path: NodePath) -> Tree:
    """Insert a parent above a node. It takes over the edge from the old one, with its move and its probability."""
    return change(tree, path, lambda node: Node((_off_its_edge(node),), move=node.move, probability=node.probability))


def _off_its_edge(node: Node) -> Node:
    return node.copy_with(move="", probability=None)


def unwrap(tree: Tree, path: NodePath) -> Tree:
    """Remove a node and put its children in its place. The root can go only if it has a single child."""
    children = tree[path].children
    return substitute(tree, path, children) if path else replace(tree, root=children[0])


def duplicate(tree: Tree, paths: Iterable[NodePath]) -> Tree:
    return replace_each(tree, topmost(paths), lambda node: [node, node])


def duplicated_paths(paths: Iterable[NodePath]) -> list[NodePath]:
    """Where `duplicate` puts the copies: each original pushes along whatever is to its right."""
    tops = topmost(paths)
    copied: dict[NodePath, list[int]] = {}  # Under each parent, in order.
    for top in tops:
        copied.setdefault(top[:-1], []).append(top[-1])
    return [
        tuple(index + bisect_right(copied.get(top[:depth], ()), index) for depth, index in enumerate(top))
        for top in tops
    ]


def _takes_children(node: Node) -> bool:
    """Whether pasting goes under this node: an inner one, or a leaf that keeps its estimate or board as a parent."""
    return bool(node.children) or (not node.is_settled and (node.estimate is not None or bool(node.board)))


def graft(tree: Tree, path: NodePath, nodes: Sequence[Node]) -> Tree:
    """Paste: under an inner node, in the place of an empty leaf, or beside a leaf that has a value to lose."""
    target = tree[path]
    if _takes_children(target):
        return insert(tree, (*path, len(target.children)), nodes)
    if target.is_settled and path:
        return substitute(tree, path, [target, *nodes])
    if target.is_settled:  # The root keeps its name, and hands its value down.
        return insert(tree, (0,), [target.copy_with(name=""), *nodes])
    if path and target.probability is not None and len(nodes) == 1:  # The edge stays.
        return substitute(tree, path, [nodes[0].copy_with(probability=target.probability)])
    if path:
        return substitute(tree, path, nodes)
    return replace(tree, root=nodes[0]) if len(nodes) == 1 else insert(tree, (0,), nodes)


def grafted_paths(tree: Tree, path: NodePath, count: int) -> list[NodePath]:
    """Where `graft` puts this many nodes."""
    target = tree[path]
    if _takes_children(target) or not path:
        parent, first = path, len(target.children)
    else:
        parent, first = path[:-1], path[-1]
    if target.is_settled:
        first += 1
    elif tree.root.size == 1 and count == 1 and not _takes_children(target):
        return [()]
    return [(*parent, first + rank) for rank in range(count)]


def set_value(tree: Tree, path: NodePath, value: Value | None) -> Tree:
    assert not tree[path].children
    return change(tree, path, lambda leaf: leaf.copy_with(value=value, estimate=None))


def set_estimate(tree: Tree, path: NodePath, estimate: Value | None) -> Tree:
    return change(tree, path, lambda node: node.copy_with(value=None, estimate=estimate))


def set_score(tree: Tree, path: NodePath, score: Value | None) -> Tree:
    """Set a node's number. A value stays a value, and an estimate an estimate."""
    return change(tree, path, lambda node: node.scored(score))


def clear_scores(tree: Tree, paths: Iterable[NodePath]) -> Tree:
    return replace_each(tree, paths, lambda node: [node.scored(None)])


def set_board(tree: Tree, path: NodePath, board: str) -> Tree:
    return change(tree, path, lambda node: node.copy_with(board=checked_board(board)))


def make_root(tree: Tree, path: NodePath) -> Tree:
    """Keep one subtree, with the same players."""
    return replace(tree, root=_off_its_edge(tree[path]), levels=tree.levels_from(len(path)))


def rename(tree: Tree, path: NodePath, name: str) -> Tree:
    return change(tree, path, lambda node: node.copy_with(name=name))


def label_move(tree: Tree, path: NodePath, move: str) -> Tree:
    return change(tree, path, lambda node: node.copy_with(move=move))


def set_player(tree: Tree, paths: Iterable[NodePath], player: Turn | None) -> Tree:
    return replace_each(tree, paths, lambda node: [node.copy_with(player=player)])


def set_probabilities(tree: Tree, path: NodePath, probabilities: Sequence[Value | None]) -> Tree:
    """Set the probability of the edge into this node, and of the next ones from the same parent."""
    parent, first = path[:-1], path[-1]
    room = len(tree[parent].children) - first
    if len(probabilities) > room:
        said = msg_n(
            "The row has {given} probabilities, but there is only {count} outcome from here on.",
            "The row has {given} probabilities, but there are only {count} outcomes from here on.",
            room,
            given=Count(len(probabilities)),
        )
        raise Refusal(said)
    paths, row = [(*parent, first + rank) for rank in range(len(probabilities))], iter(probabilities)
    return replace_each(tree, paths, lambda node: [node.copy_with(probability=next(row))])


def set_level(tree: Tree, depth: int, kind: Turn) -> Tree:
    """Change who plays at one level only. Those that do not exist yet will alternate below the last."""
    levels = [tree.turn_on(level) for level in range(max(tree.root.height, depth + 1))]
    levels[depth] = kind
    return replace(tree, levels=tuple(levels))


def flip_level(tree: Tree, depth: int) -> Tree:
    """Give a level to the next player."""
    turn = tree.turn_on(depth)
    return set_level(tree, depth, Seat(turn % len(tree.players) + 1) if isinstance(turn, Seat) else swapped(turn))


def swap_players(tree: Tree) -> Tree:
    def other(turn: Turn) -> Turn:
        return turn if isinstance(turn, Seat) else swapped(turn)

    def with_swaps(node: Node) -> Node:
        report_at(node)
        children = tuple(map(with_swaps, node.children))
        if node.player is None and children == node.children:
            return node
        return node.copy_with(children=children, player=other(node.player) if node.player else None)

    return replace(tree, root=with_swaps(tree.root), levels=tuple(map(other, tree.levels_from(0))))


def change_settings(tree: Tree, **changes: Unpack[SettingChanges]) -> Tree:
    return replace(tree, settings=replace(tree.settings, **changes))


def widen_range(tree: Tree) -> Tree:
    """Stretch the known range just enough to hold every leaf."""
    settings, root = tree.settings, tree.searched.root
    return change_settings(tree, range=(min(settings.low, root.least), max(settings.high, root.greatest)))
