"""The few shapes that every picture is made of. Units are pixels, with y downward; colours are #rrggbb."""

import math
from typing import NamedTuple

Point = tuple[float, float]


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @staticmethod
    def around(x: float, y: float, width: float, height: float) -> "Rect":
        return Rect(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def grown(self, margin: float) -> "Rect":
        return Rect(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def contains(self, point: Point) -> bool:
        return self.left <= point[0] <= self.right and self.top <= point[1] <= self.bottom

    def overlaps(self, other: "Rect") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )


class Stroke(NamedTuple):
    colour: str
    width: float = 1.5
    dashed: bool = False


class Line(NamedTuple):
    start: Point
    end: Point
    stroke: Stroke

    def at_height(self, y: float) -> Point:
        (x0, y0), (x1, y1) = self.start, self.end
        return x0 + (x1 - x0) * (y - y0) / (y1 - y0), y

    def crossed_at(self, y: float, scale: float, colour: str) -> list["Line"]:
        """The two strokes that mark a cut across this edge, at the height `y`."""
        x = self.at_height(y)[0]
        angle = math.atan2(self.end[1] - self.start[1], self.end[0] - self.start[0])
        along_x, along_y = math.cos(angle) * scale, math.sin(angle) * scale

        def point(shift: float, arm: float) -> Point:
            return x + shift * along_x + arm * along_y, y + shift * along_y - arm * along_x

        return [Line(point(shift, -10), point(shift, 10), Stroke(colour, 2.8 * scale)) for shift in (-3.5, 3.5)]


class Curve(NamedTuple):
    """A cubic Bézier curve."""

    points: tuple[Point, Point, Point, Point]
    stroke: Stroke

    def at(self, t: float) -> Point:
        weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3)
        x, y = (sum(w * point[axis] for w, point in zip(weights, self.points, strict=True)) for axis in (0, 1))
        return x, y


class Polygon(NamedTuple):
    points: tuple[Point, ...]
    fill: str | None
    stroke: Stroke | None = None


class Box(NamedTuple):
    rect: Rect
    radius: float
    fill: str | None
    stroke: Stroke | None = None


class Text(NamedTuple):
    """One line of plain text, centred in a rectangle that it never leaves."""

    rect: Rect
    text: str
    size: float
    colour: str
    bold: bool = False
    monospace: bool = False  # It then starts at the left of its rectangle, so that lines of code align.


Shape = Line | Curve | Polygon | Box | Text
