"""Above a tree that belongs to a sheet: whose it is, and the way back."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QSizePolicy, QToolButton

from abgui.gui.document.files import Loan
from abgui.gui.widgets.appearance import Appearance
from abgui.gui.widgets.controls import plain_label
from abgui.gui.widgets.style import set_role
from abgui.support.message import msg


class LoanBar(QFrame):
    def __init__(self, loan: Loan, appearance: Appearance) -> None:
        super().__init__()
        set_role(self, "loan")
        self._loan, self._appearance = loan, appearance
        self._words = plain_label()
        self._words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.cancel, self.done = QToolButton(), QToolButton()
        set_role(self.done, "primary")
        row = QHBoxLayout(self)
        row.setContentsMargins(14, 4, 10, 4)
        row.addWidget(self._words, 1)
        for button in (self.cancel, self.done):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            row.addWidget(button)
        appearance.follow(self.retranslate)

    def retranslate(self) -> None:
        say = self._appearance.say
        self._words.setText(say(msg("You are editing the tree of: {exercise}", exercise=self._loan.name())))
        self.cancel.setText(say(msg("Cancel")))
        self.done.setText(say(msg("Put It in the Sheet")))
