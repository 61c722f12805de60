"""Where nodes go in a picture. There is no layout pass: every leaf has a column, every level a row.

A node's labels stay within its own columns, in lanes of their own, which is why none overlap.
The one exception is in `Layout.place_child`.
"""

from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from abgui.drawing.boards import grid_of
from abgui.drawing.scene import Scene
from abgui.drawing.shapes import Rect, name_lines, text_width
from abgui.explain.language import Language
from abgui.explain.terms import about
from abgui.tree import CHANCE, INF, Node, NodePath, Tree, Value
from abgui.tree.navigation import column
from abgui.tree.probabilities import shares_of
from abgui.tree.values import Payoffs, is_finite, spell

# Sizes at scale 1. Lanes are distances below the centre of a node.
ROW = 150
NODE_WIDTH, NODE_HEIGHT = 70, 56
LEAF_SIZE = 44
LEAF_NAME_LANE = 37
BADGE_LANE_TOP = 32
CUT_LABEL_LANE = 80
CUT_MARK_LANE = 86
EDGE_LABEL_LANE = 104
ABOVE_ROOT, BELOW_LEAVES = 52, 76
VALUE_SIZE, NAME_SIZE, NOTE_SIZE = 19, 15, 12.5
PAYOFF_SIZE, PLATE_SIZE = 17, 15  # A board's value stands on a plate.

_COLUMN, _WIDEST_COLUMN = 80, 260
_NODES_MEASURED = 1500
_SHARE_FOR_A_LONE_LEAF = 0.65  # On a phone, the node above it is drawn smaller, rather than the whole tree.
SMALLEST_IN_A_NODE = 0.72 * VALUE_SIZE
SHARE_OF_A_TRIANGLE = 0.54  # of its base, that is left for text
_WIDEST_TRIANGLE = 130
CHANCE_NAME_GAP, _FOR_A_CHANCE_NODE = 33, 156  # That has room for (7.67) beside it.
_FOR_AN_AVERAGE = 48  # of one player's payoffs

_LARGEST_BOARD, _BOARD_IN_A_CLOSE_UP = (104, 68), (92, 60)  # With the second, Connect Four fits an upright page.
_LARGEST_CELL, _LARGEST_MATCH, _SMALLEST_CELL = 18, 30, 4.5
_SMALLEST_BOARD_SCALE = 0.4  # Below it, the value that goes with a board cannot be read.
BOARD_PADDING, BOARD_NAME_GAP, _FOR_A_BADGE = 3, 7, 76


class BoardSize(NamedTuple):
    """The size that all the boards of a tree are drawn at."""

    width: float
    height: float
    cell: float  # at most
    smallest_scale: float = _SMALLEST_BOARD_SCALE

    def is_legible(self, board: str, scale: float) -> bool:
        """Whether a board can be made out at this scale. If not, its node falls back to the usual shape."""
        cell = min(self.cell, grid_of(board).cell_height(self.width, self.height))
        return scale >= self.smallest_scale and cell * scale >= _SMALLEST_CELL


class Widths(NamedTuple):
    column: float
    node: float
    name_gap: float  # from the middle of a node to its name: a triangle leaves room beside its tip
    frame: BoardSize | None = None
    plain_row: float = ROW  # where there are no boards
    leaf: float = LEAF_SIZE  # that is needed to read one

    @property
    def narrowest(self) -> float:
        """The room that an inner node needs with a one-letter name."""
        return max(_COLUMN, 2 * self.name_gap + 30, self.node + 8)

    @property
    def lane_shift(self) -> float:
        """How much lower the lanes are, to leave room for a board and the value under it."""
        return self.frame.height / 2 - 13 if self.frame else 0

    @property
    def row(self) -> float:
        if not self.frame:
            return self.plain_row
        return max(ROW, EDGE_LABEL_LANE + self.lane_shift + 14 + self.frame.height / 2)

    @property
    def below_leaves(self) -> float:
        return self.frame.height / 2 + 60 if self.frame else BELOW_LEAVES


def payoff_cells(payoffs: Payoffs) -> list[float]:
    """The width of the cell that holds each payoff."""
    return [max(26, text_width(spell(payoff).replace("-", "−"), PAYOFF_SIZE) + 11) for payoff in payoffs]


