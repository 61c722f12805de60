"""Moodle compares a typed answer letter by letter, so each usual way of writing it is listed.

Its numerical fields are of no use: they take 11/2 for 11, and cannot read −3.
"""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import product

from abgui.exercises.marking.rule import ValueAnswer
from abgui.exercises.marking.typed_answers import Interval, X
from abgui.explain.terms import SIGNS
from abgui.search import Sign
from abgui.tree import Value
from abgui.tree.values import as_decimal, is_finite, rounded, spell, to_places

Phrase = tuple[object, ...]  # numbers, signs and words, in turn

_TYPED_SIGNS = str.maketrans({"≤": "<=", "≥": ">="})
_TURNED = {"≤": "≥", "≥": "≤", "<": ">", ">": "<", "=": "=", "≈": "≈"}
_INFINITIES = ("inf", "∞", "oo", "infini", "infinity")
_WORDS_FOR_OR = ("or", "ou")
_SPACINGS = ("{}", " {} ", "{} ", " {}")  # around a sign
_WITH_A_DECIMAL = ("{} (≈ {})", "{} ≈ {}", "{}≈{}", "{} = {}")
_PLACES = (2, 3, 4, 5, 6)
_COMMONEST_STYLES = 2


def spellings(phrases: Sequence[Phrase], *, may_be_rounded: bool) -> list[str]:
    """Every way to type these phrases. The first is the one that Moodle shows as the right answer."""
    found = (text for phrase in phrases for text in _spellings_of(phrase, may_be_rounded))
    return list(dict.fromkeys(found))


@lru_cache(maxsize=4096)  # Variants have many answers in common.
def _spellings_of(phrase: Phrase, may_be_rounded: bool) -> list[str]:
    """The ways to type a phrase, each in one style throughout.

    Each is a row in Moodle's database, so rare styles of number, and chains of signs, get only the usual spacings.
    """
    forms = [_forms(part, may_be_rounded) if isinstance(part, Value) else [str(part)] for part in phrase]
    is_a_chain = sum(part in _TURNED for part in phrase) > 1
    found = []
    for style in range(max(map(len, forms))):
        parts = [own[style] if style < len(own) else own[0] for own in forms]
        for spacing in _SPACINGS if style < _COMMONEST_STYLES and not is_a_chain else _SPACINGS[:2]:
            text = " ".join("".join(spacing.format(part) if part in _TURNED else part for part in parts).split())
            found += [text.translate(_TYPED_SIGNS), text, text.replace("-", "−")]
    return found


def _forms(value: Value, may_be_rounded: bool) -> list[str]:
    """A number in each style. Two numbers of one answer have the same style at the same rank."""
    if not is_finite(value):
        return [sign + word for word in _INFINITIES for sign in (("", "+") if value > 0 else ("-",))]
    if isinstance(value, int):
        return [spell(value)]
    decimals = [spell(as_decimal(Fraction(value)))]
    if may_be_rounded:
        decimals += [spell(to_places(value, places)) for places in _PLACES]
        decimals += [spell(rounded(value) or value), f"{Decimal(spell(to_places(value, 2))):.2f}"]
    with_commas = [text.replace(".", ",") for text in decimals]
    return [spell(value), str(Fraction(value)), *decimals, *with_commas]


def number_phrases(
    value: Value, names: Sequence[str], *, is_estimate: bool, is_average: bool = False
) -> Iterator[Phrase]:
    """The ways to give a number: `3`, `= 3`, `A = 3` and `3.0`."""
    yield (value,)
    for name, sign in product(["", *names], "=≈" if is_estimate else "="):
        yield (name, sign, value)
    if is_average and (near := rounded(value)) not in (None, value):  # As the key writes it.
        for form, mark in product(_WITH_A_DECIMAL, ".,"):
            yield (form.format(spell(value), spell(near or 0).replace(".", mark)),)
    if isinstance(value, int):
        yield from ((f"{value}{zeros}",) for zeros in (".0", ",0", ".00", ",00"))
    if is_finite(value) and value > 0:
        yield ("+", value)


def value_answer_phrases(answer: ValueAnswer, names: Sequence[str], *, is_estimate: bool) -> Iterator[Phrase]:
    """The ways to give a bound, `≤ 2` and `C ≤ 2`, or two. `names` are the node's, then any letter for its bound."""
    first, *others = answer
    if others:
        (last,) = others
        if first.value != last.value and is_finite(first.value) and is_finite(last.value):
            yield from ((first.value, "≤", name, "≤", last.value) for name in names[:1] if name)
            yield ("≥", first.value, " ", "≤", last.value)
    elif first.sign in (Sign.NONE, Sign.EQUAL):
        yield from number_phrases(first.value, names[:1], is_estimate=is_estimate)
    else:
        yield from ((name, SIGNS[first.sign], first.value) for name in ["", *names])


def interval_phrases(intervals: Sequence[Interval]) -> Iterator[Phrase]:
    written = [interval.written("≤", "≥") for interval in intervals]
    if len(written) > 1:
        for word, ordered in product(_WORDS_FOR_OR, (written, written[::-1])):
            yield tuple(part for each in ordered for part in (f" {word} ", *each))[1:]
        return
    (only,) = written
    yield tuple(only)
    yield tuple(_TURNED.get(part, part) if isinstance(part, str) else part for part in reversed(only))
    if only[0] == X:
        yield tuple(only[1:])
    if only[:2] == [X, "="]:
        yield tuple(only[2:])
    else:
        yield from _in_brackets(intervals[0])


def _in_brackets(interval: Interval) -> Iterator[Phrase]:
    """An interval in brackets, as French and English courses write them."""
    lows = ["-inf", "-inf", "-∞", "-oo"] if interval.low is None else [interval.low] * 4
    highs = ["inf", "+inf", "+∞", "+oo"] if interval.high is None else [interval.high] * 4
    has_decimals = any(isinstance(end, Decimal | Fraction) for end in (interval.low, interval.high))
    marks = [";", " ; ", "; ", ", ", *([] if has_decimals else [","])]
    ends, open_brackets = zip(lows, highs, strict=True), (("]", "["), ("(", ")"))
    for (low, high), mark, (open_low, open_high) in product(ends, marks, open_brackets):
        opening = "[" if interval.low_included else open_low
        closing = "]" if interval.high_included else open_high
        phrase = (opening, low, mark, high, closing)
        yield phrase
        if not has_decimals:  # Their many styles make the list long enough.
            yield (f"{X} ∈ ", *phrase)
