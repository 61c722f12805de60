"""Each answer in the one spelling that `resources/web/typed.js` turns what is typed into."""

from collections.abc import Hashable, Iterable
from decimal import Decimal
from fractions import Fraction
from typing import Any

from abgui.exercises.marking.rule import ValueAnswer
from abgui.exercises.marking.typed_answers import Interval
from abgui.exercises.questions.question import AnswerKind, Question
from abgui.tree.values import Value, spell


def accepted(posed: Question, blank: Hashable) -> list[str]:
    return list(dict.fromkeys(_spelt(posed, answer) for answer in posed.right_answers(blank)))


def _spelt(posed: Question, answer: Any) -> str:
    """An option is spelt as its rank."""
    match posed.answer_kind:
        case AnswerKind.NUMBER:
            return number(answer)
        case AnswerKind.VALUE_OR_BOUND:
            return claim(answer)
        case AnswerKind.INTERVALS:
            return intervals(answer)
        case AnswerKind.CHOICE:
            return str(list(posed.options).index(answer))
        case AnswerKind.LEAF_SET | AnswerKind.LEAF_ORDER:
            leaves = list(posed.options)
            return " ".join(str(leaves.index(leaf)) for leaf in answer)
    raise AssertionError("a text is not marked")


def number(value: Value) -> str:
    return str(Fraction(value)) if isinstance(value, Decimal) else spell(value)


def claim(relations: ValueAnswer) -> str:
    return " ".join(sign + number(value) for sign, value in relations)


def intervals(answer: Iterable[Interval]) -> str:
    return "|".join(map(_interval, answer)) or "none"


def _interval(interval: Interval) -> str:
    ends = []
    if interval.low is not None:
        ends.append((">=" if interval.low_included else ">") + number(interval.low))
    if interval.high is not None:
        ends.append(("<=" if interval.high_included else "<") + number(interval.high))
    return " ".join(ends) or "all"
