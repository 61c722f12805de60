"""Tree + step + theme → shapes. Drawing descends from the root and skips what is out of view."""

from bisect import bisect_left, bisect_right
from dataclasses import replace
from typing import NamedTuple

from abgui.drawing.edges import EdgeArtist
from abgui.drawing.layers import Layers, Spot
from abgui.drawing.layout import NOTE_SIZE, VALUE_SIZE, Layout, is_drawn_as_leaf
from abgui.drawing.lettering import label
from abgui.drawing.levels import draw_levels, gutter_of
from abgui.drawing.nodes import NodeArtist
from abgui.drawing.pointer import draw_pointer
from abgui.drawing.shapes import Polygon, Rect, Stroke
from abgui.drawing.subject import Subject
from abgui.drawing.theme import Theme, washed_out
from abgui.search.steps import Closing
from abgui.search.trace import keeps_to_the_best
from abgui.support.message import msg_n
from abgui.tree.folding import fold_depth
from abgui.tree.navigation import first_columns
from abgui.tree.players import CHANCE
from abgui.tree.probabilities import shares_of
from abgui.tree.tree import NodePath, is_within

# Pixels a child, below which a subtree is one wedge. A large tree could fill every level that finely, and be slow.
_NARROWEST_CHILD, _NARROWEST_IN_A_LARGE_TREE, _LARGE = 7, 24, 600
_EDGES_OUT_OF_VIEW = 30  # On each side: the edges to children further out cannot be told apart.


def draw(subject: Subject, layout: Layout, view: Rect) -> Layers:
    return _Scene(subject, layout, view).layers


class _Artists(NamedTuple):
    nodes: NodeArtist
    edges: EdgeArtist
    theme: Theme


