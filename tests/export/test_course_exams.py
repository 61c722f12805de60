"""An exam with several searches, a bare shape, estimates and theory, on paper and in Moodle."""

import re
import shutil
import subprocess
from dataclasses import replace
from fractions import Fraction

import pytest

from abgui.exercises.sheets.make_variants import make_variants
from abgui.exercises.sheets.sheet import KeyDetail, Sheet
from abgui.explain.language import language
from abgui.export.sheets.moodle.bank import question_bank
from abgui.export.sheets.outputs import export_sheet
from abgui.support.message import Refusal
from tests.support import moodle
from tests.support.games import game
from tests.support.sheets import HARD, INSIDE, asked, course_exam, exercise, rows_of
from tests.support.trees import tree_of

ESTIMATES = ["1", "0", "-1", "1", "0", "-1", "0", "-2", "-1", "0", "1", "2"]


def text_of(path):
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is not installed")
    return " ".join(subprocess.run(["pdftotext", path, "-"], capture_output=True, text=True, check=True).stdout.split())


def printed(sheet, folder, **choices):
    export_sheet(sheet, folder / "papers.pdf", folder / "key.pdf", **choices)
    return text_of(folder / "papers.pdf"), text_of(folder / "key.pdf")


def test_each_search_has_a_tree_of_its_own_under_a_heading(qapp, tmp_path):
    papers, key = printed(replace(course_exam(), key=KeyDetail.EXPLANATIONS), tmp_path)
    first = papers.partition("Exercise 2")[0]
    assert re.findall(r"Questions? [a-z and]+ · [^.]*?(?= Here| This| MAX| A )", first) == [
        "Question a · Minimax",
        "Questions b and c · Alpha-beta · left to right",
        "Question d · Alpha-beta · right to left",
        "Question e · Alpha-beta · left to right · first window (9, 14)",
    ]
    assert len(re.findall(r"\b15\b", first)) == 4
    assert "finds only a bound on the root: ≤ 8" in key


def test_no_tree_shows_what_the_student_is_to_find_and_the_task_asks_for_nothing_twice(qapp, tmp_path):
    papers, key = printed(course_exam(), tmp_path)
    assert not re.search(r"\b4[0-5]\b|≈ ?−?[0-9]|Write the value|cross out", papers)
    assert "Exercise 4 · Theory (2 points) a. Why does order matter? (2 points)" in papers
    for answer in ("K N O", "such as 41 42 43 40 40 41 44 45", "L ≈ −2", "More cuts."):
        assert answer in key


def test_a_question_that_goes_back_to_an_earlier_search_is_sent_to_its_tree(qapp, tmp_path):
    questions = ["skipped", asked("skipped", settings={"order": "rtl"}), "value"]
    papers, _ = printed(Sheet((exercise(tree_of(INSIDE), *questions),)), tmp_path)
    assert "Questions a and c · Alpha-beta" in papers
    assert "Read from left to right again. Use the tree of question a." in papers


@pytest.mark.parametrize("code", ["en", "fr"])
def test_the_latex_compiles_with_a_picture_for_each_search(tmp_path, code):
    sheet = replace(course_exam(), language=code, key=KeyDetail.TREES)
    export_sheet(sheet, tmp_path / "papers.tex", tmp_path / "key.tex")
    assert (tmp_path / "papers.tex").read_text().count(r"\begin{tikzpicture}") == 4 + 2 + 1
    if not shutil.which("pdflatex"):
        pytest.skip("pdflatex is not installed")
    subprocess.run(["pdflatex", "-halt-on-error", "papers.tex"], cwd=tmp_path, check=True, capture_output=True)
    assert "Overfull" not in (tmp_path / "papers.log").read_text(errors="replace")


def test_boards_too_small_to_estimate_are_refused(qapp, tmp_path):
    with pytest.raises(Refusal) as caught:
        printed(Sheet((exercise(game("connect4", depth=2, symmetry=True), "estimates"),)), tmp_path)
    assert "The boards would be too small" in language("en")(caught.value.message)


def test_some_variants_are_printed_under_their_own_numbers_with_their_own_key(qapp, tmp_path):
    sheet = Sheet((make_variants(exercise(tree_of(HARD), "value", "skipped"), 8, 1, Sheet()),), key=KeyDetail.TREES)
    everything, _ = printed(sheet, tmp_path)
    papers, key = printed(sheet, tmp_path, variant_indexes=[4, 5])
    assert papers in everything
    assert re.findall("Variant ([0-9])", papers) == ["5", "6"] == re.findall("Variant ([0-9])", key)
    export_sheet(sheet, tmp_path / "p.tex", tmp_path / "k.csv", variant_indexes=[4])
    assert {row["variant"] for row in rows_of((tmp_path / "k.csv").read_bytes())} == {"5"}
    assert set(re.findall("Variant ([0-9])", (tmp_path / "p.tex").read_text())) == {"5"}


def test_moodle_marks_what_it_can_and_says_what_it_cannot():
    searches, prunable, chosen, boards, theory = moodle.imported(question_bank(course_exam(), False).data)
    assert [searches.fields[-1].share(text) for text in ("<=8", "A ≤ 8", "8")] == [1, 1, 0]
    assert [prunable.mark(text) for text in ("K N O", "o,n,k", "K N")] == [1, 1, 0]
    assert (boards.mark(*ESTIMATES, "b2 (D)"), boards.mark("5", *ESTIMATES[1:], "b2 (D)")) == (1, Fraction(15, 16))
    assert (chosen.type, theory.type, theory.files) == ("essay", "essay", {})
    assert "Moodle does not mark this question" in chosen.text
    assert "The branches that are cut lead to: K and G." in moodle.shown(chosen.text)
    assert "such as 41" in moodle.shown(chosen.feedback)
    for question in (prunable, chosen, boards):
        pictures = [data.decode() for name, data in question.files.items() if name.startswith("tree")]
        assert not re.search(r"\b4[0-5]\b|≈ ?−?[0-9]", moodle.shown(" ".join([question.text, *pictures])))
