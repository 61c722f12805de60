"""Tree + step + theme → shapes. Drawing descends from the root and skips what is out of view."""

from bisect import bisect_left, bisect_right
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from abgui.drawing.edges import EdgeArtist, draw_cut_arrow, draw_first_window
from abgui.drawing.layers import Layers, Spot
from abgui.drawing.layout import NOTE_SIZE, VALUE_SIZE, Layout, Place, is_drawn_as_leaf
from abgui.drawing.levels import draw_levels, gutter_of
from abgui.drawing.nodes import NodeArtist
from abgui.drawing.scene import Scene
from abgui.drawing.shapes import Polygon, Rect, Stroke, label
from abgui.drawing.theme import Theme, washed_out
from abgui.search import Closing
from abgui.search.trace import keeps_to_the_best
from abgui.support.message import msg_n
from abgui.tree import CHANCE, NodePath
from abgui.tree.folding import fold_depth
from abgui.tree.navigation import first_columns
from abgui.tree.players import kind_of_turn
from abgui.tree.probabilities import Shares, shares_of
from abgui.tree.tree import is_within

if TYPE_CHECKING:
    from abgui.drawing.payoffs import PayoffArtist

# Pixels a child, below which a subtree is one wedge. A large tree could fill every level that finely, and be slow.
_NARROWEST_CHILD, _NARROWEST_IN_A_LARGE_TREE, _LARGE = 7, 24, 600
_EDGES_OUT_OF_VIEW = 30  # On each side: the edges to children further out cannot be told apart.


def draw(scene: Scene, layout: Layout, view: Rect) -> Layers:
    return TreeArtist(scene, layout, view).layers


class _Artists(NamedTuple):
    nodes: "NodeArtist | PayoffArtist"
    edges: EdgeArtist
    theme: Theme


class Family(NamedTuple):
    """What the children of one node have in common."""

    parent: Spot
    is_cut: bool
    shares: Shares | None
    in_view: range


