"""Each preset against its course: the steps of its published algorithm, or its published answers."""

import json
import operator
from dataclasses import replace
from math import inf

import pytest

from abgui.formats.tree_reader import read_tree
from abgui.search.solving import solve
from abgui.tree.settings import COURSES
from tests.support.trees import DATA, lesson, random_tree


def search_testing_first(tree, reaches):
    """Russell and Norvig's third edition stops when v ≥ β or v ≤ α, and Berkeley's project when v > β or v < α."""
    read, ends = [], {}

    def value(path, alpha, beta):
        if not tree[path].children:
            read.append(path)
            return tree[path].value
        is_max = tree.player(path) == "max"
        v = -inf if is_max else inf
        for index in range(len(tree[path].children)):
            v = (max if is_max else min)(v, value((*path, index), alpha, beta))
            if reaches(v, beta) if is_max else reaches(alpha, v):
                break
            alpha, beta = (max(alpha, v), beta) if is_max else (alpha, min(beta, v))
        ends[path] = (alpha, beta), v
        return v

    value((), -inf, inf)
    return read, ends


@pytest.mark.parametrize(("course", "reaches"), [("russell-norvig", operator.ge), ("berkeley", operator.gt)])
def test_the_courses_that_test_first_read_and_return_as_their_code_does(course, reaches):
    for seed in range(300):
        trace = solve(tree := replace(random_tree(seed), settings=COURSES[course].settings))
        read, ends = search_testing_first(tree, reaches)
        assert [leaf.path for leaf in trace.leaves_read] == read
        for path, expected in ends.items():
            visit = trace.nearest_visit(path)
            assert (visit.window_at(trace.last), visit.returned) == expected


def test_mit_reads_as_many_leaves_as_its_lab_expects():
    cases = json.loads((DATA / "published.json").read_text(encoding="utf-8"))
    counted = [case for case in cases if "MIT" in case["credit"] and "leaves_read_count" in case["published"]]
    assert any("equality" in case["id"] for case in counted)
    for case in counted:
        tree = replace(read_tree(json.dumps(case["file"]).encode()), settings=COURSES["mit"].settings)
        assert len(solve(tree).leaves_read) == case["published"]["leaves_read_count"]


def test_the_lesson_follows_its_own_preset_and_no_other():
    assert [key for key, course in COURSES.items() if course.is_followed_by(lesson().settings)] == ["lesson"]
