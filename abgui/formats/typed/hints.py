"""In a table, an outline or a graph, a node with no mark may still show its kind: by its name, or by its edges."""

import re
from fractions import Fraction

from abgui.formats.typed.sketch import Child, Edge, Entry, Sketch
from abgui.formats.typed.words import player_of
from abgui.support.message import Refusal
from abgui.tree.players import CHANCE, Kind
from abgui.tree.probabilities import parse_probability

_NUMBERED_KIND = re.compile(r"(?i)(max|min|chance|hasard)[ _-]?[0-9]++")
_SHARE = re.compile(r"(?:p ?= ?)?([0-9]*+[.,/][0-9]++|[0-9.,]++ ?%)")


def mark_from_hints(sketch: Sketch) -> None:
    """A list of levels says who plays, whatever the labels look like."""
    if sketch.remarks.levels is None:
        for entry in sketch.entries.values():
            if entry.children and not entry.player:
                entry.player = _hinted(entry, sketch)


def _hinted(entry: Entry, sketch: Sketch) -> Kind | None:
    if named := _NUMBERED_KIND.fullmatch(entry.name):
        return player_of(named[1])
    total = Fraction(0)
    for child in entry.children:
        if not (share := _SHARE.fullmatch(_move_to(child, sketch))):
            return None
        try:
            total += Fraction(parse_probability(share[1]))
        except Refusal:
            return None
    return CHANCE if abs(total - 1) <= Fraction(1, 50) else None  # Three times 0.33 is meant to be 1.


def _move_to(child: Child, sketch: Sketch) -> str:
    if isinstance(child, Edge) and not child.move and child.to in sketch.entries:
        return sketch.entries[child.to].move
    return child.move
