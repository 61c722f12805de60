"""The practice page, in a real browser."""

import re
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from math import inf

import pytest
from playwright.sync_api import expect

from abgui.exercises.sheets.sheet import Sheet
from abgui.exercises.sheets.variants import with_variants
from abgui.explain.language import language
from abgui.export.sheets.outputs import write_handout
from abgui.gui.sheets.example import example_sheet
from abgui.tree.edits import rename
from tests.support.chance import TWO_COINS, typed
from tests.support.sheets import HARD, asked, exercise
from tests.support.student import Student
from tests.support.trees import lesson, regular, tree_of

BOTH_SCREENS = pytest.mark.parametrize("screen", ["phone", "desktop"])
# B = 3. C stops at H, and skips I and J. D reads all three, and is worth 4.
#                 E  F  G    H  I  J    K  L  M
SMALL = tree_of([[3, 8, 5], [2, 9, 6], [7, 4, 6]])
X_FOR_H = asked("unknown", 3, leaf=(1, 0), skipped=(1, 1))
EVERY_KIND = exercise(
    SMALL,
    *("value", "best-move", "best-line", asked("values", 2), asked("windows", 4), asked("skipped", Decimal("1.5"))),
    *("read", "best-order", X_FOR_H, asked("text", 5, text="Why?", answer="Because.")),
    asked("skipped", settings={"order": "rtl"}),
)


@pytest.fixture
def opened(qapp, tmp_path, visit):
    def student(*exercises, screen="phone", before="", **more):
        write_handout(Sheet(exercises, **more), tmp_path / "page.html", None)
        return Student(visit(tmp_path / "page.html", screen, before))

    return student


@BOTH_SCREENS
def test_every_kind_of_question_answered_rightly(opened, screen):
    student = opened(EVERY_KIND, screen=screen)
    student.answer("a", "4")
    student.choose("b", "D")
    student.choose("c", "A–D–L")
    student.write("d", A="4", B="= 3", C="<=2", D="4")
    student.write_windows("e", A=("4", "inf"), B=("-inf", "3"), C=("3", "2"), D=("3", "4"))
    student.cut("f", "I", "J")
    student.pick("g", "EFGHKLM")
    student.answer("h", "5")
    student.answer("i", "x <= 3")
    student.answer("j", "No idea.")
    assert student.check() == {
        **dict.fromkeys("abcghk", "Right. Points: 1 / 1"),
        "d": "Right. Points: 2 / 2",
        "e": "Right. Points: 4 / 4",
        "f": "Right. Points: 1.5 / 1.5",
        "i": "Right. Points: 3 / 3",
        "j": "This page cannot mark it: compare with the answer.",
    }
    assert student.result == ["Points: 16.5 / 16.5", "All that this page can mark is right."]
    student.touch(student.question("j").locator("summary"))
    assert student.question("j").get_by_text("Because.").is_visible()
    assert student.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@BOTH_SCREENS
def test_every_kind_of_question_answered_wrongly(opened, screen):
    student = opened(EVERY_KIND, screen=screen)
    assert student.exercise.locator(".key:visible, .solution:visible").count() == 0
    student.answer("a", "3")
    student.choose("b", "B")
    student.choose("c", "A–D–K")
    student.write("d", A="4", B="8", C="2")
    student.write_windows("e", A=("inf", "4"), B=("-inf", "3"), C=("3", "9"))
    student.cut("f", "J")
    student.pick("g", "EFGHKML")
    student.answer("i", "x < 3")
    student.cut("k", "E")
    assert student.check() == {
        **dict.fromkeys("abcgk", "Not right. Points: 0 / 1"),
        "d": "Partly right. Points: 0.5 / 2",
        "e": "Partly right. Points: 1.5 / 4",
        "f": "Not right. Points: 0 / 1.5",
        "h": "Not answered. Points: 0 / 1",
        "i": "Not right. Points: 0 / 3",
        "j": "This page cannot mark it: compare with the answer.",
    }
    assert student.result == ["Points: 2 / 16.5", "Right answers: 0 / 10"]
    flags = [student.node(name).get_attribute("aria-invalid") for name in "ABCD"]
    assert flags == ["false", "true", "true", "true"]


