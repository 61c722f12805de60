"""Every kind of question's key, as the CSV gives it, against the tests' own searches."""

import operator
import re
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from math import inf

import pytest

from abgui.exercises.questions.catalogue import new_question, question_on
from abgui.exercises.questions.question import QuestionKind
from abgui.exercises.sheets.sheet import Sheet
from abgui.explain.language import language
from abgui.export.sheets.printed import SheetText
from abgui.gui.document.files import example
from abgui.support.message import Refusal
from abgui.tree.edits import change_settings, rename, set_value
from abgui.tree.settings import CutRule
from abgui.tree.tree import Node
from tests.support import chance, textbook
from tests.support.keys import leaves_of, name_of, number, orders, search, trees
from tests.support.sheets import answers, asked, exercise
from tests.support.trees import lesson, random_tree, tree_of


def test_the_value_the_best_move_and_the_best_line():
    for tree, plain in trees():
        line = ()
        while plain[line].children and plain.player(line) != "chance":
            line = chance.best_child(plain, line)
        value, best_line = answers(tree, "value", "best-line")
        assert number(value) == chance.expectiminimax(plain)
        assert best_line.split() == [name_of(line[:depth]) for depth in range(len(line) + 1)]
        if line:
            assert answers(tree, "best-move") == [name_of(line[:1])]


@pytest.mark.parametrize("settings", [{}, {"order": "rtl"}, {"order": "ltr", "cut": "gt", "returns": "soft"}])
def test_the_leaves_read_and_skipped_follow_the_questions_own_settings(settings):
    for tree, plain in trees(range(60)):
        read, _ = search(change_settings(plain, **asked("read", settings=settings).settings))
        assert answers(tree, asked("read", settings=settings), asked("skipped", settings=settings)) == [
            " ".join(map(name_of, read)),
            " ".join(name_of(leaf) for leaf in leaves_of(plain) if leaf not in read),
        ]


def test_every_nodes_value_or_bound():
    for tree, plain in trees():
        (read, calls), (key,) = search(plain), answers(tree, "values")
        floor, ceiling = plain.settings.range or (-inf, inf)
        said = {re.match(r"n\d*", item)[0]: dict(re.findall(r"([<>]?=)([^<>=]+)", item)) for item in key.split()}
        assert set(said) == set(map(name_of, calls))
        for path in calls:
            own = {sign: number(text) for sign, text in said[name_of(path)].items()}
            ends = own.get("=", own.get(">=", floor)), own.get("=", own.get("<=", ceiling))
            assert own
            assert ends == chance.interval(plain, path, set(read))


def test_alpha_and_beta_at_every_node_visited():
    for tree, plain in trees():
        _, calls = search(change_settings(plain, **asked("read", settings={"algorithm": "alphabeta"}).settings))
        items = re.findall(r"(n\d*)=\((\S+),(\S+)\)", *answers(tree, "windows"))
        assert {name: (number(alpha), number(beta)) for name, alpha, beta in items} == {
            name_of(path): last for path, (_, last, _) in calls.items()
        }


def test_the_best_order_reads_as_few_as_any_order_does_under_either_rule():
    tried = 0
    for seed in range(400):
        tree = random_tree(seed, depth=3 + seed % 2)
        if tree.root.leaves <= 9:
            pruned = change_settings(tree, **asked("read", settings={"algorithm": "alphabeta"}).settings)
            fewest = min(len(textbook.alpha_beta(replace(pruned, root=root))[0]) for root in orders(tree.root))
            assert answers(tree, "best-order") == [str(fewest)], seed
            tried += 1
    assert tried > 200


def allows(key, x):
    def holds(interval):
        parts = [x if part == "x" else part for part in re.split(r"([<>]=?|=)", interval)]
        values = [part if part is x else number(part) for part in parts[::2]]
        tests = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq}
        return all(tests[sign](*pair) for sign, pair in zip(parts[1::2], pairwise(values), strict=True))

    return key == "all" or (key != "none" and any(map(holds, key.split())))


def test_the_values_of_x_are_those_for_which_the_leaf_is_skipped():
    telling = 0
    for rank, (tree, plain) in enumerate(trees()):
        leaves = leaves_of(plain)
        if not 2 <= len(leaves) <= 12:
            continue
        try:
            question = new_question(QuestionKind.UNKNOWN, tree)
        except Refusal:
            question = asked("unknown", leaf=leaves[rank % (len(leaves) - 1)], skipped=leaves[-1])
        (key,) = answers(tree, question)
        telling += key not in ("all", "none")
        ends = [number(text) for text in re.findall(r"-?[0-9][0-9./]*", key)]
        near = [end + step for end in ends for step in (Fraction(-1, 999), 0, Fraction(1, 999))]
        pruned = change_settings(plain, **asked("read", settings={"algorithm": "alphabeta"}).settings)
        for x in filter(tree.settings.allows, [*near, *range(-21, 22, 3), -5000, 5000]):
            read, _ = search(set_value(pruned, question.leaf, x))
            assert allows(key, x) == (question.skipped not in read), (rank, key, x)
    assert telling > 100


