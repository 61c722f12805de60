import copy
import random
from math import inf

import pytest

from abgui.exercises.marking.counter_example import counter_example
from abgui.exercises.marking.diagnosis import missed_cut
from abgui.exercises.marking.mark_tree import mark_tree
from abgui.exercises.marking.mistakes import MistakeKind
from abgui.exercises.marking.typed_answers import parse_value_answer
from abgui.exercises.questions.guided import CutOrGoOn, WhichLeaf, WhichNumbers, prompts
from abgui.explain.language import language
from abgui.search.bounds import Relation, Sign
from abgui.search.solving import solve
from abgui.tree import edits
from abgui.tree.players import Player
from tests.support import textbook
from tests.support.tree_answers import sit
from tests.support.trees import as_searched, lesson, random_position, random_tree, regular, tree_of

PARTS = {Player.MAX: "alpha", Player.MIN: "beta"}


SIMULATED = [
    MistakeKind.SWAPPED,
    MistakeKind.NOT_HANDED_DOWN,
    MistakeKind.DEEP_CUT_MISSED,
    MistakeKind.TOO_EARLY,
    MistakeKind.TIE_RULE,
    MistakeKind.TEST_ORDER,
    MistakeKind.UNREAD_LEAF,
    MistakeKind.BOUND_FOR_VALUE,
]


def bare(numbers):
    return [Relation(Sign.NONE, number) for number in numbers]


@pytest.fixture(scope="module")
def traces():
    return [trace for seed in range(200) if (trace := solve(random_tree(seed, depth=4))).root.searched]


def test_the_right_answer_passes_as_numbers_or_as_bounds_with_or_without_marks_under_cuts(traces):
    for trace in traces:
        filled = sit(trace.tree)
        marks = mark_tree(trace, filled)
        assert (marks.mistakes, marks.consequences) == ([], [])
        filled.values = {path: tuple(trace.nearest_visit(path).known.relations()) for path in filled.values}
        filled.cuts = {path for path, _ in trace.tree.root.walk() if trace.skipping_cut(path, trace.last)}
        marks = mark_tree(trace, filled)
        assert (marks.mistakes, marks.consequences) == ([], [])


def test_any_one_change_fails_at_that_place(traces):
    for trace in traces[:20]:
        right = sit(trace.tree)
        changes = [(path, "value") for path in right.values] + [(path, PARTS[player]) for path, player in right.ends]
        # A mark after the first of a node changes nothing.
        edges = [path for path, _ in trace.tree.root.walk() if path and path[:-1] in right.values]
        way = trace.tree.settings.way
        changes += [(path, "cut") for path in edges if (*path[:-1], path[-1] - way) not in right.cuts]
        for path, part in changes:
            filled = copy.deepcopy(right)
            if part == "value":
                filled.values[path] = parse_value_answer("777")
            elif part == "cut":
                filled.cuts ^= {path}
            else:
                filled.ends[path, Player.MAX if part == "alpha" else Player.MIN] = 777
            first = mark_tree(trace, filled).mistakes[0]
            assert (first.path, first.part) == (path, part)
            assert language("fr")(first.diagnosis.words)


def test_a_cut_node_takes_its_bound_or_its_number_but_is_not_exact():
    trace, filled = solve(lesson()), sit(lesson())
    for text, passes in (("5", True), ("≥ 5", True), (">=5", True), ("=5", False), ("<=5", False), ("9", False)):
        filled.values[0, 1] = parse_value_answer(text)
        assert (not mark_tree(trace, filled).mistakes) == passes
    assert "both F ≥ 5 and the bare 5 are right" in language("en")(mark_tree(trace, sit(lesson())).remarks[0])


@pytest.mark.parametrize("notation", ["bounds", "window"])
def test_what_only_follows_from_a_mistake_is_not_counted(notation):
    followed = 0
    for seed in range(50):
        tree = tree_of(regular([2, 3, 2, 2], seed), notation=notation, test="before" if seed % 2 else "after")
        path = random.Random(seed).choice(sorted(sit(tree).values))
        marks = mark_tree(solve(tree), sit(tree, miswritten=path))
        assert [(mistake.path, mistake.part) for mistake in marks.mistakes] == [(path, "value")]
        followed += len(marks.consequences)
    assert followed > 50


