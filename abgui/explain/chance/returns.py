"""The words for coming back to a chance node: the sum as it grows, then a cut or the reason for none."""

from abgui.explain.chance.limits import Comparison
from abgui.explain.chance.sums import about_the_average, displayed, outcome_of, weighted_sum
from abgui.explain.cuts import cut_title, what_is_skipped, why_cut
from abgui.explain.language import Mark
from abgui.explain.notations.choice import wording_of
from abgui.explain.terms import move, name, statement, worth
from abgui.search.bounds import Sign
from abgui.search.reasons import nearest_rival_bound
from abgui.search.steps import Backup
from abgui.search.trace import Trace
from abgui.support.message import Message, formula, msg
from abgui.tree.players import CHANCE


class ChanceWording:
    def __init__(self, trace: Trace, step: Backup) -> None:
        self._trace = trace
        self._step = step
        self._node = name(trace, step.visit)

    def title(self) -> Message:
        step = self._step
        if step.is_cut:
            return cut_title(self._trace, step)
        if step.left:
            return msg("{node}: sum so far {total}", node=self._node, total=Mark(step.best, CHANCE))
        return formula("{known}", known=statement(self._trace, step.visit, step.known))

    def paragraphs(self) -> list[list[Message]]:
        """What we learn, then what we do about it."""
        step = self._step
        said = [self._where_we_are(), self._what_the_outcome_brings(), *self._the_sum()]
        then = self._what_next()
        if step.visit.parent and step.ends_node:
            then += wording_of(self._trace.tree.settings).on_leaving(step.visit)
        return [[sentence.fill(node=self._node) for sentence in part] for part in (said, then)]

    def _where_we_are(self) -> Message:
        if self._step.child.rank:
            return msg("We are back at {node}.")
        if self._step.visit.is_on_first_descent:
            return msg("At {node} nobody chooses, so we weigh each outcome by its probability.")
        return msg("{node} is a chance node.")

    def _what_the_outcome_brings(self) -> Message:
        trace, child = self._trace, self._step.child
        if child.known.exact is None:
            said = msg("{child} has probability {probability}, and we only know that {known}.")
            said = said.fill(child=name(trace, child), known=statement(trace, child, child.known))
        else:
            said = msg("{worth}, and has probability {probability}.", worth=worth(trace, child))
        return said.fill(probability=Mark(outcome_of(child).probability, CHANCE))

    def _the_sum(self) -> list[Message]:
        step, child = self._step, self._step.child
        working = weighted_sum(child, child.value)
        if not step.left:
            sign = Sign.assuring(step.visit.stopped_by.other) if step.known.exact is None else Sign.EQUAL
            return [msg("No outcome is left, so {sum}.", sum=about_the_average(self._trace, child, sign, working))]
        if step.is_cut:  # The sum that proves it is about to come.
            return []
        return [msg("The weighted sum so far is {sum}.", sum=displayed(working))]

    def _what_next(self) -> list[Message]:
        trace, step = self._trace, self._step
        if step.is_cut:
            return [*why_cut(trace, step), what_is_skipped(trace, step)]
        if not step.left:
            return []
        going_on = msg("We go on with {next}.", next=move(trace, (*step.visit.path, step.remaining[0])))
        if trace.tree.settings.prunes and (rival := nearest_rival_bound(step.visit, step.number)):
            return [*Comparison(trace, step, rival).why_no_cut(), going_on]
        if step.known.relations():
            known = statement(trace, step.visit, step.known)
            return [msg("Given the range of the values, {known}.", known=known), going_on]
        return [going_on]
