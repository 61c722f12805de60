"""The generator beside blind retrying, which draws random trees until enough of them meet the same demands."""

import time
from dataclasses import replace

from abgui.exercises.generating.candidate import Candidate
from abgui.exercises.generating.generator import generate
from abgui.exercises.generating.mutation import Mutator
from abgui.exercises.generating.request import Request
from abgui.exercises.generating.seeded_random import SeededRandom
from abgui.exercises.generating.tree_shape import parse_tree_shape
from tests.benchmarks.timing import best_of

PATIENCE = 20  # seconds


def blindly(request):
    mutator, taken, start = Mutator(request, SeededRandom(request.seed)), set(), time.perf_counter()
    while len(taken) < request.count and time.perf_counter() < start + PATIENCE:
        candidate = Candidate(request, mutator.fresh())
        if not candidate.misses(taken, 0):
            request = request.as_hard_as(len(candidate.trace.cuts), len(candidate.trace.leaves_read))
            taken.add(candidate.signature)
    return len(taken), time.perf_counter() - start


def rows():
    for seeds, what, request in (
        (
            8,
            "30 variants of 2,2,2,3 with 4 cuts, 1 deep",
            Request(parse_tree_shape("2,2,2,3"), (-20, 20), cuts=4, deep_cuts=1, count=30),
        ),
        (1, "one tree of 3,3,3,3 with 17 leaves read", Request(parse_tree_shape("3,3,3,3"), (0, 9), leaves_read=17)),
    ):
        requests = [replace(request, seed=seed) for seed in range(seeds)]
        (ours,) = best_of(lambda requests=requests: list(map(generate, requests)), rounds=1)
        found, times = zip(*map(blindly, requests), strict=True)
        gave_up = f", stopped with {min(found)} found" if min(found) < request.count else ""
        yield what, ours / seeds, "blind retrying" + gave_up, sum(times) / seeds, None
