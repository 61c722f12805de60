"""A board as shapes: a grid with its marks, or rows of matches."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from abgui.drawing.shapes import Box, Line, Point, Rect, Shape, Stroke, label, text_width
from abgui.drawing.theme import Theme
from abgui.games.board_game import Axes
from abgui.games.catalogue import game_at, game_of
from abgui.tree import NodePath, Tree
from abgui.tree.boards import EMPTY, MATCH, Cell, cells_of, last_move

_MATCH_WIDTH = 0.42  # of the height of its row
_LARGEST_CELL = 52
_MOST_ROWS = 3  # of matches, that can be made out in a node


class Grid(NamedTuple):
    rows: int
    columns: int
    aspect: float  # a cell's width over its height
    is_ruled: bool

    def cell_height(self, width: float, height: float) -> float:
        """The height of a cell when the grid is as large as fits this room."""
        return min(width / (self.columns * self.aspect), height / self.rows)


@lru_cache(maxsize=4096)
def grid_of(board: str) -> Grid:
    lengths = list(map(len, board.split("/")))
    columns, has_matches = max(*lengths, 1), MATCH in board
    is_ruled = not has_matches and min(lengths) == columns > 1
    return Grid(len(lengths), columns, _MATCH_WIDTH if has_matches else 1, is_ruled)


class BoardView:
    """One board in the middle of a rectangle."""

    def __init__(self, board: str, within: Rect, largest_cell: float, marked: Iterable[Cell] = ()) -> None:
        """`marked` cells are those of the last move. Where they are empty, it took matches away."""
        self._board = board
        self._marked = set(marked)
        grid = grid_of(board)
        self._cells = cells_of(board)
        self._taken = self._marked - self._cells.keys()
        if self._taken:
            columns = max(grid.columns, *(cell.column + 1 for cell in self._taken))
            grid = Grid(max(grid.rows, *(cell.row + 1 for cell in self._taken)), columns, _MATCH_WIDTH, is_ruled=False)
        self.grid = grid
        self._height = min(largest_cell, grid.cell_height(within.width, within.height))
        self._width = self._height * grid.aspect
        self.rect = Rect.around(*within.centre, grid.columns * self._width, grid.rows * self._height)

    def centre_of(self, cell: Cell) -> Point:
        return self.rect.left + (cell.column + 0.5) * self._width, self.rect.top + (cell.row + 0.5) * self._height

    def cell_at(self, point: Point) -> Cell | None:
        cell = Cell(int((point[1] - self.rect.top) // self._height), int((point[0] - self.rect.left) // self._width))
        return cell if 0 <= cell.row < self.grid.rows and 0 <= cell.column < self.grid.columns else None

    def shapes(self, theme: Theme, winning_lines: Iterable[tuple[Cell, Cell]] = ()) -> list[Shape]:
        shapes: list[Shape] = [
            Box(Rect.around(*self.centre_of(cell), self._width, self._height), 0, theme.last_move)
            for cell in sorted(self._marked)
        ]
        shapes += self._rules(theme) if self.grid.is_ruled else self._gaps(theme)
        shapes += [self._dot(self.centre_of(cell), 0.12, theme.faded) for cell in sorted(self._taken)]
        for cell, content in self._cells.items():
            shapes += self._content(self.centre_of(cell), content, theme)
        stroke = Stroke(theme.ink, max(1, 0.11 * self._height))
        return shapes + [Line(self.centre_of(first), self.centre_of(last), stroke) for first, last in winning_lines]

    def _rules(self, theme: Theme) -> list[Shape]:
        rect, stroke = self.rect, Stroke(theme.wedge, max(0.6, self._height / 26))
        xs = (rect.left + column * self._width for column in range(1, self.grid.columns))
        ys = (rect.top + row * self._height for row in range(1, self.grid.rows))
        return [
            *(Line((x, rect.top), (x, rect.bottom), stroke) for x in xs),
            *(Line((rect.left, y), (rect.right, y), stroke) for y in ys),
        ]

    def _gaps(self, theme: Theme) -> list[Shape]:
        """Draw a dot in each empty cell, for a board that has no lines to show where those are."""
        return [
            self._dot(self.centre_of(Cell(row, column)), 0.12, theme.faded)
            for row, line in enumerate(self._board.split("/"))
            for column, content in enumerate(line)
            if content == EMPTY and Cell(row, column) not in self._taken
        ]

    def _dot(self, at: Point, share: float, colour: str) -> Shape:
        return Box(Rect.around(*at, share * self._height, share * self._height), share * self._height / 2, colour)

    def _content(self, at: Point, content: str, theme: Theme) -> list[Shape]:
        (x, y), weight = at, max(1, 0.12 * self._width)
        if content == "X":
            arm, stroke = 0.24 * self._width, Stroke(theme.max, weight)
            return [
                Line((x - arm, y - arm), (x + arm, y + arm), stroke),
                Line((x - arm, y + arm), (x + arm, y - arm), stroke),
            ]
        if content == "O":
            across = 0.58 * self._width
            return [Box(Rect.around(x, y, across, across), across / 2, None, Stroke(theme.min, weight))]
        if content == MATCH:
            reach = 0.32 * self._height
            stick = Line((x, y - reach), (x, y + reach), Stroke(theme.edge, 0.1 * self._height))
            return [stick, self._dot((x, y - 0.9 * reach), 0.22, theme.cut)]
        if content.isspace():
            return []
        # A cell must never look empty because its letter is too small to write.
        return [label(content, at, 0.75 * self._width, theme.ink, self._width) or self._dot(at, 0.4, theme.ink)]


def board_shapes(tree: Tree, path: NodePath, within: Rect, largest_cell: float, theme: Theme) -> list[Shape]:
    board, marked, game = tree[path].board, _last_move(tree, path), game_of(tree)
    if game and game.rows_can_wrap and board.count("/") >= _MOST_ROWS:
        board, marked = _wrapped(board, marked)
    return BoardView(board, within, largest_cell, marked).shapes(theme, _winning_lines(tree, path))


def _wrapped(board: str, marked: Sequence[Cell]) -> tuple[str, list[Cell]]:
    """Set the lower half of a board's rows beside the upper half, and move the marked cells with them."""
    rows = board.split("/")
    half = (len(rows) + 1) // 2
    shift = max(map(len, rows[:half])) + 2
    pairs = zip_longest(rows[:half], rows[half:], fillvalue="")
    cells = [Cell(cell.row - half, cell.column + shift) if cell.row >= half else cell for cell in marked]
    return "/".join(upper.ljust(shift) + lower for upper, lower in pairs), cells


