"""Every number that negamax states or draws, against a negamax of the tests' own."""

import json
import re
from dataclasses import replace
from math import inf

import pytest

from abgui.cli.solve_output import json_report
from abgui.explain.description import about_node
from abgui.explain.language import language
from abgui.explain.payoffs import walkthrough_of
from abgui.explain.steps import step_text, step_title
from abgui.explain.table import trace_columns, trace_rows
from abgui.formats.tree_reader import read_tree
from abgui.formats.tree_writer import write_tree
from abgui.search import Backup, Descent, Reading
from abgui.search.solving import solve
from abgui.support.message import Refusal
from abgui.tree import MAX, MIN
from abgui.tree.edits import change_settings, swap_players
from abgui.tree.settings import NotationName
from abgui.tree.values import parse_value
from tests.support import textbook
from tests.support.chance import TWO_COINS, typed
from tests.support.trees import in_negamax, lesson, random_tree, tree_of, with_a_window

NUMBER = r"[−+]?(?:∞|[0-9]+(?:[./][0-9]+)?)"
STATED = re.compile(rf"\b([A-Z]+) ([=≥≤]) ({NUMBER})")


def english(content):
    return language("en")(content).replace("1/2", "0.5")  # The random trees have both spellings.


def trees():
    for seed in range(120):
        tree = in_negamax(random_tree(seed, depth=4))
        if tree.root.children:
            yield with_a_window(tree, seed) if seed % 4 == 0 and tree.settings.prunes else tree


def window(ends):
    return f"({english(ends[0])}, {english(ends[1])})"


def colour(tree, path):
    return 1 if (tree.player(()) == "max") == (len(path) % 2 == 0) else -1


def test_each_step_has_the_numbers_of_the_code():
    for tree in trees():
        trace, calls = solve(tree), textbook.negamax(tree)
        assert [leaf.path for leaf in trace.leaves_read] == [path for path in calls if not tree[path].children]
        for step in trace.steps[1:-1]:
            said, (given, last, returned, bests) = english(step_text(trace, step)), calls[step.visit.path]
            assert ("α" in said or "β" in said) <= tree.settings.prunes
            assert len(language("fr")(step_text(trace, step)).split()) < 100
            if isinstance(step, Reading):
                number = re.escape(english(returned))
                assert re.search(rf"it returns (the opposite, {number}\.$|{number} as it is)", said), said
            elif isinstance(step, Descent):
                assert said.endswith(f"{window((-given[1], -given[0]))}. {said.split('. ')[-1]}")
                assert said.endswith(f"that is {window(given)}.")
            else:
                theirs = calls[step.child.path][2]
                assert f"returned {english(theirs)}, which is {english(-theirs)} for" in said
                assert f"v = {english(bests[step.child.rank])}." in said
                assert set(re.findall(f"β = ({NUMBER})", said)) <= {english(given[1])}
                assert "α cut" not in english(step_title(trace, step))
                if step.ends_node:
                    assert set(re.findall(f"α = ({NUMBER})", said)) <= {english(last[0])}
                    assert not step.visit.path or parse_value(re.findall(f"returns ({NUMBER})", said)[0]) == returned


def test_what_is_said_of_a_node_is_true_from_the_side_of_its_player():
    checked = 0
    for tree in trees():
        trace = solve(tree)
        inner = {trace.names.shown(path): path for path, node in tree.root.walk() if node.children}
        for step in (step for step in trace.steps if isinstance(step, Backup) or step.number == trace.last):
            about = about_node(tree, trace.names, trace, step.number, step.visit.path, False)
            for name, sign, number in STATED.findall(english([step_title(trace, step), step_text(trace, step), about])):
                if name in inner and "/" not in number:
                    stated = float(number.replace("−", "-").replace("∞", "inf"))
                    truth = float(colour(tree, inner[name]) * textbook.minimax(tree, inner[name]))
                    assert {"=": truth == stated, "≥": truth >= stated, "≤": truth <= stated}[sign]
                    checked += 1
    assert checked > 1000


def test_the_json_keeps_its_value_and_facts_for_max_and_gives_the_windows_of_the_code():
    def report(tree):
        return json.loads("".join(json_report(tree, walkthrough_of(tree), language("en"), False)))

    tree = in_negamax(swap_players(lesson()))
    ours, in_window = report(tree), report(change_settings(tree, notation=NotationName.WINDOW))
    assert [step["facts"] for step in ours.pop("steps")] == [step["facts"] for step in in_window.pop("steps")]
    assert ours == in_window
    calls = textbook.negamax(tree)
    for step in (step for step in report(tree)["steps"] if "returned" in step):
        _, last, returned, _ = calls[tuple(step["node"])]
        assert [float(step[key]) for key in ("alpha", "beta", "returned")] == [*last, returned]


def test_the_table_is_in_the_same_terms():
    trace = solve(in_negamax(tree_of([[3, 5], [2, 9]])))
    headings = [english(column.heading) for column in trace_columns(trace)]
    row = dict(zip(headings, map(english, trace_rows(trace)[3]), strict=True))
    assert row == {
        "Step": "9",
        "Node": "C",
        "Window received": "(−∞, −3)",
        "Child read": "F: −(2) = −2",
        "α": "−2",
        "β": "−3",
        "Value": "≥ −2",
        "Returns": "−2",
        "Cut made": "β cut: G",
    }


def test_a_result_at_min_is_given_for_both_players_and_a_failure_as_the_code_sees_it():
    def result(tree):
        trace = solve(in_negamax(swap_players(tree)))
        return english(step_text(trace, trace.steps[-1]))

    assert result(tree_of([[3, 5], [2, 9]])).startswith(
        "The root A is worth −5. That is for MIN, who plays there. For MAX, as the leaves are written, it is 5."
    )
    assert result(tree_of([[3, 5], [2, 9]], window=(6, inf))).startswith(
        "The search returns −5, which is not below β = −6: it fails high."
    )


@pytest.mark.parametrize(
    ("tree", "said"),
    [
        (typed(TWO_COINS), "but B is a chance node."),
        (replace(tree_of([[[1, 2]], [3]]), levels=(MAX, MIN, MIN)), "but MIN plays twice running, at B and D."),
    ],
)
def test_it_is_refused_where_players_do_not_take_turns(tree, said):
    with pytest.raises(Refusal) as caught:
        solve(change_settings(tree, notation=NotationName.NEGAMAX))
    assert said in english(caught.value.message)


def test_its_file_is_version_3_and_keeps_the_values_of_max():
    data = write_tree(tree := in_negamax(tree_of([[3, 5], [2, 9]])))
    assert (read_tree(data).same_as(tree), b'"version": 3' in data, b"[3, 5]" in data) == (True, True, True)
