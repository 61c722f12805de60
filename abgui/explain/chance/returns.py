"""The words for a chance node: the window of each outcome, the sum as it grows, then a cut or why there is none."""

from abgui.explain.chance.limits import AverageTest
from abgui.explain.chance.sums import about_the_average, displayed, end_worked_out, outcome_of, weighted_sum
from abgui.explain.cuts import cut_title, what_is_skipped, why_cut
from abgui.explain.language import Mark
from abgui.explain.notations.choice import wording_of
from abgui.explain.terms import LETTERS, move, name, statement, window, window_end, worth
from abgui.search.bounds import Sign
from abgui.search.reasons import nearest_rival_bound
from abgui.search.rules import Window
from abgui.search.steps import Backup
from abgui.search.trace import Trace
from abgui.search.visit import Visit
from abgui.support.message import Message, formula, msg
from abgui.tree.players import CHANCE, Player
from abgui.tree.values import is_finite


def window_of_an_outcome(trace: Trace, child: Visit) -> list[Message]:
    chance = child.parent
    assert chance
    sentences = [msg("It is an outcome of {chance}, with probability {probability}.")]
    if chance.received == Window():
        sentences.append(msg("{chance} has no bound to hand down, so the window is {window}."))
    else:
        sentences += [_one_end(chance, child, player) for player in Player]
    fields = {
        "chance": name(trace, chance),
        "probability": Mark(outcome_of(child).probability, CHANCE),
        "window": window(child.received),
    }
    return [sentence.fill(**fields) for sentence in sentences]


def _one_end(chance: Visit, child: Visit, player: Player) -> Message:
    goal, end = chance.received.end(player), child.received.end(player)
    if goal == end and not is_finite(goal):
        said = msg("We still have {end}.")
    elif not is_finite(end):
        said = msg("With no bound on the values, a later outcome could make up for any result here, so {end}.")
    elif not outcome_of(child).rest:
        said = msg("For the average to come to the {letter} of {chance}, {goal}, it takes {sum}.")
    else:
        said = player.pick(
            msg("For the average to come to {goal}, with the later outcomes at their highest, it takes {sum}."),
            msg("For the average to come to {goal}, with the later outcomes at their lowest, it takes {sum}."),
        )
    if is_finite(end):
        said = said.fill(sum=end_worked_out(child, player))
    return said.fill(end=window_end(player, end), letter=LETTERS[player], goal=goal)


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
            return [*AverageTest(trace, step, rival).why_no_cut(), going_on]
        if step.known.relations():
            known = statement(trace, step.visit, step.known)
            return [msg("Given the range of the values, {known}.", known=known), going_on]
        return [going_on]
