"""Shapes as SVG, with real text."""

import re
from functools import lru_cache
from html import escape

from abgui.drawing.shapes import MONOSPACE, Box, Curve, Line, Point, Polygon, Shape, Stroke, Text
from abgui.export.picture import Picture

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def for_xml(text: str) -> str:
    return _NOT_IN_XML.sub("\ufffd", text)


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