def _leaf_width(leaf: Node) -> float:
    if leaf.payoffs:
        return sum(payoff_cells(leaf.payoffs))
    digits = "" if leaf.score is None or leaf.score in (INF, -INF) else spell(leaf.score).replace("-", "−")
    if leaf.estimate is not None:
        return max(LEAF_SIZE, text_width("≈" + digits, VALUE_SIZE - 5) + 8)
    return max(LEAF_SIZE, text_width(digits, VALUE_SIZE - 2) + 10)


def edge_words(node: Node, probability: Value | None, say: Language) -> str:
    """The label of the edge into a node: `left`, `1/2`, or `heads (1/2)`."""
    if probability is None:
        return node.move
    return f"{node.move} ({say.number(probability)})" if node.move else say.number(probability)


def _board_size(boards: set[str], room: tuple[int, int]) -> BoardSize | None:
    if not boards:
        return None
    grids = set(map(grid_of, boards))
    has_matches = any(grid.aspect < 1 for grid in grids)
    largest = _LARGEST_MATCH if has_matches else _LARGEST_CELL
    cells = {grid: min(largest, grid.cell_height(*room)) for grid in grids}
    width = max(grid.columns * grid.aspect * cell for grid, cell in cells.items()) + 2 * BOARD_PADDING
    height = max(grid.rows * cell for grid, cell in cells.items()) + 2 * BOARD_PADDING
    return BoardSize(max(width, LEAF_SIZE), max(height, LEAF_SIZE), max(cells.values()))


def _triangles(scene: Scene) -> Widths:
    """Size the triangles to hold any leaf's value as a bound, so that they never change from step to step."""
    nodes = [node for _, node in islice(scene.tree.root.walk(), _NODES_MEASURED)]
    values = {value for node in nodes for value in (node.value, node.estimate) if value is not None}
    needed = [text_width("≤" + scene.say.number(value), SMALLEST_IN_A_NODE) / SHARE_OF_A_TRIANGLE for value in values]
    width = max([NODE_WIDTH, *(each for each in needed if each <= _WIDEST_TRIANGLE)])
    return Widths(0, width, 19 * width / NODE_WIDTH)


def measure(scene: Scene, *, widest: float = _WIDEST_COLUMN, tight: bool = False, for_boards: bool = True) -> Widths:
    """Find widths that hold the labels and the boards. In a large tree, the first nodes stand for the rest."""
    widths = Widths(0, NODE_HEIGHT, 32) if scene.squares else _triangles(scene)
    root = scene.laid_out.root
    if scene.tree.players:
        widths = Widths(
            0, NODE_WIDTH, 28, leaf=max(_leaf_width(node) for _, node in islice(root.walk(), _NODES_MEASURED))
        )
    boards = {node.board for _, node in islice(root.walk(lambda node: node.boards), _NODES_MEASURED)} - {""}
    room = _BOARD_IN_A_CLOSE_UP if scene.is_narrow and scene.folds else _LARGEST_BOARD
    frame = None if scene.tree.players else _board_size(boards, room)
    column, air = (0.0, 6) if tight else (widths.narrowest, 20)
    if frame and root.boards == root.size and not tight:
        column, air = 0, 14
    returned = _widest_change_of_sign(scene) if scene.tree.settings.is_negamax else ""
    for path, node in islice(root.walk(), _NODES_MEASURED):
        lines = name_lines(scene.names.on_the_tree(path) if scene.trimmings.letters else "")
        name = max(text_width(line, NAME_SIZE, bold=bool(node.children)) for line in lines)
        estimate = 0.0
        if node.children and node.estimate is not None and not (node.board and scene.tree.game):
            estimate = text_width(scene.say(about(node.estimate)), NOTE_SIZE)
        is_folded = path in scene.folds  # Where room is short, its board is the first to go.
        if frame and node.board and for_boards and not (tight and is_folded):
            beside = frame.width + 2 * (max(name, estimate, 12) + BOARD_NAME_GAP + 2)
            own = beside if node.children else max(name + 8, frame.width + air + 2)
        elif node.children:
            own = max(2 * (name + widths.name_gap + 2), widths.node + 2 * (estimate + 4), widths.narrowest)
        else:
            own = max(name + 8, _leaf_width(node) + air)
        if scene.is_narrow and node.children and node.leaves == 1 and not (node.board or is_folded):
            own *= _SHARE_FOR_A_LONE_LEAF
        column = max(column, max(own, text_width(node.move + returned, NOTE_SIZE) + 16) / node.leaves)
        if node.children and scene.tree.player(path) is CHANCE:
            column = max(column, _column_under_chance(scene, node, name))
    return widths._replace(column=min(column, widest), frame=frame)


