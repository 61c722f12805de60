"""Under a chance node, a label that is a number is a probability: `[1/4] 8`, `chance(0.9: 2, 0.1: 3)`."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from abgui.support.message import Refusal, excerpt, msg
from abgui.tree.players import CHANCE
from abgui.tree.probabilities import parse_probability, shares_of
from abgui.tree.tree import Node, Tree, report_at

_NUMBER = re.compile(r"(?:p ?= ?)?[-+]?[.,]?[0-9][0-9.,/ ]{0,200}%?")


def with_probabilities(tree: Tree) -> Tree:
    def read(node: Node) -> Iterable[Node]:
        return node.children if _are_faces(node.children) else map(_weighed, node.children)

    return _with_outcomes(tree, read)


def with_labels_kept(tree: Tree) -> Tree:
    """For writing as text: where a label would be read back as a probability, the real one is spelt out."""

    def spelt_out(node: Node) -> Iterable[Node]:
        if _are_faces(node.children):
            return node.children
        share = shares_of(node).each or None
        return (child.copy_with(probability=share) if _number_on(child) else child for child in node.children)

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


def _number_on(child: Node) -> str:
    """Its move or its name, if that is a number and it has no probability of its own."""
    if child.probability is not None:
        return ""
    return next((label for label in (child.move, child.name) if _NUMBER.fullmatch(label)), "")


def _are_faces(children: tuple[Node, ...]) -> bool:
    """Labels that count up, from 1 or more, are those of a die."""
    labels = list(map(_number_on, children))
    if not (labels[0].isdecimal() and int(labels[0])):
        return False
    return labels == [str(int(labels[0]) + rank) for rank in range(len(labels))]


def _weighed(child: Node) -> Node:
    label = _number_on(child)
    if not label:
        return child
    try:
        probability = parse_probability(label.lstrip("p ="))
    except Refusal as refusal:
        said = msg("Under a chance node, the label “{label}” is read as a probability. {cause}")
        raise Refusal(said.fill(label=excerpt(label), cause=refusal.message)) from None
    if label == child.move:
        return child.copy_with(probability=probability, move="")
    return child.copy_with(probability=probability, name="")
