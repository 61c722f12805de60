import json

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


def test_a_shape_that_does_not_fit_or_has_no_row_is_refused():
    assert "needs 9 values, and the row has 8" in abgui("solve", "-", "--shape", "3,3", stdin=ROW, LANGUAGE="en").stderr
    assert "a shape of its own" in abgui("solve", LESSON, "--shape", "11", LANGUAGE="en").stderr


def test_converting_a_program_in_place_would_lose_it_and_is_refused(tmp_path):
    (path := tmp_path / "program.txt").write_text(PYTHON, encoding="utf-8")
    assert abgui("convert", path, path).returncode == 1
    assert path.read_text(encoding="utf-8") == PYTHON
