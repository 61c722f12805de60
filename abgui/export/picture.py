"""A whole tree as one picture, with nothing clipped or cut short."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from abgui.drawing.frames import FrameArtist, FrameCache
from abgui.drawing.layout import (
    ABOVE_ROOT,
    NAME_SIZE,
    NOTE_SIZE,
    PLATE_SIZE,
    ROW,
    VALUE_SIZE,
    Layout,
    Place,
    Widths,
    measure,
)
from abgui.drawing.levels import GUTTER, gutter_of
from abgui.drawing.scene import Scene
from abgui.drawing.shapes import LINE_HEIGHT, Box, Rect, Shape, Text, text_width
from abgui.drawing.theme import PRINT
from abgui.drawing.tree_artist import draw
from abgui.export.request import MARGIN, PAPERS
from abgui.support.message import Count, Refusal, msg
from abgui.tree import NodePath

_COMFORTABLE_WIDTH, _WIDTH_FOR_A_PHONE = 950, 560
_SIDE, _SIDE_FOR_A_PHONE = 30, 6
MOST_LEAVES = 250

SMALLEST_VALUE = 5.5  # points
_PLATES_LEGIBLE = SMALLEST_VALUE / PLATE_SIZE
EVERY_LABEL_LEGIBLE = SMALLEST_VALUE / NOTE_SIZE  # points for each unit of a picture


class Picture(NamedTuple):
    width: float
    height: float
    shapes: list[Shape]

    def scale_to_fit(self, width: float, height: float, largest: float) -> float:
        return min(width / self.width, height / self.height, largest)

    def goes_landscape(self, paper: str) -> bool:
        """True if the picture would be small on an upright page, and is wide enough to gain by turning."""
        return (PAPERS[paper].width - 2 * MARGIN) / self.width < EVERY_LABEL_LEGIBLE and self.width > 1.4 * self.height

    def require_page(self, paper: str) -> None:
        """Refuse a picture that would be illegible on this paper, in a document that lays out its own pages."""
        size = PAPERS[paper].turned() if self.goes_landscape(paper) else PAPERS[paper]
        require_legible(self.scale_to_fit(size.width - 2 * MARGIN, 0.72 * (size.height - 2 * MARGIN), 1))


class TooBigForAPage(Refusal):
    """A picture would be illegible on one page. A format that can be zoomed may still hold it."""


class Plan(NamedTuple):
    """A picture that is measured, and not yet drawn."""

    scene: Scene
    layout: Layout
    view: Rect

    def drawn(self) -> Picture:
        return Picture(self.view.right, self.view.bottom, draw(self.scene, self.layout, self.view).shapes)

    def at(self, number: int) -> "Plan":
        """The plan for another step of the search, which has the same layout."""
        return self._replace(scene=replace(self.scene, number=number))

    def centred_in(self, width: float, height: float) -> "Plan":
        layout = replace(self.layout, x=self.layout.x + (width - self.view.width) / 2)
        return Plan(self.scene, layout, Rect(0, 0, width, height))

    def frames(self, numbers: Iterable[int]) -> Iterator[Picture]:
        """The pictures of these steps."""
        memory = FrameCache()
        for number in numbers:
            if self.scene.payoffs:  # Each step changes the look of every node.
                yield self.at(number).drawn()
                continue
            frame = FrameArtist(self.at(number).scene, self.layout, self.view, memory)
            yield Picture(self.view.right, self.view.bottom, frame.layers.shapes)

    def place_of(self, path: NodePath) -> Place:
        return self.layout.locate(self.scene.laid_out, path)


def picture_of(scene: Scene, across: float | None = None) -> Picture:
    return plan_of(scene, across).drawn()


def plan_of(scene: Scene, across: float | None, row: float = ROW, least_scale: float = _PLATES_LEGIBLE) -> Plan:
    """Measure a picture, with columns as roomy as in the window, or as tight as can be if the tree is wide.

    `across` is the most points that it will be given. Boards give way if they would shrink it below `least_scale`.
    """
    root = scene.laid_out.root
    if root.leaves > MOST_LEAVES or root.size > 6 * MOST_LEAVES:
        said = msg(
            "With {leaves} leaves and {nodes} nodes, this tree is too big for a legible figure. "
            "Copy one of its subtrees into a new window, and export that."
        )
        raise Refusal(said.fill(leaves=Count(root.leaves), nodes=Count(root.size)))
    widths = _widths(scene, for_boards=True)
    width = root.leaves * widths.column + GUTTER + 2 * _SIDE
    if across and root.boards and across / width < least_scale:
        widths = _widths(scene, for_boards=False)
    spare = max(_SIDE_FOR_A_PHONE if scene.is_narrow else _SIDE, (420 - root.leaves * widths.column) / 2)
    left = spare if scene.is_narrow else gutter_of(scene) + spare / 2
    layout = Layout(widths._replace(plain_row=row), x=left, y=ABOVE_ROOT)
    extent = layout.extent(scene.laid_out)
    return Plan(scene, layout, Rect(0, 0, round(extent.right + spare), round(extent.bottom - 12)))


def _widths(scene: Scene, *, for_boards: bool) -> Widths:
    roomy, tight = (measure(scene, widest=2500, tight=tight, for_boards=for_boards) for tight in (False, True))
    wanted = _WIDTH_FOR_A_PHONE if scene.is_narrow else _COMFORTABLE_WIDTH
    column = min(max(wanted / scene.laid_out.root.leaves, tight.column), roomy.column)
    return roomy._replace(column=column, frame=roomy.frame._replace(smallest_scale=0.9) if roomy.frame else None)


def captioned(picture: Picture, words: str) -> Picture:
    """The picture with a line of text under it, made smaller to fit and never cut short."""
    size = min(NAME_SIZE, NAME_SIZE * (picture.width - _SIDE) / text_width(words, NAME_SIZE, bold=False))
    strip = Rect(0, picture.height, picture.width, picture.height + 32)
    rect = Rect.around(strip.centre[0], strip.top + 12, text_width(words, size, bold=False), size * LINE_HEIGHT)
    shapes = [*picture.shapes, Box(strip, 0, PRINT.paper), Text(rect, words, size, PRINT.muted)]
    return picture._replace(height=strip.bottom, shapes=shapes)


def require_legible(scale: float) -> None:
    """Refuse a scale, in points of the page for each unit of the picture, at which values are too small to read."""
    if VALUE_SIZE * scale < SMALLEST_VALUE:
        said = msg(
            "This tree is too big to be legible on one page. Export it as an SVG or PDF figure, which can be zoomed, "
            "shorten any long names, or copy one of its subtrees into a new window and export that."
        )
        raise TooBigForAPage(said)
