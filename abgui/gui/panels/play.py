"""A game against the search: the board to click on, beside the tree in which the search chose its reply."""

from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QListWidget, QPushButton

from abgui.analysis.playing import Round, carried_over, how_it_stands, moves_at, moves_open, play_on
from abgui.drawing.boards import LargeBoard, large_board
from abgui.drawing.shapes import Shape
from abgui.games.expansion import after_move
from abgui.games.game import Move
from abgui.gui.document.document import CONTINUING
from abgui.gui.document.lookahead import Lookahead
from abgui.gui.panels.side import Aside
from abgui.gui.widgets.controls import ShapesWidget, announce, point_of, whole_of
from abgui.gui.widgets.layouts import Stretch, column, row
from abgui.gui.widgets.preferences import Appearance
from abgui.gui.widgets.rich_text import RichText, TextBlock
from abgui.support.message import Message, Refusal, joined, msg
from abgui.tree import Player, Tree
from abgui.tree.boards import Cell


class PlayingBoard(ShapesWidget):
    clicked = Signal(Cell)

    def __init__(self, appearance: Appearance) -> None:
        super().__init__()
        self._appearance = appearance
        self.played: Round | None = None
        self.setMinimumHeight(110)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    @property
    def drawn(self) -> LargeBoard | None:
        if not (self.played and self.played.now.root.board):
            return None
        return large_board(self.played.now, (), whole_of(self), self._appearance.theme, self.played.board_before)

    def shapes(self) -> list[Shape]:
        return self.drawn.shapes if self.drawn else []

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.drawn and (cell := self.drawn.view.cell_at(point_of(event))):
            self.clicked.emit(cell)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """A double click is one move, and not two."""


