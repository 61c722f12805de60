import itertools
import random
import re
from dataclasses import replace
from fractions import Fraction

import pytest

from abgui.analysis.ordering import best_order, fewest_leaves
from abgui.analysis.what_if import case_sentences, cases
from abgui.drawing.number_line import number_line
from abgui.drawing.scene import Scene
from abgui.drawing.shapes import Rect, Text
from abgui.drawing.theme import PRINT
from abgui.exercises.marking.mark_tree import mark_tree
from abgui.exercises.marking.mistakes import MistakeKind
from abgui.explain.conventions import conventions_in_full
from abgui.explain.language import language
from abgui.explain.steps import step_text, step_title
from abgui.explain.table import trace_rows
from abgui.export.picture import picture_of
from abgui.search.solving import solve
from abgui.support.message import Refusal
from abgui.tree.edits import change_settings, set_value
from abgui.tree.navigation import leaf_paths
from abgui.tree.values import INF, parse_value
from tests.analysis.test_what_if_and_order import every_order
from tests.support import chance, textbook
from tests.support.tree_answers import sit
from tests.support.trees import random_tree, tree_of, with_a_window

EN = language("en")
NUMBER = r"([−+]?(?:∞|\d+(?:[./]\d+)?))"


def trees(count, depth=4):
    for seed in range(count):
        tree = chance.random_chance_tree(seed) if seed % 3 == 0 else random_tree(seed, depth=depth)
        if tree.root.children:
            yield with_a_window(tree, seed)


def by_the_book(tree):
    """The leaves read, the number returned, and the sign that textbooks give it."""
    read, calls = (chance.star1 if tree.has_chance else textbook.alpha_beta)(tree)
    returned, (alpha, beta) = calls[()][2], tree.settings.window
    return read, returned, "<=" if -INF < alpha >= returned else ">=" if INF > beta <= returned else "="


def texts(tree):
    trace = solve(tree)
    return [EN(step_text(trace, step)) for step in trace.steps]


def test_the_search_reads_and_returns_what_the_textbook_does_and_its_sign_is_true():
    signs = set()
    for tree in trees(600):
        trace, (read, returned, sign), true = solve(tree), by_the_book(tree), chance.expectiminimax(tree)
        assert ([leaf.path for leaf in trace.leaves_read], trace.result) == (read, (sign, returned))
        assert {"=": true == returned, "<=": true <= returned, ">=": true >= returned}[sign]
        player = tree.player(())
        if player == "chance" or sign == {"max": "<=", "min": ">="}[player]:
            assert trace.best_line == ()
        else:  # The move chosen is at least as good as the number returned.
            move = chance.expectiminimax(tree, trace.best_line[:1])
            assert move >= returned if player == "max" else move <= returned
        signs.add(sign)
    assert len(signs) == 3


def test_every_step_can_be_said_and_drawn_and_no_player_is_credited_with_the_window():
    credited = 0
    for tree in trees(240):
        trace, read = solve(tree), set()
        paths = {trace.names.shown(path): path for path, _ in tree.root.walk()}
        trace_rows(trace)
        for step in trace.steps:
            read = {leaf.path for leaf in trace.leaves_read if leaf.start <= step.number}
            said = language("fr")([step_title(trace, step), step_text(trace, step)])
            text = EN(step_text(trace, step))
            assert "{" not in said + text
            assert "starts at −∞" not in text or tree.settings.notation == "bounds"
            number_line(trace, step, PRINT, EN, Rect(0, 0, 330, 98))
            held = re.findall(
                rf"At (\w+), (MAX|MIN) (?:is already sure of|can already [a-z ]+|already has) {NUMBER}", text
            )
            held += [
                (node, player, value)
                for value, node, player in re.findall(rf"= {NUMBER} is inherited from (\w+), where (...)", text)
            ]
            for node, player, value in held:
                assert chance.interval(tree, paths[node], read)[player == "MIN"] == parse_value(value), text
                credited += 1
            for letter, value in re.findall(rf"first window(?:’s| has) ([αβ]) = {NUMBER}", text):
                assert tree.settings.window["αβ".index(letter)] == parse_value(value), text
        for path in paths.values():
            EN(Scene(tree, trace.names, PRINT, EN, trace, trace.last).about(path))
    assert credited > 50


def test_the_window_that_the_result_proposes_finds_the_value():
    proposed = 0
    for tree in trees(300):
        if found := re.search(rf"run it again from \({NUMBER}, {NUMBER}\)", texts(tree)[-1]):
            again = change_settings(tree, window=tuple(map(parse_value, found.groups())))
            assert by_the_book(again)[1:] == (chance.expectiminimax(tree), "=")
            proposed += 1
    assert proposed > 100


LOW, INSIDE, HIGH = [[3, 12], [2, 20]], [[11, 12], [8, 20]], [[15, 17], [18, 20]]


