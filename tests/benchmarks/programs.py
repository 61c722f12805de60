"""Running the user's own Python: whole commands, with the same Python on both sides."""

import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from tests.benchmarks.timing import best_of
from tests.support.student_programs import FLAG, LISTS, edited, saved
from tests.support.trees import LESSON

BARE_WALK = """
import sys
from aima3.games import *
game = globals()[sys.argv[1]]()
def walk(state, depth):
    if game.terminal_test(state):
        return game.utility(state, "X")
    return [walk(game.result(state, move), depth - 1) for move in game.actions(state)] if depth else 0
walk(game.initial, int(sys.argv[2]))
"""
CACHING = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}


def python(*arguments):
    return partial(subprocess.run, [sys.executable, *map(str, arguments)], check=True, capture_output=True, env=CACHING)


def rows():
    with tempfile.TemporaryDirectory() as name:
        folder, abgui = Path(name), partial(python, "-m", "abgui")
        check = partial(abgui, "check-code", "--python", sys.executable, "--call")
        call, never_cuts = "alphabeta(position, depth, -inf, inf, True)", edited(FLAG, "beta = min(", "alpha = min(")
        wrong = edited(FLAG, "beta, False", "beta, True")
        lists = saved(folder, edited(LISTS, "beta = min(", "alpha = min("))
        files = [saved(folder, each, f"p{rank}.py") for rank, each in enumerate((wrong, never_cuts, FLAG))]
        jobs = [*(check(call, file) for file in files), check("minimax(tree, True)", lists)]
        solving, *times = best_of(abgui("solve", LESSON), *jobs)
        programs = ("a wrong value", 5), ("no cuts", 5), ("a right program", 20), ("no cuts, on nested lists", 5)
        for (what, target), seconds in zip(programs, times, strict=True):
            yield f"`check-code`, {what}", seconds, "`abgui solve` on the lesson", solving, target
        games = saved(folder, "from aima3.games import *\n", "games.py")
        for game, depth, what in (("TicTacToe", 9, "tic-tac-toe"), ("ConnectFour", 5, "Connect Four to depth 5")):
            options = "--python", sys.executable, "--depth", depth, "--out", folder / "out.abtree", "--force"
            building, walking = best_of(
                abgui("game", f"{games}:{game}", *options), python("-c", BARE_WALK, game, depth), rounds=3
            )
            yield f"`abgui game` on aima3's {what}", building, "a bare walk of it", walking, 3
