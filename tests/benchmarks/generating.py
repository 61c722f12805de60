"""The generator beside blind retrying, and the variants of a tree with chance beside those of one without."""

import time
from dataclasses import replace
from functools import partial

from abgui.exercises.generating.difficulty import ANY_NUMBER, Difficulty, around
from abgui.exercises.generating.generator import generate
from abgui.exercises.generating.refilling import Refiller
from abgui.exercises.generating.request import Request, SeededRandom, parse_tree_shape
from abgui.exercises.sheets.make_variants import make_variants
from abgui.exercises.sheets.sheet import Sheet, exercise_from
from abgui.tree.players import CHANCE, MAX, MIN
from tests.benchmarks.timing import best_of
from tests.support.trees import regular, tree_of

PATIENCE = 20  # seconds
SEEDS = range(4)


def blindly(shape, request):
    """Draws random trees until enough of them meet the request, spread or not."""
    low, high = request.values
    refiller = Refiller(tree_of(regular(shape)), range(low, high + 1), distinct=False)
    counts = (request.cuts, request.deep_cuts, request.leaves_read)
    difficulty = Difficulty(*(ANY_NUMBER if count is None else around(count) for count in counts), False)
    random, found, start = SeededRandom(request.seed), 0, time.perf_counter()
    while found < request.count and time.perf_counter() < start + PATIENCE:
        solved = refiller.solved(refiller.fresh(random)).solved
        if difficulty.is_met_by(solved):
            difficulty = Difficulty.of(solved, leeway=1)
            found += 1
    return found, time.perf_counter() - start


def beside_blind_retrying(what, shape, values, seeds, **demands):
    requests = [Request(parse_tree_shape(",".join(map(str, shape))), values, seed=seed, **demands) for seed in seeds]
    (ours,) = best_of(lambda: list(map(generate, requests)), rounds=1)
    found, times = zip(*map(partial(blindly, shape), requests), strict=True)
    gave_up = f", stopped with {min(found)} found" if min(found) < requests[0].count else ""
    return what, ours / len(seeds), "blind retrying" + gave_up, sum(times) / len(seeds), None


def vary(trees):
    return [make_variants(exercise_from(tree), 120, seed, Sheet()) for seed, tree in zip(SEEDS, trees, strict=True)]


def beside_no_chance(what, shape, levels):
    plain = [tree_of(regular(shape, seed, range(41)), range=(0, 40)) for seed in SEEDS]
    with_chance = [replace(tree, levels=levels) for tree in plain]
    ours, theirs = best_of(partial(vary, with_chance), partial(vary, plain), rounds=1)
    return f"120 variants of 36 leaves, {what}", ours / len(SEEDS), "the same shape without", theirs / len(SEEDS), 3


def rows():
    what = "30 spread variants of 2,2,2,3 with 4 cuts, 1 deep"
    yield beside_blind_retrying(what, [2, 2, 2, 3], (-20, 20), range(8), cuts=4, deep_cuts=1, count=30, spread=True)
    yield beside_blind_retrying("one tree of 3,3,3,3 with 17 leaves read", [3, 3, 3, 3], (0, 9), [0], leaves_read=17)
    yield beside_no_chance("with a level of dice", [2, 6, 3], (MAX, CHANCE, MIN))
    yield beside_no_chance("with two levels of chance", [3, 3, 2, 2], (MAX, CHANCE, MIN, CHANCE))
