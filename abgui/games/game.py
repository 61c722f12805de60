"""What abgui needs to know of a game. A position is any value that can be a key, and never changes."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from typing import ClassVar, Generic, NamedTuple, TypeVar

from abgui.support.message import Message, Refusal, msg
from abgui.tree import GameRules, Player
from abgui.tree.boards import Cell

Position = TypeVar("Position", bound=Hashable)


class Move(NamedTuple, Generic[Position]):
    name: str  # the same in every language
    position: Position  # that it leads to


class Axes(NamedTuple):
    """What to write along a large board, so that the names of moves can be read off it."""

    rows: list[str]
    columns: list[str]


class Game(ABC, Generic[Position]):
    title: ClassVar[Message]
    start: ClassVar[str]  # as it is typed
    how_to_set_up: ClassVar[Message]
    options: ClassVar[tuple[str, ...]] = ()  # that only some games have: "root", "take", "last", "size"
    rows_can_wrap: ClassVar[bool] = False  # Their order means nothing, so a small board may set them side by side.
    has_an_estimate: ClassVar[bool] = False  # that is better than 0
    estimate_in_words: ClassVar[Message] = msg("An unfinished game is estimated at 0.")
    win_among_estimates: ClassVar[int] = 1  # It is above every estimate.

    def __init__(self, rules: GameRules) -> None:
        self.rules = rules

    @abstractmethod
    def moves(self, position: Position) -> list[Move[Position]]:
        """List the moves, in the order that they are drawn. There are none once the game is over."""

    @abstractmethod
    def is_over(self, position: Position) -> bool: ...

    @abstractmethod
    def winner(self, position: Position, mover: Player) -> Player | None:
        """Who has won a finished game, where `mover` would have been next. None for a draw."""

    @abstractmethod
    def how_it_ended(self, position: Position, mover: Player) -> Message: ...

    @abstractmethod
    def likeness(self, position: Position) -> Hashable:
        """A key that is equal for positions that differ only by a symmetry."""

    def estimate(self, position: Position) -> int:
        return 0

    def why_estimated(self, position: Position) -> Message:
        return msg("The game is not over, and we favour neither player: the estimate is 0.")

    @abstractmethod
    def read(self, text: str) -> Position:
        """Read a position as it is typed. One that cannot arise is refused."""

    @abstractmethod
    def board(self, position: Position) -> str: ...

    @abstractmethod
    def read_board(self, board: str) -> Position:
        """Read a position back from a node's board, quickly, refusing only what is plainly no position."""

    @abstractmethod
    def set_up_board(self, text: str) -> str:
        """The board to click on while a position is being typed."""

    @abstractmethod
    def clicked(self, text: str, cell: Cell) -> str:
        """The typed position, after a click on that board."""

    @abstractmethod
    def axes(self, position: Position) -> Axes: ...

    def rules_in_words(self) -> list[Message]:
        """State the rules that a class cannot be taken to know."""
        return []

    def turn(self, position: Position) -> Player | None:
        """Who is to move, if the board says."""
        return None

    def side(self, player: Player) -> str:
        return player.name

    def winning_lines(self, position: Position) -> list[tuple[Cell, Cell]]:
        """The two end cells of each line that has won."""
        return []

    @property
    def win(self) -> int:
        return 1 if self.rules.depth is None else self.win_among_estimates

    def score(self, winner: Player | None) -> int:
        return 0 if winner is None else winner.pick(self.win, -self.win)

    def position_on(self, board: str) -> Position | None:
        """The position that a board shows. None for one that was drawn by hand, and is not of this game."""
        try:
            return self.read_board(board)
        except Refusal:
            return None
