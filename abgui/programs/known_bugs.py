"""Alpha-beta as students write it: rightly, in any of the usual ways, or with one of the usual bugs.

The one search cannot stand in for these, since most bugs break what it relies on.
"""

from collections.abc import Callable
from enum import StrEnum
from itertools import product
from math import inf
from typing import NamedTuple

from abgui.programs.trial_trees import Nested
from abgui.support.message import Message, msg
from abgui.tree import NodePath


class Bug(StrEnum):
    """Each value is the bug's name in the JSON of `check-code`."""

    SWAPPED = "root"
    ALWAYS_MAX = "always-max"
    NEVER_CUTS = "never-cuts"
    TEST_REVERSED = "test-reversed"
    STARTS_AT_0 = "starts-at-0"
    LAST_CHILD = "last-child-wins"
    ENDS_SWAPPED = "window-swapped"
    ONE_WINDOW = "one-window"
    PARENT_ONLY = "parent-only"
    ROOT_NOT_UPDATED = "root-not-updated"
    TOO_SHALLOW = "too-shallow"
    CACHE_OF_BOUNDS = "cache-of-bounds"
    TIE_WITH_A_BOUND = "tie-with-a-bound"
    LAST_MOVE = "last-move"
    DEEP_MOVE = "deep-move"


BUG_WORDS: dict[Bug, Message] = {
    Bug.SWAPPED: msg("MAX and MIN are swapped. Here MAX plays first, and takes the largest value."),
    Bug.ALWAYS_MAX: msg(
        "Every level takes the largest value. The turn never passes to MIN or, in negamax, no sign changes."
    ),
    Bug.NEVER_CUTS: msg(  # Its many causes all look the same from outside.
        "It never cuts. Check that MAX raises α, that MIN lowers β, and that both are handed down and tested."
    ),
    Bug.TEST_REVERSED: msg("The test for a cut is the wrong way round, or the loop is left after its first child."),
    Bug.STARTS_AT_0: msg("The best value so far starts at 0. It must start at −∞ for MAX, and at +∞ for MIN."),
    Bug.LAST_CHILD: msg("A node returns the value of its last child, and not that of its best."),
    Bug.ENDS_SWAPPED: msg("α and β are handed to each child in the wrong order."),
    Bug.ONE_WINDOW: msg("All the calls share one α and one β. Each must work on a copy of its own."),
    Bug.PARENT_ONLY: msg(
        "A node hands down only its own best value. It must also hand down the α and β that it received."
    ),
    Bug.ROOT_NOT_UPDATED: msg("The loop that picks the move never raises α, so each move is searched from (−∞, +∞)."),
    Bug.TOO_SHALLOW: msg("It stops one level too soon, and evaluates positions that are not leaves."),
    Bug.CACHE_OF_BOUNDS: msg(
        "A position that is reached twice gets the number that was stored for it. But that number may have been "
        "only a bound. Store it only if it lies between α and β, or store which kind of bound it is."
    ),
    Bug.TIE_WITH_A_BOUND: msg(
        "The root takes a move that ties with the best so far. But that move’s number may be only a bound, "
        "and the move may be worse. Compare with > and not with ≥."
    ),
    Bug.LAST_MOVE: msg("It returns the last move that it tried, and not the best."),
    Bug.DEEP_MOVE: msg("It returns the move that was chosen deeper down, and not the root’s own."),
}


class CodingStyle(NamedTuple):
    """The choices that right programs make differently."""

    ties_cut: bool
    returns: str  # "best", as in fail-soft; "bound", its own α or β; or "clamped" to both


STYLES = [CodingStyle(*each) for each in product((True, False), ("best", "bound", "clamped"))]


class ImitatedRun(NamedTuple):
    value: float
    move: int | None
    leaves: list[NodePath]


def true_value(tree: Nested, is_max: bool = True) -> int:
    return (max if is_max else min)(true_value(child, not is_max) for child in tree) if isinstance(tree, list) else tree


