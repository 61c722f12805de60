import json
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import pytest

from abgui.explain.language import language
from abgui.explain.steps import step_facts
from abgui.formats.tree_reader import read_tree
from abgui.search import recording
from abgui.search.reasons import reason_to_stop
from abgui.search.solving import solve
from abgui.search.steps import Backup
from abgui.search.trace import rests_on_estimates
from abgui.support.message import Refusal
from abgui.tree import edits
from abgui.tree.navigation import leaf_paths
from abgui.tree.players import CHANCE, MIN
from abgui.tree.tree import Node, Tree
from abgui.tree.values import parse_value, spell
from tests.support import chance
from tests.support.chance import TWO_COINS, random_chance_tree, typed
from tests.support.trees import DATA, steps_and_leaves_read

PUBLISHED = json.loads((DATA / "published-chance.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def traces():
    return [solve(random_chance_tree(seed)) for seed in range(500)]


def refusal(tree, code="en"):
    with pytest.raises(Refusal) as refused:
        solve(tree)
    return language(code)(refused.value.message)


@pytest.mark.parametrize("case", [case for case in PUBLISHED if case["topic"] == "chance"], ids=lambda case: case["id"])
def test_published_answers_agree(case):
    trace = solve(read_tree(json.dumps(case["file"]).encode()))
    ours = {"value": trace.root.value, "best_move": trace.best_line[0], "leaves_read": trace.columns_read()}
    for key, published in case["published"].items():
        assert ours[key] == (parse_value(str(published)) if key == "value" else published)


def test_the_random_trees_cut_at_and_under_chance_nodes_from_both_sides(traces):
    cuts = [(cut.visit, reason_to_stop(cut)) for trace in traces for cut in trace.cuts]
    kinds = {(visit.kind, visit.stopped_by, len(why.bound.outcomes) > 0) for visit, why in cuts if why.bound}
    assert len(kinds) == 8
    assert any(why.deep and why.bound.outcomes for _, why in cuts)


def test_the_value_is_that_of_plain_expectiminimax(traces):
    for trace in traces:
        assert trace.root.known.exact == trace.root.value == chance.expectiminimax(trace.tree)


def test_the_leaves_windows_and_returned_numbers_are_those_of_a_separate_star1(traces):
    for trace in traces:
        read, calls = chance.star1(trace.tree)
        assert [leaf.path for leaf in trace.leaves_read] == read
        for path, expected in calls.items() if trace.tree.settings.prunes else ():
            visit = trace.nearest_visit(path)
            assert (visit.received, visit.window_at(trace.last), visit.returned) == expected


def test_the_leaves_read_prove_the_value_on_their_own(traces):
    for trace in traces:
        read = {leaf.path for leaf in trace.leaves_read}
        assert chance.interval(trace.tree, (), read) == (trace.root.value,) * 2


def test_every_fact_holds_whatever_the_unread_leaves_are_and_nothing_more_could_be_known(traces):
    for trace in traces[:150]:
        for step, read in steps_and_leaves_read(trace):
            for path, sign, value in step_facts(trace, step):
                least, most = chance.interval(trace.tree, path, read)
                assert {"=": least == most == value, ">=": least >= value, "<=": most <= value}[sign]
            if isinstance(step, Backup):
                assert tuple(end.value for end in step.known) == chance.interval(trace.tree, step.visit.path, read)


def test_the_best_line_ends_at_the_first_chance_node(traces):
    for trace in traces:
        tree, path = trace.tree, ()
        while tree[path].children and tree.player(path) != "chance":
            path = chance.best_child(tree, path)
        assert trace.best_line == path


def test_a_large_tree_searched_in_parts_and_after_an_edit_gives_the_same(monkeypatch):
    monkeypatch.setattr(recording, "SMALL", 4)
    for seed in range(150):
        tree = random_chance_tree(seed)
        edited = edits.set_value(tree, leaf_paths(tree)[0], 1)
        trace = solve(edited, solve(tree))
        assert [leaf.path for leaf in trace.leaves_read] == chance.star1(edited)[0]
        assert trace.root.value == chance.expectiminimax(edited)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("chance(3, 12, 8)", "23/3"),
        ("chance(1, 2)", "3/2"),
        ("chance(0.5: 1, 2)", "1.5"),
        ("chance(0.1, 0.2)", "0.15"),
        ("chance(0.1, 0.2, 0.2)", "1/6"),
        ("chance(1/4: 1, 2)", "7/4"),
        ("chance(0.5: 1e40, 1)", "5" + "0" * 39 + ".5"),
    ],
)
def test_an_average_is_exact_and_spelt_as_its_inputs_are(text, value):
    assert spell(solve(typed(text)).root.value) == value


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("max(1, chance(0.5: 1, 0.75: 2))", "The probabilities under C add up to 1.25, which is 0.25 more than 1."),
        ("chance(1/2: 1, 1/3: 2)", "The probabilities under A add up to 5/6, which is 1/6 less than 1."),
        (
            "chance(0.33: 1, 0.33: 2, 0.33: 3)",
            "The probabilities under A add up to 0.99, which is 0.01 less than 1. Did you mean 1/3 for 0.33?",
        ),
        ("chance(0.5: 1, 0.5: 2, 3)", "The probabilities under A already add up to 1, which leaves nothing for D."),
        ("max(1, chance(2, min(3, inf)))", "G is +∞, under the chance node C, but an average needs finite values."),
    ],
)
def test_what_cannot_be_averaged_is_refused_by_its_place(text, words):
    assert refusal(typed(text)) == words


def test_fail_hard_is_refused_with_chance_but_not_above_it():
    tree = typed(TWO_COINS, returns="hard")
    assert "Fail-hard" in refusal(tree)
    estimated = edits.set_estimate(edits.set_estimate(tree, (0,), 1), (1,), 2)
    assert solve(edits.change_settings(estimated, depth=1)).root.value == 2


def test_an_average_too_long_to_write_is_refused():
    leaves = tuple(Node(value=Fraction(1, 10**90 + rank)) for rank in range(40))
    assert "more than 1,000 digits" in refusal(Tree(Node(leaves), (CHANCE,)))


def test_probabilities_under_a_player_are_kept_and_ignored():
    tree = edits.set_level(typed("max(chance(0.9: 2, 0.9: 3), 1)"), 1, MIN)
    assert (solve(tree).root.value, tree[0, 1].probability) == (2, Decimal("0.9"))


def test_at_a_depth_limit_estimates_are_averaged_and_the_result_says_whether_it_rests_on_them():
    tree = typed("max(5, chance(min(0, 1), 2))", depth=2, range=(0, 6))
    tree = edits.set_estimate(tree, (1, 0), 1)
    assert not rests_on_estimates(solve(tree))
    assert rests_on_estimates(solve(replace(tree, settings=replace(tree.settings, range=(0, 10)))))
    assert solve(edits.set_value(tree, (0,), 1)).root.value == Fraction(3, 2)
