"""Makes trees to order: it climbs to a model that meets the request, then spreads variants of it as on a sheet."""

from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from math import ceil
from typing import NamedTuple

from abgui.exercises.generating.climbing import Climb, Climber
from abgui.exercises.generating.difficulty import ANY_NUMBER, Difficulty, Pattern, Solved, around
from abgui.exercises.generating.exploring import Explorer
from abgui.exercises.generating.reach import why_impossible
from abgui.exercises.generating.refilling import Filled, Refiller, has_room_to_be_distinct
from abgui.exercises.generating.request import Request, SeededRandom, TreeShape, shape_of
from abgui.exercises.generating.spreading import Spreader, too_few_variants
from abgui.support.message import Refusal, msg
from abgui.support.progress import report
from abgui.tree import Algorithm, Node, Tree
from abgui.tree.edits import change_settings

# Effort is counted in nodes searched, and not in seconds, so that every machine gives the same answer.
_EFFORT = 1_000_000
_EFFORT_OF_A_STEP = 25  # on top of its nodes
_PATIENCE_OF_A_CLIMB = 300
_MOST_VALUES = 100_000
_MODELS_TRIED, _DIFFICULTIES_TRIED = 20, 5
_REPEATS_PUT_UP_WITH = 200

# Room is judged on a class of this size, whatever is asked for, so that asking for more keeps the earlier trees.
_CLASS = 30
_MOST_WITH_THE_SAME_CUTS = 3
_LEAVES_THAT_HAVE_ROOM = 50  # A larger tree is taken as it comes.


class _Model(NamedTuple):
    filled: Filled
    refiller: Refiller


def generate(request: Request) -> list[Tree]:
    """Trees that each meet the whole request, or a refusal."""
    if why := why_impossible(request):
        raise Refusal(why)
    variants = _spread(request) if request.spread else _one_by_one(request)
    return [request.tree(variant.tree.root) for variant in variants]


def _difficulty_of(request: Request) -> Difficulty:
    cuts, deep_cuts, leaves_read = (
        ANY_NUMBER if count is None else around(count)
        for count in (request.cuts, request.deep_cuts, request.leaves_read)
    )
    return Difficulty(ANY_NUMBER[1:] if request.needs_a_cut else cuts, deep_cuts, leaves_read, request.tie)


def _model(request: Request, random: SeededRandom) -> _Model:
    """Find one tree that meets the request. Each climb starts afresh, on a new shape if the request allows any."""
    climbs: list[Climb] = []
    effort = _EFFORT
    while effort > 0:
        is_early = effort > 0.99 * _EFFORT
        root = _middling(request.shape, random) if is_early else _grown(request.shape, random.fraction(), random)
        blank = Tree(root, request.levels, request.settings)
        effort -= _EFFORT_OF_A_STEP + blank.root.size
        if why_impossible(replace(request, shape=shape_of(blank))):
            continue
        refiller = _refiller(blank, request)
        climb = Climber(refiller, _difficulty_of(request), random).climb(refiller.fresh(random), _PATIENCE_OF_A_CLIMB)
        if not climb.misses:
            return _Model(climb.nearest, refiller)
        climbs.append(climb)
        effort -= climb.steps * (_EFFORT_OF_A_STEP + climb.nearest.solved.trace.last)
    if not climbs:
        raise Refusal(msg("None found, though one may exist. Ease a demand, or narrow the shape."))
    nearest = min(climbs, key=lambda climb: climb.distance)
    said = msg(
        "None found, though one may exist. In the nearest tree, {misses}. Ease that demand, or widen the values."
    )
    raise Refusal(said.fill(misses=[miss.demand for miss in nearest.misses]))


def _middling(shape: TreeShape, random: SeededRandom) -> Node:
    """A tree of a middling size for this shape: such a size has the most other trees that are as hard."""
    return sorted((_grown(shape, 0.5, random) for _ in range(5)), key=lambda root: root.leaves)[2]


def _grown(shape: TreeShape, fullness: float, random: SeededRandom) -> Node:
    """A random tree of this shape, whose leaves are all 0.

    `fullness` is the odds of each child that the shape leaves open. Varying it brings the extremes within reach.
    """
    if not shape.children:
        return Node(value=0)
    count = shape.fewest + sum(random.fraction() < fullness for _ in shape.children[shape.fewest :])
    return Node(tuple(_grown(child, fullness, random) for child in shape.children[:count]), player=shape.player)


