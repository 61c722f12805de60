"""The few shapes that every picture is made of. Units are pixels, with y downward; colours are #rrggbb.

Text is sized without a font at hand, so that the same shapes serve every output.
"""

import math
from functools import lru_cache
from typing import NamedTuple
from unicodedata import east_asian_width

Point = tuple[float, float]
SMALLEST = 6.5  # Below this size, text is noise.
LINE_HEIGHT = 1.2
_LONGEST_LINE = 20
MONOSPACE = ("DejaVu Sans Mono", "Menlo", "Consolas")
MONOSPACE_WIDTH = 0.61  # ems
# In ems, in bold, for the widest of the fonts that a system is likely to use. That is DejaVu Sans, but for J and |.
_WIDTHS = {
    character: width
    for characters, width in (
        (" \N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}.,:;'’ijlI/", 0.38),
        ("()[]-!frt", 0.48),
        ("J|", 0.58),
        ("0123456789abcdeghknopqsuvxyzéèêàαβ?", 0.7),
        ("mwMW%@…œŒæÆ", 1.1),
    )
    for character in characters
}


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

    def united(self, other: "Rect") -> "Rect":
        left, top = min(self.left, other.left), min(self.top, other.top)
        return Rect(left, top, max(self.right, other.right), max(self.bottom, other.bottom))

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


@lru_cache(maxsize=4096)
def _ems(text: str) -> float:
    return sum(_WIDTHS.get(letter) or (1.1 if east_asian_width(letter) == "W" else 0.84) for letter in text)


def text_width(text: str, size: float, bold: bool = True) -> float:
    return _ems(text[:200]) * size * (1 if bold else 0.92)


@lru_cache(maxsize=4096)
def label(
    text: str, at: Point, size: float, colour: str, room: float, *, bold: bool = True, side: int = 0
) -> Text | None:
    """Text no wider than `room`: made a little smaller if need be, then cut short. None if too small to read.

    It is centred on `at`, or starts there and runs to the right (`side` 1) or to the left (−1).
    """
    if size < SMALLEST or room < SMALLEST or not text:
        return None
    text = " ".join(text[:200].split())
    width = text_width(text, size, bold)
    if width > room:
        size = max(size * room / width, min(size * 0.7, 9), SMALLEST)
        if text_width(text, size, bold) > room + 0.01:
            text = text[: int(room / size / 0.38)]
            while text and text_width(text + "…", size, bold) > room:
                text = text[:-1]
            if len(text) < 2:
                return None
            text += "…"
        width = min(room, text_width(text, size, bold))
    return Text(Rect.around(at[0] + side * width / 2, at[1], width, size * LINE_HEIGHT), text, size, colour, bold)


def name_lines(name: str) -> list[str]:
    """Split a long name into two lines, at the space nearest its middle."""
    spaces = [at for at, letter in enumerate(name[:200]) if letter == " "] if len(name) > _LONGEST_LINE else []
    split = min(spaces, key=lambda at: abs(2 * at - len(name)), default=None)
    return [name] if split is None else [name[:split], name[split + 1 :]]
