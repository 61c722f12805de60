from collections import Counter
from fractions import Fraction
from math import inf

import pytest

from abgui.analysis.program_check import ProgramCheck, findings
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


def minimax(node, best=max, other=min):
    return best(minimax(child, other, best) for child in node.children) if node.children else node.value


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
            comparison = check.compare("leaf " * (len(run) == 1) + " ".join(map(spell, run)))  # or it may be a result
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
        "1. 2\n2. 3\n3. 5\n4. 0\n5. 2\n6. 1",
        "depth,leaf\n3,2\n3,3\n3,5\n3,0\n3,2\n3,1",
        "".join(f"leaf {value} [-inf, inf]\n" for value in [2, 3, 5, 0, 2, 1]),
        "Leaves: [2,3,5,9,0,7,4,2,1,5,6]\nVisited: [2. 3. 5. 0.\n 2. 1.]\nPruned: 9 7 4 5 6\nTime: 0.01 s",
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
        ("2\n55\n0", "Line 2: “55” is neither"),
        ("2 3 5x 0", "Line 1: “5x” is neither"),
        ("K L ZZ M", "Line 1: “ZZ” is neither"),
        ("leaf 2\nleaf -3\nleaf 5\nresult 2", "Line 2: “-3” is neither"),
        ('Traceback (most recent call last):\n  File "ab.py", line 2', "The program stopped on an error."),
        ("2 1e999999999", "Line 1: “1e999999999” is neither"),
    ],
)
def test_what_is_no_leaf_is_refused_with_its_place(printed, cause):
    with pytest.raises(Refusal) as refusal:
        compared(lesson(), printed)
    assert SAY(refusal.value.message).startswith(cause)


@pytest.mark.parametrize(
    ("heading", "line"),
    [
        ("", "{rank}. {value}"),
        ("", "{rank}) {name}"),
        ("", "Leaf #{rank} = {value}"),
        ("", "Step {rank}: leaf {value} (alpha: -inf, beta: 3)"),
        ("", "Leaf at depth 3: {value}"),
        ("", "depth=3 value={value}"),
        ("", "Feuille visitée : {value},000000"),
        ("", "leaf {value}\nMAX returns 4\nMIN returns 4"),
        ("depth,leaf", "3,{value}"),
        ("feuille profondeur", "{value} 3"),
        ("| # | depth | value |\n|---|---|---|", "| {rank} | 3 | {value} |"),
    ],
)
def test_a_layout_is_read_alike_whether_the_run_is_right_or_wrong(heading, line):
    for seed in range(12):
        tree = tree_of(regular([2, 2, 3], seed, range(10)))
        check, names, value = ProgramCheck(solve(tree)), Names(tree), minimax(tree.root)
        for fault in (None, "order", "parent-only", "wrong-end"):
            run = programs.run(tree, fault)
            fields = [
                {"rank": at, "value": tree[leaf].value, "name": names.shown(leaf)} for at, leaf in enumerate(run, 1)
            ]
            comparison = check.compare("\n".join([heading, *map(line.format_map, fields), f"Value: {value}"]))
            found = [item.text.removesuffix(".000000") for item in comparison.read]
            assert found == [str(each["name" if "{name}" in line else "value"]) for each in fields]
            assert comparison.result_agrees


@pytest.mark.parametrize(
    ("printed", "words"),
    [
        ("expected: [2, 3, 5, 0, 2, 1]\ngot: [2, 3, 5, 9, 0]", "“2 3 5 0 2 1” (line 1) or “2 3 5 9 0” (line 2)."),
        ("expected: 2 3 5 0 2 1\ngot: 2 3 5 9 0 7 4 2 1 5 6", "(line 1) or “2 3 5 9 0 7 4 2 1 5 6” (line 2)."),
        ("names: K L M O R S\nvalues: 2 3 5 9", "“K L M O R S” (line 1) or “2 3 5 9” (line 2)."),
        ("3,2\n3,3\n3,5\n3,0\n3,2\n3,1", "“3 3 3 3 3 3” (lines 1 to 6) or “2 3 5 0 2 1” (lines 1 to 6)."),
        ("2 3\n55 0", "“2 55” (lines 1 to 2) or “3 0” (lines 1 to 2)."),
        ("Leaf 0: value 2\nLeaf 1: value 3\nLeaf 4: value 0", "“0 1 4” (lines 1 to 3) or “2 3 0”"),
        ("leaf 2\nleaf 3\nleaf 5\nleaf 9 pruned", "or “9” (line 4)."),
        ("2 3 5 cut 0 cut 2 1", "“2 3 5” (line 1) or “2 1” (line 1)."),
        ("2 3 5 0 2 1\nErgebnis: 99", "Line 2: “99” could be"),
        ("2 3 5 0 2 1\n99", "Line 2: “99” could be"),
        ("2 3 5 0 2\n1", "Line 2: “1” could be"),
        ("K L M O R S -> 99", "Line 1: “99” could be"),
        ("2 3 5 0 2 1\nExpected value: 3\nActual value: 99", "Line 3: “99” could be"),
        ("leaf 2\nreturn 2\nleaf 3\nreturn 3\nreturn 99", "Line 5: “99” could be"),
        ("Initial value: -inf\n2 3 5 0 2 1", "Line 1: “-inf” could be"),
        ("3", "Line 1: “3” could be"),
    ],
)
def test_what_has_two_readings_is_refused_with_its_lines(printed, words):
    with pytest.raises(Refusal) as refusal:
        compared(lesson(), printed)
    assert words in SAY(refusal.value.message)


