"""A sheet checked and put into words, which are the same on paper, on the practice page and in Moodle."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple

from abgui.exercises.questions.question import points_in_words, total_points
from abgui.exercises.sheets.sheet import Exercise, Sheet
from abgui.exercises.sheets.variant import (
    Variant,
    exercise_place,
    paragraphs,
    placed,
    usual_heading,
    usual_statement,
    version_of,
)
from abgui.explain.language import joined, language
from abgui.explain.positions import about_the_game
from abgui.games.catalogue import game_of
from abgui.support.message import Message, formula, msg
from abgui.support.progress import report
from abgui.tree.values import Value


class Part(NamedTuple):
    """One exercise, with its version for each of its variants."""

    number: int
    exercise: Exercise
    versions: list[Variant]

    def own(self, variant: int) -> int:
        """Which of them a variant of the sheet has."""
        return variant if self.exercise.is_varied else 0


class SheetText:
    def __init__(self, sheet: Sheet, *, squares: bool = False) -> None:
        self.sheet = sheet
        self.say = language(sheet.language)
        self.squares = squares
        self._usual_title = self.say(usual_heading(sheet))
        self.parts = [self._part(number, exercise) for number, exercise in enumerate(sheet.exercises, 1)]

    @property
    def title(self) -> str:
        return " ".join(self.sheet.title.split()) or self._usual_title

    def _part(self, number: int, exercise: Exercise) -> Part:
        part = Part(number, exercise, [])
        for variant in range(len(exercise.variants)):
            report(0)
            with self.naming(number, variant):
                part.versions.append(version_of(exercise, variant))
        return part

    def naming(self, number: int, variant: int) -> AbstractContextManager[None]:
        return placed(exercise_place(number, variant))

    def variant_name(self, variant: int) -> Message | str:
        return msg("Variant {number}", number=variant + 1) if self.sheet.variant_count > 1 else ""

    def heading(self, part: Part) -> Message | str:
        """A lone exercise needs none, unless it has something to say."""
        title, points = " ".join(part.exercise.title.split()), total_points(part.exercise.questions)
        if len(self.parts) == 1 and not (title or points):
            return ""
        heading = msg("Exercise {number}", number=part.number)
        if title:
            heading = formula("{heading} · {title}", heading=heading, title=title)
        return self.with_points(heading, points)

    def with_points(self, words: object, points: Value) -> Message:
        if not points:
            return formula("{words}", words=words)
        unbroken = self.say(points_in_words(points)).replace(" ", "\N{NO-BREAK SPACE}")
        return formula("{words} ({points})", words=words, points=unbroken)

    def statement(self, part: Part, variant: int) -> Sequence[object]:
        own: Sequence[object] = paragraphs(part.exercise.statement) or [usual_statement(part.exercise, variant)]
        tree = part.exercise.tree_for(variant)
        if game := game_of(tree):
            return [joined(" ", [formula("{name}.", name=game.title), *about_the_game(tree)]), *own]
        return own

    def conventions(self, part: Part, variant: int) -> Message:
        version = part.versions[part.own(variant)]
        return joined(" ", [version.conventions, *version.rule_for_equal_moves])

    def prompt(self, part: Part, variant: int, index: int) -> list[object]:
        """In paragraphs, the last with its points."""
        *first, last = part.versions[part.own(variant)].prompt(index)
        return [*first, self.with_points(last, part.exercise.questions[index].points)]
