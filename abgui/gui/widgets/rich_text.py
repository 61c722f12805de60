"""Paragraphs of messages, with names and bounds in their player's colour."""

from collections.abc import Iterable
from html import escape
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QTextBrowser

from abgui.gui.widgets.appearance import Appearance


class Block(NamedTuple):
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

    def display(self, blocks: Iterable[Block]) -> None:
        self.setHtml("".join(map(self._html, blocks)))

    def _html(self, block: Block) -> str:
        theme, runs = self._appearance.theme, []
        for span in self._appearance.say.spans(block.content):
            colour = theme.of(span.mark.player) if span.mark and span.mark.player else block.colour or theme.ink
            words = escape(span.unbroken)
            runs.append(f'<b style="color: {colour}">{words}</b>' if span.mark else words)
        style = f"color: {block.colour or theme.ink}; margin: 0 0 8px; line-height: 112%; "
        style += "font-size: 16px; font-weight: bold; " if block.heading else "font-size: 14px; "
        style += f"background: {block.ground}" if block.ground else ""
        return f'<p style="{style}">{"".join(runs)}</p>'
