from PySide6.QtWidgets import QPushButton

from abgui.core.search import solve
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
