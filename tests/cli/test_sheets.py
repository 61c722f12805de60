import base64
import json
import re
import sys
import zlib
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest
from openpyxl import load_workbook

from abgui.cli import usage
from abgui.exercises.sheets.sheet import Sheet
from abgui.exercises.sheets.sheet_file import write_sheet
from abgui.explain.language import language
from abgui.support.progress import report
from tests.support.commands import abgui
from tests.support.sheets import HARD, SAMPLE, asked, exercise, rows_of
from tests.support.trees import LESSON, tree_of


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("small.txt").write_text("A first cut\nFind it.\n[[13, 25], [2, 19]]")


def made(name="exam.absheet"):
    return json.loads(Path(name).read_bytes())


def test_each_tree_is_an_exercise_and_the_key_is_a_csv():
    options = ["--ask", "value,skipped,unknown", "--title", "Week 4", "--lang", "fr"]
    assert abgui("sheet", "make", "small.txt", LESSON, "--out", "exam.absheet", *options).returncode == 0
    first, second = made()["exercises"]
    assert (made()["title"], made()["language"], first["title"], first["statement"]) == ("Week 4", "fr", "", "")
    assert [first["variants"][0][key] for key in ("title", "notes")] == ["A first cut", "Find it."]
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
    assert done.stdout.startswith("small.txt: The best way to cheat would earn ")
    assert "nim.abtree: A game’s values follow from its boards" in done.stderr
    assert "small.txt: The variants have only 1 pattern of cuts" in done.stderr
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


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("td.md", f"The trap\n```\n{HARD}\n```\nSolution: thirteen\n"),
        ("td.txt", f"The trap\nSolution: thirteen\n{HARD}"),
    ],
    ids=["markdown", "text"],
)
def test_a_trees_title_and_notes_reach_the_key_and_no_student(name, text):
    Path(name).write_text(text)
    abgui("sheet", "make", name, "--variants", 2, "--out", "exam.absheet")
    abgui("sheet", "export", "exam.absheet", "papers.tex", "--key", "key.tex")
    abgui("sheet", "export", "exam.absheet", "bank.xml")
    abgui("sheet", "export", "exam.absheet", "page.html", "--own-trees")
    abgui("figure", name, "blank.svg", "--blank")
    papers, bank, page, blank, key = (
        Path(each).read_text(encoding="utf-8")
        for each in ("papers.tex", "bank.xml", "page.html", "blank.svg", "key.tex")
    )
    for handed_out in (papers, bank, page + unpacked(page), blank):
        assert ("The trap" in handed_out, "thirteen" in handed_out) == (False, False)
    assert papers.count("Work on the tree, and give your answers in the boxes") == 2
    assert all(words in key for words in ("Your notes on variant 1", "The trap", "thirteen"))


def unpacked(page):
    packs = re.findall(r'class="packed"[^>]*>([^<]+)<', page)
    assert packs
    return "".join(zlib.decompress(base64.b64decode(pack)).decode() for pack in packs)


def test_a_games_name_and_rules_are_stated():
    abgui("game", "nim", "--from", "3", "--last", "loses", "--out", "nim.abtree")
    abgui("sheet", "make", "nim.abtree", "--out", "td.absheet")
    abgui("sheet", "export", "td.absheet", "td.tex")
    assert re.search("Nim[.].*Whoever takes the last one loses", Path("td.tex").read_text(encoding="utf-8"))


def test_a_practice_page_has_no_tree_of_the_exam_unless_asked():
    Path("big.txt").write_text("[[1301, 2502, 1805], [2206, 203, 1904], [2407, 1608, 909], [1710, 511, 2112]]")
    abgui("sheet", "make", "big.txt", "--variants", 3, "--seed", 1, "--out", "exam.absheet")
    abgui("sheet", "export", "exam.absheet", "a.html", "--own-trees")
    abgui("sheet", "export", "exam.absheet", "b.html", "--fresh")
    abgui("sheet", "export", "exam.absheet", "c.html")
    rows = [
        [leaf for node in tree["tree"]["children"] for leaf in node["children"]]
        for tree in made()["exercises"][0]["variants"]
    ]
    for name, has_them in (("a.html", True), ("b.html", False), ("c.html", False)):
        page = unpacked(Path(name).read_text(encoding="utf-8"))
        assert [all(f">{leaf}<" in page for leaf in row) for row in rows] == [has_them] * 3


