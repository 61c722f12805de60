"""Draws many steps of one search in one view. Little changes between them, so the rest is drawn only once."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from abgui.drawing.layers import Extent, Layers, Spot
from abgui.drawing.layout import Layout, Place
from abgui.drawing.scene import Scene
from abgui.drawing.shapes import Rect
from abgui.drawing.tree_artist import Family, TreeArtist
from abgui.search import Closing
from abgui.search.steps import is_cut
from abgui.tree import NodePath
from abgui.tree.tree import is_within


class _Followed(NamedTuple):
    """A subtree that holds the current node, and where its shapes lie among the others."""

    spot: Spot
    column: int
    start: Extent
    end: Extent


class _Waiting(NamedTuple):
    """The picture of a node's subtree, with a gap for the child that the search is in."""

    before: Layers
    child: _Followed
    after: Layers


@dataclass
class FrameCache:
    places: dict[NodePath, Place] = field(default_factory=dict)
    at_rest: dict[Hashable, Layers] = field(default_factory=dict)
    waiting: dict[Hashable, _Waiting] = field(default_factory=dict)


def _shows_what_is_returned(scene: Scene) -> bool:
    """Whether the edge above the current node shows the number that it returns."""
    trace, step = scene.trace, scene.step
    if trace is None or step is None or step.number != step.visit.end:
        return False
    return trace.notation.on_edge(step.visit) is not None


class FrameArtist(TreeArtist):
    """Draws one step among many. Each part is cached under all that its picture depends on."""

    def __init__(self, scene: Scene, layout: Layout, view: Rect, cache: FrameCache) -> None:
        self._cache = cache
        # At a cut, the arrow needs the badges on the way down. The result has a look of its own.
        self._redraws_the_line = is_cut(scene.step) or isinstance(scene.step, Closing)
        self._edge_has_a_number = _shows_what_is_returned(scene)
        self._followed: _Followed  # the last subtree drawn that holds the current node
        super().__init__(scene, layout, view)

    def _once(self, key: Hashable, draw_it: Callable[[], None]) -> None:
        if key in self._cache.at_rest:
            self.layers.add(self._cache.at_rest[key])
        else:
            start = self.layers.extent()
            draw_it()
            self._cache.at_rest[key] = self.layers.between(start, self.layers.extent())

    def _levels(self) -> None:
        self._once("levels", super()._levels)

    def _place(self, parent: Spot, index: int, column: int) -> Place:
        path = (*parent.path, index)
        if path not in self._cache.places:
            self._cache.places[path] = super()._place(parent, index, column)
        return self._cache.places[path]

    def _branch(self, family: Family, index: int, column: int) -> None:
        parent, path = family.parent, (*family.parent.path, index)
        if parent.active and self._is_followed(parent, index):
            super()._branch(family, index, column)
            return
        is_searched = parent.visit and parent.visit.index_at(index) < parent.visit.searched_by(self._scene.number)
        standing = "searched" if is_searched else (family.is_cut, parent.skipped)
        self._once((path, standing), partial(super()._branch, family, index, column))

    def _subtree(self, spot: Spot, column: int) -> None:
        """Draw a subtree. A node above the current one does not change while it waits, so it comes from the cache."""
        if not is_within(self._line, spot.path):
            super()._subtree(spot, column)
            return
        start, step, waiting = self.layers.extent(), self._scene.step, self._cache.waiting
        if step is None or spot.path == self._line or self._redraws_the_line:
            super()._subtree(spot, column)
        else:
            child = self._line[: len(spot.path) + 1]
            key = (child, child == self._line and self._edge_has_a_number)
            if key in waiting:
                before, followed, after = waiting[key]
                self.layers.add(before)
                self._subtree(followed.spot, followed.column)
                self.layers.add(after)
            else:
                super()._subtree(spot, column)
                before = self.layers.between(start, self._followed.start)
                after = self.layers.between(self._followed.end, self.layers.extent())
                waiting[key] = _Waiting(before, self._followed, after)
        self._followed = _Followed(spot, column, start, self.layers.extent())
