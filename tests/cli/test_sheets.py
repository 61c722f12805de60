import json
from pathlib import Path

import pytest

from abgui.exercises.sheets.sheet_file import read_sheet
from abgui.formats.tree_reader import read_tree
from tests.support.commands import abgui
from tests.support.sheets import SAMPLE, rows_of
from tests.support.trees import LESSON, nested


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("small.txt").write_text("A first cut\nFind it.\n[[13, 25], [2, 19]]")


def made(name="exam.absheet"):
    return json.loads(Path(name).read_bytes())


def test_each_tree_is_an_exercise_with_its_statement_and_the_key_is_a_csv():
    options = ["--ask", "value,skipped,unknown", "--title", "Week 4", "--lang", "fr"]
    assert abgui("sheet", "make", "small.txt", LESSON, "--out", "exam.absheet", *options).returncode == 0
    first, second = made()["exercises"]
    assert (made()["title"], made()["language"], first["title"], first["statement"]) == (
        "Week 4",
        "fr",
        "A first cut",
        "Find it.",
    )
    assert [tree["tree"] for tree in second["variants"]] == [json.loads(LESSON.read_bytes())["tree"]]
    assert abgui("sheet", "export", "exam.absheet", "key.csv").returncode == 0
    assert Path("key.csv").read_text().splitlines()[:6] == [
        "variant,exercise,question,ask,answer,points",
        *("1,1,1,value,13,1", "1,1,2,skipped,G,1", "1,1,3,unknown,x<=13,1"),
        *("1,2,1,value,3,1", "1,2,2,skipped,N P Q T U,1"),
    ]


def test_variants_are_made_again_by_their_seed_and_a_game_stays_the_same_for_all():
    abgui("game", "nim", "--from", "3", "--out", "nim.abtree")
    command = ["sheet", "make", "nim.abtree", "small.txt", "--variants", 4, "--seed", 7, "--out"]
    done = abgui(*command, "exam.absheet", PYTHONHASHSEED="1")
    abgui(*command, "again.absheet", PYTHONHASHSEED="2")
    assert made() == made("again.absheet")
    assert [len(exercise["variants"]) for exercise in made()["exercises"]] == [1, 4]
    assert done.stdout.startswith("small.txt: Copying a neighbour would earn ")
    assert "nim.abtree: A game’s values follow from its boards" in done.stderr
    assert "small.txt: Only 1 pattern of cuts" in done.stderr
    abgui("sheet", "export", "exam.absheet", "exam.tex", "--key", "key.csv")
    assert len(rows_of(Path("key.csv").read_bytes())) == 4 * 6
    assert "--seed" not in Path("exam.tex").read_text(encoding="utf-8")


def test_a_sheet_goes_to_the_web_and_to_moodle_with_what_the_teacher_should_know():
    page, bank = abgui("sheet", "export", SAMPLE, "page.html"), abgui("sheet", "export", SAMPLE, "bank.xml")
    assert (page.returncode, bank.returncode) == (0, 0)
    assert "for practice, and not for an exam" in page.stderr
    assert "Moodle cannot mark it, so it is an essay question" in bank.stderr
    assert '<html lang="fr">' in Path("page.html").read_text(encoding="utf-8")
    assert '<question type="essay">' in Path("bank.xml").read_text(encoding="utf-8")


def test_a_seed_gives_the_variants_that_it_always_has():
    abgui("sheet", "make", LESSON, "--variants", 3, "--seed", 7, "--out", "exam.absheet")
    third = read_sheet(Path("exam.absheet").read_bytes()).exercises[0].variants[2]
    assert nested(third.root) == [[[3, 4], [5, 6]], [[1], [6, 3]], [[2, 5], [6, 9]]]
    abgui("generate", "--preset", "easy", "--spread", "--count", 2, "--seed", 7, "--out", ".")
    assert nested(read_tree(Path("variant-02.abtree").read_bytes()).root) == [[[29, 19], [8, 26]], [[14, 27], [30, 17]]]


def test_the_pages_are_in_the_sheets_language_unless_another_is_asked_for():
    abgui("sheet", "export", SAMPLE, "a.tex", "--key", "b.tex", "--explain", LANGUAGE="en")
    abgui("sheet", "export", SAMPLE, "c.tex", "--lang", "en")
    a, b, c = (Path(f"{name}.tex").read_text(encoding="utf-8") for name in "abc")
    assert ("Que vaut la racine" in a, "Avant de commencer" in b, "What is the root worth" in c) == (True, True, True)


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("sheet", 2, "make, export"),
        ("sheet make small.txt --out a.txt", 2, "must end in one of: .absheet"),
        ("sheet make small.txt --out a.absheet --ask value,worth", 2, "value, best-move"),
        ("sheet make small.txt --out a.absheet --variants 501", 1, "At most 500 variants"),
        ("sheet make small.txt missing.txt --out a.absheet", 1, "missing.txt: The file"),
        ("sheet make small.txt --depth 1 --out a.absheet", 1, "small.txt: At depth 1"),
        ("sheet export small.txt a.pdf", 1, "small.txt: Line 1"),
        ("sheet export SAMPLE a.csv --key b.pdf", 2, "takes no --key"),
        ("sheet export SAMPLE a.tex --key a.tex", 1, "two different files"),
        ("solve SAMPLE", 1, "It is a sheet of exercises"),
    ],
)
def test_what_cannot_be_done_is_explained_and_writes_nothing(line, status, cause):
    done = abgui(*(SAMPLE if word == "SAMPLE" else word for word in line.split()))
    assert (done.returncode, cause in done.stderr) == (status, True), done.stderr
    assert [path.name for path in Path().iterdir()] == ["small.txt"]
