"""Marking in the sheet's window, by real keys and clicks."""

import random
import zipfile
from dataclasses import replace
from fractions import Fraction

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QPlainTextEdit, QProgressBar, QToolButton

from abgui.exercises.grading.marks import ClassMarks
from abgui.exercises.grading.marks_file import read_marks, write_marks
from abgui.exercises.sheets.sheet import Sheet
from abgui.exercises.sheets.sheet_file import write_sheet
from abgui.formats import disk
from tests.export.test_course_exams import text_of
from tests.gui.test_course_exams import pick
from tests.support.classes import CLASS, handed_in, quiz, raised, script_of, table_in
from tests.support.sheets import asked, exercise
from tests.support.teacher import Teacher
from tests.support.user import click

QUIZ = quiz()


class Examiner(Teacher):
    def __init__(self, user, sheet, folder):
        self.folder = folder
        (folder / "exam.absheet").write_bytes(write_sheet(sheet))
        user.workspace.show_file(folder / "exam.absheet")
        super().__init__(user)
        self.resize(1024, 570)
        self.press("Ctrl+M")
        self.view = self.window.marking.view

    @property
    def on_disk(self):
        return read_marks((self.folder / "exam.abmarks").read_bytes(), self.sheet)

    @property
    def listed(self):
        items = map(self.view.roster.list.topLevelItem, range(self.view.roster.list.topLevelItemCount()))
        return [[item.text(column).replace("\xa0", "") for column in range(3)] for item in items]

    @property
    def told(self):
        return self.view.panel.text.toPlainText().replace("\xa0", " ")

    def take_the_list(self, text=CLASS, *, is_named=True):
        (self.folder / "class.csv").write_text(text, encoding="utf-8")

        def accept(form):
            if is_named != form.is_named.isChecked():
                click(form.is_named)
            click(form.go)

        with self.answering(self.folder / "class.csv", accept):
            click(self.view.class_list_button)

    def grades(self, *then):
        (self.folder / "grades.csv").unlink(missing_ok=True)
        with self.answering(self.folder / "grades.csv", *then):
            self.menu("Marking", "Grades as CSV")
        return table_in(self.folder / "grades.csv")[1:]


@pytest.fixture
def examiner(user, tmp_path):
    return Examiner(user, QUIZ, tmp_path)


def lines_of(lines):
    def read(dialog):
        lines.append(dialog.findChild(QPlainTextEdit).toPlainText())
        dialog.accept()

    return read


def test_thirty_scripts_with_a_few_mistakes_each_take_at_most_15_keys_a_script(user, tmp_path):
    questions = [
        [asked("values", 4), asked("best-move"), asked("skipped", 2)],
        [asked("value"), asked("read", 2), asked("windows", 4)],
        [asked("value"), asked("skipped", 2), asked("text", 3, text="Why?")],
    ]
    trees = [[raised(10 * variant + number) for variant in range(30)] for number in range(3)]
    examiner = Examiner(
        user, Sheet(tuple(exercise(own, *specs) for own, specs in zip(trees, questions, strict=True))), tmp_path
    )
    examiner.take_the_list(
        "Name,Number\n" + "".join(f"Student {chr(0x410 + rank)},00{1000 + rank}\n" for rank in range(30))
    )
    # For each question: the keys that mark a mistake in it, and what that costs.
    slips = [("c", 1), ("-", 1), ("-", 2), ("-", 1), ("-", 2), ("b", 0.5), ("-", 1), ("-", 2), ("1\n", 2)]
    rng, expected, examiner.keystrokes = random.Random(1), {}, 0
    for variant in rng.sample(range(1, 31), 30):
        wrong = sorted(rng.sample(range(9), rng.randint(2, 4)))
        expected[f"00{999 + variant}"] = 20 - sum(slips[index][1] for index in wrong)
        examiner.type(f"{variant}\n")
        at = 0
        for index in wrong:
            while at // 3 < index // 3:
                examiner.type("\t")
                at = at // 3 * 3 + 3
            examiner.type(" " * (index - at) + slips[index][0])
            at = index + (not slips[index][0].isalpha())  # A grid stays in hand, for its other cells.
        examiner.type("=" if at < 9 else "")
    assert examiner.keystrokes <= 15 * 30
    assert examiner.view.roster.left.text() == "All are marked."
    assert {row[0]: float(row[-1]) for row in examiner.grades()} == expected


