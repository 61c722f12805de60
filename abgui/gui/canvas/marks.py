"""What the canvas adds for the person editing: marks over the tree, and a word after an edit that may surprise."""

from typing import NamedTuple

from PySide6.QtWidgets import QFrame, QPushButton

from abgui.drawing.layers import Layers, Spot
from abgui.drawing.layout import Layout, Place
from abgui.drawing.shapes import Box, Line, Point, Rect, Shape, Stroke, label
from abgui.drawing.theme import Theme
from abgui.gui.canvas.view import TreeView
from abgui.gui.document.editor import Editor
from abgui.gui.widgets.controls import announce, plain_label, set_role
from abgui.gui.widgets.layouts import column
from abgui.support.message import Count, Message, joined, msg, msg_n
from abgui.tree import NodePath, Tree
from abgui.tree.navigation import first_columns


def selection_mark(spot: Spot, theme: Theme, *, strong: bool) -> Shape:
    """A plate behind the node, which none of the search's own marks looks like."""
    scale = max(spot.place.scale, 0.4)
    rim = Stroke(theme.max, theme.weight) if strong else None
    return Box(spot.place.body.grown(6 * scale), 11 * scale, theme.selection, rim)


def plus(rect: Rect, theme: Theme, *, lit: bool) -> list[Shape]:
    x, y = rect.centre
    fill, stroke = (theme.max, Stroke(theme.paper, 2)) if lit else (theme.paper, Stroke(theme.max, 2))
    return [
        Box(rect, min(rect.width / 2, 11), fill, Stroke(theme.max, 1.4)),
        Line((x - 5, y), (x + 5, y), stroke),
        Line((x, y - 5), (x, y + 5), stroke),
    ]


def held_plus(rect: Rect, parent: Place, theme: Theme) -> list[Shape]:
    """A + that has stayed under the pointer, with a thread to its node, which may have moved away."""
    thread = Line((parent.x, parent.body.bottom), rect.centre, Stroke(theme.max, 1.2, dashed=True))
    return [thread, *plus(rect, theme, lit=True)]


def moved_mark(place: Place, theme: Theme) -> Shape:
    scale = max(place.scale, 0.4)
    return Box(place.body.grown(5 * scale), 11 * scale, None, Stroke(theme.muted, 2.2 * scale))


def new_child_preview(parent: Place, at: Point, theme: Theme) -> list[Shape]:
    ghost = Rect.around(*at, 34, 34)
    edge = Line((parent.x, parent.body.bottom), (at[0], ghost.top), Stroke(theme.max, 2, dashed=True))
    return [edge, *plus(ghost, theme, lit=False)]


def ring(place: Place, colour: str) -> Shape:
    return Box(place.body.grown(8 * max(place.scale, 0.5)), 12 * place.scale, None, Stroke(colour, 2.5))


class Flag(NamedTuple):
    words: Message | str  # Empty for a ring alone.
    is_right: bool


def flag_ring(place: Place, is_right: bool, theme: Theme) -> Shape:
    scale = max(place.scale, 0.5)
    return Box(place.body.grown(4 * scale), 11 * scale, None, Stroke(theme.best if is_right else theme.cut, 3))


def flag_label(place: Place, words: str, is_right: bool, theme: Theme) -> list[Shape]:
    """It goes above the ring if it is wrong and below if it is right, so that neighbours do not collide."""
    layers, colour, scale = Layers(), theme.best if is_right else theme.cut, max(place.scale, 0.5)
    y = place.body.bottom + 26 * scale + 12 if is_right else place.body.top - 8 * scale - 11
    if words:
        layers.tag(words, (place.x, y), 12, 160, theme.paper, colour, None)
    return layers.labels


def refusal_mark(place: Place, theme: Theme) -> list[Shape]:
    rect, stroke = Rect.around(place.x, place.y, 56, 56), Stroke(theme.cut, 4)
    return [Box(rect, 28, None, stroke), Line((place.x - 19, place.y - 19), (place.x + 19, place.y + 19), stroke)]


