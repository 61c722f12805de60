"""Weighted sums, written out with their numbers."""

from fractions import Fraction

from abgui.explain.language import Mark
from abgui.explain.terms import LETTERS, SIGNS, in_a_formula, roughly
from abgui.search import Sign, Trace, Visit
from abgui.search.outcomes import Outcome
from abgui.support.message import Message, formula, joined
from abgui.tree import CHANCE, Player, Value
from abgui.tree.values import rounded

_MOST_TERMS = 6  # A die is written in full. Beyond that, the earlier outcomes are one number.


def _bracketed(value: Value) -> object:
    return formula("({value})", value=value) if value < 0 else value


def product(probability: Value, value: Value) -> Message:
    return formula("{probability} × {value}", probability=probability, value=_bracketed(value))


def _equals(working: object, result: Value) -> Message:
    """Write `working = result`, with a decimal after a fraction."""
    said, near = formula("{working} = {result}", working=working, result=result), rounded(result)
    if near is None:
        return said
    if near == result:
        return formula("{said} = {near}", said=said, near=near)
    return formula("{said} ({near})", said=said, near=roughly(near))


def outcome_of(child: Visit) -> Outcome:
    assert child.outcome
    return child.outcome


def _earlier_terms(child: Visit) -> list[object]:
    assert child.parent
    if child.rank >= _MOST_TERMS:
        return [outcome_of(child).before]
    earlier = map(child.parent.child_ranked, range(child.rank))
    return [product(outcome_of(each).probability, each.value) for each in earlier]


def weighted_sum(child: Visit, value: Value, rest_worth: Value | None = None) -> Message:
    """Write the sum of the outcomes up to this one, counted as `value`, and of the later ones at `rest_worth`."""
    outcome = outcome_of(child)
    terms = [*_earlier_terms(child), product(outcome.probability, value)]
    if outcome.rest and rest_worth is not None:
        terms.append(product(outcome.rest, rest_worth))
    return _equals(joined(" + ", terms), outcome.average(value, rest_worth or 0))


def displayed(working: Message) -> Mark:
    return Mark(working, CHANCE, is_sum=True)


def about_the_average(trace: Trace, child: Visit, sign: Sign, working: Message) -> Mark:
    """Write a relation on the average of the child's parent: `C ≤ 0.5 × 0 + 0.5 × 2 = 1`."""
    node = in_a_formula(trace.tree, trace.names, child.path[:-1])
    return displayed(formula("{node} {sign} {working}", node=node.content, sign=SIGNS[sign], working=working))


def end_worked_out(child: Visit, player: Player) -> Mark:
    """Write how a finite end of an outcome's window is worked out: `α = (1.5 − 0 − 0.5 × 2) / 0.5 = 1`."""
    assert child.parent
    outcome = outcome_of(child)
    terms: list[object] = [child.parent.received.end(player)]
    if child.rank:
        terms.append(_bracketed(outcome.before))
    if outcome.rest:
        terms.append(product(outcome.rest, child.rules.settings.best_possible(player)))
    share: object = outcome.probability
    if isinstance(share, Fraction):
        share = formula("({share})", share=share)
    working = formula("{letter} = ({terms}) / {share}", letter=LETTERS[player], terms=joined(" − ", terms), share=share)
    return displayed(_equals(working, child.received.end(player)))
