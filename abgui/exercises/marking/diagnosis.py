"""What a wrong answer shows about the student's understanding, and what a tutor would say of it."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from abgui.exercises.marking.counter_example import CounterExample, counter_example
from abgui.exercises.marking.mistakes import Diagnosis, MistakeKind
from abgui.exercises.marking.negamax import wrong_negamax_end, wrong_negamax_value
from abgui.exercises.marking.rule import is_rounding
from abgui.explain.chance.sums import outcome_of
from abgui.explain.cuts import why_cut
from abgui.explain.language import Mark
from abgui.explain.notations.wording import is_the_first_window, range_rules, rival_fields
from abgui.explain.terms import LETTERS, at_least_or_most, cut_test, name, statement
from abgui.search import Backup, Step, Trace, Visit, Window
from abgui.search.reasons import reason_to_stop, strongest_bound
from abgui.support.message import Message, formula, joined, msg
from abgui.tree import CHANCE, NodePath, Player, Value
from abgui.tree.values import is_finite

_NEVER_CUTS = msg("This search never cuts.")


class OwnFigures(NamedTuple):
    """A node's window as the student's earlier answers have it, whether those are right or wrong."""

    received: Window
    stopped_with: Value | None = None  # its own end, where it stops before that is updated


_NO_FIGURES = OwnFigures(Window())


class _Remark(NamedTuple):
    words: Message
    kind: MistakeKind | None = None


def _diagnosis_of(
    trace: Trace, visit: Visit, remarks: Sequence[_Remark], example: CounterExample | None = None
) -> Diagnosis:
    fields: dict[str, object] = {"node": name(trace, visit)}
    if visit.kind is not CHANCE:
        fields |= {"player": visit.kind.name, "opponent": visit.kind.other.name}
    words = joined(" ", [remark.words.fill(**fields) for remark in remarks])
    kinds = [remark.kind for remark in remarks if remark.kind]  # The later is the more precise.
    return Diagnosis(words, kinds[-1] if kinds else None, frozenset(kinds), example)


def _one_diagnosis(trace: Trace, visit: Visit, guesses: Sequence[_Remark], rule: Message) -> Diagnosis:
    """The one guess that explains the answer. With several or none, only the `rule` can be told for sure."""
    kinds = frozenset(guess.kind for guess in guesses if guess.kind)
    if len(kinds) == 1:
        return _diagnosis_of(trace, visit, guesses[:1])
    return _diagnosis_of(trace, visit, [_Remark(rule)])._replace(possible_kinds=kinds)


def as_meant(trace: Trace, given: Value, *exact: Value) -> Value:
    """The exact value that `given` is a rounding of, as 7.67 is of 23/3; otherwise `given` itself."""
    if trace.tree.has_chance and given not in exact:
        return next((value for value in exact if is_rounding(given, value)), given)
    return given


def _wrong_average(trace: Trace, step: Backup, given: Value) -> list[_Remark]:
    """Explain a wrong weighted sum at a chance node, at the step that returns to it."""
    children = [step.visit.child_ranked(rank) for rank in range(step.child.rank + 1)]
    values = [Fraction(child.value) for child in children]
    weights = [Fraction(outcome_of(child).probability) for child in children]

    def is_given(value: Fraction) -> bool:
        return as_meant(trace, given, value) == value

    def unweighted(how: Message) -> list[_Remark]:
        return [
            _Remark(how, MistakeKind.WEIGHTS_FORGOTTEN),
            _Remark(msg("Multiply each outcome by its probability, then add.")),
        ]

    if min(values) != max(values) and given in (min(values), max(values)):
        if given == min(values):
            words = msg("You took the smallest value, but nobody chooses at {node}: it is an average.")
        else:
            words = msg("You took the largest value, but nobody chooses at {node}: it is an average.")
        return [_Remark(words, MistakeKind.NOT_AVERAGED)]
    if is_given(sum(values, Fraction())):
        return unweighted(msg("You left the probabilities out."))
    if len(set(weights)) > 1 and is_given(sum(values, Fraction()) / len(values)):
        return unweighted(msg("You took the plain mean, but the outcomes of {node} are not equally likely."))
    if step.child.rank and is_given(weights[-1] * values[-1]):
        said = msg("That is only the share of {child}: add it to those of the earlier outcomes.")
        return [_Remark(said.fill(child=name(trace, step.child)))]
    if step.is_cut and is_given(Fraction(step.best)):
        return [_Remark(msg("That is only the sum of the outcomes read. The skipped ones count too, at their limit."))]
    return [_Remark(msg("Work it out again: multiply each outcome of {node} by its probability, then add."))]


def _wrong_handed_end(trace: Trace, visit: Visit, player: Player, given: Value) -> list[_Remark]:
    """Explain a wrong α or β at a child of a chance node. Empty for any other node."""
    chance = visit.parent
    if chance is None or chance.kind is not CHANCE:
        return []
    if given == chance.received.end(player):
        words = msg("That is the {letter} of {chance}, but a chance node works out a new one for each outcome.")
        return [_Remark(words.fill(chance=name(trace, chance)), MistakeKind.WINDOW_NOT_WORKED_OUT)]
    if not is_finite(chance.received.end(player)):
        words = msg("The {letter} of {chance} is still infinite, so that of {node} is too, whatever the known range.")
        return [_Remark(words.fill(chance=name(trace, chance)))]
    words = msg("Work {letter} out again: which value of {node} would bring the average at {chance} to its {letter}?")
    return [_Remark(words.fill(chance=name(trace, chance)))]


def _cut_with_no_bound(trace: Trace, visit: Visit) -> list[_Remark]:
    """Explain a cut at or under a chance node with outcomes to come, where values have no known bound."""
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
    return [_Remark(words.fill(chance=name(trace, chance)), MistakeKind.CUT_WITH_NO_BOUND)]


def _values_seen(step: Backup) -> list[Value]:
    return [step.visit.child_ranked(rank).value for rank in range(step.child.rank + 1)]


def _swapped(step: Backup, given: Value) -> list[_Remark]:
    player, seen = step.visit.player, _values_seen(step)
    if min(seen) == max(seen) or given != player.pick(min(seen), max(seen)):
        return []
    words = player.pick(
        msg("You took the smallest value, but MAX plays at {node} and takes the largest."),
        msg("You took the largest value, but MIN plays at {node} and takes the smallest."),
    )
    return [_Remark(words, MistakeKind.SWAPPED)]


def _from_an_unread_leaf(trace: Trace, step: Backup, given: Value) -> list[_Remark]:
    holders = [path for path, node in step.visit.node.walk(path=step.visit.path) if node.score == given]
    if not holders or any(trace.visit_at(path, step.number) for path in holders):
        return []
    if trace.visit_at(holders[0], trace.last):
        words = msg("{value} comes from {leaf}, which has not been read yet.")
    else:
        words = msg("{value} comes from {leaf}, which is never read.")
    return [_Remark(words.fill(value=given, leaf=name(trace, holders[0])), MistakeKind.UNREAD_LEAF)]


def _from_the_window(trace: Trace, step: Backup, given: Value, theirs: OwnFigures) -> list[_Remark]:
    visit = step.visit
    if not trace.tree.settings.prunes:
        return []
    for player in Player:
        if given in (visit.received.end(player), theirs.received.end(player)) and is_finite(given):
            words = msg(
                "{value} is the {letter} from higher up. What {node} is worth comes only from its own children."
            )
            if visit.parent is None:
                words = msg(
                    "{value} is the first window’s {letter}. What {node} is worth comes only from its own children."
                )
            return [_Remark(words.fill(value=given, letter=LETTERS[player]), MistakeKind.BOUND_FOR_VALUE)]
    is_its_last_end = given == theirs.stopped_with or (step.stops and given == step.window.end(visit.player))
    if is_its_last_end and trace.notation.hands_window_down:
        words = msg("{value} is the {letter} that {node} stopped with, and not what it is worth.")
        return [_Remark(words.fill(value=given, letter=LETTERS[visit.player]), MistakeKind.BOUND_FOR_VALUE)]
    return []


def wrong_value(trace: Trace, step: Backup, given: Value, theirs: OwnFigures = _NO_FIGURES) -> Diagnosis:
    """Diagnose a wrong value, or a wrong bound of a node's own, at a step that returns to that node."""
    visit = step.visit
    if visit.kind is CHANCE:
        return _diagnosis_of(trace, visit, _wrong_average(trace, step, given))
    if trace.tree.settings.is_negamax:
        return wrong_negamax_value(trace, step, given)
    guesses = [
        *_swapped(step, given),
        *_from_an_unread_leaf(trace, step, given),
        *_from_the_window(trace, step, given, theirs),
    ]
    rule = visit.player.pick(
        msg("MAX plays at {node}: take the largest of what the children searched so far have given."),
        msg("MIN plays at {node}: take the smallest of what the children searched so far have given."),
    )
    return _one_diagnosis(trace, visit, guesses, rule)