def test_the_key_for_a_spreadsheet_has_answers_as_text_and_points_as_numbers():
    questions = asked("value", Decimal("0.5")), asked("text", text="Why?", answer="=1+1")
    Path("td.absheet").write_bytes(write_sheet(Sheet((exercise(tree_of([Fraction(1, 3), 0]), *questions),))))
    assert abgui("sheet", "export", "td.absheet", "key.xlsx").returncode == 0
    table = load_workbook("key.xlsx").active
    assert list(table.values) == [
        ("variant", "exercise", "question", "ask", "answer", "points"),
        (1, 1, 1, "value", "1/3", 0.5),
        (1, 1, 2, "text", "=1+1", 1),
    ]
    assert [table[cell].data_type for cell in ("E2", "E3", "F2")] == ["s", "s", "n"]


def test_two_sheets_of_one_title_do_not_share_a_moodle_category():
    categories = []
    for leaf in (1, 2):
        sheet = Sheet((exercise(tree_of([[3, 5], [leaf, 9]]), "value"),), "Quiz")
        Path("quiz.absheet").write_bytes(write_sheet(sheet))
        abgui("sheet", "export", "quiz.absheet", "bank.xml")
        categories += re.findall(r"top/(Quiz[^<]*)", Path("bank.xml").read_text(encoding="utf-8"))
    assert len(set(categories)) == len(categories) == 2


def test_the_pages_are_in_the_sheets_language_unless_another_is_asked_for():
    abgui("sheet", "export", SAMPLE, "a.tex", "--key", "b.tex", "--explain", LANGUAGE="en")
    abgui("sheet", "export", SAMPLE, "c.tex", "--lang", "en")
    a, b, c = (Path(f"{name}.tex").read_text(encoding="utf-8") for name in "abc")
    assert ("Que vaut la racine" in a, "Avant de commencer" in b, "What is the root worth" in c) == (True, True, True)


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("sheet", 2, "make, renew, export"),
        ("sheet make small.txt --out a.txt", 2, "must end in one of: .absheet"),
        ("sheet make small.txt --out a.absheet --ask value,worth", 2, "value, best-move"),
        ("sheet make small.txt --out a.absheet --variants 501", 1, "At most 500 variants"),
        ("sheet make small.txt missing.txt --out a.absheet", 1, "missing.txt: The file"),
        ("sheet make small.txt --depth 1 --out a.absheet", 1, "small.txt: At depth 1"),
        ("sheet export small.txt a.pdf", 1, "small.txt: Line 1"),
        ("sheet export SAMPLE a.csv --key b.pdf", 2, "takes no --key"),
        ("sheet export SAMPLE a.tex --key a.tex", 1, "two different files"),
        ("sheet export SAMPLE a.xlsx --key b.pdf", 2, "takes no --key"),
        ("sheet export SAMPLE a.tex --solved", 2, "--solved adds to a printed key, so it needs --key"),
        ("sheet export SAMPLE a.tex --key a.csv --explain", 2, "--explain adds to a printed key"),
        ("sheet export SAMPLE a.csv --solved", 2, "--solved adds to a printed key"),
        ("sheet export SAMPLE a.html --two-sided", 2, "--two-sided is for papers"),
        ("sheet export SAMPLE a.tex --fresh", 2, "--fresh is for a practice page"),
        ("sheet export SAMPLE a.tex --own-trees", 2, "--own-trees is for a practice page"),
        ("solve SAMPLE", 1, "It is a sheet of exercises"),
    ],
)
def test_what_cannot_be_done_is_explained_and_writes_nothing(line, status, cause):
    done = abgui(*(SAMPLE if word == "SAMPLE" else word for word in line.split()))
    assert (done.returncode, cause in done.stderr) == (status, True), done.stderr
    assert [path.name for path in Path().iterdir()] == ["small.txt"]


@pytest.mark.parametrize("is_a_terminal", [True, False])
def test_long_work_shows_its_progress_on_a_terminal_only_and_wipes_it(capsys, monkeypatch, is_a_terminal):
    monkeypatch.setattr(usage, "_PATIENCE", -1)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_a_terminal)
    with usage.showing_progress(language("en")):
        report(1, 4)
    assert capsys.readouterr().err == (f"\rabgui: 25% done \r{' ' * 16}\r" if is_a_terminal else "")


@pytest.mark.parametrize("files", [["key.csv"], ["key.xlsx"], ["exam.tex", "--key", "key.tex", "--explain"]])
def test_a_key_that_is_not_painted_loads_no_qt(files):
    done = abgui("sheet", "export", SAMPLE, *files, PYTHONPROFILEIMPORTTIME="1")
    assert (done.returncode, "abgui.export" in done.stderr, "PySide6" in done.stderr) == (0, True, False)
