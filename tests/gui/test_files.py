import pytest

from abgui.formats.tree_reader import read_tree
from tests.support.trees import LESSON


@pytest.fixture
def saved(user, tmp_path):
    """A file that is open, with an unsaved change."""
    path = tmp_path / "a&b.abtree"
    path.write_bytes(LESSON.read_bytes())
    user.window.files.open(path)
    user.set_value((0, 0, 0), "8")
    return path


def first_value(path):
    return read_tree(path.read_bytes())[0, 0, 0].value


@pytest.mark.parametrize("keys", ["Ctrl+N", "Ctrl+Q"])
@pytest.mark.parametrize(
    ("answer", "on_disk", "dropped"), [("Save", 8, True), ("Don’t Save", 2, True), ("Cancel", 2, False)]
)
def test_unsaved_work_is_dropped_only_with_consent(user, saved, keys, answer, on_disk, dropped):
    with user.answering(answer) as said:
        user.press(keys)
    assert "Save the changes to “a&b.abtree”?" in said[0]
    assert first_value(saved) == on_disk
    assert (not user.workspace.windows or user.values is None) == dropped


def test_calling_off_the_save_keeps_the_tree(user):
    user.set_value((0, 0, 0), "8")
    with user.answering("Save", lambda dialog: dialog.reject()):
        user.press("Ctrl+N")
    assert user.values[0][0][0] == 8


def test_saving_takes_the_value_being_typed(user, saved):
    user.click((0, 0, 0))
    user.type("77")
    user.press("Ctrl+S")
    assert (first_value(saved), user.window.isWindowModified()) == (77, False)


def test_an_unreadable_file_is_explained_and_the_open_tree_stays(user, saved, tmp_path):
    bad = tmp_path / "bad.abtree"
    bad.write_bytes(LESSON.read_bytes().replace(b'"value": 9', b'"valeur": 9'))
    with user.answering(bad, "Don’t Save", "Close") as said:
        user.press("Ctrl+O")
    assert "Line 10, column 75: The key “valeur” is unknown" in said[-1]
    assert (user.values[0][0][0], user.document.path, user.window.isWindowModified()) == (8, saved, True)


def test_save_as_adds_the_suffix_and_asks_before_replacing(user, saved, tmp_path):
    other = tmp_path / "sheet 2.1.abtree"
    other.write_text("precious")
    with user.answering(tmp_path / "sheet 2.1", "Cancel"):
        user.press("Ctrl+Shift+S")
    assert other.read_text() == "precious"
    with user.answering(tmp_path / "sheet 2.1", "Replace"):
        user.press("Ctrl+Shift+S")
    assert (first_value(other), first_value(saved)) == (8, 2)


def test_recent_files_are_offered_in_the_next_run(user, saved, open_window):
    later = open_window()
    later.menu("File", "Open Recent", "ab.abtree")
    assert later.document.path == saved