def wrong_window_end(trace: Trace, step: Step, player: Player, given: Value) -> Diagnosis:
    """Diagnose a wrong α (the end that belongs to MAX) or β at the node of a step."""
    visit = step.visit
    if trace.tree.settings.is_negamax:
        return wrong_negamax_end(trace, step, player, given)
    is_as_received = visit.window_at(step.number).end(player) == visit.received.end(player)
    if is_as_received and (handed := _wrong_handed_end(trace, visit, player, given)):
        is_own_mistake = isinstance(step, Backup) and not handed[0].kind and visit.kind is player
        if not is_own_mistake:
            return _diagnosis_of(trace, visit, _lettered(handed, player))
    guesses = _not_handed_down(trace, step, player, given)
    if visit.kind is CHANCE:
        rule = msg("Nobody chooses at {node}, so its {letter} stays as it was received.")
    elif player is visit.kind and isinstance(step, Backup):
        guesses += _own_end_misplaced(step, given)
        rule = msg(
            "At {node}, {letter} starts as it was received, and moves only when a child does better for {player}."
        )
        if step.stops and trace.tree.settings.tests_first:
            rule = msg("In this course the test comes first, so {node} stops before {letter} is updated.")
    else:
        guesses += _other_end_moved(step, player, given)
        rule = msg("{player} plays at {node}, so {letter} stays as it was received.")
    return _one_diagnosis(trace, visit, _lettered(guesses, player), rule.fill(letter=LETTERS[player]))


