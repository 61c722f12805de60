"""The current step in words."""

from collections.abc import Iterable, Sequence
from itertools import chain, groupby
from typing import NamedTuple

from PySide6.QtCore import Qt, QUrl, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QShowEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFrameFormat,
)
from PySide6.QtWidgets import QFrame, QTextBrowser

from abgui.explain.language import Mark, Span
from abgui.explain.terms import name
from abgui.gui.document.playback import Playback
from abgui.gui.widgets.actions import key_name, with_enter
from abgui.gui.widgets.controls import AfterResize
from abgui.search import Halt
from abgui.search.solving import missing_estimates, unsound_numbers, why_not_negamax, wrong_sum_at
from abgui.support.message import Message, excerpt, formula, joined, msg
from abgui.tree import NodePath

_MARGIN = 14
_LONGEST_NOTES = 5000  # characters: laying out more would slow the step down


class _Page(NamedTuple):
    heading: Message
    paragraphs: list[Message]
    colour: str
    counter: Message | None = None
    notes: Sequence[Message] = ()


def _shown_notes(notes: str) -> list[Message]:
    paragraphs = [formula("{notes}", notes=excerpt(notes, _LONGEST_NOTES))] if notes else []
    if len(notes) > _LONGEST_NOTES:
        paragraphs.append(msg("The rest of the notes is in File > Title and Notes."))
    return paragraphs


def _apart_at_sums(spans: Iterable[Span]) -> list[list[Span]]:
    """Each sum becomes a paragraph of its own, without the full stop after it."""
    parts: list[list[Span]] = []
    for is_sum, group in groupby((span for span in spans if span.text), key=lambda span: span.is_sum):
        part = list(group)
        if parts and not is_sum:
            part[0] = part[0]._replace(text=part[0].text.lstrip(". "))
        if any(span.text for span in part):
            parts.append(part)
    return parts


