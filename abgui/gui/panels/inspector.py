"""A line under the canvas about the node that is pointed at, or else selected."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QSizePolicy

from abgui.gui.document.document import Document
from abgui.gui.document.playback import Playback
from abgui.gui.widgets.appearance import Appearance
from abgui.gui.widgets.style import set_role
from abgui.tree.tree import NodePath


class Inspector(QLabel):
    def __init__(
        self, document: Document, playback: Playback, appearance: Appearance, hovered: Callable[[], NodePath | None]
    ) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self._document = document
        self._playback = playback
        self._appearance = appearance
        self._hovered = hovered
        set_role(self, "inspector")
        self.setFixedHeight(36)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        document.selected.connect(self.refresh)
        playback.changed.connect(self.refresh)
        appearance.follow(self.refresh)

    def refresh(self) -> None:
        hovered = self._hovered()
        path = self._document.current if hovered is None else hovered
        self.setText(self._appearance.say(self._playback.subject(self._appearance).about(path)))
