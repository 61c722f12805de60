"""What a wrong answer shows about the student's understanding, and what a tutor would say of it."""

from collections.abc import Sequence

from abgui.exercises.marking.chance_slips import cut_with_no_bound, wrong_average, wrong_handed_end
from abgui.exercises.marking.counter_example import counter_example
from abgui.exercises.marking.slips import Diagnosis, Remark, Slip, diagnosis_of
from abgui.explain.cuts import why_cut
from abgui.explain.notations.wording import rival_fields
from abgui.explain.terms import LETTERS, name, statement
from abgui.search.reasons import reason_to_stop, strongest_bound
from abgui.search.steps import Backup, Step
from abgui.search.trace import Trace
from abgui.search.visit import Visit
from abgui.support.message import msg
from abgui.tree.players import CHANCE, Player
from abgui.tree.tree import NodePath
from abgui.tree.values import INF, Value

_NEVER_CUTS = msg("This search never cuts.")
_EVERY_ANCESTOR = msg("Compare with every ancestor where {opponent} plays, not only the nearest.")


def _swapped(step: Backup, given: Value) -> list[Remark]:
    visit = step.visit
    seen = [visit.child_ranked(rank).value for rank in range(step.child.rank + 1)]
    if min(seen) == max(seen) or given != visit.player.pick(min(seen), max(seen)):
        return []
    words = visit.player.pick(
        msg("You took the smallest value, but MAX plays at {node} and takes the largest."),
        msg("You took the largest value, but MIN plays at {node} and takes the smallest."),
    )
    return [Remark(words, Slip.SWAPPED)]


def wrong_value(trace: Trace, step: Backup, given: Value) -> Diagnosis:
    """For the value or own bound of a node, as of a return to it."""
    visit = step.visit
    if visit.kind is CHANCE:
        return diagnosis_of(trace, visit, wrong_average(trace, step, given))
    remarks = _swapped(step, given)
    holders = [path for path, node in visit.node.walk(path=visit.path) if node.score == given]
    if holders and not any(trace.visit_at(path, step.number) for path in holders):
        if trace.visit_at(holders[0], trace.last):
            words = msg("{value} comes from {leaf}, which has not been read yet.")
        else:
            words = msg("{value} comes from {leaf}, which is never read.")
        remarks.append(Remark(words.fill(value=given, leaf=name(trace, holders[0])), Slip.UNREAD_LEAF))
    for player in Player:
        if given == visit.received.end(player) and abs(given) != INF and trace.tree.settings.prunes:
            words = msg(
                "{value} is the {letter} from higher up. What {node} is worth comes only from its own children."
            )
            remarks.append(Remark(words.fill(value=given, letter=LETTERS[player]), Slip.BOUND_FOR_VALUE))
    is_kept_end = step.stops and trace.notation.hands_window_down and given == step.window.end(visit.player)
    if is_kept_end and not any(remark.slip is Slip.BOUND_FOR_VALUE for remark in remarks):
        words = msg("{value} is the {letter} that {node} stopped with, and not what it is worth.")
        remarks.append(Remark(words.fill(value=given, letter=LETTERS[visit.player]), Slip.BOUND_FOR_VALUE))
    if not remarks:
        remarks.append(Remark(msg("Look again at what the children of {node} have given.")))
    return diagnosis_of(trace, visit, remarks)


def _wrong_about_stopping(step: Backup, given: Value) -> list[Remark]:
    """For a node's own end of the window, where whether it moves depends on the test for a cut."""
    player, settings = step.visit.player, step.visit.rules.settings
    kept = step.visit.window_at(step.number - 1).end(player)
    is_tie = step.best == step.window.end(player.other)
    if not settings.tests_first:
        words = msg("In this course {letter} is updated before the test, even though {node} then stops.")
        return [Remark(words, Slip.TEST_ORDER)] if step.stops and given == kept else []
    if not step.stops:
        words = msg("In this course a tie does not stop {node}, so {letter} is updated.")
        return [Remark(words, Slip.TIE_RULE)] if is_tie and given == kept else []
    if given != player.better(kept, step.best):
        return []
    remarks = [
        Remark(msg("In this course the test comes first, so {node} stops before {letter} is updated."), Slip.TEST_ORDER)
    ]
    # After the last child there is no branch to cross out, so a test that was got wrong looks the same on paper.
    if not step.left and is_tie:
        remarks.append(Remark(msg("A tie is enough to cut."), Slip.TIE_RULE))
    if not step.left and reason_to_stop(step).deep:
        remarks.append(Remark(_EVERY_ANCESTOR, Slip.DEEP_CUT_MISSED))
    return remarks


