import re
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from abgui.exercises.generating.generator import generate
from abgui.exercises.generating.request import Request, parse_tree_shape
from abgui.formats.tree_writer import write_tree
from abgui.search.solving import solve
from tests.support import textbook
from tests.support.commands import abgui
from tests.support.trees import lesson, random_tree, regular, tree_of

TREES = [replace(lesson(), title="Secret", notes="Secret"), tree_of(regular([3, 3, 3]), cut="gt", notation="window")]


def worksheet(trees, pages, key, code, *options, status=0):
    """Runs the command on these trees, and gives what it says."""
    with TemporaryDirectory() as folder:
        files = [Path(folder, f"tree-{number}") for number in range(1, len(trees) + 1)]
        for file, tree in zip(files, trees, strict=True):
            file.write_bytes(write_tree(tree))
        done = abgui("worksheet", *files, "--out", pages, "--key", key, "--lang", code, *options)
    assert done.returncode == status, done.stderr
    return done.stderr


@pytest.mark.parametrize("suffix", [".pdf", ".tex"])
def test_the_sheet_gives_nothing_away_and_the_key_matches_it(qapp, tmp_path, pdf_text, outside, suffix):
    paths = tmp_path / f"sheet{suffix}", tmp_path / f"key{suffix}"
    worksheet(TREES, *paths, "fr", "--explain")
    sheet, key = map(pdf_text, paths)
    assert re.search(r"Pages: +2\n", outside("pdfinfo", paths[0].with_suffix(".pdf")))
    assert re.findall("Variante([0-9])Nom", sheet) == ["1", "2"]
    assert "l’égalitésuffit" in sheet.split("Variante2")[0]
    assert "l’égaliténesuffitpas" in sheet.split("Variante2")[1]
    assert not re.search("Secret|coupure|[≥≤][0-9]", sheet.replace("àjouravantdetesterlacoupure", ""))  # a convention
    for part in (
        "Variante1",
        "Variante2",
        "Valeurdelaracine:3.Meilleurchemin:A–B–E–L.",
        "(6sur11):KLMORS",
        "Avantdecommencer",
        "Vosnotessurlavariante1SecretSecret",
    ):
        assert part in key


def test_title_and_instructions_are_the_teachers_own(qapp, tmp_path, pdf_text):
    paths = tmp_path / "sheet.tex", tmp_path / "key.pdf"
    worksheet(TREES[:1], *paths, "en", "--title", "Quiz #2", "--instructions", "Worth 50% & more")
    assert pdf_text(paths[0]).startswith("Quiz#2Name:Number:Worth50%&more")


def test_an_unfinished_tree_is_refused_by_its_file_and_nothing_is_written(tmp_path):
    said = worksheet([lesson(), tree_of([1, None])], tmp_path / "a.pdf", tmp_path / "b.pdf", "en", status=1)
    assert said.endswith("tree-2: The search needs the leaf C, which has no value yet.\n")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("suffix", [".pdf", ".tex"])
@pytest.mark.parametrize("instructions", ["", "Use a pen."])
def test_each_page_follows_its_own_tree(qapp, tmp_path, pdf_text, suffix, instructions):
    trees = [tree_of([[3, 5], [2, 9]], algorithm="minimax"), tree_of([[3, 5], [2, 9]], order="rtl")]
    paths = tmp_path / f"sheet{suffix}", tmp_path / f"key{suffix}"
    worksheet(trees, *paths, "en", "--instructions", instructions)
    first, second = pdf_text(paths[0]).split("Variant2Name")
    assert first.startswith("Minimaxandalpha-betaexercisesVariant1")
    phrases = ["withnocut", "fromlefttoright", "soatiecuts", "fromrighttoleft"]
    assert [phrase in first for phrase in phrases] == [True, True, False, False]
    assert [phrase in second for phrase in phrases] == [False, False, True, True]
    assert ["Useapen." in page for page in (first, second)] == [bool(instructions)] * 2
    assert pdf_text(paths[1]).startswith("Minimaxandalpha-betaexercises(key)")


def test_the_best_line_is_the_one_that_the_sheets_rule_for_ties_gives():
    for seed in range(600):
        tree, line = random_tree(seed), ()
        while tree[line].children:
            moves = [(*line, index) for index in range(len(tree[line].children))]
            equally_good = [move for move in moves if textbook.minimax(tree, move) == textbook.minimax(tree, line)]
            line = equally_good[0 if tree.settings.order == "ltr" else -1]
        assert solve(tree).best_line == line, seed


@pytest.mark.parametrize("suffix", [".pdf", ".tex"])
def test_the_key_and_not_the_sheet_has_the_request_that_makes_the_exam_again(qapp, tmp_path, pdf_text, suffix):
    request = Request(parse_tree_shape("2,2,2"), (-5, 30), cuts=1, count=3, seed=95385)
    trees, paths = generate(request), (tmp_path / f"sheet{suffix}", tmp_path / f"key{suffix}")
    command = "abguigenerate--shape2,2,2--values-5:30--cuts1--no-spread--count3--seed95385"
    worksheet(trees, *paths, "en")
    assert ("95385" in pdf_text(paths[0]), pdf_text(paths[1]).count(command)) == (False, 1)
    worksheet([trees[2], lesson(), trees[0]], *paths, "en")
    assert "Yournotesonvariants1and3" + command in pdf_text(paths[1])


@pytest.mark.parametrize("suffix", [".pdf", ".tex"])
def test_the_key_tells_the_leaves_read_from_the_others(qapp, tmp_path, pdf_text, suffix):
    paths = tmp_path / f"sheet{suffix}", tmp_path / f"key{suffix}"
    worksheet([lesson(), tree_of([[3, 5], [4, 9]])], *paths, "en")
    key = pdf_text(paths[1])
    assert "Varianta.Valueb.Bestlinec.Notread" + "13A–B–E–LNPQTU" + "24A–C–Fnoleaf" in key
    assert "βcutatF:skipN" + "αcutatC:skipH" + "αcutatD:skipJ" + "Leavesread(6of11)" in key
    assert "Leavesread(6of11):KLMORS" + "Leavesnotread:NPQTU" in key
    assert "Leavesread(4of4):DEFG" + "Thereisnocut." in key


@pytest.mark.parametrize("key", ["exam.tex", "folder/../exam.tex"])
def test_the_key_cannot_take_the_place_of_the_sheet(tmp_path, key):
    (tmp_path / "folder").mkdir()
    sheet = tmp_path / "exam.tex"
    sheet.write_text("last year’s", encoding="utf-8")
    assert "must be two different files" in worksheet([lesson()], sheet, tmp_path / key, "en", status=1)
    assert sheet.read_text(encoding="utf-8") == "last year’s"
