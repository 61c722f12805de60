"""The menus of both windows, and what an export or a marked exercise offers next."""

from pathlib import Path

import pytest
from PySide6.QtCore import QLocale, QObject, QUrl, Slot
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QTextBrowser

from abgui.drawing.shapes import Text
from tests.gui.test_practice import begin, click_node, said
from tests.support.teacher import Teacher
from tests.support.trees import nested, tree_of
from tests.support.user import User, click


def listed(hands, menu=None):
    """The labels of a menu's items, or of the menu bar's."""
    actions = hands.window.menuBar().actions()
    if menu:
        (actions,) = (each.menu().actions() for each in actions if each.text().replace("&", "") == menu)
    return [each.text().replace("&", "") for each in actions if each.isVisible() and not each.isSeparator()]


@pytest.fixture
def teacher(user):
    user.menu("Teach", "Add This Tree to a Sheet")
    return Teacher(user)


class Viewer(QObject):
    """Stands for the programs that the system opens files with."""

    def __init__(self):
        super().__init__()
        self.opened = []

    @Slot(QUrl)
    def show(self, url):
        self.opened.append(Path(url.toLocalFile()))


@pytest.fixture
def viewer(qapp):
    viewer = Viewer()
    QDesktopServices.setUrlHandler("file", viewer, "show")
    yield viewer
    QDesktopServices.unsetUrlHandler("file")


def test_file_starts_with_one_new_tree_and_the_sheet_in_both_windows(user, teacher):
    assert listed(user, "File")[:2] == listed(teacher, "File")[:2] == ["New Tree", "New Sheet or Exam"]
    teacher.menu("File", "New Tree")
    assert [window.document.tree.root.size for window in user.workspace.windows][1:] == [1]
    user.menu("File", "New Tree")
    user.menu("File", "New Sheet")
    assert (user.document.tree.root.size, len(user.workspace.sheet_windows)) == (1, 2)


def test_ctrl_t_builds_a_tree_in_both_windows(user, teacher):
    for hands in (user, teacher):
        with hands.answering(lambda form, hands=hands: hands.type("2\t4 7\n")):
            hands.press("Ctrl+T")
    assert user.values == nested(teacher.sheet.exercises[-1].model.root) == [4, 7]


def test_the_tree_of_an_exercise_is_edited_from_the_keyboard(user, teacher):
    click(teacher.card.statement)
    teacher.press("Ctrl+Return")
    assert (User(user.workspace.windows[1], user.workspace).values, teacher.card.statement.text) == (user.values, "")


def test_a_students_tools_stand_apart_from_a_teachers(user):
    assert listed(user, "Learn") == ["Practise…", "My Mistakes…", "Check My Program…"]
    assert listed(user, "Teach") == ["Generate…", "Add This Tree to a Sheet"]


@pytest.mark.parametrize("code", ["en", "fr"])
def test_every_menu_has_its_own_letter_and_room_on_a_small_screen(user, teacher, code):
    user.window.appearance.choose("language", code)
    for hands in (user, teacher):
        bar = hands.window.menuBar()
        letters = [action.text().split("&")[1][0].lower() for action in bar.actions()]
        assert (len(set(letters)), bar.sizeHint().width() <= 800) == (len(letters), True)


@pytest.mark.parametrize(
    ("item", "words", "not_said"),
    [
        ("Sheets in", "Variant 1 is your own tree", "α"),
        ("Alpha-Beta in", "Minimax", "Variant"),
        ("Keys", "Ctrl+T", "leaf"),
    ],
)
def test_the_window_of_a_sheet_has_help_of_its_own(teacher, item, words, not_said):
    def read(dialog):
        text = dialog.findChild(QTextBrowser).toPlainText()
        assert (words in text, not_said in text) == (True, False)
        teacher.press("Esc")

    with teacher.answering(read):
        teacher.menu("Help", item)


def test_the_language_can_go_back_to_the_systems(user, teacher, open_window, monkeypatch):
    teacher.menu("View", "Language", "Français")
    assert (listed(user)[0], teacher.window.export_button.text()) == ("Fichier", "Sujets et corrigé…")
    user.menu("Affichage", "Langue", "Comme le système")
    assert (listed(teacher)[0], teacher.window.export_button.text()) == ("File", "Sheets and Key…")
    monkeypatch.setattr(QLocale, "system", lambda: QLocale("fr_CA"))
    assert listed(open_window())[0] == "Fichier"


def test_the_papers_and_their_key_open_from_the_message_that_announces_them(teacher, viewer, tmp_path):
    with teacher.answering(tmp_path / "Q&A #1", "Save…", tmp_path / "sheet"):
        teacher.press("Ctrl+E")
    notice = teacher.window.notice
    assert [button.text() for button in notice.buttons] == ["Open “Q&&A #1.pdf”", "Open “Q&&A #1 - key.pdf”"]
    for button in notice.buttons:
        assert notice.rect().contains(button.geometry())
        click(button)
    assert viewer.opened == [tmp_path / "Q&A #1.pdf", tmp_path / "Q&A #1 - key.pdf"]


