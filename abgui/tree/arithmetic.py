"""Sums are worked out as fractions, which lose nothing, and then written as the user wrote the inputs."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

from abgui.support.limits import MAX_DIGITS_WORKED_OUT
from abgui.support.message import Count, Refusal, msg
from abgui.tree.values import Value

_TOO_LONG = 10**MAX_DIGITS_WORKED_OUT
_MOST_DECIMALS = 20  # Beyond them, a fraction is easier to read.


def is_finite(value: Value) -> bool:
    return not isinstance(value, float)


def sum_of_products(*products: Iterable[Value]) -> Fraction:
    """Of finite values. It is reduced once, at the end, which is several times quicker than after each step."""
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
    """As a decimal if one of the inputs is, and if it comes to an end."""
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
    """If it comes to an end."""
    for places in range(_MOST_DECIMALS + 1):
        if 10**places % number.denominator == 0:
            return Decimal(f"{number.numerator * 10**places // number.denominator}e-{places}")
    return number


def rounded(value: Value) -> Value | None:
    """A fraction to two decimals, or to two digits if it is small. None where that would be no easier to read."""
    if not isinstance(value, Fraction):
        return None
    for places in range(2, _MOST_DECIMALS):
        if abs(value) * 10**places >= 10:
            return to_places(value, places)
    return None


def to_places(value: Value, places: int) -> Value:
    """A finite value to this many decimals. A half goes away from zero, as at school."""
    nearest = Fraction(int(abs(Fraction(value)) * 10**places + Fraction(1, 2)), 10**places)
    return as_decimal(nearest if value > 0 else -nearest)
