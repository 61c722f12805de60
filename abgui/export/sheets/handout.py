"""A sheet made ready for paper: checked, with its trees measured and its one orientation chosen."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from abgui.drawing.layout import ROW
from abgui.drawing.subject import Subject
from abgui.drawing.theme import PRINT
from abgui.exercises.questions.asked import points_in_words, total_points
from abgui.exercises.sheets.sheet import Exercise, Sheet
from abgui.exercises.sheets.versions import (
    Version,
    exercise_place,
    paragraphs,
    placed,
    usual_heading,
    usual_statement,
    version_of,
)
from abgui.explain.language import Language, joined, language
from abgui.export.picture import Plan, plan_of, require_legible
from abgui.export.request import PAPERS, PaperSize
from abgui.support.message import Message, formula, msg
from abgui.support.progress import report
from abgui.tree.edits import set_score
from abgui.tree.names import Names
from abgui.tree.tree import NodePath, Tree
from abgui.tree.values import Value

SHEET_MARGIN = 36  # points. Narrower than elsewhere, so that 24 leaves fit across an upright page.
# Points for each unit of a picture. Trees that share a sheet are smaller, so that two go on a page.
COMFORTABLE_SCALE, _LARGEST_SHARING, _LARGEST_ALONE = 0.34, 0.46, 0.65
_SHORT_ROW, _MOST_LEAVES_FOR_SHORT_ROWS = 115, 18


@lru_cache(maxsize=4000)  # The window asks for all of them again at each edit.
def _blank_plan(tree: Tree, unknown: NodePath | None, say: Language, squares: bool, across: float) -> Plan:
    """The width of x must not hint at its value. A small tree with bare edges needs less height."""
    shown = tree if unknown is None else set_score(tree, unknown, 0)
    subject = Subject(shown, Names(tree), PRINT, say, squares=squares, unknown=unknown, large_letters=True)
    root = subject.laid_out.root
    is_small = root.leaves <= _MOST_LEAVES_FOR_SHORT_ROWS
    is_bare = is_small and not (tree.has_chance or any(node.move for _, node in root.walk()))
    return plan_of(subject, across, _SHORT_ROW if is_bare else ROW)


class Part(NamedTuple):
    """One exercise, with its version and its blank picture for each of its variants."""

    number: int
    exercise: Exercise
    versions: list[Version]
    plans: list[Plan]

    def own(self, variant: int) -> int:
        """Which of them a variant of the sheet has."""
        return variant if self.exercise.is_varied else 0


class Handout:
    def __init__(self, sheet: Sheet, *, squares: bool = False, files: Sequence[Path] = ()) -> None:
        """`files` is for a sheet whose variants each came from a file, which a refusal then names."""
        self.sheet = sheet
        self.say = language(sheet.language)
        self.squares = squares
        self.files = files
        self.title = " ".join(sheet.title.split()) or self.say(usual_heading(sheet))
        self.parts = [self._part(number, exercise) for number, exercise in enumerate(sheet.exercises, 1)]
        upright = self._smallest_scale(PAPERS[sheet.paper])
        gains_by_turning = self._smallest_scale(PAPERS[sheet.paper].turned()) > upright
        self.landscape = sheet.landscape or (upright < COMFORTABLE_SCALE and gains_by_turning)
        self.size = PAPERS[sheet.paper].turned() if self.landscape else PAPERS[sheet.paper]
        self.width, self.height = _inside_margins(self.size)
        for part in self.parts:
            for variant, plan in enumerate(part.plans):
                with self.naming(part.number, variant):
                    require_legible(self.scale_of(plan, self.height))

    def _part(self, number: int, exercise: Exercise) -> Part:
        part, across = Part(number, exercise, [], []), PAPERS[self.sheet.paper].height - 2 * SHEET_MARGIN
        for variant, tree in enumerate(exercise.variants):
            report(0)
            with self.naming(number, variant):
                part.versions.append(version_of(exercise, variant))
                part.plans.append(_blank_plan(tree, exercise.unknown, self.say, self.squares, across))
        return part

    def naming(self, number: int, variant: int) -> AbstractContextManager[None]:
        return placed(self.files[variant] if self.files else exercise_place(number, variant))

    def _smallest_scale(self, paper: PaperSize) -> float:
        width, height = _inside_margins(paper)
        views = (plan.view for part in self.parts for plan in part.plans)
        return min((min(width / view.width, height / view.height) for view in views), default=1)

    def scale_of(self, plan: Plan, height: float) -> float:
        """For a picture that is given this much of the page."""
        largest = _LARGEST_SHARING if len(self.parts) > 1 else _LARGEST_ALONE
        return min(self.width / plan.view.width, height / plan.view.height, largest)

    def picture_height(self, part: Part, scale: float = 1) -> float:
        """The room for any variant's picture, at this scale or the largest that fits a page."""
        return max(plan.view.height * min(self.scale_of(plan, self.height), scale) for plan in part.plans)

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
        return paragraphs(part.exercise.statement) or [usual_statement(part.exercise, variant)]

    def conventions(self, part: Part, variant: int) -> Message:
        """They are stated once, where several exercises have the same."""
        version = part.versions[part.own(variant)]
        said = version.conventions
        first = next(each for each in self.parts if each.versions[each.own(variant)].conventions == said)
        if first is not part:
            said = msg("The conventions are those of exercise {number}.", number=first.number)
        return joined(" ", [said, *version.rule_for_equal_moves])

    def prompt(self, part: Part, variant: int, index: int) -> list[object]:
        """In paragraphs, the last with its points."""
        *first, last = part.versions[part.own(variant)].prompt(index)
        return [*first, self.with_points(last, part.exercise.questions[index].points)]


def _inside_margins(paper: PaperSize) -> PaperSize:
    return PaperSize(paper.width - 2 * SHEET_MARGIN, paper.height - 2 * SHEET_MARGIN)
