"""The words for a position of a game. They are given only where the board bears the node's number out."""

from itertools import islice

from abgui.explain.language import Mark
from abgui.games.catalogue import game_of
from abgui.support.message import Message, msg
from abgui.tree.players import Player
from abgui.tree.tree import NodePath, Tree

_NODES_CHECKED = 200


def why_scored(tree: Tree, path: NodePath) -> Message | None:
    """How the game has ended there, or how it comes by its estimate."""
    node, game = tree[path], game_of(tree)
    position = game.position_on(node.board) if game else None
    if game is None or position is None:
        return None
    if not game.is_over(position):
        if node.estimate == game.estimate(position):
            return game.why_estimated(position).fill(value=Mark(node.estimate))
        return None
    mover = tree.player(path[:-1]).other if path else tree.player(path)
    if node.value == game.score(game.winner(position, mover)):
        return game.how_it_ended(position, mover)
    return None


def side_at(tree: Tree, path: NodePath) -> str:
    """Who moves there: X or O if the board says, and otherwise MAX or MIN."""
    game = game_of(tree)
    position = game.position_on(tree[path].board) if game else None
    if game and position is not None and (mover := game.turn(position)):
        return game.side(mover)
    return tree.player(path).name


def how_it_is_scored(tree: Tree) -> list[Message]:
    """For step 0, unless the first leaves say otherwise, as they do once the players have been swapped."""
    game, first = game_of(tree), islice(tree.root.walk(), _NODES_CHECKED)
    if game is None or not all(why_scored(tree, path) for path, node in first if node.value is not None):
        return []
    sides = {"first": game.side(Player.MAX), "second": game.side(Player.MIN)}
    scores = msg("In this game a win for {first} scores {high}, and a win for {second} {low}.")
    return [scores.fill(high=game.win, low=-game.win, **sides)]