def test_a_script_that_is_all_right_takes_one_key_after_its_number_and_needs_no_list(examiner):
    examiner.type("2=2=3 Li Wei\n-=")
    assert examiner.listed == [
        ["Variant 2", "2", "✓ 8/8"],
        ["Variant 2, script 2", "2", "✓ 8/8"],
        ["Li Wei", "3", "✓ 4/8"],
    ]
    assert examiner.view.last.text().replace("\xa0", "") == "Li Wei: 4/8. Saved."
    examiner.type("== -")  # Keys too many mark nobody.
    assert (len(examiner.on_disk.scripts), examiner.view.roster.search.text()) == (3, "")


def test_who_is_left_shows_and_one_key_never_guesses_the_student(examiner):
    examiner.take_the_list(CLASS + "Adam,Ng,00210999,adam@example.edu\n")
    examiner.type("ad=")
    assert (examiner.on_disk.scripts, "Several fit" in examiner.view.roster.hint.text()) == ((), True)
    examiner.type("am=zoe=noel")
    examiner.menu("Marking", "This Student Was Absent")
    examiner.press("Esc")
    assert examiner.view.roster.left.text() == "1 left, of 4"
    assert [row[1:] for row in examiner.listed] == [["1", ""], ["2", "✓ 8/8"], ["3", "absent"], ["1", "✓ 8/8"]]
    examiner.type("1=")
    assert [row[-1] for row in examiner.grades()] == ["8", "8", "", "8"]


def test_where_papers_carry_no_name_the_variant_is_never_taken_from_the_list(examiner):
    examiner.take_the_list(is_named=False)
    examiner.type("oka=")
    assert (examiner.on_disk.scripts, "Add the number of the variant" in examiner.view.roster.hint.text()) == ((), True)
    examiner.type(" 3=2=")
    assert [(script.student, script.variant_index) for script in examiner.on_disk.scripts] == [("00210311", 2)]
    examiner.type("\n=")
    examiner.type("2")
    with examiner.answering(lambda _: examiner.type("goff\n")):
        examiner.menu("Marking", "Whose Script")
    assert examiner.on_disk.scripts[1].student == "00210457"


def test_what_the_student_wrote_gives_follow_through_and_names_the_mistake(examiner):
    examiner.type("1\n\nB=12 A=12 D<=5\n")
    assert "Wrong: B." in examiner.told
    assert "MAX and MIN swapped" in examiner.told
    examiner.type(" \ntwelve\n")
    assert "“twelve” is not a value" in examiner.view.panel.problem.text()
    examiner.press("Ctrl+A")
    examiner.type("12\n \nijm\n")
    assert examiner.listed[0][2] == "✓ 7/8"
    examiner.menu("Marking", "Give Follow-Through")
    assert examiner.listed[0][2] == "✓ 2/8"


def test_points_and_a_comment_are_kept_and_too_many_points_are_refused(examiner):
    examiner.type("1\n25\n")
    assert "from 0 to 4" in examiner.view.panel.problem.text()
    examiner.press("Esc F2")
    examiner.type("<b>Neat</b> - but = no\n2,5\n")
    examiner.press("F2")
    examiner.type("Half typed")
    examiner.press("Ctrl+W")
    (script,) = examiner.on_disk.scripts
    assert script.marks == {"1a": ((), Fraction(5, 8), "<b>Neat</b> - but = no"), "1b": ((), None, "Half typed")}


def test_space_and_minus_never_raise_a_mark(examiner):
    examiner.type("1\nbc")
    examiner.press("Ctrl+Z Space Up Space Up")
    examiner.type("a-")
    assert examiner.on_disk.scripts[0].marks["1a"].boxes == (False, False, True, True)
    examiner.type(" \n8\n")
    examiner.press("Up Space")
    assert examiner.on_disk.scripts[0].marks["1b"] == (("8",), None, "")


