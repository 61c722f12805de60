import json
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from abgui.cli import options
from tests.support.commands import abgui
from tests.support.trees import LESSON

TYPED = "# From the 2019 exam\n[[3, 5], [2, 9]]\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    monkeypatch.chdir(tmp_path)
    return tmp_path


def names(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.mark.parametrize(
    ("source", "command"),
    [
        ("td.md", "solution td.md td.md"),
        ("td.md", "solution td.md ./../{here}/td.md"),
        ("td-figure.svg", "solution td-figure.svg td.md"),
        ("td.tex", "figure td.tex td.tex"),
        ("td.html", "slides td.html td.html"),
        ("td.tex", "worksheet td.tex --out sheet.tex --key td.tex"),
    ],
)
def test_no_export_replaces_its_own_input(folder, source, command):
    (folder / source).write_text(TYPED)
    result = abgui(*command.format(here=folder.name).split())
    assert (result.returncode, f"{source} is the file that the tree was read from" in result.stderr) == (1, True)
    assert (names(folder), (folder / source).read_text()) == ([source], TYPED)


@pytest.mark.parametrize(
    ("name", "text", "lost"),
    [
        ("td.txt", TYPED, "the comments"),
        ("td.txt", "A: B 4  // the root\nB: 3 5\n", "the comments"),
        ("td.txt", "((3 5) ; left\n (2 9))", "the comments"),
        ("td.txt", "Quiz\nBring a pencil.\n[[3, 5], [2, 9]]", "the notes"),
        ("td.txt", "A\n  [left] B: 3, 5\n  [right] C: 2, 9", "the move labels"),
        ("td.txt", "[[3, 5], [2, 9]]\nOutput: 3", "words such as “Output”"),
        ("td.dot", "digraph { A -> {B 4}; B -> {3 5}; B [color=red] }", "words such as “color”"),
    ],
)
def test_converting_in_place_is_refused_if_anything_would_be_lost(folder, name, text, lost):
    (folder / name).write_text(text)
    result = abgui("convert", name, name, "--force")
    assert (result.returncode, f"would lose {lost}. Name another output" in result.stderr) == (1, True), result.stderr
    assert (folder / name).read_text() == text


@pytest.mark.parametrize("text", ["[[3, 5], [2, 9]]", 'title = "Quiz #2"\n[[0,5; 1]; [2; 3]]'])
def test_converting_in_place_goes_ahead_if_nothing_is_lost(folder, text):
    (folder / "td.txt").write_text(text)
    abgui("convert", "td.txt", "other.txt", "--reorder", "worst")
    result = abgui("convert", "td.txt", "td.txt", "--reorder", "worst")
    assert result.returncode == 0
    assert (folder / "td.txt").read_bytes() == (folder / "other.txt").read_bytes()


@pytest.mark.parametrize(
    ("out", "command"),
    [
        ("exam.absheet", "sheet make td.txt --seed 1 --out exam.absheet"),
        ("mine.abtree", "game nim --out mine.abtree"),
        ("mine.abtree", "convert td.txt mine.abtree"),
        ("MINE.ABTREE", "convert td.txt MINE.ABTREE"),
        ("renamed.txt", "convert td.txt renamed.txt"),
        ("variant-01.abtree", "generate --preset easy --seed 1 --out ."),
    ],
)
def test_work_is_replaced_only_by_force_or_by_the_same_bytes(folder, out, command):
    (folder / "td.txt").write_text(TYPED)
    (folder / out).write_bytes(LESSON.read_bytes())
    refused = abgui(*command.split())
    assert (refused.returncode, f"{out} already exists" in refused.stderr, "--force" in refused.stderr) == (
        1,
        True,
        True,
    )
    assert (folder / out).read_bytes() == LESSON.read_bytes()
    assert abgui(*command.split(), "--force").returncode == 0
    assert (folder / out).read_bytes() != LESSON.read_bytes()
    assert abgui(*command.split()).returncode == 0


def test_a_drawn_tree_is_not_reordered_in_place_without_force(folder):
    (folder / "mine.abtree").write_bytes(LESSON.read_bytes())
    command = ["convert", "mine.abtree", "mine.abtree", "--reorder", "worst"]
    assert (abgui(*command).returncode, (folder / "mine.abtree").read_bytes()) == (1, LESSON.read_bytes())
    assert abgui(*command, "--force").returncode == 0


def test_a_tree_typed_with_comments_is_work_too(folder):
    (folder / "td.txt").write_text(TYPED)
    assert (abgui("convert", LESSON, "td.txt").returncode, (folder / "td.txt").read_text()) == (1, TYPED)
    assert [abgui("game", "nim", "--out", "td.txt", *force).returncode for force in (["--force"], [])] == [0, 0]
    assert abgui("convert", LESSON, "td.txt").returncode == 0


def test_an_export_named_as_the_output_is_replaced(folder):
    for name in ("out.txt", "out.svg"):
        (folder / name).write_text("an earlier export")
    assert [abgui("convert", LESSON, "out.txt").returncode, abgui("figure", LESSON, "out.svg").returncode] == [0, 0]
    assert not any("earlier" in path.read_text(encoding="utf-8") for path in folder.iterdir())


def test_the_figure_of_a_solution_replaces_only_its_untouched_self(folder):
    (folder / "td.txt").write_text(TYPED)
    figure = folder / "s-figure.svg"
    assert [abgui("solution", tree, "s.md").returncode for tree in (LESSON, "td.txt")] == [0, 0]
    for theirs in (figure.read_bytes().replace(b">9<", b">nine<"), b"<svg/>"):
        figure.write_bytes(theirs)
        solution = (folder / "s.md").read_bytes()
        result = abgui("solution", LESSON, "s.md")
        assert (result.returncode, "would replace s-figure.svg" in result.stderr) == (1, True)
        assert (figure.read_bytes(), (folder / "s.md").read_bytes()) == (theirs, solution)
    assert abgui("solution", LESSON, "s.md", "--force").returncode == 0


def test_two_processes_keep_each_others_mistakes(folder):
    script = """
import datetime, pathlib
from abgui.exercises.marking.mistakes import MistakeKind
from abgui.exercises.practice.record import Record
input()
for _ in range(60):
    Record(pathlib.Path("practice.json")).add([MistakeKind.SWAPPED], datetime.datetime.now().astimezone())
"""
    with ExitStack() as stack:
        both = [
            stack.enter_context(subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE)) for _ in "ab"
        ]
        for process in both:
            process.stdin.write(b"\n")
            process.stdin.flush()
    assert len(json.loads((folder / "practice.json").read_text())["mistakes"]) == 120


