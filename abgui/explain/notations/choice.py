"""Chooses the words that go with a tree's notation. Those of plain minimax, which has none, are here too."""

from typing import assert_never

from abgui.explain.notations.bounds import BoundsWording
from abgui.explain.notations.negamax import NegamaxWording, PlainNegamaxWording
from abgui.explain.notations.window import WindowWording
from abgui.explain.notations.wording import BoundChange, Wording
from abgui.explain.terms import plain_search
from abgui.search.notations import (
    BoundsNotation,
    MinimaxNotation,
    NegamaxNotation,
    PlainNegamaxNotation,
    WindowNotation,
    notation_of,
)
from abgui.support.message import Message, msg
from abgui.tree import Settings, Tree


class MinimaxWording(Wording):
    opening = msg("Plain minimax reads every leaf and brings the values up, with no α, no β and no cut.")
    opening_with_chance = msg("{search} reads every leaf and brings the values up, with no α, no β and no cut.")
    task = msg("Write the value of each node in it.")
    question_on_return = msg("We come back from {child} to {node}. What is the best value so far for {player} there?")

    def conventions_in_brief(self, tree: Tree, order: Message) -> list[Message]:
        return [plain_search(tree), order]

    def conventions_in_full(self, tree: Tree, order: Message) -> list[Message]:
        if tree.searched.has_chance:
            return [msg("{search} reads every leaf, with no cut.", search=plain_search(tree)), order]
        return [msg("The search is plain minimax, with no cut."), order]

    def going_on(self, change: BoundChange) -> list[Message]:
        said, tree = msg("Minimax looks at every child, so we go on with {next}."), change.trace.tree
        if tree.has_chance:
            said = msg("{search} looks at every child, so we go on with {next}.", search=plain_search(tree))
        return [said] if change.step.left else []


def wording_of(settings: Settings) -> Wording:
    notation = notation_of(settings)
    match notation:
        case MinimaxNotation():
            return MinimaxWording()
        case BoundsNotation():
            return BoundsWording()
        case NegamaxNotation():
            return NegamaxWording()
        case PlainNegamaxNotation():
            return PlainNegamaxWording()
        case WindowNotation():
            return WindowWording()
        case _:
            assert_never(notation)
