"""The window of a sheet, through real clicks and keys."""

import shutil

import pytest
from PySide6.QtWidgets import QApplication, QToolButton

from abgui.exercises.sheets.sheet import Sheet
from abgui.exercises.sheets.sheet_file import read_sheet, write_sheet
from abgui.export.pages import png
from abgui.export.sheets.key import Key
from abgui.export.sheets.layout import SheetLayout
from abgui.export.sheets.student_pdf import StudentPages
from tests.support.sheets import SAMPLE, exercise, rows_of
from tests.support.teacher import Teacher
from tests.support.trees import LESSON, nested, tree_of
from tests.support.user import click


def press_button(user, words):
    click(next(button for button in user.window.findChildren(QToolButton) if button.text() == words))


def test_a_sheet_is_built_saved_reopened_changed_and_exported(user, open_window, tmp_path, qtbot):
    (tmp_path / "small.txt").write_text("A first cut\nFind it.\n[[3, 5], [2, 9]]")
    user.menu("File", "New Sheet")
    teacher = Teacher(user)
    teacher.type("Midterm\tOne hour.")
    teacher.choose(teacher.window.exercises.adder, "The Open Tree: The lesson")
    teacher.fill(teacher.card.statement, "Prune it.")
    teacher.fill(teacher.card.questions.rows[2].points, "2,5")
    with teacher.answering(lambda _: teacher.press("Tab Down Down Return")):
        teacher.choose(teacher.card.questions.adder, "The leaves never read")
    click(teacher.card.varied)
    with teacher.answering(tmp_path / "small.txt"):
        teacher.choose(teacher.window.exercises.adder, "From Files")
    teacher.press("Alt+Up")
    with teacher.answering(tmp_path / "exam"):
        teacher.press("Ctrl+S")
    assert teacher.window.windowTitle() == "exam.absheet[*] — abgui"
    saved = [nested(tree.root) for tree in teacher.sheet.exercises[1].variants]
    teacher.press("Ctrl+W")

    later = open_window()
    later.menu("File", "Open Recent", "exam.absheet")
    teacher = Teacher(later)
    assert [card.summary.text() for card in teacher.window.exercises.closed_cards] == [
        "the same for all · 3 points",
        "different for each · 5.5 points",
    ]
    click(teacher.window.exercises.closed_cards[1])
    teacher.press("End")
    teacher.type(" Show your work.")
    teacher.set_count(32, qtbot)
    assert (len(saved), teacher.trees[:30]) == (30, saved)
    qtbot.waitUntil(lambda: teacher.card.verdict.text().startswith("The best way to cheat would earn"))
    with teacher.answering(tmp_path / "papers", "Save", tmp_path / "papers", tmp_path / "key"):
        teacher.press("Ctrl+E")
        teacher.menu("Export", "Sheets and Key as LaTeX")
        teacher.choose(teacher.window.other_formats, "Key as CSV")
    assert read_sheet((tmp_path / "exam.absheet").read_bytes()).variant_count == 32
    assert all((tmp_path / name).read_bytes().startswith(b"%PDF") for name in ("papers.pdf", "papers - key.pdf"))
    text = (tmp_path / "papers.tex").read_text(encoding="utf-8")
    assert [text.count(words) for words in ("One hour.", "Find it.", "Prune it. Show your work.")] == [32, 0, 32]
    rows = rows_of((tmp_path / "key.csv").read_bytes())
    assert [(row["answer"], row["points"]) for row in rows[:7]] == [
        *(("3", "1"), ("B", "1"), ("G", "1")),
        *(("3", "1"), ("B", "1"), ("N P Q T U", "2.5"), ("", "1")),
    ]


