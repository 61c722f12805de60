"""Paragraphs of messages, with names and bounds in their player's colour."""

from collections.abc import Iterable
from html import escape
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QTextBrowser

from abgui.gui.widgets.controls import AfterResize
from abgui.gui.widgets.preferences import Appearance


class TextBlock(NamedTuple):
    content: object
    colour: str = ""
    ground: str = ""
    heading: bool = False


class RichText(QTextBrowser):
    def __init__(self, appearance: Appearance) -> None:
        super().__init__()
        self._appearance = appearance
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.document().setDocumentMargin(2)
        self._blocks: list[TextBlock] = []
        self._zoom = 1.0
        AfterResize(self, self._follow_zoom)

    def display(self, blocks: Iterable[TextBlock]) -> None:
        self._blocks = list(blocks)
        self._zoom = self._appearance.zoom(self)
        self.setHtml("".join(map(self._html, self._blocks)))

    def _follow_zoom(self) -> None:
        if self._zoom != self._appearance.zoom(self):
            self.display(self._blocks)

    def _html(self, block: TextBlock) -> str:
        theme, runs = self._appearance.theme, []
        for span in self._appearance.say.spans(block.content):
            colour = theme.of(span.mark.player) if span.mark and span.mark.player else block.colour or theme.ink
            words = escape(span.unbroken)
            runs.append(f'<b style="color: {colour}">{words}</b>' if span.mark else words)
        style = f"color: {block.colour or theme.ink}; margin: 0 0 8px; line-height: 112%; "
        style += f"font-size: {round((16 if block.heading else 14) * self._zoom)}px; "
        style += "font-weight: bold; " if block.heading else ""
        style += f"background: {block.ground}" if block.ground else ""
        return f'<p style="{style}">{"".join(runs)}</p>'