def test_a_page_opens_from_the_message_that_has_more_to_say(user, viewer, tmp_path):
    user.menu("File", "Examples", "A problem sheet")
    teacher = Teacher(user)
    with teacher.answering(tmp_path / "page", "Save…", tmp_path / "sheet", "Open “page.html”") as dialogs:
        teacher.menu("Export", "Practice Page")
    assert (dialogs[-1].startswith("Exported: page.html"), viewer.opened) == (True, [tmp_path / "page.html"])


def test_only_an_export_that_can_be_looked_at_is_offered_and_the_offer_goes_with_its_message(user, tmp_path):
    notice = user.canvas.notice
    with user.answering(lambda form: user.press("Return"), tmp_path / "solution"):
        user.menu("Export", "Worked Solution")
    assert [button.text() for button in notice.buttons] == ["Open “solution.pdf”"]
    with user.answering(tmp_path / "tree"):
        user.menu("Export", "Tree File")
    assert (notice.text(), notice.buttons) == ("Exported: tree.abtree", [])


def test_a_file_that_no_program_opens_is_named_with_its_folder(user, tmp_path, monkeypatch):
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: False)
    with user.answering(lambda form: user.press("Return"), tmp_path / "figure"):
        user.press("Ctrl+E")
    with user.answering("Close") as dialogs:
        click(user.canvas.notice.buttons[0])
    assert dialogs == [f"No program could open “figure.svg”.\n\nThe file is {tmp_path / 'figure.svg'}"]


@pytest.fixture
def marked(user):
    """An exam in which B is given as 41, where it is worth 20."""
    user.document.load(tree_of([[20, 41], [73, 15]]))
    tutor, view = begin(user, "Down")
    user.type("41\n15\n41\n")
    assert not tutor.key.isVisible()
    click(tutor.check)
    assert said(tutor).startswith(("Mistake 1", "One misunderstanding", "All "))
    return tutor, view


def in_the_root(view):
    body = view.layers.spots[()].place.body
    texts = [shape for shape in view.layers.shapes if isinstance(shape, Text)]
    return [each.text for each in texts if each.text.isdigit() and body.contains(each.rect.centre)]


def test_a_marked_exam_shows_its_right_tree_and_goes_back_to_the_students(marked):
    tutor, view = marked
    assert in_the_root(view) == ["41"]
    click(tutor.key)
    assert (in_the_root(view), tutor.key.text()) == (["20"], "Show My Answers")
    click_node(view, (0,))
    assert (in_the_root(view), tutor.key.text()) == (["41"], "Show the Right Tree")


def test_leaving_a_marked_exam_asks_nothing(user, marked):
    with user.answering():
        click(marked[0].leave)
    assert user.window.panels.page_on_top is None


def test_answers_changed_since_the_marking_hide_the_right_tree_and_are_not_dropped_in_silence(user, marked):
    tutor, view = marked
    click(tutor.key)
    click(tutor.value)
    user.type("7")
    assert (tutor.key.isVisible(), view.shows_key) == (False, False)
    with user.answering("Cancel"):
        click(tutor.leave)
    assert user.window.panels.page_on_top.tutor is tutor


def test_a_click_on_a_node_of_the_right_tree_is_where_the_correction_goes(user, marked):
    tutor, view = marked
    click(tutor.key)
    click_node(view, ())
    user.type("20")
    assert in_the_root(view) == ["20"]


def test_a_tree_built_for_a_sheet_prunes_even_after_an_exercise_that_does_not(user):
    user.menu("File", "Examples", "A problem sheet")
    teacher = Teacher(user)
    assert not teacher.sheet.exercises[-1].model.settings.prunes
    with teacher.answering("Create"):
        teacher.press("Ctrl+T")
    assert [len(teacher.sheet.exercises), teacher.sheet.exercises[-1].model.settings.prunes] == [5, True]


def test_a_figure_a_solution_and_slides_are_offered_different_names(user):
    offered = []

    def note(chooser):
        offered.append(Path(chooser.selectedFiles()[0]).stem.removeprefix("The lesson alpha-beta step by step"))
        chooser.reject()

    for item in ("Figure", "Worked Solution", "Slides"):
        with user.answering(lambda form: (click(form.go), user.press("Esc")), note):
            user.menu("Export", item)
    assert offered == ["", " - solution", " - slides"]


def test_what_if_goes_back_to_the_step_that_it_was_opened_at(user):
    user.click((0, 0, 0))
    user.press("PgDown " * 7 + "Ctrl+I Right Esc")
    assert (user.window.panels.side.aside, user.playback.number) == (None, 7)
