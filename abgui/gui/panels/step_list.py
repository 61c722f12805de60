"""The list of steps. Rows are worded only when they come into view."""

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QShowEvent
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from abgui.gui.document.playback import Playback
from abgui.gui.widgets.controls import AfterResize
from abgui.gui.widgets.preferences import growth
from abgui.support.message import Message, msg

Index = QModelIndex | QPersistentModelIndex
_TOP = QModelIndex()
_TITLES_KEPT = 100


class _Steps(QAbstractListModel):
    def __init__(self, view: QTableView, playback: Playback) -> None:
        super().__init__(view)
        self._playback, self._appearance = playback, playback.appearance
        self._walkthrough = playback.walkthrough
        self._titles: dict[int, Message] = {}  # of the rows lately in view, which each step paints again

    def _title(self, number: int) -> Message:
        assert self._walkthrough
        if len(self._titles) > _TITLES_KEPT:
            self._titles.clear()
        if number not in self._titles:
            self._titles[number] = self._walkthrough.title(number)
        return self._titles[number]

    def reload(self) -> None:
        self.beginResetModel()
        self._walkthrough = self._playback.walkthrough
        self._titles.clear()
        self.endResetModel()

    def rowCount(self, parent: Index = _TOP) -> int:
        return self._walkthrough.last + 1 if self._walkthrough and not parent.isValid() else 0

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if self._walkthrough and role == Qt.ItemDataRole.DisplayRole:
            if self._playback.hides_unread and index.row() > self._playback.number:
                return "…"
            return self._appearance.say(self._title(index.row()))
        return None


class _Row(QStyledItemDelegate):
    def __init__(self, view: QTableView, playback: Playback) -> None:
        super().__init__(view)
        self._view = view
        self._playback, self._appearance = playback, playback.appearance

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        walkthrough = self._playback.walkthrough
        theme = self._appearance.theme
        number = index.row()
        assert walkthrough
        rect = QRectF(self._view.visualRect(index)).adjusted(8, 1, -8, -1)
        font, is_current = QFont(self._view.font()), number == self._playback.number
        font.setPixelSize(round(13 * growth(self._view)))
        painter.save()
        if is_current:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.halo_wash))
            painter.drawRoundedRect(rect, 6, 6)
        margin = QFontMetrics(font).horizontalAdvance(f"{walkthrough.last:02}") + 10
        middle = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine
        painter.setFont(font)
        painter.setPen(QColor(theme.muted))
        painter.drawText(
            QRectF(rect.x(), rect.y(), margin, rect.height()), middle | Qt.AlignmentFlag.AlignRight, str(number)
        )
        font.setBold(is_current)
        painter.setFont(font)
        if walkthrough.is_cut(number) and index.data() != "…":
            colour = theme.cut
        elif number <= self._playback.number:
            colour = theme.ink
        else:
            colour = theme.muted
        painter.setPen(QColor(colour))
        rect.adjust(margin + 12, 0, -4, 0)
        words = painter.fontMetrics().elidedText(index.data(), Qt.TextElideMode.ElideRight, int(rect.width()))
        painter.drawText(rect, middle, words)
        painter.restore()


class StepList(QTableView):
    """A table, because a list view lays out every row, even of a million."""

    def __init__(self, playback: Playback) -> None:
        super().__init__()
        self._playback = playback
        self._steps = _Steps(self, playback)
        self.setModel(self._steps)
        self.setItemDelegate(_Row(self, playback))
        self.setShowGrid(False)
        self.setAutoScroll(False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()

        self.clicked.connect(lambda index: playback.go_to(index.row()))
        playback.appearance.translated(self, accessibleName=msg("Steps"))
        AfterResize(self, self._show_current)
        playback.solved.connect(self._steps.reload)
        playback.changed.connect(self._show_current)
        playback.appearance.follow(self._show_current)

    def showEvent(self, event: QShowEvent) -> None:
        self._show_current()

    def _show_current(self) -> None:

        self.verticalHeader().setDefaultSectionSize(round(27 * growth(self)))
        self.updateGeometries()  # After a new trace, the scroll range is still the old one.
        self.scrollTo(self._steps.index(self._playback.number))
        self.update()