def test_the_keys_in_words():
    tree, say = tree_of([[3, 5], [None, 9]]), language("fr")
    unknown = question_on(asked("unknown", leaf=(1, 0), skipped=(1, 1)), tree)
    assert say(unknown.key_in_words) == "x ≤ 3"
    assert say(question_on(replace(unknown.spec, settings={"cut": CutRule.GT}), tree).key_in_words) == "x < 3"
    turned = tree_of([[3, 5], [None, 9]], root="min")
    assert say(question_on(unknown.spec, turned).key_in_words) == "x ≥ 5"
    solved = tree_of([[3, 5], [2, 9]])
    assert say(question_on(asked("values"), solved).key_in_words) == "A = 3 · B = 3 · C ≤ 2"
    assert language("en")(question_on(asked("windows"), solved).key_in_words) == "A (3, +∞) · B (−∞, 3) · C (3, 2)"


def printed(tree, *questions):
    return SheetText(Sheet((exercise(tree, *questions),))).models[0].questions


@pytest.mark.parametrize(
    ("ask", "settings", "remark"),
    [
        ("skipped", {"order": "ltr"}, ""),
        ("skipped", {"order": "rtl"}, "This time, read from right to left."),
        ("skipped", {"range": None}, "Forget the range of values given above."),
        (
            "read",
            {"cut": "gt"},
            "the conventions differ from those above. We cut only when α > β, so a tie does not cut.",
        ),
        ("windows", {}, "(fail-soft). A node updates α or β before it tests for a cut."),
    ],
)
def test_a_question_says_how_its_conventions_differ(ask, settings, remark):
    said = language("en")(printed(lesson(), asked(ask, settings=settings))[0].remark)
    assert (remark in said, bool(said)) == (True, bool(remark))


def test_the_question_after_one_with_other_conventions_says_that_they_are_over():
    backwards, strict = asked("skipped", settings={"order": "rtl"}), asked("read", settings={"cut": "gt"})
    questions = (backwards, asked("text", text="Why?"), "values", "value", strict, strict, "read")
    remarks = [language("en")(each.remark) for each in printed(lesson(), *questions)]
    assert remarks[1:4] == ["", "Read from left to right again.", ""]
    assert (remarks[5], remarks[6]) == (remarks[4], "Go back to the conventions of the statement.")


def test_the_cases_of_x_are_told_with_x():
    question = question_on(asked("unknown", leaf=(1, 0), skipped=(1, 1)), tree_of([[3, 5], [None, 9]]))
    assert language("en")(question.reasons[2]).startswith("If 3 < x ≤ 9, the root is worth x.")


def test_the_other_questions_give_the_value_that_x_hides():
    questions = printed(tree_of([[3, 5], [2, 9]]), asked("unknown", leaf=(1, 0), skipped=(1, 1)), "value")
    assert [" ".join(map(language("en"), each.prompt)) for each in questions] == [
        "For which values of x is the leaf G never read?",
        "Take x = 2. What is the root worth?",
    ]


@pytest.mark.parametrize(
    ("tree", "question", "cause"),
    [
        (chance.typed("chance(1, 2)"), asked("best-move"), "Nobody chooses at the root"),
        (chance.typed(chance.TWO_COINS), asked("best-order"), "not offered for trees with chance"),
        (tree_of([[3, None], [2, 9]]), asked("value"), "needs the leaf E, which has no value yet"),
        (lesson(), asked("unknown", leaf=(0,), skipped=(9, 9)), "Choose two leaves"),
        (lesson(), asked("value", settings={"depth": 1}), "have no estimate"),
        (lesson(), asked("text"), "no text yet"),
        (
            example("horizon", language("en")),
            asked("unknown", settings={"depth": 1}, leaf=(0,), skipped=(1,)),
            "Choose two leaves",
        ),
    ],
)
def test_a_question_that_has_no_answer_is_refused_by_its_place(tree, question, cause):
    with pytest.raises(Refusal) as caught:
        answers(tree, asked("text", text="Why?"), question)
    assert re.match(f"Exercise 1, question b: .*{cause}", language("en")(caught.value.message))


@pytest.mark.parametrize("name", ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", " =1", "a;=1+1", 'a;"=1'])
def test_no_name_or_text_starts_a_formula_in_the_csv(name):
    tree = rename(rename(tree_of([[-3, 5], [-4, 9]]), (0,), name), (1, 1), name + "2")
    value, *others = answers(tree, "value", "best-move", "skipped", asked("text", text="?", answer=name))
    assert value == "-3"
    for answer in others:
        assert answer.replace("'", "").removeprefix('"').startswith(name)
        assert not any(re.match(r'[\s"]*[-+=@]', cell) for cell in answer.split(";"))


def test_under_a_depth_limit_the_prompts_speak_of_the_nodes_that_the_search_reads():
    def prompt(tree, ask):
        return language("en")(question_on(asked(ask), tree).prompt)

    horizon = example("horizon", language("en"))
    stops = "The search stops at the nodes 2 moves from the root."
    assert prompt(horizon, "skipped") == f"{stops} Which of these nodes are never read?"
    assert answers(horizon, "skipped") == ["G"]
    assert not any("leaves" in prompt(horizon, ask) for ask in ("read", "best-order"))
    assert prompt(change_settings(horizon, depth=None), "skipped") == "Which leaves are never read?"
    uneven = replace(horizon, root=horizon.root.copy_with(children=(*horizon.root.children, Node(value=1))))
    assert "2 moves from the root, and at the leaves above them." in prompt(uneven, "skipped")
