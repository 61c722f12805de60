"""An answer that is wrong here may be right in another course. Each convention is run, and never imitated."""

from typing import NamedTuple

from abgui.analysis.departures import Departure, search_with, setting_that_allows
from abgui.exercises.marking.mistakes import Diagnosis, MistakeKind, diagnosis_of_kind
from abgui.search import Trace
from abgui.support.message import Message, joined, msg
from abgui.tree import Settings

_MISTAKE_KINDS = {
    Departure.TEST: MistakeKind.TEST_ORDER,
    Departure.CUT: MistakeKind.TIE_RULE,
    Departure.RETURNS: MistakeKind.RETURNS,
}


class OtherCourse(NamedTuple):
    trace: Trace
    diagnosis: Diagnosis


def other_courses(trace: Trace, can_be_set: bool = True) -> list[OtherCourse]:
    """The courses that differ from this one by one convention. One that takes a second change with it comes last.

    If conventions `can_be_set` by the student, each diagnosis says how.
    """
    if not trace.tree.settings.prunes:
        return []
    courses = []
    last = Departure.CUT if trace.tree.settings.clamps else Departure.RETURNS
    for departure, kind in sorted(_MISTAKE_KINDS.items(), key=lambda pair: pair[0] is last):
        if theirs := search_with(departure, trace.whole):
            settings = theirs.tree.settings
            setting = setting_that_allows(settings, trace.tree.settings)
            when = msg("They are chosen before practice starts.")
            words = joined(" ", [_what_differs(departure, settings), *([setting, when] if can_be_set else [])])
            courses.append(OtherCourse(theirs, diagnosis_of_kind(words, kind)._replace(is_convention=True)))
    return courses


def _what_differs(departure: Departure, theirs: Settings) -> Message:
    if departure is Departure.TEST and theirs.tests_first:
        return msg(
            "That is right in a course where the test for a cut comes before the update. "
            "Here α or β is updated before the test, even at a node that then stops."
        )
    if departure is Departure.TEST:
        return msg(
            "That is right in a course where α or β is updated before the test for a cut. "
            "Here the test comes first, so a node that stops keeps the window that it had."
        )
    if departure is Departure.CUT and theirs.ties_cut:
        return msg("That is right in a course where a tie cuts. Here a tie does not cut, and the search reads on.")
    if departure is Departure.CUT:
        return msg("That is right in a course where a tie does not cut. Here a tie is enough to cut.")
    if theirs.clamps:
        return msg(
            "That is right in a course where a result is clamped to its window (fail-hard). "
            "Here a node returns the best number that it saw (fail-soft)."
        )
    return msg(
        "That is right in a course where a node returns the best number that it saw (fail-soft). "
        "Here a result is clamped to its window (fail-hard)."
    )