@pytest.mark.parametrize(
    ("ask", "work", "mistake", "title"),
    [
        ("skipped", lambda s: None, "step 9. The branch to I must be cut.", "α cut at C: skip I and J"),
        ("skipped", lambda s: s.cut("a", "I", "M"), "step 14. The branch to M must not be cut.", "D: β ≤ 4"),
        ("value", lambda s: s.answer("a", "3"), "step 18. You wrote “3”. The answer to question a is 4.", "Result"),
        ("value", lambda s: s.write("a", D="7", B="8"), "step 6. You wrote “8”. The search finds B = 3.", "B = 3"),
        ("values", lambda s: s.write("a", B="3", C="2"), "step 9. You wrote “2”. The search finds C ≤ 2.", "α cut"),
        ("values", lambda s: s.write("a", C="<=2"), "step 6. You left it empty. The search finds B = 3.", "B = 3"),
        ("read", lambda s: s.pick("a", "EFGHIK"), "step 9. I is never read.", "α cut at C"),
        ("read", lambda s: s.pick("a", "EG"), "step 3. In the order of reading, leaf number 2 is F.", "Read F = 8"),
        (
            "windows",
            lambda s: s.write_windows("a", B=("0", "3")),
            "step 1. You wrote “0”. The search leaves B with α = −∞.",
            "Down to B",
        ),
    ],
)
def test_feedback_starts_at_the_first_mistake_in_search_order(opened, ask, work, mistake, title):
    student = opened(exercise(SMALL, ask))
    work(student)
    student.check()
    said, step = student.first_mistake
    assert (said, step[: len(title)]) == ("First mistake, at " + mistake, title)


def test_a_strict_bound_is_sent_back_and_one_at_infinity_is_right(opened):
    student = opened(exercise(tree_of([[inf, 1], 3], root="min"), "values"))
    student.write("a", A="3", B=">9")
    assert (student.check(), "nor a bound with ≥ or ≤" in student.result[0]) == ({}, True)
    student.write("a", B=">=inf")
    assert student.check() == {"a": "Right. Points: 1 / 1"}


def test_every_wrong_branch_is_flagged_and_a_blank_question_is_no_first_mistake(opened):
    student = opened(exercise(SMALL, "read", "skipped"))
    student.cut("b", "M")
    assert student.check()["a"] == "Not answered. Points: 0 / 1"
    assert student.first_mistake[0].endswith("The branch to I must be cut.")
    flagged = [name for name in "BCDEFGHIJKLM" if student.branch(name).get_attribute("aria-invalid") == "true"]
    assert flagged == ["I", "J", "M"]


def test_a_wrong_condition_on_x_is_shown_the_cut(opened):
    student = opened(exercise(SMALL, X_FOR_H))
    student.answer("a", "x < 3")
    student.check()
    expect(student.question("a").get_by_text(re.compile("take x = 3.*a tie is enough to cut"))).to_be_visible()


def test_the_solution_is_stepped_through_from_the_mistake(opened):
    student = opened(exercise(SMALL, "skipped"), screen="desktop")
    student.check()
    assert "α cut" in student.exercise.locator(".film").text_content()
    student.press("Step Back")
    assert student.exercise.locator(".steps h3:visible").text_content() == "Read H = 2"
    assert "α cut" not in student.exercise.locator(".film").text_content()
    student.page.keyboard.press("End")
    assert student.exercise.locator(".steps h3:visible").text_content() == "Result: A = 4"


