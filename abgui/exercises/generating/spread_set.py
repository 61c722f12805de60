"""A set of trees that meet a request and are spread as on a sheet, at a level that has room for that."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from math import ceil
from typing import NamedTuple

from abgui.exercises.generating.exploring import Explorer
from abgui.exercises.generating.generator import generate
from abgui.exercises.generating.level import Level, Solved, Way
from abgui.exercises.generating.reach import require_possible
from abgui.exercises.generating.refilling import Ranks, Refiller, has_room_to_be_distinct, numbers_in, values_spanning
from abgui.exercises.generating.request import Request
from abgui.exercises.generating.seeded_random import SeededRandom
from abgui.exercises.generating.spreading import WALKS_AT_FIRST, Spreader, Uses, too_few_variants
from abgui.support.message import Refusal
from abgui.tree.edits import change_settings
from abgui.tree.settings import Algorithm
from abgui.tree.tree import Tree

# Room is judged on a class of this size, whatever is asked for, so that asking for more keeps the earlier trees.
_CLASS = 30
_MOST_OF_A_PATTERN = 3
_MOST_OVER_A_MOVES_SHARE = 2
_MODELS_TRIED, _LEVELS_TRIED = 20, 5


class _Option(NamedTuple):
    level: Level
    refiller: Refiller
    ways: dict[Way, Ranks]
    excess: int  # By how much a class's commonest pattern and move would be too common.

    @property
    def drawbacks(self) -> tuple[int, int, int]:
        return self.excess, self.level.leeway, -len({way.pattern for way in self.ways})


def generate_spread(request: Request) -> list[Tree]:
    require_possible(request)
    option = _roomiest(request)
    first = next(ranks for way, ranks in option.ways.items() if len(way.pattern) == option.level.leaves_read)
    model = Solved(option.refiller.tree(first))
    spreader = Spreader(model, option.level, option.refiller, lambda _: True, request.seed, option.ways)
    variants = [model, *spreader.more(request.count - 1)]
    if len(variants) < request.count:
        raise too_few_variants(len(variants), request.count)
    return [
        replace(request.tree(variant.tree.root), notes=request.notes(number))
        for number, variant in enumerate(variants, 1)
    ]


def _roomiest(request: Request) -> _Option:
    """Where the request leaves the cuts or the shape free, a few of those are tried."""
    random = SeededRandom(request.seed)
    options: list[_Option] = []
    tried: set[tuple[int, int, int]] = set()
    is_free = None in (request.cuts, request.deep_cuts) or request.shape.fewest_leaves < request.shape.most_leaves
    for _ in range(_MODELS_TRIED if is_free else 1):
        try:
            (tree,) = generate(replace(request, count=1, seed=random.between(0, 2**31)))
        except Refusal:
            if not options:
                raise
            break
        model = Solved(change_settings(tree, algorithm=Algorithm.ALPHABETA))
        if (model.cuts, model.deep_cuts, tree.root.leaves) not in tried:
            tried.add((model.cuts, model.deep_cuts, tree.root.leaves))
            options += _options_like(model, request, random)
        if len(tried) == _LEVELS_TRIED or any(option.excess == 0 for option in options):
            break
    return min(options, key=lambda option: option.drawbacks)


def _options_like(model: Solved, request: Request, random: SeededRandom) -> Iterator[_Option]:
    """With its cuts, and each number of leaves read that the request allows."""
    root = model.tree.root
    values = values_spanning([*request.values, *numbers_in(root)])
    distinct = request.distinct or (has_room_to_be_distinct(values, root.leaves) and not request.tie)
    refiller = Refiller(model.tree, values, distinct=distinct)
    is_read_free = request.leaves_read is None
    explorer = Explorer(refiller, Level.of(model, root.leaves if is_read_free else 0), lambda _: True, random)
    explorer.found[model.way] = refiller.ranks_of(model.tree)
    explorer.explore(explorer.found[model.way], 2 * WALKS_AT_FIRST)
    for read in sorted({len(way.pattern) for way in explorer.found}):
        for leeway in (0, 1) if is_read_free else (0,):
            ways = {way: ranks for way, ranks in explorer.found.items() if abs(len(way.pattern) - read) <= leeway}
            level = Level.of(model, leeway)._replace(leaves_read=read)
            yield _Option(level, refiller, ways, _excess(ways, len(root.children)))


def _excess(ways: Collection[Way], moves: int) -> int:
    uses = Uses()
    for _ in range(_CLASS):
        uses.add(min(ways, key=uses.crowding))
    of_a_pattern = max(uses.patterns.values()) - _MOST_OF_A_PATTERN
    of_a_move = max(uses.moves.values()) - ceil(_CLASS / moves) - _MOST_OVER_A_MOVES_SHARE
    return max(of_a_pattern, 0) + max(of_a_move, 0)
