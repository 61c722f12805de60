"""What the page compares the student's fields with. Each mistake comes with the step that explains it."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from abgui.exercises.marking.rule import right_value_answers
from abgui.exercises.questions.about_every_node import NodeValues, NodeWindows
from abgui.exercises.questions.about_the_leaves import FewestLeaves
from abgui.exercises.questions.question import AnswerKind, Question, QuestionKind, QuestionSpec
from abgui.exercises.sheets.sheet import letter_of
from abgui.explain.language import joined
from abgui.explain.terms import name, statement, window_end
from abgui.export.sheets.practice.answers import accepted, claim
from abgui.search.trace import Trace
from abgui.support.message import Message, msg
from abgui.tree.navigation import leaf_paths
from abgui.tree.players import Player
from abgui.tree.tree import NodePath, dotted


class WrongAnswer(NamedTuple):
    step: int
    words: Message


class Check(NamedTuple):
    field: str
    right: list[str]  # With none, the field must stay empty.
    mistake: WrongAnswer | None = None  # None where it is found on the branches or the leaves, or no step explains it.
    step_if_empty: int | None = None  # where that is later than the step of a wrong answer


def field_name(kind: str, path: NodePath) -> str:
    return f"{kind}-{dotted(path)}"


def checks_of(posed: Question, index: int, trace: Trace | None) -> list[Check]:
    if posed.answer_kind is AnswerKind.TEXT:
        return []
    if isinstance(posed, NodeValues) and trace:
        return list(_values(posed, trace, bare_number_will_do=False))
    if isinstance(posed, NodeWindows) and trace:
        return list(_windows(posed, trace, letter_of(index)))
    mistake = None
    if trace and posed.answer_kind in (AnswerKind.NUMBER, AnswerKind.CHOICE) and not isinstance(posed, FewestLeaves):
        said = msg("The answer to question {letter} is {answer}.", letter=letter_of(index), answer=posed.key_in_words)
        mistake = WrongAnswer(trace.last, said)
    return [Check(letter_of(index), accepted(posed, None), mistake)]


def rough_work(trace: Trace) -> list[Check]:
    """For what is written on the way, unasked. There, the bare number that the search returns will do for a bound."""
    checks = list(_values(NodeValues(QuestionSpec(QuestionKind.VALUES), trace.whole), trace, bare_number_will_do=True))
    if trace.notation.hands_window_down:
        checks += _windows(NodeWindows(QuestionSpec(QuestionKind.WINDOWS), trace.whole), trace, "rough")
    return checks


def _values(posed: NodeValues, trace: Trace, *, bare_number_will_do: bool) -> Iterator[Check]:
    for path in posed.grid.nodes:
        field = field_name("value", path)
        if visit := trace.visit_at(path, trace.last):
            right = right_value_answers(visit, bare_number_will_do=bare_number_will_do)
            said = msg("The search finds {known}.", known=statement(trace, visit, visit.known))
            yield Check(field, list(map(claim, right)), WrongAnswer(visit.end, said))
        else:
            yield Check(field, [], _never_visited(trace, path))


def _windows(posed: NodeWindows, trace: Trace, prefix: str) -> Iterator[Check]:
    for path in posed.grid.nodes:
        for player in Player:
            blank: Hashable = (path, player)
            if visit := trace.visit_at(path, trace.last):
                end = window_end(player, visit.window_at(visit.end).end(player))
                said = msg("The search leaves {node} with {end}.", node=name(trace, path), end=end)
                mistake = WrongAnswer(visit.end if visit.kind is player else visit.start, said)
            else:
                mistake = _never_visited(trace, path)
            field = field_name(f"{prefix}-{player}", path)
            yield Check(field, accepted(posed, blank), mistake, step_if_empty=visit.end if visit else None)


def _never_visited(trace: Trace, path: NodePath) -> WrongAnswer:
    said = msg("{node} is skipped, so nothing is known of it: leave it empty.", node=name(trace, path))
    return WrongAnswer(_cut_that_skips(trace, path), said)


def _cut_that_skips(trace: Trace, path: NodePath) -> int:
    return trace.nearest_visit(path).end


def wrong_branch(trace: Trace, path: NodePath) -> WrongAnswer:
    """For cutting the branch to this node if it is searched, and for leaving it if it is not."""
    visit = trace.visit_at(path, trace.last)
    if visit and visit.parent:
        if not trace.tree.settings.prunes:
            why = msg("Without alpha-beta, the search reads every leaf.")
        elif visit.rank:
            why = msg("Back at {parent}, the rule for cuts is not met, so the search goes on to {node}.")
        else:
            why = msg("The search comes to {parent}, and cannot stop there before it has seen a first child, {node}.")
        node, parent = name(trace, path), name(trace, visit.parent)
        said = joined(
            " ", [msg("The branch to {node} must not be cut.", node=node), why.fill(node=node, parent=parent)]
        )
        return WrongAnswer(visit.parent.step_after(visit.rank) if visit.rank else visit.start, said)
    return WrongAnswer(_cut_that_skips(trace, path), msg("The branch to {node} must be cut.", node=name(trace, path)))


def leaves_out_of_order(trace: Trace) -> Iterator[WrongAnswer]:
    """For each leaf from the left, for when a list of the leaves read goes wrong at it."""
    for path in leaf_paths(trace.tree):
        leaf = name(trace, path)
        if visit := trace.visit_at(path, trace.last):
            said = msg(
                "In the order of reading, leaf number {rank} is {leaf}.", rank=trace.counts_at(visit.start).leaves_read
            )
            yield WrongAnswer(visit.start, said.fill(leaf=leaf))
        else:
            yield WrongAnswer(_cut_that_skips(trace, path), msg("{leaf} is never read.", leaf=leaf))
