"""The question bank, read and marked by Moodle's rules, against the tests' own searches."""

import re
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from math import inf
from xml.etree import ElementTree

import pytest

from abgui.exercises.questions.catalogue import new_question, question_on
from abgui.exercises.questions.mark_question import is_right_in_blank, mark_question
from abgui.exercises.questions.question import QuestionKind
from abgui.exercises.sheets.sheet import Sheet
from abgui.explain.language import language
from abgui.explain.steps import step_text
from abgui.export.sheets.outputs import export_sheet
from abgui.gui.sheets.files import example_sheet
from abgui.search.solving import solve
from abgui.support.message import Refusal
from abgui.tree.edits import change_settings, rename
from tests.support import chance, textbook
from tests.support.keys import leaves_of, name_of, orders, search, trees
from tests.support.moodle import imported, shown
from tests.support.sheets import asked, exercise
from tests.support.spellings import DEEP, LISTS, TABLE, verdicts
from tests.support.trees import lesson, tree_of

SMALL = tree_of([[3, 5], [2, 9]])


@pytest.fixture
def exported(qapp, tmp_path):
    """Gives the questions, and what the teacher is told."""

    def export(*exercises, sheet=None, **more):
        notices = export_sheet(sheet or Sheet(exercises, **more), tmp_path / "bank.xml", None)
        return imported((tmp_path / "bank.xml").read_bytes()), list(map(language("en"), notices))

    return export


@pytest.fixture
def fields(exported):
    return lambda tree, *questions: exported(exercise(tree, *questions))[0][0].fields


def text_of(value):
    return str(value if value in (inf, -inf) else Fraction(value))


def another(value):
    return text_of(0 if value in (inf, -inf) else Fraction(value) + 1)


def inner_nodes(tree):
    return sorted((path for path, node in tree.root.walk() if node.children), key=len)


def small_trees():
    return [(tree, plain) for tree, plain in trees(range(30)) if tree.root.leaves <= 14]


def test_the_value_the_line_and_the_leaves_agree_with_the_tests_own_search(fields):
    without_cuts = 0
    for tree, plain in small_trees():
        value, line, skipped, order = fields(tree, "value", "best-line", "skipped", "read")
        (read, _), root, best = search(plain), chance.expectiminimax(plain), ()
        while plain[best].children and plain.player(best) != "chance":
            best = chance.best_child(plain, best)
        assert (value.share(text_of(root)), value.share(another(root))) == (1, 0)
        best_line = "–".join(name_of(best[:depth]) for depth in range(len(best) + 1))
        assert [option for option in line.options if line.share(option)] == [best_line]
        unread = [name_of(leaf) for leaf in leaves_of(plain) if leaf not in read]
        without_cuts += not unread
        lists = [unread or ["-"], [*unread, name_of(read[0])], unread[1:], map(name_of, leaves_of(plain))]
        assert [skipped.share(" ".join(each)) for each in lists] == [1, 0, 0, 0]
        assert order.share(" ".join(map(name_of, read))) == 1
        assert order.share(" ".join(map(name_of, [*read[1:], *read[:1] * 2]))) == 0
    assert 10 < without_cuts < len(small_trees()) - 10


def test_each_nodes_value_and_window_agree_with_the_tests_own_search(fields):
    for tree, plain in small_trees():
        nodes, blanks = inner_nodes(plain), fields(tree, "values", "windows")
        (read, visited), (floor, ceiling) = search(plain), plain.settings.range or (-inf, inf)
        _, calls = search(change_settings(plain, **asked("read", settings={"algorithm": "alphabeta"}).settings))
        assert len(blanks) == 3 * len(nodes)
        for rank, path in enumerate(nodes):
            assert blanks[rank].share("-") == (path not in visited)
            if path in visited:
                low, high = chance.interval(plain, path, set(read))
                ends = {">=": low, "<=": high} if low != high else {"": low}
                claims = [
                    sign + text_of(end) for sign, end in ends.items() if low == high or end not in (floor, ceiling)
                ]
                assert blanks[rank].share("".join(claims)) == 1
                assert blanks[rank].share(text_of(low)) == (low == high)
            for side, blank in enumerate(blanks[len(nodes) + 2 * rank :][:2]):
                assert blank.share("-") == (path not in calls)
                if path in calls:
                    end = calls[path][1][side]
                    assert (blank.share(text_of(end)), blank.share(another(end))) == (1, 0)


