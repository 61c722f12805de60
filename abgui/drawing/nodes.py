"""How one node looks (filled when exact, hollow when only bounded, dashed when skipped)."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from abgui.drawing import layout
from abgui.drawing.boards import board_shapes
from abgui.drawing.layers import Layers, Spot
from abgui.drawing.layout import VALUE_SIZE, Widths, is_drawn_as_leaf
from abgui.drawing.node_labels import NodeLabels
from abgui.drawing.scene import Scene
from abgui.drawing.shapes import SMALLEST, Box, Polygon, Rect, Shape, Stroke, label, text_width
from abgui.drawing.theme import Theme, washed_out
from abgui.explain import terms
from abgui.search import Closing, Opening, Relation, Sign
from abgui.tree import CHANCE, Player, Seat, Turn
from abgui.tree.folding import in_sight
from abgui.tree.probabilities import Shares, shares_of

_ROOM_IN_CIRCLE = 48
_SMALLEST_WITH_A_SIGN = 0.5  # the scale of a leaf that has room for ≈ before its estimate
# The corners of each player's shape, in a square of side 1: two triangles, a square, a diamond, a house, an hourglass.
_SEAT_SHAPES = (
    ((0.5, 0), (1, 1), (0, 1)),
    ((0.5, 1), (1, 0), (0, 0)),
    ((0.08, 0), (0.92, 0), (0.92, 1), (0.08, 1)),
    ((0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5)),
    ((0.5, 0), (1, 0.45), (0.82, 1), (0.18, 1), (0, 0.45)),
    ((0.05, 0), (0.95, 0), (0.66, 0.5), (0.95, 1), (0.05, 1), (0.34, 0.5)),
)


def player_shape(rect: Rect, player: Turn, squares: bool, fill: str | None, stroke: Stroke | None) -> Shape:
    if isinstance(player, Seat):
        corners = ((rect.left + x * rect.width, rect.top + y * rect.height) for x, y in _SEAT_SHAPES[player - 1])
        return Polygon(tuple(corners), fill, stroke)
    if player is CHANCE:
        return _chance_shape(rect, squares, fill, stroke)
    if squares:
        return Box(rect, rect.width / player.pick(30, 2), fill, stroke)
    apex, base = player.pick((rect.top, rect.bottom), (rect.bottom, rect.top))
    return Polygon(((rect.centre[0], apex), (rect.right, base), (rect.left, base)), fill, stroke)


def _chance_shape(rect: Rect, squares: bool, fill: str | None, stroke: Stroke | None) -> Shape:
    """A chance node is a circle or, where circles are MIN's, a diamond."""
    (x, y), half = rect.centre, rect.height / 2
    if squares:
        reach = 1.25 * half
        return Polygon(((x, rect.top), (x + reach, y), (x, rect.bottom), (x - reach, y)), fill, stroke)
    return Box(Rect.around(x, y, rect.height, rect.height), half, fill, stroke)


def halo(theme: Theme, scale: float, *, is_best: bool) -> list[Stroke]:
    """The outlines behind a node of the best line, or else behind the node that the search is at."""
    if is_best:
        return [Stroke(theme.best, 3 + 6 * scale), Stroke(theme.paper, 1 + 3.5 * scale)]
    return [Stroke(theme.halo, 4 + 8 * scale)]


class _Look(NamedTuple):
    fill: str
    stroke: Stroke
    ink: str


