"""The hand-in page, in a browser, and the way from there to a gradebook."""

import json
import re
from dataclasses import replace

import pytest

from abgui.exercises.grading.answers_file import variant_for
from abgui.exercises.sheets.fingerprints import sheet_fingerprint
from abgui.exercises.sheets.sheet import Sheet
from abgui.exercises.sheets.sheet_file import write_sheet
from abgui.export.sheets.outputs import export_sheet
from abgui.tree import CHANCE, Player
from tests.cli.test_sheets import unpacked
from tests.support.classes import BOOK, CLASS, quiz, table_in
from tests.support.commands import abgui
from tests.support.games import game
from tests.support.sheets import asked, course_exam, exercise
from tests.support.student import Student
from tests.support.trees import tree_of


def exported(sheet, folder):
    (folder / "sheet.absheet").write_bytes(write_sheet(sheet))
    assert abgui("sheet", "export", folder / "sheet.absheet", folder / "page.html", "--hand-in").returncode == 0
    return folder / "page.html"


def sign_in(page, identifier):
    page.get_by_label("Your student number").fill(identifier)
    page.get_by_role("button", name="Begin").click()
    page.locator("#student").wait_for()


def save(page, folder):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save My Answers").click()
    download.value.save_as(folder / download.value.suggested_filename)
    return folder / download.value.suggested_filename


def mark(folder, *more):
    result = abgui("sheet", "mark", folder / "sheet.absheet", folder / "in", "--out", folder / "grades.csv", *more)
    assert result.returncode == 0, result.stderr
    return table_in(folder / "grades.csv")


@pytest.mark.parametrize("screen", ["phone", "desktop"])
def test_from_the_page_to_the_gradebook(tmp_path, visit, screen):
    page = visit(exported(quiz(), tmp_path), screen)
    (tmp_path / "class.csv").write_text(CLASS, encoding="utf-8")
    for identifier, cuts in ((" 00210311 ", "I"), ("Zoe@Example.edu", "")):
        sign_in(page, identifier)
        student, by = Student(page), 100 * int(page.locator("#student").text_content()[-1]) - 100
        assert student.node("A").input_value() == ""  # Nothing is left of the student before.
        student.write("a", A=f"{3 + by}", B=f"{3 + by}", C=f"≤ {2 + by}", D=f"{2 + by}")
        student.answer("b", f"{3 + by}")
        student.choose("c", "B")
        student.cut("d", cuts) if cuts else student.say_no_cut("d")
        page.reload()
        assert Student(page).node("C").input_value() == f"≤ {2 + by}"
        save(page, tmp_path / "in")
        assert "Hand that file in" in page.get_by_role("status").last.text_content()
        page.get_by_role("button", name="Change").click()
    mark(tmp_path, "--class", tmp_path / "class.csv", "--gradebook", tmp_path / "book.csv")
    assert [row[-1] for row in table_in(tmp_path / "book.csv")] == ["Quiz", "8", "6", ""]


def test_every_kind_of_question_is_handed_in_and_marked(tmp_path, visit):
    tree, shape = tree_of(BOOK), tree_of([[[41, 42], [43, 40]], [[40, 41], [44, 45]]])
    x = asked("unknown", leaf=(1, 0), skipped=(1, 1))
    first = exercise(tree, "windows", "read", "best-line", "best-order", x, asked("text", text="Why?"))
    boards = exercise(game("tictactoe", depth=1, symmetry=True), "estimates")
    page = visit(exported(Sheet((first, exercise(shape, "prunable", "choose-values"), boards)), tmp_path), "desktop")
    sign_in(page, "ada")
    student = Student(page)
    student.write_windows("a", A=("3", "inf"), B=("-inf", "3"), C=("3", "2"), D=("3", "2"))
    student.pick("b", "EFGHKLM")
    student.choose("c", "A–B–E")
    student.answer("d", "five")
    student.answer("e", "x <= 3")
    page.get_by_role("button", name="Save My Answers").click()
    assert "“five” is not a value" in page.get_by_role("status").last.text_content()
    student.answer("d", "5")
    Student(page, 2).pick("a", "KNO")
    Student(page, 2).answer("b", "1 2 3 ? 0 1 ? ?")
    for node, estimate in zip("BCD", "324", strict=True):
        page.get_by_label(f"Estimate of {node}").fill(estimate)
    save(page, tmp_path / "in")
    assert "Not answered: 1f." in page.get_by_role("status").last.text_content()
    assert mark(tmp_path)[1][3:] == [*"111110", *"11", "1", "8"]
    student.answer("f", "Because\nof the order.")
    assert "Save them again" in page.get_by_role("status").last.text_content()
    assert json.loads(save(page, tmp_path / "in").read_text())["answers"]["1f"] == ["Because\nof the order."]
    assert mark(tmp_path)[1][8] == ""  # A person must mark it.


