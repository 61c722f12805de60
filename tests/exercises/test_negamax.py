"""Practice and questions in the terms of negamax, with answers from a negamax of the tests' own."""

from datetime import datetime
from math import inf

from abgui.exercises.grading.follow_through import MarkedAnswer, Review
from abgui.exercises.grading.marks import QuestionMark
from abgui.exercises.marking.mark_tree import mark_tree
from abgui.exercises.marking.tree_answer import TreeAnswer
from abgui.exercises.practice.record import Attempt, read_record, written
from abgui.exercises.questions import guided
from abgui.exercises.questions.catalogue import question_on
from abgui.exercises.questions.mark_question import mark_question
from abgui.exercises.questions.question import QuestionKind, QuestionSpec
from abgui.explain.language import language
from abgui.search import Backup, Relation, Sign
from abgui.search.solving import solve
from abgui.tree import MAX, MIN
from abgui.tree.edits import swap_players
from tests.support import textbook
from tests.support.trees import DATA, in_negamax, random_tree, tree_of

english = language("en")
TREE = in_negamax(tree_of([[[4, -1], [6, 2]], [[-3, 1], [7, 5]]]))


def trees():
    return [tree for seed in range(60) if (tree := in_negamax(random_tree(seed, depth=3))).root.children]


def paper(tree, calls):
    """What a student writes who has found these calls."""
    inner = {path: call for path, call in calls.items() if tree[path].children}
    skipped = [(*path, index) for path in inner for index in range(len(tree[path].children))]
    return TreeAnswer(
        {path: (Relation(Sign.NONE, call[2]),) for path, call in inner.items()},
        {(path, end): call[1][rank] for path, call in inner.items() for rank, end in enumerate((MAX, MIN))},
        {path for path in skipped if path not in calls},
    )


def marked(tree, answer):
    return mark_tree(solve(tree), answer.from_the_other_side(tree))


def test_a_right_paper_has_no_mistake():
    for tree in trees():
        assert marked(tree, paper(tree, textbook.negamax(tree))).wrong == 0


def test_a_sign_forgotten_everywhere_is_one_misunderstanding():
    from_max = {path: (given, last, result, []) for path, (given, last, result) in textbook.alpha_beta(TREE)[1].items()}
    from_max |= dict.fromkeys(textbook.alpha_beta(TREE)[0], None)
    unsigned = textbook.negamax(in_negamax(tree_of([[[-4, 1], [-6, -2]], [[3, -1], [-7, -5]]])))
    for calls, words in ((from_max, "all from MAX’s side"), (unsigned, "forgot the sign at the leaves")):
        (mistake,) = marked(TREE, paper(TREE, calls)).mistakes
        assert (mistake.diagnosis.kind, words in english(mistake.diagnosis.words)) == ("sign-forgotten", True)


def test_a_window_that_is_not_swapped_is_named_where_it_happens():
    answer = paper(TREE, textbook.negamax(TREE))
    answer.ends[(1,), MIN] = inf  # A has (4, +∞), so C receives (−∞, −4).
    first = marked(TREE, answer).mistakes[0]
    assert (first.path, first.diagnosis.kind) == ((1,), "window-not-swapped")
    assert english(first.diagnosis.words).endswith("hands down (−β, −α). The answer is β = −4.")


def test_guided_practice_takes_the_numbers_of_the_code_and_names_the_two_bugs():
    for tree in trees():
        calls = textbook.negamax(tree)
        for prompt in guided.prompts(solve(tree)):
            given, last, returned, bests = calls[prompt.step.visit.path]
            assert all(map(english, [prompt.words, *prompt.hints]))
            if isinstance(prompt, guided.WhatALeafReturns):
                assert prompt.check(returned) is None
                assert returned == 0 or prompt.check(-returned).kind == "sign-forgotten"
            elif isinstance(prompt, guided.WhichNumbers) and not isinstance(prompt.step, Backup):
                assert prompt.check([Relation(Sign.NONE, end) for end in given]) is None
            elif isinstance(prompt, guided.WhichNumbers):
                best = bests[prompt.step.child.rank]
                alpha = last[0] if prompt.step.ends_node else max(given[0], best)
                assert prompt.check([Relation(Sign.NONE, alpha if tree.settings.prunes else best)]) is None
    down = next(each for each in guided.prompts(solve(TREE)) if each.step.visit.path == (1,))
    kinds = [down.check([Relation(Sign.NONE, end) for end in ends]).kind for ends in ((-4, -inf), (-inf, 4))]
    assert kinds == ["window-not-swapped", "sign-forgotten"]


def test_the_keys_of_a_sheet_are_from_the_side_of_each_player():
    tree = in_negamax(swap_players(tree_of([[3, 5], [9, 2]])))
    value, values, windows = (
        question_on(QuestionSpec(QuestionKind(kind)), tree) for kind in ("value", "values", "windows")
    )
    assert (value.key_as_data, values.key_as_data) == ("-5", "A=-5 B=5 C>=9")
    assert windows.key_as_data == "A=(-5,inf) B=(5,inf) C=(9,5)"
    assert [mark_question(value, {None: text}) for text in ("-5", "5")] == [1, 0]
    assert "from the side of the player to move" in english(value.prompt)


def test_marking_a_script_carries_a_mistake_forward_and_names_it():
    question = question_on(
        QuestionSpec(QuestionKind.VALUES), in_negamax(tree_of([[3, 5], [4, 9]], algorithm="minimax"))
    )
    review = Review([MarkedAnswer.of("1a", question, QuestionMark(("3", "-3", "4")))])  # C is −4, so A is 4.
    assert (review.following, review.mistake_kinds) == ({("1a", ())}, {"sign-forgotten"})


def test_the_record_is_version_2_only_with_a_mistake_of_negamax():
    now = datetime.now().astimezone().replace(microsecond=0)
    for kind, version in (("swapped", 1), ("sign-forgotten", 2)):
        data = written([Attempt(kind, now)])
        assert (f'"version": {version}'.encode() in data, read_record(data)) == (True, [(kind, now)])
    sample = read_record((DATA / "practice-version-2" / "practice.json").read_bytes())
    assert [kind for kind, _ in sample] == ["swapped", "sign-forgotten", "window-not-swapped"]
