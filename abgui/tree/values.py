"""Exact values (integers, decimals, fractions and ±∞), and sums of them that lose nothing."""

import math
import re
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

from abgui.support.limits import MAX_DIGITS, MAX_DIGITS_WORKED_OUT, too_many_digits
from abgui.support.message import Count, Refusal, excerpt, msg

# Decimals and fractions are kept apart, so that 0.5 and 1/2 each stay as the teacher wrote them.
# The only floats are the two infinities. Decimals and fractions do not mix in a sum: see `sum_of_products`.
Value = int | Decimal | Fraction | float
Payoffs = tuple[Value, ...]  # one for each player
INF = math.inf

_MINUS_SIGNS = str.maketrans("−–—‑‒", "-----")
_INFINITY = re.compile(r"([+-]?)(?:∞|inf|infini|infinity)")
_FRACTION = re.compile(r"([+-]?[0-9]+)\s*/\s*([0-9]+)")
_DECIMAL = re.compile(r"([+-]?)(?=[.,]?[0-9])([0-9]*)(?:[.,]([0-9]*))?(?:e([+-]?[0-9]+))?")

_TOO_LONG = 10**MAX_DIGITS_WORKED_OUT
_MOST_DECIMALS = 20  # Beyond them, a fraction is easier to read.


def parse_value(text: str) -> Value:
    """Read a value as people type it: `3`, `-2,5`, `0.1`, `1/3`, `+inf`."""
    typed = re.sub(r"^([+-])\s+", r"\1", text.strip().translate(_MINUS_SIGNS).lower())
    if match := _DECIMAL.fullmatch(typed):
        return _decimal(*match.groups(""))
    if match := _INFINITY.fullmatch(typed):
        return -INF if match[1] == "-" else INF
    if match := _FRACTION.fullmatch(typed):
        return _fraction(match[1], match[2])
    raise Refusal(msg("“{text}” is not a value. Examples: 3, -2.5, 1/3, +inf.", text=excerpt(text.strip())))


def _decimal(sign: str, whole: str, decimals: str, exponent: str) -> Value:
    # Digits are counted before any number is built: 1e999999999 would fill the memory.
    padded = (whole + decimals).lstrip("0")
    digits = padded.rstrip("0")
    if not digits:
        return 0
    if len(exponent) > MAX_DIGITS:
        raise too_many_digits()
    shift = int(exponent or 0) - len(decimals) + len(padded) - len(digits)
    written_out = len(digits) + shift if shift >= 0 else max(len(digits), 1 - shift)
    if written_out > MAX_DIGITS:
        raise too_many_digits()
    return int(sign + digits + "0" * shift) if shift >= 0 else Decimal(f"{sign}{digits}e{shift}")


def _fraction(numerator: str, denominator: str) -> Value:
    if len(numerator.lstrip("+-")) + len(denominator) > MAX_DIGITS:
        raise too_many_digits()
    if int(denominator) == 0:
        raise Refusal(msg("A fraction cannot have 0 as its denominator."))
    value = Fraction(int(numerator), int(denominator))
    return value.numerator if value.denominator == 1 else value


def spell(value: Value) -> str:
    """The value in plain ASCII, as `parse_value` reads it back."""
    return format(value, "f") if isinstance(value, Decimal) else str(value)


def whole_range(low: Value, high: Value) -> tuple[int, int]:
    if not (isinstance(low, int) and isinstance(high, int) and low <= high):
        raise Refusal(msg("Give two whole numbers, the lowest first."))
    return low, high


def is_finite(value: Value) -> bool:
    return not isinstance(value, float)


def negated(value: Value) -> Value:
    """The opposite, exactly: Python's own minus rounds a long Decimal."""
    return value.copy_negate() if isinstance(value, Decimal) else -value


def sum_of_products(*products: Iterable[Value]) -> Fraction:
    """Add up products of finite values. Reducing once, at the end, is several times quicker than at each step."""
    numerator, denominator = 0, 1
    for factors in products:
        top = bottom = 1
        for factor in factors:
            own_top, own_bottom = factor.as_integer_ratio()
            top *= own_top
            bottom *= own_bottom
        numerator = numerator * bottom + top * denominator
        denominator *= bottom
    return Fraction(numerator, denominator)


def spelt_like(number: Fraction, *inputs: Value) -> Value:
    """Spell a result as its inputs are: as a Decimal if one of them is and it ends; otherwise as a fraction."""
    numerator, denominator = number.as_integer_ratio()
    if abs(numerator) >= _TOO_LONG or denominator >= _TOO_LONG:
        said = msg("An exact average here needs more than {limit} digits. Use simpler probabilities or values.")
        raise Refusal(said.fill(limit=Count(MAX_DIGITS_WORKED_OUT)))
    if denominator == 1:
        return numerator
    if Decimal in map(type, inputs):
        return as_decimal(number)
    return number


def as_decimal(number: Fraction) -> Value:
    """The number as a Decimal if it ends within 20 places; otherwise unchanged."""
    for places in range(_MOST_DECIMALS + 1):
        if 10**places % number.denominator == 0:
            return Decimal(f"{number.numerator * 10**places // number.denominator}e-{places}")
    return number


def rounded(value: Value) -> Value | None:
    """Round a fraction to two decimals, or two digits if it is small. None where that would be no easier to read."""
    if not isinstance(value, Fraction):
        return None
    for places in range(2, _MOST_DECIMALS):
        if abs(value) * 10**places >= 10:
            return to_places(value, places)
    return None


def to_places(value: Value, places: int) -> Value:
    """Round a finite value to this many decimals. A half goes away from zero, as at school."""
    nearest = Fraction(int(abs(Fraction(value)) * 10**places + Fraction(1, 2)), 10**places)
    return as_decimal(nearest if value > 0 else -nearest)