class _Scene:
    def __init__(self, subject: Subject, layout: Layout, view: Rect) -> None:
        self._subject = subject
        self._layout = layout
        self._view = view
        self.layers = Layers()
        self._limit = subject.tree.limit
        self._fold_depth = fold_depth(subject.tree)
        self._within = self._artists(subject)
        self._beyond = self._artists(replace(subject, theme=washed_out(subject.theme))) if self._limit else self._within
        tree = subject.laid_out
        trace = subject.trace
        step = subject.step
        self._narrowest = _NARROWEST_CHILD if tree.root.size < _LARGE else _NARROWEST_IN_A_LARGE_TREE
        self._line: NodePath = ()
        if trace and step:
            self._line = trace.best_line if isinstance(step, Closing) else step.visit.path
        visit = trace.root if trace and trace.root.start <= subject.number else None

        draw_levels(subject, layout, self.layers, view)
        place, is_read = layout.place(tree.root, 0, 0), is_drawn_as_leaf(tree.root, 0)
        root = Spot((), tree.root, tree.player(()), place, visit, skipped=False, active=True, is_read=is_read)
        self._subtree(root, 0)
        draw_pointer(subject, self.layers, layout.scale, view._replace(left=view.left + gutter_of(subject)))

    def _artists(self, subject: Subject) -> _Artists:
        nodes = NodeArtist(subject, self._layout.widths, self.layers, self._view)
        return _Artists(nodes, EdgeArtist(subject, self._layout, self.layers, self._view), subject.theme)

    def _at(self, depth: int) -> _Artists:
        return self._beyond if self._limit and depth > self._limit else self._within

    def _subtree(self, spot: Spot, column: int) -> None:
        place = spot.place
        view = self._view
        row = self._layout.row
        if spot.active or view.top - row < place.y < view.bottom + row:
            self.layers.spots[spot.path] = spot
            self._at(len(spot.path)).nodes.draw(spot)
        bottom = place.y + spot.node.height * row
        if not spot.node.children or not (spot.active or (place.y < view.bottom and bottom + row > view.top)):
            return
        if spot.path in self._subject.folds or len(spot.path) == self._fold_depth:
            self._fold(spot)
        elif place.right - place.left < self._narrowest * len(spot.node.children):
            self._wedge(spot, bottom)
        else:
            self._children(spot, column)

    def _is_followed(self, parent: Spot, index: int) -> bool:
        """At the result, the best strategy goes on from the best line, through every outcome."""
        if isinstance(self._subject.step, Closing) and parent.visit and is_within(parent.path, self._line):
            return keeps_to_the_best(parent.visit, index)
        return is_within(self._line, (*parent.path, index))

    def _wedge(self, spot: Spot, bottom: float) -> None:
        """It fades where it passes the depth limit."""
        place, depth = spot.place, len(spot.path)
        tip, theme = (place.x, place.body.bottom), self._at(depth + spot.node.height).theme
        corners = (tip, (place.right, bottom), (place.left, bottom))
        self.layers.back.append(Polygon(corners, theme.faint if spot.skipped else theme.wedge))
        if self._limit and depth < self._limit < depth + spot.node.height:
            y, theme = place.y + (self._limit - depth + 0.5) * self._layout.row, self._within.theme
            half = (place.right - place.left) / 2 * (y - tip[1]) / (bottom - tip[1])
            corners = (tip, (place.x + half, y), (place.x - half, y))
            self.layers.back.append(Polygon(corners, theme.faint if spot.skipped else theme.wedge))

    def _fold(self, spot: Spot) -> None:
        """A wedge in the place of all that is under the node, with how many leaves it holds."""
        place, theme, scale = spot.place, self._at(len(spot.path) + 1).theme, spot.place.scale
        bottom = place.y + self._layout.row + 14 * scale
        rect = Rect(place.left + 4 * scale, bottom - 44 * scale, place.right - 4 * scale, bottom)
        corners = ((place.x, place.body.bottom), (rect.right, bottom), (rect.left, bottom))
        rim = Stroke(theme.faded if spot.skipped else theme.edge, max(1, scale), dashed=spot.skipped)
        self.layers.edges.append(Polygon(corners, theme.faint, rim))
        if len(spot.path) != self._fold_depth:  # That one is opened by the depth, and not by a click.
            self.layers.fold_rects[spot.path] = rect
        self.layers.write(label("…", (place.x, bottom - 20 * scale), VALUE_SIZE * scale, theme.muted, rect.width))
        counts = [msg_n("{count} leaf", "{count} leaves", self._subject.tree[spot.path].leaves)]
        if (trace := self._subject.trace) and spot.visit and not self._limit:
            before = trace.counts_at(spot.visit.start - 1).leaves_read
            by_now = trace.counts_at(min(self._subject.number, spot.visit.end)).leaves_read
            counts.append(msg_n("{count} read", "{count} read", by_now - before))
        for rank, count in enumerate(counts):
            at, room = (place.x, bottom + (13 + 16 * rank) * scale), place.right - place.left - 4
            self.layers.write(
                label(self._subject.say(count), at, NOTE_SIZE * scale, self._subject.theme.muted, room, bold=False)
            )

    def _children(self, parent: Spot, column: int) -> None:
        layout = self._layout
        number = self._subject.number
        depth = len(parent.path) + 1
        starts = first_columns(parent.node)
        first = bisect_right(starts, (self._view.left - parent.place.left) / layout.column) - 1
        end = bisect_left(starts, (self._view.right - parent.place.left) / layout.column)
        near = range(max(0, first - _EDGES_OUT_OF_VIEW), min(len(starts) - 1, end + _EDGES_OUT_OF_VIEW))
        level = self._subject.tree.level(depth)
        cut = parent.visit is not None and parent.visit.is_cut_by(self._subject.decided)
        cut_by_hand = self._subject.handwriting.skipped if self._subject.handwriting else ()
        shares = shares_of(parent.node) if parent.player is CHANCE else None
        edges_show = parent.place.y + layout.row > self._view.top
        for index in near:
            node = parent.node.children[index]
            path = (*parent.path, index)
            visit = parent.visit.child(index) if parent.visit else None
            child = Spot(
                path,
                node,
                node.player or level,
                layout.place_child(parent.node, index, column + starts[index], depth),
                visit if visit and visit.start <= number else None,
                skipped=parent.skipped or (cut and visit is None) or path in cut_by_hand,
                active=parent.active and self._is_followed(parent, index),
                is_read=not node.children or depth == self._limit,
                probability=shares.of(node) if shares else None,
            )
            if edges_show:
                self._at(depth).edges.draw(parent, child)
            if is_within(self._line, path) or first <= index < end:
                self._subtree(child, column + starts[index])
