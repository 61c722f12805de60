"""The board of a node, with its last move and any winning line: small in the tree, or large with its coordinates."""

from collections.abc import Sequence
from itertools import zip_longest

from abgui.drawing.boards import BoardView
from abgui.drawing.lettering import label, text_width
from abgui.drawing.shapes import Box, Rect, Shape, Stroke
from abgui.drawing.theme import Theme
from abgui.games.catalogue import game_at, game_of
from abgui.games.game import Axes
from abgui.tree.boards import Cell, last_move
from abgui.tree.tree import NodePath, Tree

_LARGEST_CELL = 52
_MOST_ROWS = 3  # of matches, that can be made out in a node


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


def large_board(tree: Tree, path: NodePath, rect: Rect, theme: Theme) -> list[Shape]:
    axes = Axes([], [])
    if found := game_at(tree, path):
        game, position = found
        axes = game.axes(position)
    size = 11 * max(1, rect.height / 190)
    left = max((text_width(words, size, bold=False) + 10 for words in axes.rows), default=0)
    room = rect._replace(left=rect.left + left, bottom=rect.bottom - (size + 5 if axes.columns else 0)).grown(-5)
    view = BoardView(tree[path].board, room, _LARGEST_CELL * size / 11, _last_move(tree, path))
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
    return list(filter(None, shapes))


def _last_move(tree: Tree, path: NodePath) -> Sequence[Cell]:
    before = tree[path[:-1]].board
    return last_move(before, tree[path].board) if path and before else ()


def _winning_lines(tree: Tree, path: NodePath) -> list[tuple[Cell, Cell]]:
    """Ask the game for its winning lines. The board alone cannot say: in Hexapawn, three in a row is the start."""
    if tree[path].value is not None and (found := game_at(tree, path)):
        game, position = found
        return game.winning_lines(position)
    return []