def test_every_edit_is_undone_and_typing_is_one_step(teacher):
    start = teacher.sheet
    teacher.fill(teacher.card.statement, "Prune it.")
    teacher.choose(teacher.card.questions.adder, "Every node")
    teacher.menu("Exercises", "Remove the Exercise")
    assert teacher.sheet.exercises == ()
    teacher.press("Ctrl+Z Ctrl+Z")
    click(teacher.card.statement)
    assert (teacher.card.statement.toPlainText(), len(teacher.document.current.questions)) == ("Prune it.", 3)
    teacher.press("Ctrl+Z")
    assert (teacher.sheet, teacher.card.statement.toPlainText()) == (start, "")
    teacher.press("Ctrl+Shift+Z")
    assert teacher.card.statement.toPlainText() == "Prune it."


def test_wrong_points_are_shown_and_not_kept(teacher):
    field = teacher.card.questions.rows[0].points
    teacher.fill(field, "4x")
    assert field.property("role") == "wrong"
    teacher.press("Tab")
    assert (field.text(), teacher.window.header.points.text()) == ("4", "6 points")


def test_words_and_points_change_no_tree(exam):
    before = exam.trees
    exam.fill(exam.card.statement, "Other words.")
    exam.fill(exam.card.questions.rows[0].points, "7")
    exam.choose(exam.card.questions.adder, "The leaves read")
    assert (exam.trees, len(exam.document.current.questions)) == (before, 4)


def test_the_variants_of_a_saved_exam_are_not_removed_without_asking(exam, tmp_path):
    with exam.answering(tmp_path / "exam", "Cancel", "Cancel", "Remove") as said:
        exam.press("Ctrl+S")
        click(exam.card.varied)
        assert exam.card.varied.isChecked()
        exam.fill(exam.window.header.count, "2")
        exam.press("Ctrl+S")
        assert (len(exam.trees), exam.window.header.count.value()) == (4, 4)
        click(exam.card.varied)
    assert [words.split("\n")[0] for words in said[1:3]] == [
        "Remove the last 3 variants?",
        "Remove the last 2 variants?",
    ]
    assert (len(exam.trees), exam.window.header.count.isVisible()) == (1, False)


def test_changing_the_model_asks_before_the_variants_are_made_again(exam):
    before, drawer = exam.trees, exam.edit_the_tree()
    assert drawer.window.windowTitle() == "Untitled, exercise 1, variant 1[*] — abgui"
    drawer.set_value((0, 0, 1), "40")  # With the same span of values, some seeds give the same variants again.
    with drawer.answering("Cancel") as said:
        press_button(drawer, "Put It in the Sheet")
    assert ("no longer match the key" in said[0], exam.trees, drawer.window.isVisible()) == (True, before, True)
    with drawer.answering("Make Them Again"):
        press_button(drawer, "Put It in the Sheet")
    assert (exam.trees[0][0][0], len(exam.trees), len(exam.workspace.windows)) == ([2, 40], 4, 1)
    assert exam.trees[1:] != before[1:]
    exam.press("Ctrl+Z")
    assert exam.trees == before


def test_a_tree_being_edited_is_not_lost_when_its_exercise_or_its_sheet_goes(teacher):
    drawer = teacher.edit_the_tree()
    drawer.set_value((0, 0, 0), "8")
    teacher.menu("Exercises", "Remove the Exercise")
    with teacher.answering("Save", "Cancel") as said:
        teacher.press("Ctrl+W")
    assert "Untitled, exercise 1" in said[0]
    assert (teacher.trees[0][0][0], teacher.window.isVisible()) == ([8, 3], True)


def test_a_question_that_turns_on_a_tie_in_some_variant_is_not_added_in_silence(user, tmp_path):
    trees = [tree_of([[3, 5], [2, 9]]), tree_of([[3, 5], [3, 1]])]
    (tmp_path / "a.absheet").write_bytes(write_sheet(Sheet((exercise(trees, "value"),))))
    with user.answering(tmp_path / "a.absheet"):
        user.press("Ctrl+O")
    teacher = Teacher(user)
    with teacher.answering("Make Them Again") as said:
        teacher.choose(teacher.card.questions.adder, "The leaves never read")
    assert "On 1 variant, this question would turn on a tie" in said[0]
    assert teacher.trees[1][1][0] < min(teacher.trees[1][0])


