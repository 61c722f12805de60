"""Empty leaves, a first window, and the exams that courses set, through real clicks and keys."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from abgui.exercises.sheets.sheet_file import read_sheet
from abgui.export.sheets.key import key_csv
from abgui.tree.navigation import leaf_paths
from tests.export.test_course_exams import text_of
from tests.support import textbook
from tests.support.games import game
from tests.support.sheets import FAILS_LOW, INSIDE, rows_of
from tests.support.teacher import Teacher
from tests.support.trees import nested, regular, tree_of
from tests.support.user import User, click


def test_a_tree_is_stepped_through_while_it_is_filled_in(user):
    user.document.load(tree_of([[None, None], [None, None]]))
    user.set_value((0, 0), "3")
    user.press("Escape")
    assert "You can already step through the search, as far as E." in user.explanation
    user.press("Ctrl+End")
    assert "comes to the leaf E, and cannot go on without its value" in user.explanation
    assert "The search is waiting for it." in user.window.appearance.say(user.canvas.scene.about((0, 1)))
    user.set_value((0, 1), "5")
    assert "We read the leaf E: it is worth 5." in user.explanation
    user.type("2\n")
    user.press("Escape Ctrl+End")
    assert "G is empty, and was never read: whatever it holds, the result stands." in user.explanation
    assert user.window.commands.named["solution"].isEnabled()


def test_a_tree_is_built_with_the_books_x_and_y(user):
    with user.answering(lambda _: user.type("3,3\t3 12 8 2 x ? 14 5 2\n")):
        user.press("Ctrl+T")
    assert user.values == [[3, 12, 8], [2, None, None], [14, 5, 2]]


def test_what_needs_a_result_waits_for_one(user):
    user.document.load(tree_of([[3, 5], [4, None]]))
    user.press("F8 Ctrl+End")
    assert not any(user.window.commands.named[name].isEnabled() for name in ("solution", "slides"))
    user.click((1, 0))
    user.press("Ctrl+I")
    assert "If F > 3, the search needs G, which is empty." in user.window.panels.side.aside.text.toPlainText().replace(
        "\xa0", " "
    )


def test_a_first_window_is_typed_in_the_conventions_and_outlasts_a_change_of_course(user):
    user.document.load(tree_of(FAILS_LOW))
    ends = user.single_settings().first_window
    click(ends.tick)
    user.type("9\t4\n")
    assert "9 is not below 4" in ends.note.text()
    user.press("Ctrl+A")
    user.type("14\n")
    user.press("Escape Ctrl+End")
    assert "it fails low" in user.explanation
    assert "first window (9, 14)" in user.labels
    user.press("Ctrl+K")
    click(user.focus().window().courses["mit"])
    assert (user.document.tree.settings.window, user.document.tree.settings.notation) == ((9, 14), "window")


def test_a_bare_shape_shows_which_leaves_could_be_skipped_and_why_another_cannot(user):
    user.document.load(tree_of(regular([2, 2, 2], values=[None])))
    assert "ask the Solve menu which leaves could be skipped" in user.explanation
    plain = len(user.canvas.under_the_labels())
    user.menu("Solve", "Which Leaves")
    panel = user.window.panels.side.aside
    assert "3 could be skipped: K, N and O" in panel.text.toPlainText()
    assert len(user.canvas.under_the_labels()) == plain + 3
    user.click((1, 0, 1))
    assert "M is always read. A first child is never cut, and at A and F, β is still +∞" in panel.text.toPlainText()
    click(panel.done)
    assert user.window.panels.side.aside is None


def pick(combo, words):
    combo.setFocus()
    assert combo.isVisible()
    for _ in range(combo.count()):
        if combo.currentText().startswith(words):
            return
        QTest.keyClick(combo, Qt.Key.Key_Down)
    raise AssertionError(words)


def sheet_with(user, tree):
    user.document.load(tree)
    user.menu("Teach", "Add This Tree to a Sheet")
    return Teacher(user)


def keys(teacher):
    return [row["answer"] for row in rows_of(key_csv(teacher.sheet))]


def test_one_tree_is_set_under_minimax_then_each_way_then_from_a_window(user, tmp_path):
    teacher = sheet_with(user, tree_of(INSIDE))

    def minimax(form):
        pick(form.conventions["algorithm"], "Minimax")
        assert not (form.conventions["cut"].isVisible() or form.ends["window"].isVisible())
        click(form.go)

    def backwards(form):
        pick(form.conventions["order"], "Right to left")
        click(form.go)

    def from_a_window(form):
        pick(form.ends["window"].choice, "From")
        teacher.type("\t12\t9")
        assert (form.go.isEnabled(), "12 is not below 9" in form.remark.text()) == (False, True)
        teacher.press("Ctrl+A")
        teacher.type("14")
        assert form.remark.text() == "Answer: ≤ 11"
        click(form.go)

    with teacher.answering(minimax, backwards, from_a_window):
        click(teacher.card.questions.rows[0].words)
        teacher.choose(teacher.card.questions.adder, "The leaves never read")
        teacher.choose(teacher.card.questions.adder, "The root’s value")
    teacher.choose(teacher.card.questions.adder, "α and β as every node receives")
    assert keys(teacher)[:5] == ["11", "B", "K N O", "", "<=11"]
    assert keys(teacher)[5].startswith("A=(-inf,inf) B=(-inf,inf) C=(11,inf)")
    with teacher.answering(tmp_path / "papers", "Save…", tmp_path / "exam"):
        teacher.press("Ctrl+E")
    assert "Question e · Alpha-beta · left to right · first window (12, 14)" in text_of(tmp_path / "papers.pdf")


def test_a_tree_with_no_values_is_given_those_that_make_the_cuts_chosen(user):
    teacher = sheet_with(user, tree_of(regular([2, 2, 2], values=[None])))

    def choose_the_cuts(form):
        assert form.cut_off.text() == "N O"  # All three would answer question a.
        teacher.fill(form.cut_off, "I")
        assert "No values give those cuts: D cannot stop after H." in form.remark.text()
        teacher.fill(form.cut_off, "k")
        click(form.go)

    def see_why_not(form):
        assert "Question c shows the tree’s values" in form.remark.text()
        click(form.cancel)

    with teacher.answering(choose_the_cuts, see_why_not):
        teacher.choose(teacher.card.questions.adder, "Values that give the cuts drawn")
        teacher.choose(teacher.card.questions.adder, "The root’s value")
    model = teacher.document.current.model
    assert (keys(teacher)[0], len(keys(teacher))) == ("K N O", 2)
    assert [leaf for leaf in leaf_paths(model) if leaf not in textbook.alpha_beta(model)[0]] == [(0, 1, 1)]
    teacher.press("Ctrl+Z")
    assert teacher.trees == [regular([2, 2, 2], values=[None])]


def test_estimates_are_asked_for_and_a_theory_question_follows(user, qtbot):
    teacher = sheet_with(user, game("tictactoe", depth=2, symmetry=True))
    teacher.choose(teacher.card.questions.adder, "The estimate of each board")

    def write(form):
        teacher.type("Why?\tBecause.")
        click(form.go)

    with teacher.answering(write):
        teacher.choose(teacher.window.exercises.adder, "A Question with No Tree")
    assert (keys(teacher)[0][:12], keys(teacher)[4]) == ("E=1 F=0 G=-1", "Because.")
    assert (teacher.card.varied.isVisible(), teacher.card.edit_tree.text()) == (False, "Add a Tree")
    qtbot.waitUntil(lambda: bool(teacher.window.preview.view.pages))


def test_a_new_edition_is_a_new_file_in_a_window_of_its_own(exam, tmp_path):
    old, trees = tmp_path / "exam.absheet", exam.trees
    with exam.answering(old):
        exam.press("Ctrl+S")
    saved = old.read_bytes()
    with exam.answering(tmp_path / "resit"):
        exam.menu("File", "New Edition")
    resit = Teacher(exam)
    assert (old.read_bytes(), exam.trees, resit.document.path.name) == (saved, trees, "resit.absheet")
    fresh = [nested(tree.root) for tree in read_sheet(resit.document.path.read_bytes()).exercises[0].variants]
    assert (len(fresh), [tree for tree in fresh if tree in trees]) == (4, [])


def test_in_office_hours_one_variant_is_stepped_through_and_printed(exam, tmp_path):
    exam.fill(exam.window.preview.variant, "3\n")
    click(exam.window.preview.step_through)
    student = User(exam.workspace.windows[-1], exam.workspace)
    assert (student.values, student.document.is_modified) == (exam.trees[2], False)
    assert "Variant 3" in student.window.windowTitle()
    student.press("Space Ctrl+W")
    QApplication.processEvents()
    with exam.answering("Export", tmp_path / "one", "Save…", tmp_path / "exam"):
        exam.menu("Export", "Only Some Variants")
    assert [word for word in ("Variant 1", "Variant 3") if word in text_of(tmp_path / "one.pdf")] == ["Variant 3"]
