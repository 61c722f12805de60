"""Searching 1,111,111 nodes: for the first time, beside the first release, and again after an edit, beside aima3."""

import json
import random
import subprocess
import sys
from functools import partial
from statistics import median

from aima3.games import Game, alphabeta_search

from abgui.search.solving import solve
from abgui.tree.edits import set_value
from tests.benchmarks.timing import best_of, seconds
from tests.benchmarks.versions import PROJECT, first_release
from tests.support.trees import nested, regular, tree_of

EDITS = 51

# Run in the folder of either version. The first release had one package, `core`, for what is now several.
FIRST_SEARCH = """
import json, random, sys, time, tracemalloc
try:
    from abgui.search.solving import solve
    from abgui.tree.settings import Settings
    from abgui.tree.tree import Node, Tree
except ImportError:
    from abgui.core.search import solve
    from abgui.core.settings import Settings
    from abgui.core.tree import Node, Tree
rng = random.Random(0)
def grow(depth):
    return Node(tuple(grow(depth - 1) for _ in range(10))) if depth else Node(value=rng.randrange(100))
tree = Tree(grow(6), settings=Settings(algorithm=sys.argv[1]))
times = []
for _ in range(3):
    start = time.perf_counter()
    trace = solve(tree)
    times.append(time.perf_counter() - start)
    del trace
tracemalloc.start()
trace = solve(tree)
print(json.dumps({"seconds": min(times), "kibibytes": tracemalloc.get_traced_memory()[1] / 1024}))
"""


class AimaGame(Game):
    def actions(self, state):
        return range(len(state))

    def result(self, state, move):
        return state[move]

    def utility(self, state, player):
        return state

    def terminal_test(self, state):
        return type(state) is int

    def to_move(self, state):
        return 0


def first_search(folder, algorithm):
    command = [sys.executable, "-S", "-c", FIRST_SEARCH, algorithm]  # With -S, no installed copy can stand in.
    return json.loads(subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout)


def solving_again(tree):
    rng, trace, times = random.Random(1), solve(tree), []
    for _ in range(EDITS):
        tree = set_value(tree, tuple(rng.randrange(10) for _ in range(6)), rng.randrange(100))
        time, trace = seconds(partial(solve, tree, trace))
        times.append(time)
    assert trace.root.value == solve(tree).root.value
    return median(times)


def rows():
    tree = tree_of(regular([10] * 6))
    (aima,) = best_of(partial(alphabeta_search, nested(tree.root), AimaGame()))
    yield "solving again after an edit, alpha-beta (median)", solving_again(tree), "aima3's search", aima, 0.05
    with first_release() as released:
        for algorithm, name in (("minimax", "nothing cut"), ("alphabeta", "alpha-beta")):
            ours, theirs = first_search(PROJECT, algorithm), first_search(released, algorithm)
            yield f"first search, {name}", ours["seconds"], "the first release", theirs["seconds"], 3
            yield f"first search, {name}, memory", ours["kibibytes"], "the first release", theirs["kibibytes"], 1, "KiB"
