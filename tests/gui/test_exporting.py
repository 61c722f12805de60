import sys

import pytest
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QApplication, QCheckBox, QLineEdit

from abgui.drawing.theme import PRINT
from abgui.formats.reading import read_any
from abgui.gui.dialogs.previews import PageView
from tests.support.trees import regular, tree_of
from tests.support.user import click


def test_a_figure_of_the_current_step_is_exported_in_another_language(user, tmp_path):
    def choose(form):
        user.press("Tab Down Down Tab Tab Tab Tab Tab Down")
        assert len(form.findChild(PageView).pages) == 1
        form.repaint()
        user.press("Return")

    user.press("Ctrl+PgDown")
    with user.answering(choose, tmp_path / "cut"):
        user.press("Ctrl+E")
    assert "MIN préfère 3 à 5" in (tmp_path / "cut.svg").read_text(encoding="utf-8")
    assert user.canvas.notice.text() == "Exported: cut.svg"


def test_a_tree_too_big_for_a_page_says_so_in_the_dialog(user):
    def look(form):
        assert ("too big to be legible" in form.remark.text(), form.go.isEnabled()) == (True, False)
        user.press("Down")
        assert form.go.isEnabled()
        user.press("Esc")

    user.document.load(tree_of(regular([81])))
    with user.answering(look):
        user.menu("Export", "Worked Solution")


def test_a_text_export_says_what_it_could_not_hold(user, tmp_path):
    with user.answering(tmp_path / "tree", "Close") as said:
        user.menu("Export", "Graphviz")
    assert "cannot hold the conventions" in said[1]
    assert read_any((tmp_path / "tree.dot").read_bytes()).tree.root.same_as(user.document.tree.root)


def test_copy_as_picture(user):
    user.press("Ctrl+Shift+C")
    assert QApplication.clipboard().image().width() > 1000


def lacks_a_printer():
    """On Linux, the print dialog opens without one."""
    return sys.platform != "linux" and QPrinter().outputFormat() != QPrinter.OutputFormat.NativeFormat


def test_printing_with_no_printer_says_so(user):
    if not lacks_a_printer():
        pytest.skip("the print dialog can open")
    with user.answering(lambda form: user.press("Return Esc"), "Close") as said:
        user.press("Ctrl+P")
    assert "No printer is installed" in said[1]


def test_printing(user, tmp_path, monkeypatch):
    def to_a_file(dialog):
        dialog.printer().setOutputFormat(QPrinter.OutputFormat.PdfFormat)
        dialog.printer().setOutputFileName(str(tmp_path / "printed.pdf"))
        return QPrintDialog.DialogCode.Accepted

    if lacks_a_printer():
        pytest.skip("the system's print dialog needs a printer")
    # On Windows and macOS this dialog is the system's own, which no test can answer.
    monkeypatch.setattr(QPrintDialog, "exec", to_a_file)
    with user.answering(lambda form: user.press("Return")):
        user.press("Ctrl+P")
    assert (tmp_path / "printed.pdf").stat().st_size > 5000


@pytest.mark.parametrize("answer", ["Cancel", "Replace"])
def test_the_figure_beside_a_markdown_solution_is_replaced_only_with_consent(user, tmp_path, answer):
    def as_markdown(form):
        user.press("Down Down Return")
        assert form.isVisible() == (answer == "Cancel")
        form.close()

    figure = tmp_path / "td-figure.svg"
    figure.write_text("mine")
    with user.answering(as_markdown, tmp_path / "td", answer) as said:
        user.menu("Export", "Worked Solution")
    assert "“td-figure.svg” already exists" in said[2]
    replaced = answer == "Replace"
    assert (figure.read_bytes() != b"mine", (tmp_path / "td.md").exists()) == (replaced, replaced)


def test_an_export_is_neither_offered_nor_given_the_name_of_the_open_text_file(user, tmp_path):
    def insist(dialog):
        assert dialog.selectedFiles() == [(tmp_path / "td - export.txt").as_posix()]
        dialog.setOption(dialog.Option.DontConfirmOverwrite)
        user.answer(dialog, source)

    source = tmp_path / "td.txt"
    source.write_text("# mine\n[1, 2]")
    user.window.files.open(source)
    with user.answering(tmp_path / "td"):
        user.press("Ctrl+S")
    with user.answering(insist, "Close") as said:
        user.menu("Export", "Nested List")
    assert ("td.txt is the file that the tree was read from" in said[1], source.read_text()) == (True, "# mine\n[1, 2]")


def test_a_dialog_starts_as_it_was_last_carried_out_even_in_a_later_run(user, open_window):
    def shape_of(form):
        return form.findChild(QLineEdit).text()

    def cancel(form):
        shapes.append(shape_of(form))
        later.type("9")
        later.press("Esc")

    with user.answering(lambda form: user.type("3,2\t1 2 3 4 5 6\n")):
        user.press("Ctrl+T")
    later, shapes = open_window(), []
    with later.answering(cancel, cancel):
        later.press("Ctrl+T Ctrl+T")
    assert shapes == ["3,2", "3,2"]


def test_slides_start_with_the_windows_code_and_hidden_values_and_remember_their_format(user, tmp_path):
    user.press("F8 Ctrl+Shift+H")
    with user.answering(lambda form: user.press("Down Tab Tab Tab Space Return"), tmp_path / "first"):
        user.menu("Export", "Slides")
    with user.answering(lambda form: user.press("Return"), tmp_path / "second"):
        user.menu("Export", "Slides")
    page = (tmp_path / "second.html").read_text(encoding="utf-8")
    assert page == (tmp_path / "first.html").read_text(encoding="utf-8")
    code_frames = page.split('class="code"')[1].split('data-frames="')[1].split('"')[0].split(";")
    assert (page.count("<section"), len(code_frames), ">9<" in page) == (4, 4, False)


@pytest.mark.parametrize(
    "tick", ["Letters and names", "Coloured bands", "The players’ chips", "A line that names the conventions"]
)
def test_each_tick_of_a_figure_changes_its_own_part(user, tmp_path, tick):
    def choose(form):
        click(next(box for box in form.findChildren(QCheckBox) if box.text() == tick))
        click(form.go)

    with user.answering(choose, tmp_path / "figure"):
        user.press("Ctrl+E")
    svg = (tmp_path / "figure.svg").read_text(encoding="utf-8")
    changed = {
        "Letters and names": ">K<" not in svg,
        "Coloured bands": PRINT.max_band not in svg,
        "The players’ chips": ">MAX<" not in svg,
        "A line that names the conventions": "left to right" in svg,
    }
    assert [name for name, is_changed in changed.items() if is_changed] == [tick]
