"""What the PDF and LaTeX agree on: the page, the size of each tree, and the boxes for answers. All is in points."""

from dataclasses import replace
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from abgui.drawing.shapes import text_width
from abgui.exercises.questions.question import Question
from abgui.exercises.sheets.sheet import Sheet
from abgui.exercises.sheets.variant import BlankTree, placed
from abgui.export.picture import Plan, require_legible
from abgui.export.request import PAPERS, PaperSize
from abgui.export.sheets.printed import PrintedExercise, SheetText, blank_plan, require_boards
from abgui.support.progress import report

SHEET_MARGIN = 36  # Narrower than elsewhere, so that 24 leaves fit across an upright page.
# Points for each unit of a picture. Trees that share a sheet are smaller, so that two go on a page.
COMFORTABLE_SCALE, _LARGEST_SHARING, _LARGEST_ALONE = 0.34, 0.46, 0.65
LINE, SHARE_OF_A_BOX = 23, 0.45  # A box of one line stands beside its question, and takes this share of the width.
INDENT = 17  # for a question's letter
CELL_WIDTH, CELL_HEIGHT, NAME_HEIGHT = 41, 21, 14
NAME_SIZE = 8.5
_LONGEST_REMARK_BESIDE_A_BOX = 60  # characters

_blank_plan = lru_cache(maxsize=4000)(blank_plan)  # The window asks for all of them again at each edit.


class SectionPlace(NamedTuple):
    number: int  # of the exercise, from 1
    rank: int  # among its sections, from 0


class Strip(NamedTuple):
    """As much of a grid as fits across the page."""

    names: list[str]
    rows: list[object]
    cell_width: float

    @property
    def height(self) -> float:
        return NAME_HEIGHT + len(self.rows) * CELL_HEIGHT + 4


class SheetLayout(SheetText):
    """A sheet made ready for paper, or a refusal if a tree would be illegible. All its pages have one orientation."""

    def __init__(self, sheet: Sheet, *, squares: bool = False) -> None:
        super().__init__(sheet, squares=squares)
        paper = PAPERS[sheet.paper]
        self._plans: dict[SectionPlace, list[Plan]] = {}  # one for each variant of the exercise
        for number, variants in self.variants.items():
            for rank, section in enumerate(variants[0].sections):
                if section.blank:
                    self._plans[SectionPlace(number, rank)] = [self._measured(exercise, rank) for exercise in variants]
        upright = self._smallest_scale(paper)
        gains_by_turning = self._smallest_scale(paper.turned()) > upright
        self.landscape = sheet.landscape or (upright < COMFORTABLE_SCALE and gains_by_turning)
        self.size = paper.turned() if self.landscape else paper
        self.width, self.height = _inside_margins(self.size)
        for place, plans in self._plans.items():
            for exercise, plan in zip(self.variants[place.number], plans, strict=True):
                with placed(exercise.place):
                    require_legible(self.scale_of(plan, self.height))

    def take_heading(self, sheet: Sheet) -> bool:
        """Take this sheet's title and instructions, and return True, if it differs in nothing else."""
        is_the_same = replace(sheet, title=self.sheet.title, instructions=self.sheet.instructions) == self.sheet
        if is_the_same:
            self.sheet = sheet
        return is_the_same

    def _measured(self, exercise: PrintedExercise, rank: int) -> Plan:
        report(0)
        section = exercise.sections[rank]
        assert section.blank
        with placed(exercise.place):
            plan = self.plan_for(section.blank)
            require_boards(plan, section.questions)
        return plan

    def plan_for(self, blank: BlankTree) -> Plan:
        return _blank_plan(blank, self.say, self.squares, PAPERS[self.sheet.paper].height - 2 * SHEET_MARGIN)

    def plans_at(self, place: SectionPlace) -> list[Plan]:
        """A section's tree on each variant of its exercise. Empty if it has no tree."""
        return self._plans.get(place, [])

    @property
    def has_several_trees(self) -> bool:
        return len(self._plans) > 1 or len(self.models) > 1

    def _smallest_scale(self, paper: PaperSize) -> float:
        width, height = _inside_margins(paper)
        views = (plan.view for plans in self._plans.values() for plan in plans)
        return min((min(width / view.width, height / view.height) for view in views), default=1)

    def scale_of(self, plan: Plan, height: float) -> float:
        """The scale of a picture that is given this much of the page's height."""
        largest = _LARGEST_SHARING if self.has_several_trees and not _is_worked_from(plan) else _LARGEST_ALONE
        return min(self.width / plan.view.width, height / plan.view.height, largest)

    def picture_height(self, place: SectionPlace, scale: float = 1) -> float:
        """The height of a section's tallest tree, at this scale or the largest that fits a page."""
        plans = self.plans_at(place)
        if any(map(_is_worked_from, plans)):
            scale = 1
        return max((plan.view.height * min(self.scale_of(plan, self.height), scale) for plan in plans), default=0)

    def has_box_beside(self, place: SectionPlace, index: int) -> bool:
        """True if a section's question has its box beside it, and not under. The first variant decides for all."""
        printed = self.variants[place.number][0].sections[place.rank].questions[index]
        is_one_line = printed.question.lines == 1 and printed.question.grid is None
        return is_one_line and len(self.say(printed.remark)) <= _LONGEST_REMARK_BESIDE_A_BOX

    def strips_of(self, question: Question, width: float) -> list[Strip]:
        """Cut a question's grid into strips of nearly equal length. Long names get wider cells, up to a point."""
        if (grid := question.grid) is None:
            return []
        names = [self.say(question.names.spoken(path)) for path in grid.nodes]
        cell_width = min(max(CELL_WIDTH, *(text_width(name, NAME_SIZE) + 4 for name in names)), 3 * CELL_WIDTH)
        count = ceil(len(names) / ((width - INDENT) // cell_width))
        length = ceil(len(names) / count)
        return [Strip(names[start : start + length], grid.rows, cell_width) for start in range(0, len(names), length)]

    @property
    def page_setup(self) -> dict[str, object]:
        """The fields of `preamble.tex`."""
        return {"paper": self.sheet.paper, "landscape": self.landscape, "margin": SHEET_MARGIN}


def _is_worked_from(plan: Plan) -> bool:
    """True if the student has to estimate its boards, which are then never made smaller to save room."""
    root = plan.scene.tree.searched.root
    return root.boards > 0 and root.empty > 0


def _inside_margins(paper: PaperSize) -> PaperSize:
    return PaperSize(paper.width - 2 * SHEET_MARGIN, paper.height - 2 * SHEET_MARGIN)
