"""Words that could be true, and still mislead."""

import pytest

from abgui.explain.language import language
from abgui.explain.payoffs import walkthrough_of
from abgui.export.request import ExportRequest
from abgui.export.solution import Solution
from abgui.formats.reading import read_any
from abgui.formats.writing import write_as
from abgui.gui.document.files import EXAMPLES, example
from abgui.resources import resource
from abgui.tree.edits import change_settings, swap_players
from tests.support.chance import typed
from tests.support.commands import abgui
from tests.support.games import game
from tests.support.trees import in_negamax, tree_of

english = language("en")


def told(tree):
    steps = walkthrough_of(tree).worded_steps()
    return [(english(step.title).replace("\xa0", " "), english(step.text).replace("\xa0", " ")) for step in steps]


def test_the_number_that_fail_hard_returns_is_taken_up_in_the_next_step():
    steps = told(tree_of([6, [[[4, 9], 7], 8]], notation="window", returns="hard"))
    assert steps[7][1].endswith("Fail-hard makes F return α = 6.")
    assert "F returned 6, only the α it was given: the window stays (6, +∞)." in steps[8][1]


@pytest.mark.parametrize("notation", ["bounds", "window"])
def test_the_sum_behind_a_cut_is_written_once_and_no_step_has_ten_sentences(notation):
    texts = [text for _, text in told(change_settings(example("bounded-chance", english), notation=notation))]
    assert sum("0.5 × 2 + 0.5 × 10 = 6" in text for text in texts) == 1
    assert max(text.count(". ") + 1 for text in texts[1:]) <= 8


def test_the_sign_for_an_estimate_marks_every_estimate_and_nothing_else():
    assert [title for title, _ in told(game("tictactoe", depth=2, symmetry=True))[-3:]] == [
        "D ≈ 1",
        "A ≈ 1",
        "Result: A ≈ 1",
    ]
    assert not any("≈" in title + text for title, text in told(example("expectimax", english)))


def test_a_stop_on_the_known_range_is_named_after_neither_letter():
    titles = [title for title, _ in told(tree_of([[0, 5], [2, 0, 9]], range=(0, 9)))]
    assert [title for title in titles if "skip" in title] == [
        "Cut at B, by the known range: skip E",
        "α cut at C: skip H",
    ]


@pytest.mark.parametrize("suffix", [".abtree", ".txt", ".dot"])
def test_a_probability_stays_as_it_was_typed(suffix):
    assert b"2/36" in write_as(typed("chance((2/36, 1), (34/36, 0))"), suffix).data
    tree = read_any(write_as(typed("chance(2/36: 1, 34/36: 0)"), suffix).data).tree
    assert "2/36 × 1 + 34/36 × 0 = 1/18" in told(tree)[-2][1]
    reduced = typed("chance(1/18: 1, 17/18: 0)")
    assert not reduced.same_as(tree)


@pytest.mark.parametrize(
    "text",
    ["[2/4, 1]", "[[2/4, 1], [3]]", "A: 2/4, 1", "A\n  2/4\n  1", "max(2/4, 1)", "2/4 1 3 5\ndepth = 2", "[x: 2/4, 1]"],
)
def test_a_value_is_still_reduced(text):
    assert b'"1/2"' in write_as(read_any(text.encode()).tree, ".abtree").data


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_solution_says_each_convention_once(name):
    solution = Solution(ExportRequest(example(name, english), english))
    sentences = english(solution.conventions).split(". ")
    assert not any(sentence in english(solution.parts[0].steps[0].text) for sentence in sentences if sentence)


def test_the_lessons_file_is_in_no_language():
    assert abgui("solve", resource("examples", "lesson.abtree"), "--lang", "en").stdout.startswith("Bounds")


def test_the_window_to_try_next_finds_the_value_under_negamax_with_min_first():
    tree = in_negamax(swap_players(tree_of([[-9, -8], [-7, -6]], window=(-5, -3))))
    assert told(tree)[-1][1].count("from (7, +∞). A first window is set from MAX’s side, where that is (−∞, −7).") == 1
    assert "The root A is worth 8." in told(change_settings(tree, window=(-float("inf"), -7)))[-1][1]
