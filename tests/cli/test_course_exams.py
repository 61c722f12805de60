import json

import pytest

from abgui.exercises.sheets.sheet_file import read_sheet
from tests.support.commands import abgui
from tests.support.sheets import FAILS_HIGH, FAILS_LOW, HARD, INSIDE, rows_of
from tests.support.trees import DATA, nested


def solved(values, *options):
    return json.loads(abgui("solve", "-", "--json", "--summary", *options, stdin=str(values)).stdout)


@pytest.mark.parametrize(
    ("values", "result"), [(FAILS_LOW, [3, "<=", []]), (INSIDE, [11, "=", [0, 0, 1]]), (FAILS_HIGH, [15, ">=", [0, 0]])]
)
def test_solve_says_how_the_root_stands_to_the_number_returned(values, result):
    answer = solved(values, "--window", "9:14")
    assert [answer[key] for key in ("value", "is", "best_line")] == result


def test_a_cut_by_the_window_names_no_ancestor():
    cut = {"at": [0], "skipped": [1], "because": None, "deep": False, "by_window": True}
    assert solved(FAILS_LOW, "--window", "9:inf")["cuts"][0] == cut


def test_a_first_window_is_saved_as_version_3_and_its_sample_opens(tmp_path):
    abgui("convert", "-", tmp_path / "tree.abtree", "--window", "9:14", stdin="[[3, 12], [2, ?]]")
    sample = DATA / "version-3" / "first-window.abtree"
    assert (tmp_path / "tree.abtree").read_bytes() == sample.read_bytes()
    assert (json.loads(sample.read_text())["version"], "it fails low" in abgui("solve", sample).stdout) == (3, True)


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["solve", "-", "--window", "14:9"], 2, "14 is not below 9"),
        (["solve", "-", "--window", "9"], 2, "ALPHA:BETA"),
        (["solve", "-"], 1, "The search needs the leaf G"),
        (["generate", "--preset", "easy", "--window", "1:2", "--out", "nowhere"], 2, "no --window"),
    ],
)
def test_what_cannot_be_searched_is_refused(arguments, status, words):
    done = abgui(*arguments, stdin="[[3, 5], [4, ?]]")
    assert (done.returncode, words in done.stderr) == (status, True)


def test_a_sheet_is_made_from_a_bare_shape(tmp_path):
    sheet = tmp_path / "shape.absheet"
    abgui("sheet", "make", "-", "--ask", "prunable,choose-values", "--out", sheet, stdin="[[?, ?], [?, ?]]")
    abgui("sheet", "export", sheet, tmp_path / "key.csv")
    prunable, values = (row["answer"] for row in rows_of((tmp_path / "key.csv").read_bytes()))
    a, b, c, _ = map(int, values.split())
    assert (prunable, c <= min(a, b)) == ("G", True)


def test_a_sheet_is_renewed_into_a_new_file_and_some_of_its_variants_are_exported(tmp_path):
    old, new, key = tmp_path / "exam.absheet", tmp_path / "resit.absheet", tmp_path / "key.csv"
    abgui("sheet", "make", "-", "--variants", "4", "--seed", "1", "--out", old, stdin=str(HARD))
    saved = old.read_bytes()
    assert abgui("sheet", "renew", old, "--out", new, "--seed", "1").returncode == 0
    before, after = (
        [nested(tree.root) for tree in read_sheet(path.read_bytes()).exercises[0].variants] for path in (old, new)
    )
    assert (len(after), [tree for tree in after if tree in before]) == (4, [])
    assert "--force" in abgui("sheet", "renew", old, "--out", new, "--seed", "2").stderr
    assert (abgui("sheet", "renew", old, "--out", old, "--force").returncode, old.read_bytes()) == (1, saved)
    abgui("sheet", "export", new, key, "--variant", "2-3")
    assert {row["variant"] for row in rows_of(key.read_bytes())} == {"2", "3"}
    assert "no variant 9: they go from 1 to 4" in abgui("sheet", "export", new, key, "--variant", "9").stderr
    assert abgui("sheet", "export", new, tmp_path / "page.html", "--variant", "1").returncode == 2