class LargeBoard(NamedTuple):
    shapes: list[Shape]
    view: BoardView


def large_board(tree: Tree, path: NodePath, rect: Rect, theme: Theme, before: str = "") -> LargeBoard:
    """A board with its coordinates. For the root, `before` is the board that its last move was played on."""
    axes = Axes([], [])
    if found := game_at(tree, path):
        game, position = found
        axes = game.axes(position)
    size = 11 * max(1, rect.height / 190)
    left = max((text_width(words, size, bold=False) + 10 for words in axes.rows), default=0)
    room = rect._replace(left=rect.left + left, bottom=rect.bottom - (size + 5 if axes.columns else 0)).grown(-5)
    marked = last_move(before, tree[path].board) if before else _last_move(tree, path)
    view = BoardView(tree[path].board, room, _LARGEST_CELL * size / 11, marked)
    rim = Stroke(theme.of(tree.player(path)) if tree[path].children else theme.edge, 1.6 * theme.weight)
    shapes: list[Shape | None] = [Box(view.rect.grown(4), 7, theme.paper, rim)]
    shapes += view.shapes(theme, _winning_lines(tree, path))
    for row, words in enumerate(axes.rows):
        at = (view.rect.left - 9, view.centre_of(Cell(row, 0))[1])
        fitting = min(size, view.rect.height / view.grid.rows)
        shapes.append(label(words, at, fitting, theme.muted, left, bold=False, side=-1))
    for column, words in enumerate(axes.columns):
        at = (view.centre_of(Cell(0, column))[0], view.rect.bottom + 7 + size / 2)
        shapes.append(label(words, at, size, theme.muted, 2 * size, bold=False))
    return LargeBoard(list(filter(None, shapes)), view)


def _last_move(tree: Tree, path: NodePath) -> Sequence[Cell]:
    before = tree[path[:-1]].board
    return last_move(before, tree[path].board) if path and before else ()


def _winning_lines(tree: Tree, path: NodePath) -> list[tuple[Cell, Cell]]:
    """Ask the game for its winning lines. The board alone cannot say: in Hexapawn, three in a row is the start."""
    if tree[path].value is not None and (found := game_at(tree, path)):
        game, position = found
        return game.winning_lines(position)
    return []
