"""The single changes that take someone's search away from the course's: another convention, or a common bug."""

from enum import StrEnum
from typing import assert_never

from abgui.explain.conventions import CHOICE_WORDS, SETTING_NAMES
from abgui.search import Trace, Window
from abgui.search.algorithm import EmptyLeaf, Search
from abgui.search.recording import Recording
from abgui.search.solving import solve_if_possible
from abgui.support.message import Message, msg
from abgui.tree import CHANCE, Algorithm, CutRule, Node, ReadingOrder, Returns, Settings, Tree, Value
from abgui.tree.edits import change_settings, swap_players
from abgui.tree.settings import CHOICES, CutTest


class ParentOnly(Search):
    """A node hands down its own best value, and forgets the bounds that it received."""

    def value_of(self, node: Node, depth: int, alpha: Value, beta: Value) -> Value:
        parent = self.recorder.stack[-1] if depth else None
        if parent and parent.player is not CHANCE:
            best = parent.updates[-1].best if parent.updates else parent.player.worst
            alpha, beta = Window().with_end(parent.player, best)
        return super().value_of(node, depth, alpha, beta)


class RootNotUpdated(Search):
    """The loop that picks the move starts each child afresh."""

    def value_of(self, node: Node, depth: int, alpha: Value, beta: Value) -> Value:
        if depth == 1:
            alpha, beta = self.rules.first_window
        return super().value_of(node, depth, alpha, beta)


class Departure(StrEnum):
    """A way to differ from the course's search. The values are the names in the JSON of `check`."""

    CUT = "cut"
    ORDER = "order"
    ROOT = "root"
    ALGORITHM = "algorithm"
    PARENT_ONLY = "parent-only"
    ROOT_NOT_UPDATED = "root-not-updated"
    TEST = "test"
    RETURNS = "returns"


def search_with(departure: Departure, tree: Tree) -> Trace | None:
    """Search the tree with one departure. None if it needs an empty leaf, or is fail-hard under chance."""
    if bug := {Departure.PARENT_ONLY: ParentOnly, Departure.ROOT_NOT_UPDATED: RootNotUpdated}.get(departure):
        try:
            return Trace(Recording(tree.searched, faulty=bug), tree)
        except EmptyLeaf:
            return None
    return solve_if_possible(_changed(tree, departure))


def _changed(tree: Tree, departure: Departure) -> Tree:
    """Flip one convention. Fail-hard goes only with α ≥ β, so changing one of those may change the other."""
    settings = tree.settings
    match departure:
        case Departure.CUT:
            return change_settings(tree, cut=CutRule.GT if settings.ties_cut else CutRule.GE, returns=Returns.SOFT)
        case Departure.RETURNS:
            return change_settings(tree, returns=Returns.SOFT if settings.clamps else Returns.HARD, cut=CutRule.GE)
        case Departure.TEST:
            return change_settings(tree, test=CutTest.AFTER if settings.tests_first else CutTest.BEFORE)
        case Departure.ORDER:
            return change_settings(tree, order=ReadingOrder.RTL if settings.way > 0 else ReadingOrder.LTR)
        case Departure.ALGORITHM:
            return change_settings(tree, algorithm=Algorithm.MINIMAX if settings.prunes else Algorithm.ALPHABETA)
        case Departure.ROOT:
            return swap_players(tree)
        case Departure.PARENT_ONLY | Departure.ROOT_NOT_UPDATED:
            return tree
        case _:
            assert_never(departure)


def setting_that_allows(theirs: Settings, ours: Settings) -> Message:
    changes = [
        msg("“{setting}” to “{choice}”", setting=SETTING_NAMES[key], choice=CHOICE_WORDS[getattr(theirs, key)].label)
        for key in CHOICES
        if getattr(theirs, key) != getattr(ours, key)
    ]
    return msg("To follow that course, set {changes} in the conventions.", changes=changes)