def wrong_window_end(trace: Trace, step: Step, player: Player, given: Value) -> Diagnosis:
    """For α (the end that belongs to MAX) or β, at the node of a step."""
    visit = step.visit
    is_as_received = visit.window_at(step.number).end(player) == visit.received.end(player)
    if is_as_received and (handed := wrong_handed_end(trace, visit, player, given)):
        is_own_slip = isinstance(step, Backup) and not handed[0].slip and visit.kind is player
        if not is_own_slip:
            return diagnosis_of(trace, visit, _lettered(handed, player))
    if visit.kind is CHANCE:
        words = msg("Nobody chooses at {node}, so its {letter} stays as it was received.")
        return diagnosis_of(trace, visit, _lettered([Remark(words)], player))
    remarks = []
    if player is visit.player and isinstance(step, Backup):
        if stopping := _wrong_about_stopping(step, given):
            return diagnosis_of(trace, visit, _lettered(stopping, player))
        remarks += _swapped(step, given)

    is_from_below = any(node.score == given for _, node in visit.node.walk())
    if player is not visit.player and is_from_below and player.prefers(given, visit.received.end(player)):
        words = msg("You moved {letter} as if {opponent} played at {node}, but it is {player}’s turn.")
        remarks.append(Remark(words, Slip.SWAPPED))

    own = visit.known_at(step.number).assured(player)
    if own.is_found and given == own.value and not remarks:
        words = msg("{letter} is not the value of {node}: it is the best that its player is sure of on the whole path.")
        remarks.append(Remark(words, Slip.BOUND_FOR_VALUE))

    held = strongest_bound(visit, player, step.number)
    if held and held.holder.path != visit.path and player.prefers(held.needed, given):
        words = msg("{letter} is handed down: {node} inherits the one set at {giver}.")
        remarks.append(Remark(rival_fields(trace, held, words), Slip.NOT_HANDED_DOWN))

    if not remarks and player is visit.player:
        remarks.append(Remark(msg("At {node}, {letter} moves only when a child does better for {player}.")))
    elif not remarks:
        remarks.append(Remark(msg("{player} plays at {node}, so {letter} stays as it was received.")))
    return diagnosis_of(trace, visit, _lettered(remarks, player))


def _lettered(remarks: list[Remark], player: Player) -> list[Remark]:
    return [Remark(remark.words.fill(letter=LETTERS[player]), remark.slip) for remark in remarks]


def missed_cut(trace: Trace, cut: Backup) -> Diagnosis:
    reason, visit = reason_to_stop(cut), cut.visit
    remarks = [Remark(msg("There is a cut at {node}, where {known}.", known=statement(trace, visit, cut.known)))]
    remarks += [Remark(sentence) for sentence in why_cut(trace, cut)]
    if reason.deep:
        remarks.append(Remark(_EVERY_ANCESTOR.fill(opponent=visit.stopped_by.name), Slip.DEEP_CUT_MISSED))
    strongest = strongest_bound(visit, visit.stopped_by, cut.number)
    at_range_end = reason.unbeatable and trace.tree.settings.range is not None
    if strongest and strongest.needed == visit.value and not at_range_end:
        remarks.append(Remark(msg("Reading on would be right in a course where a tie does not cut."), Slip.TIE_RULE))
    elif reason.bound and not (reason.deep or reason.bound.outcomes or visit.kind is CHANCE):
        remarks.append(Remark(msg("Take the bounds of the ancestors down with you."), Slip.NOT_HANDED_DOWN))
    return diagnosis_of(trace, visit, remarks)


def extra_cut(trace: Trace, visit: Visit, skipped: Sequence[NodePath], *, invented: bool = False) -> Diagnosis:
    example = counter_example(trace.tree, skipped, invented=invented)
    if example is None and trace.tree.has_chance:  # One may exist all the same, so the cut is not called safe.
        remarks = [Remark(msg("The rule for cuts is not met at {node}.")), *cut_with_no_bound(trace, visit)]
        return diagnosis_of(trace, visit, remarks if trace.tree.settings.prunes else [Remark(_NEVER_CUTS)])
    if example is None and trace.tree.settings.prunes:
        words = msg(
            "This cut at {node} is safe, so it has no counter-example. "
            "But it rests on a tie, and in this course a tie does not cut."
        )
        return diagnosis_of(trace, visit, [Remark(words, Slip.TIE_RULE)])
    if example is None:
        words = msg("This cut at {node} is safe, so it has no counter-example. But plain minimax never cuts.")
        return diagnosis_of(trace, visit, [Remark(words)])

    words = msg("It is too early to cut at {node}: what you skip can still change the result.")
    remarks = [Remark(words, Slip.TOO_EARLY), *cut_with_no_bound(trace, visit)]
    if example.others_changed:
        remarks.append(Remark(msg("The later leaves are unread too, so suppose that they are as ringed on the tree.")))
    is_one_leaf = len(skipped) == 1 and not trace.tree[skipped[0]].children
    for world in example.worlds:
        if world.skipped_value is None:
            words = msg("With the skipped leaves as they are, the root is worth {root}.")
        elif is_one_leaf:
            words = msg("If {leaf} is {value}, the root is worth {root}.", leaf=name(trace, skipped[0]))
        else:
            words = msg("If the skipped leaves are all {value}, the root is worth {root}.")
        remarks.append(Remark(words.fill(value=world.skipped_value, root=world.root_value)))
    return diagnosis_of(trace, visit, remarks, example)
