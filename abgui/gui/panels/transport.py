"""The controls that move through the steps: a bar at the desk, and a few buttons during a presentation."""

from collections.abc import Mapping
from decimal import Decimal
from functools import partial

from PySide6.QtCore import QMargins, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QFrame, QLabel

from abgui.drawing.shapes import Line, Shape, Stroke
from abgui.explain.conventions import CHOICE_WORDS
from abgui.gui.document.playback import SPEEDS, Playback
from abgui.gui.widgets.controls import (
    SPACING,
    AfterResize,
    action_button,
    enlarge_text,
    plain_label,
    room_for,
    set_role,
    tool_button,
)
from abgui.gui.widgets.layouts import Part, Stretch, row
from abgui.gui.widgets.preferences import growth
from abgui.gui.widgets.slider import FlatSlider
from abgui.search import Trace
from abgui.support.message import Message, msg
from abgui.tree import Algorithm


def speed_label(speed: float) -> Message:
    return msg("Speed {speed}×", speed=Decimal(str(speed)))


def _show_count(counter: QLabel, playback: Playback) -> None:
    """Write the step's number in a label that keeps one width, so that its neighbours stay still."""
    counter.setText(f"{playback.number} / {playback.last}" if playback.walkthrough else "–")
    counter.setMinimumWidth(counter.fontMetrics().horizontalAdvance(f" {playback.last} / {playback.last} "))


def _cuts_apart(trace: Trace, steps: int) -> list[int]:
    numbers: list[int] = []
    rank = 0
    while rank < len(trace.cuts):
        numbers.append(trace.cuts[rank].number)
        rank = trace.counts_at(numbers[-1] + steps - 1).cuts
    return numbers


class StepSlider(FlatSlider):
    """A slider along the steps, with the cuts marked."""

    def __init__(self, playback: Playback) -> None:
        super().__init__(playback.appearance)
        self._playback = playback
        self.setMinimumSize(100, 34)
        self._marked_cuts: dict[int, list[int]] = {}  # Their steps, by how far apart they were asked to be.
        self.valueChanged.connect(playback.go_to)
        playback.solved.connect(self._forget_marks)

    def cut_marks(self) -> list[float]:
        """Where the marks are. However many cuts there are, marks stay a few pixels apart."""
        apart = max(1, round(5 * self.maximum() / self.travel))
        if apart not in self._marked_cuts:
            trace = self._playback.trace
            self._marked_cuts = {apart: _cuts_apart(trace, apart) if trace else []}
        return [self.x_of(number) for number in self._marked_cuts[apart]]

    def _forget_marks(self) -> None:
        self._marked_cuts = {}

    def marks(self, y: float) -> list[Shape]:
        return [Line((x, y - 16), (x, y - 11), Stroke(self.appearance.theme.cut, 2.6)) for x in self.cut_marks()]


class Transport(QFrame):
    def __init__(self, playback: Playback, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._playback, self._appearance = playback, playback.appearance
        set_role(self, "transport")
        self.slider = self._appearance.translated(StepSlider(playback), accessibleName=msg("Steps"))
        self.counter = plain_label()
        self.counter.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.speed = self._appearance.translated(QComboBox(), accessibleName=msg("Speed"))
        self.speed.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.speed.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.speed.activated.connect(lambda rank: playback.set_speed(SPEEDS[rank]))
        start, back, forward, result = (action_button(actions[name]) for name in ("start", "back", "forward", "result"))
        buttons = (start, back, action_button(actions["run"], with_text=True, role="primary"), forward, result)
        at_right = (Stretch(self.slider), self.counter, self.speed)
        row(*buttons, 8, *at_right, on=self, margins=(12, 8, 12, 8), spacing=SPACING)
        playback.changed.connect(self._refresh)
        self._appearance.follow(self._retranslate)
        playback.solved.connect(self._fit)
        AfterResize(self, self._fit)

    def minimumSizeHint(self) -> QSize:
        """On a small screen the speed gives way, then the counter, and not the window. Both are elsewhere too."""
        on_show = [widget for widget in (self.counter, self.speed) if not widget.isHidden()]
        return super().minimumSizeHint().shrunkBy(QMargins(0, 0, sum(map(room_for, on_show)), 0))

    def _fit(self) -> None:
        self._refresh()
        spare = self.width() - self.minimumSizeHint().width()
        for widget in (self.counter, self.speed):
            spare -= room_for(widget)
            widget.setVisible(spare >= 0)

    def _retranslate(self) -> None:
        self.speed.clear()
        self.speed.addItems([self._appearance.say(speed_label(speed)) for speed in SPEEDS])
        self._refresh()

    def _refresh(self) -> None:
        playback = self._playback
        with QSignalBlocker(self.slider):
            self.slider.setMaximum(playback.last)
            self.slider.setValue(playback.number)
        self.slider.setEnabled(playback.walkthrough is not None)
        self.slider.update()
        _show_count(self.counter, playback)
        self.speed.setCurrentIndex(SPEEDS.index(playback.speed))


class Lectern(QFrame):
    def __init__(self, playback: Playback, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._playback, self._document, self._appearance = playback, playback.document, playback.appearance
        self._switch = actions["algorithm"]
        set_role(self, "transport")
        self.counter = plain_label(role="counter")
        self.counter.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.algorithms = {each: tool_button(checkable=True) for each in (Algorithm.MINIMAX, Algorithm.ALPHABETA)}
        for algorithm, button in self.algorithms.items():
            self._appearance.translated(button, text=CHOICE_WORDS[algorithm].label)
            button.clicked.connect(partial(self._choose, algorithm))
        back, forward, leave = (action_button(actions[name], role="flat") for name in ("back", "forward", "leave"))
        panels = [action_button(actions[name], with_text=True, role="flat") for name in ("code", "what-if")]
        self._of_cuts = [*self.algorithms.values(), panels[1]]
        at_right: list[Part] = [*self.algorithms.values(), 18, *panels, 18, leave]
        row(back, self.counter, forward, Stretch(), *at_right, on=self, margins=(10, 3, 10, 3), spacing=4)
        AfterResize(self, lambda: enlarge_text(self, growth(self)))
        playback.changed.connect(self._refresh)
        self._appearance.follow(self._refresh)

    def _choose(self, algorithm: Algorithm) -> None:
        if algorithm is not self._document.tree.settings.algorithm:
            self._switch.trigger()
        self._refresh()

    def _refresh(self) -> None:
        _show_count(self.counter, self._playback)
        for algorithm, button in self.algorithms.items():
            button.setChecked(algorithm is self._document.tree.settings.algorithm)
        for button in self._of_cuts:
            button.setVisible(not self._document.tree.players)
