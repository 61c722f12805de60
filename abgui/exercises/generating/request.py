"""What a teacher asks of generated trees: their shape, their values, their difficulty and the seed of their draws."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import NamedTuple, TypeVar

from abgui import __version__
from abgui.support.limits import check_size
from abgui.support.message import Count, Refusal, msg
from abgui.tree import CHANCE, Node, Player, Settings, Tree
from abgui.tree.settings import CHOICES
from abgui.tree.values import spell

T = TypeVar("T")


class SeededRandom:
    """Draws everything from `random()`, the only stream that Python promises to keep stable."""

    def __init__(self, seed: int | str) -> None:
        self.fraction = Random(seed).random

    def between(self, low: int, high: int) -> int:
        return low + int(self.fraction() * 2**53) * (high - low + 1) // 2**53

    def pick(self, items: Sequence[T]) -> T:
        return items[self.between(0, len(items) - 1)]

    def sample(self, items: Sequence[T], count: int) -> list[T]:
        """Pick `count` different items, by a shuffle that stops early and never lists them all: they may be many."""
        moved: dict[int, int] = {}
        picked = []
        for done in range(count):
            index = self.between(done, len(items) - 1)
            picked.append(items[moved.get(index, index)])
            moved[index] = moved.get(done, done)
        return picked


MOST_LEAVES = 1000
MOST_VARIANTS = 500
_REQUEST = re.compile(r"(?m)^abgui generate .* --seed [0-9]+(\n(# abgui .*|[0-9]+ / [0-9]+))?$")


@dataclass(frozen=True, eq=False)
class TreeShape:
    """The shapes that a tree may have. Each node takes the first `fewest` of its children, or more."""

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
        """True if all its children have the same shape."""
        return all(child is self.children[0] for child in self.children)


def _require_small(leaves: int) -> None:
    if leaves > MOST_LEAVES:
        raise Refusal(msg("An exercise can have at most {limit} leaves.", limit=Count(MOST_LEAVES)))


def parse_tree_shape(text: str) -> TreeShape:
    """Read a branching for each level, fixed or a range (`3,2-3,2`), or any shape as a list (`[[?,?],?]`)."""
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
        player = node.player if children and isinstance(node.player, Player) else None
        return seen.setdefault((children, player), TreeShape(children, len(children), player))

    return cast(tree.root)


def _spell_shape(shape: TreeShape) -> str:
    """Write a shape as its branching at each level or, if it is not the same across a level, as a nested list."""
    levels, level = [], shape
    while level.children and level.is_even and not level.player:
        most = len(level.children)
        levels.append(str(most) if most == level.fewest else f"{level.fewest}-{most}")
        level = level.children[0]
    return _nested(shape) if level.children or not levels else ",".join(levels)


def _nested(shape: TreeShape) -> str:
    return f"[{','.join(map(_nested, shape.children))}]" if shape.children else "?"


class Preset(NamedTuple):
    shape: str
    values: tuple[int, int]
    cuts: int
    deep_cuts: int


PRESETS = {
    "easy": Preset("2,2,2", (0, 30), 1, 0),
    "medium": Preset("3,3,2", (0, 30), 3, 0),
    "hard": Preset("2,2,2,3", (-20, 20), 4, 1),
}


def levels_of_players(model: Tree) -> tuple[Player, ...]:
    """Who plays at each level of a tree with no chance node. A level that is only marked as chance goes to MAX."""
    return tuple(kind if isinstance(kind, Player) else Player.MAX for kind in model.levels)


def new_seed() -> int:
    return random.randrange(1_000_000)


@dataclass(frozen=True)
class Request:
    """What to generate. A count of None is free. Counts are those of alpha-beta, under the request's cut rule."""

    shape: TreeShape
    values: tuple[int, int]
    levels: tuple[Player, ...] = (Player.MAX,)
    settings: Settings = field(default_factory=Settings)
    cuts: int | None = None
    deep_cuts: int | None = None
    leaves_read: int | None = None
    tie: bool = False
    distinct: bool = False
    count: int = 1
    seed: int = 0
    spread: bool = False  # If not, each tree is made by itself.

    @property
    def needs_a_cut(self) -> bool:
        """True if the number of cuts is left free, and the request does not have every leaf read."""
        return self.cuts is None and (self.leaves_read or 0) < self.shape.most_leaves

    def player_at(self, depth: int) -> Player:
        kind = Tree(levels=self.levels).level(depth)
        assert kind is not CHANCE
        return kind

    def tree(self, root: Node) -> Tree:
        """The finished tree, whose notes hold the request unless a command cannot say who plays where."""
        alternating = Tree(root, self.levels[:1])
        inner = root.walk(lambda node: node.children)
        can_be_said = all(
            (node.player or self.player_at(len(path))) is alternating.level(len(path)) for path, node in inner
        )
        notes = f"{self.as_command()}\n# abgui {__version__}" if can_be_said else ""
        return Tree(root, self.levels, self.settings, notes=notes)

    def as_command(self) -> str:
        """The command that makes these trees again. It is the same in every language, as the files must be."""
        low, high = self.values
        shape = _spell_shape(self.shape)
        if shape.startswith("["):  # A shell would take it for a wildcard.
            shape = f'"{shape}"'
        words = [f"abgui generate --shape {shape} --values {low}:{high}"]
        if self.levels[0] != Player.MAX:
            words.append(f"--root {self.levels[0]}")
        for key in CHOICES:
            if getattr(self.settings, key) != getattr(Settings(), key):
                words.append(f"--{key} {getattr(self.settings, key)}")
        if self.settings.range:
            words.append(f"--range {spell(self.settings.low)}:{spell(self.settings.high)}")
        counts = {"cuts": self.cuts, "deep-cuts": self.deep_cuts, "leaves-read": self.leaves_read}
        words += [f"--{name} {count}" for name, count in counts.items() if count is not None]
        if self.tie:
            words.append("--tie")
        if self.distinct:
            words.append("--distinct")
        if self.spread != (self.count > 1):
            words.append("--spread" if self.spread else "--no-spread")
        return " ".join([*words, f"--count {self.count} --seed {self.seed}"])


def without_request(notes: str) -> str:
    return _REQUEST.sub("", notes).strip()


def too_many_variants() -> Refusal:
    return Refusal(msg("At most {limit} variants can be made at once.", limit=MOST_VARIANTS))
