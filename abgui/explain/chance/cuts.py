"""The words for a cut, or for the lack of one, where a chance node lies between a node and the bound against it."""

from typing import NamedTuple

from abgui.explain.chance.sums import about_the_average, displayed, outcome_of, weighted_sum
from abgui.explain.notations.wording import rival_fields, what_the_first_window_asks
from abgui.explain.terms import move, name
from abgui.search import Backup, HeldBound, Sign, Trace, Visit
from abgui.search.reasons import bounds_held, is_enough
from abgui.support.message import Message, msg
from abgui.tree import CHANCE, Player, Value
from abgui.tree.values import is_finite


class _Limit(NamedTuple):
    """The best that one chance node can be for the player who holds the bound."""

    child: Visit  # the outcome that is being searched
    value: Value  # the best that this outcome can be
    average: Value
    is_sure: bool  # Not if that player chooses on the way down: a later move of theirs may do better.


class AverageTest:
    """Measures a node, as it stands after a return, against an ancestor's bound, through the averages between."""

    def __init__(self, trace: Trace, step: Backup, rival: HeldBound) -> None:
        self._trace = trace
        self._visit = step.visit
        self._rival = rival
        self._player = player = rival.player
        self._best = trace.tree.settings.best_possible(player)
        if step.visit.kind is CHANCE:
            outcomes, value = [step.child, *rival.outcomes], step.child.known.assured(player.other).value
        else:
            outcomes, value = list(rival.outcomes), step.known.assured(player.other).value
        self._limits = []
        for child in outcomes:
            average = outcome_of(child).average(value, self._best)
            between = (above for above in step.visit.ancestors() if above.depth >= child.depth)
            self._limits.append(_Limit(child, value, average, all(above.kind is not player for above in between)))
            value = average
        self.reach = value  # The best that the holder can get by way of this node.

    def _filled(self, sentence: Message) -> Message:
        sentence = rival_fields(self._trace, self._rival, sentence)
        return sentence.fill(node=name(self._trace, self._visit), best=self._best)

    def sums(self) -> list[Message]:
        """Write out the best that the average can come to at the nearest chance node, and at the highest."""
        nearest, highest = self._limits[0], self._limits[-1]
        shown = [nearest] if nearest is highest else [nearest, highest]
        return [self._filled(self._sum(limit)) for limit in shown]

    def _sum(self, limit: _Limit) -> Message:
        child, player = limit.child, self._player
        working = weighted_sum(child, limit.value, self._best)
        fields = {"chance": name(self._trace, child.path[:-1]), "child": name(self._trace, child)}
        if not limit.is_sure:
            return player.pick(
                msg("If the players head for {node}, the average at {chance} is at most {sum}."),
                msg("If the players head for {node}, the average at {chance} is at least {sum}."),
            ).fill(sum=displayed(working), **fields)
        if limit is not self._limits[0]:
            said = msg("Higher up, in the same way, {sum}.")
        elif not outcome_of(child).rest:
            said = msg("{child} is the last outcome of {chance}, so {sum}.")
        else:
            said = player.pick(
                msg("No value is above {best}. Even if all the rest is {best}, we have {sum}."),
                msg("No value is below {best}. Even if all the rest is {best}, we have {sum}."),
            )
        return said.fill(sum=about_the_average(self._trace, child, Sign.assuring(player.other), working), **fields)

    def why_cut(self) -> list[Message]:
        top, holder = self._limits[-1], self._rival.holder
        if self.reach == self._rival.value:
            so = msg("That can at best tie, and a tie is enough to cut.")
        elif holder is None:
            so = msg("So the rest of {node} cannot bring the result inside that window.")
        elif top.is_sure and top.child.path[:-2] == holder.path:
            so = msg("{opponent} will therefore not play {played}.", played=move(self._trace, top.child.path[:-1]))
        else:
            so = msg("So the rest of {node} cannot change what {opponent} plays there.")
        held = msg("At {rival}, {opponent} already has {rival_value} by playing {rival_move}.")
        if holder is None:
            held = what_the_first_window_asks(self._rival)
        return [*self.sums(), self._filled(held), self._filled(so)]

    def why_no_cut(self) -> list[Message]:
        if not is_finite(self.reach):
            held = msg("{opponent} already has {rival_value} at {rival}, yet we cannot cut.")
            if self._rival.holder is None:
                held = msg("The first window has {rival_bound}, yet we cannot cut.")
            return [self._filled(held), self._why_unlimited()]
        if self._rival.holder is None and self.reach == self._rival.value:
            so = msg("That could still tie with the first window’s {rival_bound}, and a tie does not cut.")
        elif self._rival.holder is None:
            so = self._player.pick(
                msg("That could still be above the first window’s {rival_bound}, so there is no cut."),
                msg("That could still be below the first window’s {rival_bound}, so there is no cut."),
            )
        elif self.reach == self._rival.value:
            so = msg("That could still tie with the {rival_value} at {rival}, and a tie does not cut.")
        else:
            so = msg("For {opponent}, that could still beat the {rival_value} at {rival}, so there is no cut.")
        return [*self.sums(), self._filled(so)]

    def _why_unlimited(self) -> Message:
        settings = self._trace.tree.settings
        child = next(each.child for each in self._limits if outcome_of(each.child).rest)
        assert child.parent
        following = child.parent.node.children[child.parent.index_at(child.rank + 1)]
        if is_finite(settings.low) or is_finite(settings.high):
            said = self._player.pick(
                msg("The values have no upper bound, so one unread outcome could still raise the average at {chance}."),
                msg("The values have no lower bound, so one unread outcome could still lower the average at {chance}."),
            )
        elif following.children:
            said = msg(
                "One unread outcome could still move the average at {chance} anywhere, unless the values are bounded."
            )
        else:
            said = msg(
                "One unread leaf could still move the average at {chance} anywhere, unless the values are bounded."
            )
        return said.fill(chance=name(self._trace, child.parent))


def misleading_bound(step: Backup, player: Player) -> HeldBound | None:
    """Find a bound that would have cut this node, which goes on, if no chance node lay between them."""
    visit, own = step.visit, step.known.assured(player)
    for bound in bounds_held(visit, player.other, step.number):
        if bound and bound.outcomes and own.is_found and is_enough(visit, player.other, bound.value, own.value):
            return bound
    return None
