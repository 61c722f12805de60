"""Simulated students, who fill in a whole tree by the book, or with one misunderstanding."""

from math import inf

from abgui.exercises.marking.mistakes import MistakeKind
from abgui.exercises.marking.tree_answer import TreeAnswer
from abgui.search.bounds import Relation, Sign
from abgui.tree.players import Player
from tests.support.textbook import first_window


def sit(tree, kind=None, miswritten=None):
    """The paper of a student who follows the textbook, but for one misunderstanding or one slip of the pen."""
    filled, settings = TreeAnswer(), tree.settings
    has_window = settings.prunes and settings.notation == "window"
    ties_cut = (settings.cut == "ge") != (kind is MistakeKind.TIE_RULE)

    def visit(path, alpha, beta, own_bounds):
        node = tree[path]
        if not node.children:
            return node.value
        high = (tree.player(path) == "max") != (kind is MistakeKind.SWAPPED)
        if kind is MistakeKind.NOT_HANDED_DOWN:
            alpha = -inf
        given, seen = (alpha, beta), []
        order = list(range(len(node.children)))[:: 1 if settings.order == "ltr" else -1]
        for rank, index in enumerate(order):
            own = (max(seen, default=-inf), own_bounds[1]) if high else (own_bounds[0], min(seen, default=inf))
            seen.append(visit((*path, index), alpha, beta, own))
            best = max(seen) if high else min(seen)
            kept = alpha, beta
            alpha, beta = (max(alpha, best), beta) if high else (alpha, min(beta, best))
            low, top = (
                (alpha, beta)
                if kind is not MistakeKind.DEEP_CUT_MISSED
                else (best, own_bounds[1])
                if high
                else (own_bounds[0], best)
            )
            stop = low > top or (low == top and ties_cut) or (settings.range and best == settings.range[high])
            if (stop and settings.prunes and kind is not MistakeKind.CUT_MISSED) or (
                kind is MistakeKind.TOO_EARLY and len(seen) > 1 and seen[-1] != best
            ):
                filled.cuts |= {(*path, later) for later in order[rank + 1 :]}
                if has_window and (settings.test == "before") != (kind is MistakeKind.TEST_ORDER):
                    alpha, beta = kept
                break
        written = best
        if kind is MistakeKind.UNREAD_LEAF and node.height == 1:
            written = node.greatest if high else node.least
        if kind is MistakeKind.BOUND_FOR_VALUE:
            written = alpha if high else beta
        if settings.returns == "hard" and has_window:
            written = sorted([*given, written])[1]
        written += 50 * (path == miswritten)
        filled.values[path] = (Relation(Sign.NONE, written),)
        if has_window:
            filled.ends |= {(path, Player.MAX): alpha, (path, Player.MIN): beta}
        return written

    visit((), *first_window(tree), (-inf, inf))
    return filled
