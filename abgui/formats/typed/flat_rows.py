"""A row of values often stands for the leaves of a full tree, whose shape is then said elsewhere, or not at all."""

import re

from abgui.formats.shapes import NeedsShape, likely_shape, shaped
from abgui.formats.typed.first_player import plain_words
from abgui.formats.typed.remarks import Remarks
from abgui.tree.tree import Tree

_OF_LEAVES = re.compile(r"\b(?:val(?:ue|eur)?s|scores|lea(?:f|ves|fs)|feuilles|utilit|terminal|payoffs)")
_OF_ONE_NODE = re.compile(r"[A-Za-z][0-9]*+|[A-Z]{2}|(?i:root|racine)")
_OF_A_TREE = re.compile(r"\b(?:tree|arbre|game|jeu)\b")
_FEWEST_TO_SHAPE = 4  # Fewer values make only one tree.


def names_the_leaves(name: str) -> bool:
    return _OF_LEAVES.search(plain_words(name)) is not None


def is_only_a_row(variable: str, count: int) -> bool:
    """Whether a flat list in this variable may be the leaves of a deeper tree, and not the children of one node."""
    if _OF_ONE_NODE.fullmatch(variable):
        return False
    if _OF_A_TREE.search(plain_words(variable)) and not names_the_leaves(variable):
        shape = likely_shape(count)
        return len(shape) > 1 and len(set(shape)) == 1
    return True


def shape_row(tree: Tree, remarks: Remarks, *, is_only_a_row: bool) -> Tree:
    """Any other tree is left as it is."""
    count = tree.root.leaves
    if tree.root.height != 1 or count < _FEWEST_TO_SHAPE:
        return tree
    if shape := _stated_shape(count, remarks):
        return shaped(tree, shape)
    if is_only_a_row or remarks.depth:
        raise NeedsShape(tree)
    return tree


def _stated_shape(count: int, remarks: Remarks) -> list[int] | None:
    if remarks.shape:
        return remarks.shape
    depths = []
    if remarks.depth:
        depths = [remarks.depth]
    elif remarks.branching:
        depths = list(range(1, count.bit_length()))
    for depth in depths:
        branching = remarks.branching or round(count ** (1 / depth))
        if branching**depth == count:
            return [branching] * depth
    return None