def _widest_change_of_sign(scene: Scene) -> str:
    root = scene.tree.searched.root
    digits = max(
        (spell(end).lstrip("-") for end in (root.least, root.greatest) if is_finite(end)), key=len, default="0"
    )
    return f" −(−{digits})={digits}"


def _column_under_chance(scene: Scene, node: Node, name_width: float) -> float:
    """The column width that a chance node needs for its own labels and for its probabilities."""
    shares = shares_of(node)
    column = max(_FOR_A_CHANCE_NODE, 2 * (name_width + CHANCE_NAME_GAP + 2)) / node.leaves
    column = max(column, _FOR_AN_AVERAGE * len(scene.tree.players) / node.leaves)
    for child in node.children[:_NODES_MEASURED]:
        words = edge_words(child, shares.of(child), scene.say)
        column = max(column, (text_width(words, NOTE_SIZE) + 16) / child.leaves)
    return column


class Place(NamedTuple):
    """Where a node is in the picture: its centre, the columns that it spans, and the scale that it is drawn at."""

    x: float
    y: float
    left: float
    right: float
    scale: float
    body: Rect
    shows_board: bool = False


@dataclass(frozen=True)
class Layout:
    """Columns shrink with `zoom` and rows with `scale`, so that a wide tree keeps its top nodes readable."""

    widths: Widths
    zoom: float = 1
    scale: float = 1
    x: float = 0  # the left edge of the first column
    y: float = 0  # the centre of the root's row

    @property
    def column(self) -> float:
        return self.widths.column * self.zoom

    @property
    def row(self) -> float:
        return self.widths.row * self.scale

    def lane(self, parent: Place, lane: float) -> float:
        return parent.y + (lane + self.widths.lane_shift) * self.scale

    def place_child(self, parent: Node, index: int, first_column: int, depth: int) -> Place:
        """Place a child. The board of a game that ends early, in one narrow column, borrows its siblings' room."""
        node, frame = parent.children[index], self.widths.frame
        own = self.place(node, first_column, depth)
        if node.children or not (node.board and frame) or own.shows_board:
            return own

        def spare(neighbour: int) -> float:
            span = parent.children[neighbour].leaves * self.column if 0 <= neighbour < len(parent.children) else 0
            unused = span / 2 - (frame.width / 2 + _FOR_A_BADGE) * self.scale
            return min(max(unused, 0), span / 5, frame.width * self.scale)

        left, right = own.left - spare(index - 1), own.right + spare(index + 1)
        wider = self._place_in(node, left, right - left, depth)
        return wider if wider.shows_board else own

    def place(self, node: Node, first_column: int, depth: int) -> Place:
        return self._place_in(node, self.x + first_column * self.column, node.leaves * self.column, depth)

    def _place_in(self, node: Node, left: float, span: float, depth: int) -> Place:
        x, y = left + span / 2, self.y + depth * self.row
        if node.board and (frame := self.widths.frame):
            scale = min(self.scale, span / (frame.width + (2 * BOARD_NAME_GAP + 28 if node.children else 8)))
            if frame.is_legible(node.board, scale):
                body = Rect.around(x, y, frame.width * scale, frame.height * scale)
                return Place(x, y, left, left + span, scale, body, shows_board=True)
        if is_drawn_as_leaf(node, depth):
            scale = min(self.scale, span / (self.widths.leaf + 6))
            body = Rect.around(x, y, min(_leaf_width(node) * scale, span - 6 * scale), LEAF_SIZE * scale)
        else:
            scale = min(self.scale, span / self.widths.narrowest)
            body = Rect.around(x, y, self.widths.node * scale, NODE_HEIGHT * scale)
        return Place(x, y, left, left + span, scale, body)

    def locate(self, tree: Tree, path: NodePath) -> Place:
        if not path:
            return self.place(tree.root, 0, 0)
        return self.place_child(tree[path[:-1]], path[-1], column(tree, path), len(path))

    def depth_at(self, y: float) -> int:
        return round((y - self.y) / self.row)

    def extent(self, tree: Tree) -> Rect:
        bottom = self.y + tree.root.height * self.row + self.widths.below_leaves * self.scale
        return Rect(self.x, self.y - ABOVE_ROOT * self.scale, self.x + tree.root.leaves * self.column, bottom)


def is_drawn_as_leaf(node: Node, depth: int) -> bool:
    """True for a node with no children, except the lone empty root of a new tree, which is drawn as its player."""
    return not node.children and (depth > 0 or not node.empty)
