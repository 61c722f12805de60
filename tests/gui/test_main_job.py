from PySide6.QtCore import QPoint

from abgui.formats.tree_reader import read_tree
from abgui.tree.names import Names
from tests.support.trees import lesson, nested


def test_the_lesson_is_drawn_stepped_saved_and_opened_again(user, tmp_path):
    user.press("Ctrl+N")
    assert user.explanation.startswith("Draw your tree")
    user.click_plus(())
    user.click_plus(())
    user.press("Shift+Return")
    for child in range(3):
        user.drag(user.at((child,)), user.at((child,)) + QPoint(0, 140))
        user.press("Shift+Return Ctrl+Return Shift+Return Up Left Insert")
        if child != 1:
            user.press("Shift+Return")
    assert user.labels.count("?") == 11
    assert "have no value yet" in user.explanation

    user.click((0, 0, 0))
    user.type("2\n3\n5\n9\n0\n7\n4\n2\n1\n5\n6\n")
    assert user.values == nested(lesson().root)
    assert all(Names(user.document.tree).shown(path) == node.name for path, node in lesson().root.walk())

    forward = [(user.explanation, user.canvas.layers.shapes)]
    for _ in range(20):
        user.press("PgDown")
        forward.append((user.explanation, user.canvas.layers.shapes))
    assert "The best line is A–B–E–L." in user.explanation
    assert len({text for text, _ in forward}) == 21
    for expected in reversed(forward):
        assert (user.explanation, user.canvas.layers.shapes) == expected
        user.press("PgUp")

    with user.answering(tmp_path / "mine"):
        user.press("Ctrl+S")
    drawn, saved = user.document.tree, tmp_path / "mine.abtree"
    assert read_tree(saved.read_bytes()).same_as(drawn)
    user.press("Ctrl+N")
    with user.answering(saved):
        user.press("Ctrl+O")
    assert user.document.tree.same_as(drawn)
    assert not user.window.isWindowModified()
