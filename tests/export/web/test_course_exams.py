import re

import pytest

from abgui.export.sheets.outputs import export_sheet
from tests.export.test_course_exams import ESTIMATES
from tests.support.sheets import course_exam
from tests.support.student import Student


@pytest.fixture(scope="module")
def exam(tmp_path_factory):
    path = tmp_path_factory.mktemp("exam") / "exam.html"
    export_sheet(course_exam(), path, None)
    return path


def test_a_bound_from_a_first_window_and_the_windows_received_are_marked(visit, exam):
    student = Student(visit(exam, "desktop"))
    student.answer("e", "8")
    whole = ("-inf", "inf")
    student.write_windows("c", A=whole, B=whole, C=("8", "inf"), D=whole, E=("-inf", "8"), F=("8", "inf"))
    verdicts = student.check()
    assert (verdicts["c"], verdicts["e"]) == ("Right. Points: 1 / 1", "Not right. Points: 0 / 1")
    assert "The answer to question e is ≤ 8" in student.first_mistake[0]
    student.answer("e", "A <= 8")
    student.write_windows("c", B=("-inf", "8"))
    assert student.check()["e"] == "Right. Points: 1 / 1"
    assert "B receives β = +∞" in student.first_mistake[0]


def test_leaves_are_picked_on_a_bare_shape_and_chosen_values_are_shown_an_answer_but_not_marked(visit, exam):
    student = Student(visit(exam), 2)
    assert not re.search(r"\b4[0-5]\b", student.exercise.inner_text())
    assert "does not mark this question" in student.question("b").inner_text()
    student.pick("a", ["no leaf"])
    assert student.check()["a"] == "Not right. Points: 0 / 1"
    student.pick("a", "OHNKH")
    student.answer("b", "1 2 3 ? 1 1 ? ?")
    student.page.reload()
    student = Student(student.page, 2)
    assert student.check() == {"a": "Right. Points: 1 / 1", "b": "This page cannot mark it: compare with the answer."}
    assert "such as 41" in student.question("b").locator(".key").text_content()


def test_estimates_are_marked_a_box_at_a_time_and_a_theory_question_needs_no_tree(visit, exam):
    student = Student(visit(exam), 3)
    assert not re.search(r"≈.?−?[0-9]", student.exercise.locator(".tree").first.text_content())
    for box, text in zip(student.question("a").get_by_role("textbox").all(), ["3", *ESTIMATES[1:]], strict=True):
        student.type_in(box, text)
    assert student.check()["a"] == "Partly right. Points: 2.75 / 3"
    assert "X has 6 open lines and O has 5" in student.first_mistake[0]
    theory = Student(student.page, 4)
    theory.answer("a", "It does.")
    assert (theory.exercise.locator("svg").count(), list(theory.check())) == (0, ["a"])
