"""The practice page, in a real browser."""

import re
from collections import Counter
from dataclasses import replace
from decimal import Decimal
from math import inf

import pytest
from playwright.sync_api import expect

from abgui.exercises.sheets.make_variants import make_variants
from abgui.exercises.sheets.sheet import Sheet
from abgui.explain.language import language
from abgui.export.sheets.outputs import export_sheet
from abgui.gui.sheets.files import example_sheet
from abgui.tree.edits import rename
from abgui.tree.tree import dotted
from tests.support.chance import TWO_COINS, typed
from tests.support.games import game
from tests.support.keys import name_of, search, trees
from tests.support.sheets import HARD, asked, exercise
from tests.support.spellings import TABLE, verdicts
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
        export_sheet(Sheet(exercises, **more), tmp_path / "page.html", None)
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
    student.say_no_cut("k")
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
        ("skipped", lambda s: s.say_no_cut("a"), "step 9. The branch to I must be cut.", "α cut at C: skip I and J"),
        (
            "skipped",
            lambda s: s.cut("a", "I", "M"),
            "step 14. The branch to M must not be cut. "
            "Back at D, the rule for cuts is not met, so the search goes on to M.",
            "D: β ≤ 4",
        ),
        ("value", lambda s: s.answer("a", "3"), "step 18. You wrote “3”. The answer to question a is 4.", "Result"),
        ("values", lambda s: s.write("a", B="3", C="2"), "step 9. You wrote “2”. The search finds C ≤ 2.", "α cut"),
        (
            "values",
            lambda s: s.write("a", C="<=2"),
            "step 6. The box “Value of B (MIN)” is empty. The search finds B = 3.",
            "B = 3",
        ),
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
    expect(student.question("a").get_by_text(re.compile("take x = 3.*which is enough to cut"))).to_be_visible()


def test_the_solution_is_stepped_through_from_the_mistake(opened):
    student = opened(exercise(SMALL, "skipped"), screen="desktop")
    student.say_no_cut("a")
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
    assert (student.question("a").locator("output").text_content(), student.verdicts) == ("", {})
    second = Student(student.page, 2)
    second.cut("a", *"NPQTU")
    assert (second.check(), second.result[1]) == ({"a": "Right. Points: 1 / 1"}, "Everything is right.")
    assert student.page.text_content("#total") == "Total for the sheet: 1 / 2"


TYPE_AND_CHECK = """(field, texts) => texts.map((text) => {
    field.value = text;
    field.dispatchEvent(new Event("input", {bubbles: true}));
    field.closest(".exercise").querySelector("[data-do=check]").click();
    return field.getAttribute("aria-invalid") === "false";
})"""


def test_the_table_of_spellings(opened):
    page = opened(*(exercise(row.tree, row.question) for row in TABLE), screen="desktop").page
    for number, row in enumerate(TABLE, 1):
        name = {"values": "value-{}", "windows": "a-max-{}"}.get(row.question.kind, "a")
        path = row.blank[0] if row.question.kind == "windows" else row.blank or ()
        field, expected = Student(page, number).exercise.locator(f'[name="{name.format(dotted(path))}"]'), verdicts(row)
        assert dict(zip(expected, field.evaluate(TYPE_AND_CHECK, list(expected)), strict=True)) == expected, row


def test_a_wrong_cut_on_a_first_branch_is_the_one_that_is_ringed(opened):
    student = opened(exercise(lesson(), "skipped"))
    student.cut("a", *"NPQTU", "O")
    student.check()
    assert student.ringed == ["Cut the branch from G to O"]
    assert student.first_mistake[0].endswith(
        "The branch to O must not be cut. "
        "The search comes to G, and cannot stop there before it has seen a first child, O."
    )


