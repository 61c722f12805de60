"""The immutable sheet, which is all that a sheet file holds, and the edits of an exercise."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum
from string import ascii_lowercase
from typing import TypeVar

from abgui.exercises.generating.request import without_request
from abgui.exercises.questions.about_an_unknown import with_leaves_chosen
from abgui.exercises.questions.catalogue import can_be_asked, has_no_value, usual_questions
from abgui.exercises.questions.question import QuestionKind, QuestionSpec, total_points
from abgui.explain.language import LOCALES, language
from abgui.games.catalogue import game_of
from abgui.support.message import Count, Refusal, msg, msg_n
from abgui.tree import NodePath, Tree, Value

_MOST_EXERCISES = 99
_MOST_QUESTIONS = len(ascii_lowercase)
_MOST_NODES = 1_000_000  # Well within what the reader counts up to, so that whatever is saved opens again.
NO_TREE = Tree()  # It stands, by its identity, for the tree of an exercise that has none.
T = TypeVar("T")


class KeyDetail(StrEnum):
    """What the key holds after its table of answers."""

    ANSWERS = "answers"
    TREES = "trees"
    EXPLANATIONS = "explanations"
    PAPERS = "papers"  # each variant's paper, filled in


@dataclass(frozen=True)
class Exercise:
    variants: tuple[Tree, ...]  # A tree for each, the model first. With only that, everybody has the same.
    questions: tuple[QuestionSpec, ...] = ()
    title: str = ""
    statement: str = ""
    identity: object = field(default_factory=object, compare=False)  # It outlasts every edit and move.

    def __post_init__(self) -> None:
        if len(self.questions) > _MOST_QUESTIONS:
            raise Refusal(msg("An exercise can have at most {limit} questions.", limit=_MOST_QUESTIONS))
        if len({spec.leaf for spec in self.questions if spec.kind is QuestionKind.UNKNOWN}) > 1:
            raise Refusal(msg("Only one leaf of an exercise can be shown as x."))
        if not self.has_a_tree and any(spec.kind is not QuestionKind.TEXT for spec in self.questions):
            raise Refusal(msg("An exercise with no tree can have only questions of your own (text)."))

    @property
    def has_a_tree(self) -> bool:
        return self.model is not NO_TREE

    @property
    def model(self) -> Tree:
        return self.variants[0]

    @property
    def is_varied(self) -> bool:
        return len(self.variants) > 1

    @property
    def unknown(self) -> NodePath | None:
        """The leaf that is shown as x."""
        return next((spec.leaf for spec in self.questions if spec.kind is QuestionKind.UNKNOWN), None)

    def tree_for(self, variant_index: int) -> Tree:
        """The tree that a variant of the sheet has. Variants count from 0."""
        return self.variants[variant_index] if self.is_varied else self.model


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
        if len(self.exercises) > _MOST_EXERCISES:
            raise Refusal(msg("A sheet can have at most {limit} exercises.", limit=_MOST_EXERCISES))
        trees = (tree for exercise in self.exercises for tree in exercise.variants)
        if sum(tree.root.size + len(tree.levels) for tree in trees) > _MOST_NODES:
            raise Refusal(msg("The trees of a sheet can have at most {limit} nodes in all.", limit=Count(_MOST_NODES)))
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
        return total_points(spec for exercise in self.exercises for spec in exercise.questions)

    def index_of(self, identity: object) -> int | None:
        return next((index for index, each in enumerate(self.exercises) if each.identity is identity), None)

    def place_of(self, exercise: Exercise) -> int:
        """The index of an exercise, or the index after the last if it is not on the sheet."""
        index = self.index_of(exercise.identity)
        return len(self.exercises) if index is None else index

    def can_mark(self, earlier: "Sheet") -> bool:
        """Whether its key still answers the pages that were printed from an `earlier` state of it."""
        if len(self.exercises) < len(earlier.exercises):
            return False
        for now, then in zip(self.exercises, earlier.exercises, strict=False):
            if _what_is_asked(now)[: len(then.questions)] != _what_is_asked(then):
                return False
            was_common = earlier.variant_count > 1 and not then.is_varied
            if len(now.variants) < len(then.variants) or (was_common and now.is_varied):
                return False
            if not all(map(is_the_same_problem, now.variants, then.variants)):
                return False
        return True

    def with_exercise(self, exercise: Exercise) -> "Sheet":
        """The sheet with this exercise in the place of its earlier self or, if it is new, at the end."""
        index = self.place_of(exercise)
        return replace(self, exercises=(*self.exercises[:index], exercise, *self.exercises[index + 1 :]))


def _what_is_asked(exercise: Exercise) -> list[QuestionSpec]:
    """The questions without their points and the teacher's own words, whose changes leave the answers alone."""
    return [replace(spec, points=1, text="", answer="") for spec in exercise.questions]


