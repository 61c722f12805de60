"""Grundy's game: split one heap into two of different sizes. Whoever cannot, loses."""

from collections import Counter

from abgui.games.game import Move
from abgui.games.heaps import HeapGame, Heaps
from abgui.support.message import Message, Refusal, msg
from abgui.tree import Player
from abgui.tree.boards import Cell


def _largest_first(heaps: Heaps) -> Heaps:
    return tuple(sorted(heaps, reverse=True))


class Grundy(HeapGame):
    title = msg("Grundy’s game")
    start = "7"
    options = ("root", "sooner")
    rows_can_wrap = True

    def moves(self, position: Heaps) -> list[Move[Heaps]]:
        moves = []
        for heap in sorted(set(position), reverse=True):  # Splitting either of two equal heaps is one move.
            index = position.index(heap)
            others = position[:index] + position[index + 1 :]
            for piece in range(1, (heap + 1) // 2):
                moves.append(Move(f"{heap - piece}+{piece}", _largest_first((*others, heap - piece, piece))))
        return moves

    def is_over(self, position: Heaps) -> bool:
        return max(position) < 3

    def rules_in_words(self) -> list[Message]:
        sooner = [msg("A win earns one more for each heap of 2 that is left.")] if self.rules.sooner else []
        return [msg("A move splits a heap into two of different sizes. Whoever cannot, loses."), *sooner]

    def spare_moves(self, position: Heaps) -> int:
        return position.count(2)  # Only heaps of 1 and 2 are left, so each 2 is a split that was never made.

    def cells_to_click(self, before: Heaps, after: Heaps) -> list[Cell]:
        """A click splits a heap just before a match."""
        (heap,), pieces = Counter(before) - Counter(after), Counter(after) - Counter(before)
        return [Cell(row, piece) for row, size in enumerate(before) if size == heap for piece in pieces]

    def winner(self, position: Heaps, mover: Player) -> Player:
        return mover.other

    def how_it_ended(self, position: Heaps, mover: Player) -> Message:
        return msg("{player} has no heap left to split unequally, and loses.", player=mover.name)

    def read(self, text: str) -> Heaps:
        heaps = super().read(text)
        if 0 in heaps:
            raise Refusal(msg("In this game, no heap is ever empty."))
        return _largest_first(heaps)
