"""An exam is never lost or leaked from its window, and what is on show is what is meant."""

from dataclasses import replace

import pytest

from abgui.exercises.sheets.sheet import Sheet
from abgui.exercises.sheets.sheet_file import read_sheet, write_sheet
from tests.support.sheets import asked, exercise, rows_of
from tests.support.teacher import Teacher
from tests.support.trees import nested, tree_of
from tests.support.user import click

TREES = [[[13, 25], [2, 19]], [[14, 22], [3, 9]], [[24, 17], [8, 20]]]


def opened(user, path, sheet):
    path.write_bytes(write_sheet(sheet))
    with user.answering(path):
        user.press("Ctrl+O")
    return Teacher(user)


def trees_in(path):
    return [nested(tree.root) for tree in read_sheet(path.read_bytes()).exercises[0].variants]


@pytest.fixture
def last_year(tmp_path):
    return tmp_path / "last year.absheet"


@pytest.fixture
def teacher(user, last_year):
    return opened(user, last_year, Sheet((exercise(list(map(tree_of, TREES)), "value", "skipped"),)))


def draw_other_variants(teacher):
    with teacher.answering("Make Them Again"):
        teacher.menu("Exercises", "Other Variants")
    assert teacher.trees[1:] != TREES[1:]


def test_a_resit_is_saved_beside_its_papers_and_leaves_last_years_sheet_alone(teacher, last_year, tmp_path):
    draw_other_variants(teacher)

    def press_enter(_):
        teacher.press("Return")

    with teacher.answering(tmp_path / "resit", press_enter, press_enter) as said:
        teacher.press("Ctrl+E")
    assert "papers printed from it can no longer be marked" in said[1]
    assert (trees_in(last_year), trees_in(tmp_path / "resit.absheet")) == (TREES, teacher.trees)
    assert (tmp_path / "resit.pdf").exists()


def test_the_names_offered_for_new_papers_and_their_sheet_go_together(teacher, last_year, tmp_path):
    draw_other_variants(teacher)
    with teacher.answering(*[lambda _: teacher.press("Return")] * 3):
        teacher.press("Ctrl+E")
    assert {path.name for path in tmp_path.iterdir()} - {last_year.name} == {
        "last year 2.absheet",
        "last year 2.pdf",
        "last year 2 - key.pdf",
    }


@pytest.mark.parametrize("export", ["Sheets and Key as PDF", "Key as CSV", "Key for a Spreadsheet", "Question Bank"])
def test_no_export_is_written_without_a_saved_sheet_that_matches_it(teacher, last_year, tmp_path, export):
    draw_other_variants(teacher)
    with teacher.answering(tmp_path / "resit", "Cancel"):
        teacher.menu("Export", export)
    assert (list(tmp_path.iterdir()), trees_in(last_year)) == ([last_year], TREES)


def test_an_export_asks_before_it_saves_even_a_change_of_words(teacher, last_year, tmp_path):
    with teacher.answering(tmp_path / "papers"):
        teacher.press("Ctrl+E")
    teacher.fill(teacher.card.statement, "Changed.")
    with teacher.answering(tmp_path / "again", "Save") as said:
        teacher.press("Ctrl+E")
    assert "Save the changes in “last year.absheet”, or in a new file?" in said[1]
    assert read_sheet(last_year.read_bytes()).exercises[0].statement == "Changed."


def test_save_asks_once_before_it_replaces_trees_that_may_have_been_printed(teacher, last_year, tmp_path):
    teacher.fill(teacher.card.statement, "Only words.")
    with teacher.answering():
        teacher.press("Ctrl+S")
    draw_other_variants(teacher)
    with teacher.answering("Cancel") as said:
        teacher.press("Ctrl+S")
    assert ("with other trees or questions" in said[0], trees_in(last_year)) == (True, TREES)
    with teacher.answering("Overwrite"):
        teacher.press("Ctrl+S")
    draw_other_variants(teacher)
    with teacher.answering():  # Nothing has been printed from the file as it now is.
        teacher.press("Ctrl+S")
    with teacher.answering(tmp_path / "papers"):
        teacher.press("Ctrl+E")
    printed = teacher.trees
    teacher.choose(teacher.card.questions.rows[0].words.parent().children()[-1], "Remove the Question")
    with teacher.answering("Cancel"):
        teacher.press("Ctrl+S")
    assert (trees_in(last_year), len(read_sheet(last_year.read_bytes()).exercises[0].questions)) == (printed, 2)


