"""The panel beside the canvas: the explanation, and under it whatever there is room for."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QWidget

from abgui.drawing.number_line import number_line
from abgui.drawing.painter import paint
from abgui.drawing.shapes import Rect, Shape
from abgui.gui.document.playback import Playback
from abgui.gui.panels.explanation import Explanation
from abgui.gui.panels.step_list import StepList
from abgui.gui.widgets.controls import AfterResize, enlarge_text
from abgui.gui.widgets.layouts import Stack
from abgui.gui.widgets.preferences import growth

if TYPE_CHECKING:
    from abgui.gui.panels.code import CodePanel
    from abgui.gui.panels.deepening import DeepeningPanel
    from abgui.gui.panels.position import PositionPanel

# Pixels of height.
_FOR_THE_NUMBER_LINE = 108
_FOR_THE_EXPLANATION, _FOR_A_FEW_STEPS = 225, 110
_FOR_A_BOARD, _LEAST_FOR_A_BOARD = 150, 92
_FOR_THE_RULES = 130  # of a game, of estimates or of chance, which step 0 has to tell too
_FOR_THE_SUMS = 80  # of a tree with chance
_MOST_FOR_A_CARD = 0.62  # of the height
_MOST_BOARDS_IN_A_ROW = 20  # that a lecture hall can make out


class NumberLine(QWidget):
    """α and β on a line, which is drawn larger when it is given more height."""

    def __init__(self, playback: Playback) -> None:
        super().__init__()
        self._playback, self._appearance = playback, playback.appearance
        self.setFixedHeight(_FOR_THE_NUMBER_LINE)
        playback.changed.connect(self.update)
        self._appearance.changed.connect(self.update)

    def shapes(self) -> list[Shape]:
        trace, step = self._playback.trace, self._playback.step
        if not (trace and step):
            return []
        rect = Rect(14.5, 2.5, self.width() * _FOR_THE_NUMBER_LINE / self.height() - 14.5, _FOR_THE_NUMBER_LINE - 9.5)
        return number_line(trace, step, self._appearance.theme, self._appearance.say, rect)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.scale(self.height() / _FOR_THE_NUMBER_LINE, self.height() / _FOR_THE_NUMBER_LINE)
            paint(painter, self.shapes())


class Aside(QFrame):
    """A panel that takes the place of the steps until it has `finished`. Esc closes it."""

    finished = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.close()
        else:
            super().keyPressEvent(event)


class SidePanel(Stack):
    def __init__(self, playback: Playback) -> None:
        super().__init__("side")
        self._playback, self._document, self._appearance = playback, playback.document, playback.appearance
        self._shows_code = self._is_presenting = self._is_at_the_start = False
        self._hall_has_a_board = False
        self.aside: QWidget | None = None
        self.deepening: DeepeningPanel | None = None

    def fill(self) -> None:
        """Add the contents. Call it once the panel is in place, since Qt restyles whatever changes parent."""
        playback = self._playback
        self._steps = self.add(Stack("side"), 1)
        self.explanation = self._steps.add(Explanation(playback), 4)
        self._card_frame = self._steps.add(Stack("side"))
        self._board_frame = self._steps.add(Stack("side"))
        self.number_line = self._steps.add(NumberLine(playback))
        self.step_list = self._steps.add(StepList(playback), 3)
        self._card_frame.hide()
        self._board_frame.hide()
        self._refit = AfterResize(self, self._fit)
        playback.solved.connect(self._refit.start)
        playback.moved.connect(self._follow_step)
        self._appearance.changed.connect(self._refit.start)

    @cached_property
    def code(self) -> "CodePanel":
        from abgui.gui.panels.code import CodePanel

        return self._card_frame.add(CodePanel(self._playback))

    @cached_property
    def position(self) -> "PositionPanel":
        from abgui.gui.panels.position import PositionPanel

        return self._board_frame.add(PositionPanel(self._playback))

    def set_aside(self, panel: QWidget | None) -> None:
        """Put a panel in the place of the steps, or take it away."""
        self.swap_in(self._steps, self.aside, panel)
        self.aside = panel

    def set_deepening(self, panel: "DeepeningPanel | None") -> None:
        """Put the table of iterative deepening in the place of the code, or take it away."""
        if self.deepening:
            self.deepening.hide()
            self.deepening.deleteLater()
        self.deepening = panel
        if panel:
            self._card_frame.add(panel).show()
            panel.resized.connect(self._refit.start)
            panel.refresh()

    def arrange(self, *, shows_code: bool, is_presenting: bool) -> None:
        self._shows_code, self._is_presenting = shows_code, is_presenting
        self._hall_has_a_board = self._hall_has_a_board and is_presenting
        self._fit()

    def is_of_use_in_a_hall(self) -> bool:
        """Whether it has code or a board to show in a presentation, where the explanation is under the tree."""
        root = self._document.tree.root
        # Once there, the board stays, or the tree would jump about as a game goes on.
        self._hall_has_a_board = root.boards > 0 and (self._hall_has_a_board or root.leaves > _MOST_BOARDS_IN_A_ROW)
        return self._shows_code or self._hall_has_a_board

    def minimumSizeHint(self) -> QSize:
        """What does not fit gives way, and not the window."""
        return QSize(super().minimumSizeHint().width(), 200)

    @property
    def _has_rules_to_tell(self) -> bool:
        tree = self._document.tree
        return tree.reads_estimates or tree.game is not None or tree.has_chance

    def _follow_step(self) -> None:
        if self._has_rules_to_tell and self._is_at_the_start != (self._playback.number == 0):
            self._fit()

    def _fit(self) -> None:
        self._is_at_the_start = self._playback.number == 0
        line_height = 0 if self._document.tree.players else round(_FOR_THE_NUMBER_LINE * growth(self))
        spare: float = self.height()
        if not self._is_presenting:
            spare -= _FOR_THE_EXPLANATION * self._appearance.zoom(self)
        card = self._fit_card(spare)
        board = self._fit_board(spare - card)
        spare -= card + board
        opens_at_length = self._has_rules_to_tell and self._is_at_the_start
        if opens_at_length:
            spare -= _FOR_THE_RULES * self._appearance.zoom(self)
        elif self._document.tree.has_chance:
            spare -= _FOR_THE_SUMS * self._appearance.zoom(self)
        self.explanation.setVisible(not self._is_presenting)
        self.number_line.setFixedHeight(line_height)
        # With nothing extra and the usual text, everything stays, however small the window.
        has_extras = card + board > 0 or opens_at_length or self._document.tree.has_chance
        line_stays = spare >= line_height or not has_extras
        is_crowded = has_extras or self._appearance.text_size > 1
        list_stays = spare - line_height >= _FOR_A_FEW_STEPS * growth(self) or not is_crowded
        self.number_line.setVisible(line_stays and not self._is_presenting and not self._document.tree.players)
        self.step_list.setVisible(list_stays and not self._is_presenting)

    def _fit_card(self, spare: float) -> int:
        """Size the table of deepening, or else the code. Gives the height taken."""
        height, most = 0, round(_MOST_FOR_A_CARD * self.height())
        if self.deepening:
            enlarge_text(self.deepening, growth(self))
            height = min(self.deepening.height_for(self.width()), most)
            self.deepening.setFixedHeight(height)
        elif self._shows_code:
            enlarge_text(self.code, growth(self))
            height = self.height() if self._is_presenting else self.code.height_for(self.width(), whole=True)
            if height > spare:
                height = min(self.code.height_for(self.width(), whole=False), most)
            self.code.setFixedHeight(height)
        if self._shows_code or "code" in vars(self):
            self.code.setVisible(self._shows_code and not self.deepening)
        self._card_frame.setVisible(height > 0)
        return height

    def _fit_board(self, spare: float) -> int:
        height = round(spare if self._is_presenting else min(spare, _FOR_A_BOARD * growth(self)))
        if not self._document.tree.root.boards or height < _LEAST_FOR_A_BOARD:
            height = 0
        else:
            self.position.setFixedHeight(height)
        self._board_frame.setVisible(height > 0)
        return height
