"""Shapes as a TikZ picture that needs no library, colour or font from the document around it."""

from abgui.drawing.shapes import Box, Curve, Line, Point, Polygon, Shape, Stroke, Text
from abgui.export.latex import Latex
from abgui.export.picture import Picture

POINTS = 0.5  # for each unit of the picture


def tikz(picture: Picture, latex: Latex) -> str:
    commands = [_command(shape, latex) for shape in picture.shapes]
    colours = sorted({colour for shape in picture.shapes for colour in _colours(shape)})
    return "\n".join(
        [
            rf"\begin{{tikzpicture}}[x={POINTS}pt, y=-{POINTS}pt, line cap=round, line join=round,",
            r"    every node/.style={inner sep=0pt, anchor=base, font=\sffamily\fontsize{10}{12}\selectfont}]",
            *(rf"  \definecolor{{{_name(colour)}}}{{HTML}}{{{colour[1:].upper()}}}" for colour in colours),
            rf"  \useasboundingbox (0,0) rectangle {_point((picture.width, picture.height))};",
            *(f"  {command};" for command in commands),
            r"\end{tikzpicture}",
        ]
    )


def _colours(shape: Shape) -> list[str]:
    if isinstance(shape, Text):
        return [shape.colour]
    fill = shape.fill if isinstance(shape, Polygon | Box) else None
    return list(filter(None, (fill, shape.stroke.colour if shape.stroke else None)))


def _name(colour: str) -> str:
    return "ab" + colour[1:]


def _point(point: Point) -> str:
    return f"({point[0]:.1f},{point[1]:.1f})"


def _path(fill: str | None, stroke: Stroke | None, *more: str) -> str:
    options = [f"fill={_name(fill)}"] if fill else []
    if stroke:
        options.append(f"draw={_name(stroke.colour)}, line width={stroke.width * POINTS:.2f}pt")
    if stroke and stroke.dashed:
        dash = f"{3 * stroke.width * POINTS:.2f}pt"
        options.append(f"dash pattern=on {dash} off {dash}")
    return rf"\path[{', '.join([*options, *more])}]"


def _command(shape: Shape, latex: Latex) -> str:
    match shape:
        case Line(start, end, stroke):
            return f"{_path(None, stroke)} {_point(start)} -- {_point(end)}"
        case Curve(points, stroke):
            return "{} {} .. controls {} and {} .. {}".format(_path(None, stroke), *map(_point, points))
        case Polygon(corners, fill, outline):
            return f"{_path(fill, outline)} {' -- '.join(map(_point, corners))} -- cycle"
        case Box(rect, radius, fill, outline):
            path = _path(fill, outline, f"rounded corners={radius * POINTS:.2f}pt")
            return f"{path} {_point((rect.left, rect.top))} rectangle {_point((rect.right, rect.bottom))}"
        case Text(rect, text, size, colour, bold):
            # One font size, scaled, since the default fonts come in only a few.
            style = f"text={_name(colour)}, scale={size * POINTS / 9.3:.3f}"
            words = rf"{{\bfseries\boldmath {latex(text)}}}" if bold else latex(text)
            return rf"\node[{style}] at {_point((rect.centre[0], rect.centre[1] + 0.37 * size))} {{{words}}}"
