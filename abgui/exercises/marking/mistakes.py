"""The kinds of mistake, and the diagnosis of one."""

from enum import StrEnum
from typing import NamedTuple

from abgui.exercises.marking.counter_example import CounterExample
from abgui.support.message import Message, msg


class MistakeKind(StrEnum):
    """Each value is the kind's name in the practice record."""

    SWAPPED = "swapped"
    NOT_HANDED_DOWN = "not-handed-down"
    CUT_MISSED = "cut-missed"
    DEEP_CUT_MISSED = "deep-cut-missed"
    TOO_EARLY = "too-early"
    TIE_RULE = "tie-rule"
    TEST_ORDER = "test-order"
    RETURNS = "returns"
    READING_ORDER = "reading-order"
    UNREAD_LEAF = "unread-leaf"
    BOUND_FOR_VALUE = "bound-for-value"
    WRONG_SIGN = "wrong-sign"
    NOT_AVERAGED = "not-averaged"
    WEIGHTS_FORGOTTEN = "weights-forgotten"
    CUT_WITH_NO_BOUND = "cut-with-no-bound"
    WINDOW_NOT_WORKED_OUT = "window-not-worked-out"
    SIGN_FORGOTTEN = "sign-forgotten"
    WINDOW_NOT_SWAPPED = "window-not-swapped"


MISTAKE_NAMES = {
    MistakeKind.SWAPPED: msg("MAX and MIN swapped"),
    MistakeKind.NOT_HANDED_DOWN: msg("A bound from above left unused"),
    MistakeKind.CUT_MISSED: msg("A cut missed"),
    MistakeKind.DEEP_CUT_MISSED: msg("A deep cut missed"),
    MistakeKind.TOO_EARLY: msg("A cut made too early"),
    MistakeKind.TIE_RULE: msg("The other rule for ties"),
    MistakeKind.TEST_ORDER: msg("The test and the update in the other order"),
    MistakeKind.RETURNS: msg("Fail-soft and fail-hard mixed up"),
    MistakeKind.READING_ORDER: msg("Leaves read out of order"),
    MistakeKind.UNREAD_LEAF: msg("A leaf used without being read"),
    MistakeKind.BOUND_FOR_VALUE: msg("α or β confused with the node’s value"),
    MistakeKind.WRONG_SIGN: msg("The right number with the wrong symbol (=, ≥ or ≤)"),
    MistakeKind.NOT_AVERAGED: msg("A minimum or a maximum at a chance node"),
    MistakeKind.WEIGHTS_FORGOTTEN: msg("Outcomes not weighted by their probabilities"),
    MistakeKind.CUT_WITH_NO_BOUND: msg("A cut under chance, with no known range"),
    MistakeKind.WINDOW_NOT_WORKED_OUT: msg("A window handed unchanged through chance"),
    MistakeKind.SIGN_FORGOTTEN: msg("A change of sign forgotten"),
    MistakeKind.WINDOW_NOT_SWAPPED: msg("A window whose ends were not swapped"),
}


class Diagnosis(NamedTuple):
    words: Message
    kind: MistakeKind | None = None  # the kind of mistake that `words` describes
    possible_kinds: frozenset[MistakeKind] = frozenset()  # all that would give this answer
    counter_example: CounterExample | None = None
    is_convention: bool = False  # The answer is right in another course.


def diagnosis_of_kind(words: Message, kind: MistakeKind) -> Diagnosis:
    return Diagnosis(words, kind, frozenset([kind]))