class TreeArtist:
    def __init__(self, scene: Scene, layout: Layout, view: Rect) -> None:
        self._scene = scene
        self._layout = layout
        self._view = view
        self.layers = Layers()
        self._limit = scene.tree.limit
        self._fold_depth = fold_depth(scene.tree)
        self._within = self._artists(scene)
        self._beyond = self._artists(replace(scene, theme=washed_out(scene.theme))) if self._limit else self._within
        tree = scene.laid_out
        trace = scene.trace
        step = scene.step
        self._narrowest = _NARROWEST_CHILD if tree.root.size < _LARGE else _NARROWEST_IN_A_LARGE_TREE
        self._line: NodePath = ()
        self._shows_the_best = trace is not None and isinstance(step, Closing) and trace.finds_the_value
        if trace and step:
            self._line = trace.best_line if isinstance(step, Closing) else step.visit.path
        elif scene.payoffs and scene.number:
            self._line = scene.payoffs.best_line if scene.is_at_the_result else scene.place or ()
        visit = trace.root if trace and trace.root.start <= scene.number else None

        self._levels()
        place, is_read = layout.place(tree.root, 0, 0), is_drawn_as_leaf(tree.root, 0)
        root = Spot((), tree.root, tree.player(()), place, visit, skipped=False, active=True, is_read=is_read)
        self._subtree(root, 0)
        draw_first_window(scene, self.layers, place)
        draw_cut_arrow(scene, self.layers, layout.scale, view._replace(left=view.left + gutter_of(scene)))

    def _levels(self) -> None:
        draw_levels(self._scene, self._layout, self.layers, self._view)

    def _artists(self, scene: Scene) -> _Artists:
        edges = EdgeArtist(scene, self._layout, self.layers, self._view)
        if not scene.tree.players:
            return _Artists(NodeArtist(scene, self._layout.widths, self.layers, self._view), edges, scene.theme)
        from abgui.drawing.payoffs import PayoffArtist  # here, to keep it out of the start-up

        return _Artists(PayoffArtist(scene, self.layers), edges, scene.theme)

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
        if spot.path in self._scene.folds or len(spot.path) == self._fold_depth:
            self._fold(spot)
        elif place.right - place.left < self._narrowest * len(spot.node.children):
            self._wedge(spot, bottom)
        else:
            self._children(spot, column)

    def _is_followed(self, parent: Spot, index: int) -> bool:
        """Whether a child is on the way to the current node or, at the result, part of the best strategy."""
        if self._shows_the_best and parent.visit and is_within(parent.path, self._line):
            return keeps_to_the_best(parent.visit, index)
        return is_within(self._line, (*parent.path, index))

    def _wedge(self, spot: Spot, bottom: float) -> None:
        """Draw a subtree too narrow to read as one wedge, which fades where it passes the depth limit."""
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
        """Draw a folded subtree as a wedge, with how many leaves it holds."""
        place, theme, scale = spot.place, self._at(len(spot.path) + 1).theme, spot.place.scale
        bottom = place.y + self._layout.row + 14 * scale
        rect = Rect(place.left + 4 * scale, bottom - 44 * scale, place.right - 4 * scale, bottom)
        corners = ((place.x, place.body.bottom), (rect.right, bottom), (rect.left, bottom))
        rim = Stroke(theme.faded if spot.skipped else theme.edge, max(1, scale), dashed=spot.skipped)
        self.layers.edges.append(Polygon(corners, theme.faint, rim))
        if len(spot.path) != self._fold_depth:  # That one is opened by the depth, and not by a click.
            self.layers.fold_rects[spot.path] = rect
        self.layers.write(label("…", (place.x, bottom - 20 * scale), VALUE_SIZE * scale, theme.muted, rect.width))
        counts = [msg_n("{count} leaf", "{count} leaves", self._scene.tree[spot.path].leaves)]
        if (trace := self._scene.trace) and spot.visit and not self._limit:
            before = trace.counts_at(spot.visit.start - 1).leaves_read
            by_now = trace.counts_at(min(self._scene.number, spot.visit.end)).leaves_read
            counts.append(msg_n("{count} read", "{count} read", by_now - before))
        for rank, count in enumerate(counts):
            at, room = (place.x, bottom + (13 + 16 * rank) * scale), place.right - place.left - 4
            words, ink = self._scene.say(count), self._scene.theme.muted
            self.layers.write(label(words, at, NOTE_SIZE * scale, ink, room, bold=False))

    def _children(self, parent: Spot, column: int) -> None:
        starts = first_columns(parent.node)
        first = bisect_right(starts, (self._view.left - parent.place.left) / self._layout.column) - 1
        end = bisect_left(starts, (self._view.right - parent.place.left) / self._layout.column)
        family = Family(
            parent,
            is_cut=parent.visit is not None and parent.visit.is_cut_by(self._scene.decided),
            shares=shares_of(parent.node) if parent.player is CHANCE else None,
            in_view=range(first, end),
        )
        for index in range(max(0, first - _EDGES_OUT_OF_VIEW), min(len(starts) - 1, end + _EDGES_OUT_OF_VIEW)):
            self._branch(family, index, column + starts[index])

    def _place(self, parent: Spot, index: int, column: int) -> Place:
        return self._layout.place_child(parent.node, index, column, len(parent.path) + 1)

    def _branch(self, family: Family, index: int, column: int) -> None:
        """Draw the edge to one child, and all that is under it."""
        scene, parent = self._scene, family.parent
        node, path = parent.node.children[index], (*parent.path, index)
        visit = parent.visit.child(index) if parent.visit else None
        is_cut_by_hand = scene.handwriting is not None and path in scene.handwriting.skipped
        child = Spot(
            path,
            node,
            kind_of_turn(node.player) if node.player else scene.tree.level(len(path)),
            self._place(parent, index, column),
            visit if visit and visit.start <= scene.number else None,
            skipped=parent.skipped or (family.is_cut and visit is None) or is_cut_by_hand,
            active=parent.active and self._is_followed(parent, index),
            is_read=not node.children or len(path) == self._limit,
            probability=family.shares.of(node) if family.shares else None,
        )
        if parent.place.y + self._layout.row > self._view.top:
            self._at(len(path)).edges.draw(parent, child)
        if index in family.in_view or is_within(self._line, path):
            self._subtree(child, column)
