"""The mistakes that only chance nodes invite."""

from fractions import Fraction

from abgui.exercises.marking.rule import is_rounding
from abgui.exercises.marking.slips import Remark, Slip
from abgui.explain.chance.sums import outcome_of
from abgui.explain.terms import name
from abgui.search.steps import Backup
from abgui.search.trace import Trace
from abgui.search.visit import Visit
from abgui.support.message import Message, msg
from abgui.tree.arithmetic import is_finite
from abgui.tree.players import CHANCE, Player
from abgui.tree.values import Value


def as_meant(trace: Trace, given: Value, *exact: Value) -> Value:
    """An answer may be rounded: 7.67 for 23/3."""
    if trace.tree.has_chance and given not in exact:
        return next((value for value in exact if is_rounding(given, value)), given)
    return given


def wrong_average(trace: Trace, step: Backup, given: Value) -> list[Remark]:
    """For the weighted sum at a chance node, as of a return to it."""
    children = [step.visit.child_ranked(rank) for rank in range(step.child.rank + 1)]
    values = [Fraction(child.value) for child in children]
    weights = [Fraction(outcome_of(child).probability) for child in children]

    def is_given(value: Fraction) -> bool:
        return as_meant(trace, given, value) == value

    def unweighted(how: Message) -> list[Remark]:
        return [Remark(how, Slip.WEIGHTS_FORGOTTEN), Remark(msg("Multiply each outcome by its probability, then add."))]

    if min(values) != max(values) and given in (min(values), max(values)):
        if given == min(values):
            words = msg("You took the smallest value, but nobody chooses at {node}: it is an average.")
        else:
            words = msg("You took the largest value, but nobody chooses at {node}: it is an average.")
        return [Remark(words, Slip.NOT_AVERAGED)]
    if is_given(sum(values, Fraction())):
        return unweighted(msg("You left the probabilities out."))
    if len(set(weights)) > 1 and is_given(sum(values, Fraction()) / len(values)):
        return unweighted(msg("You took the plain mean, but the outcomes of {node} are not equally likely."))
    if step.child.rank and is_given(weights[-1] * values[-1]):
        said = msg("That is only the share of {child}: add it to those of the earlier outcomes.")
        return [Remark(said.fill(child=name(trace, step.child)))]
    if step.is_cut and is_given(Fraction(step.best)):
        return [Remark(msg("That is only the sum of the outcomes read. The skipped ones count too, at their limit."))]
    return [Remark(msg("Work it out again: multiply each outcome of {node} by its probability, then add."))]


def wrong_handed_end(trace: Trace, visit: Visit, player: Player, given: Value) -> list[Remark]:
    """For the end of a window that a node has received from a chance node."""
    chance = visit.parent
    if chance is None or chance.kind is not CHANCE:
        return []
    if given == chance.received.end(player):
        words = msg("That is the {letter} of {chance}, but a chance node works out a new one for each outcome.")
        return [Remark(words.fill(chance=name(trace, chance)), Slip.WINDOW_NOT_WORKED_OUT)]
    if not is_finite(chance.received.end(player)):
        words = msg("The {letter} of {chance} is still infinite, so that of {node} is too, whatever the known range.")
        return [Remark(words.fill(chance=name(trace, chance)))]
    words = msg("Work {letter} out again: which value of {node} would bring the average at {chance} to its {letter}?")
    return [Remark(words.fill(chance=name(trace, chance)))]


def cut_with_no_bound(trace: Trace, visit: Visit) -> list[Remark]:
    """For a cut made too early at or under a chance node that still has outcomes to come."""
    settings = trace.tree.settings
    if not settings.prunes or is_finite(settings.low) or is_finite(settings.high):
        return []
    unfinished = [each.parent for each in (visit, *visit.ancestors()) if each.outcome and each.outcome.rest]
    chance = visit if visit.kind is CHANCE else next(iter(unfinished), None)
    if chance is None:
        return []
    words = msg(
        "The values have no known bound, so an unread outcome could still move the average at {chance} anywhere."
    )
    return [Remark(words.fill(chance=name(trace, chance)), Slip.CUT_WITH_NO_BOUND)]
