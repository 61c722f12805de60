"""The immutable sheet: all that a sheet file holds."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from string import ascii_lowercase

from abgui.exercises.questions.asked import Ask, Asked, total_points
from abgui.exercises.questions.catalogue import usual_questions
from abgui.support.message import Count, Refusal, msg
from abgui.tree.tree import NodePath, Tree
from abgui.tree.values import Value

MOST_EXERCISES = 99
MOST_QUESTIONS = len(ascii_lowercase)
MOST_NODES = 1_000_000  # Well within what the reader counts up to, so that whatever is saved opens again.


class KeyDetail(StrEnum):
    """What the key holds after its table of answers."""

    ANSWERS = "answers"
    TREES = "trees"
    EXPLANATIONS = "explanations"


@dataclass(frozen=True)
class Exercise:
    variants: tuple[Tree, ...]  # The first is the model. With no other, the exercise is the same for everybody.
    questions: tuple[Asked, ...] = ()
    title: str = ""
    statement: str = ""
    identity: object = field(
        default_factory=object, compare=False
    )  # It stays, however the exercise is edited or moved.

    def __post_init__(self) -> None:
        if len(self.questions) > MOST_QUESTIONS:
            raise Refusal(msg("An exercise can have at most {limit} questions.", limit=MOST_QUESTIONS))
        if len({question.leaf for question in self.questions if question.ask is Ask.UNKNOWN}) > 1:
            raise Refusal(msg("Only one leaf of an exercise can be shown as x."))

    @property
    def model(self) -> Tree:
        return self.variants[0]

    @property
    def is_varied(self) -> bool:
        return len(self.variants) > 1

    @property
    def unknown(self) -> NodePath | None:
        """The leaf that is shown as x."""
        return next((question.leaf for question in self.questions if question.ask is Ask.UNKNOWN), None)

    def tree_for(self, variant: int) -> Tree:
        """Variants count from 0."""
        return self.variants[variant] if self.is_varied else self.model


@dataclass(frozen=True)
class Sheet:
    exercises: tuple[Exercise, ...] = ()
    title: str = ""
    instructions: str = ""
    language: str = "en"
    paper: str = "a4"
    landscape: bool = False  # It is turned anyway if a tree needs that.
    two_sided: bool = False  # Each variant then has an even number of pages.
    key: KeyDetail = KeyDetail.ANSWERS
    seed: int = 0

    def __post_init__(self) -> None:
        if len(self.exercises) > MOST_EXERCISES:
            raise Refusal(msg("A sheet can have at most {limit} exercises.", limit=MOST_EXERCISES))
        trees = (tree for exercise in self.exercises for tree in exercise.variants)
        if sum(tree.root.size + len(tree.levels) for tree in trees) > MOST_NODES:
            raise Refusal(msg("The trees of a sheet can have at most {limit} nodes in all.", limit=Count(MOST_NODES)))
        count = self.variant_count
        for number, exercise in enumerate(self.exercises, 1):
            if len(exercise.variants) not in (1, count):
                said = msg(
                    "Exercise {number} has {own} variants, and another has {count}. Each needs 1, or all of them."
                )
                raise Refusal(said.fill(number=number, own=len(exercise.variants), count=count))

    @property
    def variant_count(self) -> int:
        return max((len(exercise.variants) for exercise in self.exercises), default=1)

    @property
    def points(self) -> Value:
        return total_points(question for exercise in self.exercises for question in exercise.questions)

    def index_of(self, identity: object) -> int | None:
        return next((index for index, each in enumerate(self.exercises) if each.identity is identity), None)

    def place_of(self, exercise: Exercise) -> int:
        """One that is not on the sheet would go at the end."""
        index = self.index_of(exercise.identity)
        return len(self.exercises) if index is None else index

    def can_mark(self, earlier: "Sheet") -> bool:
        """Whether its key still answers the papers that were printed from an `earlier` state of it."""
        if len(self.exercises) < len(earlier.exercises):
            return False
        for now, then in zip(self.exercises, earlier.exercises, strict=False):
            if _what_is_asked(now)[: len(then.questions)] != _what_is_asked(then):
                return False
            if len(now.variants) < len(then.variants) or (
                now.is_varied and not then.is_varied and earlier.variant_count > 1
            ):
                return False
            if not all(map(is_the_same_problem, now.variants, then.variants)):
                return False
        return True

    def with_exercise(self, exercise: Exercise) -> "Sheet":
        """In the place of its earlier self or, if it is new, at the end."""
        index = self.index_of(exercise.identity)
        if index is None:
            return replace(self, exercises=(*self.exercises, exercise))
        return replace(self, exercises=(*self.exercises[:index], exercise, *self.exercises[index + 1 :]))


def _what_is_asked(exercise: Exercise) -> list[Asked]:
    """Without the points and the teacher's own words, whose changes leave the answers as they were."""
    return [replace(asked, points=1, text="", answer="") for asked in exercise.questions]


def is_the_same_problem(one: Tree, other: Tree) -> bool:
    """Whether they differ only in their title and notes, which no student sees."""
    return replace(one, title=other.title, notes=other.notes).same_as(other)


def exercise_from(tree: Tree) -> Exercise:
    """The tree's title and notes stay with it, for the teacher: they may give the answer away."""
    return Exercise((tree,), tuple(usual_questions(tree)))


def letter_of(question_index: int) -> str:
    return ascii_lowercase[question_index]