def test_making_variants_shows_progress_and_can_be_cancelled(teacher, impatient):
    with teacher.cancelling() as said:
        click(teacher.card.varied)
    assert (said, teacher.sheet.variant_count, teacher.card.varied.isChecked()) == (["Making the variants…"], 1, False)


def test_an_exam_is_saved_before_it_is_exported(exam, tmp_path):
    with exam.answering(tmp_path / "papers", "Cancel") as said:
        click(exam.window.export_button)
    assert (said[1].startswith("The sheet must be saved too."), list(tmp_path.iterdir())) == (True, [])
    (tmp_path / "papers - key.pdf").write_text("last year’s", encoding="utf-8")
    with exam.answering(tmp_path / "papers", "Cancel"):
        click(exam.window.export_button)
    assert (tmp_path / "papers - key.pdf").read_text(encoding="utf-8") == "last year’s"
    with exam.answering(tmp_path / "papers", "Replace", "Save…", lambda _: exam.press("Return")):
        click(exam.window.export_button)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["papers - key.pdf", "papers.absheet", "papers.pdf"]


def test_an_export_that_is_called_off_leaves_the_saved_sheet_as_it_was(teacher, tmp_path):
    with teacher.answering(tmp_path / "td"):
        teacher.press("Ctrl+S")
    saved = (tmp_path / "td.absheet").read_bytes()
    teacher.fill(teacher.card.statement, "Changed.")
    with teacher.answering(lambda _: teacher.press("Esc")):
        teacher.press("Ctrl+E")
    assert ((tmp_path / "td.absheet").read_bytes(), teacher.window.isWindowModified()) == (saved, True)


def test_a_sheet_goes_to_the_web_and_to_moodle_with_what_the_teacher_should_know(exam, tmp_path):
    page = "Publish the Sheet’s Own", tmp_path / "page", "Save…", tmp_path / "td", "Close"
    with exam.answering(*page, tmp_path / "bank", "Close") as said:
        exam.choose(exam.window.other_formats, "Practice Page")
        exam.menu("Export", "Question Bank for Moodle")
    assert "it is for practice, and not for an exam" in said[4]
    assert "set its mark: Exercise 1 (3 points)" in said[6]
    assert (tmp_path / "page.html").read_text(encoding="utf-8").count('class="packed"') == 4
    assert (tmp_path / "bank.xml").read_text(encoding="utf-8").count('type="cloze"') == 4


def test_the_focus_goes_to_a_new_exercise_and_never_falls_to_the_title(teacher):
    teacher.menu("Exercises", "Add an Exercise", "The Open Tree")
    teacher.press("Ctrl+A")
    teacher.type("Second.")
    assert teacher.sheet.exercises[1].statement == "Second."
    teacher.menu("Exercises", "Remove the Exercise")
    assert teacher.focus() is teacher.window.exercises.adder


def test_no_button_is_cut_short_on_a_small_screen_in_french(teacher, qtbot):
    teacher.workspace.appearance.choose("language", "fr")
    teacher.window.resize(970, 560)
    QApplication.processEvents()
    for button in (teacher.window.export_button, teacher.window.other_formats):
        assert button.width() >= button.sizeHint().width()


def test_an_unfinished_exercise_says_why_and_is_saved_but_not_exported(teacher, tmp_path, qtbot):
    (tmp_path / "holes.txt").write_text("[[1, ?], [?, 4]]")
    with teacher.answering(tmp_path / "holes.txt", "Close", tmp_path / "draft") as said:
        teacher.menu("Exercises", "Add an Exercise", "From Files")
        teacher.press("Ctrl+E Ctrl+S")
    cause = "The search needs the leaf E, which has no value yet. 1 other is empty too."
    assert f"Exercise 2, question a: {cause}" in said[1]
    qtbot.waitUntil(lambda: teacher.card.verdict.text() == f"Question a: {cause}")
    assert teacher.window.preview.view.instead.text() == f"Exercise 2, question a: {cause}"
    assert len(read_sheet((tmp_path / "draft.absheet").read_bytes()).exercises) == 2


