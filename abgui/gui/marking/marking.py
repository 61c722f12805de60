"""What the Marking menu does: opening the marks, taking in a list and answers, and exporting."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from abgui.exercises.grading.answers_table import is_a_table_of_answers
from abgui.exercises.grading.class_list import LONGEST_NAME, ClassList, Student
from abgui.exercises.grading.collecting import Collected, collect
from abgui.exercises.grading.finding import students_called
from abgui.exercises.grading.marks import Script, specs_of
from abgui.exercises.grading.merging import disputes_in, with_class_list
from abgui.exercises.sheets.sheet import Sheet
from abgui.explain.language import language
from abgui.export.marks.grades import still_to_do
from abgui.export.marks.outputs import export_marks
from abgui.export.sheets.layout import SheetLayout
from abgui.export.sheets.student_pdf import StudentPages
from abgui.formats.disk import read_file
from abgui.formats.sheet_format import MARKS_SUFFIX, TABLE_SUFFIXES
from abgui.gui.dialogs.export_flow import choose_export, write_export
from abgui.gui.dialogs.form import Form
from abgui.gui.document.saving import could_not_open
from abgui.gui.marking.class_form import ClassForm, first_reading
from abgui.gui.marking.document import MarksDocument
from abgui.gui.marking.marker import Marker
from abgui.gui.marking.view import MarkingView
from abgui.gui.widgets.actions import Action, Actions, Menu
from abgui.gui.widgets.host import Host
from abgui.support.message import Message, Refusal, joined, msg, msg_n
from abgui.support.text import on_one_line

_CANNOT_BE_MARKED = msg("The sheet cannot be marked as it is.")
SavedSheet = Callable[[], tuple[Sheet, Path] | None]  # It has the sheet saved first. None if that is called off.


class Marking(QObject):
    switched = Signal()  # to the Marking view, or back

    def __init__(self, host: Host, saved_sheet: SavedSheet, commands: Callable[[], Actions]) -> None:
        super().__init__(host)
        self._host, self._saved_sheet, self._commands = host, saved_sheet, commands
        self.document = MarksDocument(host)
        self.marker = Marker(self.document)
        self.view: MarkingView | None = None
        self.is_on = False
        self._sheet_path: Path | None = None

    def menu(self, has_questions: Callable[[], object]) -> Menu:
        def while_on(name: str, label: Message, run: Callable[[], object], **more: Any) -> Action:
            return Action(name, label, run, applies=lambda: self.is_on, **more)

        def export(name: str, label: Message, run: Callable[[], object]) -> Action:
            return while_on(name, label, run, enabled=lambda: any(each.marks for each in self.document.marks.scripts))

        def follows() -> bool:
            return self.document.marks.follow_through

        def has_a_script() -> bool:
            return self._script_in_hand() is not None

        items = [
            Action("mark", msg("Mark the Class"), self.toggle, ["Ctrl+M"], checked=lambda: self.is_on),
            Action("class-list", msg("Class List…"), lambda: self.turn_on() and self.choose_a_class_list()),
            Action("add-answers", msg("Add Answers or Marks…"), self._choose_files),
            Action("add-folder", msg("Add a Folder of Answers…"), self._choose_a_folder),
            None,
            while_on("absent", msg("This Student Was Absent"), self._note_absent, enabled=self._student_with_no_script),
            while_on("whose", msg("Whose Script Is This?…"), self._rename, enabled=has_a_script),
            while_on("remove-script", msg("Remove This Script"), self._remove, enabled=has_a_script),
            None,
            while_on("follow", msg("Give Follow-Through Credit"), self._toggle_follow_through, checked=follows),
            while_on("other-marks", msg("Use Another Marks File…"), self._choose_other_marks),
            None,
            export("grades", msg("Grades for a Spreadsheet…"), partial(self._export_grades, ".xlsx")),
            export("grades-csv", msg("Grades as CSV…"), partial(self._export_grades, ".csv")),
            export("gradebook", msg("Totals for Moodle or Canvas…"), self._export_gradebook),
            export("feedback", msg("Feedback for Each Student…"), self._export_feedback),
        ]
        return Menu(msg("&Marking"), items, enabled=has_questions)

    def finish(self) -> bool:
        """Take what is half typed. False if it is refused."""
        return not (self.is_on and self.view) or self.view.panel.finish()

    def toggle(self) -> None:
        if self.is_on:
            self.turn_off()
        else:
            self.turn_on()

    def turn_off(self) -> None:
        if self.is_on:
            self.finish()
            self.marker.put_down()
            self.is_on = False
            self.switched.emit()

    def turn_on(self, path: Path | None = None) -> bool:
        """Show the Marking view, on the sheet's own marks or on those at `path`. False if that is called off."""
        if self.is_on and path is None:
            return True
        if not self._open_marks(path):
            self.turn_off()
            return False
        layout = partial(SheetLayout, self.document.sheet, squares=self._host.appearance.squares)
        laid_out = self._host.attempt(
            msg("Laying out the pages…"), lambda: StudentPages(layout(), with_answers=True), _CANNOT_BE_MARKED
        )
        if laid_out is None:
            return False
        if self.view is None:
            self.view = MarkingView(self._host, self.marker, self._commands().named, laid_out)
            self.view.roster.pointed.connect(self._commands().refresh)
        self.view.laid_out, self.is_on = laid_out, True
        self.switched.emit()
        self.view.begin()
        return True

    def _open_marks(self, path: Path | None = None) -> bool:
        """The marks are beside the sheet, under its name, unless others have been chosen for it."""
        if not (saved := self._saved_sheet()):
            return False
        sheet, sheet_path = saved
        if not specs_of(sheet):
            self._host.ask(_CANNOT_BE_MARKED, msg("It has no question yet."))
            return False
        chosen = self.document.path if sheet_path == self._sheet_path else None
        path = path or chosen or sheet_path.with_suffix(MARKS_SUFFIX)
        try:
            is_open = self._host.busy.run(msg("Opening…"), partial(self.document.open, path, sheet))
        except Refusal as refusal:
            wants_another = self._host.ask(could_not_open(path), refusal.message, other=msg("Use Another Marks File…"))
            other = self._ask_for_marks(path.parent) if wants_another else None
            return other is not None and self._open_marks(other)
        self._sheet_path = sheet_path if is_open else self._sheet_path
        return bool(is_open)

    @property
    def _folder(self) -> Path:
        assert self._sheet_path
        return self._sheet_path.parent

    def _ask_for_marks(self, folder: Path) -> Path | None:
        title = msg("Choose a Marks File, or Name a New One")
        chosen = self._host.choose_files(title, msg("Marks files"), [MARKS_SUFFIX], folder, may_be_new=True)
        if chosen and not (chosen[0].exists() or chosen[0].suffix.lower() == MARKS_SUFFIX):
            return chosen[0].with_name(chosen[0].name + MARKS_SUFFIX)
        return chosen[0] if chosen else None

    def _choose_other_marks(self) -> None:
        if path := self._ask_for_marks(self._folder):
            self.turn_on(path)

    def choose_a_class_list(self, *, is_for_named_papers: bool = False) -> bool:
        chosen = self._host.choose_files(msg("Open a Class List"), msg("Class lists"), TABLE_SUFFIXES, self._folder)
        return bool(chosen) and self._take_class_list(chosen[0], is_for_named_papers)

    def _take_class_list(self, path: Path, is_for_named_papers: bool = False) -> bool:
        def read() -> ClassForm:
            data, sheet = read_file(path), self.document.sheet
            return ClassForm(self._host, data, first_reading(data), self.document.marks.class_list, sheet.variant_count)

        if not (form := self._host.attempt(msg("Opening…"), read, could_not_open(path))):
            return False
        if is_for_named_papers:
            form.is_named.setChecked(True)
        class_list = form.ask(form.read)
        return class_list is not None and self._set_class_list(class_list)

    def _set_class_list(self, class_list: ClassList) -> bool:
        marks, notices = with_class_list(self.document.sheet, self.document.marks, class_list)
        if len(marks.scripts) < len(self.document.marks.scripts) and notices:  # One would be lost.
            self._host.ask(msg("The list was not taken: it gives two scripts to one student."), joined("\n", notices))
            return False
        return self.document.edit(msg("Class List"), lambda _: marks)

    def students_for_papers(self) -> Sequence[Student] | None:
        """The class, each with the variant to print for them. None if that is called off."""
        if not self._open_marks():
            return None
        if not (self.document.marks.class_list.students or self.choose_a_class_list(is_for_named_papers=True)):
            return None
        class_list = self.document.marks.class_list
        dealt = class_list.dealt(self.document.sheet.variant_count, class_list)
        return dealt.students if self._set_class_list(dealt) else None

    def _choose_files(self) -> None:
        if self.turn_on():
            kind, suffixes = msg("Answers, tables and marks"), [".json", ".zip", MARKS_SUFFIX, *TABLE_SUFFIXES]
            self.take(self._host.choose_files(msg("Add Answers or Marks"), kind, suffixes, self._folder, several=True))

    def _choose_a_folder(self) -> None:
        if self.turn_on() and (folder := self._host.choose_folder(msg("Add a Folder of Answers"), self._folder)):
            self.take([folder])

    def take(self, paths: Sequence[Path]) -> None:
        """Mark handed-in files, and merge tables and marks. A lone table that holds no answers is a class list."""
        if not (paths and self.finish() and self.turn_on()):
            return
        if len(paths) == 1 and paths[0].suffix.lower() in TABLE_SUFFIXES and not is_a_table_of_answers(paths[0]):
            self._take_class_list(paths[0])
            return

        def work() -> Collected:
            collected = collect(self.document.sheet, self.document.marks, paths)
            self.document.score_all(collected.marks)
            return collected

        before = self.document.marks.by_key
        collected = self._host.attempt(msg("Marking…"), work, msg("Nothing was added."))
        if collected and self.document.edit(msg("Add Answers or Marks"), lambda _: collected.marks):
            self.marker.put_down()
            new = [script for script in collected.marks.scripts if script != before.get(script.key)]
            changed = sum(script.key in before for script in new)
            headline = msg_n("{count} script was added.", "{count} scripts were added.", len(new) - changed)
            if changed:
                more = msg_n("{count} that you had was changed.", "{count} that you had were changed.", changed)
                headline = joined(" ", [headline, more])
            self._host.report(headline, [*collected.notices, *disputes_in(collected.marks), *self._strangers()])

    def _strangers(self) -> list[Message]:
        marks = self.document.marks
        others = [row.script for row in self.document.rows if row.student is None and marks.class_list.students]
        said = msg("“{name}” is not on the list. To give this script to a student, choose Whose Script Is This?")
        return [said.fill(name=marks.name_of(script)) for script in others if script]

    def _script_in_hand(self) -> Script | None:
        """The stored script that is open, or else the one that the list points at."""
        pointed = self.view.roster.current if self.view and self.is_on else None
        script = self.marker.script or (pointed and pointed.row.script)
        return script and self.document.marks.by_key.get(script.key)

    def _student_with_no_script(self) -> Student | None:
        pointed = self.view.roster.current if self.view and self.is_on and not self.marker.script else None
        return pointed.row.student if pointed and pointed.row.script is None else None

    def _note_absent(self) -> None:
        if student := self._student_with_no_script():
            self.document.edit(msg("Absent"), lambda marks: marks.with_scripts(Script(student.identifier, None)))
            self.marker.put_down()

    def _remove(self) -> None:
        if (script := self._script_in_hand()) and self.document.edit(
            msg("Remove This Script"), lambda marks: marks.without(script)
        ):
            self.marker.put_down()

    def _rename(self) -> None:
        script, marks = self._script_in_hand(), self.document.marks
        assert script
        form: Form[Script] = Form(self._host, msg("Whose Script Is This?"), msg("Apply"))
        typed = form.line(msg("Name or identifier"), script.student)
        typed.selectAll()

        def read() -> Script:
            text = on_one_line(typed.text())[:LONGEST_NAME]
            fitting = students_called(marks.class_list, text)
            if not text or (marks.class_list.students and len(fitting) != 1):
                raise Refusal(msg("Type enough of a name, or an identifier, to tell one student."))
            renamed = replace(script, student=fitting[0].identifier if fitting else text)
            other = marks.by_key.get(renamed.key)
            if other and other is not script and not other.is_absent:
                raise Refusal(msg("{name} already has a script.", name=marks.name_of(other)))
            form.tell(marks.name_of(renamed))
            return renamed

        if renamed := form.ask(read):
            self.document.edit(msg("Whose Script Is This?"), lambda marks: marks.without(script).with_scripts(renamed))
            self.marker.put_down()

    def _toggle_follow_through(self) -> None:
        marks = replace(self.document.marks, follow_through=not self.document.marks.follow_through)
        if self._host.busy.run(msg("Marking…"), lambda: self.document.score_all(marks)) is not None:
            self.document.edit(msg("Follow-Through Credit"), lambda _: marks)

    def _proposal(self, name: Message, suffix: str) -> Path:
        assert self.document.path
        stem = language(self.document.sheet.language)(name.fill(name=self.document.path.stem))
        return self._folder / (stem + suffix)

    def _export_grades(self, suffix: str) -> None:
        if path := choose_export(self._host, msg("Export the Grades"), self._proposal(msg("{name} - grades"), suffix)):
            self._export(path, grades_path=path)

    def _export_gradebook(self) -> None:
        proposal = self._proposal(msg("{name} - gradebook"), ".csv")
        if path := choose_export(self._host, msg("Export the Totals"), proposal):
            self._export(path, gradebook_path=path)

    def _export_feedback(self) -> None:
        if parent := self._host.choose_folder(msg("Where to Put the Folder of Feedback"), self._folder):
            folder = parent / self._proposal(msg("{name} - feedback"), "").name
            self._export(folder, feedback_folder=folder, squares=self._host.appearance.squares)

    def _export(self, path: Path, **where: Any) -> None:
        sheet, marks, rows = self.document.sheet, self.document.marks, self.document.rows
        write_export(
            self._host, [path], lambda: [*export_marks(sheet, marks, rows, **where), *still_to_do(marks, rows)]
        )
