import json

import pytest

from tests.support.chance import TWO_COINS
from tests.support.commands import abgui


def test_solve_gives_the_cuts_under_chance_and_a_line_that_ends_there():
    result = json.loads(abgui("solve", "-", "--json", "--range=-2:2", "--notation", "window", stdin=TWO_COINS).stdout)
    assert (result["value"], result["best_line"], result["leaves_read"]) == (1.5, [0], [0, 1, 2, 3, 4])
    assert [(cut["at"], cut["because"], cut["deep"]) for cut in result["cuts"]] == [
        ([1, 0], [], False),
        ([1], [], False),
    ]
    down, _, back, cut = result["steps"][-6:-2]
    assert (down["kind"], down["alpha"], down["beta"], back["returned"], cut["returned"]) == ("down", 1, "inf", 0, 1)
    assert cut["facts"] == [{"node": [1], "is": "<=", "value": 1}, {"node": [], "is": ">=", "value": 1.5}]


@pytest.mark.parametrize(("root", "value"), [("max", 3), ("min", 2)])
def test_under_a_chance_root_the_option_names_the_first_player(root, value):
    result = abgui("solve", "-", "--json", "--summary", "--root", root, stdin="chance(max(1, 2), max(3, 4))")
    assert json.loads(result.stdout)["value"] == value


def test_what_if_gives_a_slope():
    cases = json.loads(abgui("what-if", "-", "D", "--json", stdin="max(3, chance(0.25: 0, -2))").stdout)["cases"]
    assert [(case["from"], case["from_included"], case["value"]) for case in cases] == [
        ("-inf", False, 3),
        (18, False, {"times": 0.25, "plus": -1.5}),
    ]


def test_what_is_not_offered_says_so_and_writes_nothing(tmp_path):
    for arguments in (
        ["convert", "-", tmp_path / "out.abtree", "--reorder", "best"],
        ["generate", "--shape", "[chance(?,?),?]", "--values", "0:9", "--out", tmp_path / "exam"],
        ["solve", "-", "--returns", "hard"],
    ):
        result = abgui(*arguments, stdin=TWO_COINS, LANGUAGE="en")
        assert result.returncode
        assert "chance nodes" in result.stderr
    assert not list(tmp_path.iterdir())
