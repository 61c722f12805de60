"""A board is text: rows of characters, apart by slashes."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from abgui.support.limits import MAX_BOARD
from abgui.support.message import Count, Refusal, msg

EMPTY, MATCH = ".", "|"


class Cell(NamedTuple):
    row: int  # from the top
    column: int


def checked_board(board: str) -> str:
    if len(board) > MAX_BOARD:
        raise Refusal(msg("A board can have at most {limit} characters.", limit=Count(MAX_BOARD)))
    return board


def cells_of(board: str) -> dict[Cell, str]:
    """Map each cell of a board that is not empty to its content."""
    return {
        Cell(row, column): content
        for row, line in enumerate(board.split("/"))
        for column, content in enumerate(line)
        if content != EMPTY
    }


def with_cell(board: str, cell: Cell, content: str) -> str:
    rows = board.split("/")
    row = rows[cell.row].ljust(cell.column, EMPTY)
    rows[cell.row] = row[: cell.column] + content + row[cell.column + 1 :]
    return "/".join(rows)


@lru_cache(maxsize=1024)  # It is asked of every board in view, at every frame.
def last_move(before: str, after: str) -> Sequence[Cell]:
    """The cells that a move has changed. There are none unless one board looks like a single move from the other."""
    old, new = cells_of(before), cells_of(after)
    changed = [cell for cell in old | new if old.get(cell) != new.get(cell)]
    if MATCH in before:
        return _matches_taken(changed, new) or _heaps_split(before, after)
    if list(map(len, before.split("/"))) != list(map(len, after.split("/"))):
        return []
    return changed if len(changed) == 1 and changed[0] not in old else []


def _matches_taken(changed: list[Cell], new: dict[Cell, str]) -> list[Cell]:
    is_one_heap = len({cell.row for cell in changed}) == 1
    return changed if is_one_heap and not any(cell in new for cell in changed) else []


def _heaps_split(before: str, after: str) -> list[Cell]:
    old, new = before.split("/"), after.split("/")
    pieces = Counter(new) - Counter(old)
    if pieces.total() != 2 or len(new) != len(old) + 1 or before.count(MATCH) != after.count(MATCH):
        return []
    cells = []
    for row in reversed(range(len(new))):
        if pieces[new[row]]:
            pieces[new[row]] -= 1
            cells += [Cell(row, column) for column in range(len(new[row]))]
    return cells
