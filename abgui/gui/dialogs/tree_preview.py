"""A small picture of a whole tree, inside a dialog."""

from PySide6.QtCore import QSize

from abgui.drawing.layout import measure
from abgui.drawing.levels import GUTTER
from abgui.drawing.scene import Scene
from abgui.drawing.shapes import Box, Shape, Stroke
from abgui.drawing.tree_artist import draw
from abgui.gui.canvas.camera import Camera
from abgui.gui.widgets.controls import ShapesWidget, whole_of


class TreePreview(ShapesWidget):
    def __init__(self) -> None:
        super().__init__()
        self.scene: Scene | None = None
        self.setMinimumSize(290, 300)

    def sizeHint(self) -> QSize:
        return QSize(820, 340)

    def display(self, scene: Scene | None) -> None:
        self.scene = scene
        self.update()

    def shapes(self) -> list[Shape]:
        if not (scene := self.scene):
            return []
        view, widths = whole_of(self), measure(scene)
        camera = Camera(scene.tree, widths)
        camera.look_at(scene.tree, widths, view._replace(left=GUTTER))
        rim = Box(view.grown(-0.5), 0, None, Stroke(scene.theme.border, 1))
        return [*draw(scene, camera.layout, view).shapes, rim]
