"""From a position to a tree, and from a tree to a deeper one. Equal positions share their nodes."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from functools import cache, partial
from graphlib import CycleError, TopologicalSorter
from itertools import count
from typing import Any, Generic

from abgui.games.catalogue import GAMES
from abgui.games.game import Game, Move, Position
from abgui.support.limits import MAX_BYTES, MAX_LEVELS, MAX_NODES, check_size
from abgui.support.message import Count, Message, Refusal, msg
from abgui.support.progress import collector_paused, report
from abgui.tree import CHANCE, GameRules, Kind, Node, NodePath, Player, Tree
from abgui.tree.edits import make_root, replace_each, topmost
from abgui.tree.players import kind_of_turn, swapped
from abgui.tree.tree import report_at

_BYTES_BESIDE_A_BOARD = 86  # for each node of a file, on average
_POSITIONS_A_REPORT = 50
_MOST_POSITIONS = 200_000  # positions of a user's game, each of which is played in their Python

_Builder = Callable[[Position, Kind, int, int | None], Node]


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
    shape = Tree(levels=(mover,), game=rules)
    with collector_paused():
        return replace(shape, root=Expansion(game, shape.level).subtree(position, mover, 0, rules.depth))


class Expansion(Generic[Position]):
    """Builds the nodes under a position, each distinct position once. A depth of None is the end of the game."""

    def __init__(self, game: Game[Position], level: Callable[[int], Kind]) -> None:
        """`level` says who plays on each level of the tree. A node where another does is given its own player."""
        self._game = game
        self._level = level
        self._moves: dict[Position, list[Move[Position]]] = {}
        self._nodes: dict[tuple[Position, Kind, int, int | None], Node] = {}

    def subtree(
        self, position: Position, mover: Kind, at: int, depth: int | None, above: frozenset[Position] = frozenset()
    ) -> Node:
        """The tree of a position that stands on level `at`, under the positions `above`, or a refusal if too large."""
        if self._game.is_irregular and self._can_come_back(position, depth, above):
            self._nodes_left = _MOST_POSITIONS
            return self._unshared(position, mover, at, depth, above)
        if depth != 1:
            self._require_room(position, mover, depth)
        return self._node(position, mover, at, depth)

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

    def _require_room(self, start: Position, mover: Kind, depth: int | None) -> None:
        """Count the nodes level by level, before building any. The tree must fit in a file too."""
        most_in_a_file = MAX_BYTES // (len(self._game.leaf(start, mover).board) + _BYTES_BESIDE_A_BOARD)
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

    def _node(self, position: Position, mover: Kind, at: int, depth: int | None) -> Node:
        """The node of a position, with no move: each edge into it gets a copy, which has the same children."""
        key = position, mover, at if self._game.is_irregular else 0, depth  # In abgui's own, players only alternate.
        if key not in self._nodes:
            if not len(self._nodes) % _POSITIONS_A_REPORT:
                report(0)
            self._nodes[key] = self._new_node(position, mover, at, depth, self._node)
        return self._nodes[key]

    def _new_node(self, position: Position, mover: Kind, at: int, depth: int | None, child: _Builder[Position]) -> Node:
        game, left, children = self._game, None if depth is None else depth - 1, []
        leaf = game.leaf(position, mover)
        if leaf.value is not None:
            return leaf
        for move in self.moves(position) if depth != 0 else ():
            below = child(move.position, game.turn(move.position) or swapped(mover), at + 1, left)
            children.append(below.copy_with(move=move.name, probability=move.probability))
        has_its_own_player = game.is_irregular and mover is not self._level(at)
        return leaf.copy_with(children=tuple(children), player=mover if has_its_own_player else None)

    def _can_come_back(self, start: Position, depth: int | None, above: frozenset[Position]) -> bool:
        """True if some position that is within reach leads back to itself, or to one of those `above`."""
        leads_to: dict[Position, list[Position]] = {}
        level = [start]
        for _ in range(MAX_LEVELS if depth is None else depth):
            if len(leads_to) + len(level) > _MOST_POSITIONS:
                raise _too_many_to_play()
            self._game.prepare(level)
            leads_to |= {position: [move.position for move in self.moves(position)] for position in level}
            reached = dict.fromkeys(after for position in level for after in leads_to[position])
            if not above.isdisjoint(reached):
                return True
            level = [position for position in reached if position not in leads_to]
        try:
            TopologicalSorter(leads_to).prepare()
        except CycleError:
            return True
        return False

    def _unshared(
        self, position: Position, mover: Kind, at: int, depth: int | None, above: frozenset[Position]
    ) -> Node:
        """What is under a position depends on those above it, so no two nodes can share it."""
        self._nodes_left -= 1
        if not self._nodes_left % _POSITIONS_A_REPORT:
            report(0)
        if self._nodes_left < 0:
            raise _too_many_to_play()
        check_size(at, 1)
        if position in above:
            return self._game.repeated(position)
        return self._new_node(position, mover, at, depth, partial(self._unshared, above=above | {position}))


def _too_many_to_play() -> Refusal:
    said = msg("That tree would need more than {limit} positions of your game. Give a smaller depth.")
    return Refusal(said.fill(limit=Count(_MOST_POSITIONS)))


@collector_paused()
def grow(tree: Tree, paths: Iterable[NodePath], game: Game[Any]) -> Tree:
    """Add a move under each unfinished leaf at or below these nodes. A whole game is played out to its end."""
    grower, tops = _Grower(tree, game, down_to=None), topmost(paths)
    in_turn = iter(tops)
    grown = replace_each(tree, tops, lambda node: [grower.grown_at(node, next(in_turn))])
    if grown.root.size == tree.root.size:
        raise Refusal(msg("Nothing can grow here: it takes a leaf whose board is an unfinished position of the game."))
    return grown


@collector_paused()
def continue_from(tree: Tree, path: NodePath, game: Game[Any] | None) -> Tree:
    """Make a node the root, and look as far ahead of it as we did of the old one."""
    rest = make_root(tree, path)
    if game is None or (game.rules.depth is None and not game.is_irregular):
        return rest
    depth = game.rules.depth and max(game.rules.depth, tree.root.horizon or 0)
    rules = tree.game and replace(tree.game, depth=depth)
    grown = replace(rest, root=_Grower(rest, game, depth).grown_at(rest.root, ()), game=rules)
    return _with_its_own_levels(grown) if game.is_irregular else grown


def _with_its_own_levels(tree: Tree) -> Tree:
    """Give each level to whoever plays most on it. After an extra turn, the old levels would name the other."""
    levels, nodes = list[Kind](), [tree.root]
    while nodes := [node for node in nodes if node.value is None]:
        players = Counter(kind_of_turn(node.player or tree.level(len(levels))) for node in nodes)
        levels.append(players.most_common(1)[0][0])
        nodes = list(dict.fromkeys(child for node in nodes for child in node.children))

    @cache
    def marked(node: Node, depth: int) -> Node:
        if node.value is not None:
            return node
        report_at(node)
        player, children = node.player or tree.level(depth), tuple(marked(child, depth + 1) for child in node.children)
        return node.copy_with(children=children, player=None if player is levels[depth] else player)

    if all(level is tree.level(depth) for depth, level in enumerate(levels)):
        return tree
    return replace(tree, root=marked(tree.root, 0), levels=tuple(levels))


def after_move(tree: Tree, move: Move[Any], game: Game[Any]) -> Tree:
    """Continue from a move of the root, which may be one that symmetry has left out of the tree."""
    for index, child in enumerate(tree.root.children):
        if child.move == move.name and game.position_at(child) in (move.position, None):
            return continue_from(tree, (index,), game)
    depth = game.rules.depth and max(game.rules.depth, tree.root.horizon or 0) - 1
    mover = game.turn(move.position) or swapped(tree.player(()))
    child = Expansion(game, tree.level).subtree(move.position, mover, 1, depth)
    return continue_from(replace(tree, root=tree.root.copy_with(children=(child,))), (0,), game)


class _Grower:
    def __init__(self, tree: Tree, game: Game[Any], down_to: int | None) -> None:
        """Grow the leaves down to a depth or, with None, by one move each."""
        self._tree = tree
        self._game = game
        self._down_to = down_to
        self._expansion = Expansion(game, tree.level)
        self._done: dict[tuple[Node, int, frozenset[Any]], Node] = {}

    def grown_at(self, node: Node, path: NodePath) -> Node:
        above: frozenset[Any] = frozenset()
        for depth in range(len(path)):
            above = self._with(above, self._tree[path[:depth]])
        return self._grown(node, len(path), above)

    def _with(self, above: frozenset[Any], node: Node) -> frozenset[Any]:
        return above | {self._game.position_at(node)} if self._game.is_irregular else above

    def _grown(self, node: Node, depth: int, above: frozenset[Any]) -> Node:
        if self._game.is_irregular and node.value is not None:
            node = self._unless_it_repeats(node, depth, above)
        if node.value is not None or depth == self._down_to:
            return node
        if (node, depth, above) not in self._done:
            report_at(node)
            below = self._with(above, node)
            children = tuple(self._grown(child, depth + 1, below) for child in node.children) or self._moves(
                node, depth, above
            )
            grown = node if children == node.children else node.copy_with(children=children)
            check_size(depth + grown.height, grown.size)
            self._done[node, depth, above] = grown
        return self._done[node, depth, above]

    def _unless_it_repeats(self, leaf: Node, depth: int, above: frozenset[Any]) -> Node:
        """A line starts at the root, so a repeat of a position that is no longer above it is an ordinary node again."""
        game, position = self._game, self._game.position_at(leaf)
        if position is None or position in above or not (mover := game.turn(position)):
            return leaf
        if leaf.name != game.repeated(position).name:  # The user has given it that value.
            return leaf
        player = None if mover is self._tree.level(depth) else mover
        return game.leaf(position, mover).copy_with(move=leaf.move, probability=leaf.probability, player=player)

    def _moves(self, leaf: Node, depth: int, above: frozenset[Any]) -> tuple[Node, ...]:
        position = self._game.position_at(leaf)
        if position is None:
            return ()
        further: int | None = 1 if self._down_to is None else self._down_to - depth
        if self._game.rules.depth is None:
            further = None
        turn = self._game.turn(position)
        mover = turn or kind_of_turn(leaf.player or self._tree.turn_on(depth))
        if mover is CHANCE and turn is None:  # Nothing says whose matches those would be.
            return ()
        return self._expansion.subtree(position, mover, depth, further, above - {position}).children
