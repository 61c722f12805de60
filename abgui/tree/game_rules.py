"""Which game a tree was grown from, and how. Opening and solving never need it."""

from dataclasses import dataclass
from enum import StrEnum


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
