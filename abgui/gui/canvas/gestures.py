"""What is under the pointer, and one small class for each thing that a mouse drag can mean."""

from typing import NamedTuple

from abgui.drawing.layers import Layers, Spot
from abgui.drawing.layout import Layout, is_drawn_as_leaf
from abgui.drawing.levels import GUTTER
from abgui.drawing.shapes import Box, Point, Rect, Shape, Stroke
from abgui.gui.canvas import marks
from abgui.gui.canvas.view import TreeView
from abgui.gui.document.editor import Editor
from abgui.support.message import msg
from abgui.tree import NodePath, Tree
from abgui.tree.navigation import first_columns, path_at
from abgui.tree.tree import is_within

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
    if layers.chip_rects and point[0] < max(GUTTER, *(chip.right for chip in layers.chip_rects.values())):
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


class NewChild(NamedTuple):
    """The space below the node gives it a child."""

    rank: int


class Landing(NamedTuple):
    """The subtree goes before the child of `parent` that now has this rank."""

    parent: NodePath
    rank: int


class OwnSubtree(NamedTuple):
    under: NodePath


Drop = NewChild | Landing | OwnSubtree | None


def _rank_at(tree: Tree, layout: Layout, parent: NodePath, x: float) -> int:
    node = tree[parent]
    starts, column = first_columns(node), (x - layout.locate(tree, parent).left) / layout.column
    return sum(starts[index] + starts[index + 1] < 2 * column for index in range(len(node.children)))


def _drop_at(tree: Tree, layout: Layout, dragged: NodePath, point: Point) -> Drop:
    x, y = point
    own, depth = layout.locate(tree, dragged), layout.depth_at(y)
    nearest = path_at(tree, (x - layout.x) / layout.column, max(depth, 0))
    if len(nearest) == depth and layout.locate(tree, nearest).body.contains(point):
        if is_within(nearest, dragged):
            return None if nearest == dragged else OwnSubtree(nearest)
        if tree[nearest].value is None:
            return None if nearest == dragged[:-1] else Landing(nearest, len(tree[nearest].children))

    parent = nearest[: max(depth - 1, 0)]
    # A leaf that holds a value takes no subtree, so the space under it is free for a sloppy drag.
    vacant = not tree[parent].children and (tree[parent].value is not None or depth > len(parent) + 1)
    if y > own.body.bottom + 12 and (own.left <= x <= own.right or not dragged or (vacant and depth > len(dragged))):
        return NewChild(_rank_at(tree, layout, dragged, x))
    if depth > len(dragged) and is_within(parent, dragged):
        return NewChild(_rank_at(tree, layout, dragged, x))
    if vacant or depth < 1 or not dragged:
        return None
    rank = _rank_at(tree, layout, parent, x)
    stays = parent == dragged[:-1] and rank in (dragged[-1], dragged[-1] + 1)
    return None if stays else Landing(parent, rank)


class Gesture:
    """A drag, from press to release. Nothing is edited before the release, so dropping the object cancels it."""

    def __init__(self, view: TreeView, start: Point) -> None:
        self.view = view
        self.start = start
        self.point = start
        self.is_drag = False

    def move(self, point: Point) -> None:
        self.is_drag |= abs(point[0] - self.start[0]) + abs(point[1] - self.start[1]) > 6
        self.point = point

    def finish(self) -> None:
        pass

    def preview(self) -> list[Shape]:
        return []


class Pan(Gesture):
    def move(self, point: Point) -> None:
        before = self.point if self.is_drag else self.start
        super().move(point)
        if self.is_drag:
            self.view.pan(point[0] - before[0], point[1] - before[1])


class Lasso(Gesture):
    """Selects the nodes inside a rectangle."""

    def _rect(self) -> Rect:
        (left, right), (top, bottom) = (sorted(ends) for ends in zip(self.start, self.point, strict=True))
        return Rect(left, top, right, bottom)

    def _caught(self) -> list[Spot]:
        return [spot for spot in self.view.layers.spots.values() if self._rect().overlaps(spot.place.body)]

    def finish(self) -> None:
        if caught := self._caught():
            self.view.document.select(*(spot.path for spot in caught))

    def preview(self) -> list[Shape]:
        theme = self.view.appearance.theme
        rings = [marks.ring(spot.place, theme.max) for spot in self._caught()]
        return [*rings, Box(self._rect(), 2, None, Stroke(theme.max, 1.2, dashed=True))]


class Sprout(Gesture):
    """A click on a node's handle adds a last child, and a drag from it a child where it is let go."""

    def __init__(self, view: TreeView, start: Point, editor: Editor, path: NodePath) -> None:
        super().__init__(view, start)
        self._editor, self._path = editor, path

    def drop(self) -> Drop:
        tree, layout = self.view.folds.laid_out, self.view.tree_layout
        if not self.is_drag:
            return NewChild(len(tree[self._path].children))
        below = self.point[1] > layout.locate(tree, self._path).body.bottom
        return NewChild(_rank_at(tree, layout, self._path, self.point[0])) if below else None

    def finish(self) -> None:
        match self.drop():
            case NewChild(rank):
                parent, rank = self._in_the_whole_tree(self._path, rank)
                self._editor.add_node((*parent, rank))
            case Landing(parent, rank):
                self._editor.move(self._path, *self._in_the_whole_tree(parent, rank))
            case OwnSubtree():
                self._editor.host.tell(msg("A subtree cannot be moved into itself."))

    def _in_the_whole_tree(self, parent: NodePath, rank: int) -> Landing:
        """What is dropped on a folded subtree becomes the last child of its top."""
        top = self.view.folds.in_sight(parent)
        if self.view.folds.is_folded(top):
            return Landing(top, len(self.view.document.tree[top].children))
        return Landing(parent, rank)

    def preview(self) -> list[Shape]:
        tree = self.view.folds.laid_out
        layout = self.view.tree_layout
        theme = self.view.appearance.theme
        place = layout.locate(tree, self._path)
        match self.drop():
            case NewChild():
                return marks.new_child_preview(place, self.point, theme)
            case Landing(parent, rank):
                extra = marks.landing_preview(tree, layout, parent, rank, theme)
            case OwnSubtree(under):
                extra = marks.refusal_mark(layout.locate(tree, under), theme)
            case _:
                extra = []
        name = self.view.playback.names.shown(self._path)
        return [*marks.lifted(tree, layout, self._path, theme), *extra, *marks.carried(name, self.point, theme)]


class Carry(Sprout):
    """A node dragged by its body: into the space below for a new child, anywhere else to move its subtree."""

    def drop(self) -> Drop:
        return (
            _drop_at(self.view.folds.laid_out, self.view.tree_layout, self._path, self.point) if self.is_drag else None
        )
