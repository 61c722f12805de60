"""Shapes as SVG, with real text: one picture, or all the steps of a search with each shape written once."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from html import escape
from itertools import pairwise, repeat
from operator import sub

from abgui.drawing.layout import Place
from abgui.drawing.shapes import MONOSPACE, Box, Curve, Line, Point, Polygon, Shape, Stroke, Text
from abgui.explain.walkthrough import Walkthrough
from abgui.export.picture import Picture, Plan
from abgui.support.progress import report
from abgui.support.text import for_xml


@lru_cache(maxsize=4096)
def xml_text(text: str) -> str:
    return escape(for_xml(text))


def svg(picture: Picture, title: str) -> str:
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" role="img" {frame_attributes(picture.width, picture.height)}>'
    return "\n".join([opening, f"<title>{xml_text(title)}</title>", *map(element, picture.shapes), "</svg>\n"])


def frame_attributes(width: float, height: float) -> str:
    """The attributes of an svg element: its size, and what its shapes have in common."""
    return (
        f'width="{width:g}" height="{height:g}" viewBox="0 0 {width:g} {height:g}" '
        'font-family="DejaVu Sans, Verdana, sans-serif" '
        'text-anchor="middle" stroke-linecap="round" stroke-linejoin="round"'
    )


def _number(number: float) -> str:
    return f"{round(number, 1):g}"


def _points(*points: Point) -> str:
    return " ".join(f"{_number(x)},{_number(y)}" for x, y in points)


def _paint(fill: str | None, stroke: Stroke | None) -> str:
    paint = f'fill="{fill or "none"}"'
    if stroke:
        paint += f' stroke="{stroke.colour}" stroke-width="{_number(stroke.width)}"'
        paint += f' stroke-dasharray="{_number(3 * stroke.width)}"' if stroke.dashed else ""
    return paint


@lru_cache(maxsize=20_000)  # The variants of an exercise have most of their shapes in common.
def element(shape: Shape) -> str:
    match shape:
        case Line(start, end, stroke):
            return f'<path d="M{_points(start, end)}" {_paint(None, stroke)}/>'
        case Curve(points, stroke):
            return f'<path d="M{_points(points[0])} C{_points(*points[1:])}" {_paint(None, stroke)}/>'
        case Polygon(corners, fill, outline):
            return f'<polygon points="{_points(*corners)}" {_paint(fill, outline)}/>'
        case Box(rect, radius, fill, outline):
            x, y, width, height, corner = map(_number, (rect.left, rect.top, rect.width, rect.height, radius))
            return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{corner}" {_paint(fill, outline)}/>'
        case Text(rect, text, size, colour, bold, monospace):
            place = (
                f'x="{_number(rect.left if monospace else rect.centre[0])}" y="{_number(rect.centre[1] + 0.35 * size)}"'
            )
            style = ' font-weight="bold"' if bold else ""
            if monospace:
                style += f' text-anchor="start" font-family="{", ".join(MONOSPACE)}, monospace"'
            return f'<text {place} font-size="{_number(size)}" fill="{colour}"{style}>{xml_text(text)}</text>'


class _Ranks:
    """Numbers the shapes in the order that they first appear."""

    def __init__(self) -> None:
        self.by_shape: dict[Shape, int] = {}
        # Most shapes are the very objects of the frame before, which are much quicker to find by their identity.
        self._by_identity: dict[int, int] = {}
        self._seen: list[Shape] = []  # While they live, no other object takes that identity.

    def of(self, shapes: list[Shape]) -> list[int]:
        """The ranks of these shapes from back to front. One that is drawn twice is listed only where it is foremost."""
        ranks = list(map(self._by_identity.get, map(id, shapes), repeat(-1)))
        for at in [at for at, rank in enumerate(ranks) if rank < 0]:
            self._seen.append(shapes[at])
            ranks[at] = self._by_identity[id(shapes[at])] = self.by_shape.setdefault(shapes[at], len(self.by_shape))
        return list(dict.fromkeys(reversed(ranks)))[::-1]


class Film:
    """An SVG whose frames each list their shapes by rank, from back to front: `0-12 15`. The first is on show."""

    def __init__(self, pictures: Iterable[Picture]) -> None:
        ranks, frames = _Ranks(), []
        for picture in pictures:
            report(0)
            self.width, self.height = picture.width, picture.height
            frames.append(ranks.of(picture.shapes))
        elements, shown = list(map(element, ranks.by_shape)), len(frames[0])
        self.svg = (
            f'<svg class="film" aria-hidden="true" {frame_attributes(self.width, self.height)} '
            f'data-frames="{";".join(map(_runs, frames))}">'
            f"{''.join(elements[:shown])}<defs>{''.join(elements[shown:])}</defs></svg>"
        )


class TreeFilm(Film):
    """A film of a tree, with the place of the search at each step, for a view that has been zoomed in."""

    def __init__(self, runs: Sequence[tuple[Plan, Sequence[int]]], walkthrough: Walkthrough) -> None:
        """Each run is a plan, with the steps that it shows. All the plans have one size."""
        super().__init__(picture for plan, numbers in runs for picture in plan.frames(numbers))
        self.leaves = max(plan.scene.laid_out.root.leaves for plan, _ in runs)
        places: list[Place] = []
        for plan, numbers in runs:
            places += map(cache(plan.place_of), map(walkthrough.place, numbers))
        self.places = ";".join(f"{place.x:.0f} {place.y:.0f}" for place in places)


def _runs(ranks: list[int]) -> str:
    gaps = map(sub, ranks[1:], ranks)
    starts = [at for at, gap in enumerate(gaps, 1) if gap != 1]
    runs = pairwise([0, *starts, len(ranks)])
    return " ".join(
        [f"{ranks[start]}-{ranks[end - 1]}" if end - start > 1 else str(ranks[start]) for start, end in runs]
    )
