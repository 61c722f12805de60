"""The controls that move through the steps: a bar at the desk, and a few buttons during a presentation."""

from collections.abc import Mapping
from decimal import Decimal
from functools import partial

from PySide6.QtCore import QMargins, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QFrame, QHBoxLayout, QLabel

from abgui.drawing.shapes import Line, Shape, Stroke
from abgui.explain.conventions import CHOICE_WORDS
from abgui.gui.document.document import Document
from abgui.gui.document.playback import SPEEDS, Playback
from abgui.gui.widgets.appearance import Appearance, growth
from abgui.gui.widgets.controls import SPACING, AfterResize, action_button, flat_button, plain_label, room_for
from abgui.gui.widgets.slider import FlatSlider
from abgui.gui.widgets.style import enlarge_text, set_role
from abgui.search.trace import Trace
from abgui.support.message import Message, msg
from abgui.tree.settings import Algorithm


def speed_label(speed: float) -> Message:
    return msg("Speed {speed}×", speed=Decimal(str(speed)))


def _show_count(counter: QLabel, playback: Playback) -> None:
    """It keeps one width, so that its neighbours stay still."""
    counter.setText(f"{playback.number} / {playback.last}" if playback.trace else "–")
    counter.setMinimumWidth(counter.fontMetrics().horizontalAdvance(f" {playback.last} / {playback.last} "))


def _cuts_apart(trace: Trace, steps: int) -> list[int]:
    numbers: list[int] = []
    rank = 0
    while rank < len(trace.cuts):
        numbers.append(trace.cuts[rank].number)
        rank = trace.counts_at(numbers[-1] + steps - 1).cuts
    return numbers


class StepSlider(FlatSlider):
    """With the cuts marked."""

    def __init__(self, playback: Playback, appearance: Appearance) -> None:
        super().__init__(appearance)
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
    def __init__(self, playback: Playback, appearance: Appearance, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._playback, self._appearance = playback, appearance
        set_role(self, "transport")
        self.slider = StepSlider(playback, appearance)
        self.counter = plain_label()
        self.counter.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.speed = QComboBox()
        self.speed.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.speed.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.speed.activated.connect(self._choose_speed)

        row = QHBoxLayout(self)
        row.setContentsMargins(12, 8, 12, 8)
        row.setSpacing(SPACING)
        for name in ("start", "back", "run", "forward", "result"):
            row.addWidget(
                action_button(actions[name], with_text=name == "run", role="primary" if name == "run" else "")
            )
        row.addSpacing(8)
        row.addWidget(self.slider, 1)
        row.addWidget(self.counter)
        row.addWidget(self.speed)
        playback.changed.connect(self._refresh)
        appearance.follow(self._retranslate)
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

    def _choose_speed(self, rank: int) -> None:
        self._playback.set_speed(SPEEDS[rank])

    def _retranslate(self) -> None:
        say = self._appearance.say
        self.slider.setAccessibleName(say(msg("Steps")))
        self.speed.setAccessibleName(say(msg("Speed")))
        self.speed.clear()
        self.speed.addItems([say(speed_label(speed)) for speed in SPEEDS])
        self._refresh()

    def _refresh(self) -> None:
        playback = self._playback
        with QSignalBlocker(self.slider):
            self.slider.setMaximum(playback.last)
            self.slider.setValue(playback.number)
        self.slider.setEnabled(playback.trace is not None)
        self.slider.update()
        _show_count(self.counter, playback)
        self.speed.setCurrentIndex(SPEEDS.index(playback.speed))


class Lectern(QFrame):
    def __init__(
        self, document: Document, playback: Playback, appearance: Appearance, actions: Mapping[str, QAction]
    ) -> None:
        super().__init__()
        self._document, self._playback, self._appearance = document, playback, appearance
        self._switch = actions["algorithm"]
        set_role(self, "transport")
        self.counter = plain_label(role="counter")
        self.counter.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.algorithms = {algorithm: flat_button() for algorithm in (Algorithm.MINIMAX, Algorithm.ALPHABETA)}

        row = QHBoxLayout(self)
        row.setContentsMargins(10, 3, 10, 3)
        row.setSpacing(4)
        row.addWidget(action_button(actions["back"], role="flat"))
        row.addWidget(self.counter)
        row.addWidget(action_button(actions["forward"], role="flat"))
        row.addStretch()
        for algorithm, button in self.algorithms.items():
            button.setCheckable(True)
            button.clicked.connect(partial(self._choose, algorithm))
            row.addWidget(button)
        row.addSpacing(18)
        for name in ("code", "what-if"):
            row.addWidget(action_button(actions[name], with_text=True, role="flat"))
        row.addSpacing(18)
        row.addWidget(action_button(actions["leave"], role="flat"))
        AfterResize(self, lambda: enlarge_text(self, growth(self)))
        playback.changed.connect(self._refresh)
        appearance.follow(self._refresh)

    def _choose(self, algorithm: Algorithm) -> None:
        if algorithm is not self._document.tree.settings.algorithm:
            self._switch.trigger()
        self._refresh()

    def _refresh(self) -> None:
        _show_count(self.counter, self._playback)
        for algorithm, button in self.algorithms.items():
            button.setText(self._appearance.say(CHOICE_WORDS[algorithm].label))

            button.setChecked(algorithm is self._document.tree.settings.algorithm)