def test_the_key_cannot_take_the_place_of_the_sheet(folder):
    result = abgui("worksheet", LESSON, "--out", "exam.tex", "--key", "exam.tex")
    assert (result.returncode, "both are exam.tex" in result.stderr, names(folder)) == (1, True, [])


def test_a_worksheet_names_the_file_that_has_an_empty_leaf(folder):
    (folder / "unfinished.txt").write_text("[1, ?]")
    result = abgui("worksheet", LESSON, "unfinished.txt", "--out", "a.tex", "--key", "b.tex")
    assert (result.returncode, result.stderr.splitlines()[-1]) == (
        1,
        "abgui: unfinished.txt: The search needs the leaf C, which has no value yet.",
    )


def test_variants_left_from_a_larger_set_are_named_and_kept(folder):
    command = ["generate", "--preset", "medium", "--seed", "1", "--out", "exam", "--force", "--count"]
    assert abgui(*command, 5).stderr == ""
    result = abgui(*command, 3)
    assert "variant-04.abtree and variant-05.abtree are left from an earlier set" in result.stderr
    assert (result.returncode, len(result.stdout.split()), len(names(folder / "exam"))) == (0, 3, 5)


def test_brackets_and_percent_signs_are_taken_as_typed(folder):
    for name, text in (("arbre[1].txt", "[7, 8]"), ("arbre1.txt", "[1, 2]"), ("out1.dot", "mine")):
        (folder / name).write_text(text)
    assert json.loads(abgui("solve", "arbre[1].txt", "--json").stdout)["value"] == 8
    abgui("convert", "arbre1.txt", "out[1].dot")
    assert ((folder / "out1.dot").read_text(), (folder / "out[1].dot").exists()) == ("mine", True)
    abgui("worksheet", "arbre1.txt", "--out", "a.tex", "--key", "b.tex", "--title", "%OS% $OS", OS="Windows")
    assert r"\%OS\% \$OS" in (folder / "a.tex").read_text(encoding="utf-8")


def test_wildcards_work_where_the_shell_leaves_them(folder, monkeypatch):
    monkeypatch.setattr(options, "SHELL_EXPANDS", False)
    exam = folder / "exam[1]"
    exam.mkdir()
    for name in ("b.txt", "a.txt", "notes.md"):
        (exam / name).write_text("[1, 2]")
    assert [Path(name).name for name in options.matching("exam[1]/*.txt")] == ["a.txt", "b.txt"]
    assert options.matching("none*.txt") == ["none*.txt"]
    assert Path(options.with_home("~/a.txt")) == Path.home() / "a.txt"


@pytest.mark.skipif(os.name != "nt", reason="elsewhere the shell expands them")
def test_wildcards_on_windows(folder):
    abgui("generate", "--preset", "easy", "--count", "2", "--out", "exam")
    assert abgui("worksheet", "exam/*.abtree", "--out", "a.tex", "--key", "b.tex").returncode == 0
    assert "Variant 2" in (folder / "a.tex").read_text(encoding="utf-8")
    assert abgui("solve", "exam/*1.abtree").returncode == 0
    assert "matches several files" in abgui("solve", "exam/*.abtree").stderr


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize(
    "command",
    ["solve {} --json", "solve {}", "what-if {} L", "what-if {} L --json", "generate --preset easy --out a", "--help"],
)
def test_a_full_disk_under_standard_output_is_said_in_a_line(folder, command):
    arguments = [word.format(LESSON) for word in command.split()]
    with Path("/dev/full").open("w") as full:
        result = subprocess.run([sys.executable, "-m", "abgui", *arguments], stdout=full, stderr=subprocess.PIPE)
    assert (result.returncode, result.stderr) == (1, b"abgui: standard output: The disk is full.\n")
