"""One small class for each thing that a mouse drag can mean."""

from abgui.core.tree import NodePath
from abgui.drawing.layout import first_columns
from abgui.drawing.shapes import Point, Shape
from abgui.gui.canvas.marks import new_child_preview
from abgui.gui.canvas.view import TreeView
from abgui.gui.editor import Editor


class Gesture:
    """From press to release. Nothing is edited before the release, so dropping the object cancels it."""

    def __init__(self, view: TreeView, start: Point) -> None:
        self.view, self.start, self.point = view, start, start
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


class Sprout(Gesture):
    """Dragging from a node into the space below adds a child there. So does a click on its handle."""

    def __init__(self, view: TreeView, start: Point, editor: Editor, path: NodePath, *, on_handle: bool) -> None:
        super().__init__(view, start)
        self._editor, self._path, self._on_handle = editor, path, on_handle

    def _index(self) -> int | None:
        tree, layout = self.view.document.tree, self.view.tree_layout
        place, node = layout.locate(tree, self._path), tree[self._path]
        if not self.is_drag:
            return len(node.children) if self._on_handle else None
        if self.point[1] < place.body.bottom + 12:
            return None
        starts, column = first_columns(node), (self.point[0] - place.left) / layout.column
        return sum((starts[index] + starts[index + 1]) / 2 < column for index in range(len(node.children)))

    def finish(self) -> None:
        if (index := self._index()) is not None:
            self._editor.add_node((*self._path, index))

    def preview(self) -> list[Shape]:
        spot = self.view.sheet.spots.get(self._path)
        if not (spot and self.is_drag) or self._index() is None:
            return []
        return new_child_preview(spot, self.point, self.view.preferences.theme)
