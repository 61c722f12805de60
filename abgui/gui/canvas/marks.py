"""What the canvas draws over the tree for the person editing it."""

from abgui.drawing.shapes import Box, Line, Point, Rect, Shape, Stroke
from abgui.drawing.sheet import Spot
from abgui.drawing.theme import Theme


def selection_mark(spot: Spot, theme: Theme, *, focused: bool) -> Shape:
    """A plate behind the node, which none of the search's own marks looks like."""
    scale = max(spot.place.scale, 0.4)
    rim = Stroke(theme.max, 1) if focused else Stroke(theme.faded, 1)
    return Box(spot.place.body.grown(6 * scale), 11 * scale, theme.selection, rim)


def plus(rect: Rect, theme: Theme, *, lit: bool) -> list[Shape]:
    x, y = rect.centre
    fill, stroke = (theme.max, Stroke(theme.paper, 2)) if lit else (theme.paper, Stroke(theme.max, 2))
    return [
        Box(rect, min(rect.width / 2, 11), fill, Stroke(theme.max, 1.4)),
        Line((x - 5, y), (x + 5, y), stroke),
        Line((x, y - 5), (x, y + 5), stroke),
    ]


def new_child_preview(parent: Spot, at: Point, theme: Theme) -> list[Shape]:
    ghost = Rect.around(*at, 34, 34)
    edge = Line((parent.place.x, parent.place.body.bottom), (at[0], ghost.top), Stroke(theme.max, 2, dashed=True))
    return [edge, *plus(ghost, theme, lit=False)]
