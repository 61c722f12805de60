"""One student's exercise: a tree, with the exercise's questions put about it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache

from abgui.exercises.questions.catalogue import question_on
from abgui.exercises.questions.question import Question, QuestionSpec
from abgui.exercises.sheets.sheet import Exercise, letter_of
from abgui.explain.notations.choice import wording_of
from abgui.support.message import Message, Refusal, joined, msg
from abgui.tree import NodePath, Tree


class Variant:
    def __init__(self, tree: Tree, specs: Sequence[QuestionSpec], unknown: NodePath | None) -> None:
        self.tree = tree
        self.unknown = unknown  # the leaf that is shown as x
        self.questions: list[Question] = []
        for index, spec in enumerate(specs):
            try:
                self.questions.append(question_on(spec, tree))
            except Refusal as refusal:
                raise NoAnswer(index, refusal.message) from None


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
    """The task that is printed where the teacher has written no statement."""
    tree = exercise.tree_for(variant_index)
    if exercise.unknown is not None and tree.has(exercise.unknown) and tree[exercise.unknown].children:
        return msg("In this tree, one node has an unknown estimate, x.")
    if exercise.unknown is not None and tree.settings.prunes:
        return msg("We run alpha-beta on this tree, in which one leaf has an unknown value, x.")
    if exercise.unknown is not None:
        return msg("In this tree, one leaf has an unknown value, x.")
    where = [msg("Where a node holds a board, write beside it.")] if tree.root.boards else []
    return joined(" ", [wording_of(tree.settings).task, *where])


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