def test_a_cut_skips_the_later_branches_too_and_leaves_may_be_crossed_one_by_one(opened):
    student = opened(exercise(SMALL, "skipped"), exercise(lesson(), "skipped"))
    student.cut("a", "I")
    assert student.question("a").locator("output").text_content() == "Your answer: I · J"
    assert student.check() == {"a": "Right. Points: 1 / 1"}
    student.cut("a", "I")
    assert (student.question("a").locator("output").text_content(), student.verdicts) == ("Your answer: none", {})
    second = Student(student.page, 2)
    second.cut("a", *"NPQTU")
    assert (second.check(), second.result[1]) == ({"a": "Right. Points: 1 / 1"}, "Everything is right.")
    assert student.page.text_content("#total") == "Total for the sheet: 1 / 2"


THIRDS = typed("max(chance(7, 8, 8), 2)")
WITHIN_A_RANGE = tree_of([[3, 5], [None, 9]], range=(0, 10))
X_FOR_F = asked("unknown", leaf=(1, 0), skipped=(1, 1))


@pytest.mark.parametrize(
    ("tree", "question", "right", "wrong"),
    [
        (
            tree_of([Fraction(-5, 2)]),
            "value",
            ["-2,5", "−2.50", "- 5 / 2", "-10/4", " -25e-1 "],
            ["2,5", "-2", "-2.51"],
        ),
        (tree_of([Decimal("3.5")]), "value", ["7/2", "+3,5", "≈3.5"], ["7/3", "3.49999999999999999999"]),
        (tree_of([float("inf")]), "value", ["inf", "+∞", "Infini", "oo", "+ infinity"], ["-inf", "-oo", "1e999"]),
        (tree_of([0]), "value", ["0", "-0", "0,0", "0/7"], ["0,1"]),
        (tree_of([Fraction(1, 3)]), "value", ["1/3"], ["0.33"]),
        (THIRDS, "value", ["23/3", "7,67", "7.667"], ["7.7", "7.66", "8"]),
        (
            WITHIN_A_RANGE,
            X_FOR_F,
            ["x<=3", "≤ 3", "3 >= X", "0 ≤ x ≤ 3", "[0 ; 3]", "]-inf, 3]"],
            ["x<3", "3", "any x"],
        ),
        (WITHIN_A_RANGE, X_FOR_F, ["x ∈ [0,3]", "x >= 0 and x <= 3"], ["]0;3]", "x<=3 or x>5", "no x", "x>=3"]),
    ],
)
def test_answers_are_read_as_people_type_them(opened, tree, question, right, wrong):
    student = opened(exercise(tree, question), screen="desktop")
    for text in right + wrong:
        student.answer("a", text)
        assert student.check()["a"].startswith("Right" if text in right else "Not right"), text


def test_bounds_are_read_as_people_type_them(opened):
    student = opened(exercise(tree_of([[1, 3], [5, 0]], root="min"), "values"), screen="desktop")
    student.write("a", A="3", B="B = 3")
    for text in (">=5", "≥ 5", "=> 5,0", "C ≥ 5", "5 <= C", "α≥5", "5", "=5", "<=5", ">=5 <=9"):
        student.write("a", C=text)
        assert student.check()["a"].startswith("Partly" if text in ("5", "=5", "<=5", ">=5 <=9") else "Right"), text


def test_what_cannot_be_read_is_pointed_out_and_nothing_is_marked(opened):
    student = opened(exercise(SMALL, "value"), language="fr")
    student.answer("a", "<b>1/0")
    assert student.check() == {}
    assert student.result == ["«\xa0<b>1/0\xa0» n’est pas une valeur. Exemples\xa0: 3\xa0; -2,5\xa0; 1/3\xa0; +inf."]
    student.answer("a", "4")
    assert student.check() == {"a": "C’est juste. Points\xa0: 1 / 1"}


def test_a_touch_screen_offers_the_signs_that_its_keyboard_hides(opened):
    student = opened(exercise(SMALL, "values"))
    assert not student.page.is_visible(".symbols")
    student.touch(student.node("C"))
    student.touch(student.page.get_by_role("button", name="≤"))
    student.page.keyboard.type("2")
    assert student.node("C").input_value() == "≤2"
    assert student.check() == {"a": "Partly right. Points: 0.25 / 1"}
    assert not student.page.is_visible(".symbols")