def test_every_single_wrong_cut_and_every_single_missed_one_is_blamed_where_it_is(opened):
    tried = Counter()
    for tree, plain in [(tree, plain) for tree, plain in trees(range(24)) if 4 <= tree.searched.root.leaves <= 12]:
        student, (read, _) = opened(exercise(tree, "skipped"), screen="desktop"), search(plain)
        branches = [path for path, _ in plain.root.walk() if path]
        searched = {leaf[:depth] for leaf in read for depth in range(len(leaf) + 1)}
        cuts = {path for path in branches if path not in searched and path[:-1] in searched}
        for branch in branches:
            own_cut = {path for path in cuts if path[:-1] == branch[:-1]}
            if branch in searched:
                made, blamed, words = cuts | {branch}, {branch}, "must not be cut"
            elif branch in cuts:
                made, blamed, words = cuts - own_cut, own_cut, "must be cut"
            else:
                continue
            ringed, said = student.exercise.evaluate(CUT_AND_CHECK, [f"cut-{dotted(path)}" for path in made])
            assert set(ringed) == {f"cut-{dotted(path)}" for path in blamed}
            assert any(f"The branch to {name_of(path)} {words}." in said for path in blamed), said
            tried[words] += 1
        student.page.close()
        if tried["must not be cut"] > 100 and tried["must be cut"] > 10:
            break
    assert (tried["must not be cut"] > 100, tried["must be cut"] > 10) == (True, True)


CUT_AND_CHECK = """(exercise, cuts) => {
    for (const box of exercise.querySelectorAll(".branch")) if (box.checked !== cuts.includes(box.name)) box.click();
    const noCut = exercise.querySelector(".question [type=checkbox]");
    if (cuts.length === 0 && !noCut.checked) noCut.click();
    exercise.querySelector("[data-do=check]").click();
    const ringed = [...exercise.querySelectorAll(".branch[aria-invalid=true]")].map((box) => box.name);
    return [ringed, exercise.querySelector(".mistake").textContent];
}"""


def test_another_name_is_pointed_out_and_the_way_back_to_the_conventions_is_said(opened):
    student = opened(exercise(SMALL, "windows", "value"))
    student.write_windows("a", A=("β = 4", "inf"))
    assert (student.check(), "or of the other letter" in student.result[0]) == ({}, True)
    assert "Go back to the conventions of the statement." in student.question("b").text_content()


def test_rough_work_is_no_mistake_but_shows_where_a_wrong_answer_comes_from(opened):
    student = opened(exercise(SMALL, "value"))
    student.write("a", B="8")
    student.cut("a", "L")
    student.answer("a", "4")
    student.check()
    assert student.result == ["Points: 1 / 1", "Everything is right."]
    assert student.exercise.locator(".mistake:visible, .stage [aria-invalid]").count() == 0
    student.answer("a", "8")
    student.check()
    assert student.exercise.locator(".mistake p").all_text_contents() == [
        "First mistake, at step 18. You wrote “8”. The answer to question a is 4.",
        "Your rough work, which is not marked, leaves the search at step 6. You wrote “8”. The search finds B = 3.",
    ]


def test_an_untouched_question_is_not_answered_even_where_nothing_is_cut(opened):
    student = opened(exercise(tree_of([[3, 5], [9, 4]]), "skipped"), EVERY_KIND)
    assert student.check() == {"a": "Not answered. Points: 0 / 1"}
    second = Student(student.page, 2)
    assert {said.partition(".")[0] for letter, said in second.check().items() if letter != "j"} == {"Not answered"}
    assert student.page.locator(".mistake:visible, [aria-invalid]").count() == 0
    student.say_no_cut("a")
    assert student.check() == {"a": "Right. Points: 1 / 1"}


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
    student.say_no_cut("a")
    student.check()
    for frame in student.exercise.locator(".frame").all():
        assert frame.evaluate("frame => frame.scrollWidth") <= 390
        last_value = str(tree.root.children[-1].children[-1].children[-1].value).replace("-", "−")
        assert frame.locator("text", has_text=re.compile(f"^{last_value}$")).last.bounding_box()["height"] >= 10
    assert student.page.evaluate("document.documentElement.scrollWidth") <= 390


def test_twenty_four_leaves_are_zoomed_and_each_tap_cuts_the_branch_that_was_meant(opened):
    student = opened(exercise(tree_of(HARD), "skipped"))
    frame, branches = student.exercise.locator(".frame").first, student.exercise.locator(".branch")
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


