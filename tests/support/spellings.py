"""One table of typed answers with their verdicts, for Python, the practice page and Moodle alike."""

from decimal import Decimal
from fractions import Fraction
from math import inf
from typing import NamedTuple

from abgui.tree.edits import change_settings
from abgui.tree.players import Player
from tests.support.chance import typed
from tests.support.sheets import asked
from tests.support.trees import tree_of


class Row(NamedTuple):
    tree: object
    question: object
    right: list
    wrong: list
    blank: object = None  # a node's path, or its path and a player
    too_rare_for_moodle: tuple = ()  # They are right, but Moodle only knows the spellings that it is given.


def value(tree, right, wrong, rare=()):
    return Row(tree, asked("value"), right, wrong, too_rare_for_moodle=rare)


# B = 3. C stops at F = 2, and skips G.
SMALL = tree_of([[3, 5], [2, 9]])
# B = 3. F = 2, so C stops and G is never visited.
DEEP = tree_of([[3, 5], [[1, 2], [9, 4]]])
# B = 4. The chance node C has read 0 and 0, and stops: 0 ≤ C ≤ 10/3 < 4.
STAR = change_settings(typed("max(min(4, 5), chance(0, 0, 9))"), range=(0, 10))
# The chance node C has read −20 and −4, and stops: −44/3 ≤ C ≤ −4/3.
TWO_SIDED = change_settings(typed("max(min(4, 5), chance(-20, -4, 9))"), range=(-20, 20))
ESTIMATED = typed('{"children": [{"estimate": 1}, {"estimate": -2}]}')
WITH_X = tree_of([[3, 5], [None, 9]])
X_FOR_F = asked("unknown", leaf=(1, 0), skipped=(1, 1))

