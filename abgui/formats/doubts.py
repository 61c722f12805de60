"""What a typed text leaves open. The commands take an option or a directive for it, and the window asks."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from abgui.support.message import Count, Message, Refusal, joined, msg
from abgui.tree import Node, Tree
from abgui.tree.bulk_edits import check_row_fits, regular_root


class DoubtKind(Enum):
    SHAPE = auto()  # of a row of leaves
    PAYOFFS = auto()
    CHANCE = auto()
    FIRST_PLAYER = auto()
    ORDER = auto()
    DEPTH = auto()


class Doubt(NamedTuple):
    kind: DoubtKind
    offset: int  # of the words that raise it
    depth: int = 0  # that they give, if any


class Unsettled(Refusal):
    def __init__(self, said: Message, tree: Tree, syntax: Message, lines: dict[DoubtKind, str]) -> None:
        """`tree` is as it would be read if nothing were in doubt. `lines` has the line that raises each doubt."""
        super().__init__(said)
        self.tree, self.syntax, self.lines = tree, syntax, lines


def advice(doubt: Doubt, tree: Tree, comment: str) -> Message:
    """Say what to add to the text to settle a doubt. `comment` is the mark that starts a comment in its syntax."""
    match doubt.kind:
        case DoubtKind.SHAPE:
            return _advice_on_the_shape(tree.root.leaves, doubt.depth, comment)
        case DoubtKind.PAYOFFS:
            return msg(
                "These round brackets could hold a payoff for each player, or one more level of leaves. For payoffs, "
                "add a line such as “{comment} players = 2”. For leaves, use square brackets.",
                comment=comment,
            )
        case DoubtKind.CHANCE:
            said = msg(
                "This line speaks of chance, but no node is marked so. Add a line that gives the levels, "
                "such as “{comment} levels = MAX CHANCE MIN”, or “{comment} levels = MAX MIN” if there is no chance."
            )
        case DoubtKind.FIRST_PLAYER:
            said = msg(
                "This line may be about who starts. "
                "Add the line “{comment} root = MAX” or “{comment} root = MIN”, or use --root."
            )
        case DoubtKind.ORDER:
            said = msg(
                "This line may be about the reading order. "
                "Add the line “{comment} order = ltr” or “{comment} order = rtl”, or use --order."
            )
        case DoubtKind.DEPTH:
            said = msg(
                "This line may set a depth limit. "
                "Add the line “{comment} depth = {height}” for the whole tree, or with a lower number, or use --depth."
            )
    return said.fill(comment=comment, height=tree.root.height)


def _advice_on_the_shape(count: int, depth: int, comment: str) -> Message:
    cause = msg("This is a row of {count} values, and no directive gives the shape of the tree.")
    if depth:
        cause = msg("This is a row of {count} values, which fills no regular tree of depth {depth}.")
    fix = msg(
        "Give the children at each level, from the root down, with --shape or a line. "
        "One shape that fits, which may not be yours, is --shape {shape}, or “{comment} branching = {shape}”."
    )
    shape = ",".join(map(str, likely_shape(count)))
    return joined(" ", [cause.fill(count=Count(count), depth=depth), fix.fill(shape=shape, comment=comment)])


def likely_shape(count: int) -> list[int]:
    """Suggest a shape for this many leaves: their prime factors."""
    shape, factor = [], 2
    while factor * factor <= count:
        if count % factor:
            factor += 1
        else:
            shape.append(factor)
            count //= factor
    return [*shape, count]


def shaped(row: Tree, shape: Sequence[int]) -> Tree:
    if row.root.height != 1:
        raise Refusal(msg("A shape is for a row of leaves, but this tree has a shape of its own."))
    check_row_fits(regular_root(shape), row.root.leaves)
    nodes = row.root.children
    for branching in reversed(shape[1:]):
        nodes = tuple(Node(nodes[start : start + branching]) for start in range(0, len(nodes), branching))
    return replace(row, root=row.root.copy_with(children=nodes))
