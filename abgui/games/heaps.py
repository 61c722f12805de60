"""Games played with heaps of matches. A position is the size of each heap."""

import re
from typing import ClassVar

from abgui.games.board_game import Axes, BoardGame
from abgui.support.message import Refusal, excerpt, msg
from abgui.tree.boards import EMPTY, MATCH, Cell

Heaps = tuple[int, ...]
_MOST_MATCHES = 200
_MOST_HEAPS = 26  # Nim gives each a letter.
_ROOM_TO_SET_UP = 9  # matches in a row, unless a heap is larger


class HeapGame(BoardGame[Heaps]):
    how_to_set_up = msg("Each row is a heap. Click a gap to fill it up to there, and a match to take it away.")
    options: ClassVar[tuple[str, ...]] = ("root",)

    def likeness(self, position: Heaps) -> Heaps:
        return tuple(sorted(position))

    def read(self, text: str) -> Heaps:
        words = re.sub(r"[,;]", " ", text).split()
        if not words or not all(re.fullmatch(r"[0-9]{1,50}", word) for word in words):
            raise Refusal(msg("“{text}” is not a list of heaps. Give their sizes, such as 3,4,5.", text=excerpt(text)))
        heaps = tuple(map(int, words))
        if sum(heaps) > _MOST_MATCHES or len(heaps) > _MOST_HEAPS:
            said = msg("A game can start with at most {heaps} heaps, and {matches} matches in all.")
            raise Refusal(said.fill(heaps=_MOST_HEAPS, matches=_MOST_MATCHES))
        return heaps

    def board(self, position: Heaps) -> str:
        return "/".join(MATCH * heap or EMPTY for heap in position)

    def read_board(self, board: str) -> Heaps:
        heaps = tuple(row.count(MATCH) for row in board.split("/"))
        if not board or set(board) - {MATCH, EMPTY, "/"} or sum(heaps) > _MOST_MATCHES:
            raise Refusal(msg("This is not a board of the game."))
        return heaps

    def axes(self, position: Heaps) -> Axes:
        return Axes(list(map(str, position)), [])

    def set_up_board(self, text: str) -> str:
        """Draw the heaps with gaps for more matches, and a row for another heap."""
        heaps = HeapGame.read(self, text)
        room = max(_ROOM_TO_SET_UP, max(heaps) + 1)
        return "/".join((MATCH * heap).ljust(room, EMPTY) for heap in (*heaps, 0))

    def clicked(self, text: str, cell: Cell) -> str:
        heaps = [*HeapGame.read(self, text), 0]
        heaps[cell.row] = cell.column if cell.column < heaps[cell.row] else cell.column + 1
        return ",".join(str(heap) for heap in heaps if heap) or "0"
