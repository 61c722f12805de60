import json
from decimal import Decimal

import pytest

from abgui.explain.language import language
from abgui.explain.steps import step_facts
from abgui.formats.tree_reader import read_tree
from abgui.search.reasons import reason_to_stop
from abgui.search.solving import solve
from abgui.search.steps import Backup, Descent, backup
from abgui.support.message import Refusal
from abgui.tree import edits
from abgui.tree.players import Player
from abgui.tree.tree import is_within
from abgui.tree.values import INF
from tests.support import textbook
from tests.support.trees import DATA, lesson, random_tree, steps_and_leaves_read, tree_of

PUBLISHED = json.loads((DATA / "published.json").read_text(encoding="utf-8"))
CHECKED_AT_EVERY_STEP = 400  # of the traces


@pytest.fixture(scope="module")
def traces():
    return [solve(random_tree(seed)) for seed in range(800)]


def in_window_notation(traces):
    return [trace for trace in traces if trace.tree.settings.prunes and trace.tree.settings.notation == "window"]


def known(nested, path, **settings):
    return solve(tree_of(nested, **settings)).nearest_visit(path).known.relations()


@pytest.mark.parametrize("case", PUBLISHED, ids=lambda case: case["id"])
def test_published_answers_agree(case):
    trace = solve(read_tree(json.dumps(case["file"]).encode()))
    ours = {
        "value": trace.root.value,
        "best_move": trace.best_line[0],
        "leaves_read": trace.columns_read(),
        "leaves_read_count": len(trace.leaves_read),
    }
    assert {key: ours[key] for key in case["published"]} == case["published"]


def test_the_lesson_states_its_facts_in_order():
    trace = solve(lesson())
    facts = [fact for step in trace.steps for fact in step_facts(trace, step)]
    said = " ".join(dict.fromkeys(f"{trace.names.shown(path)}{sign}{value}" for path, sign, value in facts))
    assert said == "K=2 E>=2 L=3 E=3 B<=3 M=5 F>=5 B=3 A>=3 O=0 G=0 C=0 R=2 I>=2 S=1 I=2 D<=2 A=3"
    assert len(trace.steps) <= 21
    assert trace.best_line == (0, 0, 1)
    reasons = [reason_to_stop(cut) for cut in trace.cuts]
    assert [(reason.bound.holder.path, reason.unbeatable) for reason in reasons] == [
        ((0,), False),
        ((), True),
        ((), False),
    ]


def test_without_its_range_the_lesson_only_bounds_c():
    trace = solve(edits.change_settings(lesson(), range=None))
    assert trace.nearest_visit((1,)).known.relations() == [("<=", 0)]
    assert len(trace.leaves_read) == 6


def test_the_value_is_that_of_plain_minimax(traces):
    for trace in traces:
        assert trace.root.known.exact == trace.root.value == textbook.minimax(trace.tree)


def test_the_leaves_read_are_those_of_a_textbook_alpha_beta(traces):
    for trace in traces:
        assert [leaf.path for leaf in trace.leaves_read] == textbook.alpha_beta(trace.tree)[0]


def test_windows_and_returned_numbers_are_those_of_a_textbook_alpha_beta(traces):
    for trace in in_window_notation(traces):
        for path, expected in textbook.alpha_beta(trace.tree)[1].items():
            visit = trace.nearest_visit(path)
            assert (visit.received, visit.window_at(trace.last), visit.returned) == expected


def test_the_number_line_shows_the_window(traces):
    for trace in in_window_notation(traces):
        for step in (step for step in trace.steps if isinstance(step, Backup | Descent)):
            alpha, beta = (trace.notation.in_force(step, player) for player in Player)
            assert (alpha.value, beta.value) == step.visit.window_at(step.number)
            for end in (alpha, beta):
                assert abs(end.value) == INF or trace.tree[end.source.path].value == end.value


def test_every_fact_holds_whatever_the_unread_leaves_are(traces):
    for trace in traces[:CHECKED_AT_EVERY_STEP]:
        for step, read in steps_and_leaves_read(trace):
            for path, sign, value in step_facts(trace, step):
                least, most = textbook.interval(trace.tree, path, read)
                assert {"=": least == most == value, ">=": least >= value, "<=": most <= value}[sign]


