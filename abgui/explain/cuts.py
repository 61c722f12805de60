"""The words for a cut: its title, its reason, and what it skips. Each notation gives its own argument in `why_cut`."""

from abgui.explain.chance.cuts import AverageTest
from abgui.explain.notations.choice import wording_of
from abgui.explain.notations.wording import BoundChange, rival_fields
from abgui.explain.terms import cut_letter, is_on_the_range, name
from abgui.search import Backup, HeldBound, Reason, Trace, Visit
from abgui.search.reasons import reason_to_stop
from abgui.search.steps import last_backup
from abgui.support.message import Count, Message, formula, joined, msg, msg_n, some_of
from abgui.tree import CHANCE

_CHILDREN_NAMED = 5  # in a title or a table
_CHILDREN_IN_A_SENTENCE = 3


def cut_title(trace: Trace, step: Backup) -> Message:
    if reason_to_stop(step).deep:
        title = msg("Deep {letter} cut at {node}: skip {skipped}")
    elif is_on_the_range(step.visit):
        title = msg("Cut at {node}, by the known range: skip {skipped}")
    else:
        title = msg("{letter} cut at {node}: skip {skipped}")
    letter = cut_letter(step.visit)
    return title.fill(letter=letter, node=name(trace, step.visit), skipped=skipped_names(trace, step))


def skipped_names(trace: Trace, step: Backup) -> list[object]:
    first = step.remaining[:_CHILDREN_NAMED]
    return some_of([name(trace, (*step.visit.path, index)) for index in first], step.left)


def why_cut(trace: Trace, step: Backup) -> list[Message]:
    """The argument for a cut, to follow a sentence that gives the node's bound."""
    wording, reason, visit = wording_of(trace.tree.settings), trace.notation.reason(step), step.visit
    if visit.kind is CHANCE:
        assert reason.bound
        sentences = AverageTest(trace, step, reason.bound).why_cut()
    else:
        sentences = [each.fill(player=visit.kind.name) for each in wording.why_cut(BoundChange(trace, step), reason)]
    sentences += _why_deep(trace, visit, reason)
    return [sentence.fill(node=name(trace, visit)) for sentence in sentences]


def why_an_average_stops(trace: Trace, step: Backup) -> list[Message]:
    """The argument for a cut at a chance node. Where the step before has just worked it out, it is not repeated."""
    reason, child = trace.notation.reason(step), step.child
    if trace.notation.letters_mean_own_bounds and child.call and reason.bound and (before := last_backup(child)).is_cut:
        theirs = trace.notation.reason(before).bound
        if theirs and theirs.outcomes and theirs.held_at == reason.bound.held_at:
            return [msg("So {known}."), _same_reason_again(trace, step, reason)]
    return why_cut(trace, step)


def why_it_stops(change: BoundChange) -> list[Message]:
    """Word the step in which a player's node meets the rule for cuts, with or without children left to skip."""
    trace, step = change.trace, change.step
    wording, reason = wording_of(trace.tree.settings), trace.notation.reason(step)
    skipping = [what_is_skipped(trace, step)] if step.left else []
    if change.repeats(reason):
        return [_same_reason_again(trace, step, reason), *wording.window_kept(change), *skipping]
    if not step.left:
        return wording.stop_on_last_child(change, reason)
    return [*wording.why_cut(change, reason), *skipping, *_why_deep(trace, step.visit, reason)]


def _same_reason_again(trace: Trace, step: Backup, reason: Reason) -> Message:
    """Refer back to the argument that has just been made, one node lower."""
    assert reason.bound
    if reason.bound.holder is None and step.left:
        again = msg("The first window makes a cut at {node} too.")
    elif reason.bound.holder is None:
        again = msg("The end of the first window is reached at {node} too, with nothing left to skip.")
    elif not step.left:
        again = msg("The bound from {rival} is reached at {node} too, with nothing left to skip.")
    elif reason.deep:
        again = msg("The same bound from {rival} makes a deep cut at {node}.")
    else:
        again = msg("The same bound from {rival} makes a cut at {node}.")
    return rival_fields(trace, reason.bound, again)


def _why_deep(trace: Trace, visit: Visit, reason: Reason) -> list[Message]:
    if not reason.deep:
        return []
    nearest = next(above for above in visit.ancestors() if above.kind is visit.stopped_by)
    said = msg("We call it a deep cut: {nearest}, the nearest {holder} node, did not set this bound.")
    return [said.fill(nearest=name(trace, nearest), holder=visit.stopped_by.name)]


def what_is_skipped(trace: Trace, step: Backup) -> Message:
    nodes = [step.visit.node.children[index] for index in step.remaining]
    leaves = sum(node.leaves for node in nodes)
    are_leaves = not any(node.children for node in nodes)
    if step.left > _CHILDREN_IN_A_SENTENCE and are_leaves:
        sentence = msg("We skip the other {children} leaves.")
    elif step.left > _CHILDREN_IN_A_SENTENCE:
        sentence = msg("We skip the other {children} children ({leaves} leaves).")
    elif are_leaves:
        sentence = msg_n("We skip the leaf {skipped}.", "We skip the leaves {skipped}.", leaves)
    elif step.left == 1:
        sentence = msg_n("We skip {skipped} and its one leaf.", "We skip {skipped} and its {count} leaves.", leaves)
    else:
        sentence = msg("We skip {skipped} ({leaves} leaves).")
    said = sentence.fill(skipped=skipped_names(trace, step), children=Count(step.left), leaves=Count(leaves))
    if empty := sum(node.empty for node in nodes):
        needless = msg_n(
            "So we never need the value that is missing there.",
            "So we never need the values that are missing there.",
            empty,
        )
        return joined(" ", [said, needless])
    return said


def cut_in_brief(trace: Trace, step: Backup, rival: HeldBound) -> Message:
    """The argument for a cut in four words, for the arrow on the canvas."""
    if trace.tree.settings.is_negamax:
        side = step.visit.side
        return formula("v = {best} ≥ β = {beta}", best=side.value(step.best), beta=side.value(rival.needed))
    value = AverageTest(trace, step, rival).reach if rival.outcomes else step.visit.value
    if rival.value == value:
        words = msg("At best a tie with {value}")
    elif rival.holder is None:
        words = msg("{value} is outside the window")
    else:
        words = msg("{player} prefers {rival_value} to {value}", player=rival.player.name)
    return words.fill(value=value, rival_value=rival.value)
