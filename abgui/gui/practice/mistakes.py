"""My Mistakes: what the record holds, with a way to work on the weakest point, and to clear it."""

from datetime import datetime

from PySide6.QtCore import QDate, QLocale, Qt
from PySide6.QtWidgets import QDialogButtonBox, QGridLayout, QScrollArea, QWidget

from abgui.exercises.marking.mistakes import MISTAKE_NAMES
from abgui.exercises.practice.record import Damaged, Record, Tally, tallies
from abgui.exercises.practice.topics import TOPIC_NAMES, Topic, topic_for
from abgui.gui.dialogs.form import Form
from abgui.gui.widgets import preferences
from abgui.gui.widgets.controls import plain_label
from abgui.gui.widgets.host import Host, ask
from abgui.support.message import Count, Refusal, joined, msg


def student_record() -> Record:
    return Record(preferences.data_folder() / "practice.json")


def weakest_topic() -> Topic | None:
    try:
        found = tallies(student_record().attempts())
    except Refusal:
        return None
    return topic_for(found[0].kind) if found else None


class MistakesForm(Form[Topic]):
    def __init__(self, host: Host) -> None:
        super().__init__(host, msg("My Mistakes"), msg("Practise…"))
        self._record = student_record()
        self._table = QScrollArea(widgetResizable=True)
        self._table.setFrameShape(QScrollArea.Shape.NoFrame)
        self.middle.addWidget(self._table)
        self.clear = self.buttons.addButton(self.say(msg("Clear the Record…")), QDialogButtonBox.ButtonRole.ResetRole)
        self.clear.setAutoDefault(False)
        self.clear.clicked.connect(self._clear)
        self.cancel.setText(self.say(msg("Close")))

    def choose(self) -> Topic | None:
        """What to practise, if the student wants to."""
        return self.ask(self._list)

    def _list(self) -> Topic:
        found: list[Tally] = []
        said = [msg("No mistake is on record. Those that you make in practice will be listed here.")]
        try:
            found = tallies(self._record.attempts())
        except Refusal as refusal:
            said = [
                msg("The record cannot be read. {path}: {cause}", path=str(self._record.path), cause=refusal.message)
            ]
            if isinstance(refusal, Damaged):
                said.append(msg("It will be set aside, and a new one started, at your next mistake."))
        topic = topic_for(found[0].kind) if found else Topic.CUTS
        if found:
            said = [msg("Your weakest point is at the top. Suggested: “{topic}”.", topic=TOPIC_NAMES[topic])]
        self._show(found)
        self.clear.setEnabled(self._record.exists)
        self.tell(joined("\n", [*said, msg("This record stays on this computer.")]))
        return topic

    def _show(self, found: list[Tally]) -> None:
        table = QWidget()
        grid = QGridLayout(table)
        grid.setContentsMargins(0, 0, 12, 6)
        grid.setHorizontalSpacing(24)
        grid.setColumnStretch(0, 1)
        grid.setRowStretch(len(found) + 1, 1)
        headings: list[object] = [msg("Kind of mistake"), msg("Exercises with it"), msg("Last made")]
        rows = [[MISTAKE_NAMES[each.kind], Count(each.times), self._date(each.last)] for each in found]
        for row, cells in enumerate([headings, *rows]):
            for column, cell in enumerate(cells):
                label = plain_label(self.say(cell), {0: "note", 1: "heading"}.get(row, ""))
                grid.addWidget(
                    label, row, column, Qt.AlignmentFlag.AlignRight if column else Qt.AlignmentFlag.AlignLeft
                )
        self._table.setWidget(table)
        self._table.setMinimumSize(table.sizeHint().width() + 16, min(table.sizeHint().height(), 300))
        self._table.setVisible(bool(found))

    def _date(self, moment: datetime) -> str:
        return QLocale(self.say.code).toString(QDate(moment.year, moment.month, moment.day), "d MMMM yyyy")

    def _clear(self) -> None:
        question, details = msg("Clear the record of your mistakes?"), msg("That cannot be undone.")
        if not ask(self, self.say, question, details, {"yes": msg("Clear")}, loses_work=True):
            return
        try:
            self._record.clear()
        except Refusal as refusal:
            ask(self, self.say, msg("The record could not be cleared."), refusal.message, {})
        self.check()
