"""The two lines under the canvas: the node that is pointed at, then the counts so far and the legend."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QSizePolicy, QStatusBar

from abgui.explain.conventions import legend
from abgui.gui.document.playback import Playback
from abgui.gui.widgets.controls import AfterResize, plain_label, set_role
from abgui.support.message import Count, joined, msg_n
from abgui.tree import NodePath

_AIR = 40  # the margins of the status bar, and the gap between its two labels


class Inspector(QLabel):
    def __init__(self, playback: Playback, hovered: Callable[[], NodePath | None]) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self._playback, self._document, self._appearance = playback, playback.document, playback.appearance
        self._hovered = hovered
        set_role(self, "inspector")
        self.setFixedHeight(36)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._document.selected.connect(self.refresh)
        playback.changed.connect(self.refresh)
        self._appearance.follow(self.refresh)

    def refresh(self) -> None:
        hovered = self._hovered()
        path = self._document.current if hovered is None else hovered
        self.setText(self._appearance.say(self._playback.scene.about(path)))


class Status(QStatusBar):
    def __init__(self, playback: Playback) -> None:
        super().__init__()
        self._playback, self._document, self._appearance = playback, playback.document, playback.appearance
        self.counts, self.legend = plain_label(role="note"), plain_label(role="note")
        self.counts.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.legend.setMinimumWidth(1)
        self.setSizeGripEnabled(False)
        self.setContentsMargins(10, 0, 10, 0)
        self.addPermanentWidget(self.counts, 1)
        self.addPermanentWidget(self.legend)
        playback.changed.connect(self._refresh)
        self._appearance.follow(self._refresh)
        AfterResize(self, self._fit)

    def _fit(self) -> None:
        """The legend gives way, since a count that is cut short reads as another number."""
        self.legend.setVisible(self.counts.sizeHint().width() + self.legend.sizeHint().width() + _AIR <= self.width())

    def _refresh(self) -> None:
        say = self._appearance.say
        root = self._document.tree.root
        walkthrough, number = self._playback.walkthrough, self._playback.number
        parts = [msg_n("{count} node", "{count} nodes", root.size)]
        if walkthrough:
            read = walkthrough.leaves_read(number)
            leaves = msg_n("{count} leaf read of {total}", "{count} leaves read of {total}", read)
            parts.append(leaves.fill(total=Count(self._document.tree.searched.root.leaves)))
        if trace := self._playback.trace:
            parts.append(msg_n("{count} cut", "{count} cuts", trace.counts_at(number).cuts))
        if root.empty and root.children and not self._playback.finished:
            parts.append(msg_n("{count} empty leaf", "{count} empty leaves", root.empty))
        self.counts.setText(say(joined(" · ", parts)))
        self.legend.setText(say(legend(self._document.tree)))
        self._fit()
