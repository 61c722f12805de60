"""Simulated students, under another convention or with one misunderstanding, get one true diagnosis."""

import random
from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import inf

import pytest

from abgui.exercises.marking.mark_tree import mark_tree
from abgui.exercises.marking.mistakes import MistakeKind
from abgui.exercises.marking.other_courses import other_courses
from abgui.exercises.marking.tree_answer import TreeAnswer, score_of
from abgui.exercises.marking.typed_answers import parse_relation, parse_value_answer
from abgui.exercises.questions.guided import CutOrGoOn, WhichNumbers, decisions, prompts
from abgui.explain.language import language
from abgui.search.bounds import Relation, Sign
from abgui.search.solving import solve
from abgui.support.message import Refusal
from abgui.tree.edits import change_settings
from abgui.tree.players import Player
from abgui.tree.settings import parse_settings
from tests.support import chance, textbook
from tests.support.tree_answers import sit
from tests.support.trees import lesson, regular, tree_of

SAY = language("en")
COURSES = [
    {"notation": notation, "cut": cut, "test": test, "returns": returns}
    for notation, (cut, returns), test in product(
        ["bounds", "window"], [("ge", "soft"), ("gt", "soft"), ("ge", "hard")], ["after", "before"]
    )
]
OTHER = {"ge": "gt", "gt": "ge", "after": "before", "before": "after", "soft": "hard", "hard": "soft"}
LABELS = {
    "ge": "α ≥ β",
    "gt": "α > β",
    "after": "After the update",
    "before": "Before the update",
    "soft": "Fail-soft",
    "hard": "Fail-hard",
    "rtl": "Right to left",
}
THEIRS = {
    "ge": "where a tie cuts",
    "gt": "where a tie does not cut",
    "after": "updated before the test",
    "before": "comes before the update",
    "soft": "(fail-soft)",
    "hard": "(fail-hard)",
    "rtl": "from right to left",
}


def trees(count, *, ties):
    for seed in range(count):
        values = regular([2, 3, 2, 3], seed, range(10))
        if not ties:
            distinct = iter(random.Random(seed).sample(range(100), 36))
            values = [[[[next(distinct) for _ in c] for c in b] for b in a] for a in values]
        yield tree_of(values, root=["max", "min"][seed % 5 == 0], **COURSES[seed % len(COURSES)])


def in_another_course(tree, key):
    """None where that would be fail-hard with α > β, which no course has."""
    try:
        return change_settings(tree, **parse_settings({key: OTHER.get(getattr(tree.settings, key), "rtl")}))
    except Refusal:
        return None


@pytest.mark.parametrize(
    ("key", "kind"),
    [
        ("test", MistakeKind.TEST_ORDER),
        ("cut", MistakeKind.TIE_RULE),
        ("returns", MistakeKind.RETURNS),
        ("order", MistakeKind.READING_ORDER),
    ],
)
def test_a_paper_under_another_convention_is_told_so_once_with_its_setting(key, kind):
    told = 0
    for tree in trees(144, ties=True):
        theirs = in_another_course(tree, key)
        if theirs and (marks := mark_tree(solve(tree), sit(theirs))).mistakes:
            (mistake,) = marks.mistakes
            words = SAY(mistake.diagnosis.words)
            if mistake.diagnosis.kind is not kind:  # Then the paper is just as much that of the course named.
                assert any(
                    sit(each) == sit(theirs)
                    for each in (in_another_course(tree, other) for other in ("test", "cut", "returns") if other != key)
                    if each
                )
                continue
            assert f"to “{LABELS[getattr(theirs.settings, key)]}”" in words
            assert ("You took" in words, THEIRS[getattr(theirs.settings, key)] in words.split(".")[0]) == (False, True)
            told += 1
        if told > 20:
            break
    assert told > 20


@pytest.mark.parametrize("key", ["test", "cut", "returns"])
def test_a_guided_answer_under_another_convention_gets_no_other_diagnosis(key):
    told = 0
    for tree in trees(48, ties=True):
        if theirs := in_another_course(tree, key):
            trace, (read, calls) = solve(tree), textbook.alpha_beta(theirs)
            courses = other_courses(trace)
            for question in prompts(trace):
                step, answer = question.step, None
                path = step.visit.path
                searched = [each for each in (*read, *calls) if each and each[:-1] == path]
                if isinstance(question, CutOrGoOn) and step.child.path in searched:
                    answer = step.child.path == max(searched)
                elif (
                    isinstance(question, WhichNumbers)
                    and trace.notation.ends_written
                    and step.child.path == max(searched, default=None)
                ):
                    answer = [Relation(Sign.NONE, calls[path][1][tree.player(path) == "min"])]
                if answer is not None and (fault := question.check(answer, courses)):
                    assert SAY(fault.words).startswith("That is right in a course where")
                    told += 1
    assert told > 10