TABLE = [
    value(
        tree_of([11, 2]), ["11", "A=11", "a = 11", "+11", "= 11", "11,0", "11.0"], ["11/2", "1,1", "1", "≥11", "B=11"]
    ),
    value(tree_of([-3, -9]), ["-3", "−3", "A = −3", "-3.0"], ["3", "-3/2"], ["- 3", "–3", "root = -3", "-6/2"]),
    value(tree_of([0, -4]), ["0", "0,0"], ["0,1", "-4"], ["-0", "0/7"]),
    value(tree_of([Decimal("3.5")]), ["7/2", "3,5", "A = 3,5", "+3.5"], ["7", "3", "3.49999999999999999999"], ["≈3.5"]),
    value(tree_of([Fraction(-5, 2)]), ["-2,5", "−2.5", "-5/2"], ["2,5", "-2", "-2.51"], ["-10/4", " -25e-1 ", "-2.50"]),
    value(tree_of([10**17 + 1]), [str(10**17 + 1)], [str(10**17)]),
    value(tree_of([inf, 1]), ["inf", "+∞", "Infini", "oo"], ["-inf", "-oo", "1e999"], ["+ infinity"]),
    value(tree_of([Fraction(1, 3)]), ["1/3"], ["0.33"]),  # Without chance, nothing is rounded.
    value(typed("chance(0, 0, 1)"), ["1/3", "0.33", "0.333", "0,3333", "0.33333", "A ≈ 0.33"], ["0.3", "0.334", "0"]),
    value(
        typed("max(chance(7, 8, 8), 2)"),
        ["23/3", "7,67", "7.667", "≈ 7.67", "23/3 (≈ 7.67)", "23/3 ≈ 7.67"],
        ["7.7", "7.66", "8", "23", "23/3 (≈ 9)"],
        ["7.666666666666667"],
    ),
    value(ESTIMATED, ["1", "≈1", "≈ 1", "A ≈ 1", "A=1"], ["≈ 2"], ["~1"]),
    Row(SMALL, asked("best-order"), ["3", "= 3"], ["4", "3/4"]),
    Row(
        SMALL,
        asked("values"),
        ["<=2", "≤ 2", "C ≤ 2", "c<=2", "β ≤ 2"],
        ["< 2", "2", "=2", ">=2", "<=3", "≥0 ≤2", "-", "α ≤ 2", "F ≤ 2"],
        (1,),
        ("=< 2,0", "2 >= C", "]-inf ; 2]", "b<=2"),
    ),
    Row(SMALL, asked("values"), ["3", "= 3", "B = 3", "3,0"], ["<=3", ">=3", "5"], (0,), ("≥3 ≤3",)),
    Row(SMALL, asked("values", settings={"returns": "hard"}), ["<=2", "<=3"], ["3", "<=4"], (1,)),
    Row(DEEP, asked("values"), ["-", "–"], ["9", ">=9", "0"], (1, 1)),
    Row(
        STAR,
        asked("values"),
        ["≤ 10/3", "0 ≤ C ≤ 10/3", "<=3.33", "0<=C<=3,333"],
        ["≥ 0", "1 ≤ C ≤ 10/3", "< 10/3", "10/3", "≤ 3.3"],
        (1,),
        ("[0 ; 10/3]", "≤ 10/3 ≥ 0", "C ≥ 0 and C ≤ 3.33"),
    ),
    Row(
        TWO_SIDED,
        asked("values"),
        ["≤ −4/3", "−44/3 ≤ C ≤ −4/3", "-20 <= C <= -4/3", "≥-14.67 ≤-1.33"],
        ["≥ −44/3", "−14 ≤ C ≤ −4/3"],
        (1,),
        ("-14.67 ≤ C ≤ -4/3",),
    ),
    Row(SMALL, asked("windows"), ["3", "α = 3", "≥3", "α ≥ 3"], ["≤3", ">3", "2", "-", "β = 3"], ((1,), Player.MAX)),
    Row(SMALL, asked("windows"), ["-inf", "−∞", "α = −∞", "-oo"], ["inf", "0"], ((0,), Player.MAX)),
    Row(
        WITH_X,
        X_FOR_F,
        ["x<=3", "X ≤ 3", "3>=x", "<= 3", "x <=3", "]-inf, 3]", "]−∞ ; 3]", "(-∞,3]", "x ∈ ]-oo;3]"],
        ["x<3", "3", "none", "all", "x>=3", "]-inf, 3[", "y <= 3", "x<=3 or x>5"],
        too_rare_for_moodle=("x in ]-oo;3]", "-inf < x <= 3"),
    ),
    Row(
        change_settings(WITH_X, range=(0, 10)),
        X_FOR_F,
        ["x<=3", "0 ≤ x ≤ 3", "[0 ; 3]", "x ∈ [0,3]"],
        ["0<x<=3", "]0;3]", "any x"],
        too_rare_for_moodle=("x >= 0 and x <= 3",),
    ),
    Row(SMALL, asked("unknown", leaf=(1, 0), skipped=(0, 1)), ["none", "aucune", "no x", "∅"], ["all", "x<=3"]),
    Row(tree_of([[3, 5], [2, 9, 4]]), asked("unknown", leaf=(1, 1), skipped=(1, 2)), ["all", "tout x"], ["none"]),
]

# The page asks for these by taps. H, I and J are under C; the search reads E F G H K L M.
NINE = tree_of([[3, 8, 5], [2, 9, 6], [7, 4, 6]])
LISTS = [
    Row(NINE, asked("skipped"), ["I J", "j, i", "IJ", "I;J"], ["I", "H I J", "-", "Z"], None, ("I and J", "I · J")),
    Row(tree_of([[3, 5], [9, 4]]), asked("skipped"), ["-", "none", "aucune feuille"], ["G"]),
    Row(SMALL, asked("read"), ["D E F", "d,e,f", "DEF", "D-E-F"], ["E D F", "D E F G", "D E"], None, ("D → E → F",)),
]


def verdicts(row, *, in_moodle=False):
    rare = {} if in_moodle else dict.fromkeys(row.too_rare_for_moodle, True)
    return dict.fromkeys(row.right, True) | dict.fromkeys(row.wrong, False) | rare
