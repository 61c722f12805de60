"""What no choice of values can give a shape, so that an impossible request is refused with a reason."""

import operator
from dataclasses import replace
from enum import Enum
from functools import cache, reduce
from itertools import product
from typing import NamedTuple

from abgui.exercises.generating.request import MOST_VARIANTS, Preset, Request, TreeShape, too_many_variants
from abgui.support.message import Message, msg


class Reach(NamedTuple):
    """The extremes that a shape allows. Each is a limit of its own: no one tree need attain them all."""

    fewest_read: int
    most_cuts: int
    most_deep_cuts: int

    def plus(self, other: "Reach") -> "Reach":
        return Reach(*map(operator.add, self, other))

    def either(self, other: "Reach | None") -> "Reach":
        if other is None:
            return self
        return Reach(
            min(self.fewest_read, other.fewest_read),
            max(self.most_cuts, other.most_cuts),
            max(self.most_deep_cuts, other.most_deep_cuts),
        )


class _Held(NamedTuple):
    """Whether a player has a bound at their nearest node above, and at any further up."""

    near: bool = False
    far: bool = False

    @property
    def anywhere(self) -> bool:
        return self.near or self.far


class _Falls(Enum):
    """Where a node's value falls, against the window."""

    BELOW = "below"
    INSIDE = "inside"
    ABOVE = "above"


_Outcomes = dict[_Falls, Reach]


def _note(outcomes: _Outcomes, falls: _Falls, reach: Reach) -> None:
    outcomes[falls] = reach.either(outcomes.get(falls))


def reach_of(request: Request) -> Reach:
    """The extremes of a request's shape, from every way that each child can compare with the window.

    It reasons on shapes, with no values, so the one search cannot do it.
    """
    settings = request.settings
    lowest, highest = request.values

    def at_a_leaf(alpha: _Held, beta: _Held) -> _Outcomes:
        """Where a leaf's value can fall. An end of the known range stops a player as if it were outside the window."""
        possible = [_Falls.INSIDE]
        if alpha.anywhere or lowest == settings.low:
            possible.append(_Falls.BELOW)
        if beta.anywhere or highest == settings.high:
            possible.append(_Falls.ABOVE)
        return dict.fromkeys(possible, Reach(1, 0, 0))

    @cache
    def outcomes(shape: TreeShape, depth: int, alpha: _Held, beta: _Held) -> _Outcomes:
        if not shape.children:
            return at_a_leaf(alpha, beta)
        player = shape.player or request.player_at(depth)
        mine, theirs = player.pick(alpha, beta), player.pick(beta, alpha)
        too_good = player.pick(_Falls.ABOVE, _Falls.BELOW)
        too_bad = player.pick(_Falls.BELOW, _Falls.ABOVE)
        done: _Outcomes = {}
        going = {too_bad: Reach(0, 0, 0)}
        for count, child in enumerate(shape.children[:: settings.way], 1):
            own = _Held(near=count > 1, far=mine.anywhere)
            below = outcomes(child, depth + 1, player.pick(own, alpha), player.pick(beta, own))
            before, going = going, {}
            for (so_far, reach), (falls, more) in product(before.items(), below.items()):
                total = reach.plus(more)
                if falls is too_bad:
                    _note(going, so_far, total)
                elif falls is _Falls.INSIDE:
                    _note(going, falls, total)
                elif count < len(shape.children):
                    _note(done, too_good, total.plus(Reach(0, 1, 1 if theirs.far else 0)))
                else:
                    _note(done, too_good, total)
            if count >= shape.fewest:
                for falls, total in going.items():
                    _note(done, falls, total)
        return done

    return reduce(Reach.either, outcomes(request.shape, 0, _Held(), _Held()).values())


def with_preset(request: Request, preset: Preset) -> Request:
    """Fill in the counts that were left free, as far as the shape allows."""
    reach = reach_of(request)
    cuts = request.cuts
    if cuts is None and request.leaves_read is None:
        cuts = max(min(preset.cuts, reach.most_cuts), request.deep_cuts or 0, 1)
    deep = min(preset.deep_cuts, reach.most_deep_cuts, preset.cuts if cuts is None else cuts)
    return replace(request, cuts=cuts, deep_cuts=deep if request.deep_cuts is None else request.deep_cuts)


def why_impossible(request: Request) -> Message | None:
    (low, high), shape, reach = request.values, request.shape, reach_of(request)
    cuts, deep, read = request.cuts, request.deep_cuts, request.leaves_read
    if request.count > MOST_VARIANTS:
        return too_many_variants().message
    if not (request.settings.allows(low) and request.settings.allows(high)):
        return msg("The values go outside the known range. Widen the range, or narrow the values.")
    if request.distinct and request.tie:
        return msg("A tie needs two equal values, so the values cannot all be distinct.")
    if request.distinct and high - low + 1 < shape.fewest_leaves:
        said = msg("{leaves} leaves cannot all be distinct with only {values} values to choose from.")
        return said.fill(leaves=shape.fewest_leaves, values=high - low + 1)
    if low == high and shape.fewest > 1:
        return msg("With only one value, no move can be the single best. Widen the values.")
    if read is not None and not reach.fewest_read <= read <= shape.most_leaves:
        said = msg("The number of leaves read cannot be {asked}: with this shape it is from {fewest} to {most}.")
        return said.fill(asked=read, fewest=reach.fewest_read, most=shape.most_leaves)
    if not reach.most_cuts and (cuts or request.needs_a_cut or request.tie):
        return msg("No cut is possible with this shape. Add a level or more children, or ask for 0 cuts.")
    if cuts is not None and cuts > reach.most_cuts:
        said = msg("The number of cuts cannot be {asked}: this shape allows at most {most}.")
        return said.fill(asked=cuts, most=reach.most_cuts)
    if deep and not reach.most_deep_cuts:
        return msg("No deep cut is possible with this shape. One such as 2,2,2,2 allows it.")
    if deep and deep > (most := min(reach.most_deep_cuts, reach.most_cuts if cuts is None else cuts)):
        return msg("The number of deep cuts cannot be {asked}: there can be at most {most}.", asked=deep, most=most)
    fewest_cuts = cuts or deep or 0
    if read is not None and read > shape.most_leaves - fewest_cuts:
        said = msg("Each cut skips a leaf at least, so with {cuts} of them at most {most} leaves are read.")
        return said.fill(cuts=fewest_cuts, most=shape.most_leaves - fewest_cuts)
    if cuts == 0 and read is not None and read < shape.fewest_leaves:
        return msg("With no cut, every leaf is read: at least {leaves}.", leaves=shape.fewest_leaves)
    return None
