"""What no choice of values can give a shape, so that an impossible request is refused with a reason."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

from abgui.exercises.generating.request import MOST_VARIANTS, Preset, Request
from abgui.exercises.generating.tree_shape import TreeShape
from abgui.support.message import Message, Refusal, msg
from abgui.tree.tree import Node, Player


class Reach(NamedTuple):
    """Each figure is a limit of its own: no one tree need attain them all."""

    fewest_read: int
    most_cuts: int
    most_deep_cuts: int

    def plus(self, other: "Reach") -> "Reach":
        return Reach(self[0] + other[0], self[1] + other[1], self[2] + other[2])

    def either(self, other: "Reach | None") -> "Reach":
        return Reach(min(self[0], other[0]), max(self[1], other[1]), max(self[2], other[2])) if other else self


class _Held(NamedTuple):
    """Whether a player has a bound at their nearest node above, and at any further up."""

    near: bool = False
    far: bool = False


# A node's value falls below the window (−1), inside it (0) or above it (1).
_Outcomes = dict[int, Reach]


def reach_of(request: Request) -> Reach:
    """Follows the search through every way that each child can compare with the window."""
    settings, players = request.settings, request.tree(Node())
    way = settings.way
    ends = {1: settings.high == request.values[1], -1: settings.low == request.values[0]}

    @cache
    def outcomes(shape: TreeShape, depth: int, alpha: _Held, beta: _Held) -> _Outcomes:
        if not shape.children:
            # An end of the known range stops a player as if it were outside the window.
            return {
                side: Reach(1, 0, 0)
                for side in (-1, 0, 1)
                if not side or ends[side] or any(beta if side > 0 else alpha)
            }
        up = 1 if (shape.player or players.level(depth)) is Player.MAX else -1
        mine, theirs = (alpha, beta)[::up]
        done: _Outcomes = {}
        going = {-up: Reach(0, 0, 0)}
        for rank, child in enumerate(shape.children[::way], 1):
            below = outcomes(child, depth + 1, *(_Held(rank > 1, any(mine)), theirs)[::up])
            before, going = going, {}
            for state, so_far in before.items():
                for side, more in below.items():
                    total = so_far.plus(more)
                    if side != up:
                        after = state if side else 0
                        going[after] = total.either(going.get(after))
                    else:
                        cut = rank < len(shape.children)
                        done[up] = total.plus(Reach(0, cut, cut and theirs.far)).either(done.get(up))
            if rank >= shape.fewest:
                done |= {state: total.either(done.get(state)) for state, total in going.items()}
        return done

    first, *others = outcomes(request.shape, 0, _Held(), _Held()).values()
    for other in others:
        first = first.either(other)
    return first


def with_preset(request: Request, preset: Preset) -> Request:
    """Fill in the counts that were left free, as far as the shape allows."""
    reach = reach_of(request)
    cuts = request.cuts
    if cuts is None and request.leaves_read is None:
        cuts = max(min(preset.cuts, reach.most_cuts), request.deep_cuts or 0, 1)
    deep = min(preset.deep_cuts, reach.most_deep_cuts, preset.cuts if cuts is None else cuts)
    return replace(request, cuts=cuts, deep_cuts=deep if request.deep_cuts is None else request.deep_cuts)


def require_possible(request: Request) -> None:
    if why := _why_impossible(request, reach_of(request)):
        raise Refusal(why)


def _why_impossible(request: Request, reach: Reach) -> Message | None:
    (low, high), shape = request.values, request.shape
    cuts, deep, read = request.cuts, request.deep_cuts, request.leaves_read
    if request.count > MOST_VARIANTS:
        return msg("At most {limit} variants can be made at once.", limit=MOST_VARIANTS)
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
        return msg(
            "The number of cuts cannot be {asked}: this shape allows at most {most}.", asked=cuts, most=reach.most_cuts
        )
    if deep and not reach.most_deep_cuts:
        return msg("No deep cut is possible with this shape. One such as 2,2,2,2 allows it.")
    if deep and deep > (most := min(reach.most_deep_cuts, reach.most_cuts if cuts is None else cuts)):
        return msg("The number of deep cuts cannot be {asked}: there can be at most {most}.", asked=deep, most=most)
    if read is not None and (cuts or deep or 0) > shape.most_leaves - read:
        said = msg("Each cut skips a leaf at least, so with {cuts} of them at most {most} leaves are read.")
        return said.fill(cuts=cuts or deep, most=shape.most_leaves - (cuts or deep or 0))
    if cuts == 0 and read is not None and read < shape.fewest_leaves:
        return msg("With no cut, every leaf is read: at least {leaves}.", leaves=shape.fewest_leaves)
    return None
