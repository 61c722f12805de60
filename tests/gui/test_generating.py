from PySide6.QtWidgets import QPushButton

from abgui.exercises.generating.request import request_in
from abgui.formats.tree_reader import read_tree
from abgui.search.solving import solve
from tests.support.commands import abgui
from tests.support.user import click


def press(form, words):
    click(next(button for button in form.findChildren(QPushButton) if button.text().startswith(words)))


def test_a_class_set_is_generated_saved_printed_and_one_tree_opened(user, tmp_path, qtbot):
    def generate(form):
        form.count.setFocus()
        user.press("Ctrl+A 4")
        qtbot.waitUntil(lambda: len(form.trees) == 4, timeout=60_000)
        assert "3 cuts" in form.remark.text()
        press(form, "Save the Variants")
        press(form, "Make a Worksheet")
        assert form.remark.text() == "Exported: exam.pdf and key.pdf"
        press(form, "Open This Tree")

    with user.answering(generate, tmp_path, lambda form: user.type("Exam\n"), tmp_path / "exam", tmp_path / "key"):
        user.press("Ctrl+G")
    assert sorted(path.name for path in tmp_path.iterdir()) == [
        "exam.pdf",
        "key.pdf",
        *(f"variant-0{n}.abtree" for n in range(1, 5)),
    ]
    assert (len(solve(user.document.tree).cuts), user.window.isWindowModified()) == (3, True)


def test_an_impossible_request_is_explained_in_the_dialog(user, qtbot):
    def ask_too_much(form):
        form.cuts.setFocus()
        user.press("Ctrl+A 9")
        qtbot.waitUntil(lambda: "allows at most" in form.remark.text(), timeout=60_000)
        assert not form.go.isEnabled()
        user.press("Esc")

    with user.answering(ask_too_much):
        user.press("Ctrl+G")


def test_an_unfinished_file_is_named_before_anything_is_asked_and_the_dialog_stays(user, tmp_path):
    def look(form):
        assert (form.remark.text(), form.go.isEnabled()) == (
            f"{tmp_path / 'd.txt'}: The leaf C has no value yet.",
            False,
        )
        user.press("Esc")

    for name, text in zip("abcd", ["[1, 2]"] * 3 + ["[1, ?]"], strict=True):
        (tmp_path / f"{name}.txt").write_text(text)
    user.window.files.open(tmp_path / "a.txt")
    with user.answering('"a.txt" "b.txt" "c.txt" "d.txt"', look):
        user.menu("Exercises", "Worksheet from Files")


def test_a_worksheet_that_fails_keeps_what_was_typed_for_another_try(user, tmp_path):
    def fill_in(form):
        user.type("Final exam\tUse a pen.\t")
        user.press("Down Return")
        assert (form.isVisible(), list(tmp_path.iterdir())) == (True, [])
        user.press("Return")

    sheet = tmp_path / "sheet"
    with user.answering(fill_in, sheet, sheet, "Close", sheet, tmp_path / "key") as said:
        user.menu("Exercises", "Worksheet for This Tree")
    assert "must be two different files" in said[3]
    text = (tmp_path / "sheet.tex").read_text(encoding="utf-8")
    assert [words in text for words in ("Final exam", "Use a pen.", "so a tie cuts")] == [True] * 3


def test_the_request_in_the_key_makes_the_dialogs_variants_again_even_for_a_drawn_shape(user, tmp_path, qtbot):
    def generate(form):
        click(form.as_drawn)
        form.cuts.setFocus()
        user.press("Ctrl+A 2")
        form.seed.setValue(5)
        qtbot.waitUntil(lambda: len(form.trees) == 1, timeout=60_000)
        press(form, "Open This Tree")

    with user.answering(generate):
        user.press("Ctrl+G")
    abgui(*request_in(user.document.tree.notes).command.split()[1:], "--out", tmp_path)
    assert read_tree((tmp_path / "variant-01.abtree").read_bytes()).root.same_as(user.document.tree.root)
