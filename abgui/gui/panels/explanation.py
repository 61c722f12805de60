"""The current step in words."""

from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QResizeEvent, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QFrame, QTextBrowser

from abgui.core.message import Message, msg
from abgui.core.trace import Backup, Closing
from abgui.explain.steps import step_paragraphs, step_title
from abgui.gui.document import Document
from abgui.gui.playback import Playback
from abgui.gui.preferences import Preferences


class _Page(NamedTuple):
    heading: Message
    paragraphs: list[Message]
    colour: str
    counter: Message | None = None


class Explanation(QTextBrowser):
    """Text goes in through a cursor, never as HTML, so a name cannot become markup."""

    def __init__(self, document: Document, playback: Playback, preferences: Preferences) -> None:
        super().__init__()
        self._document, self._playback, self._preferences = document, playback, preferences
        self.sizes = (15, 14, 13)  # The largest that fits is used.
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setUndoRedoEnabled(False)
        self.document().setDocumentMargin(14)
        playback.changed.connect(self._refresh)
        preferences.follow(self._refresh)

    def _content(self) -> _Page:
        playback, theme = self._playback, self._preferences.theme
        trace, step = playback.trace, playback.step
        if trace and step:
            cut = isinstance(step, Backup) and step.is_cut
            colour = theme.cut if cut else theme.best if isinstance(step, Closing) else theme.ink
            counter = msg("Step {number}", number=step.number)
            return _Page(step_title(trace, step), step_paragraphs(trace, step), colour, counter)
        root = self._document.tree.root
        if not root.children and root.empty:
            advice = msg(
                "Point at the root and click its +, or drag from it into the space below. "
                "From the keyboard, Ctrl+Enter adds a child and Shift+Enter a sibling."
            )
            return _Page(msg("Draw your tree"), [advice], theme.ink)
        if root.empty:
            advice = msg("Select a leaf and type its value: Enter moves on to the next one.")
        else:
            advice = msg("Change the values, or change the range in the conventions.")
        return _Page(msg("Not ready to search"), list(filter(None, (playback.problem, advice))), theme.ink)

    def _refresh(self) -> None:
        self.setAccessibleName(self._preferences.say(msg("Explanation")))
        page = self._content()
        for size in self.sizes:
            self._write(page, size)
            self.document().setTextWidth(self.width())
            if self.document().size().height() <= self.height():
                break
        self.document().setTextWidth(self.viewport().width())
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def _write(self, page: _Page, size: int) -> None:
        say, theme = self._preferences.say, self._preferences.theme
        self.clear()
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        if page.counter:
            cursor.insertText(say(page.counter), self._format(theme.muted, round(size * 0.8), bold=False))
            cursor.insertBlock()
        cursor.insertText(say(page.heading), self._format(page.colour, round(size * 1.13), bold=True))
        body = QTextBlockFormat()
        body.setTopMargin(size * 0.45)
        body.setLineHeight(114, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
        for paragraph in page.paragraphs:
            cursor.insertBlock(body)
            for words, mark in say.spans(paragraph):
                if mark and len(words) < 20:  # A short formula stays on one line.
                    words = words.replace(" ", "\N{NO-BREAK SPACE}")
                cursor.insertText(words, self._format(theme.of(mark.player if mark else None), size, bold=bool(mark)))
        cursor.endEditBlock()

    def _format(self, colour: str, size: int, *, bold: bool) -> QTextCharFormat:
        font = QFont(self.font())
        font.setPixelSize(size)
        font.setBold(bold)
        style = QTextCharFormat()
        style.setFont(font)
        style.setForeground(QColor(colour))
        return style

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.oldSize().height() != event.size().height() or not self.verticalScrollBar().isVisible():
            self._refresh()