def _not_handed_down(trace: Trace, step: Step, player: Player, given: Value) -> list[_Remark]:
    """A remark if `given` is what the node would hold had it inherited no bound; otherwise none."""
    visit = step.visit
    held = strongest_bound(visit, player, step.number)
    afresh = [player.worst]
    if player is visit.kind:
        afresh.append(visit.best_at(step.number))
    elif visit.parent and visit.parent.kind is player:
        afresh.append(visit.parent.best_at(step.number))
    if held and held.held_at != visit.path and player.prefers(held.needed, given) and given in afresh:
        words = msg("{letter} is handed down: {node} inherits the one set at {giver}.")
        if is_the_first_window(held):
            words = msg("The search starts from the first window, so {node} receives its {rival_bound}.")
        return [_Remark(rival_fields(trace, held, words), MistakeKind.NOT_HANDED_DOWN)]
    return []


def _own_end_misplaced(step: Backup, given: Value) -> list[_Remark]:
    player, settings = step.visit.player, step.visit.rules.settings
    updated = player.better(step.visit.received.end(player), step.best)
    if not (step.stops and settings.tests_first and given == updated):
        return _swapped(step, given)
    # After the last child there is no branch to cross out, so a test that was got wrong looks just the same.
    words = msg("In this course the test comes first, so {node} stops before {letter} is updated.")
    kinds = [MistakeKind.TEST_ORDER]
    if not step.left:
        kinds.append(MistakeKind.CUT_MISSED)
    if not step.left and reason_to_stop(step).deep:
        kinds.append(MistakeKind.DEEP_CUT_MISSED)
    return [_Remark(words, kind) for kind in kinds]


def _other_end_moved(step: Step, player: Player, given: Value) -> list[_Remark]:
    """A remark if `given` is where the other player would have moved this end; otherwise none."""
    if not (isinstance(step, Backup) and player.prefers(given, step.visit.received.end(player))):
        return []
    seen = _values_seen(step)
    if given != player.pick(max(seen), min(seen)):
        return []
    words = msg("You moved {letter} as if {opponent} played at {node}, but it is {player}’s turn.")
    return [_Remark(words, MistakeKind.SWAPPED)]


def _lettered(remarks: list[_Remark], player: Player) -> list[_Remark]:
    return [_Remark(remark.words.fill(letter=LETTERS[player]), remark.kind) for remark in remarks]


