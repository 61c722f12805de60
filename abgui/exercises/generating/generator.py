"""Finds trees that meet a request, by changing a random one bit by bit and keeping what comes nearer."""

from collections.abc import Sequence
from dataclasses import replace

from abgui.exercises.generating.candidate import Candidate, Miss
from abgui.exercises.generating.mutation import Mutator
from abgui.exercises.generating.reach import require_possible
from abgui.exercises.generating.request import Request
from abgui.exercises.generating.seeded_random import SeededRandom
from abgui.exercises.generating.spreading import too_few_variants
from abgui.search.trace import Counts
from abgui.support.message import Refusal, msg
from abgui.support.progress import report
from abgui.tree.tree import Node, Tree
from abgui.tree.values import INF

# Effort is counted in steps searched rather than in seconds, so that every machine gives the same answer.
_EFFORT = 600_000
_EFFORT_OF_A_TRY = 25
_LEVELS_TRIED = 5
_TRIES_BEFORE_RESTART = 400
_TRIES_NEAR_ANOTHER = 25
_MOST_CHANGES_AT_ONCE = 6
_RETRIES_FOR_NEW_CUTS = 25


class _NoneFound(Exception):
    def __init__(self, nearest: list[Miss]) -> None:
        self.nearest = nearest


def _find(request: Request, random: SeededRandom, earlier: Sequence[Candidate], effort: int) -> Candidate:
    """Starting near an earlier variant saves most of the way."""
    taken = {each.signature for each in earlier}
    model = random.pick(earlier) if earlier else None
    retries = _RETRIES_FOR_NEW_CUTS if earlier else 0
    patience = _TRIES_NEAR_ANOTHER if model else _TRIES_BEFORE_RESTART
    mutator = Mutator(request, random)
    current: Candidate | None = None
    fallback: Candidate | None = None
    nearest: list[Miss] = []
    distance = least_distance = INF
    stuck = 0
    while effort > 0:
        report(len(taken), request.count if request.count > 1 else 0)
        if current is None or stuck > patience:
            root = _new_start(request, random, mutator, model)
            enough = INF
            stuck = 0
        else:
            root = mutator.varied(max(current.trace, current.other_rule, key=lambda trace: trace.last))
            # Now and then a step away is taken, to get out of a dead end.
            enough = distance + 1 if random.fraction() < 0.03 else distance
        candidate = Candidate(request, root)
        effort -= _EFFORT_OF_A_TRY + candidate.trace.last
        misses = candidate.misses(taken, enough)
        if not misses:
            # Beyond the request: a little more effort, so that neighbours seldom have the same cuts.
            if not retries or candidate.columns != earlier[-1].columns:
                return candidate
            retries -= 1
            fallback = candidate
        stuck += 1
        away = sum(miss.by for miss in misses)
        if away <= enough:
            current, distance = candidate, away
            if away < least_distance:
                nearest, least_distance = misses, away
                stuck = 0
    if fallback:
        return fallback
    raise _NoneFound(nearest)


def _new_start(request: Request, random: SeededRandom, mutator: Mutator, model: Candidate | None) -> Node:
    if model is None or random.fraction() >= 0.9:
        return mutator.fresh()
    root = mutator.redrawn(model.trace)
    for _ in range(random.between(0, _MOST_CHANGES_AT_ONCE)):
        root = mutator.varied(Candidate(request, root).trace)
    return root


def _variants(request: Request, random: SeededRandom) -> list[Candidate]:
    """The first tree sets the level for the rest. If too few are that hard, another level is tried where allowed."""
    free = request.cuts is None or request.leaves_read is None
    tried: set[Counts] = set()
    most: list[Candidate] = []
    nearest: list[Miss] = []
    for _ in range(4 * _LEVELS_TRIED if free else 1):
        try:
            found = [_find(request, random, (), _EFFORT)]
        except _NoneFound as failure:
            nearest = nearest or failure.nearest
            break
        level = found[0].trace.counts_at(found[0].trace.last)
        if level in tried:
            continue
        tried.add(level)
        same = request.as_hard_as(level.cuts, level.leaves_read)
        try:
            while len(found) < request.count:
                found.append(_find(same, random, found, _EFFORT // (4 if free else 1)))
            return found
        except _NoneFound:
            most = max(most, found, key=len)
        if len(tried) == _LEVELS_TRIED:
            break
    if most:
        raise too_few_variants(len(most), request.count)
    said = msg(
        "None found, though one may exist. In the nearest tree, {misses}. Ease that demand, or widen the values."
    )
    raise Refusal(said.fill(misses=[miss.demand for miss in nearest]))


def generate(request: Request) -> list[Tree]:
    """Trees that each meet the whole request, or a refusal."""
    require_possible(request)
    variants = _variants(request, SeededRandom(request.seed))
    return [
        replace(request.tree(variant.root), notes=request.notes(number)) for number, variant in enumerate(variants, 1)
    ]
