import json
import re
import shlex
from pathlib import Path

import pytest

from tests.support.commands import abgui
from tests.support.trees import LESSON

ROOT = Path(__file__).parent.parent.parent
NO_DISPLAY = {"QT_QPA_PLATFORM": None, "DISPLAY": None, "WAYLAND_DISPLAY": None}


def test_every_command_takes_a_typed_tree():
    assert json.loads(abgui("solve", "-", "--json", stdin="root MIN\n((4 7) (1 9))").stdout)["value"] == 7


@pytest.mark.parametrize("suffix", [".abtree", ".txt", ".dot"])
def test_what_convert_writes_solves_the_same_and_says_what_it_lost(tmp_path, suffix):
    out = tmp_path / f"tree{suffix}"
    result = abgui("convert", LESSON, out)
    assert (result.returncode, "cannot hold the conventions" in result.stderr) == (0, suffix != ".abtree")
    assert abgui("solve", out, "--json", "--range", "0:inf").stdout == abgui("solve", LESSON, "--json").stdout


def test_the_commands_in_the_manual_run_without_a_display(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "docs" / "commands.md").read_text(encoding="utf-8"), re.S)
    lines = "".join(blocks).splitlines()
    assert len(lines) > 5
    for line in lines:
        words = [
            each for word in shlex.split(line)[1:] for each in (sorted(tmp_path.glob(word)) if "*" in word else [word])
        ]
        arguments = [ROOT / word if str(word).startswith("resources/") else word for word in words]
        result = abgui(*arguments, PYTHONPATH=str(ROOT), **NO_DISPLAY)
        assert (result.returncode, "Traceback" in result.stderr) == (0, False), line


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["figure", "a.jpg"], 2, "must end in one of: .svg .png .pdf .tex"),
        (["figure", "a.svg", "--blank", "--step", "1"], 2, "either --blank or --step"),
        (["figure", "a.svg", "--step", "21"], 1, "the steps go from 0 to 20"),
        (["figure", "a.svg", "--step", "x", "--lang", "fr"], 2, "--step demande un nombre entier"),
        (["solution", "nowhere/a.pdf"], 1, "a.pdf: The file or its folder does not exist."),
    ],
)
def test_failures_leave_no_file(tmp_path, arguments, status, words):
    command, out, *rest = arguments
    result = abgui(command, LESSON, tmp_path / out, *rest)
    assert (result.returncode, words in result.stderr, list(tmp_path.iterdir())) == (status, True, [])