def test_the_best_move_and_the_best_order_agree_with_the_tests_own_search(fields):
    for tree, plain in small_trees():
        if not tree.has_chance and plain.root.leaves <= 8:
            move, fewest = fields(tree, "best-move", "best-order")
            pruned = change_settings(plain, **asked("read", settings={"algorithm": "alphabeta"}).settings)
            least = min(len(textbook.alpha_beta(replace(pruned, root=root))[0]) for root in orders(plain.root))
            assert [option for option in move.options if move.share(option)] == [name_of(chance.best_child(plain, ()))]
            assert (fewest.share(str(least)), fewest.share(str(least + 1))) == (1, 0)


@pytest.mark.parametrize("row", TABLE + LISTS)
def test_the_table_of_spellings(fields, row):
    field = fields(row.tree, row.question)[question_on(row.question, row.tree).blanks.index(row.blank)]
    expected = verdicts(row, in_moodle=True)
    assert {text: field.share(text) == 1 for text in expected} == expected


def test_moodle_takes_no_spelling_that_python_refuses(fields):
    for tree, _ in small_trees()[:15]:
        questions = [asked(ask) for ask in ("value", "values", "windows", "skipped", "read")]
        with suppress(Refusal):
            questions.append(new_question(QuestionKind.UNKNOWN, tree))
        blanks = [
            (on_the_tree, blank)
            for on_the_tree in (question_on(each, tree) for each in questions)
            for blank in on_the_tree.blanks
        ]
        for (on_the_tree, blank), field in zip(blanks, fields(tree, *questions), strict=True):
            taken = [text for text, share in field.alternatives if share]
            assert [
                text for text in taken if not is_right_in_blank(on_the_tree, blank, on_the_tree.read(blank, text))
            ] == []
            assert len(taken) < 600  # Each is a row of Moodle's database.


def test_a_bound_is_taken_as_the_feedback_writes_it_and_the_prompt_asks_for_the_dash(exported, tmp_path):
    (question,), _ = exported(exercise(SMALL, "values"))
    assert question.mark("A = 3", "B=3", "C ≤ 2") == 1
    bank = (tmp_path / "bank.xml").read_text(encoding="utf-8")
    assert ("type a dash" in bank, "Leave out" in bank) == (True, False)


def test_each_question_weighs_its_points_and_the_teacher_is_told_the_total(exported):
    questions = (
        asked("value", Decimal("0.5")),
        asked("values", 2),
        asked("best-move", 0),
        asked("skipped", Decimal("1.5")),
    )
    (question,), notices = exported(exercise(SMALL, *questions))
    assert question.mark("3", "3", "=3", "≤ 2", "C", "G") == 1
    assert question.mark("3", "", "", "", "B", "") == Fraction(1, 8)
    assert question.mark("", "3", "", "", "B", "G") == (Fraction(2, 3) + Fraction(3, 2)) / 4
    assert notices == [
        "In the quiz, draw one random question from each category, and set its mark: Exercise 1 (24 points).",
        "Moodle marks each box in whole numbers, so these marks are 6 times the sheet’s points. "
        "Set the quiz’s maximum grade to 4.",
    ]


