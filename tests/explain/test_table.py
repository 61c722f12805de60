from abgui.explain.language import language
from abgui.explain.table import TRACE_COLUMNS, trace_rows
from abgui.search.solving import solve
from abgui.tree import edits
from tests.support import textbook
from tests.support.trees import random_tree, tree_of


def rows(tree):
    return [[language("en")(cell) for cell in row] for row in trace_rows(solve(tree))]


def test_in_bounds_notation_each_bound_is_under_its_letter_with_its_node():
    assert [language("en")(column) for column in TRACE_COLUMNS] == ["Step", "Node", "α", "β", "Value", "Cut made"]
    assert rows(tree_of([[3, 5], [2, 9]])) == [
        ["2", "B", "−∞", "≤ 3", "≤ 3", ""],
        ["4", "B", "−∞", "≤ 3", "3", ""],
        ["5", "A", "≥ 3", "+∞", "≥ 3", ""],
        ["7", "C", "≥ 3 at A", "≤ 2", "≤ 2", "α cut: G"],
        ["8", "A", "≥ 3", "+∞", "3", ""],
    ]


def test_minimax_has_neither():
    assert rows(tree_of([4, 1], algorithm="minimax")) == [
        ["2", "A", "–", "–", "≥ 4", ""],
        ["4", "A", "–", "–", "4", ""],
    ]


def test_in_window_notation_a_nodes_last_row_has_the_textbooks_window():
    for seed in range(300):
        tree = edits.change_settings(random_tree(seed), algorithm="alphabeta", notation="window")
        last = {node.path: (alpha, beta) for _, node, alpha, beta, _, _ in trace_rows(solve(tree))}
        assert last == {path: window for path, (_, window, _) in textbook.alpha_beta(tree)[1].items()}
