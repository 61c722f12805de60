"""Each answer in the one spelling that `resources/web/typed.js` turns what is typed into."""

from collections.abc import Hashable, Iterable
from decimal import Decimal
from fractions import Fraction
from typing import Any

from abgui.exercises.marking.rule import Claim
from abgui.exercises.marking.typed_answers import Interval
from abgui.exercises.questions.posed import Entry, Posed
from abgui.tree.values import Value, spell


def accepted(posed: Posed, blank: Hashable) -> list[str]:
    return list(dict.fromkeys(_spelt(posed, answer) for answer in posed.right_answers(blank)))


def _spelt(posed: Posed, answer: Any) -> str:
    """An option is spelt as its rank."""
    match posed.entry:
        case Entry.NUMBER:
            return number(answer)
        case Entry.CLAIM:
            return claim(answer)
        case Entry.INTERVALS:
            return intervals(answer)
        case Entry.CHOICE:
            return str(list(posed.options).index(answer))
        case Entry.LEAF_SET | Entry.LEAF_ORDER:
            leaves = list(posed.options)
            return " ".join(str(leaves.index(leaf)) for leaf in answer)
    raise AssertionError("a text is not marked")


def number(value: Value) -> str:
    return str(Fraction(value)) if isinstance(value, Decimal) else spell(value)


def claim(relations: Claim) -> str:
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
