"""What a teacher asks of generated trees."""

import random
import re
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from abgui.exercises.generating.tree_shape import TreeShape, spell_shape
from abgui.support.message import Refusal, msg
from abgui.tree.players import CHANCE, Player
from abgui.tree.settings import CHOICES, Settings
from abgui.tree.tree import Node, Tree
from abgui.tree.values import spell

MOST_VARIANTS = 500
_NOTES = re.compile(r"(?m)^(abgui generate .* --seed [0-9]+)\n([0-9]{1,3}) / [0-9]+$")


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
    spread: bool = False

    @property
    def needs_a_cut(self) -> bool:
        """Unless the teacher has asked for none, one way or the other."""
        return self.cuts is None and (self.leaves_read or 0) < self.shape.most_leaves

    def player_at(self, depth: int) -> Player:
        kind = Tree(levels=self.levels).level(depth)
        assert kind is not CHANCE
        return kind

    def tree(self, root: Node) -> Tree:
        return Tree(root, self.levels, self.settings)

    def as_command(self) -> str:
        """For the notes of each file. It is the same in every language, as the files must be."""
        low, high = self.values
        words = [f"abgui generate --shape {spell_shape(self.shape)} --values {low}:{high}"]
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
        if self.spread:
            words.append("--spread")
        return " ".join([*words, f"--count {self.count} --seed {self.seed}"])

    def notes(self, number: int) -> str:
        """What `request_in` reads back."""
        return f"{self.as_command()}\n{number} / {self.count}"

    def as_hard_as(self, cuts: int, leaves_read: int) -> "Request":
        return replace(self, cuts=cuts, leaves_read=leaves_read)


class Generated(NamedTuple):
    command: str
    number: int  # in its set, from 1


def request_in(notes: str) -> Generated | None:
    found = _NOTES.search(notes)
    return Generated(found[1], int(found[2])) if found else None


def without_request(notes: str) -> str:
    return _NOTES.sub("", notes).strip()


def too_many_variants() -> Refusal:
    return Refusal(msg("At most {limit} variants can be made at once.", limit=MOST_VARIANTS))
