"""The painted picture of the open tree, which follows the search and the selection."""

from dataclasses import replace

from PySide6.QtCore import QEasingCurve, Qt, QTimer, QVariantAnimation, Signal
from PySide6.QtGui import QResizeEvent, QWheelEvent

from abgui.drawing.layers import Layers
from abgui.drawing.layout import Layout, Place, measure
from abgui.drawing.levels import draw_leaves_chip, gutter_of
from abgui.drawing.scene import Scene
from abgui.drawing.shapes import Point, Rect, Shape
from abgui.drawing.tree_artist import draw
from abgui.gui.canvas.camera import Camera, Touchpad
from abgui.gui.document.folds import Folds
from abgui.gui.document.playback import Playback
from abgui.gui.widgets.controls import ShapesWidget, point_of, whole_of
from abgui.tree import NodePath

_GLIDE_MILLISECONDS = 220


class TreeView(ShapesWidget):
    view_moved = Signal()

    def __init__(self, playback: Playback) -> None:
        super().__init__()
        self.playback = playback
        document = self.document = playback.document
        appearance = self.appearance = playback.appearance
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(320, 200)

        self.is_locked = False  # Against edits, as in a presentation.
        self.touchpad = Touchpad()
        self.folds = Folds(document)
        self._widths = measure(self.scene)
        self._camera = Camera(document.tree, self._widths)
        self._layers: Layers | None = None
        self._seen = document.tree.root, document.current
        self._glide_start = self._camera.layout
        self._glide = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=_GLIDE_MILLISECONDS)
        self._glide.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._glide.valueChanged.connect(self.refresh)
        document.replaced.connect(self._reset)
        document.selected.connect(self._show_selection)
        playback.solved.connect(self._measure)
        self.folds.changed.connect(self._measure)
        playback.moved.connect(self._follow_step)
        playback.changed.connect(self.refresh)
        appearance.changed.connect(self._measure)

    @property
    def scene(self) -> Scene:
        return replace(self.playback.scene, folds=self.folds.paths)

    @property
    def tree_layout(self) -> Layout:
        """The layout as it is on screen now, which during a glide is on its way to the camera's."""
        start, end = self._glide_start, self._camera.layout
        if self._glide.state() != QVariantAnimation.State.Running:
            return end
        share = float(self._glide.currentValue())

        def between(old: float, new: float) -> float:
            return old * (1 - share) + new * share

        return replace(
            end,
            zoom=between(start.zoom, end.zoom),
            scale=between(start.scale, end.scale),
            x=between(start.x, end.x),
            y=between(start.y, end.y),
        )

    @property
    def layers(self) -> Layers:
        if self._layers is None:
            self._layers = draw(self.scene, self.tree_layout, whole_of(self))
            if not self.is_locked:
                draw_leaves_chip(self.scene, self.tree_layout, self._layers)
        return self._layers

    def place_of(self, path: NodePath) -> Place:
        """Where a node is drawn, or else the folded node that hides it."""
        return self.tree_layout.locate(self.folds.laid_out, self.folds.in_sight(path))

    def underlay(self) -> list[Shape]:
        """What goes behind the tree but is no part of its picture."""
        return []

    def under_the_labels(self) -> list[Shape]:
        """What goes over the nodes, but must not cover a value."""
        return []

    def overlay(self) -> list[Shape]:
        """What goes over the tree but is no part of its picture."""
        return []

    def fit(self) -> None:
        self._camera.fit()
        self._settle(by_user=True)

    def zoom(self, factor: float, at: Point | None = None) -> None:
        self._camera.zoom(factor, at)
        self._settle(by_user=True)

    def pan(self, right: float, down: float) -> None:
        self._camera.pan(right, down)
        self._settle(by_user=True)

    def reveal(self, path: NodePath, *, enlarge: bool = False) -> None:
        self._camera.reveal(self.folds.in_sight(path), enlarge=enlarge)
        self._settle()

    def start_afresh(self) -> None:
        self._reset()
        self._measure()
        QTimer.singleShot(200, self, self._follow_step)  # Once the window has its new size.

    def _reset(self) -> None:
        self._camera.is_fitted, self._camera.is_set_by_user = True, False

    def _measure(self) -> None:
        self._widths = measure(self.scene)
        self._aim()

    def _aim(self) -> None:
        self._camera.look_at(self.folds.laid_out, self._widths, self._room(), has_large_letters=self.scene.is_narrow)
        self._settle()

    def _room(self) -> Rect:
        return Rect(gutter_of(self.scene), 0, self.width(), self.height())

    def _show_selection(self) -> None:
        """Bring the current node into view, unless only the conventions have changed."""
        seen, self._seen = self._seen, (self.document.tree.root, self.document.current)
        if seen != self._seen and not (self._camera.is_fitted or self._is_in_view(self.document.current)):
            self.reveal(self.document.current)
        self.update()

    def _is_in_view(self, path: NodePath) -> bool:
        if path not in self.layers.spots:
            return False
        body, room = self.layers.spots[path].place.body, self._room()
        return room.contains((body.left, body.top)) and room.contains((body.right, body.bottom))

    def _follow_step(self) -> None:
        walkthrough, number = self.playback.walkthrough, self.playback.number
        camera = self._camera
        start = self.tree_layout
        if walkthrough and (walkthrough.is_the_result(number) or not (number or camera.is_set_by_user)):
            camera.fit()
        elif walkthrough:
            about = (walkthrough.place(number), walkthrough.child(number), walkthrough.reason_to_cut(number))
            place, child, reason = (None if path is None else self.folds.in_sight(path) for path in about)
            camera.follow(place or (), child, reason)
        self._settle()
        if camera.layout != start:
            self._glide_start = start
            self._glide.start()

    def _settle(self, *, by_user: bool = False) -> None:
        self._camera.is_set_by_user |= by_user
        self._glide.stop()
        self.refresh()

    def refresh(self) -> None:
        self._layers = None
        self.update()
        self.view_moved.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A wheel zooms. Two fingers on a touchpad pan, as they do elsewhere, and zoom with Ctrl."""
        turn, modifiers = event.angleDelta(), event.modifiers()
        touchpad = self.touchpad.sent(event)
        if modifiers & Qt.KeyboardModifier.ShiftModifier:
            self.pan((turn.x() + turn.y()) / 2, 0)
        elif (touchpad or not turn.y()) and not modifiers & Qt.KeyboardModifier.ControlModifier:
            slide = turn / 2 if event.pixelDelta().isNull() else event.pixelDelta()
            self.pan(slide.x(), slide.y())
        else:
            self.zoom(1.2 ** (turn.y() / 120), point_of(event))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Only the camera moves, which resizes nothing in turn. It cannot wait: the next paint needs it."""
        self._aim()

    def shapes(self) -> list[Shape]:
        layers = self.layers
        tree = [*layers.edges, *layers.nodes, *self.under_the_labels(), *layers.labels]
        return [*layers.back, *self.underlay(), *tree, *self.overlay(), *layers.front]