def lifted(tree: Tree, layout: Layout, path: NodePath, theme: Theme) -> list[Shape]:
    """An outline around the subtree that is being moved."""
    place = layout.locate(tree, path)
    bottom = place.y + tree[path].height * layout.row + 50 * layout.scale
    rect = Rect(place.left + 2, place.body.top - 8, place.right - 2, bottom)
    return [Box(rect, 10, None, Stroke(theme.muted, 1.4, dashed=True))]


def landing_preview(tree: Tree, layout: Layout, parent: NodePath, rank: int, theme: Theme) -> list[Shape]:
    """The new edge, down to a bar in the gap that the subtree will take."""
    place, node = layout.locate(tree, parent), tree[parent]
    x = place.left + first_columns(node)[rank] * layout.column if node.children else place.x
    y, half = place.y + layout.row, 30 * layout.scale
    edge = Line((place.x, place.body.bottom), (x, y - half), Stroke(theme.max, 2.5, dashed=True))
    return [ring(place, theme.max), edge, Line((x, y - half), (x, y + half), Stroke(theme.max, 6))]


def carried(name: str, at: Point, theme: Theme) -> list[Shape]:
    text = label(name, (at[0] + 24, at[1] + 22), 14, theme.paper, 160, side=1)
    return [Box(text.rect.grown(6), 8, theme.ink), text] if text else []


def first_steps(lines: list[str], under: Place, width: float, theme: Theme) -> list[Shape]:
    """How to start, on an empty canvas."""
    rows = (
        label(line, (under.x, under.y + 130 + 28 * rank), 16, theme.muted, width, bold=False)
        for rank, line in enumerate(lines)
    )
    return list(filter(None, rows))


def verdict(at: Point, sign: str, colour: str, theme: Theme, scale: float) -> list[Shape]:
    size = 20 * min(max(scale, 0.65), 1)
    text = label(sign, at, 0.65 * size, theme.paper, size)
    return [Box(Rect.around(*at, size, size), size / 2, colour), *filter(None, [text])]


class SwapOffer(QFrame):
    """Offers to swap all levels, beside a chip whose flip has made one player move twice running."""

    def __init__(self, view: TreeView, editor: Editor) -> None:
        super().__init__(view)
        self._view = view
        set_role(self, "offer")
        self.words = plain_label()
        self.button = view.appearance.translated(QPushButton(), text=msg("Swap All Levels Instead"))
        column(self.words, self.button, on=self, margins=(10, 8, 10, 10))
        self.hide()
        editor.doubled.connect(self._make)
        self.button.clicked.connect(lambda: editor.swap_instead())
        for signal in (view.document.changed, view.playback.moved, view.appearance.changed):
            signal.connect(self.withdraw)

    def _make(self, depth: int) -> None:
        view, say = self._view, self._view.appearance.say
        player = view.document.tree.level(depth).name
        self.words.setText(say(msg("{player} now plays more than once in a row.", player=player)))

        self.adjustSize()
        top = view.tree_layout.y + depth * view.tree_layout.row + 20
        self.move(12, round(min(max(top, 0), view.height() - self.height())))
        self.show()
        announce(view, self.words.text)

    def withdraw(self) -> None:
        if self.button.hasFocus():
            self._view.setFocus()
        self.hide()


def rearrangement(before: int | None, now: int | None) -> Message:
    """What to say after nodes have moved, given the leaves read before and now, if the tree can be searched."""
    ringed = msg("What moved is ringed.")
    if before is None or now is None:
        return ringed
    if before == now:
        counts = msg_n("{count} leaf read, as before.", "{count} leaves read, as before.", now)
    else:
        counts = msg_n("{count} leaf read, now {now}.", "{count} leaves read, now {now}.", before, now=Count(now))
    return joined(" ", [counts, ringed])
