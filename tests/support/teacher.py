"""Works the window of a sheet as a teacher does."""

from PySide6.QtWidgets import QApplication

from tests.support.trees import nested
from tests.support.user import Hands, User, click


class Teacher(Hands):
    """At the sheet that was opened last."""

    def __init__(self, user):
        super().__init__(user.workspace.sheet_windows[-1], user.workspace)
        self.focus()

    @property
    def sheet(self):
        return self.document.sheet

    @property
    def card(self):
        return self.window.exercises.open_card

    @property
    def trees(self):
        return [nested(tree.root) for tree in self.document.current.variants]

    def choose(self, button, label):
        click(button)
        self._pick(QApplication.activePopupWidget(), [label])

    def fill(self, field, text):
        click(field)
        self.press("Ctrl+A")
        self.type(text)

    def set_count(self, count, qtbot):
        self.fill(self.window.header.count, f"{count}\n")
        qtbot.waitUntil(lambda: self.sheet.variant_count == count, timeout=60_000)

    def edit_the_tree(self):
        click(self.card.edit_tree)
        return User(self.workspace.windows[-1], self.workspace)
