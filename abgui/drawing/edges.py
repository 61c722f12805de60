"""How an edge looks, with its move, its returned number and any cut, and the arrow from a cut to its reason."""

from abgui.drawing.layers import Layers, Spot
from abgui.drawing.layout import CUT_LABEL_LANE, CUT_MARK_LANE, EDGE_LABEL_LANE, NOTE_SIZE, Layout, Place, edge_words
from abgui.drawing.scene import Scene
from abgui.drawing.shapes import Box, Curve, Line, Point, Polygon, Rect, Stroke, Text, label, text_width
from abgui.explain.conventions import first_window_in_brief
from abgui.explain.cuts import cut_in_brief
from abgui.explain.notations.negamax import sign_changed
from abgui.explain.terms import cut_letter, cut_name, is_on_the_range
from abgui.search import Backup
from abgui.tree import NodePath

_CLEAR_ABOVE, _CLEAR_BELOW = 30, 46  # from the middle of a row, past its nodes and the names under its leaves
_FIRST_WINDOW_LANE = 42  # above the root


class EdgeArtist:
    def __init__(self, scene: Scene, layout: Layout, layers: Layers, view: Rect) -> None:
        self._view = view
        self._scene = scene
        self._layout = layout
        self._layers = layers
        self._theme = scene.theme
        self._finished = scene.is_at_the_result

    def draw(self, parent: Spot, child: Spot) -> None:
        theme, weight = self._theme, max(0.6, child.place.scale) * self._theme.weight
        if child.active:
            stroke = Stroke(theme.best, 4.5 * weight) if self._finished else Stroke(theme.ink, 3.2 * weight)
        elif child.skipped:
            stroke = Stroke(theme.faded, 1.3 * weight, dashed=True)
        elif self._is_chosen(child.path):
            stroke = Stroke(theme.of(self._scene.tree.turn(parent.path)), 3 * weight)
        else:
            stroke = Stroke(theme.edge, 1.4 * weight)
        line = Line((parent.place.x, parent.place.body.bottom), (child.place.x, child.place.body.top), stroke)
        self._layers.edges.append(line)
        if child.skipped and not parent.skipped:
            self._cut_mark(line, parent, child)
        self._label(line, parent, child)

    def _is_chosen(self, path: NodePath) -> bool:
        """Whether the player of a tree of payoffs has chosen this child by now."""
        trace = self._scene.payoffs
        return trace is not None and trace.end(path[:-1]) <= self._scene.number and trace.choice(path[:-1]) == path[-1]

    def _cut_mark(self, line: Line, parent: Spot, child: Spot) -> None:
        scale = max(child.place.scale, 0.35 * self._layout.scale)
        x, y = line.at_height(self._layout.lane(parent.place, CUT_MARK_LANE))
        if self._view.grown(20 * scale).contains((x, y)):
            self._layers.nodes += line.crossed_at(y, scale, self._theme.cut)

        # One label for the cut, beyond its last mark. The first half column of the next node's span is always free.
        side = self._scene.tree.settings.way
        if parent.visit and child.path[-1] == (len(parent.node.children) - 1 if side > 0 else 0):
            start_x = x + side * 15 * scale
            limit = parent.place.right if side > 0 else parent.place.left
            room = side * (limit - start_x) + self._layout.column * 0.42
            if side > 0 and start_x < self._view.right:
                room = min(room, self._view.right - start_x - 2)
            elif side < 0 and start_x > self._view.left:
                room = min(room, start_x - self._view.left - 2)
            words, size = self._scene.say(cut_name(parent.visit)), NOTE_SIZE * parent.place.scale
            if text_width(words, size * 0.8) > room and not is_on_the_range(parent.visit):
                words = cut_letter(parent.visit)
            at = (start_x, self._layout.lane(parent.place, CUT_LABEL_LANE))
            self._layers.write(label(words, at, size, self._theme.cut, room, side=side))

    def _label(self, line: Line, parent: Spot, child: Spot) -> None:
        own = edge_words(child.node, child.probability, self._scene.say)
        words = " ".join(filter(None, (own, self._returned(child))))
        if not words:
            return
        place, size = child.place, NOTE_SIZE * child.place.scale
        room = place.right - place.left - 2
        half = min(room, text_width(words, size) + size) / 2
        x, y = line.at_height(self._layout.lane(parent.place, EDGE_LABEL_LANE))
        at = (min(max(x, place.left + half), place.right - half), y)
        if not self._view.grown(half + size).contains(at):  # In a wide tree, most edges leave the view.
            return
        theme = self._theme
        ink = theme.ink if child.probability is None else theme.chance
        if child.probability == 0:  # The others have left it nothing.
            ink = theme.cut
        elif child.skipped:
            ink = theme.muted
        plate = self._layers.tag(words, at, size, room, ink, theme.paper, Stroke(theme.border, 1))
        if plate and child.probability is not None:
            self._layers.probability_rects[child.path] = plate

    def _returned(self, child: Spot) -> str:
        trace, visit = self._scene.trace, child.visit
        if not (trace and visit and visit.end <= self._scene.decided) or visit.path == trace.needed:
            return ""
        returned = trace.notation.on_edge(visit)
        if returned is not None and trace.tree.settings.is_negamax:
            is_taken_up = visit.end < self._scene.number  # Any sooner, it would answer the question of guided practice.
            return self._scene.say(sign_changed(returned)).replace(" ", "") if is_taken_up else ""
        return "" if returned is None else "↑" + self._scene.say.number(returned)


