from collections import Counter
from fractions import Fraction
from math import inf

import pytest

from abgui.analysis.program_check import ProgramCheck
from abgui.analysis.program_check_words import findings
from abgui.explain.language import language
from abgui.search.solving import solve
from abgui.support.message import Refusal
from abgui.tree.edits import change_settings, rename, swap_players
from abgui.tree.names import Names
from abgui.tree.values import spell
from tests.support import chance, programs
from tests.support.trees import as_searched, lesson, random_position, random_tree, regular, tree_of

SAY = language("en")


def compared(tree, text):
    return ProgramCheck(solve(tree)).compare(text)


def said(tree, text):
    return " ".join(map(SAY, findings(solve(tree), compared(tree, text))))


def first_difference(one, other):
    if one == other:
        return None
    return next(rank for rank, (a, b) in enumerate(zip([*one, None], [*other, None], strict=False)) if a != b)


@pytest.mark.parametrize("by", ["value", "name"])
def test_it_agrees_with_faulty_programs(by):
    named = Counter()
    for seed in range(150):
        whole = [random_tree(seed, depth=4), random_position(seed), tree_of(regular([2, 2, 2, 3], seed, range(-6, 7)))]
        whole = change_settings(whole[seed % 3], range=None)
        tree, names, check = as_searched(whole), Names(whole), ProgramCheck(solve(whole))
        runs = {
            fault: [tree[leaf].value if by == "value" else names.shown(leaf) for leaf in programs.run(tree, fault)]
            for fault in (None, *programs.FAULTS, "wrong-end")
        }
        for run in runs.values():
            comparison = check.compare(" ".join(map(spell, run)))
            difference = comparison.difference
            assert (difference and difference.rank) == first_difference(run, runs[None])
            assert list(comparison.same_leaves) == [fault for fault in programs.FAULTS if runs[fault] == run]
            assert "{" not in " ".join(map(language("fr"), findings(check.trace, comparison)))
            named.update(list(comparison.same_leaves) or ["nothing"] if difference else [])
    assert min(named[each] for each in (*programs.FAULTS, "nothing")) > 10


def test_under_chance_it_agrees_with_the_books_star1():
    differed = 0
    for seed in range(80):
        tree = chance.random_chance_tree(seed, depth=3)
        theirs, names = chance.star1(swap_players(tree))[0], Names(tree)
        comparison = compared(tree, " ".join(map(names.shown, theirs)))
        assert "root" in comparison.same_leaves
        assert (comparison.difference is None) == (theirs == chance.star1(tree)[0])
        differed += comparison.difference is not None
    assert differed > 10


def test_a_large_tree_is_checked_as_a_small_one_is():
    tree = tree_of(regular([4] * 5, 3))
    for fault in programs.FAULTS:
        assert fault in compared(tree, str([tree[leaf].value for leaf in programs.run(tree, fault)])).same_leaves


# The lesson reads K L M O R S, which are worth 2 3 5 0 2 1.
@pytest.mark.parametrize(
    "printed",
    [
        "2 3 5 0 2 1",
        "[2, 3, 5, 0, 2, 1]",
        "2,3,5,0,2,1",
        "2-3-5-0-2-1",
        "2.0\r\n3.0\r\n5.0\r\n0.0\r\n2.0\r\n1.0\r\n",
        "Leaves read: 2 -> 3 -> 5 -> 0 -> 2 -> 1\nBest value: 3\n6 of 11 leaves",
        "['K', 'L', 'M', 'O', 'R', 'S']",
        "A B E K L F M C G O D I R S",
        "K=2 L=3 M=5 O=0 R=2 S=1",
        "1.1.1 1.1.2 1.2.1 2.1.1 3.1.1 3.1.2",
        "k l m o r s",
        "2 3 5 0 2 1\n3",
        "2\n3\n5\n0\n2\n1\n3\n",
        "first leaf 2\n" + "".join(f"next leaf {value}\n" for value in [3, 5, 0, 2, 1]),
        "[[[2, 3], [5, 9]], [[0], [7, 4]], [[2, 1], [5, 6]]]\n2\n3\n5\n0\n2\n1",
        "minimax: [2, 3, 5, 9, 0, 7, 4, 2, 1, 5, 6]\nalphabeta: [2, 3, 5, 0, 2, 1]",
        "names: K L M O R S\nvalues: 2 3 5 0 2 1",
        "leaf 2 leaf 3 leaf 5 leaf 0 leaf 2 leaf 1 result 3",
        "[np.int64(2), np.int64(3), np.int64(5), np.int64(0), np.int64(2), np.int64(1)]",
        "".join(f"Feuille {rank} : {value}\n" for rank, value in enumerate([2, 3, 5, 0, 2, 1], 1)),
        "".join(f"{value} is read\n" for value in [2, 3, 5, 0, 2, 1]) + "I found 3",
        "".join(f"MAX alpha=-inf beta=3\n  depth=3 leaf={value} alpha=2\n" for value in [2, 3, 5, 0, 2, 1]),
    ],
)
def test_the_leaves_are_found_however_they_are_printed(printed):
    comparison = compared(lesson(), printed)
    assert (len(comparison.read), comparison.difference) == (6, None)


