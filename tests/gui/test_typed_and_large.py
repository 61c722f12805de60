from PySide6.QtWidgets import QApplication

from abgui.formats.tree_reader import read_tree
from abgui.formats.tree_writer import write_tree
from abgui.gui.widgets import busy
from abgui.search.solving import solve
from abgui.tree import edits
from tests.support.games import tic_tac_toe
from tests.support.trees import regular, tree_of


def test_an_opened_text_file_is_never_overwritten_by_save(user, tmp_path):
    text = tmp_path / "sheet.txt"
    text.write_text("A: B C\nB: 4 7\nC: 1 9\n", encoding="utf-16")
    before = text.read_bytes()
    with user.answering(text):
        user.press("Ctrl+O")
    user.set_value((0, 0), "5")
    with user.answering(tmp_path / "sheet"):
        user.press("Ctrl+S")
    assert (text.read_bytes(), read_tree((tmp_path / "sheet.abtree").read_bytes())[0, 0].value) == (before, 5)


def test_a_typed_tree_is_pasted_whole_or_onto_a_node(user):
    QApplication.clipboard().setText("root MIN\n[[4,7],[1,9]]")
    user.press("Ctrl+N Ctrl+V")
    assert (user.values, user.document.tree.level(0)) == ([[4, 7], [1, 9]], "min")
    QApplication.clipboard().setText("(2 3)")
    user.press("Down Ctrl+V")
    assert user.values == [[4, 7, [2, 3]], [1, 9]]
    user.press("Ctrl+Shift+V")
    assert user.values == [2, 3]
    QApplication.clipboard().setText("[1,\n[2")
    user.press("Ctrl+V")
    assert "Line 2" in user.canvas.notice.text()


def test_the_editor_refuses_to_pass_the_limits(user):
    QApplication.clipboard().setText("[" * 100 + "1" + "]" * 100)
    user.press("Ctrl+V")
    assert user.canvas.notice.text() == "A tree can have at most 100 levels."
    user.document.load(edits.insert(tic_tac_toe(), (0,), [tic_tac_toe().root] * 2))
    user.press("Down Ctrl+D")
    assert user.canvas.notice.text() == "A tree can have at most 2,000,000 nodes."


def test_tic_tac_toe_has_its_published_counts_and_is_opened_stepped_and_edited(user, tmp_path):
    trace, path = solve(tic_tac_toe()), tmp_path / "game.abtree"
    root = trace.root
    assert (root.node.size, root.node.leaves, root.value, len(trace.leaves_read)) == (549_946, 255_168, 0, 7330)
    path.write_bytes(write_tree(trace.tree))
    user.window.files.open(path)
    user.press("F6 Space Ctrl+PgDown Ctrl+End")
    assert "7,330 of the 255,168 leaves" in user.explanation
    user.press("Insert 5 Return")
    assert "The root A is worth 5." in user.explanation


def test_a_long_search_can_be_cancelled_and_started_again(user, impatient, monkeypatch):
    with user.cancelling() as said:
        user.document.load(tree_of(regular([30, 30, 200])))
    assert (said, user.playback.trace) == (["Searching…"], None)
    assert "was cancelled. Press F5" in user.explanation
    monkeypatch.setattr(busy, "PATIENCE", 600)
    user.press("F5")
    assert user.playback.trace


def test_cancelling_an_open_a_save_or_an_export_changes_nothing(user, tmp_path, monkeypatch):
    path = tmp_path / "game.abtree"
    path.write_bytes(before := write_tree(tic_tac_toe()))
    tree = user.document.tree
    monkeypatch.setattr(busy, "PATIENCE", 0)
    with user.cancelling():
        user.window.files.open(path)
    assert user.document.tree is tree
    with user.cancelling(), user.answering(lambda form: user.press("Return Esc"), tmp_path / "slides"):
        user.menu("Export", "Slides")

    monkeypatch.setattr(busy, "PATIENCE", 600)
    user.window.files.open(path)
    user.press("Insert")
    monkeypatch.setattr(busy, "PATIENCE", 0)
    with user.cancelling():
        user.press("Ctrl+S")
    assert ([file.read_bytes() for file in tmp_path.iterdir()], user.window.isWindowModified()) == ([before], True)
