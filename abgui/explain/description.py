"""A whole tree in words: for someone who cannot see its picture, and in one line to show how a text was read."""

from abgui.explain.positions import why_scored
from abgui.explain.terms import about, in_a_formula, mention, move_into, who_plays
from abgui.support.message import Message, formula, joined, msg, msg_n
from abgui.tree import CHANCE, Names, NodePath, ReadingOrder, Tree
from abgui.tree.folding import fold_depth
from abgui.tree.probabilities import probability_at

IN_WORDS = msg("The tree in words")


def description(whole: Tree, unknown: NodePath | None = None, *, every_estimate: bool = False) -> list[Message]:
    """A line for each inner node, level by level. It says all that the blank picture shows, and no more.

    The picture leaves out a game's own estimate of a node, unless the search reads it.
    """
    tree, names = whole.searched if fold_depth(whole) else whole, Names(whole)

    def with_details(path: NodePath) -> Message:
        node, name = tree[path], in_a_formula(tree, names, path)
        is_read = whole.is_searched_as_leaf(path)
        if path == unknown:
            said = formula("{node} = x", node=name)
        elif node.estimate is not None and (is_read or every_estimate or not why_scored(whole, path)):
            said = formula("{node} {about}", node=name, about=about(node.estimate))
        elif node.value is not None:
            said = formula("{node} = {value}", node=name, value=node.value)
        else:
            said = formula("{node}", node=mention(tree, names, path))
        details = []
        if path and node.move:
            details.append(msg("move {move}", move=move_into(tree, names, path).content))
        if (probability := probability_at(tree, path)) is not None:
            details.append(msg("probability {probability}", probability=probability))
        if node.board:
            details.append(msg("board {rows}", rows=node.board))
        return formula("{node} ({details})", node=said, details=joined(" · ", details)) if details else said

    lines = [msg("The root is {node}.", node=with_details(()))]
    for path in sorted((path for path, _ in tree.root.walk(lambda node: node.children)), key=len):
        children = [(*path, index) for index in range(len(tree[path].children))]
        under = msg("Under it, from the left: {children}.", children=joined(" · ", map(with_details, children)))
        lines.append(joined(" ", [who_plays(tree.player(path)).fill(node=mention(tree, names, path)), under]))
    return lines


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
