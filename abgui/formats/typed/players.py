"""Turns the MAX, MIN and CHANCE marks of single nodes into the players of whole levels."""

from abgui.support import progress
from abgui.tree.players import CHANCE, Kind, Player
from abgui.tree.tree import Node, Tree


def with_levels(root: Node, first: Player | None) -> Tree:
    """A level goes to the player that all its nodes are marked with. Other marks stay where they are exceptions."""
    marks = _marks_by_level(root)
    if not any(found - {None} for found in marks):
        return Tree(root, (first or Player.MAX,))
    player = first or _first_player(marks)
    levels: list[Kind] = []
    for found in marks:
        if found == {CHANCE}:  # The turn waits.
            levels.append(CHANCE)
            continue
        if found - {CHANCE} == {player.other}:
            player = player.other
        levels.append(player)
        player = player.other
    done = 0

    def unmarked(node: Node, depth: int) -> Node:
        nonlocal done
        if not (node.children or node.player):
            return node
        done += 1
        if not done % 4096:
            progress.report(done, root.size)
        children = tuple([unmarked(child, depth + 1) for child in node.children])
        return node.copy_with(children=children, player=None if node.player is levels[depth] else node.player)

    return Tree(unmarked(root, 0), shortest(levels))


def shortest(levels: list[Kind]) -> tuple[Kind, ...]:
    """Without the last ones, as far as they only alternate."""
    count = len(levels)
    while count > 1 and Tree(levels=tuple(levels[: count - 1])).level(count - 1) is levels[count - 1]:
        count -= 1
    return tuple(levels[:count])


def _marks_by_level(root: Node) -> list[set[Kind | None]]:
    marks = []
    level = [root]
    while level:
        # Nobody plays at a leaf, so its mark counts only on a level that has nothing else.
        inner = [node for node in level if node.children]
        marks.append({node.player for node in inner or level})
        level = [child for node in inner for child in node.children]
    return marks


def _first_player(marks: list[set[Kind | None]]) -> Player:
    """Players alternate above the highest level that is marked throughout."""
    for depth, found in enumerate(found for found in marks if found != {CHANCE}):
        for player in Player:
            if found - {CHANCE} == {player}:
                return player.other if depth % 2 else player
    return Player.MAX
