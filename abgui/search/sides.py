"""Whose side a node's numbers are shown from. The search works from MAX's, and negamax from that of whoever moves.

Each change undoes itself, so the same one turns what a student writes back into the search's numbers.
"""

from collections.abc import Iterable
from typing import NamedTuple

from abgui.search.bounds import Relation, Sign
from abgui.search.rules import Window
from abgui.tree import Player, Tree, Value
from abgui.tree.values import negated

_MIRRORED = {Sign.AT_LEAST: Sign.AT_MOST, Sign.AT_MOST: Sign.AT_LEAST}


class Side(NamedTuple):
    is_negated: bool

    @property
    def player(self) -> Player:
        return Player.MIN if self.is_negated else Player.MAX

    def value(self, value: Value) -> Value:
        return negated(value) if self.is_negated else value

    def relation(self, relation: Relation) -> Relation:
        sign, value = relation
        return Relation(_MIRRORED.get(sign, sign), negated(value)) if self.is_negated else relation

    def relations(self, relations: Iterable[Relation]) -> tuple[Relation, ...]:
        """A lower bound that came first still does."""
        return tuple(map(self.relation, relations))[:: -1 if self.is_negated else 1]

    def window(self, window: Window) -> Window:
        return Window(negated(window.beta), negated(window.alpha)) if self.is_negated else window

    def end(self, player: Player) -> Player:
        """The end of the window that takes the place of this player's: α for β, and β for α."""
        return player.other if self.is_negated else player


def side_on_level(tree: Tree, depth: int) -> Side:
    """Under negamax the players alternate, so the depth says who moves, even at a leaf."""
    return Side(tree.settings.is_negamax and (tree.player(()) is Player.MIN) == (depth % 2 == 0))
