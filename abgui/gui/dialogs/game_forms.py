"""The dialogs for boards: a game's position to set up, beside the tree that it gives, and any node's board."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent

from abgui.drawing.boards import BoardView, grid_of
from abgui.drawing.shapes import Box, Rect, Shape, Stroke
from abgui.games.catalogue import GAMES, AnyGame
from abgui.games.connect4 import COLUMNS, ROWS
from abgui.games.expansion import game_tree
from abgui.gui.dialogs.form import Background, Form
from abgui.gui.dialogs.previews import TreePreview
from abgui.gui.dialogs.tree_forms import PLAYERS
from abgui.gui.widgets.controls import ShapesWidget, plain_label, point_of
from abgui.gui.widgets.host import Host
from abgui.gui.widgets.layouts import Stretch, column
from abgui.gui.widgets.preferences import Appearance
from abgui.support.limits import MAX_LEVELS
from abgui.support.message import Refusal, joined, msg, msg_n
from abgui.tree import GameRules, Names, NodePath, Player, Settings, Tree
from abgui.tree.boards import EMPTY, MATCH, Cell, cells_of, checked_board, with_cell
from abgui.tree.settings import Estimate, LastMatch

_LARGEST_CELL = 54
_NEXT_CONTENT = {EMPTY: "X", "X": "O"}
_LAST = {LastMatch.WINS.value: msg("Whoever takes it wins"), LastMatch.LOSES.value: msg("Whoever takes it loses")}
_ESTIMATES = {Estimate.OPEN_LINES.value: msg("Open lines"), Estimate.RUSSELL_NORVIG.value: msg("Russell and Norvig’s")}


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


def ask_board(host: Host, tree: Tree, path: NodePath) -> str | None:
    """Ask for a node's board, starting from its parent's if it has none. An empty answer removes the board."""
    form: Form[str] = Form(host, msg("Draw a Board"), msg("Apply"))
    rows = form.line(msg("Rows"), tree[path].board or tree[path[:-1]].board or ".../.../...")
    board = ClickableBoard(host.appearance)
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


class GameForm(Form[GameRules]):
    def __init__(self, host: Host, settings: Settings) -> None:
        """The new tree keeps the course's conventions."""
        super().__init__(host, msg("New from a Game"), msg("Create"))
        self._settings = settings
        self.tree: Tree | None = None
        self._background = Background(self)
        self._create_when_built = False
        self.fields.setVerticalSpacing(5)
        self.game = self.add_row(msg("Game"), self.combo({name: game.title for name, game in GAMES.items()}, ""))
        self.position = self.line(msg("Position"))
        sizes = {f"{columns} {rows}": f"{columns} × {rows}" for columns in reversed(COLUMNS) for rows in reversed(ROWS)}
        self.board_size = self.add_row(msg("Columns × rows"), self.combo(sizes, ""))
        self.take = self.number(msg("Take at most"), 0, 0, 99)
        self.take.setSpecialValueText(self.say(msg("any number")))
        self.last = self.choice(msg("The last match"), _LAST)
        self.starts = self.choice(msg("Who starts"), PLAYERS)
        self.whole = self.tick(msg("To the end of the game"))
        self.moves_ahead = self.number(msg("Moves ahead"), 2, 1, MAX_LEVELS)
        self.estimate = self.choice(msg("Estimate"), _ESTIMATES)
        self.symmetry = self.tick(msg("Merge symmetric moves"), on=True)
        self.sooner = self.tick(msg("Score a sooner win higher"))
        self.board = ClickableBoard(host.appearance)
        self._hint = plain_label(role="note", wrap=True)
        self._preview = TreePreview()
        self.middle.removeItem(self.fields)
        self.middle.addLayout(column(self.fields, Stretch(self.board), self._hint))
        self.middle.addWidget(self._preview, 1)
        self.whole.toggled.connect(self.moves_ahead.setDisabled)
        self.whole.toggled.connect(self.estimate.setDisabled)
        self.board.clicked.connect(self._play)
        self.board_size.activated.connect(self._clear_board)
        self.game.currentIndexChanged.connect(self._change_game)
        self._change_game()
        self.remember(
            "game", game=self.game, take=self.take, last=self.last, moves_ahead=self.moves_ahead, symmetry=self.symmetry
        )

    def _rules(self) -> GameRules:
        name = self.game.currentData()
        options = GAMES[name].options
        has_a_choice_of_estimates = "estimate" in options and not self.whole.isChecked()
        return GameRules(
            name,
            None if self.whole.isChecked() else self.moves_ahead.value(),
            self.symmetry.isChecked(),
            (self.take.value() or None) if "take" in options else None,
            LastMatch(self.last.currentData()) if "last" in options else LastMatch.WINS,
            self.sooner.isChecked() and "sooner" in options,
            Estimate(self.estimate.currentData()) if has_a_choice_of_estimates else Estimate.OPEN_LINES,
        )

    def _chosen(self) -> AnyGame:
        return GAMES[self.game.currentData()](self._rules())

    def _change_game(self) -> None:
        game = self._chosen()
        optional = {"size": self.board_size, "take": self.take, "last": self.last, "root": self.starts}
        optional |= {"sooner": self.sooner, "estimate": self.estimate}
        for option, field in optional.items():
            self.fields.setRowVisible(field, option in game.options)
        self._hint.setText(self.say(game.how_to_set_up))
        self.board_size.setCurrentIndex(0)
        self.whole.setChecked(not game.has_an_estimate)
        self.position.setText(game.start)
        self.check()

    def _clear_board(self) -> None:
        columns, rows = map(int, self.board_size.currentData().split())
        self.position.setText("/".join([EMPTY * columns] * rows))

    def _play(self, cell: Cell) -> None:
        self.position.setText(self._chosen().clicked(self.position.text(), cell))

    def read(self) -> GameRules:
        self.tree, self._create_when_built = None, False
        self._background.soon(None)
        self._preview.display(None)
        self.board.display("")
        game, text = self._chosen(), self.position.text()
        self.board.display(game.set_up_board(text))
        grid = grid_of(self.board.board)
        self.board_size.setCurrentIndex(self.board_size.findData(f"{grid.columns} {grid.rows}"))
        first = Player(self.starts.currentData()) if "root" in game.options else None
        self.tell(msg("Building the tree…"))
        self._background.soon(partial(self._build, game.rules, text, first))
        return game.rules

    def _build(self, rules: GameRules, text: str, first: Player | None) -> None:
        try:
            tree = game_tree(rules, text, first)
        except Refusal:
            self.go.setEnabled(False)
            raise
        tree = replace(tree, title=self.say(GAMES[rules.name].title), settings=self._settings.for_another_tree())
        self.tree = tree
        self._preview.display(self.host.appearance.scene(tree, Names(tree)))
        counts = [
            msg_n("{count} node", "{count} nodes", tree.root.size),
            msg_n("{count} leaf", "{count} leaves", tree.root.leaves),
        ]
        self.tell(joined(" · ", counts))
        if self._create_when_built:
            self.accept()

    def accept(self) -> None:
        """Close once the tree is built, since Enter may come before it."""
        self._create_when_built = True
        if self.tree:
            super().accept()
