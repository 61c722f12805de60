"""Nim: take matches from one heap."""

from string import ascii_lowercase

from abgui.games.board_game import Axes
from abgui.games.game import Move
from abgui.games.heaps import HeapGame, Heaps
from abgui.support.message import Message, msg, msg_n
from abgui.tree import Player
from abgui.tree.boards import Cell
from abgui.tree.settings import LastMatch


def _label(position: Heaps, index: int) -> str:
    """A heap's size, after its letter if there are several."""
    is_lettered = 1 < len(position) <= len(ascii_lowercase)
    return f"{ascii_lowercase[index]}:{position[index]}" if is_lettered else str(position[index])


class Nim(HeapGame):
    title = msg("Nim")
    start = "5"
    options = ("root", "take", "last")

    def moves(self, position: Heaps) -> list[Move[Heaps]]:
        return [
            Move(f"{_label(position, index)}→{heap - taken}", (*position[:index], heap - taken, *position[index + 1 :]))
            for index, heap in enumerate(position)
            for taken in range(1, min(heap, self.rules.take or heap) + 1)
        ]

    def is_over(self, position: Heaps) -> bool:
        return not any(position)

    def rules_in_words(self) -> list[Message]:
        if self.rules.take:
            taking = msg_n(
                "A move takes {count} match from a heap.",
                "A move takes 1 to {count} matches from a heap.",
                self.rules.take,
            )
        else:
            taking = msg("A move takes any number of matches from a heap.")
        if self.rules.last is LastMatch.WINS:
            return [taking, msg("Whoever takes the last one wins.")]
        return [taking, msg("Whoever takes the last one loses.")]

    def winner(self, position: Heaps, mover: Player) -> Player:
        return mover.other if self.rules.last is LastMatch.WINS else mover

    def how_it_ended(self, position: Heaps, mover: Player) -> Message:
        if self.rules.last is LastMatch.WINS:
            return msg("{player} has taken the last match, and wins.", player=mover.other.name)
        return msg("{player} has taken the last match, and loses.", player=mover.other.name)

    def cells_to_click(self, before: Heaps, after: Heaps) -> list[Cell]:
        """A click takes a match, and those to its right."""
        return [Cell(row, left) for row, left in enumerate(after) if left != before[row]]

    def axes(self, position: Heaps) -> Axes:
        return Axes([_label(position, index) for index in range(len(position))], [])
