import itertools
import subprocess
import sys
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import pytest

from abgui.explain.code.any_search import code_text
from abgui.explain.code.languages import CodeLanguage
from abgui.explain.code.listing import depth_in_code, listing
from abgui.explain.code.running import is_lit, moment_of
from abgui.explain.language import language
from abgui.search.solving import solve
from abgui.search.steps import Backup, Reading
from abgui.tree.edits import change_settings, swap_players
from abgui.tree.settings import CHOICES, Settings, parse_settings
from abgui.tree.values import INF
from tests.support.chance import TWO_COINS, random_chance_tree, typed
from tests.support.games import game
from tests.support.trees import in_negamax, lesson, random_position, random_tree, regular, tree_of, with_a_window

CHOSEN = [dict(zip(CHOICES, choices, strict=True)) for choices in itertools.product(*CHOICES.values())]
EVERY_SETTING = [
    Settings(**parse_settings(each)) for each in CHOSEN if (each["cut"], each["returns"]) != ("gt", "hard")
]


def trees_under(settings):
    """With each kind of known range, and some with a first window."""
    for seed in range(15):
        tree = random_position(seed) if seed % 3 == 0 else random_tree(seed, depth=4)
        tree = replace(tree, settings=replace(settings, range=tree.settings.range, depth=tree.settings.depth))
        tree = in_negamax(tree) if settings.is_negamax else tree
        if tree.root.children:
            yield with_a_window(tree, seed) if settings.prunes and seed % 4 == 1 else tree


def run(tree):
    """Runs the copied Python. For each node, in the order that it is left: its path, its result and its variables."""
    names, paths, left, lines = {"print": lambda _: None}, {}, [], {}

    def number(node, path):
        paths[id(node)] = path
        for index, child in enumerate(node.children):
            number(child, (*path, index))

    def watch(frame, event, result):
        if frame.f_code.co_name not in ("value", "max_value", "min_value", "chance_value", "negamax"):
            return None
        if not paths:
            number(names["tree"], ())
        node = frame.f_locals["node"]
        path, is_inner = paths[id(node)], frame.f_code.co_name != "value"
        is_read = not node.children or len(path) == tree.settings.depth
        if event == "line" and (is_inner or is_read):
            lines.setdefault(path, []).append(source[frame.f_lineno - 1].strip())
        if event == "return" and (is_inner or is_read):
            left.append((path, result, dict(frame.f_locals), lines.get(path)))
        return watch

    text = code_text(tree, CodeLanguage.PYTHON, language("en"))
    source, previous = text.splitlines(), sys.gettrace()
    sys.settrace(watch)
    try:
        exec(text, names)
    finally:
        sys.settrace(previous)
    return left


@pytest.mark.parametrize("settings", EVERY_SETTING, ids=lambda each: "-".join(getattr(each, key) for key in CHOICES))
def test_the_python_reads_the_same_leaves_returns_the_same_numbers_and_runs_the_lit_lines(settings):
    say = language("en")
    for tree in trees_under(settings):
        trace, left = solve(tree), run(tree)
        read = [path for path, *_ in left if not trace.tree[path].children]
        assert read == [leaf.path for leaf in trace.leaves_read]
        functions = {function.player: function for function in listing(tree, CodeLanguage.PYTHON)}
        lit, frames = {}, {}
        for step in (step for step in trace.steps if isinstance(step, Backup | Reading)):
            moment = moment_of(step, depth_in_code(tree))
            ran, lines = moment.ran[moment.at_work], functions[moment.at_work].lines
            lit.setdefault(step.visit.path, []).extend(say(line.text) for line in lines if is_lit(line, ran))
            frames[step.visit.path] = moment.stack[-1]
        for path, result, variables, lines in left:
            assert result == variables.get("color", 1) * trace.nearest_visit(path).returned
            if not trace.tree[path].children:
                assert [line for line in lit[path] if not line.startswith(("def ", "v = -", "for "))] == lines[-2:]
            else:
                start = next(rank for rank, line in enumerate(lines) if line.startswith("for "))
                assert lit[path] == [line for line in lines[start:] if not line.startswith("for ")]
                assert (frames[path].best, frames[path].returned) == (variables["v"], result)
                assert not settings.prunes or frames[path].window == (variables["alpha"], variables["beta"])


