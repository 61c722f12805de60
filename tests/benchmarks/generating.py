"""The generator beside blind retrying, which draws random trees until enough of them meet the same demands."""

import time

from abgui.exercises.dice import Dice
from abgui.exercises.generator import Candidate, generate
from abgui.exercises.mould import parse_mould
from abgui.exercises.mutation import Mutator
from abgui.exercises.request import Request
from tests.benchmarks.timing import best_of

PATIENCE = 20  # seconds


def blindly(request):
    mutator, taken, start = Mutator(request, Dice(1)), set(), time.perf_counter()
    while len(taken) < request.count and time.perf_counter() < start + PATIENCE:
        candidate = Candidate(request, mutator.fresh())
        if not candidate.misses(taken, 0):
            request = request.as_hard_as(len(candidate.trace.cuts), len(candidate.trace.leaves_read))
            taken.add(candidate.signature)
    return len(taken), time.perf_counter() - start


def rows():
    for what, request in (
        (
            "30 variants of 2,2,2,3 with 4 cuts, 1 deep",
            Request(parse_mould("2,2,2,3"), (-20, 20), cuts=4, deep_cuts=1, count=30),
        ),
        ("one tree of 3,3,3,3 with 17 leaves read", Request(parse_mould("3,3,3,3"), (0, 9), leaves_read=17)),
    ):
        (ours,), (found, theirs) = best_of(lambda request=request: generate(request), rounds=2), blindly(request)
        yield (
            what,
            ours,
            "blind retrying" + (f", stopped with {found} found" if found < request.count else ""),
            theirs,
            None,
        )
