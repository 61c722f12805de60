import json

import pytest

from tests.support.commands import abgui


def solved(file, *options):
    return json.loads(abgui("solve", file, "--json", "--summary", *options).stdout)


def test_a_game_is_written_solved_at_any_depth_and_deepened(tmp_path):
    file = tmp_path / "game.abtree"
    assert abgui("game", "tictactoe", "--depth", 2, "--symmetry", "--out", file).returncode == 0
    assert [(each["value"], each["leaves_total"]) for each in (solved(file), solved(file, "--depth", 1))] == [
        (1, 12),
        (4, 3),
    ]
    assert json.loads(abgui("deepen", file, "--json").stdout) == {
        "passes": [
            {"depth": 1, "value": 4, "best_line": [2], "read": 3, "read_reordered": 3},
            {"depth": 2, "value": 1, "best_line": [2, 0], "read": 8, "read_reordered": 4},
        ]
    }
    rows = [row.split() for row in abgui("deepen", file, "--lang", "fr").stdout.splitlines()[1:4]]
    assert rows == [["1", "≈", "4", "b2", "3", "3"], ["2", "≈", "1", "b2", "8", "4"], ["Total", "11", "7"]]
    cases = json.loads(abgui("what-if", file, "B", "--depth", 1, "--json").stdout)["cases"]
    assert [(case["value"], case["best_move"]) for case in cases] == [(4, 2), ("x", 0), ("inf", 0)]
    assert "beyond the depth limit" in abgui("what-if", file, "E", "--depth", 1).stderr


def test_nim_takes_its_rules_and_the_conventions(tmp_path):
    file = tmp_path / "nim.abtree"
    abgui("game", "nim", "--from", "4", "--take", 2, "--last", "loses", "--root", "min", "--cut", "gt", "--out", file)
    written = json.loads(file.read_bytes())
    assert (written["levels"], written["settings"], solved(file)["value"]) == (["min"], {"cut": "gt"}, 1)
    assert written["game"] == {"name": "nim", "take": 2, "last": "loses"}


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        (["tictactoe", "--from", "OO./.../...", "--lang", "fr"], 1, "Le plateau a 0 X et 2 O"),
        (["grundy", "--from", "40"], 1, "A depth of"),
        (["tictactoe", "--take", "2"], 2, "tictactoe takes no --take"),
        (["chess"], 2, "tictactoe, connect4, nim, grundy"),
        (["nim", "--depth", "0"], 2, "1 or more"),
    ],
)
def test_a_refusal_leaves_the_file_alone(tmp_path, arguments, status, said):
    file = tmp_path / "game.abtree"
    file.write_text("mine")
    result = abgui("game", *arguments, "--out", file)
    assert (result.returncode, said in result.stderr, file.read_text()) == (status, True, "mine"), result.stderr


def test_deepening_names_the_estimates_that_it_lacks():
    result = abgui("deepen", "-", stdin="[[3, 5], [2, 9]]")
    assert (result.returncode, "At depth 1, the nodes B and C have no estimate yet" in result.stderr) == (1, True)
