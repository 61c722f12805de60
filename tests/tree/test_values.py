from decimal import Decimal
from fractions import Fraction

import pytest

from abgui.support.message import Refusal
from abgui.tree.values import INF, parse_value, spell


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("3", 3),
        (" +3.0 ", 3),
        ("-0", 0),
        ("-2,5", Decimal("-2.5")),
        ("−2.50", Decimal("-2.5")),
        (",5", Decimal("0.5")),
        ("1e3", 1000),
        ("1E-7", Decimal("0.0000001")),
        ("0e999999999", 0),
        ("1/3", Fraction(1, 3)),
        ("1/2", Fraction(1, 2)),
        ("-4/2", -2),
        ("+inf", INF),
        ("−∞", -INF),
        ("9" * 100, int("9" * 100)),
        ("0." + "1" * 99, Decimal("0." + "1" * 99)),
    ],
)
def test_values_are_read_exactly_and_spelt_back(text, value):
    assert (parse_value(text), type(parse_value(text))) == (value, type(value))
    assert parse_value(spell(value)) == value


@pytest.mark.parametrize(
    "text",
    ["", "-", ".", "abc", "nan", "1/0", "1,2,3", "1 2", "1_0", "٣", "1e100", "1e-100", "1e999999999", "9" * 5000],
)
def test_other_text_is_refused(text):
    with pytest.raises(Refusal):
        parse_value(text)
