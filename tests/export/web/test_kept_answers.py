"""What the practice page keeps in the browser: never another sheet's answers, and never fewer than were typed."""

import json
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from abgui.exercises.sheets.make_variants import practice_edition
from abgui.exercises.sheets.sheet import Sheet
from abgui.exercises.sheets.sheet_file import read_sheet
from abgui.export.sheets.outputs import export_sheet
from tests.support.sheets import SAMPLE, asked, exercise
from tests.support.student import Student
from tests.support.trees import DATA, lesson, tree_of

SMALL = tree_of([[3, 8, 5], [2, 9, 6], [7, 4, 6]])
FIRST, SECOND = exercise(SMALL, "value", "skipped"), exercise(lesson(), "value")
WEEK_1 = Sheet((FIRST, SECOND), title="Week 1", seed=7)


@pytest.fixture
def go_to(qapp, tmp_path, browser):
    """Exports a sheet and opens it, in a new tab of one browser."""
    context = browser.new_context(offline=True)

    def opened(sheet, name="page.html", number=1, before=""):
        export_sheet(sheet, tmp_path / name, None)
        page = context.new_page()
        page.add_init_script(before)
        page.goto((tmp_path / name).as_uri())
        return Student(page, number)

    yield opened
    context.close()


def typed_in(student, letter="a"):
    return student.question(letter).get_by_role("textbox").input_value()


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (WEEK_1, replace(WEEK_1, title="Week 2")),
        (Sheet((FIRST, SECOND), seed=7), Sheet((FIRST,), seed=7)),
        (Sheet((FIRST,)), Sheet((replace(FIRST, statement="Prune it."),))),
    ],
)
def test_another_sheet_with_the_same_first_tree_opens_empty(go_to, one, other):
    student = go_to(one)
    student.answer("a", "3")
    student.check()
    student = go_to(other, "other.html")
    assert (typed_in(student), student.verdicts, student.exercise.locator(".solution:visible").count()) == ("", {}, 0)
    assert typed_in(go_to(one)) == "3"


@pytest.mark.parametrize(
    ("again", "name"),
    [
        (replace(WEEK_1, exercises=(SECOND, FIRST)), "page.html"),
        (replace(WEEK_1, exercises=(SECOND, FIRST), seed=8, language="fr"), "page (1).html"),
        (replace(WEEK_1, exercises=(replace(SECOND, statement="New."), FIRST)), "page (1).html"),
        (replace(WEEK_1, exercises=(SECOND, FIRST), title="One"), "page.html"),
    ],
)
def test_answers_and_marks_outlast_a_new_order_and_a_new_export(go_to, again, name):
    student = go_to(WEEK_1)
    student.answer("a", "4")
    student.cut("b", "I")
    student.check()
    student = go_to(again, name, number=2)
    assert (typed_in(student), student.exercise.locator(".verdict.right:visible").count()) == ("4", 2)
    assert typed_in(Student(student.page)) == ""


def test_they_follow_their_question_and_their_exercise_when_one_tree_serves_twice(go_to):
    one, other = exercise(SMALL, "value", "best-order"), exercise(SMALL, "value", statement="Again.")
    student = go_to(Sheet((one, other)))
    student.answer("a", "4")
    student.answer("b", "5")
    Student(student.page, 2).answer("a", "9")
    student = go_to(Sheet((other, replace(one, questions=one.questions[::-1]))), number=2)
    assert (typed_in(Student(student.page)), typed_in(student), typed_in(student, "b")) == ("9", "5", "4")


def test_fresh_trees_stay_when_the_exercises_are_moved():
    first, second = (practice_edition(Sheet(order, seed=3)).exercises for order in ((FIRST, SECOND), (SECOND, FIRST)))
    assert all(one.model.same_as(other.model) for one, other in zip(first, second[::-1], strict=True))


@pytest.mark.parametrize("change", [{"skipped": (1, 2)}, {"leaf": (0, 0)}])
def test_an_answer_does_not_stay_under_a_question_that_has_changed(go_to, change):
    about_x = asked("unknown", leaf=(1, 0), skipped=(1, 1))
    student = go_to(Sheet((exercise(SMALL, about_x, "value"),)))
    student.answer("a", "x <= 3")
    student.answer("b", "4")
    student.check()
    student = go_to(Sheet((exercise(SMALL, replace(about_x, **change), "value"),)))
    assert (typed_in(student), typed_in(student, "b"), student.verdicts) == ("", "4", {})


@pytest.mark.parametrize("is_told", [True, False])
def test_a_second_tab_keeps_what_was_typed_in_the_first(go_to, is_told):
    deaf = "" if is_told else "addEventListener('storage', (event) => event.stopImmediatePropagation())"
    first, second = go_to(WEEK_1), go_to(WEEK_1, before=deaf)
    first.answer("a", "4")
    second.page.wait_for_function("Object.values(localStorage).some((kept) => kept.includes(':\"4\"'))")
    if is_told:
        expect(second.question("a").get_by_role("textbox")).to_have_value("4")
    second.cut("b", "I")
    expect(first.branch("I")).to_be_checked()
    assert go_to(WEEK_1).check() == dict.fromkeys("ab", "Right. Points: 1 / 1")


@pytest.mark.parametrize("code", ["en", "fr"])
def test_answers_kept_by_a_page_of_version_1_come_back_whole(go_to, code):
    """The sample is a browser's storage after that page was filled in, with what each form then held."""
    sample = json.loads((DATA / "page-version-1" / f"{code}.json").read_text(encoding="utf-8"))
    sheet = replace(read_sheet(SAMPLE.read_bytes()), language=code)
    fill = f"for (const [key, kept] of Object.entries({json.dumps(sample['storage'])})) localStorage[key] = kept;"
    page = go_to(sheet, number=len(sheet.exercises), before=fill).page
    for number, shown in enumerate(sample["exercises"], 1):
        student = Student(page, number)
        forms = student.exercise.locator("form").evaluate_all(
            "forms => forms.map((form) => Object.fromEntries(new FormData(form)))"
        )
        assert all(then.items() <= now.items() for then, now in zip(shown["forms"], forms, strict=True))
        assert bool(student.verdicts) == shown["isMarked"]