@pytest.mark.parametrize(
    ("kind", "notation"),
    [
        (kind, notation)
        for kind in SIMULATED
        for notation in ("bounds", "window")
        if (kind, notation) != (MistakeKind.TEST_ORDER, "bounds")
    ],
)
def test_each_misunderstanding_is_named(kind, notation):
    caught = 0
    for seed in range(80):
        values = regular([2, 3, 2, 3], seed, range(10))
        if kind is not MistakeKind.TIE_RULE:
            distinct = iter(random.Random(seed).sample(range(100), 36))
            values = [[[[next(distinct) for _ in c] for c in b] for b in a] for a in values]
        tree = tree_of(
            values, notation=notation, cut="gt" if seed % 2 else "ge", test="before" if seed % 4 > 1 else "after"
        )
        if mistakes := mark_tree(solve(tree), sit(tree, kind)).mistakes:
            # Where the bound that was dropped comes from far up, these two look the same on paper.
            expected = {kind, MistakeKind.DEEP_CUT_MISSED} if kind is MistakeKind.NOT_HANDED_DOWN else {kind}
            assert mistakes[0].diagnosis.possible_kinds & expected, (seed, language("en")(mistakes[0].diagnosis.words))
            caught += 1
        if caught > 15:
            break
    assert caught > 15


def test_the_counter_example_of_a_last_leaf():
    tree = tree_of([[2, 4], [7, 1]])
    filled = sit(tree)
    filled.cuts.add((1, 1))
    words = language("en")(mark_tree(solve(tree), filled).mistakes[0].diagnosis.words)
    assert words.endswith("If G is 1, the root is worth 2. If G is 100, the root is worth 7.")


def test_every_counter_example_changes_the_result_and_a_cut_without_one_is_safe(traces):
    found = safe = 0
    for trace in traces:
        tree = trace.tree
        for step in (step for step in trace.steps if getattr(step, "left", 0) and not step.is_cut):
            skipped = [(*step.visit.path, index) for index in step.remaining]
            read = {leaf.path for leaf in trace.leaves_read if leaf.start < step.number}
            example = counter_example(tree, skipped, invented=step.number % 2 == 0)
            if example is None:
                # Safe means that the rule α ≥ β, with the ends of the range, skips it.
                pruned = edits.change_settings(tree, algorithm="alphabeta", cut="ge")
                assert not any(leaf[: len(top)] == top for leaf in textbook.alpha_beta(pruned)[0] for top in skipped)
                assert tree.settings.cut == "gt" or not tree.settings.prunes
                safe += 1
                continue
            one, other = (world.tree for world in example.worlds)
            assert [world.result.value for world in example.worlds] == [textbook.minimax(one), textbook.minimax(other)]
            assert textbook.minimax(one) != textbook.minimax(other)
            for path, node in one.root.walk():
                assert node.value == other[path].value or any(path[: len(top)] == top for top in skipped)
                assert path not in read or node.value == tree[path].value
                assert node.children or tree.settings.allows(node.value)
            found += 1
    assert min(found, safe) > 50


def test_every_guided_question_takes_the_textbooks_answer_and_explains_a_wrong_one(traces):
    say, kinds = language("fr"), {"leaf": WhichLeaf, "numbers": WhichNumbers, "cut": CutOrGoOn}
    for trace in (trace for trace in traces[:200] if not trace.tree.settings.range):
        for question, (kind, right) in zip(prompts(trace), textbook.guided_answers(trace.tree), strict=True):
            assert isinstance(question, kinds[kind])
            assert question.check(bare(right) if kind == "numbers" else right) is None
            wrong = {"numbers": bare([777]), "cut": not right, "leaf": ()}[kind]
            assert say(question.check(wrong).words)
            assert all(map(say, [question.words, *question.hints]))


@pytest.mark.parametrize("tree", [tree_of([5, [[3, [3, 9]], 8]]), tree_of([0, [0, 9]], range=(0, 9))])
def test_a_tie_is_not_blamed_where_the_other_rule_cuts_too(tree):
    trace = solve(tree)
    assert MistakeKind.TIE_RULE not in missed_cut(trace, trace.cuts[0]).possible_kinds


def test_a_guided_counter_example_invents_both_values_and_a_swap_is_named():
    _, _, cut, bound, *_ = prompts(solve(edits.change_settings(lesson(), notation="window")))
    assert [world.skipped_value for world in cut.check(True).counter_example.worlds] == [0, 100]
    assert MistakeKind.SWAPPED in bound.check(bare([2])).possible_kinds


