"""What is under the pointer."""

from typing import NamedTuple

from abgui.drawing.layers import Layers, Spot
from abgui.drawing.layout import is_drawn_as_leaf
from abgui.drawing.levels import GUTTER
from abgui.drawing.shapes import Point, Rect
from abgui.tree.tree import NodePath

_HANDLE = 22
_SMALLEST_WITH_HANDLE = 0.3


class Chip(NamedTuple):
    depth: int


class OnNode(NamedTuple):
    path: NodePath
    part: str  # "body", "name", "handle", "probability", "near" (between body and handle), or "fold" (its wedge)


class HeldHandle(NamedTuple):
    """A + that has been clicked. The tree shifts as it grows, but the + stays under the pointer for another click."""

    path: NodePath
    rect: Rect


Target = Chip | OnNode | None


def handle_rect(spot: Spot) -> Rect | None:
    """The "+" under a node, clear of a leaf's name."""
    place = spot.place
    if place.scale < _SMALLEST_WITH_HANDLE:
        return None
    clearance = 24 * place.scale if is_drawn_as_leaf(spot.node, len(spot.path)) else 4
    if place.shows_board and not spot.node.children:
        clearance = 42 * place.scale
    return Rect.around(place.x, place.body.bottom + clearance + _HANDLE / 2, _HANDLE, _HANDLE)


def target_at(layers: Layers, point: Point) -> Target:
    if layers.chip_rects and point[0] < GUTTER:
        return next((Chip(depth) for depth, rect in layers.chip_rects.items() if rect.contains(point)), None)
    near = None
    for path, rect in layers.fold_rects.items():
        if rect._replace(bottom=rect.bottom + rect.height / 2).contains(point):
            return OnNode(path, "fold")
    for path, rect in layers.probability_rects.items():
        if rect.grown(2).contains(point):
            return OnNode(path, "probability")
    for path, spot in layers.spots.items():
        if not spot.place.left <= point[0] <= spot.place.right:
            continue
        name, handle = layers.name_rects.get(path), handle_rect(spot)
        if name and name.grown(2).contains(point):
            return OnNode(path, "name")
        if spot.place.body.grown(3).contains(point) or layers.value_rects.get(path, spot.place.body).contains(point):
            return OnNode(path, "body")
        if handle and handle.grown(2).contains(point):
            near = OnNode(path, "handle")
        elif handle and not near and spot.place.body._replace(bottom=handle.bottom + 4).contains(point):
            near = OnNode(path, "near")
    return near
