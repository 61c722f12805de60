"""Large trees with published counts."""

from functools import cache

from abgui.games.expansion import game_tree
from abgui.tree.settings import GameRules
from abgui.tree.tree import Node, Tree

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


@cache
def _position(board):
    for a, b, c in LINES:
        if board[a] == board[b] == board[c] != " ":
            return Node(value=1 if board[a] == "X" else -1)
    mark = "X" if board.count(" ") % 2 else "O"
    moves = tuple(_position(board[:at] + mark + board[at + 1 :]) for at in range(9) if board[at] == " ")
    return Node(moves) if moves else Node(value=0)


def tic_tac_toe():
    return Tree(_position(" " * 9))


def game(name, start=None, first=None, **rules):
    return game_tree(GameRules(name, **rules), start, first)
