"""The words for a position of a game. They are given only where the board bears the node's number out."""

from itertools import islice

from abgui.explain.language import Mark
from abgui.games.catalogue import game_at, game_of
from abgui.games.lines import LineGame
from abgui.support.message import Message, msg
from abgui.tree import CHANCE, NodePath, Player, Tree
from abgui.tree.players import swapped

_NODES_CHECKED = 200


def why_scored(tree: Tree, path: NodePath) -> Message | None:
    """Say how the game has ended at a node, or how it comes by its estimate. None if the board disagrees."""
    node, found = tree[path], game_at(tree, path)
    if found is None:
        return None
    game, position = found
    if not game.is_over(position):
        if node.estimate == game.estimate(position):
            return game.why_estimated(position).fill(value=Mark(node.estimate))
        return None
    mover = game.turn(position) or (swapped(tree.player(path[:-1])) if path else tree.player(path))
    if mover is not CHANCE and node.value == game.final_score(position, mover):
        return game.how_it_ended(position, mover)
    return None


def side_at(tree: Tree, path: NodePath) -> str:
    """Who moves there: X or O if the board says, and otherwise MAX or MIN."""
    if found := game_at(tree, path):
        game, position = found
        if mover := game.turn(position):
            return game.side(mover)
    return tree.player(path).name


def is_played(tree: Tree, path: NodePath) -> bool:
    """Whether the move into a node has a name that the boards do not contradict."""
    node, game = tree[path], game_of(tree)
    if game is None or not node.board:
        return bool(node.move)
    position = game.position_on(tree[path[:-1]].board)
    moves = [] if position is None else game.moves(position)
    return any((move.name, game.board(move.position)) == (node.move, node.board) for move in moves)


def about_the_game(tree: Tree) -> list[Message]:
    """State the game's rules and scores, for step 0 and for sheets."""
    game = game_of(tree)
    if game is None:
        return []
    sentences = game.rules_in_words()
    # The first leaves may say otherwise, as they do once the players have been swapped.
    first = islice(tree.root.walk(), _NODES_CHECKED)
    if all(why_scored(tree, path) for path, node in first if node.value is not None):
        scores = msg("The score is {high} if {first} wins, and {low} if {second} does.", high=game.win, low=-game.win)
        if game.rules.sooner:
            scores = msg(
                "The score is at least {high} if {first} wins, and at most {low} if {second} does.", **scores.fields
            )
        sentences.append(scores.fill(first=game.side(Player.MAX), second=game.side(Player.MIN)))
    if game.rules.symmetry:
        sentences.append(msg("Symmetric moves are drawn only once."))
    return sentences


def how_cells_are_named(tree: Tree) -> list[Message]:
    """Say how cells are named, for paper, which has no large board with coordinates."""
    is_on_a_grid = isinstance(game_of(tree), LineGame)
    return [msg("Cells are named as on a chessboard, with a1 at the bottom left.")] if is_on_a_grid else []
