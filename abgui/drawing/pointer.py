"""The arrow from the current cut to the ancestor that is its reason."""

from abgui.drawing.layers import Layers
from abgui.drawing.layout import NOTE_SIZE
from abgui.drawing.lettering import text_width
from abgui.drawing.shapes import Box, Curve, Line, Polygon, Rect, Stroke, Text
from abgui.drawing.subject import Subject
from abgui.explain.cuts import verdict
from abgui.search.reasons import reason_to_stop
from abgui.search.steps import Backup


def draw_pointer(subject: Subject, layers: Layers, scale: float, view: Rect) -> None:
    step = subject.step
    if not (subject.trace and isinstance(step, Backup) and step.is_cut) or subject.withholds_cut:
        return
    rival = reason_to_stop(step).bound
    if not rival or step.visit.path not in layers.spots:
        return
    colour, side = subject.theme.cut, subject.tree.settings.way
    ends = []
    for path in (step.visit.path, rival.holder.path):
        place, badge = layers.spots[path].place, layers.badge_rects.get(path)
        if badge:
            plate = next(shape for shape in layers.labels if isinstance(shape, Box) and shape.rect is badge)
            layers.labels.append(plate._replace(fill=None, stroke=Stroke(colour, 2 * scale)))
        ends.append(badge if badge and badge.top < place.body.bottom else place.body)
    source, target = ends

    tip_x, y = (target.right if side > 0 else target.left) + side * 3, target.centre[1]
    neck = tip_x + side * 10 * scale
    between = [step.visit.path[:depth] for depth in range(rival.holder.depth + 1, step.visit.depth)]
    if between:  # Go round the nodes on the way up.
        start = ((source.right if side > 0 else source.left) + side * 2, source.centre[1])
        passed = [layers.badge_rects.get(path) or layers.spots[path].place.body for path in between]
        edges = [start[0], neck, *(rect.right if side > 0 else rect.left for rect in passed)]
        bend = side * (max(side * edge for edge in edges) + 110 * scale)
        bend = min(max(bend, view.left), view.right) if view.left < start[0] < view.right else bend
        leaving = (bend, start[1] - 20 * scale)
    else:
        start = (source.centre[0] + side * source.width / 5, source.top - 2)
        bend = side * max(side * start[0], side * neck + 55 * scale)
        leaving = (start[0], (start[1] + y) / 2)
    curve = Curve((start, leaving, (bend, y), (neck, y)), Stroke(colour, 2 * scale, dashed=True))
    layers.edges += [
        curve,
        Polygon(((tip_x, y), (neck, y - 5.5 * scale), (neck, y + 5.5 * scale)), colour, Stroke(colour, 1)),
    ]
    _caption(subject, layers, curve, subject.say(verdict(step, rival)), NOTE_SIZE * scale, view)


def _caption(subject: Subject, layers: Layers, curve: Curve, words: str, size: float, view: Rect) -> None:
    """This is the one label without a lane, so it takes the first free place along the arrow, if there is one."""
    taken = [shape.rect for shape in layers.labels if isinstance(shape, Text | Box)]
    taken += [spot.place.body for spot in layers.spots.values()]
    width, height = text_width(words, size) + size, size * 1.6
    places = [curve.at(t) for t in (0.55, 0.45, 0.65, 0.35, 0.75, 0.25)]
    rects = [Rect.around(x + shift * (width / 2 + 6), y, width, height) for shift in (0, 1, -1) for x, y in places]
    free = [
        rect
        for rect in rects
        if view.contains((rect.left, rect.top))
        and view.contains((rect.right, rect.bottom))
        and not any(rect.grown(3).overlaps(other) for other in taken)
    ]
    edges = [shape for shape in layers.edges if isinstance(shape, Line)]
    clear = (rect for rect in free if not any(_crosses(edge, rect.grown(3)) for edge in edges))
    if free:
        layers.tag(words, next(clear, free[0]).centre, size, width, subject.theme.cut, subject.theme.cut_wash, None)


def _crosses(edge: Line, rect: Rect) -> bool:
    top, bottom = max(rect.top, edge.start[1]), min(rect.bottom, edge.end[1])
    ends = edge.at_height(top)[0], edge.at_height(bottom)[0]
    return top < bottom and min(ends) < rect.right and max(ends) > rect.left