def _refiller(blank: Tree, request: Request) -> Refiller:
    low, high = request.values
    values = range(low, high + 1, 1 + (high - low) // _MOST_VALUES)
    needs_repeats = request.tie or request.settings.range is not None  # An end of the range cuts each time it comes.
    distinct = request.distinct or (has_room_to_be_distinct(values, blank.root.leaves) and not needs_repeats)
    return Refiller(change_settings(blank, algorithm=Algorithm.ALPHABETA), values, distinct=distinct)


def _one_by_one(request: Request) -> list[Solved]:
    """Make each tree by itself, with the counts of the first. If too few have those, other free counts are tried."""
    random, most = SeededRandom(request.seed), 0
    for _ in range(_DIFFICULTIES_TRIED if None in (request.cuts, request.leaves_read) else 1):
        model = _model(request, random)
        first = model.filled.solved
        as_hard = replace(request, cuts=first.cuts, leaves_read=first.leaves_read)
        found = {(first.value, first.pattern.read): first}  # No two share both.
        repeats = 0
        while len(found) < request.count and repeats < _REPEATS_PUT_UP_WITH:
            report(len(found), request.count)
            with suppress(Refusal):  # The last tree then gets new numbers.
                model = _model(as_hard, random)
            solved = _with_any_value(model, _difficulty_of(as_hard), random)
            repeats = repeats + 1 if (solved.value, solved.pattern.read) in found else 0
            found.setdefault((solved.value, solved.pattern.read), solved)
        if len(found) == request.count:
            return list(found.values())
        most = max(most, len(found))
    raise too_few_variants(most, request.count)


def _with_any_value(model: _Model, difficulty: Difficulty, random: SeededRandom) -> Solved:
    """The model with its numbers redrawn, since a climb nearly always ends on a middling value at the root."""
    redrawn = model.refiller.solved(model.refiller.redrawn(model.filled, 1, random)).solved
    return redrawn if difficulty.is_met_by(redrawn) else model.filled.solved


class _Room(NamedTuple):
    """The patterns that one difficulty offers, and for how many of a class they fall short."""

    refiller: Refiller
    difficulty: Difficulty
    patterns: dict[Pattern, Filled]
    shortfall: int

    @property
    def drawbacks(self) -> tuple[int, int, int]:
        return self.shortfall, len(self.difficulty.leaves_read), -len({pattern.read for pattern in self.patterns})


def _spread(request: Request) -> list[Solved]:
    room = _roomiest(request)
    middle = room.difficulty.leaves_read[len(room.difficulty.leaves_read) // 2]
    starts = [filled for pattern, filled in room.patterns.items() if len(pattern.read) == middle]
    model = SeededRandom(f"first {request.seed}").pick(starts).solved
    explorer = Explorer(model, room.refiller, room.difficulty, lambda _: True, f"patterns {request.seed}")
    explorer.found |= room.patterns
    spreader = Spreader(explorer, f"variants {request.seed}")
    spreader.take(model)
    return [model, *spreader.up_to(request.count)]


def _roomiest(request: Request) -> _Room:
    """The difficulty with the most room for a class, among a few with the cuts and shapes that are left free."""
    random = SeededRandom(request.seed)
    rooms: list[_Room] = []
    tried: set[tuple[int, int, int]] = set()
    is_free = None in (request.cuts, request.deep_cuts) or request.shape.fewest_leaves < request.shape.most_leaves
    for _ in range(_MODELS_TRIED if is_free else 1):
        try:
            model = _model(request, random)
        except Refusal:
            if not rooms:
                raise
            break
        if model.refiller.count > _LEAVES_THAT_HAVE_ROOM:
            solved = model.filled.solved
            difficulty = Difficulty.of(solved, leeway=1 if request.leaves_read is None else 0)
            return _Room(model.refiller, difficulty, {solved.pattern: model.filled}, shortfall=0)
        counts = model.filled.solved.cuts, model.filled.solved.deep_cuts, model.refiller.count
        if counts not in tried:
            tried.add(counts)
            rooms += _rooms_like(model, request)
        if len(tried) == _DIFFICULTIES_TRIED or any(room.shortfall == 0 for room in rooms):
            break
    return min(rooms, key=lambda room: room.drawbacks)


def _rooms_like(model: _Model, request: Request) -> Iterator[_Room]:
    """A room with the model's cuts for each number of leaves read that the request allows."""
    solved = model.filled.solved
    difficulty = Difficulty.of(solved, leeway=0)._replace(leaves_read=_difficulty_of(request).leaves_read)
    explorer = Explorer(solved, model.refiller, difficulty, lambda _: True, f"room {request.seed}")
    for move in explorer.moves:
        explorer.stock_up(move, ceil(2 * _CLASS / len(explorer.moves)))
    for read in sorted({len(pattern.read) for pattern in explorer.found}):
        for leeway in (0, 1) if request.leaves_read is None else (0,):
            allowed = around(read, leeway)
            patterns = {pattern: each for pattern, each in explorer.found.items() if len(pattern.read) in allowed}
            shortfall = _shortfall(patterns, len(explorer.moves))
            yield _Room(model.refiller, difficulty._replace(leaves_read=allowed), patterns, shortfall)


def _shortfall(patterns: Collection[Pattern], moves: int) -> int:
    """How many variants of a class are left over, if each move has only its share, and no cuts are used too often."""
    with_the_cuts: Counter[tuple[int, ...]] = Counter()
    with_the_move: Counter[object] = Counter()
    for _ in range(_MOST_WITH_THE_SAME_CUTS):
        for read, move in patterns:
            if with_the_cuts[read] < _MOST_WITH_THE_SAME_CUTS and with_the_move[move] < ceil(_CLASS / moves):
                with_the_cuts[read] += 1
                with_the_move[move] += 1
    return max(_CLASS - with_the_move.total(), 0)