@pytest.mark.parametrize(
    ("tree", "printed"),
    [
        (lesson(), "3"),
        (in_negamax(swap_players(lesson())), "-4"),
        (tree_of([[Decimal("0.1"), INF], [Fraction(1, 10), -INF]], range=(-INF, INF)), "0.1"),
        (tree_of(regular([1] * 100, values=[7])), "7"),
        (tree_of([None, 1]), "3"),
        (game("tictactoe", depth=2, symmetry=True), "1"),
        (change_settings(game("tictactoe", depth=4), depth=1), "4"),
        (game("tictactoe", depth=4), "3"),
        (tree_of(regular([10] * 3), algorithm="minimax"), "3"),
    ],
)
def test_the_copied_python_is_a_whole_program_with_the_tree_or_else_an_example(tree, printed):
    program = code_text(tree, CodeLanguage.PYTHON, language("fr")).encode()
    assert subprocess.run([sys.executable, "-"], input=program, capture_output=True).stdout.decode().strip() == printed


def max_function(code="en", **settings):
    text = code_text(tree_of([1, 2], **settings), CodeLanguage.PSEUDOCODE, language(code))
    return [line.strip().replace("\u00a0", " ") for line in text.split("\n\n")[1].splitlines()]


def test_the_pseudocode_follows_the_conventions():
    start = ["MAX(node, α, β)", "v ← −∞", "for each child of node", "v ← max(v, VALUE(child, α, β))"]
    assert max_function() == [*start, "α ← max(α, v)", "if α ≥ β: return v", "return v"]
    assert max_function(test="before", cut="gt") == [*start, "if v > β: return v", "α ← max(α, v)", "return v"]
    assert max_function(returns="hard", range=(0, 9))[5:] == ["if α ≥ β: return β", "if v = 9: return v", "return α"]
    assert max_function("fr", algorithm="minimax", order="rtl") == [
        "MAX(nœud)",
        "v ← −∞",
        "pour chaque fils, depuis la droite",
        "v ← max(v, VALEUR(fils))",
        "renvoyer v",
    ]


def test_with_estimates_the_pseudocode_counts_the_depth():
    text = code_text(game("tictactoe", depth=2), CodeLanguage.PSEUDOCODE, language("en"))
    assert "if the game is over: return its value\n    if d = 0: return its estimate\n    if MAX plays" in text
    assert "v ← min(v, VALUE(child, α, β, d − 1))" in text


def test_with_chance_the_python_reads_the_same_leaves_returns_the_same_numbers_and_runs_the_lit_lines():
    say = language("en")
    for seed in range(100):
        trace, left = solve(tree := random_chance_tree(seed)), run(tree)
        assert [path for path, *_ in left if not tree[path].children] == [leaf.path for leaf in trace.leaves_read]
        (*_, function), lit = listing(tree, CodeLanguage.PYTHON), {}
        for step in (step for step in trace.steps if isinstance(step, Backup) and step.visit.kind == "chance"):
            ran = moment_of(step, None).ran["chance"]
            lit.setdefault(step.visit.path, []).extend(say(line.text) for line in function.lines if is_lit(line, ran))
        for path, result, _, lines in left:
            assert result == trace.nearest_visit(path).returned
            if path in lit:  # The lines before each call are lit on the way down.
                assert lit[path] == [
                    line for line in lines[1:] if not line.startswith(("for ", "p =", "r =", "a =", "b ="))
                ]


def test_the_pseudocode_of_a_chance_node_has_the_range_in_it_and_the_plain_tree_has_none():
    text = code_text(typed(TWO_COINS, range=(-2, INF)), CodeLanguage.PSEUDOCODE, language("en"))
    assert [line.strip() for line in text.split("\n\n")[3].splitlines()] == [
        "CHANCE(node, α, β)",
        "s, r ← 0, 1",
        "for each child of node",
        "p ← its probability",
        "r ← r − p",
        "a ← (α − s) / p if r = 0, else −∞",
        "b ← (β − s − r × (−2)) / p",
        "v ← VALUE(child, a, b)",
        "s ← s + p × v",
        "if v ≤ a: return s",
        "if v ≥ b: return s + r × (−2)",
        "return s",
    ]
    assert "chance" not in code_text(lesson(), CodeLanguage.PYTHON, language("en")).lower()
