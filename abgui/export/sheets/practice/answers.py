"""Each answer in the one spelling that `resources/web/typed.js` turns what is typed into."""

from collections.abc import Hashable
from fractions import Fraction
from typing import Any

from abgui.exercises.questions.about_an_unknown import Interval
from abgui.exercises.questions.posed import Entry, Posed
from abgui.search.bounds import Relation
from abgui.tree.arithmetic import is_finite
from abgui.tree.values import Value, spell


def accepted(posed: Posed, blank: Hashable) -> list[str]:
    return list(dict.fromkeys(_spelt(posed, answer) for answer in posed.accepted(blank)))


def _spelt(posed: Posed, answer: Any) -> str:
    """An option is spelt as its rank."""
    match posed.entry:
        case Entry.NUMBER:
            return number(answer)
        case Entry.CLAIM:
            return " ".join(sorted(map(_relation, answer)))
        case Entry.INTERVALS:
            return "|".join(sorted(map(_interval, answer))) or "none"
        case Entry.CHOICE:
            return str(list(posed.options).index(answer))
        case Entry.LEAF_SET | Entry.LEAF_ORDER:
            leaves = list(posed.options)
            return " ".join(str(leaves.index(leaf)) for leaf in answer)
    raise AssertionError("a text is not marked")


def number(value: Value) -> str:
    return str(Fraction(value)) if is_finite(value) else spell(value)


def _relation(relation: Relation) -> str:
    return relation.sign + number(relation.value)


def _interval(interval: Interval) -> str:
    if interval.low is not None and interval.low == interval.high:
        return "=" + number(interval.low)
    ends = []
    if interval.high is not None:
        ends.append(("<=" if interval.high_included else "<") + number(interval.high))
    if interval.low is not None:
        ends.append((">=" if interval.low_included else ">") + number(interval.low))
    return " ".join(ends) or "all"
