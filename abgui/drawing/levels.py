"""The band behind each level, and its MAX, MIN or CHANCE chip."""

from abgui.drawing.layers import Layers
from abgui.drawing.layout import Layout
from abgui.drawing.nodes import player_shape
from abgui.drawing.scene import Scene
from abgui.drawing.shapes import Box, Line, Point, Rect, Stroke, label, text_width
from abgui.drawing.theme import washed_out
from abgui.explain.positions import side_at
from abgui.explain.terms import player_name
from abgui.support.message import msg
from abgui.tree import CHANCE
from abgui.tree.navigation import first_on_level

GUTTER, _WIDEST_GUTTER = 96, 190
_NAME_SIZE = 13


def gutter_of(scene: Scene) -> float:
    """The width that the chips take. It grows with the players' names."""
    names = [text_width(name, _NAME_SIZE) + 42 for name in scene.tree.players]
    return min(max([GUTTER, *names]), _WIDEST_GUTTER) if scene.has_chips else 0


def draw_levels(scene: Scene, layout: Layout, layers: Layers, view: Rect) -> None:
    """Draw the bands and the chips. Chips stay at the left of the view, on a gutter that the tree slides under."""
    theme, gutter_right = scene.theme, view.left + gutter_of(scene)
    limit = scene.tree.limit
    layers.back.append(Box(view, 0, theme.paper))
    if scene.has_chips:
        layers.front.append(Box(view._replace(right=gutter_right), 0, theme.paper))
    for depth in range(max(scene.laid_out.root.height, 1)):
        player, y = scene.tree.turn_on(depth), layout.y + depth * layout.row
        top = max(view.top, y - layout.row / 2) if depth else view.top
        band = view._replace(top=top, bottom=min(view.bottom, y + layout.row / 2))
        if band.height <= 0:
            continue
        colour = theme.band(player) if scene.trimmings.bands else theme.paper
        if limit and depth >= limit:  # Nobody chooses there.
            colour = theme.paper
        layers.back.append(Box(band, 0, colour))
        if scene.has_chips:
            layers.front.append(Box(band._replace(right=gutter_right), 0, colour))
            _chip(scene, layers, depth, (view.left + gutter_of(scene) / 2 + 2, y), min(1, layout.row / 32))
        elif scene.trimmings.chips and not (limit and depth >= limit):
            _corner_name(scene, layers, depth, band)
    if limit and limit < scene.laid_out.root.height:
        _horizon(scene, layers, view, layout.y + (limit + 0.5) * layout.row)
    if layout.x < gutter_right - 1:
        layers.front.append(Line((gutter_right, view.top), (gutter_right, view.bottom), Stroke(theme.border, 1)))


def _horizon(scene: Scene, layers: Layers, view: Rect, y: float) -> None:
    theme, gutter = scene.theme, gutter_of(scene)
    layers.back.append(Line((view.left + gutter, y), (view.right, y), Stroke(theme.muted, 1.3, dashed=True)))
    at = (view.left + GUTTER / 2 + 2, y)
    if text := label(scene.say(msg("depth limit")), at, 11.5, theme.muted, gutter - 6, bold=False):
        layers.front.append(text)


def _level_name(scene: Scene, depth: int) -> str:
    player = scene.tree.turn_on(depth)
    is_in_a_game = scene.tree.game and player is not CHANCE
    if is_in_a_game and (side := side_at(scene.tree, first_on_level(scene.tree, depth))) in ("X", "O"):
        return f"{player.name} · {side}"
    return scene.say(player_name(scene.tree, player))


def _corner_name(scene: Scene, layers: Layers, depth: int, band: Rect) -> None:
    """Name a level in the corner of its band, on the side that the search starts from, where no cut is named."""
    side, colour = scene.tree.settings.way, scene.theme.of(scene.tree.turn_on(depth))
    at = (band.left + 6 if side > 0 else band.right - 6, band.top + 13)
    if text := label(_level_name(scene, depth), at, 15, colour, band.width, side=side):
        layers.back.append(text)


def _chip(scene: Scene, layers: Layers, depth: int, at: Point, scale: float) -> None:
    player, (x, y) = scene.tree.turn_on(depth), at
    limit = scene.tree.limit
    colour = (washed_out(scene.theme) if limit and depth > limit else scene.theme).of(player)
    words = _level_name(scene, depth)
    is_short = words in ("MAX", "MIN")
    width = 76 if is_short else gutter_of(scene) - 8
    chip = layers.chip_rects[depth] = Rect.around(x, y, width * scale, 28 * scale)
    layers.front.append(Box(chip, 14 * scale, scene.theme.paper, Stroke(colour, 1.2)))
    sign = Rect.around(chip.left + (17 if is_short else 14) * scale, y, 10 * scale, 10 * scale)
    layers.front.append(player_shape(sign, player, scene.squares and not scene.tree.players, colour, Stroke(colour, 1)))
    size = _NAME_SIZE if is_short or scene.tree.players else 11.5
    if text := label(words, (x + 8 * scale, y), size * scale, colour, (42 if is_short else width - 28) * scale):
        layers.front.append(text)


def draw_leaves_chip(scene: Scene, layout: Layout, layers: Layers) -> None:
    """Draw a chip for the bottom row, which has no player but needs one to carry its level's menu."""
    depth, scale = scene.tree.root.height, min(1, layout.row / 32)
    if depth and depth == scene.laid_out.root.height:
        y = layout.y + depth * layout.row
        chip = layers.chip_rects[depth] = Rect.around(gutter_of(scene) / 2 + 2, y, 76 * scale, 28 * scale)
        words = msg("Estimates") if scene.tree.root.horizon == depth else msg("Leaves")
        text = label(scene.say(words), chip.centre, 12.5 * scale, scene.theme.muted, 68 * scale, bold=False)
        layers.front += filter(None, (Box(chip, 14 * scale, scene.theme.paper, Stroke(scene.theme.faded, 1)), text))