def test_points_can_be_followed_by_a_comment_or_by_the_rest_right_even_on_the_last_question(examiner):
    examiner.type("1\n3")
    examiner.press("F2")
    examiner.type("Why?\n   1\n")
    examiner.press("F2")
    examiner.type("Nearly.\n=2\n1=")
    first, second = examiner.on_disk.scripts
    assert [first.marks[label][1:] for label in ("1a", "1d")] == [(0.75, "Why?"), (0.5, "Nearly.")]
    assert (len(second.marks), second.marks["1a"].share) == (4, 0.25)


def test_a_variant_that_is_not_that_of_a_students_named_paper_is_questioned(examiner):
    examiner.take_the_list()
    examiner.type("3 oka=")
    assert (examiner.on_disk.scripts, "named paper is variant 1" in examiner.view.roster.hint.text()) == ((), True)


def test_a_cell_is_marked_by_a_click_or_by_the_arrows(examiner):
    examiner.type("1\n")
    paper = examiner.view.paper
    points = (QPoint(x, y) for y in range(0, paper.height(), 6) for x in range(0, paper.width(), 6))
    cell = paper.boxes[2].rect.grown(-3)
    click(
        paper.viewport(),
        next(each for each in points if (at := paper.place_at(each.toPointF())) and cell.contains(at[1])),
    )
    examiner.press("Right - - Left Left - +")
    assert examiner.on_disk.scripts[0].marks["1a"].boxes == (True, True, False, False)


def test_each_mark_is_on_disk_at_once_is_undone_there_and_is_found_again(examiner, open_window):
    before = (examiner.folder / "exam.absheet").read_bytes()
    examiner.type("2\n -=")
    examiner.press("Ctrl+Z Ctrl+Z")
    assert (list(examiner.on_disk.scripts[0].marks), examiner.told[:2]) == (["1a"], "1b")
    examiner.press("Ctrl+Shift+Z")
    user = open_window()  # Nothing was closed or saved, as after a kill.
    user.workspace.show_file(examiner.folder / "exam.abmarks")
    again = Teacher(user).window.marking
    assert (again.is_on, again.view.roster.list.topLevelItem(0).text(2)) == (True, "4…")
    assert (examiner.folder / "exam.absheet").read_bytes() == before


def test_a_mark_that_cannot_be_saved_is_not_made(examiner, monkeypatch):
    examiner.type("1\n ")

    def full(*_):
        raise OSError(28, "full")

    monkeypatch.setattr(disk, "_write_draft", full)
    with examiner.answering("Close") as said:
        examiner.type("-")
    assert ("The disk is full" in said[0], examiner.told[:2], list(examiner.on_disk.scripts[0].marks)) == (
        True,
        "1b",
        ["1a"],
    )


def test_marks_written_to_the_same_file_by_somebody_else_are_not_lost(examiner):
    examiner.type("1 ada=")
    (examiner.folder / "exam.abmarks").write_bytes(
        write_marks(ClassMarks(scripts=(script_of(QUIZ, {"1a": True}, "bo"),)), QUIZ)
    )
    with examiner.answering("Close") as said:
        examiner.type("2 cy=")
    assert ("merged with yours" in said[0], [each.student for each in examiner.on_disk.scripts]) == (
        True,
        ["ada", "bo"],
    )


def test_an_assistant_marks_one_exercise_and_a_disagreement_waits_for_a_choice(user, tmp_path):
    sheet = replace(QUIZ, exercises=(*QUIZ.exercises, exercise(raised(7), "value", "skipped")))
    examiner = Examiner(user, sheet, tmp_path)
    pick(examiner.view.roster.scope, "Exercise 2")
    examiner.type("1 ada\n- ")
    assert (list(examiner.on_disk.scripts[0].marks), examiner.view.roster.left.text()) == (
        ["2a", "2b"],
        "1 script marked",
    )
    theirs = script_of(sheet, dict.fromkeys(["1a", "1b", "1c", "1d", "2a"], True), "Ada")
    (tmp_path / "theirs.abmarks").write_bytes(write_marks(ClassMarks(scripts=(theirs,), follow_through=True), sheet))
    lines = []
    with examiner.answering(tmp_path / "theirs.abmarks", lines_of(lines)):
        click(examiner.view.add_button)
    assert (lines, examiner.listed[0][2]) == (["ada: the markers disagree on question 2a."], "disputed")
    examiner.type("ada=")
    assert [button.text().replace("\xa0", "") for button in examiner.view.panel.choices] == ["Keep 0/1", "Keep 1/1"]
    click(examiner.view.panel.choices[1])
    assert examiner.grades()[0][-1] == "10"


