"""How an edge looks, with its move, the number returned along it, and the mark of a cut."""

from abgui.drawing.layers import Layers, Spot
from abgui.drawing.layout import CUT_LABEL_LANE, CUT_MARK_LANE, EDGE_LABEL_LANE, NOTE_SIZE, Layout, edge_words
from abgui.drawing.scene import Scene
from abgui.drawing.shapes import Line, Rect, Stroke, label, text_width
from abgui.explain.terms import LETTERS, cut_name
from abgui.search.steps import Closing


class EdgeArtist:
    def __init__(self, scene: Scene, layout: Layout, layers: Layers, view: Rect) -> None:
        self._view = view
        self._scene = scene
        self._layout = layout
        self._layers = layers
        self._theme = scene.theme
        self._finished = isinstance(scene.step, Closing)

    def draw(self, parent: Spot, child: Spot) -> None:
        theme, weight = self._theme, max(0.6, child.place.scale) * self._theme.weight
        if child.active:
            stroke = Stroke(theme.best, 4.5 * weight) if self._finished else Stroke(theme.ink, 3.2 * weight)
        elif child.skipped:
            stroke = Stroke(theme.faded, 1.3 * weight, dashed=True)
        else:
            stroke = Stroke(theme.edge, 1.4 * weight)
        line = Line((parent.place.x, parent.place.body.bottom), (child.place.x, child.place.body.top), stroke)
        self._layers.edges.append(line)
        if child.skipped and not parent.skipped:
            self._cut_mark(line, parent, child)
        self._label(line, parent, child)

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
            if text_width(words, size * 0.8) > room:
                words = LETTERS[parent.visit.stopped_by]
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
        if not (trace and visit and visit.end <= self._scene.decided):
            return ""
        returned = trace.notation.on_edge(visit)
        return "" if returned is None else "↑" + self._scene.say.number(returned)
