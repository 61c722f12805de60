"""How a node of a tree of payoffs looks: its player's shape, and a plate with a cell for each player's number."""

from abgui.drawing import layout
from abgui.drawing.layers import Layers, Spot
from abgui.drawing.layout import PAYOFF_SIZE, is_drawn_as_leaf, payoff_cells
from abgui.drawing.node_labels import NodeLabels
from abgui.drawing.nodes import halo, player_shape
from abgui.drawing.scene import Scene
from abgui.drawing.shapes import SMALLEST, Box, Line, Rect, Shape, Stroke, label
from abgui.tree import CHANCE, Seat
from abgui.tree.probabilities import shares_of
from abgui.tree.values import Payoffs

_PLATE_HEIGHT, SHAPE_SIZE = 28, 40


class PayoffArtist:
    def __init__(self, scene: Scene, layers: Layers) -> None:
        self._scene, self._layers, self._theme = scene, layers, scene.theme
        self._beside = NodeLabels(scene, layers)
        trace = self._trace = scene.payoffs
        self._seat = trace.seat_at_work(scene.number) if trace else None
        self._current = scene.place if scene.number else None

    def draw(self, spot: Spot) -> None:
        is_best = self._scene.is_at_the_result and spot.active
        if is_best or spot.path == self._current:
            for stroke in halo(self._theme, spot.place.scale, is_best=is_best):
                self._layers.nodes.append(self._outline(spot, None, stroke))
        if is_drawn_as_leaf(spot.node, len(spot.path)):
            self._leaf(spot)
        else:
            self._inner(spot)

    def _outline(self, spot: Spot, fill: str | None, stroke: Stroke) -> Shape:
        place = spot.place
        if is_drawn_as_leaf(spot.node, len(spot.path)):
            return Box(place.body, 8 * place.scale, fill, stroke)
        size = SHAPE_SIZE * place.scale
        rect = Rect.around(place.x, place.body.top + size / 2, 1.1 * size, size)
        return player_shape(rect, self._scene.tree.turn(spot.path), False, fill, stroke)

    def _stroke(self, spot: Spot, colour: str) -> Stroke:
        return Stroke(colour, max(1, 1.7 * spot.place.scale) * self._theme.weight)

    def _leaf(self, spot: Spot) -> None:
        scene, theme, place = self._scene, self._theme, spot.place
        is_read = self._trace is not None and self._trace.start(spot.path) <= scene.number
        if not spot.node.payoffs:
            ink, fill = (theme.cut, theme.cut_wash) if scene.asks_for_values else (theme.edge, theme.paper)
            self._layers.nodes.append(self._outline(spot, fill, self._stroke(spot, ink)))
            self._layers.write(label("?", place.body.centre, layout.VALUE_SIZE * place.scale, ink, place.body.width))
        else:
            rim = self._stroke(spot, theme.leaf if is_read else theme.faded if self._trace else theme.edge)
            self._layers.nodes.append(self._outline(spot, theme.faint if is_read else theme.paper, rim))
            if is_read or not (scene.hides_unread and self._trace):
                self._cells(spot, spot.node.payoffs, place.body)
        self._beside.name_under(spot, place.y + layout.LEAF_NAME_LANE * place.scale)

    def _inner(self, spot: Spot) -> None:
        place, theme, turn = spot.place, self._theme, self._scene.tree.turn(spot.path)
        (payoffs, is_final), colour = self._found(spot), theme.of(turn)
        self._layers.nodes.append(self._outline(spot, colour if is_final else theme.paper, self._stroke(spot, colour)))
        self._beside.name_beside(spot, SHAPE_SIZE / 2 + 8, place.body.top + 14 * place.scale)
        if turn is CHANCE and spot.node.children and not (shares := shares_of(spot.node)).add_up:
            self._beside.wrong_sum(spot, shares)
        top = place.body.top + SHAPE_SIZE * place.scale
        if not payoffs:  # The edges start lower, under the plate.
            self._layers.edges.append(
                Line((place.x, top), (place.x, place.body.bottom), Stroke(theme.edge, place.scale))
            )
            return
        width = min(sum(payoff_cells(payoffs)) * place.scale, place.right - place.left - 4 * place.scale)
        plate = Rect.around(place.x, top + (_PLATE_HEIGHT / 2 - 1) * place.scale, width, _PLATE_HEIGHT * place.scale)
        rim = self._stroke(spot, colour)._replace(dashed=not (is_final or self._scene.handwriting))
        self._layers.nodes.append(Box(plate, 6 * place.scale, theme.paper, rim))
        self._layers.value_rects[spot.path] = plate
        self._cells(spot, payoffs, plate)

    def _found(self, spot: Spot) -> tuple[Payoffs, bool]:
        """What stands under an inner node, and whether the search has finished with it."""
        if handwriting := self._scene.handwriting:
            return tuple(value for _, value in handwriting.values.get(spot.path, ())), False
        if not (self._trace and (count := self._trace.searched_by(spot.path, self._scene.number))):
            return (), False
        if count == len(self._scene.tree[spot.path].children):
            return self._trace.payoffs(spot.path), True
        return self._trace.so_far(spot.path, count)[0], False

    def _standing_out(self, spot: Spot) -> Seat | None:
        """The player at work or, at the result, the one who compared this node with its siblings."""
        above = self._scene.tree.turn(spot.path[:-1]) if spot.path and self._scene.is_at_the_result else None
        return above if isinstance(above, Seat) else self._seat

    def _cells(self, spot: Spot, payoffs: Payoffs, plate: Rect) -> None:
        theme, widths, chosen = self._theme, payoff_cells(payoffs), self._standing_out(spot)
        scale, left = plate.width / sum(widths), plate.left
        if PAYOFF_SIZE * scale < SMALLEST:
            return
        for seat, payoff, width in zip(Seat, payoffs, widths, strict=False):
            cell, left = plate._replace(left=left, right=left + width * scale), left + width * scale
            if seat is chosen:
                self._layers.nodes.append(Box(cell.grown(-2 * scale), 5 * scale, theme.of(seat)))
            elif seat - 1 not in (0, chosen):
                rule = (cell.left, cell.top + 6 * scale), (cell.left, cell.bottom - 6 * scale)
                self._layers.nodes.append(Line(*rule, Stroke(theme.faded, max(0.6, scale))))
            ink, words = theme.paper if seat is chosen else theme.of(seat), self._scene.say.number(payoff)
            self._layers.write(label(words, cell.centre, PAYOFF_SIZE * scale, ink, cell.width))