def test_a_zip_that_is_dropped_on_the_sheet_is_marked_and_the_class_is_shown(examiner, qtbot):
    examiner.take_the_list()
    click(examiner.view.back)
    with zipfile.ZipFile(examiner.folder / "site.zip", "w") as archive:
        archive.writestr("ada.json", handed_in(QUIZ, "00210311", {"1d": []}))
        archive.writestr("zoe.json", handed_in(QUIZ, "zoe@example.edu"))
        archive.writestr("noel.json", b"{")
    for _ in range(2):  # The second time changes nothing.
        lines = []
        with examiner.answering(lines_of(lines)):
            examiner.drop(examiner.folder / "site.zip")
            qtbot.waitUntil(lambda lines=lines: bool(lines))
        assert (lines[0][:24], [row[2] for row in examiner.listed]) == (
            "noel.json: It is damaged",
            ["✓ 6/8", "✓ 8/8", ""],
        )
    click(examiner.view.class_button)
    shown = examiner.view.class_view
    assert ("Mean: 7" in shown.figures.text(), shown.misunderstandings.text()) == (True, "A cut missed: 1 script")
    assert [bar.value() for bar in shown.findChildren(QProgressBar)] == [100, 100, 100, 50]
    with examiner.answering(examiner.folder / "book.csv", "Close", examiner.folder, "Close"):
        examiner.menu("Marking", "Totals for Moodle")
        examiner.menu("Marking", "Feedback")
    assert [row[-1] for row in table_in(examiner.folder / "book.csv")] == ["Quiz", "6", "8", ""]
    assert len(list((examiner.folder / "exam - feedback").iterdir())) == 2


def test_the_columns_of_a_list_are_shown_and_can_be_changed(examiner):
    (examiner.folder / "class.csv").write_bytes(
        CLASS.replace("Ada", "Иван").replace("é", "e").replace("ë", "e").encode("cp1251")
    )

    def change(form):
        assert [each.currentText() for each in (form.name, form.second_name, form.identifier)] == [
            "First name",
            "Last name",
            "ID number",
        ]
        pick(form.encoding, "Cyrillic")
        pick(form.identifier, "Email")
        assert [form.students.topLevelItem(0).text(column) for column in (0, 1)] == ["Иван Okafor", "ada@example.edu"]
        click(form.go)

    with examiner.answering(examiner.folder / "class.csv", change):
        examiner.menu("Marking", "Class List")
    assert examiner.on_disk.class_list.students[0].identifiers == ("ada@example.edu", "00210311")


def test_named_papers_are_printed_and_their_variants_then_find_their_students(exam, tmp_path):
    (tmp_path / "class.csv").write_text(CLASS, encoding="utf-8")
    with exam.answering("Save…", tmp_path / "exam", tmp_path / "class.csv", "Use This List", tmp_path / "papers"):
        exam.menu("Export", "Papers with the Students")
    assert "Zoé Le Goff" in text_of(tmp_path / "papers.pdf")
    assert b"Goff" not in (tmp_path / "exam.absheet").read_bytes()
    exam.press("Ctrl+M")
    exam.type("2=")
    assert [script.student for script in exam.window.marking.document.marks.scripts] == ["00210457"]


def test_marks_are_refused_once_the_sheet_has_other_trees_and_are_left_alone(examiner):
    examiner.type("1=")
    kept = (examiner.folder / "exam.abmarks").read_bytes()
    examiner.press("Ctrl+M")
    examiner.choose(
        [each for each in examiner.card.questions.findChildren(QToolButton) if each.text() == "⋯"][-1], "Move Up"
    )
    with examiner.answering("Overwrite", "Cancel") as said:
        examiner.press("Ctrl+M")
    assert ("had other questions" in said[1], examiner.window.marking.is_on) == (True, False)
    assert (examiner.folder / "exam.abmarks").read_bytes() == kept
