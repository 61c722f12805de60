from datetime import UTC, datetime, timedelta

import pytest

from abgui.exercises.marking.mistakes import MistakeKind
from abgui.exercises.practice.record import Attempt, tallies
from abgui.exercises.practice.topics import Topic, topic_for, tree_about
from abgui.tree.edits import change_settings
from abgui.tree.settings import Settings, parse_settings
from tests.support import chance, textbook
from tests.support.trees import nested

COURSES = [
    {},
    {"cut": "gt", "order": "rtl"},
    {"returns": "hard", "range": (50, 60), "depth": 1},
    {"algorithm": "minimax"},
]


def fresh(kind):
    for seed in range(12):
        yield tree_about(topic_for(kind), Settings(**parse_settings(COURSES[seed % 4])), seed)


def test_a_missed_deep_cut_gets_a_tree_with_one():
    for tree in fresh(MistakeKind.DEEP_CUT_MISSED):
        read, calls = textbook.alpha_beta(tree)
        cut = [path for path in calls if any((*path, index) not in (*calls, *read) for index in range(2))]
        assert any(textbook.is_deep(tree, path, read) for path in cut)


def test_the_other_rule_for_ties_gets_a_tree_where_it_matters():
    for tree in fresh(MistakeKind.TIE_RULE):
        one, other = (change_settings(tree, **parse_settings({"cut": cut, "returns": "soft"})) for cut in ("ge", "gt"))
        assert textbook.alpha_beta(one)[0] != textbook.alpha_beta(other)[0]


def test_a_forgotten_weight_gets_unequal_outcomes_and_one_to_skip():
    for tree in fresh(MistakeKind.WEIGHTS_FORGOTTEN):
        assert len({probability for _, probability in chance.children_of(tree, (0,))}) == 2
        assert (len(chance.star1(tree)[1]) < 7) == (tree.settings.algorithm == "alphabeta")


@pytest.mark.parametrize("topic", Topic)
def test_each_tree_is_new(topic):
    assert len({str(nested(tree_about(topic, Settings(), seed).root)) for seed in range(5)}) == 5


def test_recent_mistakes_outweigh_more_old_ones():
    now = datetime(2026, 3, 30, tzinfo=UTC)
    old, recent = Attempt(MistakeKind.SWAPPED, now - timedelta(days=21)), Attempt(MistakeKind.TIE_RULE, now)
    assert [(each.kind, each.times) for each in tallies([old] * 5 + [recent])] == [(recent.kind, 1), (old.kind, 5)]
    assert tallies([old] * 9 + [recent])[0].kind is MistakeKind.SWAPPED