def test_the_page_and_python_give_an_identifier_the_same_variant(tmp_path, visit):
    sheet = quiz(40)
    page, variants = visit(exported(sheet, tmp_path), "desktop"), set()
    for identifier in (
        "00210457",
        "00210458",
        "00210459",
        "ZOÉ  Le Goff",
        "Zoe\u0301\u00a0le goff",
        "İΣ ß",
        "李😀",
        "a\u202eb",
    ):
        sign_in(page, identifier)
        variant = json.loads(save(page, tmp_path).read_text(encoding="utf-8"))["variant"]
        assert variant == variant_for(identifier, sheet_fingerprint(sheet), 40) + 1
        variants.add(variant)
        page.get_by_role("button", name="Change").click()
    assert len(variants) >= 5


def test_a_class_with_numbers_that_follow_one_another_is_spread_over_the_variants():
    variants = [variant_for(f"{210000 + rank:08}", sheet_fingerprint(quiz()), 30) for rank in range(600)]
    assert all(6 <= variants.count(index) <= 40 for index in range(30))


def all_of(sheet, folder):
    export_sheet(sheet, folder / "page.html", None, is_to_hand_in=True)
    page = (folder / "page.html").read_text(encoding="utf-8")
    return (re.sub(r'class="packed">[^<]+', "", page) + unpacked(page)).replace(sheet_fingerprint(sheet), "")


def test_nothing_that_the_page_unpacks_holds_an_answer(qapp, tmp_path):
    exam = course_exam()
    averaged = exercise(replace(tree_of([[1001, 3002], [5, 7]]), levels=(Player.MAX, CHANCE)), "value", "values")
    everything = all_of(replace(exam, exercises=(*exam.exercises, averaged)), tmp_path)
    secrets = ["More cuts", "2001", "4003", "K N O", "K\\u2002N", "such as 41", '"right":', 'isSkipped":', 'mistake":']
    assert [
        words for words in (*secrets, 'class=\\"key', 'class=\\"solution\\"', "data-step=") if words in everything
    ] == []
    export_sheet(replace(exam, exercises=(*exam.exercises, averaged)), tmp_path / "page.html", None)
    practice = unpacked((tmp_path / "page.html").read_text(encoding="utf-8"))
    assert all(words in practice for words in ("More cuts", "4003", '"right":', 'class=\\"key'))  # The search works.


def test_the_page_is_the_same_whatever_the_answers_are(qapp, tmp_path):
    """Only the numbers that students see may differ between two sheets with other cuts, moves and values."""

    def sheet(values, hidden, answer):
        kinds = ("value", "best-move", "best-line", "values", "windows", "skipped", "read", "best-order")
        own = asked("text", text="Why?", answer=answer)
        return Sheet((exercise(tree_of(values), *kinds, own), exercise(tree_of(hidden), "prunable", "choose-values")))

    one = all_of(sheet([[703, 712], [702, 704]], [[5, 6], [1, 2]], "This."), tmp_path)
    other = all_of(sheet([[701, 702], [708, 709]], [[50, 70], [3, 90]], "That."), tmp_path)
    assert one != other
    assert re.sub(r"\b7[01][0-9]\b", "", one) == re.sub(r"\b7[01][0-9]\b", "", other)