def test_a_game_and_generated_variants_become_exercises(user, qtbot):
    def generate(form):
        form.count.setFocus()
        user.press("Ctrl+A 3")
        qtbot.waitUntil(lambda: len(form.trees) == 3, timeout=60_000)
        user.answer(form, "Add to a Sheet")

    def play(form):
        qtbot.waitUntil(lambda: form.tree is not None, timeout=60_000)
        user.answer(form, "Create")

    with user.answering(generate):
        user.press("Ctrl+G")
    teacher = Teacher(user)
    assert (len(teacher.trees), teacher.document.current.statement, user.window.isWindowModified()) == (3, "", False)
    with teacher.answering(play):
        teacher.choose(teacher.window.exercises.adder, "From a Game")
    assert (teacher.card.notes.isVisible(), teacher.card.varied.isEnabled()) == (False, False)


def test_the_dialog_for_x_proposes_two_leaves_and_shows_the_answer(teacher):
    with teacher.answering("Apply") as said:
        teacher.choose(teacher.card.questions.adder, "The values of x")
    question = teacher.document.current.questions[-1]
    # With x for S, T is skipped as long as I is no better than the 3 that A has.
    assert (question.leaf, question.skipped, "Answer: x ≤ 3" in said[0]) == ((2, 0, 1), (2, 1, 0), True)


def test_the_preview_follows_the_variant_and_shows_the_key(exam, qtbot):
    preview = exam.window.preview

    def picture_after(act):
        before = preview.view.grab().toImage()
        act()
        qtbot.waitUntil(lambda: preview.view.grab().toImage() != before)

    qtbot.waitUntil(lambda: len(preview.view.pages) == 1)
    picture_after(lambda: exam.fill(preview.variant, "3\n"))
    picture_after(lambda: click(preview.key_button))
    preview.detail.setFocus()
    exam.press("Down Down")
    qtbot.waitUntil(lambda: len(preview.view.pages) > 1)
    assert exam.sheet.key == "explanations"


def test_a_sheet_that_is_double_clicked_opens_alone_and_only_once(open_window, tmp_path):
    user, path = open_window(), shutil.copy(SAMPLE, tmp_path / "td.absheet")
    workspace = user.workspace
    user.press("Ctrl+W")
    workspace.begin(path)
    workspace.show_file(path)
    assert (workspace.windows, [window.document.path for window in workspace.sheet_windows]) == ([], [path])
    with Teacher(user).answering(LESSON):
        Teacher(user).press("Ctrl+O")
    assert workspace.windows[0].document.path == LESSON


def test_a_damaged_sheet_is_refused_by_its_place_and_the_tree_stays(user, tmp_path):
    (tmp_path / "td.absheet").write_bytes(SAMPLE.read_bytes().replace(b'"paper"', b'"papier"'))
    user.set_value((0, 0, 0), "8")
    with user.answering(tmp_path / "td.absheet", "Close") as said:
        user.press("Ctrl+O")
    assert "Line 7, column 3: The key “papier” is unknown" in said[1]
    assert (user.workspace.sheet_windows, user.values[0][0][0]) == ([], 8)


def test_unsaved_work_on_a_sheet_is_offered_back_after_a_crash(exam, open_window, data_home, qtbot):
    exam.fill(exam.window.header.title, "Final")
    folder = data_home / "abgui" / "recovery"
    qtbot.waitUntil(lambda: any(b"Final" in path.read_bytes() for path in folder.glob("*.absheet")), timeout=60_000)
    exam.workspace.recoveries[exam.window].copy.release()  # As its death would.
    with exam.answering("Recover") as said:
        recovered = Teacher(open_window())
    assert "before “Final” was saved" in said[0]
    assert (recovered.trees, recovered.window.isWindowModified()) == (exam.trees, True)


