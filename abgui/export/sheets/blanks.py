"""The size of the boxes that answers are written in, in points."""

from math import ceil
from typing import NamedTuple

from abgui.drawing.lettering import text_width
from abgui.exercises.questions.question import Question
from abgui.exercises.sheets.variant import Variant
from abgui.explain.language import Language

LINE, SHARE_OF_A_BOX = 23, 0.45  # A box of one line stands beside its question, and takes this share of the width.
INDENT = 17  # for a question's letter
CELL_WIDTH, CELL_HEIGHT, NAME_HEIGHT = 41, 21, 14
NAME_SIZE = 8.5
_LONGEST_REMARK_BESIDE_A_BOX = 60  # characters


class Strip(NamedTuple):
    """As much of a grid as fits across the page."""

    names: list[str]
    rows: list[object]
    cell_width: float

    @property
    def height(self) -> float:
        return NAME_HEIGHT + len(self.rows) * CELL_HEIGHT + 4


def strips_of(posed: Question, say: Language, width: float) -> list[Strip]:
    """They are equally long, as near as can be. Long names get wider cells, up to a point."""
    if (grid := posed.grid) is None:
        return []
    names = [say(posed.names.spoken(path)) for path in grid.nodes]
    cell_width = min(max(CELL_WIDTH, *(text_width(name, NAME_SIZE) + 4 for name in names)), 3 * CELL_WIDTH)
    count = ceil(len(names) / ((width - INDENT) // cell_width))
    length = ceil(len(names) / count)
    return [Strip(names[start : start + length], grid.rows, cell_width) for start in range(0, len(names), length)]


def has_box_beside(model: Variant, index: int, say: Language) -> bool:
    """Otherwise the boxes go under the question. The first variant decides for all."""
    posed, remark = model.posed[index], say(model.remarks[index])
    return posed.lines == 1 and posed.grid is None and len(remark) <= _LONGEST_REMARK_BESIDE_A_BOX
