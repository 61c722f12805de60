import random

from abgui.exercises.marking.typed_answers import parse_payoffs
from abgui.exercises.sheets.sheet import Sheet
from abgui.export.sheets.outputs import export_sheet
from abgui.export.sheets.practice.checks import spelt_payoffs
from abgui.export.templates import script
from abgui.support.message import Refusal
from tests.export.test_payoffs import QUIZ
from tests.export.web.test_hand_in import exported, mark, save, sign_in
from tests.support.classes import table_in
from tests.support.sheets import asked, exercise
from tests.support.student import Student
from tests.support.trees import in_negamax, tree_of

RIGHT = {"A": "1 2 3", "B": "(1,2,3)", "C": "-1 5 2", "D": "D = (1 ; 2 ; 3)", "E": "6 1 2", "F": "-1,5,2", "G": "5 4 5"}


def fill_in(student, nodes):
    for name, text in nodes.items():
        student.type_in(student.exercise.get_by_label(f"Payoffs of {name} ("), text)


def test_payoffs_are_written_on_the_tree_and_the_first_mistake_is_shown(qapp, tmp_path, visit):
    export_sheet(QUIZ, tmp_path / "page.html", None)
    student = Student(visit(tmp_path / "page.html"))
    fill_in(student, RIGHT | {"E": "7 4 -1"})
    student.answer("b", "1 2")
    student.choose("c", "B")
    assert student.check() == {}
    assert "is not 3 payoffs" in student.result[0]
    student.answer("b", "1 2 3")
    verdicts = student.check()
    assert [verdicts[letter].split(".")[0] for letter in "abcd"] == ["Partly right", "Right", "Right", "Not answered"]
    assert student.first_mistake[1].replace("\xa0", " ").endswith("E = (6, 1, 2)")


def test_payoffs_are_handed_in_and_marked(tmp_path, visit):
    page = visit(exported(QUIZ, tmp_path), "desktop")
    sign_in(page, "ada")
    student = Student(page)
    fill_in(student, RIGHT)
    student.answer("b", "1 2 4")
    student.choose("d", "A–B–D–H")
    save(page, tmp_path / "in")
    mark(tmp_path)
    assert table_in(tmp_path / "grades.csv")[1][3:] == ["1", "0", "0", "1", "2"]


def as_python_reads(text):
    try:
        return spelt_payoffs(parse_payoffs(text, 2, ["b"]))
    except Refusal:
        return None


def test_the_script_reads_any_payoffs_as_python_does(browser):
    rng = random.Random(1)
    parts = [["", "", "A =", "B=", "=", "3=", "A<="], ["", "(", "[", "( "]]
    number = ["1", "-2", "− 3", "2,5", "0.5", "1/3", "inf", "", "x", "4 5"]
    parts += [number, [" ", ",", ", ", ";", " ; ", " , "], number, ["", ")", "]", ",", " )"]]
    texts = ["".join(map(rng.choice, parts)) for _ in range(4000)]
    page, read_all = browser.new_page(), "return texts.map((text) => READERS.payoffs2(text, ['b']));"
    theirs = page.evaluate(f"(texts) => {{ {script('typed.js')} {read_all} }}", texts)
    page.close()
    ours = list(map(as_python_reads, texts))
    assert [each for each in zip(texts, ours, theirs, strict=True) if each[1] != each[2]][:5] == []
    assert sum(map(bool, ours)) > 500


def test_the_page_names_a_forgotten_sign_and_a_window_that_is_not_swapped(qapp, tmp_path, visit):
    tree = in_negamax(tree_of([[3, 5], [4, 9]]))
    export_sheet(Sheet((exercise(tree, "values", asked("windows", received=True)),)), tmp_path / "page.html", None)
    student = Student(visit(tmp_path / "page.html", "desktop"))
    student.write("a", A="4", B="3", C="-4")
    student.check()
    assert "That is the opposite of the right number." in student.first_mistake[0]
    student.write("a", B="-3")
    student.write_windows("b", A=("-inf", "inf"), B=("-inf", "inf"), C=("-3", "-3"))
    student.check()
    assert "the ends change places" in student.first_mistake[0]
