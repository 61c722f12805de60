"""Shapes being gathered into a picture, in layers."""

from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from abgui.drawing.layout import Place
from abgui.drawing.shapes import Box, Point, Rect, Shape, Stroke, Text, label
from abgui.search import Visit
from abgui.tree import Kind, Node, NodePath, Value


class Spot(NamedTuple):
    """A node in the picture, and how far the search has got with it."""

    path: NodePath
    node: Node
    player: Kind
    place: Place
    visit: Visit | None  # None until the search arrives
    skipped: bool
    active: bool  # on the way to the current node or, at the end, on the best line
    is_read: bool  # It is a leaf of the search: one with no children, or at the depth limit.
    probability: Value | None = None  # under a chance node


class Extent(NamedTuple):
    """How many items each layer holds at one moment of drawing."""

    back: int
    edges: int
    nodes: int
    labels: int
    front: int
    spots: int


@dataclass
class Layers:
    back: list[Shape] = field(default_factory=list)
    edges: list[Shape] = field(default_factory=list)
    nodes: list[Shape] = field(default_factory=list)
    labels: list[Shape] = field(default_factory=list)
    front: list[Shape] = field(default_factory=list)

    spots: dict[NodePath, Spot] = field(default_factory=dict)
    name_rects: dict[NodePath, Rect] = field(default_factory=dict)
    badge_rects: dict[NodePath, Rect] = field(default_factory=dict)
    value_rects: dict[NodePath, Rect] = field(default_factory=dict)  # of the values that stand outside a board
    probability_rects: dict[NodePath, Rect] = field(default_factory=dict)
    chip_rects: dict[int, Rect] = field(default_factory=dict)
    fold_rects: dict[NodePath, Rect] = field(default_factory=dict)
    first_window_rect: Rect | None = None

    @property
    def shapes(self) -> list[Shape]:
        return [*self.back, *self.edges, *self.nodes, *self.labels, *self.front]

    def extent(self) -> Extent:
        return Extent(
            len(self.back), len(self.edges), len(self.nodes), len(self.labels), len(self.front), len(self.spots)
        )

    def between(self, start: Extent, end: Extent) -> "Layers":
        """The shapes and nodes drawn between two moments, without the rectangles that only clicks need."""
        return Layers(
            self.back[start.back : end.back],
            self.edges[start.edges : end.edges],
            self.nodes[start.nodes : end.nodes],
            self.labels[start.labels : end.labels],
            self.front[start.front : end.front],
            dict(islice(self.spots.items(), start.spots, end.spots)),
        )

    def add(self, other: "Layers") -> None:
        self.back += other.back
        self.edges += other.edges
        self.nodes += other.nodes
        self.labels += other.labels
        self.front += other.front
        self.spots |= other.spots

    def write(self, text: Text | None) -> None:
        if text:
            self.labels.append(text)

    def tag(
        self, words: str, at: Point, size: float, room: float, colour: str, fill: str, rim: Stroke | None
    ) -> Rect | None:
        """Write text on a small plate, for where it lies over lines. Return the plate, or None if there is no room."""
        if text := label(words, at, size, colour, room - size * 0.6):
            plate = Rect.around(*at, text.rect.width + size * 0.6, size * 1.45)
            self.labels += [Box(plate, size * 0.45, fill, rim), text]
            return plate
        return None