def test_the_marks_printed_are_those_that_moodle_shows_and_exercises_keep_their_proportions(exported):
    first, second = exercise(SMALL, "value", asked("windows", 2)), exercise(lesson(), asked("values", 3), "skipped")
    questions, notices = exported(first, second)
    totals = [sum(field.weight for field in question.fields) for question in questions]
    for question in questions:
        weights = iter(field.weight for field in question.fields)
        parts = re.split(r"\((\d+)\xa0points?\)", question.text)[1:]
        shown_marks = [sum(next(weights) for _ in range(part.count("{#}"))) for part in parts[1::2]]
        assert (list(map(int, parts[::2])), next(weights, None)) == (shown_marks, None)
    assert Fraction(*totals) == Fraction(3, 4)
    assert f"Exercise 1 ({totals[0]} points) · Exercise 2 ({totals[1]} points)" in notices[0]


def test_boxes_that_no_small_number_divides_get_round_marks_and_nearly_equal_weights(exported):
    wide = [tree_of([[1, 2]] * count) for count in (12, 16)]  # 13 and 17 inner nodes
    questions, notices = exported(*(exercise(tree, "values") for tree in wide))
    weights = [[field.weight for field in question.fields] for question in questions]
    assert [(sum(each), max(each) - min(each)) for each in weights] == [(1000, 1), (1000, 1)]
    assert ("(1000\xa0points)" in questions[0].text, "are 1000 times" in notices[1]) == (True, True)


def test_moodle_gives_a_grid_the_share_that_python_gives(exported):
    (question,), _ = exported(exercise(DEEP, "values"))
    on_the_tree = question_on(asked("values"), DEEP)
    for typed in (["3", "3", "<=2", "2", "-"], ["3", "1", "<=2", "2", "9"], ["-"] * 5):
        assert (
            question.mark(*typed) == mark_question(on_the_tree, dict(zip(on_the_tree.blanks, typed, strict=True))) > 0
        )


def test_weights_stay_within_what_moodle_holds_and_are_never_all_nothing(fields):
    awkward = fields(
        lesson(), asked("values", Decimal("999.999")), asked("windows", Fraction(1, 7)), asked("value", 1000)
    )
    assert 0 < min(field.weight for field in awkward) < sum(field.weight for field in awkward) <= 99_999
    assert [field.weight for field in fields(SMALL, asked("value", 0), asked("skipped", 0))] == [1, 1]


def test_the_width_of_a_box_does_not_tell_which_nodes_are_visited(fields):
    for ask in ("values", "windows"):
        assert len({max(len(text) for text, _ in field.alternatives) for field in fields(lesson(), ask)}) == 1


def test_each_exercise_has_a_category_and_each_variant_a_question_with_its_picture_and_solution(exported):
    variants = [SMALL, tree_of([[4, 6], [1, 8]])]
    questions, _ = exported(
        exercise(variants, "value", title="Cuts", statement="Prune it."),
        exercise(lesson(), "value"),
        title="Week 4",
        instructions="One hour.",
    )
    (top,) = questions[0].category
    assert re.fullmatch(r"Week 4 \([0-9a-f]{6}\)", top)
    assert [(each.category, each.type, each.name) for each in questions] == [
        ([top], "description", "Instructions"),
        ([top, "Exercise 1 · Cuts"], "cloze", "Exercise 1, variant 1"),
        ([top, "Exercise 1 · Cuts"], "cloze", "Exercise 1, variant 2"),
        ([top, "Exercise 2"], "cloze", "Exercise 2"),
    ]
    second, trace = questions[2], solve(variants[1])
    for words in (
        "Prune it.",
        "so a tie cuts",
        "MIN plays at C. Under it, from the left: F = 1 · G = 8.",
        "(1\xa0point)",
    ):
        assert words in shown(second.text)
    assert "so a tie cuts" in shown(questions[3].text)  # It may be drawn without the first.
    assert 'alt="The game tree' in second.text
    assert all(language("en")(step_text(trace, step)) in shown(second.feedback) for step in trace.steps)
    assert [ElementTree.fromstring(data).tag for data in second.files.values()] == [
        "{http://www.w3.org/2000/svg}svg"
    ] * 2
    assert len({each.files[name] for each in questions[1:3] for name in each.files}) == 4


