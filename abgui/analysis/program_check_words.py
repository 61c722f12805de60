"""What the check of a program says, in the window and on the command line."""

from abgui.analysis.departures import Departure, setting_that_allows
from abgui.analysis.leaves_printed import is_worth
from abgui.analysis.program_check import Comparison, Difference
from abgui.explain.language import joined
from abgui.explain.steps import step_text
from abgui.explain.terms import in_a_formula, related
from abgui.search.bounds import Sign
from abgui.search.steps import is_cut
from abgui.search.trace import Trace
from abgui.support.message import Message, excerpt, formula, msg, msg_n
from abgui.tree.tree import NodePath

_ITEMS_QUOTED = 30
_BUGS = {
    Departure.PARENT_ONLY: msg(
        "Each node may be using only its parent’s bound, so that no deep cut is made. "
        "Check that both α and β are handed down to each child, with what was inherited."
    ),
    Departure.ROOT_NOT_UPDATED: msg(
        "The root might never tighten its own bound, so that each move is searched with (−∞, +∞). "
        "Check that the loop that picks the move updates α or β too."
    ),
}
_NO_RANGE = msg(
    "Your program might not use the known range of values. That is no bug: "
    "take the range out of the conventions to check your program without it."
)
# For after "a program that".
_IN_BRIEF = {
    Departure.CUT: msg("has the other rule for ties"),
    Departure.ORDER: msg("reads in the other order"),
    Departure.ROOT: msg("swaps MAX and MIN"),
    Departure.ALGORITHM: msg("never cuts"),
    Departure.PARENT_ONLY: msg("misses deep cuts"),
    Departure.ROOT_NOT_UPDATED: msg("never updates the root’s bound"),
}


def verdict(comparison: Comparison) -> Message:
    if comparison.difference:
        return msg("Your program leaves the right run at leaf number {rank}.", rank=comparison.difference.rank + 1)
    if comparison.result_agrees is False:
        return msg("Your program reads the right leaves, but its result is wrong.")
    return msg("Your program reads the right leaves, in the right order.")


def as_understood(comparison: Comparison) -> Message:
    """So that the student can see whether the right part of the printout was taken."""
    quoted = [excerpt(item.text) for item in comparison.read[:_ITEMS_QUOTED]]
    if len(comparison.read) > len(quoted):
        quoted.append("…")
    said = msg_n(
        "{count} leaf was found in the text: {leaves}",
        "{count} leaves were found in the text: {leaves}",
        len(comparison.read),
    )
    return said.fill(leaves=joined(" ", quoted))


def findings(trace: Trace, comparison: Comparison) -> list[Message]:
    """A paragraph each."""
    result, difference = _about_the_result(trace, comparison), comparison.difference
    if comparison.agrees:
        return [*result, *_what_the_tree_cannot_tell(trace, comparison)]
    if difference is None:
        return [*result, *_causes(trace, comparison)]
    step = difference.step
    return [
        _what_differs(trace, difference),
        *result,
        *(_causes(trace, comparison) or [_no_known_cause(trace, difference)]),
        msg("The search, at step {number}: {text}", number=step.number, text=step_text(trace, step)),
    ]


def _about_the_result(trace: Trace, comparison: Comparison) -> list[Message]:
    if comparison.result is None:
        return _without_a_result(trace, comparison)
    if comparison.result_agrees:
        said = msg("The result on line {line} is {result}, which is right.")
    else:
        said = msg("The result on line {line} is {result}, but the root’s value is {value}.", value=trace.root.value)
    return [said.fill(line=comparison.result.line, result=excerpt(comparison.result.text))]


def _without_a_result(trace: Trace, comparison: Comparison) -> list[Message]:
    if comparison.difference is None:
        return [msg("No result was found in the text. To have yours checked too, print it after “Result:”.")]
    last = comparison.read[-1]
    if comparison.difference.printed is last and is_worth(last, trace.root.value):
        return [msg("If that number is your result, and not a leaf, print it on the next line after “Result:”.")]
    return []


def _what_the_tree_cannot_tell(trace: Trace, comparison: Comparison) -> list[Message]:
    if not (comparison.same_leaves and trace.tree.settings.prunes):
        return []
    faults = [_IN_BRIEF[departure] for departure in comparison.same_leaves]
    if len(faults) > 1:
        faults = [msg("{one} or {other}", one=joined(", ", faults[:-1]), other=faults[-1])]
    return [msg("On this tree, so would a program that {faults}. Try another tree too.", faults=faults)]


def _leaf(trace: Trace, path: NodePath) -> Message:
    node, subject = trace.tree[path], in_a_formula(trace.tree, trace.names, path)
    assert node.score is not None
    if node.is_estimated_leaf:
        return formula("{leaf} ≈ {value}", leaf=subject, value=node.score)
    return related(subject, Sign.EQUAL, node.score)


def _what_differs(trace: Trace, difference: Difference) -> Message:
    theirs: object = None
    if difference.theirs is not None:
        theirs = _leaf(trace, difference.theirs)
    elif difference.printed:
        theirs = excerpt(difference.printed.text)
    if difference.expected is None:
        return msg("It reads {theirs}, after the search has read its last leaf.", theirs=theirs)
    ours = _leaf(trace, difference.expected)
    if theirs is None:
        return msg("It stops there, but the search goes on to read {ours}.", ours=ours)
    return msg("It reads {theirs}, where the search reads {ours}.", theirs=theirs, ours=ours)


def _causes(trace: Trace, comparison: Comparison) -> list[Message]:
    """The same leaves can have another cause, so none is given as certain."""
    causes = [_NO_RANGE] if comparison.ignores_the_range else []
    for departure, theirs in comparison.same_leaves.items():
        cause = _cause(trace, departure, theirs)
        if theirs.tree.settings.range != trace.tree.settings.range:
            cause = joined(" ", [cause, msg("This supposes that your program does not use the known range of values.")])
        causes.append(cause)
    if len(causes) > 1:
        return [msg("Each of these changes would give exactly your run, so each is a possible cause."), *causes]
    return [joined(" ", [msg("One possible cause would give exactly your run."), cause]) for cause in causes]


def _no_known_cause(trace: Trace, difference: Difference) -> Message:
    advice = msg("Print α and β at this step, and compare them.")
    if is_cut(difference.step):
        advice = msg("Print α and β at this step, and check the test for a cut.")
    none = msg("No other convention, and no common bug, gives exactly your run by itself.")
    return joined(" ", [none, advice]) if trace.tree.settings.prunes and difference.rank else none


def _cause(trace: Trace, departure: Departure, theirs: Trace) -> Message:
    settings = theirs.tree.settings
    if departure in _BUGS:
        return _BUGS[departure]
    if departure is Departure.ROOT:
        return msg("MAX and MIN may be swapped: here {player} plays first.", player=trace.tree.first_player.name)
    if departure is Departure.CUT and settings.ties_cut:
        said = msg("Your program may cut on a tie, with the test α ≥ β in the place of α > β.")
    elif departure is Departure.CUT:
        said = msg("Your program might not cut on a tie, with the test α > β in the place of α ≥ β.")
    elif departure is Departure.ORDER and settings.way > 0:
        said = msg("Your program may be reading children from left to right.")
    elif departure is Departure.ORDER:
        said = msg("Your program may be reading children from right to left.")
    elif settings.prunes:
        said = msg("Your program may be cutting as alpha-beta does, where minimax reads every leaf.")
    else:
        return msg(
            "Your program might never cut, as in plain minimax. Check that α and β are updated, handed down and tested."
        )
    return joined(" ", [said, setting_that_allows(settings, trace.tree.settings)])
