"""The probabilities of a chance node's children: those that were typed, and the equal shares of what they leave."""

import re
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from abgui.support.message import Refusal, excerpt, msg
from abgui.tree.players import CHANCE
from abgui.tree.tree import Node, NodePath, Tree
from abgui.tree.values import Value, parse_value, spell, spelt_like

_USUAL_DENOMINATORS = (*range(2, 13), 36)
_ROUNDING = Fraction(1, 100)


class Unreduced(Fraction):
    """A probability that is written as it was typed, since 2/36 says how it was counted and 1/18 does not."""

    typed: str = ""

    def __str__(self) -> str:
        return self.typed or super().__str__()


def as_typed(value: Value, text: str) -> Value:
    found = re.fullmatch(r"\+?0*([0-9]+)\s*/\s*0*([0-9]+)", text.strip())
    if not (found and isinstance(value, Fraction)) or int(found[2]) == value.denominator:
        return value
    unreduced = Unreduced(value)
    unreduced.typed = f"{found[1]}/{found[2]}"
    return unreduced


def with_its_number_reduced(node: Node) -> Node:
    """Only a probability stays as it was typed."""
    number = node.value if node.estimate is None else node.estimate
    return node.scored(Fraction(number)) if isinstance(number, Unreduced) else node


def parse_probability(text: str) -> Value:
    """Read a probability as people type it: `1/6`, `0,9`, `25%`."""
    text = text.strip()
    try:
        value = parse_value(text.removesuffix("%"))
    except Refusal:
        said = msg("“{text}” is not a probability. Examples: 1/6, 0.9, 25%.", text=excerpt(text))
        raise Refusal(said) from None
    if text.endswith("%") and 0 < value <= 100:
        return parse_value(spell(spelt_like(Fraction(value) / 100, Decimal())))  # It must still fit in a file.
    if text.endswith("%"):
        raise _out_of_bounds(text)
    return as_typed(checked_probability(value), text)


def parse_probabilities(text: str) -> list[Value]:
    """Read one probability, or a row of them: `1/2 1/4 1/4`, `20 % ; 80 %`, `0.2, 0.8`."""
    closed_up = re.sub(r"\s*(/)\s*|\s+(%)", r"\1\2", text)
    return [parse_probability(word.removesuffix(",")) for word in closed_up.replace(";", " ").split()]


def checked_probability(value: Value) -> Value:
    if not 0 < value <= 1:
        raise _out_of_bounds(spell(value))
    return value


def _out_of_bounds(text: str) -> Refusal:
    return Refusal(msg("A probability is above 0 and at most 1 (100%), which {text} is not.", text=excerpt(text)))


class Shares(NamedTuple):
    typed: Value  # the sum of the probabilities that were typed
    others: int  # how many children have none
    each: Value  # what one of those gets, which is 0 if nothing is left

    def of(self, child: Node) -> Value:
        return self.each if child.probability is None else child.probability

    @property
    def add_up(self) -> bool:
        return self.typed < 1 if self.others else self.typed == 1

    @property
    def gap(self) -> Value:
        """How far the sum of the typed probabilities is from 1."""
        return spelt_like(abs(1 - Fraction(self.typed)), self.typed)


def shares_of(node: Node) -> Shares:
    typed = []
    if node.chance_marks:
        typed = [child.probability for child in node.children if child.probability is not None]
    if len(node.children) > 1 and not typed:
        return Shares(0, len(node.children), Fraction(1, len(node.children)))
    total = sum((Fraction(each) for each in typed), Fraction())
    others = len(node.children) - len(typed)
    each = (1 - total) / others if others and total < 1 else Fraction()
    return Shares(spelt_like(total, *typed), others, spelt_like(each, *typed))


def is_an_outcome(tree: Tree, path: NodePath) -> bool:
    return bool(path) and tree.player(path[:-1]) is CHANCE


def probability_at(tree: Tree, path: NodePath) -> Value | None:
    """The probability of the edge into a node, or None if its parent is no chance node."""
    return shares_of(tree[path[:-1]]).of(tree[path]) if is_an_outcome(tree, path) else None


def likely_fractions(node: Node) -> dict[Value, Fraction]:
    """The fractions that rounded probabilities seem to stand for, if those add up to 1: 1/3 for 0.33."""
    typed = [child.probability for child in node.children if child.probability is not None]
    if len(typed) < len(node.children):
        return {}
    for denominator in (len(typed), *_USUAL_DENOMINATORS):
        meant = {each: Fraction(round(Fraction(each) * denominator), denominator) for each in typed}
        are_near = all(fraction and abs(fraction - Fraction(each)) < _ROUNDING for each, fraction in meant.items())
        if are_near and sum(meant[each] for each in typed) == 1:
            return {each: fraction for each, fraction in meant.items() if each != fraction}
    return {}
