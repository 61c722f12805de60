"""What if? The cases of the selected leaf, in the place of the side panel."""

from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from math import ceil, floor

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QPushButton

from abgui.analysis.what_if import Case, between, case_sentences, cases
from abgui.drawing.shapes import Box, Line, Rect, Shape, Stroke, label
from abgui.gui.document.playback import Playback
from abgui.gui.panels.side import Aside
from abgui.gui.widgets.controls import ShapesWidget, plain_label
from abgui.gui.widgets.layouts import column, row
from abgui.gui.widgets.preferences import Appearance
from abgui.gui.widgets.rich_text import RichText, TextBlock
from abgui.support.limits import MAX_DIGITS
from abgui.support.message import Message, Refusal, msg
from abgui.tree import INF, NodePath, Tree, Value
from abgui.tree.edits import set_score, substitute
from abgui.tree.values import spell

_INSET, _AXIS = 20, 42
_MOST_STOPS = 9
_SEARCHING = msg("Searching…")
_CANCELLED = msg("The search was cancelled. Choose Solve > What If? to start it again.")


def _round_values(low: Value, high: Value) -> list[Value]:
    """A few values strictly inside an interval, whole ones if there are any."""
    if (low, high) == (-INF, INF):
        return list(range(-4, 5))
    first = floor(low) + 1 if low != -INF else ceil(high) - 4
    last = ceil(high) - 1 if high != INF else first + 3
    if first <= last:
        return list(range(first, last + 1, (last - first) // _MOST_STOPS + 1))
    middle = Fraction(between(low, high))
    return [Decimal(int(middle * 10)) / 10 if (middle * 10).denominator == 1 and abs(middle) < 10**9 else middle]


class ValueLine(ShapesWidget):
    """The values that a leaf could take, cut into its cases, with a handle. Each interval gets the same room."""

    chosen = Signal(object)

    def __init__(self, appearance: Appearance) -> None:
        super().__init__()
        self._appearance = appearance
        self._cases: list[Case] = []
        self._ends: list[Value] = []
        self.stops: dict[Value, float] = {}  # each with its share of the way along
        self._value: Value = 0
        self.setFixedHeight(80)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def display(self, cases: list[Case], value: Value) -> None:
        if cases is not self._cases or value not in self.stops:
            self._cases = cases
            self._ends = sorted({end for case in cases for end in (case.low, case.high)})
            self.stops = {self._ends[-1]: 1}
            for rank, (low, high) in enumerate(pairwise(self._ends)):
                stops = {low, *_round_values(low, high)}
                if low < value < high:
                    stops.add(value)
                inside = sorted(stops)
                self.stops |= {
                    stop: (rank + at / len(inside)) / (len(self._ends) - 1) for at, stop in enumerate(inside)
                }
        self._value = value
        self.setAccessibleName(self._appearance.say(value))
        self.update()

    def _choices(self) -> list[Value]:
        """The stops that a leaf can hold. An average cannot take ±∞, and a turning point may have too many digits."""
        fit = [stop for stop in self.stops if len(spell(stop)) <= MAX_DIGITS or stop == self._value]
        return sorted(stop for stop in fit if any(case.holds(stop) for case in self._cases))

    def x_of(self, value: Value) -> float:
        return _INSET + (self.width() - 2 * _INSET) * self.stops[value]

    def shapes(self) -> list[Shape | None]:
        if not self._cases:
            return []
        theme, say = self._appearance.theme, self._appearance.say
        colours = [theme.max if case.holds(self._value) else theme.faded for case in self._cases]
        room = (self.width() - 2 * _INSET) / max(len(self._ends) - 1, 1) - 3
        shapes: list[Shape | None] = [
            label(say(end), (self.x_of(end), _AXIS + 24), 12.5, theme.ink, min(room, 44)) for end in self._ends
        ]
        for rank, (case, colour) in enumerate(zip(self._cases, colours, strict=True)):
            y = _AXIS + (5 if rank % 2 else -5)
            shapes.append(Line((self.x_of(case.low), y), (self.x_of(case.high), y), Stroke(colour, 4)))
            for end, included in ((case.low, case.low_included), (case.high, case.high_included)):
                fill = colour if included else theme.paper
                shapes.append(Box(Rect.around(self.x_of(end), y, 8, 8), 4, fill, Stroke(colour, 1.6)))
        x = self.x_of(self._value)
        shapes.append(Line((x, 22), (x, _AXIS + 12), Stroke(theme.ink, 2)))
        shapes.append(Box(Rect.around(x, 13, 38, 22), 8, theme.ink, Stroke(theme.halo, 2) if self.hasFocus() else None))
        shapes.append(label(say(self._value), (x, 13), 13, theme.paper, 34))
        return shapes

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.stops:
            self.chosen.emit(min(self._choices(), key=lambda stop: abs(self.x_of(stop) - event.position().x())))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        way = {int(Qt.Key.Key_Left): -1, int(Qt.Key.Key_Right): 1}.get(event.key())
        if way and self.stops:
            order = self._choices()
            self.chosen.emit(order[min(max(order.index(self._value) + way, 0), len(order) - 1)])
        else:
            super().keyPressEvent(event)


class WhatIfPanel(Aside):
    def __init__(self, playback: Playback) -> None:
        super().__init__()
        self._playback, self._document, self._host = playback, playback.document, playback.host
        appearance = playback.appearance
        self._studied: tuple[Tree, NodePath] | None = None
        self._cases: list[Case] = []
        self._sentences: list[Message] = []
        self._why_no_cases: Message = _CANCELLED
        self._trial = msg("What If")  # Its identity marks our own step in the history.
        self.heading = plain_label(role="title", wrap=True)
        self.line = ValueLine(appearance)
        self.text = RichText(appearance)
        self.keep = appearance.translated(QPushButton(), text=msg("Keep the Value"))
        self.drop = appearance.translated(QPushButton(), text=msg("Put It Back"))
        column(self.heading, self.line, self.text, row(self.keep, self.drop), on=self, margins=(14, 14, 14, 12))
        self.line.chosen.connect(self._try)
        self.keep.clicked.connect(self.finished)
        self.drop.clicked.connect(self._drop)
        self._document.selected.connect(self._refresh)
        self._playback.solved.connect(self._follow_search)
        self._host.appearance.follow(self._refresh)

    def _is_trying(self) -> bool:
        history = self._document.history
        return history.last_is(self._trial) and history.done[-1].after.selection == self._document.selection

    def _try(self, value: Value) -> None:
        document = self._document
        if value == document.tree.searched[document.current].score:
            return
        tree = set_score(document.tree, document.current, value)
        self._studied = tree, document.current  # The cases do not depend on this leaf's own value.
        document.edit(self._trial, tree, amend=self._is_trying())

    def _drop(self) -> None:
        """Undoes our own last steps. A trial that other edits have followed is put back by an edit of its own."""
        document = self._document
        while document.history.last_is(self._trial):
            document.undo()
        tree, is_lost = document.tree, False
        for trial in (change for change in reversed(document.history.done) if change.name is self._trial):
            leaf = trial.after.selection[-1]
            if tree.has(leaf) and tree[leaf] is trial.after.tree[leaf]:
                original = trial.before.tree[leaf]
                tree = substitute(tree, leaf, [original]) if leaf else replace(tree, root=original)
            else:
                is_lost = True
        document.edit(msg("Put It Back"), tree)
        self.finished.emit()
        if is_lost:
            self._host.tell(
                msg("A leaf has been edited or moved since it was tried. Edit > Undo can still put it back.")
            )

    def closeEvent(self, event: QCloseEvent) -> None:
        self._drop()

    def _follow_search(self) -> None:
        """Refresh when the search comes or goes, which changes neither the tree nor the selection."""
        if self._playback.trace is None or self.line.isHidden():
            self._refresh()

    def _study(self, tree: Tree, leaf: NodePath) -> None:
        def work() -> tuple[list[Case], list[Message]]:
            found = cases(tree, leaf)
            return found, case_sentences(tree, leaf, found)

        self._studied = (tree, leaf)
        self._cases = []
        self._why_no_cases = _CANCELLED
        try:
            if answer := self._host.busy.run(_SEARCHING, work, before_showing=lambda: self._say_only(_SEARCHING)):
                self._cases, self._sentences = answer
        except Refusal as refusal:
            self._why_no_cases = refusal.message

    def _problem(self, *, is_a_leaf: bool) -> Message | None:
        if self._playback.trace is None:
            return self._playback.why_no_result
        if not is_a_leaf:
            return msg("Select a leaf.")
        return None if self._cases else self._why_no_cases

    def _say_only(self, *paragraphs: Message) -> None:
        self.line.hide()
        self.heading.setText(self._host.say(msg("What if?")))
        self.text.display(list(map(TextBlock, paragraphs)))

    def _refresh(self) -> None:
        say = self._host.say
        tree = self._document.tree
        leaf = self._document.current

        is_a_leaf = tree.searched.has(leaf) and not tree.searched[leaf].children
        if is_a_leaf and self._playback.trace and self._studied != (tree, leaf):
            self._study(tree, leaf)
        if problem := self._problem(is_a_leaf=is_a_leaf):
            self._say_only(problem)
            return
        value = tree.searched[leaf].score
        if value is None:  # There is no value to put the handle on.
            self._say_only(*self._sentences)
            return
        self.line.show()
        self.heading.setText(say(msg("What if {leaf} had another value?", leaf=self._playback.names.spoken(leaf))))
        self.line.display(self._cases, value)
        wash = self._host.appearance.theme.halo_wash
        blocks = [
            TextBlock(said, ground=wash if case.holds(value) else "")
            for case, said in zip(self._cases, self._sentences, strict=True)
        ]
        how = msg("Drag along the line, or use Left and Right. Click another leaf to try it.")
        self.text.display([TextBlock(how, self._host.appearance.theme.muted), *blocks])
