from decimal import Decimal

import pytest

from abgui.formats.rows import parse_row, parse_shape
from abgui.support.message import Refusal


@pytest.mark.parametrize("french", [False, True])
@pytest.mark.parametrize(
    "text", ["3 -5 12", "3,-5,12", "3, -5, 12", "3;−5; 12\n", "3\t-5\t12", "3\r\n- 5\r\n12", "3 , -5 , 12,"]
)
def test_a_row_is_read_however_it_is_separated(text, french):
    assert parse_row(text, decimal_comma=french) == [3, -5, 12]


@pytest.mark.parametrize(
    ("text", "french"), [("0,5; 2", False), ("0,5\t2", False), ("0,5 2", True), ("0,5, 2", True), ("0.5,2.0", False)]
)
def test_decimals_are_read_where_the_comma_is_clear(text, french):
    assert parse_row(text, decimal_comma=french) == [Decimal("0.5"), 2]


@pytest.mark.parametrize("text", ["1,2\n3,4", "1 000 2", "2 500; 3", "1\u202f500\t2"])
def test_an_unclear_comma_or_space_is_refused(text):
    with pytest.raises(Refusal):
        parse_row(text, decimal_comma=False)


def test_shapes():
    assert parse_shape("3,2,2") == parse_shape(" 3 x 2 × 2") == [3, 2, 2]
    for text in ("", "3,0", "two", "-1", "9" * 5000):
        with pytest.raises(Refusal):
            parse_shape(text)