@pytest.mark.parametrize("printed", ["-2.5 0.333333 inf", "−2,5 ; 1/3 ; +∞", "-2.5,0.3333333333333333,Infinity"])
def test_values_need_not_be_whole(printed):
    assert compared(tree_of([Fraction(-5, 2), Fraction(1, 3), inf]), printed).difference is None


def test_names_may_hold_spaces_and_signs():
    tree = rename(rename(tree_of([1, 2]), (0,), "go left (a+)"), (1,), "go left")
    assert compared(tree, "go left (a+), go left").difference is None
    assert list(compared(tree, "go left, go left (a+)").same_leaves) == ["order"]


@pytest.mark.parametrize(
    ("printed", "cause"),
    [
        ("", "There is no leaf in it."),
        ("nothing at all", "There is no leaf in it."),
        ("2 3\n55 0", "Line 2: “55” is neither"),
        ("2 3 5x 0", "Line 1: “5x” is neither"),
        ("K L ZZ M", "Line 1: “ZZ” is neither"),
        ("leaf 2\nleaf -3\nleaf 5\nresult 2", "Line 2: “-3” is neither"),
        ("expected: [2, 3, 5, 0, 2, 1]\ngot: [2, 3, 5, 9, 0]", "Lines 1 and 2 each start a list of leaves."),
        ('Traceback (most recent call last):\n  File "ab.py", line 2', "The program stopped on an error."),
        ("2 1e999999999", "Line 1: “1e999999999” is neither"),
    ],
)
def test_what_is_no_leaf_is_refused_with_its_place(printed, cause):
    with pytest.raises(Refusal) as refusal:
        compared(lesson(), printed)
    assert SAY(refusal.value.message).startswith(cause)


def test_the_tree_printed_first_is_not_taken_for_a_run_that_never_cuts():
    comparison = compared(
        lesson(), "Tree: [[[2, 3], [5, 9]], [[0], [7, 4]], [[2, 1], [5, 6]]]\nVisited: [2, 3, 5, 9, 0]"
    )
    assert (len(comparison.read), comparison.difference.rank, comparison.same_leaves) == (5, 3, {})
    assert list(compared(lesson(), "[2, 3, 5, 9, 0, 7, 4, 2, 1, 5, 6]").same_leaves) == ["root", "algorithm"]


def test_a_program_that_knows_no_range_is_told_that_it_has_no_bug():
    assert "That is no bug" in said(tree_of([[0, 5], [3, 9], [1, 4]], range=(0, 10)), "0 5 3 9 1")


#                E  F    G  H    I  J
SMALL = tree_of([[3, 5], [3, 9], [7, 4]])


@pytest.mark.parametrize(
    ("printed", "words"),
    [
        (
            "3 5 3 9 7 4",
            ["It reads H = 9, where the search reads I = 7.", "Each of these changes", "We skip the leaf H."],
        ),
        ("3 5 3 9 7 4", ["A tie does not cut", "set “Cut when” to “α > β”", "The root never tightens"]),
        ("3 5 3 7", ["It stops there, but the search goes on to read J = 4.", "No other", "we go on with J"]),
        ("3 3 7 4", ["It reads 3, where the search reads F = 5.", "step 2", "We go on with F"]),
        ("3 5 3 7 4 4", ["It reads J = 4, after the search has read its last leaf."]),
        (
            "4 7 9 3 5 3",
            ["It reads J = 4, where the search reads E = 3.", "are read from right to left", "“Right to left”"],
        ),
        ("3 5 3 9 7", ["MAX and MIN are swapped: here MAX plays first."]),
        ("3 5 3 7 4", ["On this tree, so would a program that misses deep cuts."]),
    ],
)
def test_the_difference_is_explained_at_the_step_that_decides_it(printed, words):
    assert [each for each in words if each not in said(SMALL, printed)] == []
