"""A line under the canvas about the node that is pointed at, or else selected."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QSizePolicy

from abgui.gui.canvas.canvas import Canvas
from abgui.gui.style import set_role


class Inspector(QLabel):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self._canvas = canvas
        set_role(self, "inspector")
        self.setFixedHeight(36)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for signal in (canvas.hover_changed, canvas.document.selected, canvas.playback.changed):
            signal.connect(self._refresh)
        canvas.preferences.follow(self._refresh)

    def _refresh(self) -> None:
        canvas = self._canvas
        hovered = canvas.hovered_node
        self.setText(canvas.preferences.say(canvas.about(canvas.document.current if hovered is None else hovered)))
