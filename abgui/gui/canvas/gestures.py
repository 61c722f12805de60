"""One small class for each thing that a mouse drag can mean."""

from abgui.drawing.layers import Spot
from abgui.drawing.shapes import Box, Point, Rect, Shape, Stroke
from abgui.gui.canvas import marks
from abgui.gui.canvas.drops import Drop, Landing, NewChild, OwnSubtree, drop_at, rank_at
from abgui.gui.canvas.view import TreeView
from abgui.gui.document.editor import Editor
from abgui.support.message import msg
from abgui.tree.tree import NodePath


class Gesture:
    """From press to release. Nothing is edited before the release, so dropping the object cancels it."""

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
        return NewChild(rank_at(tree, layout, self._path, self.point[0])) if below else None

    def finish(self) -> None:
        match self.drop():
            case NewChild(rank):
                parent, rank = self._in_the_whole_tree(self._path, rank)
                self._editor.add_node((*parent, rank))
            case Landing(parent, rank):
                self._editor.move(self._path, *self._in_the_whole_tree(parent, rank))
            case OwnSubtree():
                self._editor.refused.emit(msg("A subtree cannot be moved into itself."))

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
            drop_at(self.view.folds.laid_out, self.view.tree_layout, self._path, self.point) if self.is_drag else None
        )
