"""Looks at a paper as a whole: one misunderstanding may explain all that is wrong in it."""

from collections.abc import Iterator
from dataclasses import replace

from abgui.analysis.departures import Departure, search_with, setting_that_allows
from abgui.exercises.marking.grading import mark_each_answer
from abgui.exercises.marking.mistakes import Diagnosis, MistakeKind, named
from abgui.exercises.marking.other_courses import other_courses
from abgui.exercises.marking.tree_answer import Consequence, Marks, NodePart, TreeAnswer
from abgui.explain.language import joined
from abgui.explain.terms import name
from abgui.search.solving import is_solvable, solve
from abgui.search.trace import Trace
from abgui.support.message import Message, msg
from abgui.tree.edits import set_player, set_probabilities
from abgui.tree.players import CHANCE, Player
from abgui.tree.tree import Tree


def grade(trace: Trace, tree_answer: TreeAnswer) -> Marks:
    """Mark each answer, then look at them together: one misunderstanding may explain all that is wrong."""
    # Where two conventions allow an answer, the one that the rest of the tree follows is named.
    courses = sorted(other_courses(trace), key=lambda course: mark_each_answer(course.trace, tree_answer).wrong)
    marks = mark_each_answer(trace, tree_answer, courses)
    if not marks.mistakes or all(mistake.diagnosis.is_convention for mistake in marks.mistakes):
        return marks
    for theirs, diagnosis in _misreadings(trace, marks):
        if mark_each_answer(theirs, tree_answer).wrong == 0:
            first, *others = marks.mistakes
            following = [*marks.consequences, *(Consequence(other.path, other.part) for other in others)]
            return replace(
                marks, mistakes=[first._replace(diagnosis=diagnosis)], consequences=following, has_one_cause=True
            )
    in_this_course = mark_each_answer(trace, tree_answer)
    if kind := _common_kind(in_this_course):
        return replace(in_this_course, common_kind=kind)
    return marks


def _misreadings(trace: Trace, marks: Marks) -> Iterator[tuple[Trace, Diagnosis]]:
    """Searches that a student may have made in the place of this one, each with what to tell them.

    A lone mistake is better explained where it is made, unless all that follows it is a different search.
    """
    tree, first = trace.whole, marks.mistakes[0].diagnosis
    if marks.wrong > 1 and (theirs := search_with(Departure.ROOT, tree)):
        yield theirs, named(_swapped(trace), MistakeKind.SWAPPED)
    if len(marks.mistakes) > 1:
        if marks.mistakes[0].part is NodePart.CUT and (theirs := search_with(Departure.ALGORITHM, tree)):
            yield theirs, _other_algorithm(trace, theirs, first)
        if theirs := search_with(Departure.PARENT_ONLY, tree):
            said = msg("You used only the parent’s bound at each node. But a bound holds all the way down.")
            kinds = frozenset([MistakeKind.DEEP_CUT_MISSED, MistakeKind.NOT_HANDED_DOWN])
            yield theirs, Diagnosis(joined(" ", [said, first.words]), MistakeKind.DEEP_CUT_MISSED, kinds)
        for misread, said, kind in _misreadings_of_chance(trace.tree):
            if is_solvable(misread):
                yield solve(misread), named(said, kind)
    if marks.wrong > 1 and (theirs := search_with(Departure.ORDER, tree)):
        if tree.settings.way > 0:
            said = msg("Your paper is right for a search from right to left. Here it goes from left to right.")
        else:
            said = msg("Your paper is right for a search from left to right. Here it goes from right to left.")
        setting = setting_that_allows(theirs.tree.settings, tree.settings)
        yield theirs, named(joined(" ", [said, setting]), MistakeKind.READING_ORDER)


def _swapped(trace: Trace) -> Message:
    said = msg("Your whole paper is right with MAX and MIN swapped. MAX takes the largest value, and MIN the smallest.")
    if trace.root.kind is CHANCE:
        return said
    return joined(" ", [said, msg("{player} plays at {node}.", player=trace.root.kind.name, node=name(trace, ()))])


def _other_algorithm(trace: Trace, theirs: Trace, first: Diagnosis) -> Diagnosis:
    if trace.tree.settings.prunes:
        said = msg("You made no cut: your values are those of plain minimax, which reads every leaf.")
        return Diagnosis(
            joined(" ", [said, first.words]), MistakeKind.CUT_MISSED, first.kinds | {MistakeKind.CUT_MISSED}
        )
    said = msg("Your paper is right for alpha-beta. But plain minimax never cuts.")
    return Diagnosis(joined(" ", [said, setting_that_allows(theirs.tree.settings, trace.tree.settings)]))


def _misreadings_of_chance(tree: Tree) -> Iterator[tuple[Tree, Message, MistakeKind]]:
    paths = [path for path, node in tree.root.walk() if node.children and tree.player(path) is CHANCE]
    if not paths:
        return
    for player in Player:
        said = msg("You let {player} choose at every chance node. But nobody chooses there: it is an average.")
        chosen = tree
        for path in paths:
            chosen = set_player(chosen, [path], player)
        yield chosen, said.fill(player=player.name), MistakeKind.NOT_AVERAGED
    evenly = tree
    for path in paths:
        evenly = set_probabilities(evenly, (*path, 0), [None] * len(tree[path].children))
    said = msg("You took the plain mean at every chance node. Multiply each outcome by its probability, then add.")
    yield evenly, said, MistakeKind.WEIGHTS_FORGOTTEN


def _common_kind(marks: Marks) -> MistakeKind | None:
    """The kind that would explain all of several mistakes. Where many would, one that some mistake is sure to be."""
    diagnoses = [mistake.diagnosis for mistake in marks.mistakes]
    if len(diagnoses) == 1:
        return None
    common = frozenset.intersection(*(diagnosis.kinds for diagnosis in diagnoses))
    if len(common) == 1:
        return next(iter(common))
    return next((diagnosis.kind for diagnosis in diagnoses if diagnosis.kind in common), None)
