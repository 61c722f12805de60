"""The bar under a tree that has estimates or comes from a game: the depth, and the ways to look further."""

from collections.abc import Mapping

from PySide6.QtCore import QSignalBlocker, QSize
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame

from abgui.drawing.shapes import Line, Shape, Stroke
from abgui.explain.terms import move
from abgui.gui.document.lookahead import Lookahead, has_depth
from abgui.gui.widgets.controls import (
    AfterResize,
    action_button,
    enlarge_text,
    plain_label,
    room_for,
    set_role,
    tool_button,
)
from abgui.gui.widgets.layouts import Stretch, row
from abgui.gui.widgets.preferences import growth
from abgui.gui.widgets.slider import FlatSlider
from abgui.search import Closing
from abgui.support.message import msg, msg_n

_MOST_TICKS = 20
_NARROW = 560  # pixels


class _DepthSlider(FlatSlider):
    def marks(self, y: float) -> list[Shape]:
        depths = range(1, self.maximum() + 1) if self.maximum() <= _MOST_TICKS else ()
        stroke = Stroke(self.appearance.theme.faded, 1.5)
        return [Line((self.x_of(depth), y - 9), (self.x_of(depth), y - 6), stroke) for depth in depths]


class DepthBar(QFrame):
    def __init__(self, lookahead: Lookahead, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        document = self._document = lookahead.document
        playback = self._playback = lookahead.playback
        self._lookahead = lookahead
        appearance = self._appearance = playback.appearance
        self._depth_has_just_changed = False

        set_role(self, "depth")
        self._caption = appearance.label(msg("Depth"))
        self.slider = appearance.translated(_DepthSlider(appearance), accessibleName=msg("Depth"))
        self.slider.setMinimumHeight(28)
        self.count = plain_label(role="heading")
        self.verdict = plain_label()

        self.buttons = {name: action_button(actions[name], role="small") for name in ("deepen", "grow", "continue")}
        self.buttons["play"] = appearance.translated(tool_button(), text=msg("Play a Game"))
        self.buttons["play"].clicked.connect(actions["play"].trigger)
        self.verdict.setIndent(10)
        at_left = (self._caption, self.slider, self.count, self.verdict)
        row(*at_left, Stretch(), *self.buttons.values(), on=self, margins=(12, 1, 8, 1))
        self.slider.valueChanged.connect(self._slide)
        document.replaced.connect(self._keep_the_result_back)
        playback.moved.connect(self._keep_the_result_back)
        playback.changed.connect(self._refresh)
        AfterResize(self, self._refresh)
        appearance.follow(self._refresh)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def _slide(self, depth: int) -> None:
        self._depth_has_just_changed = True
        self._lookahead.set_depth(depth)
        self._refresh()  # The change may have been called off.

    def _keep_the_result_back(self) -> None:
        self._depth_has_just_changed = False
        self._refresh()

    def _refresh(self) -> None:
        say, tree, depth = self._appearance.say, self._document.tree, self._lookahead.depth
        for widget in (self.slider, self.count):
            widget.setVisible(has_depth(tree))
        self.buttons["play"].setVisible(self._lookahead.can_play)
        with QSignalBlocker(self.slider):
            self.slider.setRange(1, max(tree.root.height, 1))
            self.slider.setValue(depth)
        self.slider.setEnabled(tree.root.height > 1)
        self.count.setText(say(msg_n("{count} move", "{count} moves", depth)))
        self.verdict.setText(say(self._best_move()))
        self._fit()

    def _fit(self) -> None:
        """On a small screen, what the menus and the side panel also have gives way. The slider stays still."""
        enlarge_text(self, growth(self))
        self.slider.setFixedWidth(min(max(round(0.15 * self.width()), 70), 220))
        always = [self.slider, self.count, self.buttons["continue"], self.buttons["play"]]
        spare = self.width() - 30 - sum(room_for(widget) for widget in always if not widget.isHidden())
        optional = {
            self.buttons["deepen"]: has_depth(self._document.tree),
            self._caption: has_depth(self._document.tree) and self.width() > _NARROW,
            self.verdict: bool(self.verdict.text()),
            self.buttons["grow"]: self._lookahead.can_grow,
        }
        for widget, applies in optional.items():
            widget.setVisible(applies and room_for(widget) <= spare)
            spare -= 0 if widget.isHidden() else room_for(widget)

    def _best_move(self) -> object:
        """The best move in words, but only at the result or after a change of depth: it would spoil the stepping."""
        trace = self._playback.finished
        is_due = self._depth_has_just_changed or isinstance(self._playback.step, Closing)
        if not (trace and trace.best_line and is_due):
            return ""
        return msg("best move: {move}", move=move(trace, trace.best_line[:1]))