def imitations_of(bug: Bug) -> list["Imitation"]:
    halves = (None, 0, 1) if bug in (Bug.STARTS_AT_0, Bug.TEST_REVERSED, Bug.LAST_CHILD) else (None,)
    return [Imitation(style, bug, only_on=half) for style, half in product(STYLES, halves)]


class Imitation:
    def __init__(
        self,
        style: CodingStyle,
        bug: Bug | None = None,
        rank: Callable[[NodePath], int] | None = None,
        only_on: int | None = None,
    ) -> None:
        """Children are read from the left, or else sorted by the `rank` of their paths.

        A bug that is in one player's code alone is `only_on` the even levels (0) or the odd ones (1).
        """
        self._style, self._bug, self._rank, self._only_on = style, bug, rank, only_on

    def run(self, tree: Nested) -> ImitatedRun:
        self._leaves: list[NodePath] = []
        self._stored: dict[tuple[int, str], float] = {}
        self._shared = [-inf, inf]
        value, move = self._search(tree, (), -inf, inf)
        return ImitatedRun(value, move, self._leaves)

    def _search(self, node: Nested, path: NodePath, alpha: float, beta: float) -> tuple[float, int | None]:
        bug = self._bug
        if not isinstance(node, list):
            self._leaves.append(path)
            return node, None
        if bug is Bug.TOO_SHALLOW and not isinstance(node[0], list):
            return 0, None
        if bug is not Bug.CACHE_OF_BOUNDS:
            return self._loop(node, path, alpha, beta)
        if (key := (len(path), repr(node))) in self._stored:
            return self._stored[key], None
        self._stored[key], move = self._loop(node, path, alpha, beta)
        return self._stored[key], move

    def _loop(self, node: list[Nested], path: NodePath, alpha: float, beta: float) -> tuple[float, int | None]:
        bug, received = self._bug if self._only_on in (None, len(path) % 2) else None, (alpha, beta)
        is_max = bug is Bug.ALWAYS_MAX or (len(path) % 2 == 0) != (bug is Bug.SWAPPED)
        best: float = 0 if bug is Bug.STARTS_AT_0 else -inf if is_max else inf
        move, children = None, [(*path, index) for index in range(len(node))]
        for child in sorted(children, key=self._rank) if self._rank else children:
            got, deeper = self._search(node[child[-1]], child, *self._handed_down(path, is_max, best, alpha, beta))
            is_a_tie_taken = got == best and bug is Bug.TIE_WITH_A_BOUND
            if (got > best if is_max else got < best) or is_a_tie_taken or bug is Bug.LAST_CHILD:
                best, move = got, deeper if bug is Bug.DEEP_MOVE and deeper is not None else child[-1]
            if bug is Bug.LAST_MOVE:
                move = child[-1]
            alpha, beta = self._updated(is_max, best, alpha, beta)
            is_closed = alpha > beta or (alpha == beta and self._style.ties_cut)
            if bug is not Bug.NEVER_CUTS and is_closed != (bug is Bug.TEST_REVERSED):
                break
        if self._style.returns == "bound":
            best = max(best, received[0]) if is_max else min(best, received[1])
        return (min(max(best, received[0]), received[1]) if self._style.returns == "clamped" else best), move

    def _handed_down(self, path: NodePath, is_max: bool, best: float, alpha: float, beta: float) -> tuple[float, float]:
        if self._bug is Bug.ROOT_NOT_UPDATED and not path:
            return -inf, inf
        if self._bug is Bug.PARENT_ONLY:
            return (best, inf) if is_max else (-inf, best)
        return (beta, alpha) if self._bug is Bug.ENDS_SWAPPED else (alpha, beta)

    def _updated(self, is_max: bool, best: float, alpha: float, beta: float) -> tuple[float, float]:
        if self._bug is Bug.ONE_WINDOW:
            alpha, beta = self._shared
        self._shared = [max(alpha, best), beta] if is_max else [alpha, min(beta, best)]
        return self._shared[0], self._shared[1]
