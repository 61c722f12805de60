import shlex

from PySide6.QtWidgets import QPushButton

from abgui.formats.tree_reader import read_tree
from abgui.search.solving import solve
from tests.support.commands import abgui
from tests.support.user import click


def press(form, words):
    click(next(button for button in form.findChildren(QPushButton) if button.text().startswith(words)))


def test_a_class_set_is_generated_saved_and_one_tree_opened(user, tmp_path, qtbot):
    def generate(form):
        form.count.setFocus()
        user.press("Ctrl+A 4")
        qtbot.waitUntil(lambda: len(form.trees) == 4, timeout=60_000)
        assert "3 cuts" in form.remark.text()
        assert "4 patterns of cuts" in form.remark.text()
        press(form, "Save the Variants")
        assert form.remark.text() == f"4 variants saved in {tmp_path}"
        press(form, "Open This Tree")

    with user.answering(generate, tmp_path):
        user.press("Ctrl+G")
    assert sorted(path.name for path in tmp_path.iterdir()) == [f"variant-0{n}.abtree" for n in range(1, 5)]
    assert (len(solve(user.document.tree).cuts), user.window.isWindowModified()) == (3, True)
    assert "--count 4 --seed" in user.document.tree.notes


def test_an_impossible_request_is_explained_in_the_dialog(user, qtbot):
    def ask_too_much(form):
        form.cuts.setFocus()
        user.press("Ctrl+A 9")
        qtbot.waitUntil(lambda: "allows at most" in form.remark.text(), timeout=60_000)
        assert not form.go.isEnabled()
        user.press("Esc")

    with user.answering(ask_too_much):
        user.press("Ctrl+G")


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
    abgui(*shlex.split(user.document.tree.notes, comments=True)[1:], "--out", tmp_path)
    assert read_tree((tmp_path / "variant-01.abtree").read_bytes()).root.same_as(user.document.tree.root)


def test_variants_that_are_already_in_the_folder_are_replaced_only_with_consent(user, tmp_path, qtbot):
    (tmp_path / "variant-01.abtree").write_text("last year's")

    def save(form):
        qtbot.waitUntil(form.go.isEnabled, timeout=60_000)
        press(form, "Save the Variants")
        user.press("Esc")

    with user.answering(save, tmp_path, "Cancel") as said:
        user.press("Ctrl+G")
    assert said[2].startswith("“variant-01.abtree” is already there.")
    assert (tmp_path / "variant-01.abtree").read_text() == "last year's"