@pytest.mark.parametrize(
    "kind",
    [
        MistakeKind.SWAPPED,
        MistakeKind.NOT_HANDED_DOWN,
        MistakeKind.DEEP_CUT_MISSED,
        MistakeKind.TOO_EARLY,
        MistakeKind.UNREAD_LEAF,
        MistakeKind.BOUND_FOR_VALUE,
        MistakeKind.CUT_MISSED,
    ],
)
def test_a_paper_with_one_misunderstanding_gets_one_diagnosis_which_it_explains(kind):
    caught = 0
    for tree in trees(120, ties=False):
        marks = mark_tree(solve(tree), sit(tree, kind))
        assert all(kind in mistake.diagnosis.possible_kinds for mistake in marks.mistakes)
        assert len(marks.mistakes) <= 1 or marks.common_kind
        caught += len(marks.mistake_kinds)
        if caught > 30:
            break
    assert caught > 30


def test_a_paper_with_the_players_swapped_has_one_mistake_and_its_true_score():
    tree = tree_of([[3, 8], [2, 9], [7, 4]])
    filled = TreeAnswer(
        {path: parse_value_answer(text) for path, text in {(0,): "8", (1,): "9", (2,): "7", (): "7"}.items()}
    )
    marks = mark_tree(solve(tree), filled)
    assert (marks.has_one_cause, marks.mistake_kinds) == (True, {MistakeKind.SWAPPED})
    assert score_of(solve(tree), marks) == (0, 0, 5)
    assert [SAY(mistake.diagnosis.words) for mistake in marks.mistakes] == [
        "Your whole paper is right with MAX and MIN swapped. "
        "MAX takes the largest value, and MIN the smallest. MAX plays at A."
    ]


@pytest.mark.parametrize(
    ("combine", "kind", "words"),
    [
        (min, MistakeKind.NOT_AVERAGED, "You let MIN choose"),
        (max, MistakeKind.NOT_AVERAGED, "You let MAX choose"),
        (lambda pair: Fraction(sum(pair), 2), MistakeKind.WEIGHTS_FORGOTTEN, "You took the plain mean at every"),
    ],
)
def test_one_misunderstanding_of_chance_explains_every_chance_node(combine, kind, words):
    tree = chance.typed("max(chance(0.9: 2, 12), chance(0.25: 8, 4))", algorithm="minimax")
    values = {(0,): combine([2, 12]), (1,): combine([8, 4])}
    values[()] = max(values.values())
    (mistake,) = mark_tree(
        solve(tree), TreeAnswer({path: (Relation(Sign.NONE, each),) for path, each in values.items()})
    ).mistakes
    assert (mistake.diagnosis.kind, SAY(mistake.diagnosis.words).startswith(words)) == (kind, True)


def test_a_slip_beside_another_convention_is_still_found():
    tree = tree_of([[3, 5], [2, 9], [1, 7], [6, 4]], notation="window")
    marks = mark_tree(solve(tree), sit(in_another_course(tree, "test"), miswritten=()))
    found = [(mistake.path, mistake.diagnosis.is_convention) for mistake in marks.mistakes]
    assert (found, [each.path for each in marks.consequences]) == ([((1,), True), ((), False)], [(2,)])


@pytest.mark.parametrize("notation", ["bounds", "window"])
def test_a_number_that_nothing_explains_gets_the_rule_and_no_guess(notation):
    tree = tree_of(regular([2, 2, 2], 5), notation=notation)
    for field, place in [*(("values", path) for path in sit(tree).values), *(("ends", end) for end in sit(tree).ends)]:
        for number in (-777, 777):
            filled = sit(tree)
            getattr(filled, field)[place] = parse_value_answer(str(number)) if field == "values" else number
            assert mark_tree(solve(tree), filled).mistakes[0].diagnosis.possible_kinds == set()


