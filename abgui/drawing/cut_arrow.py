"""The arrow from the current cut to the ancestor that is its reason."""

from abgui.drawing.layers import Layers
from abgui.drawing.layout import NOTE_SIZE
from abgui.drawing.scene import Scene
from abgui.drawing.shapes import Box, Curve, Line, Point, Polygon, Rect, Stroke, Text, text_width
from abgui.explain.cuts import cut_in_brief
from abgui.search.steps import Backup
from abgui.tree.tree import NodePath

_CLEAR_ABOVE, _CLEAR_BELOW = 30, 46  # from the middle of a row, past its nodes and the names under its leaves


def draw_cut_arrow(scene: Scene, layers: Layers, scale: float, view: Rect) -> None:
    step = scene.step
    if not (scene.trace and isinstance(step, Backup) and step.is_cut) or scene.withholds_cut:
        return
    rival = scene.trace.notation.reason(step).bound
    if not rival or step.visit.path not in layers.spots:
        return
    colour, side = scene.theme.cut, scene.tree.settings.way
    for path in (step.visit.path, rival.holder.path):
        if badge := layers.badge_rects.get(path):
            plate = next(shape for shape in layers.labels if isinstance(shape, Box) and shape.rect is badge)
            layers.labels.append(plate._replace(fill=None, stroke=Stroke(colour, 2 * scale)))

    # It goes up beside each node on the way, within that node's own columns, where no other node can be.
    stroke = Stroke(colour, 2 * scale, dashed=True)
    source = _anchor(layers, step.visit.path)
    start = (source.centre[0] + side * source.width / 5, source.top - 2)
    at = (start[0], min(start[1], layers.spots[step.visit.path].place.y - _CLEAR_ABOVE * scale))
    curves = [_rising(start, at, stroke)]
    for above in step.visit.ancestors():
        if above.path == rival.holder.path:
            break
        place = layers.spots[above.path].place
        x = _beside(layers, above.path, side, 14 * scale)
        arriving, leaving = (x, place.y + _CLEAR_BELOW * scale), (x, place.y - _CLEAR_ABOVE * scale)
        curves += [_rising(at, arriving, stroke), _rising(arriving, leaving, stroke)]
        at = leaving

    target, place = _anchor(layers, rival.holder.path), layers.spots[rival.holder.path].place
    tip_x, y = (target.right if side > 0 else target.left) + side * 3, target.centre[1]
    neck = tip_x + side * 10 * scale
    outermost = _beside(layers, rival.holder.path, side, 40 * scale)
    bend = side * max(side * outermost, side * neck)
    turn = (bend, place.y + _CLEAR_ABOVE * scale)
    curves.append(_rising(at, turn, stroke))
    curves.append(Curve((turn, (bend, y + 4 * scale), ((bend + neck) / 2, y), (neck, y)), stroke))
    head = Polygon(((tip_x, y), (neck, y - 5.5 * scale), (neck, y + 5.5 * scale)), colour, Stroke(colour, 1))
    layers.edges += [*curves, head]
    between_rows, words = curves[1::2], scene.say(cut_in_brief(scene.trace, step, rival))
    _caption(scene, layers, between_rows[::-1], words, NOTE_SIZE * scale, view)


def _anchor(layers: Layers, path: NodePath) -> Rect:
    """The rectangle that the arrow meets: the node's badge if that stands beside it, or else its body."""
    body, badge = layers.spots[path].place.body, layers.badge_rects.get(path)
    return badge if badge and badge.top < body.bottom else body


def _beside(layers: Layers, path: NodePath, side: int, gap: float) -> float:
    """An x that is clear of a node and its badge, but not beyond its columns."""
    place = layers.spots[path].place
    taken = [place.body, layers.badge_rects.get(path, place.body), layers.value_rects.get(path, place.body)]
    if side > 0:
        return min(max(rect.right for rect in taken) + gap, place.right)
    return max(min(rect.left for rect in taken) - gap, place.left)


def _rising(start: Point, end: Point, stroke: Stroke) -> Curve:
    """A curve that leaves `start` and arrives at `end` going straight up."""
    middle = (start[1] + end[1]) / 2
    return Curve((start, (start[0], middle), (end[0], middle), end), stroke)


def _caption(scene: Scene, layers: Layers, curves: list[Curve], words: str, size: float, view: Rect) -> None:
    """Put the arrow's caption at the first free place along it, if any: it is the one label without a lane."""
    width, height = text_width(words, size) + size, size * 1.6
    places = [curve.at(t) for curve in curves[:3] for t in (0.55, 0.45, 0.65, 0.35, 0.75, 0.25)]
    rects = (Rect.around(x + shift * (width / 2 + 6), y, width, height) for shift in (0, 1, -1) for x, y in places)
    top, bottom = min(y for _, y in places) - height, max(y for _, y in places) + height
    taken = [shape.rect for shape in layers.labels if isinstance(shape, (Text, Box))]
    taken += [spot.place.body for spot in layers.spots.values()]
    taken = [other for other in taken if other.top < bottom and other.bottom > top]
    edges = [each for each in layers.edges if isinstance(each, Line) and each.start[1] < bottom and each.end[1] > top]
    chosen = None
    for rect in rects:
        with_room = rect.grown(3)
        is_in_view = view.contains((rect.left, rect.top)) and view.contains((rect.right, rect.bottom))
        if is_in_view and not any(map(with_room.overlaps, taken)):
            chosen = chosen or rect
            if not any(_crosses(edge, with_room) for edge in edges):
                chosen = rect
                break
    if chosen:
        layers.tag(words, chosen.centre, size, width, scene.theme.cut, scene.theme.cut_wash, None)


def _crosses(edge: Line, rect: Rect) -> bool:
    if max(edge.start[0], edge.end[0]) <= rect.left or min(edge.start[0], edge.end[0]) >= rect.right:
        return False
    top, bottom = max(rect.top, edge.start[1]), min(rect.bottom, edge.end[1])
    ends = edge.at_height(top)[0], edge.at_height(bottom)[0]
    return top < bottom and min(ends) < rect.right and max(ends) > rect.left
