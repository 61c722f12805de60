"""A sheet made ready for paper: checked, with its trees measured and its one orientation chosen."""

from dataclasses import replace
from functools import lru_cache

from abgui.drawing.theme import PRINT
from abgui.exercises.sheets.sheet import Sheet
from abgui.explain.language import Language, joined
from abgui.export.picture import Plan, plan_of, require_legible
from abgui.export.request import PAPERS, PaperSize
from abgui.export.sheets.blank_tree import blank_row, blank_scene
from abgui.export.sheets.wording import Part, SheetText
from abgui.support.message import Message, msg
from abgui.support.progress import report
from abgui.tree.tree import NodePath, Tree

SHEET_MARGIN = 36  # points. Narrower than elsewhere, so that 24 leaves fit across an upright page.
# Points for each unit of a picture. Trees that share a sheet are smaller, so that two go on a page.
COMFORTABLE_SCALE, _LARGEST_SHARING, _LARGEST_ALONE = 0.34, 0.46, 0.65


@lru_cache(maxsize=4000)  # The window asks for all of them again at each edit.
def _blank_plan(tree: Tree, unknown: NodePath | None, say: Language, squares: bool, across: float) -> Plan:
    scene = blank_scene(tree, unknown, PRINT, say, squares)
    return plan_of(scene, across, blank_row(scene))


class SheetLayout(SheetText):
    def __init__(self, sheet: Sheet, *, squares: bool = False) -> None:
        super().__init__(sheet, squares=squares)
        self._plans = {part.number: self._measured(part) for part in self.parts}
        upright = self._smallest_scale(PAPERS[sheet.paper])
        gains_by_turning = self._smallest_scale(PAPERS[sheet.paper].turned()) > upright
        self.landscape = sheet.landscape or (upright < COMFORTABLE_SCALE and gains_by_turning)
        self.size = PAPERS[sheet.paper].turned() if self.landscape else PAPERS[sheet.paper]
        self.width, self.height = _inside_margins(self.size)
        for part in self.parts:
            for variant, plan in enumerate(self.plans(part)):
                with self.naming(part.number, variant):
                    require_legible(self.scale_of(plan, self.height))

    def take_heading(self, sheet: Sheet) -> bool:
        """Stand for this sheet, if it differs only by its title and instructions. Otherwise, False."""
        is_the_same = replace(sheet, title=self.sheet.title, instructions=self.sheet.instructions) == self.sheet
        if is_the_same:
            self.sheet = sheet
        return is_the_same

    def _measured(self, part: Part) -> list[Plan]:
        plans, across = [], PAPERS[self.sheet.paper].height - 2 * SHEET_MARGIN
        for variant, version in enumerate(part.versions):
            report(0)
            with self.naming(part.number, variant):
                plans.append(_blank_plan(version.tree, version.unknown, self.say, self.squares, across))
        return plans

    def plans(self, part: Part) -> list[Plan]:
        """The blank picture of each variant."""
        return self._plans[part.number]

    def _smallest_scale(self, paper: PaperSize) -> float:
        width, height = _inside_margins(paper)
        views = (plan.view for part in self.parts for plan in self.plans(part))
        return min((min(width / view.width, height / view.height) for view in views), default=1)

    def scale_of(self, plan: Plan, height: float) -> float:
        """For a picture that is given this much of the page."""
        largest = _LARGEST_SHARING if len(self.parts) > 1 else _LARGEST_ALONE
        return min(self.width / plan.view.width, height / plan.view.height, largest)

    def picture_height(self, part: Part, scale: float = 1) -> float:
        """The room for any variant's picture, at this scale or the largest that fits a page."""
        return max(plan.view.height * min(self.scale_of(plan, self.height), scale) for plan in self.plans(part))

    def conventions(self, part: Part, variant: int) -> Message:
        """They are stated once, where several exercises have the same."""
        version = part.versions[part.own(variant)]
        first = next(each for each in self.parts if each.versions[each.own(variant)].conventions == version.conventions)
        if first is part:
            return super().conventions(part, variant)
        said = msg("The conventions are those of exercise {number}.", number=first.number)
        return joined(" ", [said, *version.rule_for_equal_moves])


def _inside_margins(paper: PaperSize) -> PaperSize:
    return PaperSize(paper.width - 2 * SHEET_MARGIN, paper.height - 2 * SHEET_MARGIN)
