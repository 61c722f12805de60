"""The kinds of mistake, and what a tutor says of one."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from abgui.exercises.marking.counter_example import CounterExample
from abgui.explain.language import joined
from abgui.explain.terms import name
from abgui.search.trace import Trace
from abgui.search.visit import Visit
from abgui.support.message import Message
from abgui.tree.players import CHANCE


class Slip(Enum):
    SWAPPED = "MAX and MIN swapped"
    NOT_HANDED_DOWN = "a bound not handed down"
    DEEP_CUT_MISSED = "a deep cut missed"
    TOO_EARLY = "a cut made too early"
    TIE_RULE = "the other rule for ties"
    TEST_ORDER = "the test and the update in the other order"
    UNREAD_LEAF = "a value from a leaf that is never read"
    BOUND_FOR_VALUE = "α or β confused with the node's own value"
    NOT_AVERAGED = "a minimum or a maximum taken at a chance node"
    WEIGHTS_FORGOTTEN = "outcomes not weighted by their probabilities"
    CUT_WITH_NO_BOUND = "a cut under chance, where the values have no bound"
    WINDOW_NOT_WORKED_OUT = "a window handed through a chance node unchanged"


class Diagnosis(NamedTuple):
    slips: frozenset[Slip]
    words: Message
    counter_example: CounterExample | None = None


class Remark(NamedTuple):
    words: Message
    slip: Slip | None = None


def diagnosis_of(
    trace: Trace, visit: Visit, remarks: Sequence[Remark], example: CounterExample | None = None
) -> Diagnosis:
    fields: dict[str, object] = {"node": name(trace, visit)}
    if visit.kind is not CHANCE:
        fields |= {"player": visit.kind.name, "opponent": visit.kind.other.name}
    words = joined(" ", [remark.words.fill(**fields) for remark in remarks])
    return Diagnosis(frozenset(remark.slip for remark in remarks if remark.slip), words, example)