def test_answers_marks_and_the_variant_last_across_a_reload(opened):
    student = opened(
        exercise([SMALL, tree_of([[1, 2, 3], [4, 5, 6], [0, 8, 9]])], "value", "best-move", "skipped", "read")
    )
    student.answer("a", "first")
    student.press("Another Variant")
    expect(student.question("a").get_by_role("textbox")).to_have_value("")
    student.answer("a", "4")
    student.choose("b", "C")
    student.cut("c", "L")
    student.pick("d", "EFGHIJK")
    student.write("a", D="<=0")
    marks = student.check()
    student.page.reload()
    student = Student(student.page)
    assert student.verdicts == marks == dict.fromkeys("abcd", "Right. Points: 1 / 1")
    assert (student.node("D").input_value(), student.branch("L").is_checked()) == ("<=0", True)

    student.page.once("dialog", lambda dialog: dialog.dismiss())
    student.press("Start Again")
    assert student.verdicts == marks
    student.page.once("dialog", lambda dialog: dialog.accept())
    student.press("Start Again")
    expect(student.question("a").get_by_role("textbox")).to_have_value("")
    student.exercise.get_by_label("Variant").select_option("1")
    expect(student.question("a").get_by_role("textbox")).to_have_value("first")


def test_where_nothing_can_be_kept_the_page_says_so_and_still_marks(opened):
    student = opened(exercise(SMALL, "value"), before="Storage.prototype.setItem = () => { throw new Error(); };")
    student.answer("a", "4")
    assert student.check() == {"a": "Right. Points: 1 / 1"}
    assert student.page.get_by_text("does not let the page keep your answers").is_visible()


def test_it_is_done_with_the_keyboard_alone_in_search_order(opened):
    student = opened(exercise(tree_of([[3, 5], [2, 9]]), "values", "skipped", "best-move"), screen="desktop")
    keyboard, stops = student.page.keyboard, []
    for keys in ("", "", "", "3", "", "", " ", "<=2", "3"):
        keyboard.press("Tab")
        stops.append(student.page.evaluate("document.activeElement.ariaLabel"))
        keyboard.type(keys)
    assert stops == [
        *("Cut the branch from A to B", "Cut the branch from B to D", "Cut the branch from B to E", "Value of B (MIN)"),
        *("Cut the branch from A to C", "Cut the branch from C to F", "Cut the branch from C to G", "Value of C (MIN)"),
        "Value of A (MAX)",
    ]
    for key in ("Enter", "Space", "Enter", "Enter"):
        keyboard.press(key)
    assert student.page.evaluate("document.activeElement.textContent") == "Points: 3 / 3Everything is right."


def test_a_screen_reader_gets_the_tree_in_words_and_a_name_for_every_control(opened):
    student = opened(
        exercise(typed(TWO_COINS), "value", asked("unknown", leaf=(0, 0, 0), skipped=(1, 1, 1))), EVERY_KIND
    )
    student.touch(student.exercise.get_by_text("The tree in words"))
    assert student.exercise.locator(".in-words li").all_inner_texts()[:5] == [
        "The root is A.",
        "MAX plays at A. Under it, from the left: B · C.",
        "B is a chance node. Under it, from the left: D (probability 0.5) · E (probability 0.5).",
        "C is a chance node. Under it, from the left: F (probability 0.5) · G (probability 0.5).",
        "MIN plays at D. Under it, from the left: H = x · I = 2.",
    ]
    Student(student.page, 2).check()
    controls = re.findall(
        r"- (?:textbox|checkbox|radio|button|combobox)(.*)", student.page.locator("main").aria_snapshot()
    )
    assert len(controls) > 80
    assert [rest for rest in controls if not rest.startswith(' "')] == []


