"""What to tell a teacher whose variants are too much alike."""

from collections.abc import Sequence

from abgui.exercises.generating.difficulty import Solved
from abgui.exercises.generating.request import PRESETS
from abgui.exercises.generating.tree_shape import parse_tree_shape
from abgui.support.message import Message, msg, msg_n

_ENOUGH = 10  # different answers


def too_alike(variants: Sequence[Solved], *, value_is_asked: bool = True) -> list[Message]:
    said = []
    model, cuts = variants[0], len({variant.pattern.read for variant in variants})
    if model.tree.settings.prunes and cuts < min(len(variants), _ENOUGH):
        few = msg_n(
            "The variants have only {count} pattern of cuts, so every student has the same cuts.",
            "The variants have only {count} patterns of cuts, so students share them.",
            cuts,
        )
        said.append(few)
    # Up to three may share their best move by chance.
    if model.pattern.best_move and len(variants) > 3 and len({each.pattern.best_move for each in variants}) == 1:
        said.append(msg("Every variant has the same best move."))
    if said and model.tree.settings.prunes:
        said.append(_advice(model))
    if value_is_asked and (values := len({each.value for each in variants})) < min(len(variants), _ENOUGH // 2):
        few = msg_n(
            "The root has only {count} value among the variants. Give the tree’s leaves a wider span of values.",
            "The root has only {count} values among the variants. Give the tree’s leaves a wider span of values.",
            values,
        )
        said.append(few)
    return said


def _advice(model: Solved) -> Message:
    for preset in (PRESETS["medium"], PRESETS["hard"]):
        if parse_tree_shape(preset.shape).most_leaves > model.trace.tree.root.leaves and not model.tree.has_chance:
            said = msg("A larger tree has more room, such as one generated with the shape {shape} and {cuts} cuts.")
            return said.fill(shape=preset.shape, cuts=preset.cuts)
    return msg("A larger tree has more room, and so does one that reads more of its leaves.")
