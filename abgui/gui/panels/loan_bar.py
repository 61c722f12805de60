"""Above a tree that belongs to a sheet: whose it is, and the way back."""

from PySide6.QtWidgets import QFrame, QSizePolicy

from abgui.gui.document.files import Loan
from abgui.gui.widgets.appearance import Appearance
from abgui.gui.widgets.controls import plain_label, tool_button
from abgui.gui.widgets.layouts import Stretch, row
from abgui.gui.widgets.style import set_role
from abgui.support.message import msg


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
