"""What counts as the right answer. The window, the practice page, Moodle and the printed key all go by it."""

from collections.abc import Hashable
from decimal import Decimal
from fractions import Fraction

from abgui.search import Relation, Sign, Visit
from abgui.tree import CHANCE, INF, Value
from abgui.tree.values import is_finite, to_places

ValueAnswer = tuple[Relation, ...]  # What is written in a node: `5`, `= 3`, `≥ 5`, or `≥ 2 ≤ 4`.

_PLACES = range(2, 21)


def right_value_answers(visit: Visit, *, bare_number_will_do: bool) -> list[ValueAnswer]:
    """All that may be written in a node, starting with what the search knows. A lower bound precedes an upper.

    The bound that the search acts on is enough. The other end may go with it, as found or as the known range has it.
    Where a question asks for the value or the bound, a bare number says that the value is exact.
    """
    known, settings = visit.known, visit.rules.settings
    answers: list[ValueAnswer] = [tuple(known.relations())]
    if known.exact is not None:
        answers.append((Relation(Sign.NONE, known.exact),))
        answers.append((Relation(Sign.AT_LEAST, known.exact), Relation(Sign.AT_MOST, known.exact)))
    if bare_number_will_do:
        answers += [(Relation(Sign.NONE, number),) for number in (visit.value, visit.returned)]
    for bound in _bounds_acted_on(visit):
        answers.append((bound,))
        if bound.sign is Sign.AT_LEAST:
            answers += [(bound, Relation(Sign.AT_MOST, high)) for high in (known.high.value, settings.high)]
        else:
            answers += [(Relation(Sign.AT_LEAST, low), bound) for low in (known.low.value, settings.low)]
    return list(dict.fromkeys(answers))


def right_as_written(visit: Visit, *, bare_number_will_do: bool) -> list[ValueAnswer]:
    """The same answers, from the side that the notation shows this node from."""
    return list(map(visit.side.relations, right_value_answers(visit, bare_number_will_do=bare_number_will_do)))


def _bounds_acted_on(visit: Visit) -> list[Relation]:
    settings, value = visit.rules.settings, visit.value
    bounds = [each for each in visit.known.relations() if each.sign is not Sign.EQUAL and each.value == value]
    if settings.prunes:  # Outside its window, the algorithm itself has only a bound.
        alpha, beta = visit.received
        if alpha != -INF and value <= alpha:
            bounds.append(Relation(Sign.AT_MOST, value))
        if beta != INF and value >= beta:
            bounds.append(Relation(Sign.AT_LEAST, value))
        if visit.kind is not CHANCE and value == settings.best_possible(visit.kind):
            bounds.append(Relation(Sign.assuring(visit.kind), value))  # It stops there, as on a bound.
    if visit.returned != value:  # Fail-hard finds a weaker bound.
        bounds.append(Relation(Sign.AT_LEAST if visit.returned < value else Sign.AT_MOST, visit.returned))
    return bounds


def in_order(answer: ValueAnswer) -> ValueAnswer:
    """The same answer with its lower bound first, as `right_value_answers` has it."""
    return tuple(sorted(answer, key=lambda relation: relation.sign is not Sign.AT_LEAST))


def is_rounding(given: Value, exact: Value) -> bool:
    """True if `given` is the exact value to two decimals or more, as 7.67 and 7.667 are of 23/3."""
    if not (is_finite(given) and isinstance(exact, Decimal | Fraction)):
        return False
    denominator = Fraction(given).denominator
    places = next((places for places in _PLACES if 10**places % denominator == 0), None)
    return places is not None and to_places(exact, places) == given


def is_as_good(given: Hashable, right: Hashable, *, may_be_rounded: bool) -> bool:
    """True if two answers, numbers or tuples that hold numbers, are equal or differ only by an allowed rounding."""
    if given == right or not may_be_rounded:
        return given == right
    if isinstance(given, tuple) and isinstance(right, tuple) and len(given) == len(right):
        return all(is_as_good(*parts, may_be_rounded=True) for parts in zip(given, right, strict=True))
    return isinstance(given, Value) and isinstance(right, Value) and is_rounding(given, right)
