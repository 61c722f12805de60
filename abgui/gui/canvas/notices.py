"""What the canvas says after an edit that may surprise: a flip of one level, or nodes that have moved."""

from PySide6.QtWidgets import QFrame, QPushButton

from abgui.explain.language import joined
from abgui.gui.canvas.view import TreeView
from abgui.gui.document.editor import Editor
from abgui.gui.widgets.controls import announce, plain_label
from abgui.gui.widgets.layouts import column
from abgui.gui.widgets.style import set_role
from abgui.support.message import Count, Message, msg, msg_n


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
