import json
import shlex

from abgui.formats.tree_reader import read_tree
from tests.support.commands import abgui
from tests.support.trees import LESSON


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_notes_hold_a_command_that_makes_the_same_files(tmp_path):
    options = ["--preset", "medium", "--root", "min", "--cut", "gt", "--count", "3"]
    assert abgui("generate", *options, "--out", tmp_path / "a", LANGUAGE="fr", PYTHONHASHSEED="1").returncode == 0
    command = read_tree((tmp_path / "a" / "variant-02.abtree").read_bytes()).notes.splitlines()[0]
    abgui(*shlex.split(command)[1:], "--out", tmp_path / "b", PYTHONHASHSEED="2")
    assert contents(tmp_path / "a") == contents(tmp_path / "b")


def test_existing_files_are_kept_unless_forced(tmp_path):
    (tmp_path / "variant-02.abtree").write_text("mine")
    command = ["generate", "--shape", "2,2,2", "--values", "-5:9", "--count", "2", "--no-spread", "--out", tmp_path]
    result = abgui(*command)
    assert (result.returncode, "--force" in result.stderr, contents(tmp_path)) == (
        1,
        True,
        {"variant-02.abtree": b"mine"},
    )
    assert abgui(*command, "--force").returncode == 0
    assert read_tree(contents(tmp_path)["variant-02.abtree"]).root.leaves == 8


def test_what_if_as_json():
    assert json.loads(abgui("what-if", LESSON, "L", "--json").stdout)["cases"][2] == {
        "from": 5,
        "to": 9,
        "from_included": False,
        "to_included": True,
        "value": "x",
        "best_move": 0,
        "leaves_read": [0, 1, 2, 3, 4, 7, 8],
    }


def test_convert_reorders(tmp_path):
    abgui("convert", "-", tmp_path / "best.txt", "--reorder", "best", stdin="[[2, 1], [4, 3]]")
    assert json.loads(abgui("solve", tmp_path / "best.txt", "--json").stdout)["leaves_read"] == [0, 1, 2]


def test_a_shape_that_is_not_the_same_across_a_level_is_a_nested_list(tmp_path):
    options = ["--values", "0:30", "--seed", "3", "--out", tmp_path]
    assert abgui("generate", "--shape", "[[?,?],[?,?,?],?]", *options).returncode == 0
    root = read_tree((tmp_path / "variant-01.abtree").read_bytes()).root
    assert [len(child.children) for child in root.children] == [2, 3, 0]
    assert "such as 3,2,2" in abgui("generate", "--shape", "[3,2,2]", *options).stderr
