"""One student's exercise: a tree, with the exercise's questions put about it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from abgui.exercises.questions.about_every_node import Estimates
from abgui.exercises.questions.about_the_shape import ChosenValues, PrunableLeaves
from abgui.exercises.questions.catalogue import QUESTIONS, can_be_asked, question_on
from abgui.exercises.questions.question import Question, QuestionKind, QuestionSpec, Shown
from abgui.exercises.sheets.sheet import Exercise, letter_of
from abgui.explain.notations.choice import wording_of
from abgui.support.message import Message, Refusal, formula, joined, msg
from abgui.tree import NodePath, Tree
from abgui.tree.bulk_edits import without_numbers
from abgui.tree.edits import set_estimate


class BlankTree(NamedTuple):
    """A tree as the student gets it, without the numbers that they are not to see."""

    tree: Tree
    unknown: NodePath | None = None  # the leaf that is shown as x
    cuts: frozenset[NodePath] = frozenset()  # the branches that are drawn as cut


class Variant:
    def __init__(self, tree: Tree, specs: Sequence[QuestionSpec], unknown: NodePath | None) -> None:
        self.tree = tree
        self.unknown = unknown  # the leaf that is shown as x
        self.questions: list[Question] = []
        refuse_giveaways(specs)
        for index, spec in enumerate(specs):
            try:
                self.questions.append(question_on(spec, tree))
            except Refusal as refusal:
                raise NoAnswer(index, refusal.message) from None
        # Those that are about the tree, by their index.
        self.computed = {
            index: each for index, each in enumerate(self.questions) if each.spec.kind is not QuestionKind.TEXT
        }
        self.blank_for = cache(self._blank_for)

    def _blank_for(self, question: Question | None) -> BlankTree:
        """The tree on which to work a question out. With None, it is the exercise's own."""
        if isinstance(question, ChosenValues):
            return BlankTree(without_numbers(question.tree), cuts=question.cut_branches)
        if question and question.shows is Shown.NOTHING:
            return BlankTree(without_numbers(question.tree))
        tree = question.tree if question and question.tree.settings != self.tree.settings else self.tree
        asked = {path for each in self.questions if isinstance(each, Estimates) for path in each.estimates}
        for path in asked:
            tree = set_estimate(tree, path, None)
        return BlankTree(tree, self.unknown)

    @property
    def first_of_each_search(self) -> list[int]:
        """The indexes of the questions that need a tree of their own to work on."""
        firsts: dict[object, int] = {}
        for index, question in self.computed.items():
            firsts.setdefault(question.search, index)
        return list(firsts.values())

    def cautions(self, *, has_a_statement: bool) -> list[Message]:
        """What the teacher should look at: an answer that is asked for twice, or a rule that is never given."""
        said = []
        for (first, one), (second, other) in combinations(self.computed.items(), 2):
            kinds, letters = {one.spec.kind, other.spec.kind}, [letter_of(first), letter_of(second)]
            if one.search == other.search and replace(one.spec, points=1, settings=other.spec.settings) == replace(
                other.spec, points=1
            ):
                said.append(msg("Questions {letters} ask for the same thing.", letters=letters))
            elif one.search == other.search and kinds == {QuestionKind.VALUE, QuestionKind.VALUES}:
                said.append(msg("Questions {letters} both ask for the root’s value.", letters=letters))
            elif _draws_the_answer(one, other) or _draws_the_answer(other, one):
                said.append(
                    msg("In questions {letters}, the cuts drawn give away the leaves asked for.", letters=letters)
                )
        if not has_a_statement and any(isinstance(each, Estimates) and each.rule is None for each in self.questions):
            said.append(msg("These estimates are your own, so say in the statement how they are worked out."))
        return said


def _draws_the_answer(drawn: Question, asked: Question) -> bool:
    if not (isinstance(drawn, ChosenValues) and isinstance(asked, PrunableLeaves)):
        return False
    skipped = [leaf for leaf in asked.options if not drawn.trace.visit_at(leaf, drawn.trace.last)]
    return bool(skipped) and skipped == asked.leaves


