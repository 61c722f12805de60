import json
import re

import pytest

from tests.support.commands import abgui
from tests.support.trees import LESSON
from tests.support.typed import PYTHON

ROW = "values = [3, 5, 6, 9, 1, 2, 0, -1]"


def test_a_row_is_refused_until_it_has_a_shape():
    refused = abgui("solve", "-", stdin=ROW, LANGUAGE="en")
    assert (refused.returncode, refused.stdout, "--shape 2,2,2" in refused.stderr) == (1, "", True)
    assert json.loads(abgui("solve", "-", "--json", "--shape", "2,2,2", stdin=ROW).stdout)["value"] == 5


@pytest.mark.parametrize(
    "command", ["solve", "convert", "figure", "solution", "slides", "worksheet", "deepen", "what-if"]
)
def test_every_command_that_reads_a_tree_takes_a_shape(command):
    assert "--shape" in abgui(command, "--help").stdout


def test_a_command_says_what_it_understood_of_a_text_and_nothing_of_a_tree_file():
    done = abgui("solve", "-", "--json", "--lang", "fr", stdin="MIN commence\n[[3, 5], [2, 9]]")
    assert json.loads(done.stdout)["value"] == 5
    assert re.fullmatch(r"abgui: .*MIN commence, 4.feuilles.\n", done.stderr)
    assert abgui("solve", LESSON).stderr == ""


@pytest.mark.parametrize(
    ("line", "option", "read"),
    [("Second player: MAX", "--root=min", [0, 1, 2, 3]), ("Start from the right", "--order=rtl", [3, 2, 1, 0])],
)
def test_an_option_settles_a_line_that_is_unclear(line, option, read):
    text = f"{line}\n[[3, 5], [2, 9]]"
    refused = abgui("solve", "-", stdin=text)
    assert (refused.returncode, option.partition("=")[0] in refused.stderr) == (1, True)
    assert json.loads(abgui("solve", "-", "--json", option, stdin=text).stdout)["leaves_read"] == read


def test_a_shape_that_does_not_fit_or_has_no_row_is_refused():
    assert "needs 9 values, and the row has 8" in abgui("solve", "-", "--shape", "3,3", stdin=ROW, LANGUAGE="en").stderr
    assert "a shape of its own" in abgui("solve", LESSON, "--shape", "11", LANGUAGE="en").stderr


def test_converting_a_program_in_place_would_lose_it_and_is_refused(tmp_path):
    (path := tmp_path / "program.txt").write_text(PYTHON, encoding="utf-8")
    assert abgui("convert", path, path).returncode == 1
    assert path.read_text(encoding="utf-8") == PYTHON