@pytest.mark.parametrize(
    ("values", "settings", "words"),
    [
        (LOW, {}, "The first window has α = 9, so lower values do not matter."),
        (LOW, {"notation": "window"}, "α = 9 comes from the first window. As α ≥ β, we cut."),
        (
            LOW,
            {},
            "returns 3, which is not above α = 9: it fails low. That only tells us that the root A is worth at most 3.",
        ),
        (LOW, {}, "so the search chooses none. For the search to find the value, run it again from (−∞, 4)."),
        (LOW, {"returns": "hard"}, "worth at most 9. The leaves read happen to tell more: A ≤ 3."),
        (INSIDE, {}, "The root A is worth 11. That is inside the first window, (9, 14)"),
        (INSIDE, {}, "At A, MAX is already sure of 11 by playing B"),
        (HIGH, {}, "it fails high. That only tells us that the root A is worth at least 15."),
        (HIGH, {}, "For MAX, B is enough to reach that end of the window. Another move may be better still."),
    ],
)
def test_the_words_give_the_window_as_the_reason_and_say_what_a_failure_means(values, settings, words):
    assert words in " ".join(texts(tree_of(values, window=(9, 14), **settings)))


def test_a_sheet_states_the_window_in_both_notations_and_minimax_ignores_it():
    for notation in ("bounds", "window"):
        stated = EN(conventions_in_full(tree_of(LOW, window=(9, 14), notation=notation)))
        assert ("(9, 14)" in stated, "−∞" in stated) == (True, False)
    assert texts(tree_of(LOW, window=(9, 14), algorithm="minimax")) == texts(tree_of(LOW, algorithm="minimax"))


def test_every_picture_names_the_window_and_the_arrow_of_its_cut_says_why():
    trace = solve(tree_of(LOW, window=(9, 14)))
    blank = Scene(trace.tree, trace.names, PRINT, EN)
    at_the_cut = replace(blank, trace=trace, number=trace.cuts[0].number)
    labels = [
        [shape.text for shape in picture_of(scene).shapes if isinstance(shape, Text)] for scene in (blank, at_the_cut)
    ]
    assert "first window (9, 14)" in labels[0]
    assert {"first window (9, 14)", "3 is outside the window"} <= set(labels[1])


@pytest.mark.parametrize(
    ("settings", "words"),
    [({"window": (14, 9)}, "14 is not below 9"), ({"window": (9, 14), "range": (0, 9)}, "No value of the known range")],
)
def test_a_window_that_can_hold_no_value_is_refused(settings, words):
    with pytest.raises(Refusal) as caught:
        tree_of(LOW, **settings)
    assert words in EN(caught.value.message)


def test_what_if_agrees_with_trying_values():
    for seed, tree in enumerate(trees(240, depth=3)):
        paths = leaf_paths(tree)
        leaf = random.Random(seed).choice(paths)
        found = cases(tree, leaf)
        assert "{" not in language("fr")(case_sentences(tree, leaf, found))
        ends = [*tree.settings.window, *(tree[path].value for path in paths), *(case.low for case in found)]
        marks = {Fraction(end) for end in ends if abs(end) != INF}
        for value in filter(tree.settings.allows, {mark + Fraction(step, 99) for mark in marks for step in (-1, 0, 1)}):
            (case,) = (case for case in found if case.holds(value))
            read, returned, sign = by_the_book(set_value(tree, leaf, value))
            assert (case.root_at(value), case.sign, [paths[each] for each in case.leaves_read]) == (
                returned,
                sign,
                read,
            )


def test_the_best_order_reads_as_few_leaves_as_any_order():
    small = (tree for seed in range(3000) if 4 <= (tree := random_tree(seed, depth=4)).root.leaves <= 7)
    for seed, tree in enumerate(itertools.islice(small, 120)):
        tree = change_settings(with_a_window(tree, seed), cut="ge")
        fewest = min(len(textbook.alpha_beta(replace(tree, root=root))[0]) for root in every_order(tree.root))
        assert (len(textbook.alpha_beta(best_order(tree))[0]), fewest_leaves(tree)) == (fewest, fewest)


def test_practice_takes_the_textbooks_paper_and_can_word_any_other():
    for tree in (tree for tree in trees(150) if not tree.has_chance):
        trace = solve(tree)
        assert mark_tree(trace, sit(tree)).wrong == 0
        papers = [
            sit(change_settings(tree, window=None)),
            sit(tree, MistakeKind.TOO_EARLY),
            sit(tree, MistakeKind.NOT_HANDED_DOWN),
        ]
        for mistake in (mistake for paper in papers for mistake in mark_tree(trace, paper).mistakes):
            assert "{" not in EN(mistake.diagnosis.words)
            assert "rests on a tie" not in EN(mistake.diagnosis.words) or tree.settings.cut == "gt"


def test_a_student_who_ignores_the_window_is_told_of_it():
    tree = tree_of(LOW, window=(9, 14), notation="window")
    first = mark_tree(solve(tree), sit(change_settings(tree, window=None))).mistakes[0]
    assert "first window" in EN(first.diagnosis.words)


def test_a_failed_search_does_not_say_that_a_leaf_which_decides_the_true_value_cannot_matter():
    tree = change_settings(tree_of([[10, 12, 11], [15, 16, 18], [20, 20, 20]]), window=(9, 14))
    (said,) = map(EN, case_sentences(tree, (2, 0), cases(tree, (2, 0))))
    assert ("no value of it matters" in said, "this search finds the same" in said) == (False, True)


def test_a_bound_that_leaves_the_window_alone_is_said_to_lie_on_its_true_side():
    tree = change_settings(tree_of([[10, 12, 11], [15, 16, 18], [2, 7, 20]]), window=(9, 14), notation="window")
    trace = solve(tree)
    assert "C ≤ 15. That is not below the first window’s β" in EN(step_text(trace, trace.steps[11]))
