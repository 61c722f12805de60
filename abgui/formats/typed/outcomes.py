"""Under a chance node, a label that reads as a probability is one: `[1/4] 8`, `chance(0.9: 2, 0.1: 3)`."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from abgui.support.message import Refusal, msg
from abgui.tree.players import CHANCE
from abgui.tree.probabilities import parse_probability, shares_of
from abgui.tree.tree import Node, Tree, report_at
from abgui.tree.values import Value


def with_probabilities(tree: Tree) -> Tree:
    def read(node: Node) -> Iterable[Node]:
        _refuse_pairs(node.children)
        return map(_weighed, node.children)

    return _with_outcomes(tree, read)


def with_labels_kept(tree: Tree) -> Tree:
    """For writing as text: where a label would be read back as a probability, the real one is spelt out."""

    def spelt_out(node: Node) -> Iterable[Node]:
        share = shares_of(node).each or None
        return (child if _weighed(child) is child else child.copy_with(probability=share) for child in node.children)

    return _with_outcomes(tree, spelt_out)


def _with_outcomes(tree: Tree, outcomes_of: Callable[[Node], Iterable[Node]]) -> Tree:
    def changed(node: Node, depth: int) -> Node:
        if not node.children:
            return node
        report_at(node)
        node = node.copy_with(children=tuple(changed(child, depth + 1) for child in node.children))
        is_chance = (node.player or tree.level(depth)) is CHANCE
        return node.copy_with(children=tuple(outcomes_of(node))) if is_chance else node

    return replace(tree, root=changed(tree.root, 0)) if tree.has_chance else tree


def _weighed(child: Node) -> Node:
    if child.probability is not None:
        return child
    if (probability := _probability_in(child.move)) is not None:
        return child.copy_with(probability=probability, move="")
    if (probability := _probability_in(child.name)) is not None:
        return child.copy_with(probability=probability, name="")
    return child


def _probability_in(label: str) -> Value | None:
    """A bare 1 is more likely the face of a die."""
    text = label.strip().removeprefix("p").lstrip(" =")
    with suppress(Refusal):
        return None if text == "1" else parse_probability(text)
    return None


def _refuse_pairs(children: tuple[Node, ...]) -> None:
    """`chance((0.9, 2), (0.1, 3))` could as well be two nodes with two leaves each."""
    if any(len(child.children) != 2 or child.player or child.probability for child in children):
        return
    for side in (0, 1):
        numbers = [child.children[side].value for child in children]
        shares = [Fraction(number) for number in numbers if number is not None and 0 < number < 1]
        if len(shares) == len(children) and sum(shares) == 1:
            raise Refusal(
                msg(
                    "Under a chance node, pairs such as (0.9, 2) could be probabilities or leaves. "
                    "Write probabilities as in chance(0.9: 2, 0.1: 3)."
                )
            )