def test_what_is_known_of_a_node_is_all_that_can_be_known(traces):
    for trace in traces[:CHECKED_AT_EVERY_STEP]:
        for step, read in steps_and_leaves_read(trace):
            if not isinstance(step, Backup):
                continue
            low, high = step.known
            assert (low.value, high.value) == textbook.interval(trace.tree, step.visit.path, read)
            assert (step.known.exact is not None) == (low.value == high.value)
            for bound in (bound for bound in step.known if bound.is_found):
                assert bound.source.path in read
                assert is_within(bound.source.path, step.visit.path)
                assert trace.tree[bound.source.path].value == bound.value


def test_every_cut_has_the_nearest_sufficient_reason(traces):
    for trace in traces:
        for cut in trace.cuts:
            reason, visit = reason_to_stop(cut), cut.visit
            assert reason.bound or reason.unbeatable
            for rival in (up for up in visit.ancestors() if up.player != visit.player):
                if reason.bound and rival.path == reason.bound.holder.path:
                    break
                leaf = rival.known_at(cut.number).assured(rival.player)
                if leaf.is_found and leaf.value != (-INF if rival.player == "max" else INF):
                    pair = (leaf.value, visit.value) if rival.player == "max" else (visit.value, leaf.value)
                    assert pair[0] < pair[1] or (pair[0] == pair[1] and trace.tree.settings.cut == "gt")


def test_the_best_line_takes_the_first_child_with_the_value(traces):
    for trace in traces:
        tree, path = trace.tree, ()
        while children := tree[path].children:
            order = range(len(children))[:: 1 if tree.settings.order == "ltr" else -1]
            path = next((*path, i) for i in order if textbook.minimax(tree, (*path, i)) == trace.root.value)
        assert trace.best_line == path


def test_a_ceiling_gives_its_max_parent_no_bound():
    trace = solve(tree_of([5, [[[4, 9], 7], 8]]))
    assert backup(trace.nearest_visit((1, 0)), 0).known.relations() == []
    assert reason_to_stop(trace.cuts[0]).deep


def test_a_returned_number_is_not_a_value():
    assert known([[1, 1], [5, 3], [4, 3, 2]], (2,)) == [("<=", 3)]


def test_a_node_can_end_between_two_bounds():
    assert known([5, [[2, [4, 9]], 8]], (1, 0)) == [(">=", 2), ("<=", 4)]


def test_the_reason_is_the_parents_own_bound_not_the_windows():
    trace = solve(tree_of([5, [[3, [2, 9]], 8]]))
    reason = reason_to_stop(trace.cuts[0])
    assert (reason.bound.holder.path, reason.bound.value, reason.deep, trace.cuts[0].window.alpha) == (
        (1, 0),
        3,
        False,
        5,
    )


def test_decimals_are_compared_as_numbers():
    assert solve(tree_of([Decimal("0.2"), Decimal("0.9")])).root.value == Decimal("0.9")


@pytest.mark.parametrize(("rule", "read"), [("ge", 3), ("gt", 4)])
def test_a_tie_cuts_under_one_rule_only(rule, read):
    assert len(solve(tree_of([[3, 5], [3, 1]], cut=rule)).leaves_read) == read


@pytest.mark.parametrize("rule", ["ge", "gt"])
def test_the_end_of_the_range_stops_under_either_rule(rule):
    trace = solve(tree_of([9, 1], cut=rule, range=(0, 9)))
    assert reason_to_stop(trace.cuts[0]) == (None, False, True)


def test_empty_and_stray_leaves_are_named():
    with pytest.raises(Refusal) as empty:
        solve(tree_of([[1, None], None]))
    assert (
        language("en")(empty.value.message)
        == "The search needs the leaf E, which has no value yet. 1 other is empty too."
    )
    with pytest.raises(Refusal) as stray:
        solve(edits.set_value(lesson(), (0, 0, 0), Decimal("-1.5")))
    assert language("fr")(stray.value.message) == "La feuille K = −1,5 sort de l’intervalle connu, de 0 à +∞."
