"""Trees whose leaves give a number to each of several players: checking them, and making or changing one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import chain

from abgui.support.message import Refusal, excerpt, msg
from abgui.tree.bulk_edits import check_room_from, with_each_node
from abgui.tree.edits import replace_each, topmost
from abgui.tree.names import Names
from abgui.tree.navigation import column
from abgui.tree.players import CHANCE, MAX, MIN, Seat, Turn
from abgui.tree.tree import Node, NodePath, Tree, report_at
from abgui.tree.values import Payoffs, negated

FEWEST_PLAYERS, MOST_PLAYERS, LONGEST_NAME = 2, len(Seat), 24


def checked_players(names: Sequence[str]) -> tuple[str, ...]:
    if not FEWEST_PLAYERS <= len(names) <= MOST_PLAYERS:
        said = msg("A tree of payoffs has from {fewest} to {most} players.", fewest=FEWEST_PLAYERS, most=MOST_PLAYERS)
        raise Refusal(said)
    for rank, name in enumerate(names):
        if not (name.strip() and name.isprintable() and len(name) <= LONGEST_NAME):
            raise Refusal(msg("A player’s name has from 1 to {limit} characters, on one line.", limit=LONGEST_NAME))
        if name in names[:rank]:
            raise Refusal(msg("Two players are called “{name}”.", name=excerpt(name)))
    return tuple(names)


def may_play(tree: Tree, turn: Turn | None) -> bool:
    """Whether a level or a node of this tree can be given to this turn. None leaves a node to its level."""
    if isinstance(turn, Seat):
        return turn <= len(tree.players)
    return turn in (None, CHANCE) or not tree.players


def require_payoffs_to_fit(tree: Tree) -> Tree:
    """Refuse a tree whose leaves or turns are not those of its players, or of MAX and MIN if it names none."""
    count, seen = len(tree.players), set[Node]()

    if not all(may_play(tree, turn) for turn in tree.levels):
        raise Refusal(_WHO_PLAYS.fill(count=count) if count else _NEEDS_PLAYERS)
    for path, node in tree.root.walk(lambda node: node not in seen):
        seen.add(node)
        report_at(node)
        if not count and (node.payoffs or not may_play(tree, node.player)):
            raise Refusal(_NEEDS_PLAYERS)
        if not may_play(tree, node.player):
            raise Refusal(_WHO_PLAYS.fill(count=count))
        if count and (node.value is not None or node.estimate is not None or 0 < len(node.payoffs) != count):
            said = msg("With {count} players, each leaf needs {count} payoffs, and no other number. {node} has not.")
            raise Refusal(said.fill(count=count, node=Names(tree).spoken(path)))
    return tree


_NEEDS_PLAYERS = msg("Payoffs, and players with numbers, need the list of the players’ names.")
_WHO_PLAYS = msg("With {count} players, a level or a node belongs to a number from 1 to {count}, or to chance.")


def seat_of(turn: Turn) -> Turn:
    """MAX becomes the first player, and MIN the second."""
    return Seat.FIRST if turn is MAX else Seat.SECOND if turn is MIN else turn


def as_payoffs(tree: Tree, players: Sequence[str]) -> Tree:
    """An ordinary tree with (v, −v) for each v. Any more players get 0, and do not play in it yet."""

    def paid(node: Node) -> Node:
        payoffs = () if node.score is None else (node.score, negated(node.score), *[0] * (len(players) - 2))
        return node.copy_with(value=None, estimate=None, payoffs=payoffs, player=node.player and seat_of(node.player))

    tree = tree.searched
    height = max(tree.root.height, len(tree.levels)) if len(players) > 2 and tree.root.size > tree.root.empty else 0
    levels = map(tree.turn_on, range(height)) if height else tree.levels_from(0)
    return replace(
        tree,
        root=with_each_node(tree.root, paid),
        levels=tuple(map(seat_of, levels)),
        game=None,
        players=tuple(players),
    )


def with_players(tree: Tree, players: Sequence[str]) -> Tree:
    """Rename the players, or add or drop the last ones. Each level keeps its player, or goes to the first."""
    if not tree.players:
        return as_payoffs(tree, players)
    count = len(players)
    if count == len(tree.players):
        return replace(tree, players=tuple(players))

    def kept(turn: Turn) -> Turn:
        return Seat.FIRST if isinstance(turn, Seat) and turn > count else turn

    def resized(node: Node) -> Node:
        payoffs = node.payoffs and (*node.payoffs, *[0] * count)[:count]
        return node.copy_with(payoffs=payoffs, player=node.player and kept(node.player))

    levels = tuple(kept(tree.turn_on(depth)) for depth in range(max(tree.root.height, 1)))
    return replace(tree, root=with_each_node(tree.root, resized), levels=levels, players=tuple(players))


def change_payoffs(tree: Tree, paths: Iterable[NodePath], payoffs_for: Callable[[Node], Payoffs]) -> Tree:
    """Give new payoffs to each leaf under the paths, from left to right."""

    def changed(node: Node) -> Node:
        report_at(node)
        if node.children:
            return node.copy_with(children=tuple(map(changed, node.children)))
        return node.copy_with(payoffs=payoffs_for(node))

    return replace_each(tree, topmost(paths), lambda node: [changed(node)])


def fill_payoffs_from(tree: Tree, path: NodePath, rows: Sequence[Payoffs]) -> Tree:
    """Fill the leaves from this one on."""
    check_room_from(tree, path, len(rows))
    row = chain[Payoffs]([()] * column(tree, path), rows)
    return change_payoffs(tree, [()], lambda leaf: next(row, ()) or leaf.payoffs)
