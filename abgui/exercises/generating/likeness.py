"""What to tell a teacher whose variants are too much alike."""

from collections.abc import Sequence
from itertools import pairwise

from abgui.exercises.generating.level import Solved
from abgui.exercises.generating.request import PRESETS
from abgui.exercises.generating.tree_shape import parse_tree_shape
from abgui.support.message import Message, msg, msg_n

_ENOUGH_PATTERNS = 10


def too_alike(variants: Sequence[Solved], *, value_is_asked: bool = True) -> list[Message]:
    said = []
    model, patterns = variants[0], len({variant.way.pattern for variant in variants})
    if model.tree.settings.prunes and patterns < min(len(variants), _ENOUGH_PATTERNS):
        few = msg_n(
            "Only {count} pattern of cuts was found at this level, so every student has the same cuts.",
            "Only {count} patterns of cuts were found at this level, so students share them.",
            patterns,
        )
        said.append(few)
    if model.way.best_move and len(variants) > 1 and len({each.way.best_move for each in variants}) == 1:
        said.append(msg("Every variant has the same best move."))
    if said and model.tree.settings.prunes:
        said.append(_advice(model))
    if value_is_asked and any(one.value == other.value for one, other in pairwise(variants)):
        said.append(
            msg("Some neighbours have the same value at the root. Give the tree’s leaves a wider span of values.")
        )
    return said


def _advice(model: Solved) -> Message:
    for preset in (PRESETS["medium"], PRESETS["hard"]):
        if parse_tree_shape(preset.shape).most_leaves > model.trace.tree.root.leaves and not model.tree.has_chance:
            said = msg("A larger tree has more room, such as one generated with the shape {shape} and {cuts} cuts.")
            return said.fill(shape=preset.shape, cuts=preset.cuts)
    return msg("A larger tree has more room, and so does one that reads more of its leaves.")
