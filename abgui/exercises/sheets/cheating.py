"""What a student would earn on an exercise without doing it."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from statistics import mean
from typing import NamedTuple

from abgui.exercises.generating.likeness import too_alike
from abgui.exercises.questions.asked import Ask, Asked
from abgui.exercises.questions.catalogue import pose
from abgui.exercises.questions.posed import Answer
from abgui.exercises.sheets.sheet import Exercise, letter_of
from abgui.exercises.sheets.variants import measured
from abgui.support.message import Message, msg
from abgui.support.progress import report
from abgui.tree.tree import Tree

_TOLD_OTHERWISE = (Ask.TEXT, Ask.BEST_MOVE, Ask.SKIPPED, Ask.READ)  # That these never vary is plain, or said apart.


class Earnings(NamedTuple):
    """As shares of the exercise's points, on average over its variants."""

    by_copying: Fraction  # the right answers of the variant before or after
    by_guessing: Fraction  # the commonest answer in each blank


def earnings(exercise: Exercise) -> Earnings:
    """For one that has variants and questions. If no question has points, they count alike."""
    weights = [Fraction(asked.points) for asked in exercise.questions]
    if not any(weights):
        weights = [Fraction(1)] * len(weights)
    by_copying = by_guessing = Fraction()
    for asked, weight in zip(exercise.questions, weights, strict=True):
        own = _on_one_question(replace(asked, points=1), exercise.variants)
        by_copying += weight * own.by_copying / sum(weights)
        by_guessing += weight * own.by_guessing / sum(weights)
    return Earnings(by_copying, by_guessing)


@lru_cache(maxsize=64)  # The window asks again at each edit.
def _on_one_question(asked: Asked, variants: tuple[Tree, ...]) -> Earnings:
    posed = [pose(asked, tree) for tree in variants]
    copied = []
    for one, other in pairwise(posed):
        report(0)
        copied += [one.share_earned(other.key), other.share_earned(one.key)]
    guess = _commonest([each.key for each in posed])
    return Earnings(mean(copied), mean(each.share_earned(guess) for each in posed))


def _commonest(keys: Sequence[Answer]) -> Answer:
    guess: dict[Hashable, Hashable] = {}
    for blank in dict.fromkeys(blank for key in keys for blank in key):
        ((written, _),) = Counter(key.get(blank) for key in keys).most_common(1)
        if written is not None:
            guess[blank] = written
    return guess


def earnings_in_words(exercise: Exercise) -> Message:
    found = earnings(exercise)
    said = msg(
        "Copying a neighbour would earn {copying}% of the points, and handing in the commonest answers {guessing}%."
    )
    return said.fill(copying=_percent(found.by_copying), guessing=_percent(found.by_guessing))


def _percent(share: Fraction) -> int:
    """Never rounded to nothing, or to everything."""
    return min(max(round(100 * share), 1), 99) if 0 < share < 1 else int(100 * share)


def likeness_of(exercise: Exercise) -> list[Message]:
    value_is_asked = any(asked.ask in (Ask.VALUE, Ask.VALUES) for asked in exercise.questions)
    said = too_alike([measured(exercise, tree) for tree in exercise.variants], value_is_asked=value_is_asked)
    if len(exercise.variants) > 2:
        for index, asked in enumerate(exercise.questions):
            is_always_copied = _on_one_question(replace(asked, points=1), exercise.variants).by_copying == 1
            if is_always_copied and asked.ask not in _TOLD_OTHERWISE:
                said.append(msg("Question {letter} has the same answer on every variant.", letter=letter_of(index)))
    return said
