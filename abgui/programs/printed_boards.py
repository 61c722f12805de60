"""Finds a board in what a game prints of a state: rows of single characters, with or without rules and coordinates."""

import re
from itertools import groupby
from string import ascii_lowercase

from abgui.support.limits import MAX_BOARD
from abgui.support.text import printable
from abgui.tree.boards import EMPTY, MATCH

_BLANKS = ("", "-", "_", "·", EMPTY)
_RULE = re.compile(r"[-+=|\s─═┼]*(?:[-=─═]{4}|[-─][+┼|][-─])[-+=|\s─═┼]*")
_COORDINATES = ("0123456789", ascii_lowercase, "9876543210")


def board_in(text: str) -> str:
    """The board, as a tree file holds one. Empty if the text is not one."""
    lines = [line for line in map(printable, text.splitlines()) if line]
    if len(lines) < 2:
        return ""
    if all(set(line) <= {MATCH, " "} for line in lines) and len(set(map(len, lines))) > 1:
        return "/".join(line.replace(" ", "") for line in lines)
    for kept in ([line for line in lines if not _RULE.fullmatch(line)], lines):
        rows = _grid_in([_cells_of(line) for line in kept if len(line) <= MAX_BOARD])
        board = "/".join("".join(EMPTY if cell in _BLANKS else cell for cell in row) for row in rows)
        if len(rows) > 1 and len(rows[0]) > 1 and len(board) <= MAX_BOARD:
            return board
    return ""


def _cells_of(line: str) -> list[str]:
    """A row's cells. Empty if it is a sentence, or holds a number of several digits."""
    if MATCH in line:
        cells = [cell.strip() for cell in line.split(MATCH)]
    else:
        cells = line.split() if " " in line else list(line)
    return cells if all(len(cell) <= 1 and cell != "/" for cell in cells) else []


def _are_coordinates(cells: list[str]) -> bool:
    return len("".join(cells)) > 2 and any("".join(cells).lower() in each for each in _COORDINATES)


def _grid_in(rows: list[list[str]]) -> list[list[str]]:
    """The longest run of rows of one length, without its coordinates or its frame."""
    for end in (0, -1):
        if len(rows) > 2 and _are_coordinates(rows[end]) and not _are_coordinates(rows[1]):
            del rows[end]
    grid = max((list(run) for length, run in groupby(rows, len) if length), key=len, default=[])
    if grid and all(row[0] == row[-1] == "" for row in grid):
        return [row[1:-1] for row in grid]
    return [row[1:] for row in grid] if _are_coordinates([row[0] for row in grid]) else grid
