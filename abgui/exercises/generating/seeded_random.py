"""Random choices that are the same on every machine and Python version."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class SeededRandom:
    """Draws everything from `random()`, the only stream that Python promises to keep stable."""

    def __init__(self, seed: int | str) -> None:
        self.fraction = Random(seed).random

    def between(self, low: int, high: int) -> int:
        return low + int(self.fraction() * 2**53) * (high - low + 1) // 2**53

    def pick(self, items: Sequence[T]) -> T:
        return items[self.between(0, len(items) - 1)]

    def sample(self, items: Sequence[T], count: int) -> list[T]:
        """Pick `count` different items, by a shuffle that stops early and never lists them all: they may be many."""
        moved: dict[int, int] = {}
        picked = []
        for done in range(count):
            index = self.between(done, len(items) - 1)
            picked.append(items[moved.get(index, index)])
            moved[index] = moved.get(done, done)
        return picked