def missed_cut(trace: Trace, cut: Backup) -> Diagnosis:
    reason, visit = reason_to_stop(cut), cut.visit
    there_is = msg("There is a cut at {node}, where {known}.", known=statement(trace, visit, cut.known))
    remarks = [_Remark(there_is, MistakeKind.DEEP_CUT_MISSED if reason.deep else MistakeKind.CUT_MISSED)]
    if reason.bound and trace.notation.hands_window_down and visit.kind is not CHANCE:
        remarks.append(_Remark(_test_of_the_window(cut)))
    else:
        remarks += map(_Remark, why_cut(trace, cut))
        if not reason.bound:
            remarks += map(_Remark, range_rules(trace.tree.settings))
        if reason.deep:
            words = msg("Compare with every ancestor where {opponent} plays, not only the nearest.")
            remarks.append(_Remark(words.fill(opponent=visit.stopped_by.name)))
    diagnosis = _diagnosis_of(trace, visit, remarks)
    if reason.bound and not trace.notation.hands_window_down:  # With no window written, these would look the same.
        return diagnosis._replace(
            possible_kinds=diagnosis.possible_kinds | {MistakeKind.NOT_HANDED_DOWN, MistakeKind.CUT_MISSED}
        )
    return diagnosis._replace(possible_kinds=diagnosis.possible_kinds | {MistakeKind.CUT_MISSED})


def _test_of_the_window(cut: Backup) -> Message:
    """Say how the node's own window shows the cut, however far up the bound was set."""
    side, settings = cut.visit.side, cut.visit.rules.settings
    player = side.end(cut.visit.player)
    own, other = side.value(cut.best), side.window(cut.window).end(player.other)
    left, right = (own, other) if settings.tests_first else player.pick((own, other), (other, own))
    rule = cut_test(settings, player)
    numbers = formula("{left} {sign} {right}", left=left, sign=rule.split()[1], right=right)
    return msg(
        "Its own window is enough to see it: we cut when {rule}, and here {numbers}.", rule=rule, numbers=Mark(numbers)
    )


def extra_cut(
    trace: Trace, visit: Visit, skipped: Sequence[NodePath], *, invented: bool = False, can_be_shown: bool = True
) -> Diagnosis:
    """Diagnose a cut that the rule does not make. A counter-example that changes other leaves needs the window."""
    example = counter_example(trace.tree, skipped, invented=invented)
    if example is None and trace.tree.has_chance:  # One may exist all the same, so the cut is not called safe.
        remarks = [_Remark(msg("The rule for cuts is not met at {node}.")), *_cut_with_no_bound(trace, visit)]
        return _diagnosis_of(trace, visit, remarks if trace.tree.settings.prunes else [_Remark(_NEVER_CUTS)])
    if example is None and trace.tree.settings.prunes:
        words = msg(
            "This cut at {node} is safe, so it has no counter-example. "
            "But it rests on a tie, and in this course a tie does not cut."
        )
        return _diagnosis_of(trace, visit, [_Remark(words, MistakeKind.TIE_RULE)])
    if example is None:
        words = msg("This cut at {node} is safe, so it has no counter-example. But plain minimax never cuts.")
        return _diagnosis_of(trace, visit, [_Remark(words)])

    words = msg("It is too early to cut at {node}: what you skip can still change the result.")
    remarks = [_Remark(words, MistakeKind.TOO_EARLY), *_cut_with_no_bound(trace, visit)]
    if example.others_changed and not can_be_shown:
        return _diagnosis_of(trace, visit, remarks)
    if example.others_changed:
        words = msg("The later leaves are unread too, so suppose other values for them: Show rings them on the tree.")
        remarks.append(_Remark(words))
    is_one_leaf = len(skipped) == 1 and not trace.tree[skipped[0]].children
    for world in example.worlds:
        root = at_least_or_most(*trace.root.side.relation(world.result))
        if world.skipped_value is None:
            words = msg("With the skipped leaves as they are, the root is worth {root}.")
        elif is_one_leaf:
            words = msg("If {leaf} is {value}, the root is worth {root}.", leaf=name(trace, skipped[0]))
        else:
            words = msg("If the skipped leaves are all {value}, the root is worth {root}.")
        remarks.append(_Remark(words.fill(value=world.skipped_value, root=root)))
    return _diagnosis_of(trace, visit, remarks, example)