@pytest.mark.parametrize(
    "label", ["Optimal value:", "Result:\n", "Valeur :", "Alpha-beta pruning result =", "Best move: B, score"]
)
@pytest.mark.parametrize(
    ("result", "is_right"),
    [("3", True), ("3.00", True), ("99", False), ("5", False), ("3.4", False), ("-inf", False), ("None", False)],
)
def test_a_printed_result_is_checked(label, result, is_right):
    for printed in (f"2 3 5 0 2 1\n{label} {result}", f"{label} {result}\nRead: K L M O R S"):
        comparison = compared(lesson(), printed)
        assert (comparison.agrees, comparison.result_agrees, comparison.difference) == (is_right, is_right, None)


@pytest.mark.parametrize(("result", "is_right"), [("0.33", True), ("0,333333", True), ("0.34", False), ("0", False)])
def test_a_result_may_be_rounded(result, is_right):
    assert compared(tree_of([-1, Fraction(1, 3)]), f"-1 1/3\nResult: {result}").agrees == is_right


def test_a_cause_is_only_possible_and_the_result_can_rule_it_out():
    never_cuts = "2 3 5 9 0 7 4 2 1 5 6"
    assert "MAX and MIN may be swapped" in said(lesson(), never_cuts)
    assert list(compared(lesson(), f"{never_cuts}\nResult: 3").same_leaves) == ["algorithm"]
    assert list(compared(lesson(), f"{never_cuts}\nResult: 4").same_leaves) == ["root"]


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
        ("3 5 3 9 7 4", ["might not cut on a tie", "set “Cut when” to “α > β”", "The root might never tighten"]),
        ("3 5 3 7", ["It stops there, but the search goes on to read J = 4.", "No other", "we go on with J"]),
        ("3 3 7 4", ["It reads 3, where the search reads F = 5.", "step 2", "We go on with F"]),
        ("3 5 3 7 4 7", ["It reads I = 7, after the search has read its last leaf."]),
        (
            "4 7 9 3 5 3",
            [
                "It reads J = 4, where the search reads E = 3.",
                "may be reading children from right to left",
                "“Right to left”",
            ],
        ),
        ("3 5 3 9 7", ["MAX and MIN may be swapped: here MAX plays first."]),
        ("3 5 3 7 4", ["On this tree, so would a program that misses deep cuts."]),
    ],
)
def test_the_difference_is_explained_at_the_step_that_decides_it(printed, words):
    assert [each for each in words if each not in said(SMALL, printed)] == []


def test_a_result_at_the_end_of_the_leaves_line_is_no_leaf_read_twice():
    comparison = compared(tree_of([[3, 12, 8], [2, 4, 6], [14, 5, 2]]), "3 12 8 2 14 5 2 3")
    assert (comparison.agrees, len(comparison.read)) == (True, 7)


WITH_LOSSES = [[4, -7], [-9, 7], [5, 6]]


@pytest.mark.parametrize("depth", ["n/a", "NA", "", "-", "unknown"])
def test_a_leaf_counts_though_its_row_has_no_depth(depth):
    tree = tree_of(WITH_LOSSES)
    assert compared(tree, f"depth,leaf\n2,4\n{depth},-7\n2,-9\n2,cut\n2,5\n2,6\nresult,5").agrees
    assert not compared(tree, f"depth,leaf\n2,4\n2,-7\n2,-9\n{depth},7\n2,5\n2,6").agrees


@pytest.mark.parametrize("leaf", ["(7)", "oops"])
def test_a_row_whose_leaf_cannot_be_read_is_refused(leaf):
    with pytest.raises(Refusal) as refused:
        compared(tree_of(WITH_LOSSES), f"depth,leaf\n2,4\n2,{leaf}\n2,-9\n2,5\n2,6")
    assert SAY(refused.value.message).startswith(f"Line 3: “{leaf}” is neither")
