"""What the PDF and LaTeX agree on: the page, the size of each tree, and the boxes for answers. All is in points."""

from dataclasses import replace
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from abgui.drawing.scene import Handwriting, written_payoffs
from abgui.drawing.shapes import text_width
from abgui.exercises.grading.class_list import Student
from abgui.exercises.questions.question import Question, QuestionKind, Shown
from abgui.exercises.sheets.sheet import Sheet
from abgui.exercises.sheets.variant import BlankTree, placed
from abgui.export.picture import Plan, require_legible
from abgui.export.request import PAPERS, PaperSize
from abgui.export.sheets.printed import PrintedExercise, Section, SheetText, blank_plan, require_boards
from abgui.search.solving import solve_if_possible
from abgui.support.message import msg
from abgui.support.progress import report

SHEET_MARGIN = 36  # Narrower than elsewhere, so that 24 leaves fit across an upright page.
# Points for each unit of a picture. Trees that share a sheet are smaller, so that two go on a page.
COMFORTABLE_SCALE, _LARGEST_SHARING, _LARGEST_ALONE = 0.34, 0.46, 0.65
LINE, SHARE_OF_A_BOX = 23, 0.45  # A box of one line stands beside its question, and takes this share of the width.
INDENT = 17  # for a question's letter
CELL_WIDTH, CELL_HEIGHT, NAME_HEIGHT = 41, 21, 14
NAME_SIZE = 8.5
_FOR_A_PAYOFF = 26  # in a cell
_LONGEST_REMARK_BESIDE_A_BOX = 60  # characters

_blank_plan = lru_cache(maxsize=4000)(blank_plan)  # The window asks for all of them again at each edit.


class SectionPlace(NamedTuple):
    number: int  # of the exercise, from 1
    rank: int  # among its sections, from 0


class OnePaper(NamedTuple):
    variant_index: int
    student: Student | None = None  # whose name it carries


class Strip(NamedTuple):
    """As much of a grid as fits across the page."""

    names: list[str]
    rows: list[object]
    cell_width: float
    first_blank: int  # Its cells are the question's blanks from this one on, a column after another.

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

    def solved_by_hand(self, section: Section) -> Plan:
        """A section's tree as a student who is right hands it in, with its values and its cuts."""
        assert section.blank
        plan = self.plan_for(section.blank)
        questions = [each.question for each in section.questions if each.question.spec.kind is not QuestionKind.TEXT]
        searched = [each for each in questions if each.spec.kind is not QuestionKind.UNKNOWN]
        if searched and searched[0].tree.players:
            found = searched[0].payoffs
            written = written_payoffs({path: found.payoffs(path) for path in found.inner_nodes()})
            return plan._replace(scene=replace(plan.scene, handwriting=written))
        if not searched or searched[0].shows is not Shown.VALUES or not (trace := solve_if_possible(searched[0].tree)):
            return plan
        inner = (path for path, _ in trace.tree.root.walk(lambda node: node.children))
        visits = filter(None, (trace.visit_at(path, trace.last) for path in inner))
        values = {visit.path: visit.side.relations(visit.known.relations()) for visit in visits}
        cuts = {(*cut.visit.path, index) for cut in trace.cuts for index in cut.remaining}
        return plan._replace(scene=replace(plan.scene, handwriting=Handwriting(values, {}, cuts)))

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
        cell_width = max(cell_width, len(question.tree.players) * _FOR_A_PAYOFF)
        count = ceil(len(names) / ((width - INDENT) // cell_width))
        length = ceil(len(names) / count)
        starts = range(0, len(names), length)
        return [Strip(names[start : start + length], grid.rows, cell_width, start * len(grid.rows)) for start in starts]

    @property
    def page_setup(self) -> dict[str, object]:
        """The fields of `preamble.tex`."""
        return {"paper": self.sheet.paper, "landscape": self.landscape, "margin": SHEET_MARGIN}


def written_on_the_name_line(student: Student | None, is_the_key: bool) -> tuple[object, str]:
    """What stands after “Name” and “Number”. A key says that it is one, so that it is not handed out."""
    if student:
        return student.name, student.identifier if student.identifiers else ""
    return msg("KEY") if is_the_key else "", ""


def _is_worked_from(plan: Plan) -> bool:
    """True if the student has to estimate its boards, which are then never made smaller to save room."""
    root = plan.scene.tree.searched.root
    return root.boards > 0 and root.empty > 0


def _inside_margins(paper: PaperSize) -> PaperSize:
    return PaperSize(paper.width - 2 * SHEET_MARGIN, paper.height - 2 * SHEET_MARGIN)
