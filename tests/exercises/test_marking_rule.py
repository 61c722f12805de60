"""Typed answers, read and marked in Python."""

from fractions import Fraction

import pytest

from abgui.exercises.marking.mark_tree import is_right
from abgui.exercises.marking.typed_answers import parse_value_answer
from abgui.exercises.questions.catalogue import can_be_asked, new_question, question_on
from abgui.exercises.questions.mark_question import is_right_in_blank, mark_question
from abgui.exercises.questions.question import QuestionKind, QuestionSpec
from abgui.explain.language import language
from abgui.explain.terms import statement
from abgui.search.solving import solve
from abgui.support.message import Refusal
from abgui.tree.edits import rename
from tests.support.chance import random_chance_tree
from tests.support.sheets import answers, asked
from tests.support.spellings import DEEP, LISTS, SMALL, STAR, TABLE, TWO_SIDED, verdicts
from tests.support.trees import random_position, random_tree


def is_taken(question, blank, text):
    try:
        return is_right_in_blank(question, blank, question.read(blank, text))
    except Refusal:
        return False


@pytest.mark.parametrize("row", TABLE + LISTS)
def test_the_table_of_spellings(row):
    question = question_on(row.question, row.tree)
    assert {text: is_taken(question, row.blank, text) for text in verdicts(row)} == verdicts(row)


def test_the_window_takes_the_same_bounds_and_refuses_a_strict_one():
    trace = solve(STAR)
    assert is_right(trace.visit_at((1,), trace.last), parse_value_answer("0 ≤ C ≤ 10/3"))
    with pytest.raises(Refusal):
        parse_value_answer("< 5")


def test_each_blank_earns_an_equal_share_and_an_untouched_question_nothing():
    question = question_on(asked("values"), DEEP)  # A, B, C and F are visited, and G is not.
    right = {(): "3", (0,): "3", (1,): "<=2", (1, 0): "2"}
    typed = [right, right | {(1, 1): "-"}, right | {(1, 1): "9"}, right | {(): "three"}, {(): "3"}, {(): " "}]
    assert [mark_question(question, each) * 5 for each in typed] == [5, 5, 4, 4, 2, 0]


@pytest.mark.parametrize(
    ("ask", "right", "wrong"),
    [("best-move", ["B", " b"], ["C", "B C", "Z"]), ("best-line", ["A B D", "A–B–D", "b d"], ["A B E", "A D", "D"])],
)
def test_a_choice_may_be_typed(ask, right, wrong):
    question = question_on(asked(ask), SMALL)
    assert [text for text in right + wrong if mark_question(question, {None: text})] == right


def some_trees():
    trees = [(random_tree, random_chance_tree, random_position)[seed % 3](seed, depth=3) for seed in range(150)]
    return [tree for tree in trees if tree.root.children]


def test_the_key_is_right_when_it_is_typed_back_as_it_is_printed():
    for tree in some_trees():
        questions = [
            QuestionSpec(ask)
            for ask in (
                QuestionKind.VALUE,
                QuestionKind.BEST_MOVE,
                QuestionKind.BEST_LINE,
                QuestionKind.SKIPPED,
                QuestionKind.READ,
            )
        ]
        for question in [question_on(each, tree) for each in questions if can_be_asked(each, tree)]:
            assert mark_question(question, {None: question.key_as_data or "-"}) == 1
        question, root = question_on(asked("values"), tree), question_on(asked("value"), tree)
        visits = {path: question.trace.visit_at(path, question.trace.last) for path in question.key}
        for say in map(language, ("en", "fr")):
            assert mark_question(root, {None: say(root.key_in_words)}) == 1
            typed = {path: say(statement(question.trace, visit, visit.known)) for path, visit in visits.items()}
            assert mark_question(question, typed) == 1, typed


def test_the_values_of_x_are_right_when_they_are_typed_back():
    tried = 0
    for tree in some_trees()[:60]:
        try:
            question = question_on(new_question(QuestionKind.UNKNOWN, tree), tree)
        except Refusal:
            continue
        tried += 1
        assert [mark_question(question, {None: language(code)(question.key_in_words)}) for code in ("en", "fr")] == [
            1,
            1,
        ]
    assert tried > 10


def test_the_printed_key_says_which_bound_is_enough():
    said = language("en")(question_on(asked("values"), TWO_SIDED).key_in_words)
    assert said == "A = 4 · B = 4 · −44/3 ≤ C ≤ −4/3 (or ≤ −4/3)"
    assert language("en")(question_on(asked("values"), DEEP).key_in_words).endswith("F = 2 (or ≤ 2) · never visited: G")


def test_names_with_spaces_are_quoted_in_the_key_for_programs():
    tree = rename(rename(rename(rename(SMALL, (0, 0), "a"), (0, 1), "b"), (1, 0), "a b"), (1,), 'x="1" y')
    read, values, move = answers(rename(tree, (0,), "my move"), "read", "values", "best-move")
    assert (read, values, move) == ('a b "a b"', 'A=3 "my move"=3 "x=""1"" y"<=2', "my move")
    question = question_on(asked("read"), tree)
    assert [mark_question(question, {None: text}) for text in (read, '"a b" a b', "1 2 3")] == [1, 0, Fraction(1)]
