"""Every command and export works from every package, where a module imported late could be missing."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from abgui import __version__
from abgui.cli.commands import commands
from tests.support.student_programs import CS50, LISTS, saved

pytestmark = pytest.mark.built

EXPORTS = {
    "convert": ["abtree", "txt", "dot"],
    "figure": ["svg", "png", "pdf", "tex"],
    "solution": ["pdf", "html", "md", "tex"],
    "slides": ["pdf", "html", "gif"],
}
SIGNS = {
    "abtree": b"abgui-tree",
    "txt": b"[",
    "dot": b"digraph",
    "svg": b"<svg",
    "png": b"\x89PNG",
    "pdf": b"/FontDescriptor",
    "tex": b"tikzpicture",
    "html": b"</html>",
    "md": b"# ",
    "gif": b"GIF89a",
}


@pytest.fixture
def abgui(programs, environment):
    def run(line, stdin=""):
        command = [shutil.which("abgui", path=programs), *line.split()]
        done = subprocess.run(command, input=stdin, env=environment, capture_output=True, encoding="utf-8", timeout=300)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


def test_no_command_is_left_out_here():
    others = {"solve", "what-if", "check", "check-code", "generate", "worksheet", "sheet", "game", "deepen"}
    assert set(commands.commands) == {*EXPORTS, *others}


def test_it_solves_and_explains_in_both_languages(abgui):
    assert abgui("--version") == f"abgui {__version__}\n"
    assert json.loads(abgui("solve - --json", stdin="[[3, 5], [2, 9]]"))["value"] == 3
    assert "racine" in abgui("solve lesson.abtree --lang fr")
    assert "root" in abgui("solve lesson.abtree --lang en")
    assert json.loads(abgui("what-if lesson.abtree L --json"))["cases"]
    assert json.loads(abgui("check lesson.abtree --read K,L,M,O,R,S --json"))["agrees"]


@pytest.mark.parametrize(("command", "ending"), [(name, ending) for name in EXPORTS for ending in EXPORTS[name]])
def test_it_exports(abgui, command, ending):
    abgui(f"{command} lesson.abtree out.{ending} --lang fr")
    assert SIGNS[ending] in Path(f"out.{ending}").read_bytes()
    if command == "convert":
        assert json.loads(abgui(f"solve out.{ending} --json"))["value"] == 3


@pytest.mark.parametrize("ending", ["pdf", "tex"])
def test_it_makes_an_exam(abgui, ending):
    abgui("generate --preset easy --seed 7 --out exam")
    abgui(f"worksheet exam/variant-01.abtree --out sheets.{ending} --key key.{ending}")
    assert all(SIGNS[ending] in Path(f"{name}.{ending}").read_bytes() for name in ("sheets", "key"))


def test_it_makes_a_sheet_and_exports_it(abgui):
    abgui("sheet make lesson.abtree --out exam.absheet --variants 3")
    abgui("sheet export exam.absheet exam.pdf --key key.csv")
    assert SIGNS["pdf"] in Path("exam.pdf").read_bytes()
    assert "1,1,1,value,3,1" in Path("key.csv").read_text()
    abgui("sheet export exam.absheet key.xlsx")
    assert Path("key.xlsx").read_bytes().startswith(b"PK")
    abgui("sheet export exam.absheet practice.html")
    abgui("sheet export exam.absheet bank.xml")
    assert b"DecompressionStream" in Path("practice.html").read_bytes()
    assert Path("bank.xml").read_bytes().count(b'<question type="cloze">') == 3


def test_it_runs_a_users_python_with_the_one_on_their_path(abgui):
    saved(Path(), LISTS)
    saved(Path(), CS50, "noughts.py")
    assert json.loads(abgui("check-code student.py --call minimax(tree,True) --json"))["agrees"]
    abgui("game noughts.py --depth 2 --out own.abtree")
    assert json.loads(abgui("solve own.abtree --json --summary"))["leaves_total"] == 72


def test_it_builds_a_game_and_deepens_it(abgui):
    abgui("game tictactoe --depth 2 --symmetry --out game.abtree")
    assert [each["value"] for each in json.loads(abgui("deepen game.abtree --json"))["passes"]] == [4, 1]
