"""The bars above the canvas: the row of buttons and, over a tree that a sheet has lent, the way back."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from abgui.gui.document.files import Loan
from abgui.gui.widgets.controls import AfterResize, action_button, plain_label, set_role, tool_button
from abgui.gui.widgets.layouts import Part, Stretch, row
from abgui.gui.widgets.preferences import Appearance
from abgui.support.message import msg

# A dash separates groups.
_BUTTONS = "new open save - undo redo - swap fit present code - build practise generate figure"
_WITH_TEXT = ("code", "build", "generate", "practise", "figure")


class Toolbar(QFrame):
    def __init__(self, actions: Mapping[str, QAction], at_right: QWidget, appearance: Appearance) -> None:
        super().__init__()
        set_role(self, "toolbar")
        names = [name for name in _BUTTONS.split() if name != "-"]
        buttons = {name: action_button(actions[name], with_text=name in _WITH_TEXT, role="flat") for name in names}
        swap = buttons["swap"]  # It has no meaning for payoffs.
        actions["swap"].visibleChanged.connect(lambda: swap.setVisible(actions["swap"].isVisible()))
        self._worded = [buttons[name] for name in _WITH_TEXT]
        parts: list[Part] = [7 if name == "-" else buttons[name] for name in _BUTTONS.split()]
        row(*parts, Stretch(), at_right, on=self, margins=(10, 2, 10, 6), spacing=2)
        refit = AfterResize(self, self._fit)
        at_right.installEventFilter(refit)  # It grows with its text.
        appearance.changed.connect(refit.start)

    def _fit(self) -> None:
        """On a small screen the buttons lose their words, rather than have them cut short."""
        self._dress(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        if self.sizeHint().width() > self.width():
            self._dress(Qt.ToolButtonStyle.ToolButtonIconOnly)

    def _dress(self, style: Qt.ToolButtonStyle) -> None:
        for button in self._worded:
            button.setToolButtonStyle(style)
            button.setMinimumWidth(button.sizeHint().width() if style == Qt.ToolButtonStyle.ToolButtonIconOnly else 36)


class LoanBar(QFrame):
    def __init__(self, loan: Loan, appearance: Appearance) -> None:
        super().__init__()
        set_role(self, "loan")
        self._loan, self._appearance = loan, appearance
        self._words = plain_label()
        self._words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.cancel = appearance.translated(tool_button(""), text=msg("Cancel"))
        self.done = appearance.translated(tool_button("primary"), text=msg("Put It in the Sheet"))
        row(Stretch(self._words), self.cancel, self.done, on=self, margins=(14, 4, 10, 4))
        appearance.follow(self.retranslate)

    def retranslate(self) -> None:
        say = self._appearance.say
        self._words.setText(say(msg("You are editing the tree of: {exercise}", exercise=self._loan.name())))
