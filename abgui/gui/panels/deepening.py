"""Iterative deepening as a table. A click on a row shows that pass on the tree."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QFrame, QHeaderView, QTableWidget, QTableWidgetItem

from abgui.analysis.deepening import PASS_HEADINGS, about_passes, pass_cells, passes, total_cells
from abgui.gui.document.lookahead import Lookahead
from abgui.gui.widgets.controls import plain_label, set_role, tool_button
from abgui.gui.widgets.layouts import Stretch, column, row
from abgui.gui.widgets.preferences import growth
from abgui.support.message import Message, Refusal, msg
from abgui.tree import Tree
from abgui.tree.edits import change_settings

_ROW = 24
_MOST_ROWS_IN_VIEW = 8


class DeepeningPanel(QFrame):
    closing = Signal()
    resized = Signal()  # It wants another height.

    def __init__(self, lookahead: Lookahead) -> None:
        super().__init__()
        self._lookahead, self._document, self._host = lookahead, lookahead.document, lookahead.editor.host
        appearance = self._host.appearance
        self._studied: Tree | None = None
        self._rows: list[list[object]] = []
        self._note: Message | str = ""
        set_role(self, "code")
        title = msg("Iterative deepening")
        self.close_button = appearance.translated(tool_button(), text=msg("Close"))
        self.table = appearance.translated(QTableWidget(0, len(PASS_HEADINGS)), accessibleName=title)
        self.table.setShowGrid(False)
        self.note = plain_label(role="note", wrap=True)
        set_role(self.table, "passes")
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.table.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.table.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.table.verticalHeader().hide()
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.horizontalHeader().setDefaultAlignment(
            Qt.AlignmentFlag.AlignCenter | Qt.AlignmentFlag(Qt.TextFlag.TextWordWrap.value)
        )
        top = row(Stretch(appearance.label(title, "heading")), self.close_button)
        column(top, Stretch(self.table), self.note, on=self, margins=(8, 3, 6, 4), spacing=2)
        self.close_button.clicked.connect(self.closing)
        self.table.cellClicked.connect(self._show_pass)
        self._document.selected.connect(self.refresh)  # After the search of an edited tree, which comes first.
        appearance.changed.connect(self.refresh)

    def height_for(self, width: int) -> int:
        rows = min(len(self._rows), _MOST_ROWS_IN_VIEW) + 1.6 if self._rows else 0
        table = round(rows * _ROW * growth(self))
        return self.close_button.sizeHint().height() + table + self.note.heightForWidth(width - 44) + 26

    def _show_pass(self, rank: int) -> None:
        if rank < len(self._rows) - 1:
            self._lookahead.show_pass(rank + 1)

    def _study(self, tree: Tree) -> None:
        """Search at every depth down to the bottom of the tree, wherever the limit is: a click on a row moves it."""

        def work() -> list[list[object]]:
            found = passes(tree)
            return [*map(pass_cells, found), total_cells(found)]

        self._studied, self._rows = tree, []
        try:
            self._rows = self._host.busy.run(msg("Searching…"), work) or []
            self._note = about_passes(tree) if self._rows else msg("The search was cancelled.")
        except Refusal as refusal:
            self._note = refusal.message

    def refresh(self) -> None:
        if self.isHidden():
            return
        tree = change_settings(self._document.tree, depth=None)
        if not (self._studied and tree.same_as(self._studied)):
            self._study(tree)
        say, theme, table = self._host.say, self._host.appearance.theme, self.table

        self.note.setText(say(self._note))
        table.setVisible(bool(self._rows))

        table.setHorizontalHeaderLabels([say(heading) for heading in PASS_HEADINGS])
        table.horizontalHeader().setFixedHeight(round(1.5 * _ROW * growth(self)))
        table.verticalHeader().setMinimumSectionSize(1)
        table.verticalHeader().setDefaultSectionSize(round(_ROW * growth(self)))
        table.setRowCount(len(self._rows))
        for rank, cells in enumerate(self._rows):
            for place, cell in enumerate(cells):
                item = QTableWidgetItem(say(cell))
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                if rank == len(self._rows) - 1:
                    item.setForeground(QColor(theme.muted))
                elif rank + 1 == self._lookahead.depth:
                    item.setBackground(QColor(theme.lit))
                table.setItem(rank, place, item)
        self.resized.emit()
