from decimal import Decimal
from fractions import Fraction

import pytest

from abgui.exercises.marking.mark_tree import mark_tree
from abgui.exercises.marking.mistakes import MistakeKind
from abgui.exercises.marking.tree_answer import TreeAnswer
from abgui.exercises.marking.typed_answers import parse_value_answer
from abgui.exercises.questions.guided import CutOrGoOn, WhichLeaf, WhichNumbers, WhichSum, prompts
from abgui.explain.language import language
from abgui.search.bounds import Relation, Sign
from abgui.search.solving import solve
from abgui.tree.players import Player
from tests.support import chance
from tests.support.chance import TWO_COINS, random_chance_tree, typed

SAY = language("en")


def rightly_filled(tree):
    read, calls = chance.star1(tree)
    filled = TreeAnswer()
    for path, (_, window, returned) in calls.items():
        filled.values[path] = (Relation(Sign.NONE, returned),)
        filled.ends |= {(path, player): end for player, end in zip(Player, window, strict=True)}
        filled.cuts |= {
            child for child, _ in chance.children_of(tree, path) if child not in calls and child not in read
        }
    return filled


def written(claims, cuts=()):
    return TreeAnswer({path: parse_value_answer(text) for path, text in claims.items()}, {}, set(cuts))


def test_the_right_paper_passes_and_any_one_change_fails_at_that_place():
    for seed in range(24):
        trace = solve(tree := random_chance_tree(seed, depth=3))
        assert not mark_tree(trace, rightly_filled(tree)).mistakes
        for path, _ in tree.root.walk(path=()):
            changed = []
            if path in rightly_filled(tree).values:
                changed.append(filled := rightly_filled(tree))
                filled.values[path] = (Relation(Sign.NONE, 1234),)
                if trace.notation.ends_written:
                    changed.append(filled := rightly_filled(tree))
                    filled.ends[path, list(Player)[seed % 2]] = 1234
            is_after_a_cut = path and (*path[:-1], path[-1] - tree.settings.way) in rightly_filled(tree).cuts
            if path[:-1] in rightly_filled(tree).values and path and not is_after_a_cut:
                changed.append(filled := rightly_filled(tree))
                filled.cuts ^= {path}
            for filled in changed:
                first = mark_tree(trace, filled).mistakes[0]
                assert first.path == path
                assert "{" not in SAY(first.diagnosis.words) + language("fr")(first.diagnosis.words)
                for world in first.diagnosis.counter_example.worlds if first.diagnosis.counter_example else ():
                    assert world.result.value == chance.expectiminimax(world.tree)


@pytest.mark.parametrize(
    ("at_b", "kind", "words"),
    [
        ("2", MistakeKind.NOT_AVERAGED, "You took the smallest value, but nobody chooses at B"),
        ("12", MistakeKind.NOT_AVERAGED, "You took the largest value"),
        ("7", MistakeKind.WEIGHTS_FORGOTTEN, "the outcomes of B are not equally likely"),
        ("14", MistakeKind.WEIGHTS_FORGOTTEN, "You left the probabilities out."),
    ],
)
def test_a_wrong_average_is_named_and_carried_forward(at_b, kind, words):
    marks = mark_tree(solve(typed("max(chance(0.9: 2, 12), 1)")), written({(0,): at_b, (): at_b}))
    ((path, _, diagnosis),) = marks.mistakes
    assert (path, diagnosis.possible_kinds, len(marks.consequences)) == ((0,), {kind}, 1)
    assert words in SAY(diagnosis.words)


def test_a_cut_made_with_no_bound_is_named_and_gets_a_counter_example_however_unlikely_the_leaf():
    trace = solve(typed("max(7, chance(0.9999: 2, 3))"))
    ((_, _, diagnosis),) = mark_tree(trace, written({(1,): "<=2", (): "7"}, cuts=[(1, 1)])).mistakes
    assert MistakeKind.CUT_WITH_NO_BOUND in diagnosis.possible_kinds
    assert len({chance.expectiminimax(world.tree) for world in diagnosis.counter_example.worlds}) == 2


def test_the_same_cut_is_right_once_the_values_are_bounded():
    filled = written({(1,): "<=6", (): "7"}, cuts=[(1, 1)])
    assert not mark_tree(solve(typed("max(7, chance(2, 3))", range=(0, 10))), filled).mistakes
    too_wide = mark_tree(solve(typed("max(7, chance(2, 3))", range=(0, 20))), filled)
    assert too_wide.mistakes[0].diagnosis.possible_kinds == {MistakeKind.TOO_EARLY}


def test_a_window_handed_through_a_chance_node_unchanged_is_named():
    tree = typed(TWO_COINS, range=(-2, 2), notation="window")
    filled = rightly_filled(tree)
    filled.ends[(1, 0), Player.MAX] = Decimal("1.5")
    assert mark_tree(solve(tree), filled).mistakes[0].diagnosis.possible_kinds == {MistakeKind.WINDOW_NOT_WORKED_OUT}


@pytest.mark.parametrize(("answer", "is_right"), [("23/3", True), ("7,67", True), ("7.7", False), ("8", False)])
def test_an_answer_may_be_rounded_as_the_app_rounds_it(answer, is_right):
    assert (not mark_tree(solve(typed("chance(3, 12, 8)")), written({(): answer})).mistakes) == is_right


def test_every_guided_question_takes_the_textbooks_answer_and_explains_a_wrong_one():
    for seed in range(75):
        trace = solve(tree := random_chance_tree(seed, depth=3))
        read, calls = chance.star1(tree)
        first_children = iter(leaf for leaf in read if leaf == chance.children_of(tree, leaf[:-1])[0][0])
        for question in prompts(trace):
            path = question.step.visit.path
            seen = read[: trace.counts_at(question.step.number).leaves_read]
            if isinstance(question, WhichLeaf):
                right, wrong = next(first_children), ()
            elif isinstance(question, CutOrGoOn):
                following = chance.children_of(tree, path)[question.step.child.rank + 1][0]
                wrong = following in calls or following in read
                right = not wrong
            elif isinstance(question, WhichSum):
                so_far = chance.children_of(tree, path)[: question.step.child.rank + 1]
                right, wrong = sum(p * chance.expectiminimax(tree, child) for child, p in so_far), Fraction(1234)
            elif not trace.notation.ends_written:
                right, wrong = [chance.interval(tree, path, seen)[tree.player(path) == "min"]], [1234]
                right = (
                    [question.step.visit.player.worst]
                    if not question.step.known.assured(question.step.visit.player).is_found
                    else right
                )
            else:
                right, wrong = (
                    calls[path][0] if question.step.number == question.step.visit.start else None,
                    [1234] * len(question.players),
                )
            if isinstance(question, WhichNumbers):
                right, wrong = (
                    numbers and [Relation(Sign.NONE, each) for each in numbers] for numbers in (right, wrong)
                )
            assert right is None or question.check(right) is None
            said = [question.words, *question.hints, question.check(wrong).words]
            assert "{" not in " ".join(map(language("fr"), said))
