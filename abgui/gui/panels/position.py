"""One node's board, large: that of the node that was last selected, or that the search has come to."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QSizePolicy

from abgui.drawing.boards import large_board
from abgui.drawing.shapes import Rect, Shape
from abgui.explain.positions import is_played, side_at, why_scored
from abgui.explain.terms import move_into
from abgui.gui.document.playback import Playback
from abgui.gui.widgets.controls import AfterResize, ShapesWidget, enlarge_text, plain_label
from abgui.gui.widgets.layouts import Stretch, column, row
from abgui.gui.widgets.preferences import growth
from abgui.search import Closing, Reading
from abgui.support.message import joined, msg
from abgui.tree import NodePath

_MOST_MOVES_NAMED = 8


class PositionPanel(QFrame):
    def __init__(self, playback: Playback) -> None:
        super().__init__()
        self._playback, self._document, self._appearance = playback, playback.document, playback.appearance
        self._follows_search = False
        self.board = ShapesWidget(self._shapes)
        self.heading = plain_label(role="heading", wrap=True)
        self.words = plain_label(role="note", wrap=True)
        self.words.setAlignment(Qt.AlignmentFlag.AlignTop)
        for label in (self.heading, self.words):
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            label.setMinimumHeight(1)
        beside = column(self.heading, Stretch(self.words), margins=(0, 4, 0, 0))
        self._box = row(Stretch(self.board), Stretch(beside), on=self, margins=(12, 2, 12, 6))
        self._document.selected.connect(partial(self._follow, search=False))
        playback.moved.connect(partial(self._follow, search=True))
        playback.changed.connect(self._refresh)
        AfterResize(self, self._fit)
        self._appearance.follow(self._refresh)

    @property
    def path(self) -> NodePath:
        """The node whose board is on show. At the result, it is the one after the best move."""
        trace, step = self._playback.trace, self._playback.step
        if not (self._follows_search and trace and step):
            return self._document.current
        return trace.best_line[:1] if isinstance(step, Closing) else step.visit.path

    def _follow(self, *, search: bool) -> None:
        self._follows_search = search
        self._refresh()

    def _fit(self) -> None:
        is_tall = self.height() > 0.8 * self.width()
        self._box.setDirection(QBoxLayout.Direction.TopToBottom if is_tall else QBoxLayout.Direction.LeftToRight)
        self._box.setStretch(0, 3 if is_tall else 1)
        enlarge_text(self, growth(self))

    def _shapes(self, rect: Rect) -> list[Shape]:
        tree, path = self._document.tree, self.path
        has_a_board = tree.has(path) and tree[path].board
        return large_board(tree, path, rect, self._appearance.theme).shapes if has_a_board else []

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        say, tree, names, path = self._appearance.say, self._document.tree, self._playback.names, self.path
        if not (self.isVisible() and tree.has(path)):
            return
        self.heading.setText(say(msg("Position at {node}", node=names.spoken(path))))
        sentences: list[object] = []
        stops = [path[:depth] for depth in range(1, len(path) + 1)]
        are_played = 0 < len(stops) <= _MOST_MOVES_NAMED and all(is_played(tree, stop) for stop in stops)
        if are_played and names.on_the_tree(path):
            moves = [move_into(tree, names, stop) for stop in stops]
            sentences.append(msg("After {moves}.", moves=joined(", ", moves)))
        trace = self._playback.trace
        is_hidden = self._playback.hides_unread and trace and not trace.visit_at(path, self._playback.number)
        step_says_why = self._follows_search and isinstance(self._playback.step, Reading)
        if not tree[path].board:
            sentences.append(msg("It has no board."))
        elif not tree.is_searched_as_leaf(path):
            sentences.append(msg("{side} is to play.", side=side_at(tree, path)))
        elif not (is_hidden or step_says_why):
            sentences.append(why_scored(tree, path) or "")
        self.words.setText(say(joined(" ", sentences)))
        self.board.setAccessibleName(self.heading.text())
        self.board.setAccessibleDescription(tree[path].board)
        self.board.update()
