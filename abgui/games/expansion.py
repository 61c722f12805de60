"""From a position to a tree, and from a tree to a deeper one. Equal positions share their nodes."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import replace
from itertools import count
from typing import Generic

from abgui.games.catalogue import GAMES, AnyGame, game_of
from abgui.games.game import Game, Move, Position
from abgui.support.limits import MAX_BYTES, MAX_LEVELS, MAX_NODES, check_size
from abgui.support.message import Count, Message, Refusal, msg
from abgui.support.progress import collector_paused, report
from abgui.tree import CHANCE, GameRules, Node, NodePath, Player, Tree
from abgui.tree.edits import make_root, replace_each, topmost
from abgui.tree.tree import report_at

_BYTES_BESIDE_A_BOARD = 86  # for each node of a file, on average
_POSITIONS_A_REPORT = 50


class TooLarge(Refusal):
    def __init__(self, cause: Message, fitting_depth: int) -> None:
        super().__init__(msg("{cause} A depth of {depth} fits.", cause=cause, depth=fitting_depth))


def game_tree(rules: GameRules, start: str | None = None, first: Player | None = None) -> Tree:
    """Build a game's tree. `start` is a position as typed, and `first` who moves there if the board does not say."""
    game = GAMES[rules.name](rules)
    position = game.read(game.start if start is None else start)
    mover = game.turn(position) or first or Player.MAX
    if first not in (None, mover):
        said = msg("On this board it is {mark}’s turn, so {player} starts.")
        raise Refusal(said.fill(mark=game.side(mover), player=mover.name))
    expansion = Expansion(game)
    with collector_paused():
        expansion.require_room(position, rules.depth)
        return Tree(expansion.node(position, mover, rules.depth), (mover,), game=rules)


class Expansion(Generic[Position]):
    """Builds the nodes under a position, each distinct position once. A depth of None is the end of the game."""

    def __init__(self, game: Game[Position]) -> None:
        self._game = game
        self._moves: dict[Position, list[Move[Position]]] = {}
        self._nodes: dict[tuple[Position, Player, int | None], Node] = {}

    def moves(self, position: Position) -> list[Move[Position]]:
        if position not in self._moves:
            if not len(self._moves) % _POSITIONS_A_REPORT:
                report(0)
            moves = self._game.moves(position)
            if self._game.rules.symmetry:
                firsts: dict[Hashable, Move[Position]] = {}
                for move in moves:
                    firsts.setdefault(self._game.likeness(move.position), move)
                moves = list(firsts.values())
            self._moves[position] = moves
        return self._moves[position]

    def require_room(self, start: Position, depth: int | None) -> None:
        """Count the nodes level by level, before building any. The tree must fit in a file too."""
        most_in_a_file = MAX_BYTES // (len(self._game.board(start)) + _BYTES_BESIDE_A_BOARD)
        level, total = Counter([start]), 1
        for done in count():
            if done == depth or not level:
                return
            below: Counter[Position] = Counter()
            for position, copies in level.items():
                moves = self.moves(position)
                total += copies * len(moves)
                if total > MAX_NODES:
                    raise TooLarge(msg("That tree would have more than {limit} nodes.", limit=Count(MAX_NODES)), done)
                if total > most_in_a_file:
                    raise TooLarge(msg("With its boards, that tree would be too large to save."), done)
                if moves and done == MAX_LEVELS:
                    raise TooLarge(msg("That tree would have more than {limit} levels.", limit=MAX_LEVELS), done)
                for move in moves:
                    below[move.position] += copies
            level = below

    def node(self, position: Position, mover: Player, depth: int | None) -> Node:
        """The node of a position, with no move: each edge into it gets a copy, which has the same children."""
        if (position, mover, depth) not in self._nodes:
            if not len(self._nodes) % _POSITIONS_A_REPORT:
                report(0)
            self._nodes[position, mover, depth] = self._new_node(position, mover, depth)
        return self._nodes[position, mover, depth]

    def _new_node(self, position: Position, mover: Player, depth: int | None) -> Node:
        game = self._game
        board = game.board(position)
        if game.is_over(position):
            return Node(value=game.score(game.winner(position, mover)), board=board)
        estimate = None if game.rules.depth is None else game.estimate(position)
        if depth == 0:
            return Node(estimate=estimate, board=board)
        other, left = mover.other, None if depth is None else depth - 1
        children = (self.node(move.position, other, left).copy_with(move=move.name) for move in self.moves(position))
        return Node(tuple(children), estimate=estimate, board=board)


@collector_paused()
def grow(tree: Tree, paths: Iterable[NodePath]) -> Tree:
    """Add a move under each unfinished leaf at or below these nodes. A whole game is played out to its end."""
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
        """Grow the leaves down to a depth or, with None, by one move each."""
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
