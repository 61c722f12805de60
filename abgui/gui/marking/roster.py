"""The list of scripts, with who is left, and the field in which the next one is called for."""

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QHeaderView,
    QLayout,
    QProgressBar,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from abgui.exercises.grading.finding import Candidate, candidates
from abgui.exercises.grading.scoring import out_of, rounded_points
from abgui.gui.marking.marker import Marker
from abgui.gui.widgets.controls import SheetLine, plain_label
from abgui.gui.widgets.layouts import NO_MARGINS, Stretch, column, row
from abgui.gui.widgets.preferences import Appearance
from abgui.support.message import Message, formula, joined, msg, msg_n

Key = Qt.Key


class Roster(QWidget):
    pointed = Signal()  # at another script, or none
    comment_wanted = Signal()

    def __init__(self, marker: Marker, appearance: Appearance) -> None:
        super().__init__()
        self._marker, self._document, self._appearance = marker, marker.document, appearance
        self._found: list[Candidate] = []
        self._is_picked = False  # by hand, and not only as the first that fits
        self.search = SheetLine()
        appearance.translated(self.search, accessibleName=msg("Variant or name"))
        self.hint = plain_label(role="note", wrap=True)
        self.left = plain_label(role="heading", wrap=True)
        self.bar = QProgressBar(textVisible=False)
        self.bar.setFixedHeight(8)
        self.scope = appearance.translated(QComboBox(), accessibleName=msg("Exercises to mark"))
        self.scope.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.list = QTreeWidget(columnCount=3)
        self.list.setRootIsDecorated(False)
        self.list.setUniformRowHeights(True)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.header().setStretchLastSection(False)
        self.list.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        appearance.translated(self.list, accessibleName=msg("Scripts"))
        progress = row(Stretch(self.left), self.scope)
        self._column = column(
            self.search, self.hint, progress, self.bar, Stretch(self.list), on=self, margins=NO_MARGINS, spacing=6
        )

        self.search.installEventFilter(self)
        self.search.textChanged.connect(self._look)
        self.scope.activated.connect(self._set_scope)
        self.list.currentItemChanged.connect(self._point)
        self.list.itemDoubleClicked.connect(lambda: self._take_up())

    def add_at_the_foot(self, buttons: QLayout) -> None:
        self._column.addLayout(buttons)

    @property
    def current(self) -> Candidate | None:
        index = self.list.currentIndex().row()
        return self._found[index] if index >= 0 else None

    def start_afresh(self) -> None:
        with QSignalBlocker(self.search):
            self.search.clear()
        self._look()
        self.search.setFocus()

    def _look(self) -> None:
        self.refresh(keeps_its_place=False)

    def _set_scope(self) -> None:
        self._marker.exercise = self.scope.currentIndex() or None
        self.start_afresh()

    def refresh(self, *, keeps_its_place: bool = True) -> None:
        document, say, typed = self._document, self._appearance.say, self.search.text()
        sheet, rows = document.sheet, document.rows
        place = self.list.currentIndex().row() if keeps_its_place else 0 if typed.strip() else -1
        self._is_picked &= keeps_its_place
        self._found = candidates(document.marks, rows, sheet.variant_count, typed, self._marker.exercise)
        with QSignalBlocker(self.list):
            self.list.clear()
            self.list.addTopLevelItems(list(map(self._item, self._found)))
            if item := self.list.topLevelItem(place):
                self.list.setCurrentItem(item)
        self.list.setHeaderLabels([say(msg("Student")), say(msg("Variant")), say(msg("Total"))])
        self.list.setColumnHidden(1, sheet.variant_count == 1)
        self.search.setPlaceholderText(
            say(msg("Variant, part of a name, or both") if sheet.variant_count > 1 else msg("Name"))
        )
        self._show_progress(sum(each.is_done(self._marker.exercise) for each in rows), len(rows))
        self._show_scopes()
        self._tell()

    def _show_progress(self, done: int, total: int) -> None:
        is_known = bool(self._document.marks.class_list.students) or done < total
        said = msg_n("{count} script marked", "{count} scripts marked", done)
        if is_known:
            said = msg_n("{count} left, of {total}", "{count} left, of {total}", total - done, total=total)
        self.left.setText(self._appearance.say(msg("All are marked.") if is_known and done == total else said))
        self.bar.setRange(0, total)
        self.bar.setValue(done)
        self.bar.setVisible(is_known)

    def _show_scopes(self) -> None:
        numbers, say = range(1, len(self._document.sheet.exercises) + 1), self._appearance.say
        if self._marker.exercise not in numbers:
            self._marker.exercise = None
        self.scope.clear()
        self.scope.addItems(
            [say(msg("All exercises")), *(say(msg("Exercise {number}", number=each)) for each in numbers)]
        )
        self.scope.setCurrentIndex(self._marker.exercise or 0)
        self.scope.setVisible(len(numbers) > 1)

    def _item(self, found: Candidate) -> QTreeWidgetItem:
        (student, script, scored), marks, theme = found.row, self._document.marks, self._appearance.theme
        name: object = student.called if student else marks.name_of(script) if script else ""
        if found.is_a_stranger and found.script:
            name = msg("New: {name}", name=marks.name_of(found.script))
        state, colour = formula(""), theme.muted
        if scored and scored.script.disputes:
            state, colour = msg("disputed"), theme.cut
        elif scored and scored.unmarked:
            state = formula("{total}…", total=rounded_points(scored.total))
        elif scored:
            state, colour = formula("✓ {total}", total=out_of(scored.total, self._document.sheet.points)), theme.best
        elif script:
            state = msg("absent")
        index = found.script.variant_index if found.script else None
        item = QTreeWidgetItem(
            [self._appearance.say(each) for each in (name, "" if index is None else index + 1, state)]
        )
        item.setForeground(2, QColor(colour))
        item.setTextAlignment(1, Qt.AlignmentFlag.AlignCenter)
        return item

    def _point(self) -> None:
        self._is_picked = True
        self.search.setFocus()
        self._tell()

    def _tell(self) -> None:
        self.hint.setText(self._appearance.say(self._advice()))
        self.pointed.emit()

    def _advice(self) -> Message:
        current, sheet = self.current, self._document.sheet
        if current is None and self.search.text().strip():
            add = [msg("For a new script, type its variant too, from 1 to {last}.", last=sheet.variant_count)]
            return joined(" ", [msg("No script fits."), *(add if sheet.variant_count > 1 else [])])
        if current is None:
            return msg("Type what is at the top of the next paper. Or drop handed-in files on this window.")
        if current.script is None:
            return msg("Add the number of the variant that is on this student’s paper.")
        if current.is_a_stranger and self._document.marks.class_list.students:
            return msg("Nobody on the list fits. Type part of a name, or press Enter to mark it all the same.")
        if (dealt := current.dealt_otherwise) is not None:
            return msg(
                "This student’s named paper is variant {number}. Press Enter only if they had another.",
                number=dealt + 1,
            )
        if current.is_a_stranger and not current.script.student and len(self._found) > 1:
            return msg("This variant has been marked before. Enter or = starts another student’s script.")
        if not self._is_sure:
            return msg("Several fit. Type more, choose with ↓, or press Enter to open this one.")
        return (
            msg("Enter opens it.")
            if current.row.is_done(self._marker.exercise)
            else msg("Enter opens it, and = marks it all right.")
        )

    @property
    def _is_sure(self) -> bool:
        """True if the script in hand is the only one that can be meant, so that one key may mark all of it."""
        current = self.current
        if current is None or current.script is None or current.dealt_otherwise is not None:
            return False
        if current.is_a_stranger and self._document.marks.class_list.students:
            return False
        others = [each for each in self._found if each is not current and not each.is_a_stranger]
        return self._is_picked or all(each.row.is_done(self._marker.exercise) for each in others)

    def _take_up(self, *, is_all_right: bool = False) -> None:
        current = self.current
        if current is None or current.script is None or (is_all_right and not self._is_sure):
            QApplication.beep()
            return
        self._marker.take_up(current.script)
        if is_all_right:
            self._marker.rest_right()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        if event.key() in (Key.Key_Up, Key.Key_Down, Key.Key_PageUp, Key.Key_PageDown):
            QApplication.sendEvent(self.list, event)
        elif event.key() in (Key.Key_Return, Key.Key_Enter) or event.text() in ("=", "*"):
            self._take_up(is_all_right=event.text() in ("=", "*"))
        elif event.key() == Key.Key_F2:
            self.comment_wanted.emit()
        elif event.key() == Key.Key_Escape:
            self.start_afresh()
        else:
            return event.text() in (" ", "-", "+") and not self.search.text()  # One key too many for the last script.
        return True
