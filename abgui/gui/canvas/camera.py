"""Which part of the tree is in view and how large, and whether a wheel event means to pan or to zoom."""

from dataclasses import replace

from PySide6 import QtGui
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QWheelEvent

from abgui.drawing.layout import ABOVE_ROOT, Layout, Widths
from abgui.drawing.shapes import Point, Rect
from abgui.tree import NodePath, Tree

_LARGEST_FIT, _LARGEST = 1.25, 4
_READABLE, _READABLE_IN_LARGE_LETTERS, _COMFORTABLE = 0.55, 0.45, 0.8
_MARGIN = 14
_KEPT_IN_VIEW, _WITH_ITS_LABELS = 120, 200
_NOTCH = 120  # A wheel turns by multiples of this.
_PAUSE_MILLISECONDS = 300  # that ends a swipe


class Camera:
    def __init__(self, tree: Tree, widths: Widths) -> None:
        self._tree = tree
        self._view = Rect(0, 0, 800, 600)
        self.layout = Layout(widths)
        self.is_fitted = True  # The whole tree then stays in view as it or the window changes.
        self.is_set_by_user = False  # The user chose this zoom, so stepping leaves it alone.
        self._readable = _READABLE
        self.fit()

    def look_at(self, tree: Tree, widths: Widths, view: Rect, *, has_large_letters: bool = False) -> None:
        self._tree, self._view = tree, view
        self._readable = _READABLE_IN_LARGE_LETTERS if has_large_letters else _READABLE
        self.layout = replace(self.layout, widths=widths)
        # A tree that is short of height, not of width, spreads out a little.
        spare = (view.width - 2 * _MARGIN) / (tree.root.leaves * widths.column * self._fitting_scale())
        self.layout = replace(self.layout, widths=widths._replace(column=widths.column * min(max(spare, 1), 1.4)))
        if self.is_fitted:
            self.fit()
        else:
            self.pan(0, 0)

    def _fitting_scale(self) -> float:
        widths = self.layout.widths
        height = self._tree.root.height * widths.row + ABOVE_ROOT + widths.below_leaves
        return min(max(self._view.height, 60) / height, max(_LARGEST_FIT, self._view.height / 500))

    def _fitting_zoom(self) -> float:
        width = self._tree.root.leaves * self.layout.widths.column
        return min(max(self._view.width - 2 * _MARGIN, 60) / width, self._fitting_scale())

    def _zoomed(self, zoom: float) -> Layout:
        """Rows keep a readable height for as long as the whole depth fits."""
        return replace(self.layout, zoom=zoom, scale=max(zoom, min(self._fitting_scale(), 1)))

    def fit(self) -> None:
        layout = replace(self._zoomed(self._fitting_zoom()), x=0, y=0)
        extent = layout.extent(self._tree)
        # The root stays near the top, so that it does not jump about while a tree is being drawn.
        top = self._view.top + min((self._view.height - extent.height) / 2, 36)
        self.layout = replace(layout, x=self._view.centre[0] - extent.width / 2, y=top + ABOVE_ROOT * layout.scale)
        self.is_fitted = True

    def zoom(self, factor: float, at: Point | None = None) -> None:
        """Zoom about a point, which stays where it is."""
        old, (x, y) = self.layout, at or self._view.centre
        new = self._zoomed(min(max(old.zoom * factor, min(old.zoom, self._fitting_zoom() / 2)), _LARGEST))
        self.layout = replace(new, x=x - (x - old.x) * new.zoom / old.zoom, y=y - (y - old.y) * new.scale / old.scale)
        self.pan(0, 0)

    def pan(self, right: float, down: float) -> None:
        """Move the view, but never so far that all the tree leaves it."""
        extent, view = self.layout.extent(self._tree), self._view
        across, tall = min(_KEPT_IN_VIEW, extent.width), min(_KEPT_IN_VIEW, extent.height)
        right = min(max(right, view.left + across - extent.right), view.right - across - extent.left)
        down = min(max(down, view.top + tall - extent.bottom), view.bottom - tall - extent.top)
        self.layout = replace(self.layout, x=self.layout.x + right, y=self.layout.y + down)
        self.is_fitted = False

    def _legibility(self) -> float:
        """The scale that leaves are drawn at."""
        frame = self.layout.widths.frame
        return min(self.layout.scale, self.layout.column / (frame.width + 8 if frame else self.layout.widths.leaf + 6))

    def reveal(self, path: NodePath, *, enlarge: bool) -> None:
        """Bring a node into view, moving no more than it takes, and make it readable if asked."""
        if enlarge:
            self._make_readable(path)
        self._show([self._around(path), self._row_of(path[:-1], beside=path)])

    def follow(self, path: NodePath, child: NodePath | None, reason: NodePath | None) -> None:
        """Show a step's node and, as far as they fit, the child that it is back from, its family, and why it cuts."""
        if not self.is_set_by_user:
            self._make_readable(path if child is None else child)
        wishes = [self._around(path)]
        if child is not None:
            wishes += [self._row_of(child, beside=path), self._around(child)]
        family = self.layout.locate(self._tree, path if child is not None else path[:-1])
        wishes += [self._row_of(path[:-1], beside=path), wishes[0]._replace(left=family.left, right=family.right)]
        self._show(wishes if reason is None else [*wishes, self._around(reason)])

    def _make_readable(self, path: NodePath) -> None:
        place = self.layout.locate(self._tree, path)
        if self._legibility() < self._readable:
            while self._legibility() < _COMFORTABLE and self.layout.zoom < _LARGEST:
                self.zoom(1.08, (place.x, place.y))

    def _around(self, path: NodePath) -> Rect:
        """A node with its labels."""
        place, scale = self.layout.locate(self._tree, path), self.layout.scale
        side = min(place.right - place.left, _WITH_ITS_LABELS * scale, self._view.width) / 2
        below = self.layout.widths.below_leaves * scale
        return Rect(place.x - side, place.y - ABOVE_ROOT * scale, place.x + side, place.y + below)

    def _row_of(self, path: NodePath, *, beside: NodePath) -> Rect:
        """The part of a node's row that is straight above or below another node."""
        row = self._around(path)
        return self._around(beside)._replace(top=row.top, bottom=row.bottom)

    def _show(self, wishes: list[Rect]) -> None:
        """Bring the first part of the picture into view, and each of the others that still fits."""
        if self.is_fitted:
            return
        view, extent, wanted = self._view, self.layout.extent(self._tree), wishes[0]
        for wish in wishes[1:]:
            both = wanted.united(wish)
            if both.width <= view.width and both.height <= max(view.height, wanted.height):
                wanted = both
        right = 0.0
        if wanted.left < view.left or wanted.right > view.right:
            right = view.centre[0] - wanted.centre[0]
            if extent.width > view.width:  # No room is wasted beyond the tree's ends.
                right = min(max(right, view.right - _MARGIN - extent.right), view.left + _MARGIN - extent.left)
        self.pan(right, min(max(0, view.top - wanted.top), view.bottom - wanted.bottom))


class Touchpad:
    """Tells two fingers on a touchpad from a mouse wheel. Each system gives it away differently."""

    def __init__(self) -> None:
        self.system = QGuiApplication.platformName()
        self._last_seen: int | None = None

    def sent(self, event: QWheelEvent) -> bool:
        if self.system == "xcb":
            return event.deviceType() == QtGui.QInputDevice.DeviceType.TouchPad
        if self.system == "windows":
            return self._moves_finely(event)
        # Wayland has one device for both. There and on macOS, only fingers have a beginning and an end.
        return event.phase() != Qt.ScrollPhase.NoScrollPhase

    def _moves_finely(self, event: QWheelEvent) -> bool:
        """Windows calls both a mouse. A whole notch in the middle of a swipe is still part of the swipe."""
        turn, now = event.angleDelta(), event.timestamp()
        in_a_swipe = self._last_seen is not None and 0 <= now - self._last_seen < _PAUSE_MILLISECONDS
        if not (in_a_swipe or turn.x() % _NOTCH or turn.y() % _NOTCH):
            return False
        self._last_seen = now
        return True
