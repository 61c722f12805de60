"""What was understood of a typed tree, in a line, so that a misreading shows at once."""

from abgui.explain.language import joined
from abgui.support.message import Message, msg, msg_n
from abgui.tree.players import CHANCE
from abgui.tree.settings import ReadingOrder
from abgui.tree.tree import Tree


def understood(tree: Tree, syntax: Message) -> Message:
    details = [msg_n("{count} leaf", "{count} leaves", tree.root.leaves)]
    if tree.root.height == 1 and tree.root.leaves > 3:  # They may have been meant for a deeper tree.
        details.append(msg("all under the root"))
    if tree.has_chance and tree.player(()) is not CHANCE:
        details.append(msg("with chance nodes"))
    if tree.settings.order is ReadingOrder.RTL:
        details.append(msg("right to left"))
    if tree.limit:
        details.append(msg("depth {depth}", depth=tree.limit))
    said = msg("Read as {form}: {player} starts, {leaves}.", player=tree.player(()).name)
    if tree.player(()) is CHANCE:
        said = msg("Read as {form}: chance comes first, {leaves}.")
    return said.fill(form=syntax, leaves=joined(", ", details))