class NodeArtist:
    def __init__(self, scene: Scene, widths: Widths, layers: Layers, view: Rect) -> None:
        self._view = view
        self._gap = widths.name_gap
        self._clear_of_base = widths.node / 2 + 3
        self._room_in_triangle = widths.node * layout.SHARE_OF_A_TRIANGLE
        self._scene = scene
        self._layers = layers
        self._theme = scene.theme
        self._say = scene.say
        self._step = scene.step
        self._current = in_sight(scene.tree, scene.step.visit.path, scene.folds) if scene.step else None
        self._has_no_value = scene.tree.searched.root.empty == scene.tree.searched.root.leaves
        self._beside = NodeLabels(scene, layers)
        self._cell = widths.frame.cell if widths.frame else 0

    def draw(self, spot: Spot) -> None:
        step = self._step
        is_best = isinstance(step, Closing) and spot.active
        if is_best or (spot.path == self._current and not isinstance(step, Opening)):
            for stroke in halo(self._theme, spot.place.scale, is_best=is_best):
                self._layers.nodes.append(self.outline(spot, None, stroke))
        if spot.place.shows_board:
            self._board(spot)
        elif is_drawn_as_leaf(spot.node, len(spot.path)):
            self._leaf(spot)
        elif spot.player is CHANCE:
            self._chance(spot)
        else:
            self._inner(spot, spot.player)
        if shares := self._wrong_shares(spot):
            self._beside.wrong_sum(spot, shares)
        if spot.is_read and spot.visit and self._scene.tree.settings.is_negamax:
            self._beside.returned(spot)

    def _wrong_shares(self, spot: Spot) -> Shares | None:
        """The probabilities of a chance node, if they do not add up."""
        if spot.player is not CHANCE or not spot.node.children:
            return None
        shares = shares_of(self._scene.tree[spot.path])
        return None if shares.add_up else shares

    def outline(self, spot: Spot, fill: str | None, stroke: Stroke | None) -> Shape:
        if spot.place.shows_board:
            return Box(spot.place.body, 6 * spot.place.scale, fill, stroke)
        if is_drawn_as_leaf(spot.node, len(spot.path)):
            return Box(spot.place.body, 8 * spot.place.scale, fill, stroke)
        return player_shape(spot.place.body, spot.player, self._scene.squares, fill, stroke)

    def _as_read(self, spot: Spot) -> tuple[_Look, str]:
        """The look and the text of a leaf of the search. An estimate is never filled as darkly as a true value."""
        theme, node = self._theme, spot.node
        number = node.value if node.estimate is None else node.estimate
        width = max(1, 1.5 * spot.place.scale) * theme.weight
        if spot.path == self._scene.unknown:
            return _Look(theme.paper, Stroke(theme.ink, 2 * width), theme.ink), "x"
        is_wanted = self._scene.asks_for_values and not spot.skipped
        if is_wanted if number is None else not self._scene.tree.settings.allows(number):
            look = _Look(theme.cut_wash, Stroke(theme.cut, width), theme.cut)
        elif spot.skipped:
            look = _Look(theme.paper, Stroke(theme.faded, width, dashed=True), theme.muted)
        elif spot.visit and node.value is None:
            look = _Look(theme.faint, Stroke(theme.leaf, 1.4 * width), theme.ink)
        elif spot.visit:
            look = _Look(theme.leaf, Stroke(theme.leaf, width), theme.paper)
        else:
            look = _Look(theme.paper, Stroke(theme.edge, width), theme.ink)
        if self._scene.hides_unread and self._scene.trace and not spot.visit:
            return look, ""
        is_left_out = spot.place.shows_board or self._has_no_value  # on purpose, for a student to work out
        if number is None and is_left_out and not (self._scene.trace or is_wanted):
            return look, ""
        words = "?" if number is None else self._say.number(number)
        is_estimate = node.estimate is not None or bool(self._scene.tree[spot.path].children)
        sign = "≈\N{NARROW NO-BREAK SPACE}" if spot.place.shows_board else "≈"
        return look, sign + words if is_estimate else words

    def _as_searched(self, spot: Spot) -> tuple[_Look, str]:
        theme, colour = self._theme, self._theme.of(spot.player)
        width = max(1, 1.8 * spot.place.scale) * theme.weight
        if shares := self._wrong_shares(spot):
            return _Look(theme.cut_wash, Stroke(theme.cut, width), theme.cut), "Σ " + self._say.number(shares.typed)
        relations: Sequence[Relation] = []
        if spot.visit:
            relations = spot.visit.side.relations(spot.visit.known_at(self._scene.number).relations())
        signs = terms.SIGNS | {Sign.EQUAL: ""}
        if handwriting := self._scene.handwriting:  # It is not filled in, since it may be wrong.
            relations, signs = handwriting.values.get(spot.path, ()), terms.SIGNS
            fill, ink = theme.paper, theme.ink
        elif any(relation.sign is Sign.EQUAL for relation in relations):
            fill, ink = colour, theme.paper
        else:
            fill, ink = theme.paper, colour
        stroke = Stroke(theme.faded, width, dashed=True) if spot.skipped else Stroke(colour, width)
        return _Look(fill, stroke, ink), " ".join(signs[sign] + self._say.number(value) for sign, value in relations)

    def _leaf(self, spot: Spot) -> None:
        place, (look, words) = spot.place, self._as_read(spot)
        self._layers.nodes.append(self.outline(spot, look.fill, look.stroke))
        if VALUE_SIZE * place.scale < SMALLEST:
            return
        room, size = place.body.width - 6 * place.scale, VALUE_SIZE * place.scale
        if spot.node.estimate is not None:
            size = max(0.85 * size, SMALLEST)
            if place.scale < _SMALLEST_WITH_A_SIGN:  # The row's chip and the pale fill still say what it is.
                words = words.removeprefix("≈")
        written = partial(label, words, place.body.centre, size, look.ink, room)
        self._layers.write(written(bold=not spot.skipped) or written(bold=False))
        self._beside.name_under(spot, place.y + layout.LEAF_NAME_LANE * place.scale)

    def _inner(self, spot: Spot, player: Player) -> None:
        place = spot.place
        towards_base = place.scale * player.pick(1, -1)
        y, room = place.y + 15 * towards_base, self._room_in_triangle
        if self._scene.squares:
            y, room = place.y, _ROOM_IN_CIRCLE
        self._body(spot, y, room, place.y + 17 * towards_base)
        if VALUE_SIZE * place.scale >= SMALLEST:
            self._beside.name_beside(spot, self._gap, place.y - 14 * towards_base)
            self._beside.estimate(spot, self._clear_of_base, place.y + 13 * towards_base)
            self._beside.badge(spot, self._gap, towards_base, place.y + layout.BADGE_LANE_TOP * place.scale)

    def _chance(self, spot: Spot) -> None:
        place, scale = spot.place, spot.place.scale
        plate = self._body(spot, place.y, _ROOM_IN_CIRCLE, place.y + 12 * scale)
        clear_of_the_value = max(layout.CHANCE_NAME_GAP - 3, plate.width / 2 / scale + 3 if plate else 0)
        if VALUE_SIZE * scale >= SMALLEST:
            self._beside.name_beside(spot, layout.CHANCE_NAME_GAP, place.y - 17 * scale)
            self._beside.estimate(spot, clear_of_the_value, place.y + 21 * scale)
            self._beside.badge(spot, layout.CHANCE_NAME_GAP, scale, place.y + layout.BADGE_LANE_TOP * scale)

    def _body(self, spot: Spot, y: float, inside: float, y_if_wider: float) -> Rect | None:
        """Draw an inner node and its value. A value wider than the room `inside` goes on a plate, which is returned."""
        place = spot.place
        look, words = self._as_read(spot) if spot.is_read else self._as_searched(spot)
        self._layers.nodes.append(self.outline(spot, look.fill, look.stroke))
        size = VALUE_SIZE * place.scale
        if not words or size < SMALLEST:
            return None
        if text_width(words, layout.SMALLEST_IN_A_NODE) <= inside + 0.01:
            self._layers.write(label(words, (place.x, y), size, look.ink, inside * place.scale))
            return None
        room = place.right - place.left - 4 * place.scale
        rim = look.stroke
        if spot.player is CHANCE and look.fill == rim.colour:  # It would merge with the circle.
            rim = rim._replace(colour=self._theme.paper)
        return self._layers.tag(words, (place.x, y_if_wider), size * 0.78, room, look.ink, look.fill, rim)

    def _board(self, spot: Spot) -> None:
        """Draw a node as its board. The value then stands on a plate that looks as the node would have."""
        place, scale, theme = spot.place, spot.place.scale, self._theme
        look, words = self._as_read(spot) if spot.is_read else self._as_searched(spot)
        self._layers.nodes.append(self.outline(spot, theme.paper, look.stroke))
        within, inks = place.body.grown(-layout.BOARD_PADDING * scale), washed_out(theme) if spot.skipped else theme
        if within.overlaps(self._view):
            self._layers.nodes += board_shapes(self._scene.tree, spot.path, within, self._cell * scale, inks)
        gap = place.body.width / 2 / scale + layout.BOARD_NAME_GAP
        if spot.is_read:
            self._plate(spot, look, words, None)
        if not spot.node.children:
            self._beside.name_under(spot, place.body.bottom + 35 * scale)
            return
        self._beside.name_beside(spot, gap, place.y - 11 * scale)
        x = place.x - self._scene.tree.settings.way * (gap + 6) * scale
        sign = Rect.around(x, place.y + 9 * scale, 10 * scale, 9 * scale)
        colour = theme.faded if spot.skipped else theme.of(spot.player)
        self._layers.nodes.append(player_shape(sign, spot.player, self._scene.squares, colour, Stroke(colour, scale)))
        if not spot.is_read:
            self._beside.estimate(spot, gap, place.y + 24 * scale)
            self._beside.badge(spot, gap, scale, place.body.bottom + 20 * scale)
            if not self._badge_says_it(spot):
                self._plate(spot, look, words, gap)

    def _badge_says_it(self, spot: Spot) -> bool:
        """Whether the node's badge already gives its bound, as α ≥ 3 gives ≥3."""
        trace, number = self._scene.trace, self._scene.number
        has_a_badge = spot.path in self._layers.badge_rects
        if not (has_a_badge and trace and spot.visit and trace.notation.letters_mean_own_bounds):
            return False
        signs = [relation.sign for relation in spot.visit.known_at(number).relations()]
        return signs == [Sign.assuring(spot.visit.player)]

    def _plate(self, spot: Spot, look: _Look, words: str, gap: float | None) -> None:
        """Put a board's value on a plate: beside it if there is a `gap` and room, and otherwise under it."""
        place, scale = spot.place, spot.place.scale
        size, span = max(layout.PLATE_SIZE * scale, SMALLEST), place.right - place.left
        text = label(words, (0, 0), size, look.ink, span - 14 * scale, bold=not spot.skipped)
        if text is None:
            return
        width = max(text.rect.width + 12 * scale, 30 * scale)
        if gap is None:
            x, y = place.x, place.body.bottom + 14 * scale
        elif gap * scale + width < span / 2:
            x, y = place.x + self._scene.tree.settings.way * (gap * scale + width / 2), place.y + 13 * scale
        else:
            x, y = place.x, place.body.bottom + 8 * scale
        rect = self._layers.value_rects[spot.path] = Rect.around(x, y, width, 21 * scale)
        rim = look.stroke._replace(width=max(1, 1.2 * scale))
        self._layers.labels.append(Box(rect, (6 if spot.is_read else 10.5) * scale, look.fill, rim))
        self._layers.write(text._replace(rect=Rect.around(x, y, text.rect.width, text.rect.height)))
