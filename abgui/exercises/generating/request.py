"""What a teacher asks of generated trees."""

import random
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from abgui import __version__
from abgui.exercises.generating.tree_shape import TreeShape, spell_shape
from abgui.support.message import Refusal, msg
from abgui.tree.players import CHANCE, Player
from abgui.tree.settings import CHOICES, Settings
from abgui.tree.tree import Node, Tree
from abgui.tree.values import spell

MOST_VARIANTS = 500
_REQUEST = re.compile(r"(?m)^abgui generate .* --seed [0-9]+(\n(# abgui .*|[0-9]+ / [0-9]+))?$")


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
    """Of a tree that has no chance node, though a level of leaves, or of exceptions, may still be marked so."""
    return tuple(Player.MAX if kind is CHANCE else kind for kind in model.levels)


def new_seed() -> int:
    return random.randrange(1_000_000)


@dataclass(frozen=True)
class Request:
    """A count left as None is free. Counts are always those of alpha-beta, under the request's own cut rule."""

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
        """Unless the teacher has asked for none, one way or the other."""
        return self.cuts is None and (self.leaves_read or 0) < self.shape.most_leaves

    def player_at(self, depth: int) -> Player:
        kind = Tree(levels=self.levels).level(depth)
        assert kind is not CHANCE
        return kind

    def tree(self, root: Node) -> Tree:
        """Its notes hold the request, unless a command cannot say who plays where."""
        alternating = Tree(root, self.levels[:1])
        inner = root.walk(lambda node: node.children)
        can_be_said = all(
            (node.player or self.player_at(len(path))) is alternating.level(len(path)) for path, node in inner
        )
        notes = f"{self.as_command()}\n# abgui {__version__}" if can_be_said else ""
        return Tree(root, self.levels, self.settings, notes=notes)

    def as_command(self) -> str:
        """For the notes of each file. It is the same in every language, as the files must be."""
        low, high = self.values
        shape = spell_shape(self.shape)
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
