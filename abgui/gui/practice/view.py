"""The tree that is being practised on, with whatever the student has put on it."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from abgui.drawing.scene import Handwriting, Scene
from abgui.drawing.shapes import Line, Point, Shape, Stroke, label
from abgui.exercises.marking.counter_example import CounterExample, World
from abgui.gui.canvas import marks
from abgui.gui.canvas.gestures import Gesture, OnNode, Pan, target_at
from abgui.gui.canvas.view import TreeView
from abgui.gui.document.document import Document
from abgui.gui.document.playback import Playback
from abgui.gui.widgets.controls import point_of
from abgui.gui.widgets.host import Host
from abgui.search import Relation, Sign
from abgui.search.sides import side_on_level
from abgui.support.message import msg
from abgui.tree import NodePath, Tree
from abgui.tree.tree import is_within

_REACH = 11  # pixels from an edge
_ROOM_FOR_A_LEAF = 44  # pixels. With less, the tree takes the room of the levels’ chips, and has larger letters.


class Supposition(NamedTuple):
    example: CounterExample
    world: World


class PracticeView(TreeView):
    node_chosen = Signal(object)
    edge_chosen = Signal(object)
    typed = Signal(str)

    handwriting: Handwriting | None = None  # It takes the place of the search.
    withholds_cut = False
    shows_key = False  # the solved tree, in the place of the handwriting
    supposed: Supposition | None = None

    def __init__(self, tree: Tree, host: Host) -> None:
        document = Document(None)
        super().__init__(Playback(host, document))
        document.setParent(self)
        self.is_locked = True
        self.decorate: Callable[[], list[Shape]] = list
        self._gesture: Gesture | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        document.load(tree)

    @property
    def scene(self) -> Scene:
        is_crowded = self.document.tree.root.leaves * _ROOM_FOR_A_LEAF > self.width()
        scene = replace(super().scene, is_narrow=is_crowded)
        if self.supposed:
            example, world = self.supposed
            result = side_on_level(world.tree, 0).relation(world.result)
            root: dict[NodePath, list[Relation]] = {
                (): [result._replace(sign=Sign.NONE) if result.sign is Sign.EQUAL else result]
            }
            return replace(scene, tree=world.tree, trace=None, handwriting=Handwriting(root, {}, example.skipped))
        if self.handwriting and not self.shows_key:
            return replace(scene.searched_by(None, scene.number), handwriting=self.handwriting)
        return replace(scene, withholds_cut=self.withholds_cut)

    def suppose(self, supposed: Supposition | None) -> None:
        """Show one side of a counter-example in place of the tree."""
        self.supposed, self.shows_key = supposed, False
        self.refresh()

    def show_key(self, is_wanted: bool) -> None:
        self.supposed, self.shows_key = None, is_wanted
        self.playback.go_to(self.playback.last if is_wanted else 0)

    def edge(self, path: NodePath) -> Line:
        tree, layout = self.document.tree, self.tree_layout
        above, below = layout.locate(tree, path[:-1]), layout.locate(tree, path)
        return Line((above.x, above.body.bottom), (below.x, below.body.top), Stroke(self.appearance.theme.edge))

    def underlay(self) -> list[Shape]:
        spot = None if self.supposed else self.layers.spots.get(self.document.current)
        return [marks.selection_mark(spot, self.appearance.theme, strong=True)] if spot else []

    def overlay(self) -> list[Shape]:
        if self.supposed is None:
            return [] if self.shows_key else self.decorate()
        example, theme, spots = self.supposed.example, self.appearance.theme, self.layers.spots
        shapes: list[Shape] = []
        for path, spot in spots.items():
            skipped = any(is_within(path, top) for top in example.skipped)
            if not spot.node.children and (skipped or spot.node.score != self.document.tree[path].score):
                shapes.append(marks.ring(spot.place, theme.cut if skipped else theme.muted))

        hint = self.appearance.say(msg("Click to go back to your own tree."))
        shapes += filter(None, [label(hint, (self.width() - 12, 18), 13, theme.muted, 340, bold=False, side=-1)])
        return shapes

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._gesture = Pan(self, point_of(event))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._gesture:
            self._gesture.move(point_of(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        gesture, self._gesture = self._gesture, None
        if gesture is None or gesture.is_drag:
            return
        target = target_at(self.layers, gesture.point)
        is_on_a_node = isinstance(target, OnNode) and target.part in ("body", "name")
        if self.supposed or self.shows_key:
            goes_on = self.shows_key and is_on_a_node  # The student is about to correct that node.
            self.suppose(None)
            if not goes_on:
                return
        if isinstance(target, OnNode) and is_on_a_node:
            self.document.select(target.path)
            self.node_chosen.emit(target.path)
            return
        distances = {path: _distance(self.edge(path), gesture.point) for path in sorted(self.layers.spots) if path}
        nearest = min(distances, key=lambda path: distances[path], default=None)
        if nearest and distances[nearest] <= _REACH:
            self.edge_chosen.emit(nearest)

    def _choose_edge_above(self) -> None:
        if self.document.current:
            self.edge_chosen.emit(self.document.current)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        document, keys = self.document, Qt.Key
        moves: dict[int, Callable[[], None]] = {
            keys.Key_Up: document.select_parent,
            keys.Key_Down: document.select_child,
            keys.Key_Left: lambda: document.select_neighbour(-1),
            keys.Key_Right: lambda: document.select_neighbour(1),
            keys.Key_Return: lambda: self.node_chosen.emit(document.current),
            keys.Key_Enter: lambda: self.node_chosen.emit(document.current),
            keys.Key_Delete: self._choose_edge_above,
            keys.Key_Backspace: self._choose_edge_above,
        }
        if event.key() in moves:
            moves[event.key()]()
        elif event.text().strip() and event.text().isprintable():
            self.typed.emit(event.text())
        else:
            super().keyPressEvent(event)


def _distance(edge: Line, point: Point) -> float:
    (x0, y0), (x1, y1) = edge.start, edge.end
    along = ((point[0] - x0) * (x1 - x0) + (point[1] - y0) * (y1 - y0)) / ((x1 - x0) ** 2 + (y1 - y0) ** 2)
    along = min(max(along, 0), 1)
    return math.dist(point, (x0 + along * (x1 - x0), y0 + along * (y1 - y0)))