@pytest.mark.parametrize("tree", [lesson(), tree_of(regular([2, 2, 3], values=range(-20, 21)))])
def test_twelve_leaves_fit_a_phone_and_can_be_read(opened, tree):
    student = opened(exercise(tree, "skipped"))
    student.check()
    for frame in student.exercise.locator(".frame").all():
        assert frame.evaluate("frame => frame.scrollWidth") <= 390
        last_value = str(tree.root.children[-1].children[-1].children[-1].value).replace("-", "−")
        assert frame.locator("text", has_text=re.compile(f"^{last_value}$")).last.bounding_box()["height"] >= 10
    assert student.page.evaluate("document.documentElement.scrollWidth") <= 390


def test_twenty_four_leaves_are_zoomed_and_each_tap_cuts_the_branch_that_was_meant(opened):
    student = opened(exercise(tree_of(HARD), "skipped"))
    frame, branches = student.exercise.locator(".frame").first, student.exercise.get_by_role("checkbox")
    widths = [frame.evaluate("frame => frame.scrollWidth")]
    for button in ("Zoom Out", "Zoom In", "Zoom In", "Zoom Out"):
        student.press(button)
        widths.append(frame.evaluate("frame => frame.scrollWidth"))
    assert widths[1] <= 390 < 24 * 28 < widths[0] == widths[2] == widths[4] < widths[3]
    for rank, branch in enumerate(branches.all()):
        x, y = student.middle_of(branch)
        student.touch_at(x + (-6, 6)[rank % 2], y + 3)  # A finger is never quite on the spot.
        assert branches.evaluate_all("boxes => boxes.map(box => box.checked)") == [each <= rank for each in range(38)]
    assert student.page.evaluate("document.documentElement.scrollWidth") <= 390


def test_users_text_stays_text(opened, awkward):
    trap = '</script></template><img src=x onerror="document.title=1">{text}<!--'
    tree = rename(rename(awkward[0], (1, 0), trap), (), "'><b>")
    questions = ("skipped", "read", "best-line", "windows", asked("text", text=trap, answer=trap))
    student = opened(exercise(tree, *questions, title=trap, statement=trap), title=trap, instructions=trap)
    student.type_in(student.exercise.locator(".value").first, trap)
    student.touch(student.question("b").locator("[data-leaf='2']"))
    student.check()
    page = student.page
    assert (page.title(), page.locator("img").count(), page.locator("script").count()) == (trap, 0, 1)
    assert student.question("b").locator("output").text_content() == "Your answer: " + trap
    for place in ("h1", "header p", "h2", ".body > p", "[data-letter=e] legend", "[data-letter=e] .key", ".in-words"):
        assert trap in page.locator(place).first.text_content()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


@pytest.mark.parametrize("code", ["en", "fr"])
def test_the_example_has_the_words_of_the_paper(qapp, tmp_path, visit, pdf_text, code):
    sheet = example_sheet(language(code))
    write_handout(sheet, tmp_path / "page.html", None)
    write_handout(sheet, tmp_path / "paper.pdf", tmp_path / "key.pdf")
    page = Student(visit(tmp_path / "page.html"), 4).page
    paper, key = pdf_text(tmp_path / "paper.pdf"), pdf_text(tmp_path / "key.pdf")
    prompts, answers = (page.locator(each).all_text_contents() for each in ("legend span, h2", ".key .lines"))
    assert (len(prompts), len(answers), page.get_attribute("html", "lang")) == (15, 11, code)
    assert [words for words in prompts if "".join(words.split()) not in paper] == []
    assert [words for words in answers if "".join(words.split()) not in key] == []


def test_two_exercises_of_ten_variants_stay_under_a_megabyte(qapp, tmp_path):
    model = exercise(tree_of(HARD, notation="window"), "value", "skipped", "values", "windows")
    varied = (replace(with_variants(model, 10, seed, Sheet()), identity=seed) for seed in (1, 2))
    sheet = Sheet(tuple(varied), language="fr")
    (notice,) = write_handout(sheet, tmp_path / "page.html", None)
    assert (tmp_path / "page.html").stat().st_size < 1_000_000
    assert language("en")(notice) == "The page holds its answers, so it is for practice, and not for an exam."