def test_a_number_that_two_slips_would_give_is_blamed_on_neither():
    tree = tree_of([6, [[3, 6], 7]], root="min", algorithm="alphabeta", cut="gt")  # 6 is β, and the largest under D.
    tree = replace(tree, levels=(Player.MIN, Player.MAX, Player.MIN))
    filled = sit(tree)
    filled.values[1, 0] = parse_value_answer("6")
    diagnosis = mark_tree(solve(tree), filled).mistakes[0].diagnosis
    assert (diagnosis.kind, SAY(diagnosis.words)[:34]) == (None, "MIN plays at D: take the smallest ")


@pytest.mark.parametrize(("order", "values", "first"), [("ltr", [3, [2, 9, 6]], 1), ("rtl", [[6, 9, 2], 3], 1)])
def test_cutting_the_first_skipped_branch_is_the_whole_cut(order, values, first):
    tree = tree_of(values, order=order)
    filled = sit(tree)
    filled.cuts = {path for path in filled.cuts if path[-1] == first}
    marks = mark_tree(solve(tree), filled)
    assert (len(filled.cuts), marks.mistakes, marks.right) == (1, [], 3)


@pytest.mark.parametrize(
    ("root", "values", "test", "words"),
    [
        ("min", [5, [[[7, 9], 8], 1]], "after", "we cut when α ≥ β, and here 7 ≥ 5."),
        ("max", [5, [[[4, 9], 6], 8]], "after", "we cut when α ≥ β, and here 5 ≥ 4."),
        ("max", [5, [[[4, 9], 6], 8]], "before", "we cut when v ≤ α, and here 4 ≤ 5."),
    ],
)
def test_in_window_notation_a_missed_deep_cut_is_shown_its_two_numbers(root, values, test, words):
    trace = solve(tree_of(values, root=root, notation="window", test=test))
    fault = next(question for question in decisions(trace) if question.step.is_cut).check(False)
    said = SAY(fault.words)
    assert (fault.kind, said.endswith(words), "ancestor" in said) == (MistakeKind.DEEP_CUT_MISSED, True, False)


@pytest.mark.parametrize("typed", ["1", ">=1", "≥ 1", "α ≥ 1", "alpha>=1", "=1", "a = 1,0"])
def test_a_guided_bound_is_taken_as_the_app_writes_it(typed):
    _, bound, *_ = prompts(solve(tree_of([1, 7])))
    assert bound.check([parse_relation(typed)]) is None
    assert bound.check([parse_relation("<=1")]).kind is MistakeKind.WRONG_SIGN


@pytest.mark.parametrize(
    ("typed", "claim"),
    [("-oo", [("", -inf)]), ("β = +oo", [("=", inf)]), ("C ≤ 2", [("<=", 2)]), ("2 ≤ C ≤ 4", [(">=", 2), ("<=", 4)])],
)
def test_infinity_and_named_bounds_are_read(typed, claim):
    assert list(parse_value_answer(typed)) == claim


@pytest.mark.parametrize("typed", ["C", "2 <= 4", "C <= ", "inf <= 3", "2 <= C <= D", "<5", "> 5"])
def test_what_is_no_bound_is_refused(typed):
    with pytest.raises(Refusal):
        parse_value_answer(typed)


def test_the_lesson_takes_fewer_questions_and_its_decisions_are_the_books():
    trace = solve(tree := change_settings(lesson(), **parse_settings({"notation": "window"})))
    cuts = [answer for kind, answer in textbook.guided_answers(tree) if kind == "cut"]
    assert [question.check(cut) for question, cut in zip(decisions(trace), cuts, strict=True)] == [None] * 8
    assert {len(question.players) for question in prompts(trace) if isinstance(question, WhichNumbers)} == {1}


def test_an_unfinished_paper_starts_at_its_first_gap_and_is_blamed_for_no_cut():
    marks = mark_tree(trace := solve(tree_of([[3, 5], [2, 9]], notation="window")), TreeAnswer())
    assert (marks.mistakes[0].path, marks.mistake_kinds, score_of(trace, marks)) == ((0,), set(), (0, 0, 10))


def test_the_score_is_full_only_for_a_right_paper_and_always_out_of_the_same_total():
    for tree in trees(12, ties=True):
        trace, right = solve(tree), sit(tree)
        total = len(right.values) + len(right.ends) + len({cut[:-1] for cut in right.cuts})
        for kind in (None, MistakeKind.TOO_EARLY, MistakeKind.CUT_MISSED, MistakeKind.SWAPPED, MistakeKind.UNREAD_LEAF):
            marks = mark_tree(trace, sit(tree, kind))
            score = score_of(trace, marks)
            assert 0 <= score.right <= score.carried <= score.total == total
            assert (score.carried == total) == (not marks.mistakes)
