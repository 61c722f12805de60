"""Whether a tree proves how the real game ends. Only its boards count, since anything else may have been edited."""

from functools import cache
from typing import Any, NamedTuple

from abgui.games.catalogue import AnyGame, game_at
from abgui.tree import CHANCE, Node, Player, Tree, Value
from abgui.tree.tree import report_at


class Ending(NamedTuple):
    winner: Player | None  # None for a draw


def proven_ending(tree: Tree, value: Value, best_move: int) -> Ending | None:
    """The ending that a search's value and best move stand for, if they hold against every legal reply."""
    found = game_at(tree, ())
    if found is None:
        return None
    game, position = found
    mover = tree.player(())
    if mover is CHANCE or game.turn(position) is mover.other:
        return None
    for winner in (Player.MAX, Player.MIN, None):
        score = game.score(winner)
        stands_for_it = value == score or (game.rules.sooner and winner is not None and winner.prefers(value, score))
        if stands_for_it and (winner or not tree.has_chance):  # An average of 0 is no draw.
            after_the_best = tree.root.copy_with(children=(tree.root.children[best_move],))
            players = [winner] if winner else list(Player)  # A draw must be within the reach of both.
            for player in players:
                start = after_the_best if player is mover else tree.root
                if not _Proof(game, player, score).holds(start, position, mover):
                    return None
            return Ending(winner)
    return None


class _Proof:
    """Checks that one player can get a score, or better, by the legal moves that the tree draws."""

    def __init__(self, game: AnyGame, player: Player, score: Value) -> None:
        self._game = game
        self._player = player
        self._score = score
        self.holds = cache(self._holds)  # Equal positions share their nodes.

    def _holds(self, node: Node, position: Any, mover: Player) -> bool:
        report_at(node)
        game = self._game
        if game.is_over(position):
            return not self._player.prefers(self._score, game.score(game.winner(position, mover)))
        if not node.children:
            return False
        legal = {game.board(move.position): move.position for move in game.moves(position)}
        drawn = {child.board: child for child in node.children if child.board in legal}
        answers = (self.holds(child, legal[board], mover.other) for board, child in drawn.items())
        if mover is self._player:
            return any(answers)
        if len(drawn) < len(legal):  # Each missing reply must be a mirror image of one that is there.
            covered = {game.likeness(legal[board]) for board in drawn}
            if not covered.issuperset(map(game.likeness, legal.values())):
                return False
        return all(answers)
