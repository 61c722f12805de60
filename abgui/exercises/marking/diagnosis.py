"""What a wrong answer shows about the student's understanding, and what a tutor would say of it."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from abgui.exercises.marking.counter_example import CounterExample, counter_example
from abgui.explain.cuts import why_cut
from abgui.explain.language import joined
from abgui.explain.terms import LETTERS, name, sided, statement
from abgui.search.reasons import reason_to_stop, strongest_bound
from abgui.search.trace import Backup, Trace, Visit
from abgui.support.message import Message, msg
from abgui.tree.tree import NodePath, Player
from abgui.tree.values import INF, Value


class Slip(Enum):
    SWAPPED = "MAX and MIN swapped"
    NOT_HANDED_DOWN = "a bound not handed down"
    DEEP_CUT_MISSED = "a deep cut missed"
    TOO_EARLY = "a cut made too early"
    TIE_RULE = "the other rule for ties"
    UNREAD_LEAF = "a value from a leaf that is never read"
    BOUND_FOR_VALUE = "α or β confused with the node's own value"


class Diagnosis(NamedTuple):
    slips: frozenset[Slip]
    words: Message
    counter_example: CounterExample | None = None


def _diagnosis(
    trace: Trace, visit: Visit, said: Sequence[tuple[Slip | None, Message]], example: CounterExample | None = None
) -> Diagnosis:
    fields = {"node": name(trace, visit), "player": visit.player.name, "opponent": visit.player.other.name}
    words = joined(" ", [sentence.fill(**fields) for _, sentence in said])
    return Diagnosis(frozenset(slip for slip, _ in said if slip), words, example)


def _swapped(step: Backup, given: Value) -> list[tuple[Slip | None, Message]]:
    visit = step.visit
    seen = [visit.backup(rank).child.value for rank in range(step.child.rank + 1)]
    if min(seen) == max(seen) or given != (min if visit.player is Player.MAX else max)(seen):
        return []
    said = sided(
        visit.player,
        msg("You took the smallest value, but MAX plays at {node} and takes the largest."),
        msg("You took the largest value, but MIN plays at {node} and takes the smallest."),
    )
    return [(Slip.SWAPPED, said)]


def wrong_value(trace: Trace, step: Backup, given: Value) -> Diagnosis:
    """For the value or own bound of a node, as of a return to it."""
    visit, said = step.visit, _swapped(step, given)
    holders = [path for path, node in visit.node.walk(path=visit.path) if node.value == given]
    if holders and not any(trace.visit_at(path, step.number) for path in holders):
        never = not trace.visit_at(holders[0], trace.last)
        words = (
            msg("{value} comes from {leaf}, which is never read.")
            if never
            else msg("{value} comes from {leaf}, which has not been read yet.")
        )
        said.append((Slip.UNREAD_LEAF, words.fill(value=given, leaf=name(trace, holders[0]))))
    for player, inherited in ((Player.MAX, visit.alpha), (Player.MIN, visit.beta)):
        if given == inherited and abs(given) != INF and trace.tree.settings.prunes:
            words = msg(
                "{value} is the {letter} from higher up. What {node} is worth comes only from its own children."
            )
            said.append((Slip.BOUND_FOR_VALUE, words.fill(value=given, letter=LETTERS[player])))
    return _diagnosis(trace, visit, said or [(None, msg("Look again at what the children of {node} have given."))])


def wrong_window_end(trace: Trace, visit: Visit, number: int, player: Player, given: Value) -> Diagnosis:
    """For α (the end that belongs to MAX) or β at a node, as of a step."""
    held, step = strongest_bound(visit, player, number), visit.step(number) if number > visit.start else None
    said: list[tuple[Slip | None, Message]] = []
    own = visit.known_at(number).assured(player)
    if player is visit.player and isinstance(step, Backup) and step.visit is visit:
        said += _swapped(step, given)
    received = visit.alpha if player is Player.MAX else visit.beta
    from_below = any(node.value == given for _, node in visit.node.walk())
    if player is not visit.player and from_below and (given > received) == (player is Player.MAX):
        said.append(
            (Slip.SWAPPED, msg("You moved {letter} as if {opponent} played at {node}, but it is {player}’s turn."))
        )
    if own and given == own.value and not said:
        said.append(
            (
                Slip.BOUND_FOR_VALUE,
                msg(
                    "{letter} is not the value of {node}: it is the best that its player is sure of on the whole path."
                ),
            )
        )
    if held and held.holder is not visit and (given < held.value) == (player is Player.MAX):
        said.append(
            (
                Slip.NOT_HANDED_DOWN,
                msg(
                    "{letter} is handed down: {node} inherits the one set at {holder}.", holder=name(trace, held.holder)
                ),
            )
        )
    if not said:
        moves = msg("At {node}, {letter} moves only when a child does better for {player}.")
        said.append(
            (
                None,
                moves
                if player is visit.player
                else msg("{player} plays at {node}, so {letter} stays as it was received."),
            )
        )
    return _diagnosis(trace, visit, [(slip, words.fill(letter=LETTERS[player])) for slip, words in said])


def missed_cut(trace: Trace, cut: Backup) -> Diagnosis:
    reason, visit = reason_to_stop(trace, cut), cut.visit
    said: list[tuple[Slip | None, Message]] = [
        (None, msg("There is a cut at {node}, where {known}.", known=statement(trace, visit, cut.known)))
    ]
    said += [(None, sentence) for sentence in why_cut(trace, cut, reason, [])]
    if reason.deep:
        said.append(
            (Slip.DEEP_CUT_MISSED, msg("Compare with every ancestor where {opponent} plays, not only the nearest."))
        )
    strongest = strongest_bound(visit, visit.player.other, cut.number)
    at_range_end = reason.unbeatable and trace.tree.settings.range is not None
    if strongest and strongest.value == visit.value and not at_range_end:
        said.append((Slip.TIE_RULE, msg("Reading on would be right under the other rule, α > β.")))
    elif reason.bound and not reason.deep:
        said.append((Slip.NOT_HANDED_DOWN, msg("Take the bounds of the ancestors down with you.")))
    return _diagnosis(trace, visit, said)


def extra_cut(trace: Trace, visit: Visit, skipped: Sequence[NodePath], *, invented: bool = False) -> Diagnosis:
    example = counter_example(trace.tree, skipped, invented=invented)
    if example is None:
        if trace.tree.settings.prunes:
            words = msg(
                "This cut at {node} is safe, so it has no counter-example. "
                "But it rests on a tie, and this course cuts only when α > β."
            )
            return _diagnosis(trace, visit, [(Slip.TIE_RULE, words)])
        words = msg("This cut at {node} is safe, so it has no counter-example. But plain minimax never cuts.")
        return _diagnosis(trace, visit, [(None, words)])
    said: list[tuple[Slip | None, Message]] = [
        (Slip.TOO_EARLY, msg("It is too early to cut at {node}: what you skip can still change the result."))
    ]
    if example.others_changed:
        said.append((None, msg("The later leaves are unread too, so suppose that they are as ringed on the tree.")))
    alone = len(skipped) == 1 and not trace.tree[skipped[0]].children
    for world in example.worlds:
        if world.skipped_value is None:
            words = msg("With the skipped leaves as they are, the root is worth {root}.")
        else:
            words = (
                msg("If {leaf} is {value}, the root is worth {root}.")
                if alone
                else msg("If the skipped leaves are all {value}, the root is worth {root}.")
            )
        said.append((None, words.fill(leaf=name(trace, skipped[0]), value=world.skipped_value, root=world.root_value)))
    return _diagnosis(trace, visit, said, example)