class _MoveList(QListWidget):
    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setWrapping(True)
        self.setSpacing(3)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.itemClicked.connect(lambda item: self.chosen.emit(self.row(item)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentRow() >= 0:
            self.chosen.emit(self.currentRow())
        else:
            super().keyPressEvent(event)


class PlayPanel(Aside):
    replied = Signal(object)  # the path of the search's move in the tree on show, or an empty one

    def __init__(self, lookahead: Lookahead) -> None:
        super().__init__()
        self._lookahead, self._document, self._playback = lookahead, lookahead.document, lookahead.playback
        self._host, appearance = self._playback.host, self._playback.appearance
        self._user = self._document.tree.first_player
        self._problem: Message | None = None
        self._moves: list[Move[Any]] = []
        self.board = appearance.translated(PlayingBoard(appearance), accessibleName=msg("The board"))
        self.text = RichText(appearance)
        self.text.setMinimumHeight(70)
        self.move_list = appearance.translated(_MoveList(), accessibleName=msg("Your moves"))
        self.done = appearance.translated(QPushButton(autoDefault=True), text=msg("Close"))
        self.take_back = appearance.translated(QPushButton(autoDefault=True), text=msg("Take Back"))
        self.swap = appearance.translated(QPushButton(autoDefault=True), text=msg("Swap Sides"))
        top = row(Stretch(appearance.label(msg("Play a Game"), "title")), self.done)
        box = column(top, self.board, self.text, self.move_list, on=self, margins=(14, 12, 14, 8))
        box.addLayout(row(self.take_back, self.swap))
        box.setStretchFactor(self.board, 5)
        box.setStretchFactor(self.text, 2)
        self.board.clicked.connect(self._click)
        self.move_list.chosen.connect(lambda rank: self._play(self._moves[rank]))
        self.take_back.clicked.connect(self._take_back)
        self.swap.clicked.connect(self._swap_sides)
        self.done.clicked.connect(self.close)
        self._document.replaced.connect(self.close)
        self._document.selected.connect(self._follow_the_tree)  # It comes after the search of a new tree.
        appearance.follow(self._refresh)

    def start(self) -> None:
        self._follow_the_tree()
        self.move_list.setFocus()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._document.selected.disconnect(self._follow_the_tree)
        self._document.replaced.disconnect(self.close)
        self.finished.emit()

    def _round_from(self, tree: Tree, user: Player, move: Move[Any] | None = None) -> Round | None:
        """Play the user's move, if any, and the replies. None if that is cancelled or refused."""
        game, self._problem = self._document.game, None

        def work() -> Round:
            if game is None or game.position_at(tree.root) is None:
                raise Refusal(msg("The root is not a position of the game."))
            played = play_on(after_move(tree, move, game) if move else tree, game, user)
            moves_open(played, game)  # The user's own game may have to be asked, and may fail.
            return played._replace(board_before=played.board_before or (tree.root.board if move else ""))

        try:
            return self._host.busy.run(msg("Searching…"), work)
        except Refusal as refusal:
            self._problem = refusal.message
            return None

    def _follow_the_tree(self) -> None:
        """After Undo, the round of that tree comes back. After an edit, the moves that have been played stand."""
        tree, rounds, game = self._document.tree, self._lookahead.rounds, self._document.game
        if tree not in rounds and self.board.played and game and (kept := carried_over(self.board.played, tree, game)):
            rounds[tree] = kept
        if tree not in rounds and (played := self._round_from(tree, self._user)):
            rounds[tree] = played
        if rounds.get(tree) is not self.board.played or self._problem:
            self._show(rounds.get(tree))

    def _show(self, played: Round | None) -> None:
        self.board.played = played
        reply = played.reply if played and played.searched is self._document.tree else ()
        if played:
            self._user = played.user
            self._playback.go_to(self._playback.last if reply else 0)  # The user's own move gets no advice.
        self.replied.emit(reply)
        self._refresh()
        announce(self.text, self.text.toPlainText)

    def _go_on(self, user: Player, move: Move[Any] | None) -> None:
        if self.board.played and (played := self._round_from(self.board.played.now, user, move)):
            played = played._replace(before=self.board.played)
            if played.searched.same_as(self._document.tree):
                played = played._replace(searched=self._document.tree)
            self._lookahead.rounds[played.searched] = played
            self._document.edit(CONTINUING, played.searched, [()])
        self._refresh()

    def put_the_board_at_the_root(self) -> None:
        """The tree on show stands before the search's reply. A file must have the position after it."""
        played = self.board.played
        if self.isVisible() and played and played.now is not played.searched:
            self._lookahead.rounds[played.now] = played._replace(searched=played.now, reply=())
            self._document.edit(CONTINUING, played.now, [()])

    @property
    def _round_before(self) -> Round | None:
        """The round to go back to, if Undo can reach its tree."""
        before = self.board.played.before if self.board.played else None
        trees = [self._document.tree, *(change.before.tree for change in self._document.history.done)]
        return before if before and any(tree is before.searched for tree in trees) else None

    def _take_back(self) -> None:
        if before := self._round_before:
            self._lookahead.rounds[before.searched] = before
            while self._document.tree is not before.searched:
                self._document.undo()
            self._follow_the_tree()

    def _play(self, move: Move[Any]) -> None:
        self._go_on(self._user, move)

    def _swap_sides(self) -> None:
        self._go_on(self._user.other, None)

    def _click(self, cell: Cell) -> None:
        played, game = self.board.played, self._document.game
        moves = moves_at(cell, played, game) if played and game else []
        if len(moves) == 1:
            self._play(moves[0])
        elif moves:
            self._host.tell(msg("Several moves change that square. Choose one in the list."))

    def _refresh(self) -> None:
        played, game, theme = self.board.played, self._document.game, self._host.appearance.theme
        self._moves = moves_open(played, game) if played and game else []
        blocks = [TextBlock(self._problem, theme.cut)] if self._problem else []
        if played and game:
            if not played.now.root.board:
                blocks.append(TextBlock(played.now.root.name, heading=True))
            events = [TextBlock(joined(" ", played.events))] if played.events else []
            state = TextBlock(how_it_stands(played, game), heading=not self._moves)
            blocks += [*events, state] if self._moves else [state, *events]  # The verdict must not be out of sight.
            if self._moves and not played.events:
                how = msg("Click the board, or a move below.") if played.now.root.board else msg("Click a move below.")
                blocks.append(TextBlock(how, theme.muted))
        self.text.display(blocks)
        self.move_list.clear()
        self.move_list.addItems([move.name for move in self._moves])
        self.move_list.setCurrentRow(0)
        self.move_list.setFixedHeight(round((2 if self.board.drawn else 6) * (self.fontMetrics().height() + 12)))
        if self.move_list.hasFocus() and not self._moves:  # Or one Enter too many would take the move back.
            self.text.setFocus()
        self.move_list.setVisible(bool(self._moves))
        self.take_back.setEnabled(self._round_before is not None)
        self.swap.setEnabled(bool(self._moves))
        self.board.setVisible(self.board.drawn is not None)
        self.board.setAccessibleDescription(played.now.root.board if played else "")
        self.board.update()
