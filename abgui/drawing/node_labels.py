"""What is written around a node: its name, its estimate, its α and β, and a sum that is wrong."""

from collections.abc import Callable
from functools import partial

from abgui.drawing.layers import Layers, Spot
from abgui.drawing.layout import NAME_SIZE, NOTE_SIZE, VALUE_SIZE
from abgui.drawing.scene import Scene
from abgui.drawing.shapes import LINE_HEIGHT, SMALLEST, Box, Point, Rect, Stroke, Text, label, name_lines, text_width
from abgui.explain import terms
from abgui.search import Closing, Sign
from abgui.search.notations import ShownBound
from abgui.search.sides import side_on_level
from abgui.support.message import formula, msg
from abgui.tree import CHANCE, Player
from abgui.tree.probabilities import Shares
from abgui.tree.values import rounded


class NodeLabels:
    def __init__(self, scene: Scene, layers: Layers) -> None:
        self._scene = scene
        self._layers = layers
        self._theme = scene.theme
        # Badges go on the side that the search moves towards, where the arrow of a cut comes from.
        self._side = scene.tree.settings.way

    def name_under(self, spot: Spot, y: float) -> None:
        place = spot.place
        size, room = self._name_size(spot, NAME_SIZE - 1) * place.scale, place.right - place.left - 4 * place.scale
        self._name(spot, (place.x, y), partial(label, size=size, colour=self._theme.muted, room=room, bold=False))

    def _name_size(self, spot: Spot, usual: float) -> float:
        scene = self._scene
        is_large = (scene.large_letters or scene.is_narrow) and len(scene.names.on_the_tree(spot.path)) <= 2
        return VALUE_SIZE if is_large else usual

    def name_beside(self, spot: Spot, gap: float, y: float) -> None:
        place = spot.place
        room = (place.right - place.left) / 2 - (gap + 1) * place.scale
        ink = self._theme.muted if spot.skipped else self._theme.ink
        # While its value can be read, the text may speak of it by name.
        size = max(self._name_size(spot, NAME_SIZE) * place.scale, SMALLEST)
        at = (place.x - self._side * gap * place.scale, y)
        self._name(spot, at, partial(label, size=size, colour=ink, room=room, side=-self._side))

    def _name(self, spot: Spot, at: Point, lettered: Callable[[str, Point], Text | None]) -> None:
        """Write a name. Two lines hang from the place of one under a leaf, and straddle it beside an inner node."""
        if not self._scene.trimmings.letters:
            return
        lines = name_lines(self._scene.names.on_the_tree(spot.path))
        first = (1 - len(lines)) / 2 if spot.node.children else 0
        for rank, line in enumerate(lines):
            if text := lettered(line, (at[0], at[1] + (first + rank) * NAME_SIZE * LINE_HEIGHT * spot.place.scale)):
                self._layers.write(text)
                self._layers.name_rects.setdefault(spot.path, text.rect)

    def estimate(self, spot: Spot, gap: float, y: float) -> None:
        """Write beside a node an estimate that is not read at this depth, a sum so far, or a fraction's decimal."""
        words, place = self._about(spot), spot.place
        if not words:
            return
        size = NOTE_SIZE * place.scale
        room = (place.right - place.left) / 2 - (gap + 1) * place.scale
        at = (place.x - self._side * gap * place.scale, y)
        self._layers.write(label(words, at, size, self._theme.muted, room, side=-self._side))

    def _about(self, spot: Spot) -> str:
        scene = self._scene
        if spot.is_read:
            return ""
        visit = spot.visit
        if visit and visit.kind is CHANCE and visit.searched_by(scene.number) and scene.number < visit.end:
            return "Σ " + scene.say.number(visit.best_at(scene.number))
        if scene.tree.root.estimates:
            estimate = None if spot.node.estimate is None else scene.own_estimate(spot.path)
            return "" if estimate is None else scene.say(terms.about(estimate))
        exact = visit.known_at(scene.number).exact if visit and scene.tree.has_chance else None
        near = None if exact is None else rounded(exact)
        if near is None:
            return ""
        return scene.say(formula("({near})", near=near))

    def returned(self, spot: Spot) -> None:
        """Write under a leaf that has been read what negamax makes of it."""
        place, visit = spot.place, spot.visit
        if visit and visit.node.score is not None:
            words = "→ " + self._scene.say.number(visit.side.value(visit.value))
            at = (place.x, place.body.bottom + (51 if place.shows_board else 35) * place.scale)
            room = place.right - place.left - 4 * place.scale
            self._layers.write(label(words, at, NAME_SIZE * place.scale, self._theme.of(visit.side.player), room))

    def wrong_sum(self, spot: Spot, shares: Shares) -> None:
        """Write under a chance node by how much its probabilities miss 1."""
        if shares.typed == 1:
            words = msg("none left to share")
        else:
            words = msg("{gap} too much") if shares.typed > 1 else msg("{gap} missing")
        place, theme = spot.place, self._theme
        at, room = (place.x, place.body.bottom + 16 * place.scale), place.right - place.left - 4
        text = self._scene.say(words.fill(gap=shares.gap))
        self._layers.tag(text, at, NOTE_SIZE * place.scale, room, theme.cut, theme.cut_wash, Stroke(theme.cut, 1))

    def _bounds(self, spot: Spot) -> list[ShownBound]:
        scene = self._scene
        if scene.handwriting:
            ends = scene.handwriting.ends
            side = side_on_level(scene.tree, len(spot.path))
            written = [each for each in Player if (spot.path, each) in ends]
            return [ShownBound(each, Sign.EQUAL, ends[spot.path, each], owner=side.end(each)) for each in written]
        if scene.trace and scene.step and spot.visit:
            return scene.trace.notation.badge(spot.visit, scene.step, scene.decided)
        return []

    def badge(self, spot: Spot, gap: float, towards_base: float, under: float) -> None:
        """α and β go beside the node's tip if its columns have room, else from the height `under`."""
        place, scale = spot.place, spot.place.scale
        scene, size = self._scene, NOTE_SIZE * scale
        bounds = [] if spot.is_read or size < SMALLEST else self._bounds(spot)
        if not bounds:
            return
        lines = [scene.say(terms.related(terms.LETTERS[bound.player], bound.sign, bound.value)) for bound in bounds]
        if len(lines) > 1:
            lines = [words.replace(" ", "") for words in lines]
        span, height = place.right - place.left, (8 + 15 * len(lines)) * scale
        padding = (10 if len(lines) > 1 else 14) * scale
        width = min(max(text_width(words, size) for words in lines) + padding, span - 4 * scale)
        gap = (gap + 3 * len(lines) - 3) * scale
        if gap + width < span / 2:
            x = place.x + self._side * (gap + width / 2)
            y = place.y - (12 + 4 * len(lines)) * towards_base
        else:
            x, y = place.x, under + height / 2
        rect = Rect.around(x, y, width, height)
        active = spot.active and scene.step is not None and not isinstance(scene.step, Closing)
        rim = Stroke(self._theme.of(spot.player), 1.4 * scale) if active else Stroke(self._theme.border, scale)
        self._layers.labels.append(Box(rect, (11.5 if len(lines) == 1 else 7) * scale, self._theme.paper, rim))
        self._layers.badge_rects[spot.path] = rect
        for rank, (bound, words) in enumerate(zip(bounds, lines, strict=True)):
            at = (x, rect.top + (11.5 + 15.1 * rank) * scale)
            self._layers.write(label(words, at, size, self._theme.of(bound.owner or bound.player), width - 6 * scale))
