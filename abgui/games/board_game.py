"""What abgui's own games add to a `Game`: a board that is read back and clicked on, and words for all that happens."""

from abc import abstractmethod
from typing import ClassVar, NamedTuple

from abgui.games.game import Game, Position
from abgui.support.message import Message, Refusal, msg
from abgui.tree import Kind, Node, Player
from abgui.tree.boards import Cell


class Axes(NamedTuple):
    """What to write along a large board, so that the names of moves can be read off it."""

    rows: list[str]
    columns: list[str]


class BoardGame(Game[Position]):
    title: ClassVar[Message]
    start: ClassVar[str]  # as it is typed
    how_to_set_up: ClassVar[Message]
    options: ClassVar[tuple[str, ...]] = ()  # among "root", "take", "last", "size", "sooner" and "estimate"
    rows_can_wrap: ClassVar[bool] = False  # Their order means nothing, so a small board may set them side by side.
    has_an_estimate: ClassVar[bool] = False  # that is better than 0
    win_among_estimates: ClassVar[int] = 1  # It is above every estimate.

    @abstractmethod
    def is_over(self, position: Position) -> bool: ...

    @abstractmethod
    def winner(self, position: Position, mover: Player) -> Player | None:
        """Who has won a finished game, where `mover` would have been next. None for a draw."""

    @abstractmethod
    def how_it_ended(self, position: Position, mover: Player) -> Message: ...

    def estimate(self, position: Position) -> int:
        return 0

    @property
    def estimate_in_words(self) -> Message:
        return msg("An unfinished game is estimated at 0.")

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
        return None

    @abstractmethod
    def cells_to_click(self, before: Position, after: Position) -> list[Cell]:
        """The cells of the board `before` a move on which a click plays it."""

    def winning_lines(self, position: Position) -> list[tuple[Cell, Cell]]:
        """The two end cells of each line that has won."""
        return []

    @property
    def win(self) -> int:
        return 1 if self.rules.depth is None else self.win_among_estimates

    def score(self, winner: Player | None) -> int:
        return 0 if winner is None else winner.pick(self.win, -self.win)

    def spare_moves(self, position: Position) -> int:
        """How many more moves the longest game would have had. Under `rules.sooner`, a win earns one for each."""
        return 0

    def final_score(self, position: Position, mover: Player) -> int:
        winner = self.winner(position, mover)
        bonus = self.spare_moves(position) if self.rules.sooner else 0
        return self.score(winner) + (winner.pick(bonus, -bonus) if winner else 0)

    def leaf(self, position: Position, mover: Kind) -> Node:
        assert isinstance(mover, Player)
        if self.is_over(position):
            return Node(value=self.final_score(position, mover), board=self.board(position))
        return Node(estimate=None if self.rules.depth is None else self.estimate(position), board=self.board(position))

    def position_at(self, node: Node) -> Position | None:
        return self.position_on(node.board)

    def position_on(self, board: str) -> Position | None:
        """The position that a board shows. None for one that was drawn by hand, and is not of this game."""
        try:
            return self.read_board(board)
        except Refusal:
            return None
