"""An average such as 23/3 may be answered as a decimal."""

from collections.abc import Callable, Hashable
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Any

from abgui.tree.arithmetic import rounded, to_places
from abgui.tree.values import Value

_PLACES = (2, 3, 4)


def roundings(answer: Hashable) -> list[Hashable]:
    """To a few decimals, and as abgui itself rounds. An answer is a number, or a tuple with numbers somewhere in it."""
    to_decimals = [_with_numbers(answer, partial(to_places, places=places)) for places in _PLACES]
    return [*to_decimals, _with_numbers(answer, _as_abgui_rounds)]


def _as_abgui_rounds(value: Value) -> Value:
    near = rounded(value)
    return value if near is None else near


def _with_numbers(answer: Hashable, change: Callable[[Value], Value]) -> Hashable:
    if isinstance(answer, Decimal | Fraction):
        return change(answer)
    if not isinstance(answer, tuple):
        return answer
    parts: list[Any] = [_with_numbers(part, change) for part in answer]
    return tuple(parts) if type(answer) is tuple else type(answer)(*parts)
