"""Looking further into a game whose tree may have been edited. What is already drawn is kept."""

from collections.abc import Iterable
from dataclasses import replace

from abgui.games.catalogue import AnyGame, game_of
from abgui.games.expansion import Expansion
from abgui.support.limits import check_size
from abgui.support.memory import collector_paused
from abgui.support.message import Refusal, msg
from abgui.tree.edits import make_root, replace_each, topmost
from abgui.tree.players import CHANCE
from abgui.tree.tree import Node, NodePath, Tree, report_at


@collector_paused()
def grow(tree: Tree, paths: Iterable[NodePath]) -> Tree:
    """One more move under each unfinished leaf at or below these nodes. A whole game is played out to its end."""
    game = game_of(tree)
    assert game
    grower, tops = _Grower(tree, game, down_to=None), topmost(paths)
    depths = map(len, tops)
    grown = replace_each(tree, tops, lambda node: [grower.grown(node, next(depths))])
    if grown.root.size == tree.root.size:
        raise Refusal(msg("Nothing can grow here: it takes a leaf whose board is an unfinished position of the game."))
    return grown


@collector_paused()
def continue_from(tree: Tree, path: NodePath) -> Tree:
    """Make a node the root, and look as far ahead of it as we did of the old one."""
    rest, game = make_root(tree, path), game_of(tree)
    if game is None or game.rules.depth is None:
        return rest
    depth = max(game.rules.depth, tree.root.horizon or 0)
    return replace(rest, root=_Grower(rest, game, depth).grown(rest.root, 0), game=replace(game.rules, depth=depth))


class _Grower:
    def __init__(self, tree: Tree, game: AnyGame, down_to: int | None) -> None:
        """With no depth to go down to, each leaf gains one move."""
        self._tree = tree
        self._game = game
        self._down_to = down_to
        self._expansion = Expansion(game)
        self._done: dict[tuple[Node, int], Node] = {}

    def grown(self, node: Node, depth: int) -> Node:
        if node.value is not None or depth == self._down_to:
            return node
        if (node, depth) not in self._done:
            report_at(node)
            children = tuple(self.grown(child, depth + 1) for child in node.children) or self._moves(node, depth)
            grown = self._done[node, depth] = node if children == node.children else node.copy_with(children=children)
            check_size(depth + grown.height, grown.size)
        return self._done[node, depth]

    def _moves(self, leaf: Node, depth: int) -> tuple[Node, ...]:
        position = self._game.position_on(leaf.board)
        if position is None:
            return ()
        further: int | None = 1 if self._down_to is None else self._down_to - depth
        if self._game.rules.depth is None:
            further = None
        if further != 1:
            self._expansion.require_room(position, further)
        mover = self._game.turn(position) or leaf.player or self._tree.level(depth)
        if mover is CHANCE:  # Nothing says whose matches those would be.
            return ()
        return self._expansion.node(position, mover, further).children
