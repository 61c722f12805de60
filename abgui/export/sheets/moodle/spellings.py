"""Moodle compares a typed answer letter by letter, so each usual way of writing it is listed."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import product

from abgui.exercises.questions.about_an_unknown import Interval, X
from abgui.search.bounds import Relation
from abgui.tree.arithmetic import as_decimal, is_finite, to_places
from abgui.tree.values import Value, spell

Phrase = Sequence[object]  # numbers, signs and words, in turn

_SIGNS = str.maketrans({"≤": "<=", "≥": ">="})
_TURNED = {"≤": "≥", "≥": "≤", "<": ">", ">": "<", "=": "="}
_INFINITIES = ("inf", "∞", "oo", "infini", "infinity")
_WORDS_FOR_OR = ("or", "ou")
_SPACINGS = ("{}", " {} ", "{} ", " {}")  # around a sign
_STYLES = 2 * len(_INFINITIES)


def spellings(phrases: Sequence[Phrase], *, may_be_rounded: bool) -> list[str]:
    """The first is the one that Moodle shows as the right answer. One answer keeps to one style throughout."""
    found = []
    for phrase, style, spacing in product(phrases, range(_STYLES), _SPACINGS):
        parts = [_number(part, style, may_be_rounded) if isinstance(part, Value) else str(part) for part in phrase]
        text = " ".join("".join(spacing.format(part) if part in _TURNED else part for part in parts).split())
        found += [text.translate(_SIGNS), text, text.replace("-", "−")]
    return list(dict.fromkeys(found))


def _number(value: Value, style: int, may_be_rounded: bool) -> str:
    if not is_finite(value):
        signs = ("", "+") if value > 0 else ("-",)
        forms = [sign + word for word in _INFINITIES for sign in signs]
        return forms[style % len(forms)]
    decimals = [spell(as_decimal(Fraction(value)))]
    if may_be_rounded and not isinstance(value, int):
        near = Fraction(to_places(value, 2))
        decimals += [spell(as_decimal(near)), format(Decimal(int(near * 100)).scaleb(-2), "f")]
    forms = [spell(value), str(Fraction(value)), *decimals, *(text.replace(".", ",") for text in decimals)]
    return forms[style] if style < len(forms) else forms[0]


def claim_phrase(claim: Sequence[Relation]) -> Phrase:
    signs = {">=": "≥", "<=": "≤"}
    return [part for sign, value in claim for part in (signs.get(sign, sign), value)]


def named_claim_phrase(claim: Sequence[Relation], name: str) -> Phrase:
    """As the feedback writes it: `C ≤ 2`, or `2 ≤ C ≤ 4`."""
    if len(claim) == 2:
        return [claim[0].value, "≤", name, "≤", claim[1].value]
    return [name, *claim_phrase(claim)]


def interval_phrases(intervals: Sequence[Interval]) -> Iterator[Phrase]:
    written = [interval.written("≤", "≥") for interval in intervals]
    if len(written) == 1:
        (only,) = written
        yield only
        yield [_TURNED.get(part, part) if isinstance(part, str) else part for part in reversed(only)]
        if only[0] == X:
            yield only[1:]
        return
    for word, ordered in product(_WORDS_FOR_OR, (written, written[::-1])):
        yield [part for each in ordered for part in (f" {word} ", *each)][1:]
