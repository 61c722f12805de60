"""Random choices that are the same on every machine and Python version."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class SeededRandom:
    """Python promises a stable stream only from `random()`, so everything is made from that."""

    def __init__(self, seed: int) -> None:
        self.fraction = Random(seed).random

    def between(self, low: int, high: int) -> int:
        return low + int(self.fraction() * 2**53) * (high - low + 1) // 2**53

    def pick(self, items: Sequence[T]) -> T:
        return items[self.between(0, len(items) - 1)]

    def sample(self, items: Sequence[T], count: int) -> list[T]:
        """None of them twice."""
        left = list(items)
        return [left.pop(self.between(0, len(left) - 1)) for _ in range(count)]
