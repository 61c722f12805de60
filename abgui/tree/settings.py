"""What a tree records beside its nodes: the conventions of its search, and the game that it comes from."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, NamedTuple, TypedDict, assert_never, cast

from abgui.support.message import Message, Refusal, formula, msg
from abgui.tree.players import Player
from abgui.tree.values import INF, Value


class Algorithm(StrEnum):
    ALPHABETA = "alphabeta"
    MINIMAX = "minimax"


class NotationName(StrEnum):
    BOUNDS = "bounds"
    WINDOW = "window"
    NEGAMAX = "negamax"


class CutRule(StrEnum):
    GE = "ge"
    GT = "gt"


class ReadingOrder(StrEnum):
    LTR = "ltr"
    RTL = "rtl"


class Returns(StrEnum):
    SOFT = "soft"
    HARD = "hard"


class CutTest(StrEnum):
    """When the cut is tested: after α or β is updated, or before."""

    AFTER = "after"
    BEFORE = "before"


# By their names in files and options. The default comes first.
CHOICES: dict[str, type[StrEnum]] = {
    "algorithm": Algorithm,
    "notation": NotationName,
    "cut": CutRule,
    "order": ReadingOrder,
    "returns": Returns,
    "test": CutTest,
}


class SettingChanges(TypedDict, total=False):
    algorithm: Algorithm
    notation: NotationName
    cut: CutRule
    order: ReadingOrder
    returns: Returns
    test: CutTest
    range: tuple[Value, Value] | None
    depth: int | None
    window: tuple[Value, Value] | None


def parse_settings(spelt: Mapping[str, Any]) -> SettingChanges:
    """Read settings from a file, the options or a form, where each choice is spelt by its name."""
    return cast(SettingChanges, {key: CHOICES[key](value) if key in CHOICES else value for key, value in spelt.items()})


@dataclass(frozen=True)
class Settings:
    algorithm: Algorithm = Algorithm.ALPHABETA
    notation: NotationName = NotationName.BOUNDS
    cut: CutRule = CutRule.GE
    order: ReadingOrder = ReadingOrder.LTR
    returns: Returns = Returns.SOFT
    range: tuple[Value, Value] | None = None
    test: CutTest = CutTest.AFTER
    depth: int | None = None  # A node this many moves from the root is read by its estimate.
    window: tuple[Value, Value] | None = None  # α and β at the root. Minimax ignores it.

    def __post_init__(self) -> None:
        if self.clamps and not self.ties_cut:
            raise Refusal(
                msg("Fail-hard returns (hard) cannot go with cutting only when α > β (gt): that is another algorithm.")
            )
        if self.low > self.high:
            raise Refusal(msg("The range starts at {low}, above its end, {high}.", low=self.low, high=self.high))
        if self.window:
            self._check_window(*self.window)

    def _check_window(self, alpha: Value, beta: Value) -> None:
        if alpha >= beta:
            raise Refusal(
                msg("In a first window, α must be below β, and {alpha} is not below {beta}.", alpha=alpha, beta=beta)
            )
        if beta <= self.low or alpha >= self.high:
            said = msg("No value of the known range, {low} to {high}, is inside the first window, {alpha} to {beta}.")
            raise Refusal(said.fill(low=self.low, high=self.high, alpha=alpha, beta=beta))

    @property
    def has_first_window(self) -> bool:
        """Whether the search starts from another window than (−∞, +∞)."""
        return self.prunes and self.window not in (None, (-INF, INF))

    @property
    def is_negamax(self) -> bool:
        return self.notation is NotationName.NEGAMAX

    @property
    def prunes(self) -> bool:
        match self.algorithm:
            case Algorithm.ALPHABETA:
                return True
            case Algorithm.MINIMAX:
                return False
            case _:
                assert_never(self.algorithm)

    @property
    def ties_cut(self) -> bool:
        match self.cut:
            case CutRule.GE:
                return True
            case CutRule.GT:
                return False
            case _:
                assert_never(self.cut)

    @property
    def way(self) -> int:
        """1 when children are read left to right, and −1 when right to left."""
        match self.order:
            case ReadingOrder.LTR:
                return 1
            case ReadingOrder.RTL:
                return -1
            case _:
                assert_never(self.order)

    @property
    def clamps(self) -> bool:
        match self.returns:
            case Returns.SOFT:
                return False
            case Returns.HARD:
                return True
            case _:
                assert_never(self.returns)

    @property
    def tests_first(self) -> bool:
        """Whether a node that stops keeps the window that it had."""
        match self.test:
            case CutTest.AFTER:
                return False
            case CutTest.BEFORE:
                return True
            case _:
                assert_never(self.test)

    @property
    def low(self) -> Value:
        return self.range[0] if self.range else -INF

    @property
    def high(self) -> Value:
        return self.range[1] if self.range else INF

    def for_another_tree(self) -> "Settings":
        """The course's conventions, without what depends on this tree's values and estimates."""
        return replace(self, range=None, depth=None, window=None)

    def for_its_numbers(self) -> "Settings":
        """The same, in one of the two notations that write the same values."""
        return self if self.is_negamax else replace(self, notation=NotationName.WINDOW)

    def allows(self, value: Value) -> bool:
        return self.low <= value <= self.high

    def best_possible(self, player: Player) -> Value:
        return player.pick(self.high, self.low)


class Course(NamedTuple):
    name: Message
    meaning: Message
    settings: Settings
    uses_range: bool = False  # Whether a player stops at the end of the values' range, if the tree has one.

    def is_followed_by(self, settings: Settings) -> bool:
        return settings.for_another_tree() == self.settings and (self.uses_range or settings.range is None)


COURSES = {
    "lesson": Course(msg("This lesson"), msg("Each node has its own bound. A tie cuts."), Settings(), uses_range=True),
    "russell-norvig": Course(
        msg("Russell and Norvig, 3rd edition"),
        msg("A window is handed down. The test comes before the update, and a tie cuts."),
        Settings(notation=NotationName.WINDOW, test=CutTest.BEFORE),
    ),
    "berkeley": Course(
        formula("Berkeley CS188"),
        msg("A window is handed down. The test comes before the update, and a tie does not cut."),
        Settings(notation=NotationName.WINDOW, cut=CutRule.GT, test=CutTest.BEFORE),
    ),
    "mit": Course(
        formula("MIT 6.034"),
        msg("A window is handed down. The test comes after the update, and a tie cuts."),
        Settings(notation=NotationName.WINDOW),
    ),
}


class Estimate(StrEnum):
    OPEN_LINES = "open-lines"
    RUSSELL_NORVIG = "russell-norvig"


class LastMatch(StrEnum):
    WINS = "wins"
    LOSES = "loses"


@dataclass(frozen=True)
class GameRules:
    name: str
    depth: int | None = None  # None for the whole game, which needs no estimates
    symmetry: bool = False  # Whether moves that come to the same are merged.
    take: int | None = None  # In Nim, the most matches that a move may take.
    last: LastMatch = LastMatch.WINS  # In Nim, what becomes of whoever takes the last match.
    sooner: bool = False  # Whether a win scores more if it comes sooner.
    estimate: Estimate = Estimate.OPEN_LINES  # in tic-tac-toe
