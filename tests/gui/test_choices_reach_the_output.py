"""What is chosen in a window or a dialog is what gets previewed, written and remembered."""

import re

import pytest
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QComboBox

from abgui.export.pages import Page
from abgui.gui.dialogs.previews import PageView
from tests.support.teacher import Teacher
from tests.support.user import click

LETTER_WIDTH = 612  # points


@pytest.fixture
def teacher(user):
    user.menu("Teach", "Add This Tree to a Sheet")
    return Teacher(user)


def pick(form, name, words):
    (field,) = (each for each in form.findChildren(QComboBox) if each.accessibleName() == name)
    field.setCurrentText(words)
    assert field.currentText() == words


def width_of(pdf):
    return round(min(map(float, re.search(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", pdf.read_bytes()).groups())))


@pytest.mark.parametrize(("paper", "width"), [("A4", 595), ("Letter", LETTER_WIDTH)])
def test_a_solution_and_a_sheet_are_on_the_paper_that_was_chosen(user, teacher, tmp_path, paper, width):
    def choose(form):
        pick(form, "Paper", paper)
        click(form.go)

    with teacher.answering(choose):
        teacher.menu("File", "Language and Paper")
    with teacher.answering(tmp_path / "papers", "Save…", tmp_path / "sheet"):
        teacher.press("Ctrl+E")
    with user.answering(choose, tmp_path / "solution"):
        user.menu("Export", "Worked Solution")
    assert [width_of(tmp_path / name) for name in ("papers.pdf", "solution.pdf")] == [width, width]


@pytest.mark.parametrize(("shapes", "has_triangles"), [("Triangles", True), ("Squares", False)])
def test_exports_have_the_node_shapes_of_the_window(user, teacher, tmp_path, shapes, has_triangles):
    user.menu("View", "Node Shapes", shapes)
    with user.answering(lambda form: click(form.go), tmp_path / "figure"):
        user.press("Ctrl+E")
    with teacher.answering(tmp_path / "papers", "Save…", tmp_path / "sheet"):
        teacher.menu("Export", "Sheets and Key as LaTeX")
    polygons = (tmp_path / "figure.svg").read_text(encoding="utf-8").count("<polygon")
    closed_paths = (tmp_path / "papers.tex").read_text(encoding="utf-8").count("-- cycle")
    assert (polygons >= 10, closed_paths >= 10) == (has_triangles, has_triangles)  # The lesson has ten inner nodes.


def test_the_preview_counts_the_pages_and_scrolls_to_each(user):
    def coloured(name):
        return Page(300, 200, lambda painter: painter.fillRect(0, 0, 300, 200, QColor(name)))

    def look(form):
        view, colours = form.findChild(PageView), ["#ff0000", "#00ff00", "#0000ff", "#000000"]
        assert form.remark.text() == "21 pages"
        view.display(list(map(coloured, colours)))
        for page, colour in enumerate(colours[:3]):
            view.scroll_to(page, 0)
            assert view.viewport().grab().toImage().pixelColor(view.width() // 2, 60).name() == colour
        user.press("Esc")

    with user.answering(look):
        user.menu("Export", "Slides")


def test_the_last_eight_files_are_listed_with_the_latest_first(user, tmp_path):
    for number in [*range(9), 4]:
        (tmp_path / f"{number}.txt").write_text("[1, 2]")
        user.window.files.open(tmp_path / f"{number}.txt")
    (recent,) = (each.menu() for each in user.window.menuBar().actions()[0].menu().actions() if "Recent" in each.text())
    recent.aboutToShow.emit()
    assert "".join(action.text()[0] for action in recent.actions()) == "48765321"


def test_undo_never_brings_back_the_tree_that_was_open_before(user):
    user.set_value((0, 0, 0), "8")
    with user.answering("Don’t Save"):
        user.press("Ctrl+N")
    user.press("Ctrl+Z")
    assert user.document.tree.root.size == 1


def test_undo_stops_at_the_words_that_were_saved(teacher, tmp_path):
    teacher.fill(teacher.card.statement, "Saved.")
    with teacher.answering(tmp_path / "sheet"):
        teacher.press("Ctrl+S")
    teacher.type(" More.")
    teacher.press("Ctrl+Z")
    assert (teacher.sheet.exercises[0].statement, teacher.window.isWindowModified()) == ("Saved.", False)


def test_a_question_keeps_its_points_when_it_is_edited(teacher):
    row = teacher.card.questions.rows[2]
    teacher.fill(row.points, "4")
    with teacher.answering(lambda _: teacher.press("Tab Tab Down Down Return")):
        click(row.words)
    question = teacher.sheet.exercises[0].questions[2]
    assert (question.points, question.settings) == (4, {"order": "rtl"})
