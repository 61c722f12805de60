"""Building a game, beside opening the same tree from a file with no boards."""

from functools import partial

from abgui.formats.reading import read_any
from abgui.formats.tree_writer import write_tree
from tests.benchmarks.timing import best_of
from tests.support.games import game, tic_tac_toe


def rows():
    plain, with_boards = write_tree(tic_tac_toe()), write_tree(game("tictactoe"))
    jobs = partial(game, "tictactoe"), partial(read_any, with_boards), partial(read_any, plain)
    building, opening, beside = best_of(*jobs, rounds=3)
    yield "build the whole of tic-tac-toe", building, "opening its plain file", beside, 1
    yield "open it with its boards and moves", opening, "opening its plain file", beside, None