def test_minimax_clamps_nothing_whatever_the_setting_for_returns():
    tree = tree_of([5, [2, 9]], algorithm="minimax", returns="hard")
    filled = sit(tree)
    filled.values[(1,)] = parse_value_answer("5")
    assert [mistake.path for mistake in mark_tree(solve(tree), filled).mistakes] == [(1,)]


@pytest.mark.parametrize(
    ("typed", "sign"), [(">=5", ">="), ("=> 5", ">="), ("≥5", ">="), ("<=5", "<="), ("=< 5", "<="), ("≤5", "<=")]
)
def test_a_bound_is_read_however_it_is_typed(typed, sign):
    assert parse_value_answer(typed) == ((sign, 5),)


@pytest.mark.parametrize(("root", "values", "right"), [("max", [3, [1, 9]], "<=1"), ("min", [3, [7, 0]], ">=7")])
def test_a_cut_node_of_either_player_takes_only_its_own_sign(root, values, right):
    tree = tree_of(values, root=root)
    for sign in ("<=", ">=", "="):
        filled = sit(tree)
        filled.values[(1,)] = parse_value_answer(sign + right[2:])
        assert (not mark_tree(solve(tree), filled).mistakes) == (sign == right[:2])


@pytest.mark.parametrize(
    ("root", "values", "written", "words"),
    [
        ("max", [3, [6, 9]], "9", "You took the largest value, but MIN plays at C and takes the smallest."),
        ("min", [9, [6, 2]], "2", "You took the smallest value, but MAX plays at C and takes the largest."),
        ("max", [3, [2, 1]], "1", "1 comes from E, which is never read. The answer is C ≤ 2."),
    ],
)
def test_a_wrong_value_is_told_what_it_is(root, values, written, words):
    tree = tree_of(values, root=root)
    filled = sit(tree)
    filled.values[(1,)] = parse_value_answer(written)
    assert language("en")(mark_tree(solve(tree), filled).mistakes[0].diagnosis.words).startswith(words)


@pytest.mark.parametrize(("player", "answer"), [(Player.MAX, "α = 3."), (Player.MIN, "β = 6.")])
def test_a_wrong_end_of_the_window_is_given_its_answer(player, answer):
    tree = tree_of([3, [6, 9]], notation="window")
    filled = sit(tree)
    filled.ends[(1,), player] = 777
    assert language("en")(mark_tree(solve(tree), filled).mistakes[0].diagnosis.words).endswith(
        f"The answer is {answer}"
    )


def test_a_leaf_that_is_read_later_is_not_called_skipped():
    _, first_bound, *_ = prompts(solve(tree_of([1, 7])))
    assert language("en")(first_bound.check(bare([7])).words) == "7 comes from C, which has not been read yet."


@pytest.mark.parametrize(
    ("root", "words"), [("max", "Keep the larger of what MAX"), ("min", "Keep the smaller of what MIN")]
)
def test_the_hint_for_a_bound_is_that_of_the_player(root, words):
    _, first_bound, *_ = prompts(solve(tree_of([1, 7], root=root)))
    assert language("en")(first_bound.hints[1]).startswith(words)


@pytest.mark.parametrize(("test", "right", "wrong"), [("before", inf, 2), ("after", 2, inf)])
def test_the_window_that_a_cut_leaves_is_that_of_the_course(test, right, wrong):
    tree = tree_of([[3, 5], [2, 9]], notation="window", test=test)
    filled = sit(tree)
    assert (filled.ends[(1,), Player.MIN], mark_tree(solve(tree), filled).mistakes) == (right, [])
    filled.ends[(1,), Player.MIN] = wrong
    (mistake,) = mark_tree(solve(tree), filled).mistakes
    said = "the test comes first, so a node that stops keeps" if test == "before" else "β is updated before the test"
    assert said in language("en")(mistake.diagnosis.words)


def test_at_a_depth_limit_the_right_paper_is_that_of_the_tree_cut_off_there():
    for seed in range(60):
        tree = random_position(seed)
        plain = as_searched(tree)
        assert mark_tree(solve(tree), sit(plain)).mistakes == []
        kinds = [
            [
                mistake.diagnosis.possible_kinds
                for mistake in mark_tree(solve(each), sit(plain, MistakeKind.TOO_EARLY)).mistakes
            ]
            for each in (tree, plain)
        ]
        assert kinds[0] == kinds[1]
    assert parse_value_answer("≈ −1") == parse_value_answer("~-1") == (Relation(Sign.NONE, -1),)