def test_what_moodle_cannot_mark_is_named_and_kept(exported):
    own = asked("text", 2, text="Why?", answer="Because.")
    questions, notices = exported(exercise([SMALL, lesson()], own, "value"), exercise(SMALL), exercise(SMALL, own))
    assert [each.type for each in questions] == ["cloze", "cloze", "essay", "essay"]
    assert (questions[2].category[1], shown(questions[2].feedback)) == ("Exercise 1, question a", "Because.")
    assert ("Why?" in questions[2].text, "Why?" in questions[0].text) == (True, False)
    assert notices[:3] == [
        "Exercise 1, question a: Moodle cannot mark it, so it is an essay question, for you to mark. "
        "It shows the tree of variant 1.",
        "Exercise 2 has no question, so it is left out.",
        "Exercise 3, question a: Moodle cannot mark it, so it is an essay question, for you to mark.",
    ]
    with pytest.raises(Refusal, match="no question"):
        exported(exercise(SMALL))


@pytest.mark.parametrize(
    "name",
    ["{1:SA:=a}", "=a~b#c}", "%50%x", "a\\", "<i>&amp;</i>", "a{#1}", "]]>", "@@PLUGINFILE@@/x", "$$a$$ *", "/a//b/"],
)
def test_users_text_stays_text(exported, name):
    tree = rename(rename(SMALL, (0,), name), (1, 1), name + "g")
    questions = exercise(tree, "best-move", "skipped", "read", "values", title=name, statement=name + "\x00")
    (question,), _ = exported(questions, title=name)
    assert question.fields[0].options[0] == name
    assert question.mark(name, "4", "1 2 3", "3", "3", "<=2") == 1
    assert question.category[0].rpartition(" ")[0].strip() == name.translate(str.maketrans("<>", "＜＞"))
    assert (name + "\ufffd" in shown(question.text), name in shown(question.feedback)) == (True, True)
    assert not re.search(r"<i>|\$\$|\\", question.text + question.feedback)


def test_a_name_of_spaces_and_a_choice_of_one_still_make_a_field_that_moodle_takes(fields):
    (move,) = fields(rename(tree_of([[3, 5]]), (0,), " "), "best-move")
    assert [(option, move.share(option)) for option in move.options] == [("“ ”", 1), ("none of these", 0)]


def test_the_example_in_french(exported):
    questions, _ = exported(sheet=example_sheet(language("fr")))
    assert [len(each.fields) for each in questions] == [0, 2, 0, 14, 1, 8]
    assert "Pour quelles valeurs de x la feuille J n’est-elle jamais lue" in shown(questions[4].text)
    assert (questions[4].mark("x ≤ 5"), "I = x" in shown(questions[4].text)) == (1, True)


def test_a_question_says_how_its_conventions_differ(exported):
    (question,), _ = exported(exercise(SMALL, asked("read", settings={"order": "rtl"})))
    assert "This time, read from right to left." in shown(question.text)


def test_where_leaves_are_typed_by_number_the_student_is_told_so(exported):
    questions, _ = exported(exercise(SMALL, "skipped"), exercise(rename(SMALL, (1, 1), "a b"), "skipped"))
    assert ["Number the leaves 1, 2, 3" in shown(each.text) for each in questions] == [False, True]
    assert (questions[0].mark("G"), questions[1].mark("4")) == (1, 1)


def test_an_essay_is_marked_out_of_its_points(exported, tmp_path):
    exported(exercise(SMALL, asked("text", 5, text="Why?")))
    assert ElementTree.parse(tmp_path / "bank.xml").findtext("question[@type='essay']/defaultgrade") == "5"


@pytest.mark.parametrize("squares", [False, True])
def test_the_blank_tree_and_the_solved_one_have_triangles_unless_the_teacher_chose_squares(qapp, tmp_path, squares):
    export_sheet(Sheet((exercise(SMALL, "value"),)), tmp_path / "bank.xml", None, squares=squares)
    (question,) = imported((tmp_path / "bank.xml").read_bytes())
    assert [b"<polygon" in picture for picture in question.files.values()] == [not squares] * 2