def is_the_same_problem(one: Tree, other: Tree) -> bool:
    """True if two trees differ only in their title and notes, which no student sees."""
    return replace(one, title=other.title, notes=other.notes).same_as(other)


def exercise_from(tree: Tree) -> Exercise:
    """A new exercise with the usual questions. The tree's title and notes are not shown: they may give it away."""
    return Exercise((tree,), tuple(usual_questions(tree)))


def parse_variants(text: str, count: int) -> list[int]:
    """Read `57`, `1-30` or `3, 8-10` as indexes, from 0, among this many variants."""
    indexes: set[int] = set()
    for part in re.split(r"[,;\s]+", re.sub(r"\s*[-–—−]\s*", "-", text.strip())):
        if not (found := re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", part)) or int(found[1]) > int(
            found[2] or found[1]
        ):
            raise Refusal(msg("Give a variant, a range or a list of them, such as “2”, “1-10” or “3; 7-8”."))
        first, last = int(found[1]), int(found[2] or found[1])
        if first < 1 or last > count:
            said = msg_n(
                "There is no variant {number}: the sheet has only one.",
                "There is no variant {number}: they go from 1 to {count}.",
                count,
            )
            raise Refusal(said.fill(number=first if first < 1 else last))
        indexes.update(range(first - 1, last))
    return sorted(indexes)


def letter_of(question_index: int) -> str:
    return ascii_lowercase[question_index]


def moved(items: tuple[T, ...], index: int, way: int) -> tuple[T, ...]:
    """The items with one of them moved a place earlier (`way` is -1) or later (1)."""
    others = list(items)
    item = others.pop(index)
    others.insert(max(index + way, 0), item)
    return tuple(others)


def with_question(exercise: Exercise, index: int, spec: QuestionSpec) -> Exercise:
    """The exercise with this question at `index`, which may be the end. All questions on x take its leaf."""
    questions = [*exercise.questions[:index], spec, *exercise.questions[index + 1 :]]
    if spec.kind is QuestionKind.UNKNOWN:
        questions = [replace(each, leaf=spec.leaf) if each.kind is QuestionKind.UNKNOWN else each for each in questions]
    return replace(exercise, questions=tuple(questions))


def own_title(tree: Tree) -> str:
    """A tree's title, or "" if it is only the name of its game, which the students' pages give anyway."""
    title, game = " ".join(tree.title.split()), game_of(tree)
    return "" if game and any(language(code)(game.title) == title for code in LOCALES) else title


def teachers_words(exercise: Exercise) -> tuple[str, str]:
    """The model's title and notes, without any request that generated it: that would give the seed away."""
    return own_title(exercise.model), without_request(exercise.model.notes)


def with_teachers_words(exercise: Exercise, usual_task: str) -> Exercise:
    """The exercise with its tree's title, if it has none, and the tree's notes after its statement or task."""
    title, notes = teachers_words(exercise)
    if not exercise.title.strip():
        exercise = replace(exercise, title=title)
    if notes and notes not in exercise.statement:
        exercise = replace(exercise, statement=f"{exercise.statement.strip() or usual_task}\n{notes}")
    return exercise


def with_model(exercise: Exercise, tree: Tree) -> Exercise:
    """The exercise with this model. The caller sees to the other variants.

    A question on x whose leaves are gone gets others, if any will do. A tree that is given its first values gets the
    usual questions, unless the teacher has chosen some.
    """
    edited = replace(exercise, variants=(tree, *exercise.variants[1:]))
    if has_no_value(exercise.model) and list(exercise.questions) == usual_questions(exercise.model):
        return replace(edited, questions=tuple(usual_questions(tree)))
    for index, spec in enumerate(exercise.questions):
        if spec.kind is QuestionKind.UNKNOWN and not can_be_asked(edited.questions[index], tree):
            with suppress(Refusal):
                edited = with_question(edited, index, with_leaves_chosen(spec, tree))
    return edited