class Explanation(QTextBrowser):
    """Text goes in through a cursor, never as HTML, so a name cannot become markup."""

    node_pointed = Signal(object)  # a path, or None

    def __init__(self, playback: Playback, *, large: bool = False) -> None:
        super().__init__(openLinks=False)
        self._playback, self._document, self._appearance = playback, playback.document, playback.appearance
        self._large = large
        self._mentioned: list[NodePath] = []
        self.highlighted.connect(self._point)
        self.anchorClicked.connect(self._select)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setUndoRedoEnabled(False)
        self.document().setDocumentMargin(_MARGIN)
        self._appearance.translated(self, accessibleName=msg("Explanation"))
        AfterResize(self, self._refresh)
        playback.changed.connect(self._refresh)
        self._appearance.follow(self._refresh)

    def _path_of(self, link: QUrl) -> NodePath | None:
        rank = link.fragment()
        return self._mentioned[int(rank)] if rank and int(rank) < len(self._mentioned) else None

    def _point(self, link: QUrl) -> None:
        self.node_pointed.emit(self._path_of(link))

    def _select(self, link: QUrl) -> None:
        if (path := self._path_of(link)) is not None:
            self._document.select(path)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _content(self) -> _Page:
        playback, theme = self._playback, self._appearance.theme
        tree, walkthrough, number = self._document.tree, playback.walkthrough, playback.number
        is_being_filled_in = not (playback.has_a_result or number or self._large)
        if walkthrough and not is_being_filled_in:
            colour = theme.best if walkthrough.is_the_result(number) else theme.ink
            if walkthrough.is_cut(number):
                colour = theme.cut
            notes = [] if number else _shown_notes(tree.notes)
            if isinstance(playback.step, Halt) and not self._large:
                notes = [msg("Click it and type a value: the search goes on from here.")]
            counter = msg("Step {number}", number=number)
            return _Page(walkthrough.title(number), walkthrough.paragraphs(number), colour, counter, notes)
        trace, problem = playback.trace, playback.why_no_result
        if not (trace or playback.problem):
            return _Page(msg("The search is not finished"), [problem], theme.ink)
        if trace and trace.needed is not None:
            so_far = msg("You can already step through the search, as far as {leaf}.", leaf=name(trace, trace.needed))
            problem = joined(" ", [problem, so_far])
        root = tree.searched.root
        is_waiting = bool(root.empty) if tree.players else trace is not None or not unsound_numbers(tree)
        if is_waiting and missing_estimates(tree):
            advice = msg(
                "Select such a node and type its estimate: Enter moves on to the next one. Or change the depth."
            )
            return _Page(msg("Estimates are missing"), [problem, advice], theme.ink)
        if not is_waiting and tree.settings.is_negamax and problem == why_not_negamax(tree):
            return _Page(msg("Negamax does not apply"), [problem], theme.ink)
        if not is_waiting and root.least >= tree.settings.low and root.greatest <= tree.settings.high:
            advice = msg("Click a probability to change it. Those left empty share what remains equally.")
            paragraphs = [problem, advice] if wrong_sum_at(tree.searched) is not None else [problem]
            return _Page(msg("The averages cannot be worked out"), paragraphs, theme.ink)
        if not is_waiting:
            advice = msg("Change the values, or change the range in the conventions.")
            return _Page(msg("Values out of range"), [problem, advice], theme.ink)
        drawing = msg(
            "To add a child, point at a node and click its +, or drag from it into the space below. "
            "From the keyboard, {for_child} adds a child and {for_sibling} a sibling.",
            for_child=key_name(with_enter("Ctrl")[0]),
            for_sibling=key_name(with_enter("Shift")[0]),
        )
        paragraphs = [drawing]
        if root.children:
            advice = msg("Select a leaf and type its value: Enter moves on to the next one.")
            if tree.players:
                advice = msg("Select a leaf and type a payoff for each player, with spaces between them: {players}.")
                advice = advice.fill(players=list(tree.players))
            elif root.empty == root.leaves and root.height > 1 and not tree.has_chance:
                advice = joined(" ", [advice, msg("Or ask the Solve menu which leaves could be skipped.")])
            paragraphs = [problem, advice, drawing]
        return _Page(msg("Draw your tree"), paragraphs, theme.ink)

    def _refresh(self) -> None:

        if not self.isVisible():
            return
        self.node_pointed.emit(None)
        page = self._content()
        sizes = [round(size * self._appearance.zoom(self)) for size in (15, 14, 13, 12)]
        if self._large:
            page = page._replace(paragraphs=[joined(" ", page.paragraphs)], counter=None)
            sizes = [round(self.height() / lines) for lines in (7.5, 8.3, 9.2, 10.2, 11.5)]
        size = next((size for size in sizes if self._fits(page, size)), sizes[-1])
        self._write(self.document(), page, size)
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def _fits(self, page: _Page, size: int) -> bool:
        """Whether a page fits at this size of text. It is tried apart from the widget, so that no scroll bar stirs."""
        trial = QTextDocument(undoRedoEnabled=False, documentMargin=_MARGIN, defaultFont=self.font())
        self._write(trial, page, size)
        trial.setTextWidth(self.width())
        return trial.size().height() <= self.height()

    def _write(self, text: QTextDocument, page: _Page, size: int) -> None:
        say, theme = self._appearance.say, self._appearance.theme
        text.clear()
        self._mentioned.clear()
        cursor = QTextCursor(text)
        cursor.beginEditBlock()
        if page.counter:
            cursor.insertText(say(page.counter), self._format(theme.muted, round(size * 0.8), bold=False))
            cursor.insertBlock()
        cursor.insertText(say(page.heading), self._format(page.colour, round(size * 1.13), bold=True))
        body = QTextBlockFormat()
        body.setTopMargin(size * 0.45)
        body.setLineHeight(114, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
        paragraphs = [list(say.spans(paragraph)) for paragraph in (*page.paragraphs, *page.notes)]
        for spans in paragraphs if self._large else chain.from_iterable(map(_apart_at_sums, paragraphs)):
            is_sum = not self._large and any(span.is_sum for span in spans)
            if is_sum:
                self._open_plate(cursor, size)
            elif cursor.block().text():
                cursor.insertBlock(body)
            else:  # A plate leaves an empty block after it.
                cursor.setBlockFormat(body)
            for span in spans:
                cursor.insertText(span.unbroken, self._style_of(span.mark, size))
            if is_sum:
                cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.endEditBlock()

    def _open_plate(self, cursor: QTextCursor, size: int) -> None:
        plate, centred = QTextFrameFormat(), QTextBlockFormat()
        plate.setBackground(QColor(self._appearance.theme.chance_band))
        plate.setPadding(size * 0.4)
        plate.setTopMargin(size * 0.3)
        plate.setBottomMargin(size * 0.3)
        centred.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        cursor.insertFrame(plate)
        cursor.setBlockFormat(centred)

    def _style_of(self, mark: Mark | None, size: int) -> QTextCharFormat:
        style = self._format(self._appearance.theme.of(mark.player if mark else None), size, bold=bool(mark))
        if mark and mark.path is not None:
            style.setAnchor(True)
            style.setAnchorHref(f"#{len(self._mentioned)}")
            self._mentioned.append(mark.path)
        return style

    def _format(self, colour: str, size: int, *, bold: bool) -> QTextCharFormat:
        font = QFont(self.font())
        font.setPixelSize(size)
        font.setBold(bold)
        style = QTextCharFormat()
        style.setFont(font)
        style.setForeground(QColor(colour))
        return style
