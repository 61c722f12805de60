"""Changes to one exercise that must keep its questions and its tree in step."""

from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from abgui.exercises.generating.request import without_request
from abgui.exercises.questions.about_an_unknown import with_leaves_chosen
from abgui.exercises.questions.asked import Ask, Asked
from abgui.exercises.questions.catalogue import can_be_asked
from abgui.exercises.sheets.sheet import Exercise
from abgui.explain.language import LOCALES, language
from abgui.games.catalogue import game_of
from abgui.support.message import Refusal
from abgui.tree.tree import Tree

T = TypeVar("T")


def moved(items: tuple[T, ...], index: int, way: int) -> tuple[T, ...]:
    """One place earlier, or later."""
    others = list(items)
    item = others.pop(index)
    others.insert(max(index + way, 0), item)
    return tuple(others)


def with_question(exercise: Exercise, index: int, asked: Asked) -> Exercise:
    """In the place of that one, or after the last. Every question on x follows it to its leaf."""
    questions = [*exercise.questions[:index], asked, *exercise.questions[index + 1 :]]
    if asked.ask is Ask.UNKNOWN:
        questions = [replace(each, leaf=asked.leaf) if each.ask is Ask.UNKNOWN else each for each in questions]
    return replace(exercise, questions=tuple(questions))


def own_title(tree: Tree) -> str:
    """Empty if it is only the name of its game, which the students' pages give anyway."""
    title, game = " ".join(tree.title.split()), game_of(tree)
    return "" if game and any(language(code)(game.title) == title for code in LOCALES) else title


def teachers_words(exercise: Exercise) -> tuple[str, str]:
    """The title and the notes of its tree, but for a request that generated it: that would give the seed away."""
    return own_title(exercise.model), without_request(exercise.model.notes)


def with_teachers_words(exercise: Exercise, usual_task: str) -> Exercise:
    """With the tree's title, if it has none of its own, and with the notes after its statement or the usual task."""
    title, notes = teachers_words(exercise)
    if not exercise.title.strip():
        exercise = replace(exercise, title=title)
    if notes and notes not in exercise.statement:
        exercise = replace(exercise, statement=f"{exercise.statement.strip() or usual_task}\n{notes}")
    return exercise


def with_model(exercise: Exercise, tree: Tree) -> Exercise:
    """Its other variants are left for the caller. A question on x whose leaves are gone gets others, if any will do."""
    edited = replace(exercise, variants=(tree, *exercise.variants[1:]))
    for index, asked in enumerate(exercise.questions):
        if asked.ask is Ask.UNKNOWN and not can_be_asked(edited.questions[index], tree):
            with suppress(Refusal):
                edited = with_question(edited, index, with_leaves_chosen(asked, tree))
    return edited