@pytest.mark.parametrize(("choice", "value"), [("Put It in the Sheet", "21"), ("Go On Without Them", "13")])
def test_an_export_asks_about_a_tree_that_is_being_edited(user, tmp_path, choice, value):
    teacher = opened(user, tmp_path / "td.absheet", Sheet((exercise(tree_of(TREES[0]), "value"),)))
    drawer = teacher.edit_the_tree()
    with teacher.answering(tmp_path / "untouched"):
        teacher.menu("Export", "Key as CSV")
    drawer.click((0, 0))
    drawer.type("21")  # It is still being typed.
    saving = ["Overwrite"] if value == "21" else []
    with teacher.answering("Cancel", choice, tmp_path / "key", *saving) as said:
        teacher.press("Ctrl+S")
        teacher.menu("Export", "Key as CSV")
    assert all(words.startswith("The tree of exercise 1 is being edited.") for words in said[:2])
    assert rows_of((tmp_path / "key.csv").read_bytes())[0]["answer"] == value


def test_a_trees_notes_stay_with_the_teacher_until_they_are_copied(user, tmp_path):
    user.menu("File", "Examples", "A bound is not a value")
    user.menu("Teach", "Add This Tree to a Sheet")
    teacher = Teacher(user)
    assert (teacher.card.title.text(), teacher.card.statement.toPlainText()) == ("", "")
    assert teacher.card.notes.text().startswith("Only in the key: A bound is not a value · Watch D")
    click(teacher.card.copy_notes)
    task, notes = teacher.card.statement.toPlainText().splitlines()
    assert (task[:27], notes[:7], teacher.card.title.text()) == (
        "Run alpha-beta on this tree",
        "Watch D",
        "A bound is not a value",
    )
    assert not teacher.card.copy_notes.isVisible()
    teacher.press("Ctrl+Z")
    assert (teacher.document.current.statement, teacher.card.copy_notes.isVisible()) == ("", True)


def test_the_request_that_generated_a_tree_is_not_offered_for_the_statement(user, tmp_path):
    tree = replace(
        tree_of(TREES[0]), notes="abgui generate --shape 2,2 --values 0:30 --count 1 --seed 7\n# abgui 0.2.0"
    )
    teacher = opened(user, tmp_path / "td.absheet", Sheet((exercise(tree, "value"),)))
    assert not teacher.card.copy_notes.isVisible()


def test_a_practice_page_gets_fresh_trees_unless_the_teacher_says_otherwise(teacher, last_year, tmp_path):
    with teacher.answering(lambda _: teacher.press("Return"), tmp_path / "fresh", "Close") as said:
        teacher.menu("Export", "Practice Page")
    with teacher.answering("Publish the Sheet’s Own", tmp_path / "own", "Close"):
        teacher.menu("Export", "Practice Page")
    assert "Fresh trees are just as hard" in said[0]
    fresh, own = (set(packs_in(tmp_path / name)) for name in ("fresh.html", "own.html"))
    assert (len(fresh), len(own), fresh & own) == (3, 3, set())
    assert (teacher.trees, trees_in(last_year), teacher.window.isWindowModified()) == (TREES, TREES, False)


def packs_in(page):
    return [part.split("<")[0] for part in page.read_text(encoding="utf-8").split('class="packed"')[1:]]


def test_a_question_shows_the_answer_of_the_variant_on_show_and_says_which(teacher):
    teacher.fill(teacher.window.preview.variant, "3\n")
    with teacher.answering("Cancel") as said:
        click(teacher.card.questions.rows[0].words)
    assert "Answer on variant 3: 17" in said[0]


@pytest.mark.parametrize(("choice", "pages"), [("Both Sides", 12), ("One Side", 9)])
def test_two_sided_printing_is_asked_about_before_anything_is_written(user, tmp_path, choice, pages):
    questions = [asked("text", text=f"Why {number}?") for number in range(21)]
    teacher = opened(user, tmp_path / "long.absheet", Sheet((exercise(list(map(tree_of, TREES)), *questions),)))
    with teacher.answering("Cancel") as said:
        teacher.press("Ctrl+E")
    assert ("Each variant has 3 pages" in said[0], len(list(tmp_path.iterdir()))) == (True, 1)
    with teacher.answering(choice, tmp_path / "papers"):
        teacher.press("Ctrl+E")
    assert (tmp_path / "papers.pdf").read_bytes().count(b"/Type /Page\n") == pages
