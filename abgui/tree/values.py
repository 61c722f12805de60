"""Exact values: integers, decimals, fractions and ±∞."""

import math
import re
from decimal import Decimal
from fractions import Fraction

from abgui.support.limits import MAX_DIGITS, too_many_digits
from abgui.support.message import Refusal, excerpt, msg

# Decimals and fractions are kept apart, so that 0.5 and 1/2 each stay as the teacher wrote them.
# The only floats are the two infinities. Decimals and fractions do not mix in a sum: see arithmetic.py.
Value = int | Decimal | Fraction | float
INF = math.inf

_MINUS_SIGNS = str.maketrans("−–—‑‒", "-----")
_INFINITY = re.compile(r"([+-]?)(?:∞|inf|infini|infinity)")
_FRACTION = re.compile(r"([+-]?[0-9]+)\s*/\s*([0-9]+)")
_DECIMAL = re.compile(r"([+-]?)(?=[.,]?[0-9])([0-9]*)(?:[.,]([0-9]*))?(?:e([+-]?[0-9]+))?")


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
