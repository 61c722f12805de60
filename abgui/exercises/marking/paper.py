"""A whole tree as a student has filled it in."""

import re
from dataclasses import dataclass, field

from abgui.search.bounds import Relation, Sign
from abgui.tree.players import Player
from abgui.tree.tree import NodePath
from abgui.tree.values import Value, parse_value

Claim = tuple[Relation, ...]  # What is written in a node: `5`, `= 3`, `≥ 5`, or `≥ 2 ≤ 4`.

_SIGNS = {
    **dict.fromkeys(("≥", ">=", "=>", ">"), Sign.AT_LEAST),
    **dict.fromkeys(("≤", "<=", "=<", "<"), Sign.AT_MOST),
    "=": Sign.EQUAL,
}


def parse_answer(text: str) -> Value:
    """An estimate may be written as it is drawn, and ∞ as it looks."""
    return parse_value(re.sub(r"(?i)(?<![a-z])oo$", "∞", text.strip().lstrip("~≈")))


def parse_claim(text: str) -> Claim:
    bare, *rest = re.split(r"(>=|<=|=>|=<|[≥≤<>=])", text)
    if bare.strip() or not rest:
        return (Relation(Sign.NONE, parse_answer(text)),)
    signs, numbers = rest[::2], rest[1::2]
    return tuple(Relation(_SIGNS[sign], parse_answer(number)) for sign, number in zip(signs, numbers, strict=True))


@dataclass
class Paper:
    """α and β are those that a node ends with. A cut is marked by the path of the child that it skips."""

    claims: dict[NodePath, Claim] = field(default_factory=dict)
    ends: dict[tuple[NodePath, Player], Value] = field(default_factory=dict)
    cuts: set[NodePath] = field(default_factory=set)
