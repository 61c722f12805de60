"""Tic-tac-toe, estimated by the lines that are still open to each player, or as Russell and Norvig do."""

from abgui.games.lines import LineGame, all_lines, mirrored, next_mark, place_of, put, size_of
from abgui.support.message import Message, Refusal, msg, msg_n
from abgui.tree.boards import EMPTY, Cell
from abgui.tree.settings import Estimate


def _open_lines(board: str, opponent: str) -> int:
    return sum(all(board[place] != opponent for place in line) for line in all_lines(3, 3, 3))


def _lines_begun(board: str) -> list[int]:
    """X₂, X₁, O₂ and O₁ of Russell and Norvig: the lines with two marks, or one, of a player and none of the other."""
    lines = ["".join(board[place] for place in line).replace(EMPTY, "") for line in all_lines(3, 3, 3)]
    return [lines.count(marks) for marks in ("XX", "X", "OO", "O")]


def _turned(board: str) -> str:
    return "/".join("".join(column) for column in zip(*reversed(board.split("/")), strict=True))


class TicTacToe(LineGame):
    title = msg("Tic-tac-toe")
    start = ".../.../..."
    how_to_set_up = msg("Click a square to play there, and a mark to take it back.")
    options = ("sooner", "estimate")
    length = 3
    win_among_estimates = 100

    def free_places(self, board: str) -> list[int]:
        return [place for place, mark in enumerate(board) if mark == EMPTY]

    def estimate(self, position: str) -> int:
        if self.rules.estimate is Estimate.RUSSELL_NORVIG:
            twos, ones, their_twos, their_ones = _lines_begun(position)
            return 3 * twos + ones - (3 * their_twos + their_ones)
        return _open_lines(position, "O") - _open_lines(position, "X")

    @property
    def estimate_in_words(self) -> Message:
        if self.rules.estimate is Estimate.RUSSELL_NORVIG:
            return msg(
                "X₂ is the number of rows, columns and diagonals with two X and no O, and X₁ the number with one X "
                "and no O. O₂ and O₁ are the same for O. The estimate is 3X₂ + X₁ − (3O₂ + O₁)."
            )
        return msg(
            "A row, column or diagonal is open to a player if the other has no mark on it. "
            "The estimate is the number of lines open to X, minus the number open to O."
        )

    def why_estimated(self, position: str) -> Message:
        if self.rules.estimate is Estimate.RUSSELL_NORVIG:
            said = msg(
                "Here 3X₂ + X₁ − (3O₂ + O₁) is 3 × {twos} + {ones} − (3 × {their_twos} + {their_ones}) = {value}."
            )
            return said.fill(
                **dict(zip(("twos", "ones", "their_twos", "their_ones"), _lines_begun(position), strict=True))
            )
        return msg_n(
            "X has {count} open line and O has {theirs}, so the estimate is {count} − {theirs} = {value}.",
            "X has {count} open lines and O has {theirs}, so the estimate is {count} − {theirs} = {value}.",
            _open_lines(position, "O"),
            theirs=_open_lines(position, "X"),
        )

    def likeness(self, position: str) -> str:
        boards = [position]
        for _ in range(3):
            boards.append(_turned(boards[-1]))
        return min(*boards, *map(mirrored, boards))

    def check_grid(self, board: str) -> None:
        if size_of(board) != (3, 3):
            raise Refusal(msg("A tic-tac-toe board has three rows of three, such as X../.O./..."))

    def clicked(self, text: str, cell: Cell) -> str:
        board = self.set_up_board(text)
        place = place_of(board, cell)
        return put(board, place, next_mark(board) if board[place] == EMPTY else EMPTY)
