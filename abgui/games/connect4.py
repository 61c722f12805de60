"""Connect Four, estimated by how many lines of four go through each player's pieces."""

from collections import Counter
from functools import cache

from abgui.games.lines import LineGame, all_lines, cell_name, mirrored, next_mark, place_of, put, size_of
from abgui.support.message import Message, Refusal, msg
from abgui.tree.boards import EMPTY, Cell

COLUMNS, ROWS = range(4, 8), range(4, 7)


@cache
def _lines_through(columns: int, rows: int) -> Counter[int]:
    return Counter(place for line in all_lines(columns, rows, 4) for place in line)


def _weight(board: str, mark: str) -> int:
    lines = _lines_through(*size_of(board))
    return sum(lines[place] for place, piece in enumerate(board) if piece == mark)


class ConnectFour(LineGame):
    title = msg("Connect Four")
    start = "/".join(["......."] * 6)
    how_to_set_up = msg("Click a column to play there, and a piece to take back the top one.")
    options = ("size", "sooner")
    length = 4
    win_among_estimates = 1000

    def free_places(self, board: str) -> list[int]:
        stride = board.index("/") + 1
        lowest_rows = (board[column::stride].rfind(EMPTY) for column in range(stride - 1))
        return [row * stride + column for column, row in enumerate(lowest_rows) if row >= 0]

    def could_be_last(self, board: str, place: int) -> bool:
        above = place - board.index("/") - 1
        return above < 0 or board[above] == EMPTY

    def estimate(self, position: str) -> int:
        return _weight(position, "X") - _weight(position, "O")

    @property
    def estimate_in_words(self) -> Message:
        return msg(
            "A piece counts for the number of lines of four cells that go through it. "
            "The estimate is the total for X, minus the total for O."
        )

    def why_estimated(self, position: str) -> Message:
        return msg(
            "Counting the lines of four through each piece gives {ours} for X and {theirs} for O, "
            "so the estimate is {ours} − {theirs} = {value}.",
            ours=_weight(position, "X"),
            theirs=_weight(position, "O"),
        )

    def likeness(self, position: str) -> str:
        return min(position, mirrored(position))

    def check_grid(self, board: str) -> None:
        columns, rows = size_of(board)
        if columns not in COLUMNS or rows not in ROWS:
            raise Refusal(msg("A Connect Four board has 4 to 7 columns, and 4 to 6 rows."))
        for place, (piece, below) in enumerate(zip(board, board[columns + 1 :], strict=False)):
            if piece != EMPTY and below == EMPTY:
                raise Refusal(msg("The piece at {cell} has nothing under it.", cell=cell_name(board, place)))

    def cells_to_click(self, before: str, after: str) -> list[Cell]:
        (landing,) = super().cells_to_click(before, after)
        return [Cell(row, landing.column) for row in range(size_of(before)[1])]

    def clicked(self, text: str, cell: Cell) -> str:
        board = self.set_up_board(text)
        column = range(cell.column, len(board), board.index("/") + 1)
        if board[place_of(board, cell)] == EMPTY:
            return put(board, max(place for place in column if board[place] == EMPTY), next_mark(board))
        return put(board, min(place for place in column if board[place] != EMPTY), EMPTY)
