"""Sentences that come in a MAX form and a MIN form. Each is written out for both, so that no swap goes unseen."""

import pytest

from abgui.explain.description import about_node
from abgui.explain.language import language
from abgui.explain.steps import step_text, step_title
from abgui.search.solving import solve
from abgui.tree.values import INF
from tests.support.trees import tree_of

WINDOW = {"notation": "window"}
BEFORE = WINDOW | {"test": "before"}
DEEP = [5, [[[4, 9], 7], 8]]


def negated(values):
    return [negated(each) for each in values] if isinstance(values, list) else -values


def all_that_is_said(tree):
    trace = solve(tree)
    said = [words(trace, step) for step in trace.steps for words in (step_title, step_text)]
    said += [about_node(tree, trace.names, trace, trace.last, path, hidden=False) for path, _ in tree.root.walk()]
    return " ".join(map(language("en"), said))


@pytest.mark.parametrize(
    ("values", "settings", "for_max", "for_min"),
    [
        ([4, 1], {}, "MAX’s turn, so we bring up the largest", "MIN’s turn, so we bring up the smallest"),
        ([4, 1], {}, "MAX is sure of at least 4 here: α ≥ 4", "MIN can hold the score to −4 or less here: β ≤ −4"),
        ([4, 1], {}, "in the hope of a larger value", "in the hope of a smaller value"),
        ([4, 1], {}, "worth 1, which is worse for MAX than the 4", "worth −1, which is worse for MIN than the −4"),
        ([INF, 1], {}, "No value is above +∞", "No value is below −∞"),
        ([3, [1, 9]], {}, "α cut at C: skip E", "β cut at C: skip E"),
        ([3, [1, 9]], {}, "MAX will therefore not play C", "MIN will therefore not play C"),
        ([3, [1, 9]], {}, "MAX prefers the 3 from B", "MIN prefers the −3 from B"),
        ([3, [1, 9]], {}, "MAX gets 3. MIN has no move", "MIN gets −3. MAX has no move"),
        ([3, 1], {}, "MIN never plays, so there is no β", "MAX never plays, so there is no α"),
        ([3, 1], WINDOW, "MIN never plays, so β stays +∞", "MAX never plays, so α stays −∞"),
        ([[3, 4], 1], {}, "MAX gets at least 3 whatever MIN replies", "MIN holds the score to −3 or less whatever MAX"),
        ([3, [3, 9]], {}, "For MAX, C is no better than B", "For MIN, C is no better than B"),
        (
            [3, [1, 9]],
            {},
            "The α cut at C skipped it at step 4: C ≤ 1, while MAX already had α ≥ 3 at A.",
            "The β cut at C skipped it at step 4: C ≥ −1, while MIN already had β ≤ −3 at A.",
        ),
        (DEEP, {}, "A ceiling promises MAX nothing", "A floor promises MIN nothing"),
        (DEEP, {}, "7, and no earlier child can be worth more", "−7, and no earlier child can be worth less"),
        (DEEP, {}, "At A, MAX is already sure of 5", "At A, MIN can already hold the score to −5"),
        (DEEP, {}, "MAX thus has no reason to let the game reach F", "MIN thus has no reason to let the game reach F"),
        (
            [3, [1, 9]],
            WINDOW,
            "window of A: α = 3 and β = +∞. Here only β can move, and only down.",
            "window of A: α = −∞ and β = −3. Here only α can move, and only up.",
        ),
        ([3, [1, 9]], WINDOW, "Down to C with (3, +∞)", "Down to C with (−∞, −3)"),
        ([3, [1, 9]], WINDOW, "It received the window (3, +∞)", "It received the window (−∞, −3)"),
        ([3, [1, 9]], WINDOW, "α = 3 is inherited from A, where MAX", "β = −3 is inherited from A, where MIN"),
        ([3, [1, 9]], WINDOW, "C ≤ 1, while α = 3 was inherited from A.", "C ≥ −1, while β = −3 was inherited from A."),
        ([3, [1, 9]], WINDOW | {"returns": "hard"}, "makes C return α = 3", "makes C return β = −3"),
        ([3, [1, 9]], BEFORE, "As v ≤ α, we cut before β is updated", "As v ≥ β, we cut before α is updated"),
        ([3, [1, 9]], BEFORE | {"cut": "gt"}, "As v < α, we cut", "As v > β, we cut"),
        (
            [3, [3, 9]],
            BEFORE | {"cut": "gt"},
            "As v only ties with α, there is no cut",
            "As v only ties with β, there is no cut",
        ),
        ([4, 1], BEFORE, "As v < β, there is no cut. α rises", "As v > α, there is no cut. β falls"),
        ([3, [9, 1]], BEFORE, "C stops before β is updated", "C stops before α is updated"),
        (DEEP, WINDOW, "D, the nearest MAX node, did not", "D, the nearest MIN node, did not"),
    ],
)
def test_a_tree_and_its_mirror_get_each_their_own_words(values, settings, for_max, for_min):
    assert for_max in all_that_is_said(tree_of(values, **settings))
    assert for_min in all_that_is_said(tree_of(negated(values), root="min", **settings))


@pytest.mark.parametrize("root", ["max", "min"])
def test_better_leaves_are_spoken_of_only_when_there_are_some(root):
    assert "can steer" not in all_that_is_said(tree_of([4, 1], root=root))
