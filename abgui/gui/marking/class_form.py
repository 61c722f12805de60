"""The dialog that shows how a class list is read, and lets the teacher choose other columns."""

from contextlib import suppress

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox, QHeaderView, QTreeWidget, QTreeWidgetItem

from abgui.exercises.grading.class_list import ClassList, class_list_in, columns_of
from abgui.formats.tables import TableRow, read_table
from abgui.gui.dialogs.form import Form
from abgui.gui.widgets.host import Host
from abgui.support.message import excerpt, joined, msg, msg_n
from abgui.support.text import on_one_line

# Their bytes do not tell these apart, so the teacher chooses by how the names look.
_ENCODINGS = {
    "": msg("Western European"),
    "mac_roman": msg("Western European (old Mac)"),
    "cp1250": msg("Central European"),
    "cp1251": msg("Cyrillic"),
    "cp1253": msg("Greek"),
    "cp1254": msg("Turkish"),
    "cp1255": msg("Hebrew"),
    "cp1256": msg("Arabic"),
    "cp932": msg("Japanese"),
    "gb18030": msg("Simplified Chinese"),
    "cp950": msg("Traditional Chinese"),
    "cp949": msg("Korean"),
}


def _states_its_encoding(data: bytes) -> bool:
    with suppress(UnicodeDecodeError):
        data.decode()
        return True
    return data.startswith((b"PK", b"\xff\xfe", b"\xfe\xff")) or b"\0" in data


def first_reading(data: bytes) -> list[TableRow]:
    """The table as it is first shown. Bytes that are in no usual encoding are shown too, so that one can be chosen."""
    return read_table(data, "" if _states_its_encoding(data) else "cp1252")


class ClassForm(Form[ClassList]):
    def __init__(self, host: Host, data: bytes, table: list[TableRow], earlier: ClassList, variant_count: int) -> None:
        super().__init__(host, msg("Class List"), msg("Use This List"))
        self._data, self._table, self._earlier, self._variant_count = data, table, earlier, variant_count
        self._found = columns_of(table)
        self.name, self.second_name, self.identifier = (
            self.choice(label, {}) for label in (msg("Name"), msg("followed by"), msg("Identifier"))
        )
        self.encoding = self.add_row(msg("Letters"), self.combo(_ENCODINGS, ""))
        self.fields.setRowVisible(self.encoding, not _states_its_encoding(data))
        self.has_headings = self.tick(msg("The columns have headings"), on=self._found.has_headings)
        self.is_named = self.tick(
            msg("Papers carry the students’ names, so the list gives their variants"), on=bool(earlier.dealt_among)
        )
        self.fields.setRowVisible(self.is_named, variant_count > 1)
        self.students = QTreeWidget()
        self.students.setRootIsDecorated(False)
        self.students.setHeaderLabels([self.say(each) for each in (msg("Name"), msg("Identifier"), msg("Variant"))])
        self.students.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.column.insertWidget(1, self.students, 1)
        self._list_the_columns()
        self.has_headings.toggled.connect(lambda on: self._read_again(on))
        self.encoding.currentIndexChanged.connect(lambda: self._read_again(None))

    def _read_again(self, has_headings: bool | None) -> None:
        if not _states_its_encoding(self._data):
            self._table = read_table(self._data, self.encoding.currentData() or "cp1252")
        self._found = columns_of(self._table, has_headings)
        with QSignalBlocker(self.has_headings):
            self.has_headings.setChecked(self._found.has_headings)
        self._list_the_columns()
        self.check()

    def _list_the_columns(self) -> None:
        found = self._found
        top = self._table[found.first_row - found.has_headings].cells
        titles = [
            excerpt(on_one_line(cell))
            if found.has_headings and cell
            else self.say(msg("Column {number}", number=number))
            for number, cell in enumerate(top, 1)
        ]
        chosen = [*(*found.names, -1, -1)[:2], (*found.identifiers, -1)[0]]
        for field, column in zip((self.name, self.second_name, self.identifier), chosen, strict=True):
            with QSignalBlocker(field):
                field.clear()
                field.addItems([self.say(msg("(none)")), *titles])
                field.setCurrentIndex(column + 1)

    def read(self) -> ClassList:
        self.students.clear()
        names = tuple(dict.fromkeys(_columns_in(self.name, self.second_name)))
        others = [column for column in self._found.identifiers if column not in names]
        identifiers = tuple(dict.fromkeys([*chosen, *others])) if (chosen := _columns_in(self.identifier)) else ()
        class_list = class_list_in(self._table, self._found._replace(names=names, identifiers=identifiers))
        if self.is_named.isChecked():
            class_list = class_list.dealt(self._variant_count, self._earlier)
        for student in class_list.students:
            variant = "" if student.variant_index is None else str(student.variant_index + 1)
            self.students.addTopLevelItem(QTreeWidgetItem([student.name, "".join(student.identifiers[:1]), variant]))
        self.students.setColumnHidden(2, class_list.dealt_among < 2)
        count = msg_n("{count} student.", "{count} students.", len(class_list.students))
        self.tell(joined(" ", [count, msg("Names go in the marks file, on this computer, and never in the sheet.")]))
        return class_list


def _columns_in(*fields: QComboBox) -> list[int]:
    return [field.currentIndex() - 1 for field in fields if field.currentIndex() > 0]
