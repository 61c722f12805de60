"""Playing against the search. A tree's values need not tell a quick win from a slow one, but a player must."""

import random
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from abgui.explain.positions import why_scored
from abgui.explain.terms import move, move_into
from abgui.games.board_game import BoardGame
from abgui.games.expansion import continue_from
from abgui.games.game import Game, Move
from abgui.search import Trace
from abgui.search.solving import solve
from abgui.support.limits import MAX_LEVELS
from abgui.support.message import Message, joined, msg
from abgui.tree import CHANCE, Names, Node, NodePath, Player, Tree, Value
from abgui.tree.boards import Cell, cells_of
from abgui.tree.probabilities import shares_of
from abgui.tree.tree import report_at
from abgui.tree.values import negated


class _Prospect(NamedTuple):
    value: Value
    moves: int  # until the game ends or the search stops, if the winner hurries and the loser holds out

    def for_(self, player: Player) -> tuple[Value, int]:
        """The greater, the better for this player."""
        own = player.pick(self.value, -self.value)
        return own, -self.moves if own > 0 else self.moves if own < 0 else 0


def move_to_play(trace: Trace) -> NodePath:
    """Of the root's best moves, the quickest win or the longest defence, and otherwise the search's own."""
    tree = trace.tree
    if tree.has_chance or tree.root.empty or not trace.finds_the_value or not trace.best_line:
        return trace.best_line[:1]

    @cache  # Equal positions share their children.
    def best_of(children: tuple[Node, ...], player: Player, depth: int) -> _Prospect:
        best = max((prospect(child, depth + 1) for child in children), key=lambda each: each.for_(player))
        return best._replace(moves=best.moves + 1)

    def prospect(node: Node, depth: int) -> _Prospect:
        if node.score is not None:
            return _Prospect(node.score, 0)
        report_at(node)
        return best_of(node.children, trace.recording.rules.player_of(node, depth), depth)

    indexes = range(len(tree.root.children))[:: tree.settings.way]
    index = max(indexes, key=lambda each: prospect(tree.root.children[each], 1).for_(trace.root.player))
    best_of.cache_clear()  # It refers to itself, so it would otherwise keep the tree alive.
    return (index,)


def why_not_the_best_line(trace: Trace, played: NodePath) -> list[Message]:
    if played == trace.best_line[:1]:
        return []
    said = msg(
        "The best line starts with {first}. But {played} scores the same, and in play the search takes the quickest "
        "win and the longest defence."
    )
    return [said.fill(first=move(trace, trace.best_line[:1]), played=move(trace, played))]


class Round(NamedTuple):
    """What has happened since the user's last move."""

    user: Player
    searched: Tree  # in which the search chose its last move. If it has made none, that of the user's move.
    reply: NodePath  # that it chose there. Empty for none.
    board_before: str  # the last move
    now: Tree  # with the position on the board at its root
    events: list[Message]
    before: "Round | None" = None  # that Take Back returns to


def play_on(tree: Tree, game: Game[Any], user: Player) -> Round:
    """Let the search and chance play from the root, until it is the user's turn or the game is over."""
    played = Round(user, tree, (), "", tree, [])
    for _ in range(MAX_LEVELS):
        now = played.now
        if not now.root.children or now.player(()) is user:
            break
        if now.player(()) is CHANCE:
            weights = [float(shares_of(now.root).of(child)) for child in now.root.children]
            path: NodePath = tuple(random.choices(range(len(weights)), weights))
            played.events.append(msg("Chance gives {move}.", move=move_into(now, Names(now), path)))
        else:
            trace = solve(now)
            path = move_to_play(trace) or (0,)  # From a first window, it may have found no best move.
            played.events.append(msg("The search plays {move}.", move=move(trace, path)))
            played.events.extend(why_not_the_best_line(trace, path) if trace.best_line else [])
            played = played._replace(searched=now, reply=path)
        played = played._replace(board_before=now.root.board, now=continue_from(now, path, game))
    return played


def carried_over(played: Round, edited: Tree, game: Game[Any]) -> Round | None:
    """The same round once its tree has been edited, as by a change of depth. None if that has another position."""
    if played.now is played.searched or game.position_at(edited.root) != game.position_at(played.searched.root):
        return None
    now, reply = replace(played.now, settings=edited.settings), played.reply
    if not (reply and edited.has(reply) and edited[reply].move == played.searched[reply].move):
        reply = ()
    elif game.position_at(edited[reply]) == game.position_at(now.root):  # Chance has not played since.
        now = continue_from(edited, reply, game)
    said = msg("The moves that have been played stand. Your change counts from the next one.")
    return played._replace(searched=edited, reply=reply, now=now, events=[said])


def moves_open(played: Round, game: Game[Any]) -> list[Move[Any]]:
    """All the user's moves, those that symmetry leaves out of the tree included."""
    root = played.now.root
    position = game.position_at(root)
    is_the_users = root.value is None and position is not None and played.now.player(()) is played.user
    return game.moves(position) if is_the_users else []


def moves_at(cell: Cell, played: Round, game: Game[Any]) -> list[Move[Any]]:
    """The moves that a click on the board could mean. In the user's own game, it is those that change that cell."""
    root = played.now.root

    def cells(move: Move[Any]) -> list[Cell]:
        if isinstance(game, BoardGame):
            return game.cells_to_click(game.position_at(root), move.position)
        before, after = cells_of(root.board), cells_of(game.leaf(move.position, played.user).board)
        return [cell for cell in before | after if before.get(cell) != after.get(cell)]

    return [move for move in moves_open(played, game) if cell in cells(move)]


def how_it_stands(played: Round, game: Game[Any]) -> Message:
    now, side = played.now, game.side(played.user)
    if now.root.value is None:
        return msg("You are {side}, and it is your turn.", side=side)
    ending = why_scored(now, ())
    if ending is None:
        own = played.user.pick(now.root.value, negated(now.root.value))
        return msg(
            "The game is over: it is worth {own} to you, and {other} to the search.", own=own, other=negated(own)
        )
    if now.root.value == 0:
        return ending
    has_won = (now.root.value > 0) == (played.user is Player.MAX)
    return joined(" ", [ending, msg("You win.") if has_won else msg("The search wins.")])
