"""The games, by their names in files and commands."""

from typing import Any

from abgui.games.board_game import BoardGame
from abgui.games.connect4 import ConnectFour
from abgui.games.grundy import Grundy
from abgui.games.nim import Nim
from abgui.games.tictactoe import TicTacToe
from abgui.tree import NodePath, Tree

AnyGame = BoardGame[Any]
GAMES: dict[str, type[AnyGame]] = {"tictactoe": TicTacToe, "connect4": ConnectFour, "nim": Nim, "grundy": Grundy}


def game_of(tree: Tree) -> AnyGame | None:
    """The game that a tree was grown from. None if there is none, or if only a later abgui knows it."""
    return GAMES[tree.game.name](tree.game) if tree.game and tree.game.name in GAMES else None


def game_at(tree: Tree, path: NodePath) -> tuple[AnyGame, Any] | None:
    """The tree's game and its position at a node, if the node's board shows one."""
    game = game_of(tree)
    if game is None:
        return None
    position = game.position_on(tree[path].board)
    return None if position is None else (game, position)
