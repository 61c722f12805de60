"""The shapes that a generated tree may take."""

import re
from dataclasses import dataclass
from functools import cached_property

from abgui.support.limits import check_size
from abgui.support.message import Count, Refusal, msg
from abgui.tree.players import CHANCE, Player
from abgui.tree.tree import Node, Tree

MOST_LEAVES = 1000


@dataclass(frozen=True, eq=False)
class TreeShape:
    """A node takes the first `fewest` of these children, or more."""

    children: tuple["TreeShape", ...] = ()
    fewest: int = 0
    player: Player | None = None

    @cached_property
    def most_leaves(self) -> int:
        return sum(child.most_leaves for child in self.children) or 1

    @cached_property
    def fewest_leaves(self) -> int:
        return sum(child.fewest_leaves for child in self.children[: self.fewest]) or 1

    @cached_property
    def is_even(self) -> bool:
        """Whether its children can change places."""
        return all(child is self.children[0] for child in self.children)


def _require_small(leaves: int) -> None:
    if leaves > MOST_LEAVES:
        raise Refusal(msg("An exercise can have at most {limit} leaves.", limit=Count(MOST_LEAVES)))


def parse_tree_shape(text: str) -> TreeShape:
    """Branching for each level, fixed or a range: `3,2-3,2`. Or any shape, as a nested list: `[[?,?],?]`."""
    if text.lstrip().startswith("["):
        return _shape_of_list(text)
    words = re.sub(r"[,;x×*]", " ", re.sub(r"\s*[-–]\s*", "-", text.lower())).split()
    spans = [re.fullmatch(r"([1-9][0-9]{0,8})(?:-([1-9][0-9]{0,8}))?", word) for word in words]
    levels = [(int(span[1]), int(span[2] or span[1])) for span in spans if span]
    if not levels or len(levels) < len(words) or any(fewest > most for fewest, most in levels):
        raise _not_a_shape()
    check_size(len(levels), 1)
    shape = TreeShape()
    for fewest, most in reversed(levels):
        _require_small(most * shape.most_leaves)
        shape = TreeShape((shape,) * most, fewest)
    return shape


def _shape_of_list(text: str) -> TreeShape:
    from abgui.formats.reading import read_text

    tree = read_text(text).tree
    if tree.root.empty < tree.root.leaves:  # [3,2,2] is far more likely to mean 3,2,2 than three leaves.
        raise _not_a_shape()
    return shape_of(tree)


def _not_a_shape() -> Refusal:
    return Refusal(msg("A shape is the number of children at each level, such as 3,2,2, or 2-3,2-3,2 to vary it."))


def shape_of(tree: Tree) -> TreeShape:
    if tree.has_chance:
        raise Refusal(msg("Trees with chance nodes cannot be generated. Draw one, and use Fill at Random."))
    _require_small(tree.root.leaves)
    seen: dict[tuple[object, ...], TreeShape] = {}

    def cast(node: Node) -> TreeShape:
        children = tuple(map(cast, node.children))
        player = node.player if children and node.player is not CHANCE else None
        return seen.setdefault((children, player), TreeShape(children, len(children), player))

    return cast(tree.root)


def spell_shape(shape: TreeShape) -> str:
    """As `parse_tree_shape` reads it or, if it is not the same across each level, as a nested list of empty leaves."""
    levels, level = [], shape
    while level.children and level.is_even and not level.player:
        most = len(level.children)
        levels.append(str(most) if most == level.fewest else f"{level.fewest}-{most}")
        level = level.children[0]
    return _nested(shape) if level.children or not levels else ",".join(levels)


def _nested(shape: TreeShape) -> str:
    return f"[{','.join(map(_nested, shape.children))}]" if shape.children else "?"