def draw_first_window(scene: Scene, layers: Layers, root: Place) -> None:
    """Write the first window above the root, on the side of its name, where no badge goes."""
    settings, size = scene.tree.settings, NOTE_SIZE * root.scale
    if settings.has_first_window:
        words = scene.say(first_window_in_brief(settings))
        width = text_width(words, size) + size
        at = (root.x - settings.way * (width / 2 - size), root.y - _FIRST_WINDOW_LANE * root.scale)
        theme = scene.theme
        layers.first_window_rect = layers.tag(words, at, size, width, theme.ink, theme.paper, Stroke(theme.edge, 1))


def draw_cut_arrow(scene: Scene, layers: Layers, scale: float, view: Rect) -> None:
    step = scene.step
    if not (scene.trace and isinstance(step, Backup) and step.is_cut) or scene.withholds_cut:
        return
    rival = scene.trace.notation.reason(step).bound
    if not rival or step.visit.path not in layers.spots:
        return
    target = _anchor(layers, rival.holder.path) if rival.holder else layers.first_window_rect
    top = rival.held_at or ()  # The first window stands above the root.
    if target is None or step.visit.path == top:
        return
    colour, side = scene.theme.cut, scene.tree.settings.way
    for badge in (layers.badge_rects.get(step.visit.path), layers.badge_rects.get(top) if rival.holder else target):
        if badge:
            plate = next(shape for shape in layers.labels if isinstance(shape, Box) and shape.rect is badge)
            layers.labels.append(plate._replace(fill=None, stroke=Stroke(colour, 2 * scale)))

    # It goes up beside each node on the way, within that node's own columns, where no other node can be.
    stroke = Stroke(colour, 2 * scale, dashed=True)
    source = _anchor(layers, step.visit.path)
    start = (source.centre[0] + side * source.width / 5, source.top - 2)
    at = (start[0], min(start[1], layers.spots[step.visit.path].place.y - _CLEAR_ABOVE * scale))
    curves = [_rising(start, at, stroke)]
    for above in step.visit.ancestors():
        if above.path == top:
            break
        place = layers.spots[above.path].place
        x = _beside(layers, above.path, side, 14 * scale)
        arriving, leaving = (x, place.y + _CLEAR_BELOW * scale), (x, place.y - _CLEAR_ABOVE * scale)
        curves += [_rising(at, arriving, stroke), _rising(arriving, leaving, stroke)]
        at = leaving

    place = layers.spots[top].place
    tip_x, y = (target.right if side > 0 else target.left) + side * 3, target.centre[1]
    neck = tip_x + side * 10 * scale
    outermost = _beside(layers, top, side, 40 * scale)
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
