"""Finds a board in what a game prints of a state: rows of single characters, with or without rules and coordinates."""

import re
from functools import lru_cache
from itertools import groupby
from string import ascii_lowercase
from typing import NamedTuple

from abgui.support.limits import MAX_BOARD
from abgui.support.text import printable
from abgui.tree.boards import EMPTY, MATCH

_TO_EMPTY = str.maketrans(dict.fromkeys(" -_·", EMPTY))
_RULE = re.compile(r"[-+=|\s─═┼]*(?:[-=─═]{4}|[-─][+┼|][-─])[-+=|\s─═┼]*")
_COORDINATES = ("0123456789", ascii_lowercase, "9876543210")


def board_in(text: str) -> str:
    """The board, as a tree file holds one. Empty if the text is not one."""
    lines = [line for line in map(_printed_line, text.splitlines()) if line.text]
    if len(lines) < 2:
        return ""
    if all(line.is_matches for line in lines) and len({len(line.text) for line in lines}) > 1:
        return "/".join(line.text.replace(" ", "") for line in lines)
    for kept in ([line for line in lines if not line.is_a_rule], lines):
        rows = _grid_in([line.cells for line in kept])
        board = "/".join(rows).translate(_TO_EMPTY)
        if len(rows) > 1 and len(rows[0]) > 1 and len(board) <= MAX_BOARD:
            return board
    return ""


class _PrintedLine(NamedTuple):
    text: str
    cells: str  # with a space for a blank one
    is_a_rule: bool
    is_matches: bool


@lru_cache(maxsize=4096)  # The same rows come again and again.
def _printed_line(line: str) -> _PrintedLine:
    text = printable(line)
    is_short = len(text) <= MAX_BOARD
    is_a_rule = is_short and bool(_RULE.fullmatch(text))
    return _PrintedLine(text, _cells_of(text) if is_short else "", is_a_rule, set(text) <= {MATCH, " "})


def _cells_of(line: str) -> str:
    """A row's cells. Empty if it is a sentence, or holds a number of several digits."""
    if MATCH in line:
        cells = [cell.strip() or " " for cell in line.split(MATCH)]
    else:
        cells = line.split() if " " in line else list(line)
    return "".join(cells) if all(len(cell) == 1 and cell != "/" for cell in cells) else ""


def _are_coordinates(cells: str) -> bool:
    marks = cells.replace(" ", "").lower()
    return len(marks) > 2 and any(marks in each for each in _COORDINATES)


def _grid_in(rows: list[str]) -> list[str]:
    """The longest run of rows of one length, without its coordinates or its frame."""
    for end in (0, -1):
        if len(rows) > 2 and _are_coordinates(rows[end]) and not _are_coordinates(rows[1]):
            del rows[end]
    grid = max((list(run) for length, run in groupby(rows, len) if length), key=len, default=[])
    if grid and all(row[0] == row[-1] == " " for row in grid):
        return [row[1:-1] for row in grid]
    return [row[1:] for row in grid] if _are_coordinates("".join(row[0] for row in grid)) else grid