def refuse_giveaways(specs: Sequence[QuestionSpec]) -> None:
    """Refuse questions that cannot be in one exercise, since the tree of one would answer another."""
    kinds = [spec.kind for spec in specs]
    with_values = [kind for kind in kinds if kind is not QuestionKind.TEXT and QUESTIONS[kind].shows is Shown.VALUES]
    if QuestionKind.CHOOSE_VALUES in kinds and with_values:
        said = msg("Question {other} shows the tree’s values, which would give the cuts drawn. Use two exercises.")
        other = letter_of(kinds.index(with_values[0]))
        raise NoAnswer(kinds.index(QuestionKind.CHOOSE_VALUES), said.fill(other=other))
    if QuestionKind.ESTIMATES in kinds and QuestionKind.UNKNOWN in kinds:
        said = msg("The estimates cannot be asked for where one of them is shown as x.")
        raise NoAnswer(kinds.index(QuestionKind.ESTIMATES), said)


def can_be_added(spec: QuestionSpec, exercise: Exercise) -> bool:
    try:
        refuse_giveaways([*exercise.questions, spec])
    except Refusal:
        return False
    return can_be_asked(spec, exercise.model)


class NoAnswer(Refusal):
    """A question cannot be asked of a tree."""

    def __init__(self, index: int, cause: Message) -> None:
        self.letter, self.cause = letter_of(index), cause
        super().__init__(msg("Question {letter}: {cause}", letter=self.letter, cause=cause))


_cached_variant = lru_cache(maxsize=4000)(Variant)  # The window asks for all of them again at each edit.


def variant_of(exercise: Exercise, variant_index: int) -> Variant:
    """The exercise as one student has it. Its tree was made by `make_variants`."""
    return _cached_variant(exercise.tree_for(variant_index), exercise.questions, exercise.unknown)


def usual_statement(exercise: Exercise, variant_index: int) -> Message:
    """The task that is printed where the teacher has written no statement. It asks for nothing that a question does."""
    tree = exercise.tree_for(variant_index)
    if not exercise.has_a_tree:
        return formula("")
    if exercise.unknown is not None and tree.has(exercise.unknown) and tree[exercise.unknown].children:
        return msg("In this tree, one node has an unknown estimate, x.")
    if exercise.unknown is not None and tree.settings.prunes:
        return msg("We run alpha-beta on this tree, in which one leaf has an unknown value, x.")
    if exercise.unknown is not None:
        return msg("In this tree, one leaf has an unknown value, x.")
    try:
        questions = list(variant_of(exercise, variant_index).computed.values())
    except Refusal:
        questions = []
    searches = {question.search: question.tree for question in questions if question.shows is Shown.VALUES}
    if not questions and tree.players:
        return msg("Write the payoffs of each node on this tree, and mark the best line.")
    if not questions:
        where = [msg("Where a node holds a board, write beside it.")] if tree.root.boards else []
        return joined(" ", [wording_of(tree.settings).task, *where])
    if not searches:
        return msg("We run alpha-beta on a tree of this shape, whose values are not given.")
    if len(searches) > 1:
        return msg("This tree is searched in several ways, each from scratch.")
    (searched,) = searches.values()
    if searched.players:
        return msg("Search this tree of payoffs with maxⁿ.")
    if searched.settings.prunes:
        return msg("Run alpha-beta on this tree.")
    return msg("Search this tree with no cut.") if searched.searched.has_chance else msg("Run minimax on this tree.")


def exercise_place(number: int, variant_index: int) -> Message:
    if variant_index:
        return msg("Exercise {number}, variant {variant}", number=number, variant=variant_index + 1)
    return msg("Exercise {number}", number=number)


@contextmanager
def placed(place: Message) -> Iterator[None]:
    """Starts any refusal with this place, such as “Exercise 2, variant 5”."""
    try:
        yield
    except NoAnswer as refusal:
        question = msg("{exercise}, question {letter}", exercise=place, letter=refusal.letter)
        raise Refusal(msg("{source}: {cause}", source=question, cause=refusal.cause)) from None
    except Refusal as refusal:
        raise Refusal(msg("{source}: {cause}", source=place, cause=refusal.message)) from None
