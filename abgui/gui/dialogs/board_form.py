"""A board to click on, and the dialog that gives any node a board."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from abgui.drawing.boards import BoardView
from abgui.drawing.shapes import Box, Rect, Shape, Stroke
from abgui.gui.canvas.view import point_of
from abgui.gui.dialogs.form import Form
from abgui.gui.widgets.appearance import Appearance
from abgui.gui.widgets.controls import ShapesWidget
from abgui.support.message import msg
from abgui.tree.boards import EMPTY, MATCH, Cell, cells_of, checked_board, with_cell
from abgui.tree.tree import NodePath, Tree

_LARGEST_CELL = 54
_NEXT_CONTENT = {EMPTY: "X", "X": "O"}


class ClickableBoard(ShapesWidget):
    """A board whose cells can be clicked. For the keyboard, a text field always goes with it."""

    clicked = Signal(Cell)

    def __init__(self, appearance: Appearance) -> None:
        super().__init__()
        self._appearance = appearance
        self.board = ""
        self.setMinimumSize(200, 130)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def sizeHint(self) -> QSize:
        return QSize(260, 200)

    def display(self, board: str) -> None:
        self.board = board
        self.update()

    @property
    def view(self) -> BoardView:
        return BoardView(self.board, Rect(6, 6, self.width() - 6, self.height() - 6), _LARGEST_CELL)

    def shapes(self) -> list[Shape]:
        if not self.board:
            return []
        theme, view = self._appearance.theme, self.view
        return [Box(view.rect.grown(4), 7, theme.paper, Stroke(theme.edge, 1.5)), *view.shapes(theme)]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.board and (cell := self.view.cell_at(point_of(event))):
            self.clicked.emit(cell)


def ask_board(parent: QWidget, appearance: Appearance, tree: Tree, path: NodePath) -> str | None:
    """Ask for a node's board, starting from its parent's if it has none. An empty answer removes the board."""
    form: Form[str] = Form(parent, appearance.say, msg("Draw a Board"), msg("Apply"))
    rows = form.line(msg("Rows"), tree[path].board or tree[path[:-1]].board or ".../.../...")
    board = ClickableBoard(appearance)
    form.column.insertWidget(1, board, 1)
    rows.selectAll()

    def read() -> str:
        board.display("")
        board.display(checked_board(rows.text().strip()))
        form.tell(
            msg(
                "Click a cell for X, then O, then nothing. Or type the rows with / between them: "
                "a dot is empty, | is a match, and anything else is drawn as it is. No rows, no board."
            )
        )
        return board.board

    def cycle(cell: Cell) -> None:
        content = cells_of(board.board).get(cell, EMPTY)
        following = {EMPTY: MATCH} if MATCH in board.board else _NEXT_CONTENT
        rows.setText(with_cell(board.board, cell, following.get(content, EMPTY)))

    board.clicked.connect(cycle)
    return form.ask(read)