@pytest.mark.parametrize("tree", [SMALL, tree_of(HARD)])
def test_on_a_desktop_the_tree_stays_in_view_while_later_questions_are_answered(opened, tree):
    student = opened(exercise(tree, "values", "windows", "best-line", "read", "value"), screen="desktop")
    student.answer("e", "4")
    stage, field = student.exercise.locator(".stage").first.bounding_box(), student.question("e").bounding_box()
    assert student.page.evaluate("scrollY") > 200
    assert 0 <= stage["y"] < stage["y"] + stage["height"] <= 768
    assert stage["x"] + stage["width"] <= field["x"]


def test_start_again_takes_the_focus_to_the_top(opened):
    student = opened(exercise(SMALL, "value"), screen="desktop")
    student.answer("a", "4")
    student.page.once("dialog", lambda dialog: dialog.accept())
    student.press("Start Again")
    expect(student.exercise).to_be_focused()
    student.page.keyboard.press("Tab")
    expect(student.branch("B")).to_be_focused()


FILL_ALL = """(fields, text) => fields.forEach((field) => {
    field.value = text;
    field.dispatchEvent(new Event("input", {bubbles: true}));
})"""
OVERLAPS = """(form) => [...form.querySelectorAll(".value")].flatMap((field) => {
    const box = field.getBoundingClientRect();
    return [...form.querySelectorAll(".stage text")].filter((text) => {
        const own = text.getBoundingClientRect(), slack = own.height / 6;  // A line is taller than its capitals.
        const isClear = own.right <= box.left + 1 || own.left >= box.right - 1;
        return !(isClear || own.bottom - slack <= box.top || own.top + slack >= box.bottom);
    }).map((text) => text.textContent).filter((words) => /^[A-Z]{1,2}$/.test(words));
})"""


@BOTH_SCREENS
@pytest.mark.parametrize("squares", [False, True])
def test_a_value_never_hides_a_nodes_letter(qapp, tmp_path, visit, screen, squares):
    shown = [lesson(), tree_of(HARD), typed(TWO_COINS), game("tictactoe", "XOX/.O./.X.", depth=2)]
    export_sheet(Sheet(tuple(exercise(tree, "values") for tree in shown)), tmp_path / "a.html", None, squares=squares)
    page = Student(visit(tmp_path / "a.html", screen), len(shown)).page
    for text in ("3", "<=-12", "-44/3<=C<=-4/3"):
        page.locator(".value").evaluate_all(FILL_ALL, text)
        assert [form.evaluate(OVERLAPS) for form in page.locator("form").all()] == [[]] * len(shown), text


def test_the_tree_in_words_gives_only_the_estimates_that_the_picture_shows(opened):
    student = opened(exercise(game("tictactoe", "XOX/.O./.X.", depth=2), "value"))
    in_words, picture = (student.exercise.locator(each).first.text_content() for each in (".in-words", ".stage svg"))
    assert in_words.count("≈") == picture.count("≈") > 0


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
    export_sheet(sheet, tmp_path / "page.html", None)
    export_sheet(sheet, tmp_path / "paper.pdf", tmp_path / "key.pdf")
    page = Student(visit(tmp_path / "page.html"), 4).page
    paper, key = pdf_text(tmp_path / "paper.pdf"), pdf_text(tmp_path / "key.pdf")
    prompts, answers = (page.locator(each).all_text_contents() for each in ("legend span, h2", ".key .lines"))
    assert (len(prompts), len(answers), page.get_attribute("html", "lang")) == (15, 11, code)
    assert [words for words in prompts if "".join(words.split()) not in paper] == []
    assert [words for words in answers if "".join(words.split()) not in key] == []


def test_two_exercises_of_ten_variants_stay_under_a_megabyte(qapp, tmp_path):
    model = exercise(tree_of(HARD, notation="window"), "value", "skipped", "values", "windows")
    varied = (replace(make_variants(model, 10, seed, Sheet()), identity=seed) for seed in (1, 2))
    sheet = Sheet(tuple(varied), language="fr")
    (notice,) = export_sheet(sheet, tmp_path / "page.html", None)
    assert (tmp_path / "page.html").stat().st_size < 1_000_000
    assert language("en")(notice) == "The page holds its answers, so it is for practice, and not for an exam."
