"""What was understood of a typed tree, in a line, so that a misreading shows at once."""

from abgui.support.message import Message, msg, msg_n
from abgui.tree.players import CHANCE
from abgui.tree.tree import Tree


def understood(tree: Tree, form: Message) -> Message:
    leaves = msg_n("{count} leaf", "{count} leaves", tree.root.leaves)
    if tree.player(()) is CHANCE:
        return msg("Read as {form}: chance comes first, {leaves}.", form=form, leaves=leaves)
    if tree.has_chance:
        said = msg("Read as {form}: {player} starts, {leaves}, with chance nodes.")
    else:
        said = msg("Read as {form}: {player} starts, {leaves}.")
    return said.fill(form=form, player=tree.player(()).name, leaves=leaves)
