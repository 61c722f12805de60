"""The trees of File > Examples. Each teaches one thing."""

from dataclasses import replace
from typing import NamedTuple

from abgui.explain.language import Language
from abgui.formats.tree_reader import tree_in_text
from abgui.formats.tree_writer import SUFFIX
from abgui.resources import resource
from abgui.support.message import Message, msg
from abgui.tree import Tree


class Example(NamedTuple):
    title: Message
    what_to_watch: Message | str = ""


EXAMPLES = {
    "lesson": Example(msg("The lesson: alpha-beta step by step")),
    "deep-cut": Example(msg("A deep cut"), msg("Watch F: the reason for its cut is three levels up, at A.")),
    "ties": Example(
        msg("Ties: α ≥ β or α > β?"), msg("Watch C and D, then switch the rule to α > β in the conventions.")
    ),
    "good-order": Example(
        msg("Good order: best moves first"), msg("Count the leaves read, then read from right to left.")
    ),
    "bad-order": Example(
        msg("Bad order: the same tree, with no cut"), msg("Here each player meets their best move last.")
    ),
    "min-first": Example(msg("MIN plays first"), msg("The root is a MIN node, so its bound is a β.")),
    "bound": Example(
        msg("A bound is not a value"), msg("Watch D: it seems to tie with C, but its last leaf is never read.")
    ),
    "tictactoe": Example(
        msg("Two moves of tic-tac-toe"),
        msg("At the result, Continue from Here plays the best move. Or first click a move of your own."),
    ),
    "matches": Example(msg("Five matches"), msg("Watch for the move that leaves a multiple of three.")),
    "horizon": Example(
        msg("A trap beyond the horizon"), msg("Go to the result, then change the depth, and watch the best move.")
    ),
    "expectimax": Example(
        msg("Minimax or expectimax?"),
        msg("Go to the result. Then click the CHANCE chip, give that level to MIN, and watch the best move."),
    ),
    "rescaled": Example(
        msg("Same order, another best move"),
        msg(
            "Go to the result. Then change the leaves 3 and 4 to 30 and 400: their order stays, but not the best move."
        ),
    ),
    "bounded-chance": Example(
        msg("Pruning under chance"),
        msg("Watch the cuts at F and C. Then take the known range away in the conventions, and count again."),
    ),
}


def example(name: str, say: Language) -> Tree:
    title, notes = map(say, EXAMPLES[name])
    return replace(
        tree_in_text(resource("examples", name + SUFFIX).read_text(encoding="utf-8")), title=title, notes=notes
    )
