"""Putting the open tree in its best or worst order, and comparing orders."""

from collections.abc import Callable
from dataclasses import dataclass

from abgui.analysis.ordering import LeavesRead, best_order, leaves_read_by_order, worst_order
from abgui.drawing.shapes import Box, Rect, Shape, label
from abgui.gui.dialogs.form import Form
from abgui.gui.document.document import Document
from abgui.gui.document.editor import Editor
from abgui.gui.widgets.controls import ShapesWidget
from abgui.gui.widgets.host import Host
from abgui.gui.widgets.preferences import Appearance
from abgui.support.message import Count, Message, Refusal, msg
from abgui.tree import Tree

_BARS = [msg("Minimax"), msg("This order"), msg("The other direction"), msg("The best order")]
_ROW, _LABELS = 38, 170


class OrderChart(ShapesWidget):
    def __init__(self, appearance: Appearance, counts: LeavesRead) -> None:
        super().__init__()
        self._appearance, self.counts = appearance, counts
        self.setMinimumSize(520, _ROW * len(_BARS))
        say = appearance.say
        self.setAccessibleName(", ".join(f"{say(bar)} {count}" for bar, count in zip(_BARS, counts, strict=True)))

    def shapes(self) -> list[Shape | None]:
        theme, say = self._appearance.theme, self._appearance.say
        shapes: list[Shape | None] = []
        colours = (theme.faded, theme.max, theme.faded, theme.best)
        for rank, (bar, count, colour) in enumerate(zip(_BARS, self.counts, colours, strict=True)):
            y = _ROW * (rank + 0.5)
            right = _LABELS + max(2, (self.width() - _LABELS - 90) * count / max(self.counts))
            shapes.append(label(say(bar), (0, y), 14, theme.ink, _LABELS - 8, bold=rank == 1, side=1))
            shapes.append(Box(Rect(_LABELS, y - 11, right, y + 11), 4, colour))
            shapes.append(label(say(Count(count)), (right + 8, y), 14, theme.ink, 80, side=1))
        return shapes


def _ask_for_best_order(host: Host, counts: LeavesRead) -> bool:
    form: Form[bool] = Form(host, msg("Leaves read"), msg("Use the Best Order"))
    form.middle.addWidget(OrderChart(host.appearance, counts), 1)

    def read() -> bool:
        form.tell(msg("The best order reads the fewest leaves that any order allows under the rule α ≥ β."))
        return True

    return bool(form.ask(read))


@dataclass
class Ordering:
    host: Host
    document: Document
    editor: Editor

    def use_best(self) -> None:
        self._use(msg("Best Order"), best_order, msg("No other order reads fewer leaves."))

    def use_worst(self) -> None:
        self._use(msg("Worst Order"), worst_order, msg("The worst moves already come first."))

    def _use(self, name: Message, order: Callable[[Tree], Tree], if_no_change: Message) -> None:
        before = self.document.tree
        if self.editor.rearrange(name, order, [()]) and self.document.tree is before:
            self.host.tell(if_no_change)

    def compare(self) -> None:
        try:
            counts = self.host.busy.run(msg("Searching…"), lambda: leaves_read_by_order(self.document.tree))
        except Refusal as refusal:
            self.host.tell(refusal.message)
            return
        if counts and _ask_for_best_order(self.host, counts):
            self.use_best()
