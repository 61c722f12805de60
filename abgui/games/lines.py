"""Games where X and O take turns to fill a grid, until one has a line. A position is its board."""

import re
from abc import abstractmethod
from functools import cache
from string import ascii_lowercase
from typing import ClassVar

from abgui.games.board_game import Axes, BoardGame
from abgui.games.game import Move
from abgui.support.limits import MAX_BOARD
from abgui.support.message import Message, Refusal, excerpt, msg
from abgui.support.progress import report
from abgui.tree import Player
from abgui.tree.boards import EMPTY, Cell


def size_of(board: str) -> tuple[int, int]:
    """Count a board's columns, then its rows."""
    return len(board.partition("/")[0]), board.count("/") + 1


def put(board: str, place: int, mark: str) -> str:
    """Put a mark at a place, which is an index in the board's text."""
    return board[:place] + mark + board[place + 1 :]


def cell_at(board: str, place: int) -> Cell:
    return Cell(*divmod(place, board.index("/") + 1))


def place_of(board: str, cell: Cell) -> int:
    return cell.row * (board.index("/") + 1) + cell.column


def mirrored(board: str) -> str:
    return "/".join(row[::-1] for row in board.split("/"))


def next_mark(board: str) -> str:
    return "O" if board.count("X") > board.count("O") else "X"


@cache
def _names(columns: int, rows: int) -> dict[int, str]:
    """Name each place as on a chessboard: a1 is at the bottom left."""
    return {
        row * (columns + 1) + column: f"{ascii_lowercase[column]}{rows - row}"
        for row in range(rows)
        for column in range(columns)
    }


def cell_name(board: str, place: int) -> str:
    return _names(*size_of(board))[place]


def _strides(columns: int) -> tuple[int, ...]:
    """The steps from a place to the next of a line: across, then down to the left, straight down, and to the right."""
    return 1, columns, columns + 1, columns + 2


@cache
def all_lines(columns: int, rows: int, length: int) -> list[range]:
    """List the places of each possible line. One that would leave the grid meets a slash, which is no cell."""
    cells = _names(columns, rows)
    lines = [range(first, first + length * stride, stride) for first in cells for stride in _strides(columns)]
    return [line for line in lines if all(place in cells for place in line)]


@cache
def _any_line(columns: int, length: int) -> re.Pattern[str]:
    """A pattern for a winning line. It is many times faster than `all_lines`, and every position is tested."""
    ways = (rf"(?:.{{{stride - 1}}}\1){{{length - 1}}}" for stride in _strides(columns))
    return re.compile(f"([XO])(?:{'|'.join(ways)})")


class LineGame(BoardGame[str]):
    length: ClassVar[int]  # of a winning line
    has_an_estimate = True

    @abstractmethod
    def free_places(self, board: str) -> list[int]:
        """Where the next mark can go, in the order of the moves."""

    @abstractmethod
    def check_grid(self, board: str) -> None:
        """Refuse a board of the wrong size, or with a mark where none could be."""

    def could_be_last(self, board: str, place: int) -> bool:
        return True

    def _mark_with_a_line(self, board: str) -> str | None:
        found = _any_line(board.index("/"), self.length).search(board)
        return found[1] if found else None

    def is_over(self, position: str) -> bool:
        return EMPTY not in position or self._mark_with_a_line(position) is not None

    def moves(self, position: str) -> list[Move[str]]:
        if self.is_over(position):
            return []
        mark, names = next_mark(position), _names(*size_of(position))
        return [Move(names[place], put(position, place, mark)) for place in self.free_places(position)]

    def winner(self, position: str, mover: Player) -> Player | None:
        return {"X": Player.MAX, "O": Player.MIN, None: None}[self._mark_with_a_line(position)]

    def how_it_ended(self, position: str, mover: Player) -> Message:
        if mark := self._mark_with_a_line(position):
            return msg("{mark} has {length} in a row, and wins.", mark=mark, length=self.length)
        return msg("The board is full, and it is a draw.")

    def turn(self, position: str) -> Player:
        return Player.MAX if next_mark(position) == "X" else Player.MIN

    def side(self, player: Player) -> str:
        return player.pick("X", "O")

    def spare_moves(self, position: str) -> int:
        return position.count(EMPTY)

    def rules_in_words(self) -> list[Message]:
        return [msg("A win earns one more for each cell that is still empty.")] if self.rules.sooner else []

    def cells_to_click(self, before: str, after: str) -> list[Cell]:
        return [cell_at(before, place) for place, mark in enumerate(before) if mark != after[place]]

    def winning_lines(self, position: str) -> list[tuple[Cell, Cell]]:
        if not self._mark_with_a_line(position):
            return []
        return [
            (cell_at(position, line[0]), cell_at(position, line[-1]))
            for line in all_lines(*size_of(position), self.length)
            if {position[place] for place in line} in ({"X"}, {"O"})
        ]

    def axes(self, position: str) -> Axes:
        columns, rows = size_of(position)
        return Axes([str(rows - row) for row in range(rows)], list(ascii_lowercase[:columns]))

    def board(self, position: str) -> str:
        return position

    def set_up_board(self, text: str) -> str:
        board = "/".join(text.upper().replace("/", " ").split())
        if stray := re.search(r"[^XO./]", board):
            said = msg("“{text}” cannot be on this board. Use X, O, and a dot for an empty cell.")
            raise Refusal(said.fill(text=stray[0]))
        if len(set(map(len, board.split("/")))) > 1 or "/" not in board or len(board) > MAX_BOARD:
            said = msg("“{text}” is not a grid. Write rows of one length, from the top, with / between them.")
            raise Refusal(said.fill(text=excerpt(text)))
        return board

    def read_board(self, board: str) -> str:
        if self.set_up_board(board) != board:
            raise Refusal(msg("This is not a board of the game."))
        self.check_grid(board)
        crosses, noughts = board.count("X"), board.count("O")
        if crosses - noughts not in (0, 1):
            said = msg(
                "The board has {crosses} X and {noughts} O. As X starts, there must be as many X as O, or one more."
            )
            raise Refusal(said.fill(crosses=crosses, noughts=noughts))
        return board

    def read(self, text: str) -> str:
        board = self.read_board(self.set_up_board(text))
        winners = {board[place_of(board, first)] for first, _ in self.winning_lines(board)}
        if len(winners) > 1:
            raise Refusal(msg("X and O both have a line, but the game ends at the first."))
        if next_mark(board) in winners:
            raise Refusal(msg("{mark} has a line, but the other player has moved since.", mark=next_mark(board)))
        if self._can_arise(board, set()):
            return board
        if winners:
            raise Refusal(msg("No order of moves leads to this board without the game ending sooner."))
        raise Refusal(msg("No order of moves leads to this board, with X first and the players taking turns."))

    def _can_arise(self, board: str, dead_ends: set[str]) -> bool:
        """Whether a game can reach this board, found by taking the moves back one at a time."""
        if "X" not in board:
            return True
        report(0)
        last = self.side(self.turn(board).other)
        for place, mark in enumerate(board):
            if mark == last and self.could_be_last(board, place):
                before = put(board, place, EMPTY)
                if before not in dead_ends and not self._mark_with_a_line(before):
                    if self._can_arise(before, dead_ends):
                        return True
                    dead_ends.add(before)
        return False