def test_a_sheet_that_changed_on_disk_is_not_overwritten_without_asking(teacher, tmp_path):
    with teacher.answering(tmp_path / "td"):
        teacher.press("Ctrl+S")
    shutil.copy(SAMPLE, tmp_path / "td.absheet")
    with teacher.answering(tmp_path / "papers", "Cancel") as said:
        teacher.press("Ctrl+E")
    assert not (tmp_path / "papers.pdf").exists()
    assert ("has changed on disk" in said[1], (tmp_path / "td.absheet").read_bytes()) == (True, SAMPLE.read_bytes())


def test_files_dropped_on_a_sheet_become_its_exercises(teacher, qtbot):
    teacher.drop(LESSON, SAMPLE)
    qtbot.waitUntil(lambda: len(teacher.sheet.exercises) == 5)


def test_the_example_opens_in_the_windows_language_and_fits_a_small_screen(user):
    user.workspace.appearance.choose("language", "fr")
    user.menu("Fichier", "Exemples", "Un sujet de TD")
    teacher = Teacher(user)
    titles = ["Quatre allumettes", "Alpha-bêta", "Une feuille inconnue", "Deux pièces"]
    assert [exercise.title for exercise in teacher.sheet.exercises] == titles
    teacher.resize(800, 540)
    for card in teacher.window.exercises.closed_cards:
        click(card)
        teacher.resize(800, 540)
        assert teacher.card.width() <= teacher.window.exercises.viewport().width()
    assert (teacher.window.width(), teacher.window.height(), teacher.window.isWindowModified()) == (800, 540, False)


def test_a_moved_exercise_stays_in_view_in_the_list_and_on_the_page(user, tmp_path, qtbot):
    (tmp_path / "long.absheet").write_bytes(
        write_sheet(Sheet(tuple(exercise(tree_of([[3, 5], [2, 9]]), "value") for _ in range(12))))
    )
    with user.answering(tmp_path / "long.absheet"):
        user.press("Ctrl+O")
    teacher = Teacher(user)
    teacher.resize(1024, 600)
    exercises, page = teacher.window.exercises, teacher.window.preview.view.verticalScrollBar()
    click(exercises.closed_cards[0])
    qtbot.wait(100)
    teacher.press(" ".join(["Alt+Down"] * 11))
    assert teacher.document.index == 11
    qtbot.waitUntil(lambda: page.value() > 0.8 * page.maximum())
    qtbot.waitUntil(lambda: not teacher.card.statement.visibleRegion().isEmpty())


@pytest.mark.parametrize("shows_the_key", [False, True])
def test_the_preview_follows_the_title_as_if_it_were_laid_out_afresh(teacher, qtbot, shows_the_key):
    preview = teacher.window.preview
    if shows_the_key:
        click(preview.key_button)
    for title in ("Quiz", "A title that is so long that it takes a second line of the page, whatever its font"):
        teacher.fill(teacher.window.header.title, title)
        handout = SheetLayout(teacher.sheet)
        afresh = Key(handout, [0]).pages() if shows_the_key else StudentPages(handout).pages(0)
        expected = png(afresh[0], 40)
        qtbot.waitUntil(lambda: bool(preview.view.pages) and png(preview.view.pages[0], 40) == expected)  # noqa: B023


def test_a_new_edit_of_a_sheet_leaves_nothing_to_redo(teacher):
    teacher.fill(teacher.card.statement, "First.")
    teacher.press("Ctrl+Z")
    teacher.fill(teacher.card.title, "Second")
    teacher.press("Ctrl+Y")
    assert (teacher.sheet.exercises[0].title, teacher.sheet.exercises[0].statement) == ("Second", "")
    assert not teacher.window.commands.named["redo"].isEnabled()
